/* A horse's speed, jump, health, size and pull. */
#pragma once

#include "core/horse/horse.h"

/* What a horse's genes do to its body, gathered in any order. Arrays are by hs_stat_t. */
typedef struct {
    double adds[HS_NUM_STATS];  /* the pairs' additions, summed */
    double size_factor;         /* their dwarfism factors, multiplied */
    double magic[HS_NUM_STATS]; /* their magical factors, multiplied */
} hs_body_t;

/* A horse that no gene has touched. */
static inline hs_body_t
hs_body_plain(void)
{
    return (hs_body_t){ .size_factor = 1, .magic = { 1, 1, 1, 1, 1 } };
}

/* Takes in the pair's effects. HS_HEALTH_OFF drops the cost of a health condition. */
void hs_body_add_pair(hs_body_t *self, const hs_gene_t *gene, hs_pair_t pair,
                      hs_health_mode_t mode);

/* What a copy of a body-stat gene that holds `delta` adds to its stat's sum. */
static inline double
hs_body_copy(const hs_gene_t *gene, hs_allele_t allele, double delta)
{
    return allele == gene->up ? delta : allele == gene->down ? -delta : gene->fixed_deltas[allele];
}

/* One of the five numbers, in the game's units, from its entries of an hs_body_t and the sum of its
 * two body-stat copies. Inline and without arrays, so that the engine's vector loops can use it. */
static inline double
hs_body_value(hs_stat_t stat, double added, double size_factor, double magic, double sum)
{
    static const struct {
        double start, floor;
    } scales[HS_NUM_STATS] = {
        [HS_SPEED] = { 0.1875, 0.02 }, [HS_JUMP] = { 0.5, 0.1 }, [HS_HEALTH] = { 22, 1 },
        [HS_SIZE] = { 1, 0.1 },        [HS_PULL] = { 5, 0.5 },
    };
    double natural = scales[stat].start + added;
    double factor = (1 + sum) * magic;
    double number = natural * CLAMP(factor, 0.1, 10);
    if (stat == HS_PULL) {
        number = natural + sum;
    } else if (stat == HS_SIZE) {
        number = CLAMP(natural * size_factor, 0.45, 1.75) * factor;
        number = MIN(number, 10);
    }
    return MAX(number, scales[stat].floor);
}
