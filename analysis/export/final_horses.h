/* Goes through the whole last generation of one point's stored replicates. */
#pragma once

#include "analysis/export/rows.h"

typedef struct {
    hs_herd_view_t view; /* of the horse's herd */
    size_t replicate, place;
    hs_horse_t horse;
    hs_array_t *beside; /* the replicate's slice of one more dataset */

    const hs_export_job_t *job;
    hs_dataset_t beside_dataset;
    hs_replicates_t replicates;
    GArray *labels;
    hs_array_t *pairs, *horses, *stallions;
} hs_final_horses_t;

/* Starts before the first horse. */
hs_final_horses_t hs_final_horses(const hs_export_job_t *job, hs_dataset_t beside);
/* False after the last, or once the export has failed. */
bool hs_next_final_horse(hs_final_horses_t *self);
void hs_final_horses_clear(hs_final_horses_t *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(hs_final_horses_t, hs_final_horses_clear)
