/* From a breed's `stats` to the pairs of the body-stat genes. */
#pragma once

#include "core/pool/breed_reader.h"

/* A factor on the scale that the file uses: a score, or for size the factor itself. */
double hs_stat_score(hs_stat_t stat, double factor);
/* The factors that founders get for a written range; not given if the game takes them as ordinary.
 */
hs_range_t hs_stat_target(hs_stat_t stat, hs_range_t range);
/* The size that an old file's height in hands stands for. */
double hs_size_of_height(double hands);

/* An entry of `stats`, into the strain's `written_stats`. */
hs_breed_part_t hs_breed_read_stat;
/* Gives a body-stat gene that the strain does not name the pairs that its `written_stats` imply. */
void hs_breed_apply_stat(hs_strain_t *strain, const hs_gene_t *gene, const hs_gene_t *sex);
