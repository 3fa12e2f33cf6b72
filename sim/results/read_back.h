/* Reading a file that this process has just written. Its schema knows every label, and where each
 * dataset of numbers lies, which spares HDF5 from finding them: most of a sweep's summary. */
#pragma once

#include "core/system/files.h"
#include "sim/results/schema.h"

/* Fills in the box of the array's shape that starts at `start`. False if it is left to HDF5. */
bool hs_read_back(const hs_schema_t *schema, hs_fd_t file, hs_dataset_t dataset,
                  const size_t start[HS_MAX_RANK], hs_array_t *array);
