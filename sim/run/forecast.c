#include "sim/run/forecast.h"

#include "sim/run/workspace.h"

/* What a point holds until the run ends: its model, and what the summary reads of it. */
static double
lasting_bytes(const hs_model_t *model)
{
    double labels = (double) model->labels.first[HS_NUM_LABEL_KINDS];
    double read = fmin(5 * labels * model->recorded->len, 8e6);
    return 400e3 + 220 * labels + read * (double) model->scenario->num_herds;
}

hs_forecast_t
hs_forecast(const hs_job_t *job, const hs_thread_options_t *threading, int ranks)
{
    const double program_bytes = 40e6;
    const double recorder_bytes = 10e6;
    const double window_bytes = 50e6;
    hs_forecast_t self = { .machine = hs_machine() };
    int threads = MIN(hs_num_threads(threading), self.machine.cores);
    for (size_t point = 0; point < job->study->points->len; point++) {
        const hs_model_t *model = job->models[point];
        double replicates = (double) model->scenario->replicates;
        double totals = (double) (model->totals.size * sizeof(uint64_t));
        int at_once = hs_job_point_is_small(job, point, hs_num_threads(threading))
                          ? MIN(hs_num_threads(threading), (int) job->study->points->len)
                          : hs_shard_batches_at_once(model, (uint64_t) ranks, threading);
        bool in_files = hs_totals_are_large(&model->totals);
        double working_ranks =
            MIN(ranks, (double) (hs_model_batches(model) * job->study->points->len));
        self.foals += replicates * model->capacity * (model->scenario->generations + 1.0);
        self.retries += replicates * job->costs[point].retries;
        double batches = at_once * hs_batch_bytes(model);
        double beside_totals = program_bytes + batches + at_once * recorder_bytes;
        self.memory_bytes =
            fmax(self.memory_bytes, beside_totals + at_once * (in_files ? window_bytes : totals));
        self.address_bytes =
            fmax(self.address_bytes, beside_totals + (at_once + in_files) * totals);
        self.file_bytes += hs_schema_total_bytes(&job->schemas[point]) + 50e3;
        self.seconds += 0.003 + totals / (in_files ? 2e8 : 5e8);
        self.saved_bytes =
            MAX(self.saved_bytes, working_ranks * ((2 + in_files) * totals + batches));
        self.seconds += replicates * job->costs[point].whole * 1e-9 /
                        (model->capacity > HS_SEGMENT ? threads : MIN(threads, at_once)) /
                        working_ranks;
    }
    self.seconds = (self.seconds + self.file_bytes / 1e9) * self.machine.slowness;
    /* The program's own bytes cover the first. */
    for (size_t point = 1; point < job->study->points->len; point++) {
        self.memory_bytes += lasting_bytes(job->models[point]);
    }
    /* A short run ends before its first saved point. */
    self.saved_bytes *= self.seconds > 4 || ranks > 1;
    return self;
}

static bool
check_room(double needed, double room, const char *what, const char *fix, GError **error)
{
    g_autofree char *needed_text = g_format_size((uint64_t) MIN(needed, 0x1p63));
    g_autofree char *room_text = g_format_size((uint64_t) MIN(room, 0x1p63));
    return needed <= room ||
           hs_fail_machine(error, "this run needs about %s of %s, and there is room for %s. %s",
                           needed_text, what, room_text, fix);
}

bool
hs_forecast_fits(const hs_forecast_t *self, int processes, const char *output, GError **error)
{
    const char *fix = "Lower the herd's 'size', use fewer --threads, or record fewer generations "
                      "with 'record: {every: 10}'.";
    if (self->seconds > self->machine.patience) {
        return hs_fail_machine(error,
                               "this run would take about %s, and the most here is %s. Lower "
                               "'replicates', 'generations' or the herd's 'size'.",
                               hs_duration_text(self->seconds).text,
                               hs_duration_text(self->machine.patience).text);
    }
    g_autoptr(hs_workspace_t) workspace = hs_workspace_new(output);
    g_autofree char *folder = g_path_get_dirname(workspace->folder);
    /* An unfinished run's draft is either taken up or deleted, so its space counts as free. */
    double disk = hs_disk_space(folder) + (double) hs_path_size(workspace->draft);
    double addresses = self->machine.address_bytes;
    return check_room(self->memory_bytes, fmin(self->machine.memory_bytes / processes, addresses),
                      "memory", fix, error) &&
           check_room(self->address_bytes, addresses, "memory", fix, error) &&
           check_room(self->file_bytes + self->saved_bytes, fmin(disk, self->machine.file_bytes),
                      "disk",
                      "Keep less with 'record: {replicates: 100, every: 10}', or choose another "
                      "place with -o.",
                      error);
}
