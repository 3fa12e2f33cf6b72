/* Bloodlines: each copy of a few genes carries the id of its line and one per-copy value. */
#pragma once

#include "core/body.h"
#include "core/values.h"
#include "sim/model/genome.h"

/* Neutral loci whose every founder copy is a line of its own: they measure descent. */
enum { HS_NUM_MARKERS = 4 };

/* A founder's copy has the id 2 * place + side. Lines that start later have this bit set. */
#define HS_LATER_LINE 0x80000000U

typedef union {
    hs_word_t word;
    struct {
        uint32_t id;
        float value;
    };
} hs_descent_t;

/* What a locus's pairs do to the body, by sire-side code * num_codes + dam-side code. */
typedef struct {
    const hs_locus_t *locus;
    hs_body_t *effects;
} hs_body_locus_t;

typedef struct {
    const hs_genome_t *genome;
    hs_body_t fixed;   /* of the genes that are the same in every horse */
    GArray *body_loci; /* hs_body_locus_t */
    const hs_locus_t *stats[HS_NUM_STATS];
    const hs_locus_t *hue, *bay; /* NULL if no horse can show them */
    const hs_rule_t *is_bay;
} hs_line_plan_t;

/* The value that the locus's lines carry, or -1 if it has none. */
int hs_recorded_value(const hs_locus_t *locus);

void hs_line_plan_init(hs_line_plan_t *self, const hs_scenario_t *scenario,
                       const hs_genome_t *genome);
void hs_line_plan_clear(hs_line_plan_t *self);

static inline hs_descent_t
hs_row_descent(const hs_genome_t *genome, const hs_word_t *row, size_t line, int side)
{
    return (hs_descent_t){ row[2 * (genome->num_words + line) + side] };
}

static inline hs_allele_t
hs_row_allele(const hs_word_t *row, const hs_locus_t *locus, int side)
{
    return locus->alleles[hs_locus_code(locus, row[2 * locus->word + side])];
}

/* A line's priority, from 1 to 2^31 - 1. `salt` differs between replicates. */
uint32_t hs_line_priority(uint32_t id, uint64_t salt);
uint64_t hs_line_salt(uint64_t seed, uint64_t replicate);

/* The side of the copy whose value shows. */
int hs_shown_side(const hs_genome_t *genome, const hs_word_t *row, const hs_locus_t *locus,
                  uint64_t salt);

static inline double
hs_shown_value(const hs_genome_t *genome, const hs_word_t *row, const hs_locus_t *locus,
               uint64_t salt)
{
    return hs_row_descent(genome, row, locus->line, hs_shown_side(genome, row, locus, salt)).value;
}

hs_body_t hs_row_body(const hs_line_plan_t *self, const hs_word_t *row);
/* NaN unless the horse is a bay. */
double hs_row_bay_spread(const hs_line_plan_t *self, const hs_word_t *row, uint64_t salt);

/* The horse's recorded values as the game's epigenome code. Free with g_free. */
char *hs_row_epigenome(const hs_genome_t *genome, const hs_word_t *row, uint64_t salt);

/* The range of the magical factor (for pull, of the number) that the pool's founders are drawn
 * from. Not given unless every strain has one. */
hs_range_t hs_pool_stat_band(const hs_pool_t *pool, hs_stat_t stat);
