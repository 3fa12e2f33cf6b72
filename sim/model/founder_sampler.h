/* A pool as the kernel draws from it: a list of tables, each applied to some of a tile's horses. */
#pragma once

#include "sim/model/genome.h"

/* A 32-bit random number takes the value of the last step whose `from` it reaches. */
typedef struct {
    uint32_t from;
    uint32_t value;
} hs_cdf_step_t;

enum { HS_EVERY_STRAIN = -1 };

typedef struct {
    const hs_locus_t *locus;
    int32_t strain;
    int32_t group_locus; /* only where its count group chose it: its number in the strain, or -1 */
    hs_rule_t *when;     /* only where this holds for an earlier gene; may be NULL */
    GArray *steps;       /* the value is the sire-side code, plus 256 times the dam-side code */
} hs_locus_draw_t;

typedef struct {
    const hs_pool_t *pool;
    GArray *strain_steps;
    GArray *draws; /* hs_locus_draw_t, by locus in gene order; a later one overrides an earlier */
    size_t num_group_loci; /* the most in any strain */
} hs_founder_sampler_t;

hs_founder_sampler_t *hs_founder_sampler_new(const hs_genome_t *genome, const hs_pool_t *pool);
void hs_founder_sampler_free(hs_founder_sampler_t *self);
