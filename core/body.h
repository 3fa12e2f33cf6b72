/* A horse's speed, jump, health, size and pull. */
#pragma once

#include "core/horse.h"

/* What a horse's genes do to its body, gathered in any order. Arrays are by hs_stat_t. */
typedef struct {
    double adds[HS_NUM_STATS];  /* the pairs' additions, summed */
    double size_factor;         /* their dwarfism factors, multiplied */
    double magic[HS_NUM_STATS]; /* their magical factors, multiplied */
    double sums[HS_NUM_STATS];  /* hs_body_copy of both copies of each body-stat gene */
} hs_body_t;

/* A horse that no gene has touched. */
static inline hs_body_t
hs_body_plain(void)
{
    return (hs_body_t){ .size_factor = 1, .magic = { 1, 1, 1, 1, 1 } };
}

/* Takes in the pair's facts. HS_HEALTH_OFF drops the cost of a health condition. */
void hs_body_add_pair(hs_body_t *self, const hs_gene_t *gene, hs_pair_t pair,
                      hs_health_mode_t mode);

/* What a copy of a body-stat gene that holds `delta` adds to sums[gene->stat]. */
static inline double
hs_body_copy(const hs_gene_t *gene, hs_allele_t allele, double delta)
{
    return allele == 0 ? delta : allele == 1 ? -delta : gene->fixed_deltas[allele];
}

/* One of the five numbers, in the game's units. */
double hs_body_number(const hs_body_t *self, hs_stat_t stat);

/* All five for a horse. deltas[stat][slot] are the `delta` values of its body-stat copies; with
 * NULL, each has the mean that founders are drawn around. */
void hs_horse_body(const hs_horse_t *self, const hs_catalogue_t *catalogue, hs_health_mode_t mode,
                   double deltas[HS_NUM_STATS][2], double numbers[HS_NUM_STATS]);
