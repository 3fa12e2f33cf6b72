#include "sim/api/results.h"

#include "core/api/context.h"
#include "core/system/files.h"
#include "core/system/process.h"

static bool
is_undamaged(const char *path)
{
    g_autoptr(hs_results_t) results = hs_results_load(path, NULL, NULL, NULL);
    return results == NULL || hs_results_readable(results);
}

/* The limit ends the loops that damage can send HDF5 into, and is far above what a sound file of
 * its size takes. */
static bool
survives_reading(const char *path)
{
    const double bytes_a_second = 2 << 20;
    return hs_try_in_child(is_undamaged, path, 2 + (double) hs_path_size(path) / bytes_a_second);
}

hs_results_t *
hs_results_load_guarded(const char *path, GPtrArray *findings, GError **error)
{
    if (!hs_results_has_checksum(path) && !survives_reading(path)) {
        hs_results_fail_damaged(path, error);
        return NULL;
    }
    hs_results_t *results = hs_results_load(path, NULL, NULL, error);
    if (results != NULL && !results->trusted && results->fingerprint != NULL) {
        hs_findings_add(findings, HS_WARNING, "no-checksum", path,
                        "another program, such as h5py, has changed this file and dropped its "
                        "checksum. It is read as it is, and damage may go unseen.");
    }
    return results;
}

hs_results_t *
hs_results_open(hs_context_t *context, const char *path)
{
    hs_context_enter(context);
    hs_results_t *self = hs_results_load_guarded(path, context->findings, &context->error);
    hs_context_leave(context);
    return self;
}

size_t
hs_results_num_points(const hs_results_t *self)
{
    return self->study->points->len;
}

const hs_array_t *
hs_results_read(hs_context_t *context, hs_results_t *self, size_t point, const char *name)
{
    hs_context_enter(context);
    hs_dataset_t dataset = hs_dataset_named(name);
    const hs_array_t *array = dataset < HS_NUM_DATASETS && point < hs_results_num_points(self)
                                  ? hs_results_array(self, point, dataset)
                                  : NULL;
    if (hs_results_check(self, &context->error) && array == NULL) {
        (void) hs_fail(&context->error, "%s has no dataset '%s' at point %zu.", self->path, name,
                       point);
    }
    return hs_context_leave(context) == HS_OK ? array : NULL;
}
