/* Bloodlines: each copy of a few genes carries the id of its line and one per-copy value. */
#pragma once

#include "core/horse/body.h"
#include "core/horse/values.h"
#include "sim/model/circuit.h"

/* Neutral loci whose every founder copy is a line of its own: they measure descent. */
enum { HS_NUM_MARKERS = 4 };

/* A founder's copy has the id 2 * place + side; at a marker, the horses of a pedigree have
 * places after those of the herds. Lines that start later have this bit set. */
#define HS_LATER_LINE 0x80000000U

/* A word of descent is one copy's: its id in the low half, and its value as a float in the high. */
static inline float
hs_descent_value(hs_word_t word)
{
    uint32_t bits = (uint32_t) (word >> 32);
    float value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

static inline hs_word_t
hs_descent_word(uint32_t id, double value)
{
    float narrow = (float) value;
    uint32_t bits;
    memcpy(&bits, &narrow, sizeof bits);
    return id | (hs_word_t) bits << 32;
}

/* What a line's `held` field stands for. */
static inline double
hs_line_value(const hs_line_t *self, hs_word_t held)
{
    return (self->origin + (uint32_t) held) / self->steps;
}

/* What the field holds for the nearest value that it can. */
static inline uint32_t
hs_line_held(const hs_line_t *self, double value)
{
    const double held = rint(value * self->steps) - self->origin;
    return (uint32_t) CLAMP(held, 0, (uint32_t) hs_field_read(self->held, UINT64_MAX));
}

/* From the gamete's words that hold the line's two fields. */
static inline hs_word_t
hs_line_descent(const hs_line_t *self, hs_word_t id_word, hs_word_t held_word)
{
    const hs_word_t id = hs_field_read(self->id, id_word);
    const hs_word_t held = hs_field_read(self->held, held_word);
    return self->steps > 0 ? hs_descent_word((uint32_t) id, hs_line_value(self, held))
                           : id | held << 32;
}

/* What is summed or multiplied up for each horse. Those by stat take five entries. */
enum {
    HS_ADDED,
    HS_BAY_SCORE = HS_ADDED + HS_NUM_STATS,
    HS_SIZE_FACTOR, /* from here on, they are factors */
    HS_MAGIC,
    HS_NUM_EFFECTS = HS_MAGIC + HS_NUM_STATS
};

/* Tells a pair by its two codes, in either order. */
static inline int32_t
hs_pair_key(int32_t a, int32_t b)
{
    return MIN(a, b) << 16 | MAX(a, b);
}

typedef struct {
    const hs_locus_t *locus;
    int32_t pair_key;
    float amount;
} hs_effect_t;

typedef struct {
    double fixed[HS_NUM_EFFECTS];    /* of the genes that are the same in every horse */
    GArray *effects[HS_NUM_EFFECTS]; /* hs_effect_t, of the others */
    const hs_locus_t *stats[HS_NUM_STATS];
    const hs_locus_t *hue, *bay; /* NULL if no horse can show them */
    hs_range_t bay_scores;       /* for hs_spread */
    hs_circuit_t *is_bay;        /* its one output; NULL without bloodlines */
} hs_line_plan_t;

void hs_line_plan_init(hs_line_plan_t *self, const hs_scenario_t *scenario,
                       const hs_genome_t *genome, const hs_possible_pairs_t *possible);
void hs_line_plan_clear(hs_line_plan_t *self);

static inline hs_word_t
hs_row_descent(const hs_genome_t *genome, const hs_word_t *row, size_t line, int side)
{
    const hs_line_t *own = &genome->lines[line];
    return hs_line_descent(own, row[2 * own->id.word + side], row[2 * own->held.word + side]);
}

static inline hs_allele_t
hs_row_allele(const hs_word_t *row, const hs_locus_t *locus, int side)
{
    return locus->alleles[hs_locus_code(locus, row[2 * locus->word + side])];
}

/* The field, in its place in a word, of a copy that holds no value; or what no field can be. Only
 * the default allele can be such a copy, and it is the last. */
static inline hs_word_t
hs_field_without_value(const hs_locus_t *locus)
{
    const hs_word_t last = locus->num_codes - 1;
    return locus->alleles[last] == locus->gene->default_allele ? last << locus->shift
                                                               : ~hs_locus_mask(locus);
}

/* The side that has the copy in slot 0 or 1 of the horse's pair. */
static inline int
hs_row_side(const hs_word_t *row, const hs_locus_t *locus, int slot)
{
    return (hs_row_allele(row, locus, 1) < hs_row_allele(row, locus, 0)) ^ slot;
}

uint64_t hs_line_salt(uint64_t seed, uint64_t replicate);

/* From 1 to 2^31 - 1; `salt` differs between replicates. Priorities are only ever compared, so a
 * quick scramble of the id serves, and nothing is stored. */
static inline uint32_t
hs_line_priority(const hs_locus_t *locus, uint32_t id, uint64_t salt)
{
    uint64_t mixed = (id ^ (salt + ((uint64_t) locus->line << 32))) * 0x9e3779b97f4a7c15U;
    return (uint32_t) (((mixed ^ mixed >> 32) * 0xd6e8feb86659fd93U) >> 33) | 1;
}

/* The side of the copy whose value shows, from both sides' words of alleles and of descent. Codes
 * are in the alleles' order, so they can stand for them. */
static inline int
hs_shown_side(const hs_locus_t *locus, hs_word_t sire_word, hs_word_t dam_word, hs_word_t sire_line,
              hs_word_t dam_line, uint64_t salt)
{
    hs_allele_t codes[2] = { (hs_allele_t) hs_locus_code(locus, sire_word),
                             (hs_allele_t) hs_locus_code(locus, dam_word) };
    uint32_t priorities[2] = { hs_line_priority(locus, (uint32_t) sire_line, salt),
                               hs_line_priority(locus, (uint32_t) dam_line, salt) };
    return hs_shown_slot(codes, priorities);
}

/* The horse's recorded values as the game's epigenome code. Free with g_free. */
char *hs_row_epigenome(const hs_genome_t *genome, const hs_word_t *row, uint64_t salt);

/* The range of the magical factor (for pull, of the number) that the pool's founders are drawn
 * from. Not given unless every strain has one. */
hs_range_t hs_pool_stat_band(const hs_pool_t *pool, hs_stat_t stat);
