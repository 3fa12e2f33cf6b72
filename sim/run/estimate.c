#include "sim/run/estimate.h"

#include <omp.h>
#include <sys/resource.h>
#include <sys/statvfs.h>
#include <unistd.h>

/* Nanoseconds on one core of a recent x86-64 processor. */
static double
replicate_nanoseconds(const hs_model_t *model)
{
    const hs_scenario_t *scenario = model->scenario;
    double founder = 5 + 0.4 * model->genome.stored->len + 60.0 * (double) model->genome.num_lines;
    double foal = 1 + 3.0 * (double) model->genome.num_words +
                  6.0 * (double) model->genome.num_lines +
                  (hs_any_regime(scenario, hs_regime_chooses_parents) ? 4 : 0);
    double census = (double) model->labels.num_rows * (0.5 + model->capacity / 500.0);
    return model->capacity * (founder + foal * scenario->generations) +
           census * model->recorded->len;
}

hs_estimate_t
hs_estimate(const hs_job_t *job, const hs_crew_t *crew, int ranks)
{
    const double program_bytes = 40e6;
    const double recorder_bytes = 10e6;
    hs_estimate_t self = { 0 };
    int threads = MIN(hs_crew_threads(crew), omp_get_num_procs());
    for (size_t point = 0; point < job->study->points->len; point++) {
        const hs_model_t *model = job->models[point];
        double replicates = (double) model->scenario->replicates;
        double totals = (double) (model->totals.size * sizeof(uint64_t));
        int at_once = hs_portion_batches_at_once(model, (uint64_t) ranks, crew);
        double working_ranks =
            MIN(ranks, (double) (hs_model_batches(model) * job->study->points->len));
        self.foals += replicates * model->capacity * (model->scenario->generations + 1.0);
        self.memory_bytes =
            MAX(self.memory_bytes, program_bytes + totals +
                                       at_once * (hs_batch_bytes(model) + totals + recorder_bytes));
        self.file_bytes += hs_schema_total_bytes(&job->schemas[point]);
        self.saved_bytes =
            MAX(self.saved_bytes, working_ranks * (2 * totals + at_once * hs_batch_bytes(model)));
        self.seconds += replicates * replicate_nanoseconds(model) * 1e-9 / threads / working_ranks;
    }
    self.seconds += self.file_bytes / 1e9;
    return self;
}

static double
memory_limit(void)
{
    double limit = (double) sysconf(_SC_PHYS_PAGES) * (double) sysconf(_SC_PAGESIZE);
    struct rlimit own;
    if (getrlimit(RLIMIT_AS, &own) == 0) {
        limit = MIN(limit, (double) own.rlim_cur);
    }
    return limit;
}

bool
hs_estimate_fits(const hs_estimate_t *self, const char *folder, GError **error)
{
    double memory = memory_limit();
    if (self->memory_bytes > memory) {
        g_autofree char *needed = g_format_size((uint64_t) self->memory_bytes);
        g_autofree char *had = g_format_size((uint64_t) memory);
        return hs_fail_machine(
            error,
            "this run needs about %s of memory, and there is %s. Lower the "
            "herd's 'size', or record fewer generations with 'record: {every: 10}'.",
            needed, had);
    }
    struct statvfs disk;
    double room =
        statvfs(folder, &disk) == 0 ? (double) disk.f_bavail * (double) disk.f_frsize : INFINITY;
    if (self->file_bytes > room) {
        g_autofree char *needed = g_format_size((uint64_t) MIN(self->file_bytes, 0x1p63));
        g_autofree char *had = g_format_size((uint64_t) room);
        return hs_fail_machine(
            error,
            "the results need about %s of disk, and %s has %s. Keep less with "
            "'record: {replicates: 100, every: 10}', or choose another place with -o.",
            needed, folder, had);
    }
    return true;
}
