/* A pool as the kernel draws from it: for each locus, its strains' tables as cumulative shares. */
#pragma once

#include "sim/model/genome.h"

typedef struct {
    uint32_t from;
    uint32_t value;
} hs_cdf_step_t;

/* A 32-bit random number takes the value of the last step whose `from` it reaches. */
typedef struct {
    size_t count;
    hs_cdf_step_t *steps;
    /* The likeliest step, and the last number that takes it. */
    hs_cdf_step_t likeliest;
    uint32_t likeliest_to;
} hs_cdf_t;

typedef struct {
    hs_pair_table_t *table;
    double share;     /* of the founders, but for those whose count group draws from it */
    uint32_t number;  /* among its locus's tables */
    hs_cdf_t cases[]; /* the value is the sire-side code, plus 256 times the dam-side code */
} hs_table_sampler_t;

typedef struct {
    const hs_locus_t *locus;
    GHashTable *by_table;
    GPtrArray *tables;   /* hs_table_sampler_t, the most used first */
    uint32_t num_common; /* the first so many are worth a pass over a whole tile; at least 1 */
    uint32_t *of_strain; /* the number of its table; NULL if all have the first */
} hs_locus_sampler_t;

typedef struct {
    const hs_pool_t *pool;
    hs_cdf_t strains;
    size_t num_loci;
    hs_locus_sampler_t *loci;                  /* the stored ones, in gene order */
    hs_locus_sampler_t *of_gene[HS_MAX_GENES]; /* by index; NULL if it is not stored */
    size_t num_group_loci;                     /* the most that one founder's count groups choose */
} hs_founder_sampler_t;

hs_founder_sampler_t *hs_founder_sampler_new(const hs_genome_t *genome, const hs_pool_t *pool);
void hs_founder_sampler_free(hs_founder_sampler_t *self);

static inline uint32_t
hs_cdf_value(const hs_cdf_t *self, uint32_t random)
{
    const hs_cdf_step_t *step = self->steps;
    for (size_t left = self->count; left > 1; left -= left / 2) {
        step += random >= step[left / 2].from ? left / 2 : 0;
    }
    return step->value;
}

/* The most loci that the group can choose. */
static inline size_t
hs_count_group_most(const hs_count_group_t *group)
{
    size_t most = group->num_loci;
    while (most > 0 && group->counts[most] == 0) {
        most--;
    }
    return most;
}
