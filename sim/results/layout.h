/* Laying a results file out: its attributes, labels and empty datasets. */
#pragma once

#include "sim/results/schema.h"
#include "sim/scenario/study.h"

/* Whether its bytes are written without HDF5. */
static inline bool
hs_filled_in_place(hs_dataset_t dataset)
{
    return hs_datasets[dataset].fill != HS_FILL_LABELS && hs_datasets[dataset].item != HS_TEXT;
}

/* Sets the offsets of the datasets that are filled in place, and calls `placed` after each point.
 * Other threads may then fill that one: HDF5 never touches its bytes. */
bool hs_lay_out(const char *path, const hs_study_t *study, const hs_sources_t *sources,
                hs_schema_t *schemas, uint64_t seed, const char *fingerprint,
                void (*placed)(void *data, size_t point), void *data, GError **error);
