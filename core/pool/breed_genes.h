/* A breed's pools, count groups and bands. */
#pragma once

#include "core/pool/breed_reader.h"

/* An entry of `genes`, `count_groups` and `bands`. */
hs_breed_part_t hs_breed_read_gene, hs_breed_read_count_group, hs_breed_read_bands;
/* Sums up the genes that herdsim does not know. */
void hs_breed_note_unknown(hs_breed_reader_t *self);
