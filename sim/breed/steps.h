/* The steps of a generation, and the scratch space that they share. Internal. */
#pragma once

#include "sim/breed/batch.h"

/* The horses that breed in one herd of one replicate, by side. */
typedef struct {
    uint32_t *parents[2]; /* rows */
    uint32_t count[2];
    bool coupled; /* dam i breeds only with sire i */
    hs_weight_class_t *tiers[2];
    uint32_t num_tiers[2]; /* 0 where all have the same chance */
} hs_breeders_t;

typedef enum { HS_UNSURE, HS_FEASIBLE, HS_INFEASIBLE } hs_feasibility_t;

/* One replicate's part in filling a herd. */
typedef struct {
    bool active;
    uint32_t staying[2]; /* stallions and mares from the last generation */
    uint32_t first_mare; /* where those mares stand */
    hs_breeders_t breeders;
    hs_feasibility_t feasibility;
    uint32_t failed_segment; /* the first; UINT32_MAX if none */
} hs_member_t;

/* The herd that is being filled. */
struct hs_filling {
    uint32_t herd, generation;
    bool founding; /* founders or fresh stock, not foals */
    bool plain;    /* parents are picked without the stocks */
    const hs_regime_t *regime;
    const hs_regime_plan_t *plan;
    hs_word_t *rows;
    hs_headcount_t *heads;
    hs_member_t *members;
    uint64_t *ledgers, *failed_ledgers; /* by member: of all segments, and of the first to fail */
    uint8_t *is_colt;                   /* by row, where sex is left to chance */
    /* By row of the parents: a bit for each preference and for each feeding, and the body number.
     */
    uint8_t *marks;
    uint32_t *fed;
    double *scores;
    /* Scratch: a few entries for each place or parent, and one for each mark of a couple. */
    double *numbers;
    uint32_t *slots;
    uint32_t *tier_sizes;
    GMutex lock;
};

/* A twin that waits for a try. */
typedef struct {
    uint32_t parent[2];
    uint32_t conception; /* the first twin's luck */
    bool identical;
} hs_twin_t;

/* One replicate's: a filly, a colt, and one that may be either. */
enum { HS_EITHER_SEX = 2 };
typedef struct {
    unsigned waiting; /* a bit for each */
    hs_twin_t by_sex[HS_EITHER_SEX + 1];
} hs_twins_t;

/* One thread's scratch space. */
struct hs_worker {
    hs_tile_t tile;
    uint32_t *member, *place; /* the tries that are left */
    uint64_t *ledgers;        /* by member */
    uint32_t *lane_counts;
    hs_horse_values_t *measures;
    hs_plane_t *lacking;  /* by search of the timeline */
    hs_twins_t *twins;    /* by member */
    hs_word_t *twin_rows; /* by member and sex: the first of two identical twins */
    uint8_t litter[HS_TILE];
};

typedef enum {
    HS_FOR_STAYING,
    HS_FOR_BREEDERS,
    HS_FOR_ORDER,
    HS_FOR_KIN,
    HS_FOR_TWINS,
    HS_FOR_CARROTS,
    HS_FOR_MUTATION,
    HS_FOR_GROUPS,
    HS_FOR_VALUES
} hs_purpose_t;

/* A stream for what one replicate does to its herd in a generation. */
typedef struct {
    const hs_batch_t *batch;
    uint64_t replicate, when, turn;
    unsigned left; /* halves of words */
    hs_word_t words[HS_BULK_WORDS];
} hs_bulk_random_t;

void hs_bulk_random_init(hs_bulk_random_t *self, const hs_batch_t *batch, uint32_t member,
                         hs_purpose_t purpose, uint64_t number);

/* From 0 to count - 1. */
static inline uint32_t
hs_bulk_random_below(hs_bulk_random_t *self, uint64_t count)
{
    if (self->left == 0) {
        self->batch->kernel->draw_words(self->batch->model->seed, self->replicate, self->when,
                                        self->turn++, self->words);
        self->left = 2 * HS_BULK_WORDS;
    }
    self->left--;
    return (uint32_t) ((self->words[self->left / 2] >> self->left % 2 * 32 & UINT32_MAX) * count >>
                       32);
}

static inline double
hs_bulk_random_uniform(hs_bulk_random_t *self)
{
    return hs_bulk_random_below(self, (uint64_t) 1 << 32) * 0x1p-32;
}

/* A stream for what happens to few tries, or is too irregular for the kernel. */
hs_random_t hs_try_random(const hs_tile_t *tile, size_t i, hs_purpose_t purpose);

static inline hs_foal_ledger_t *
hs_member_ledger(const hs_model_t *model, uint64_t *ledgers, size_t member)
{
    return (hs_foal_ledger_t *) (ledgers + member * hs_ledger_words(model));
}

/* herd.c: makes one herd's generation in every member. */
void hs_make_herd(hs_batch_t *batch, uint32_t herd, bool founding);

/* fill.c: fills the open places of the active members. */
void hs_fill_herd(hs_batch_t *batch);
/* Fresh tries that fill nothing, for the active members' `stuck_kept` and `stuck_tried`. */
void hs_sample_keep_rates(const hs_batch_t *batch, uint32_t failed_segment);

/* tries.c: makes and judges a tile of founders or foals. */
void hs_make_tries(const hs_batch_t *batch, hs_worker_t *worker);

/* stock.c */
void hs_choose_breeders(const hs_batch_t *batch, uint32_t member);

/* preference.c */
void hs_rate_parents(hs_batch_t *batch);
void hs_keep_best(const hs_batch_t *batch, hs_breeders_t *breeders, int side,
                  hs_bulk_random_t *bulk);
void hs_drop_weightless(const hs_batch_t *batch, hs_breeders_t *breeders, int side);
void hs_sort_into_tiers(const hs_batch_t *batch, hs_breeders_t *breeders, int side);

/* mating.c */
void hs_pick_parents(const hs_batch_t *batch, hs_tile_t *tile);

/* prospects.c: false if no couple can have a foal that lives and is kept, of a sex that is needed.
 * Unless `thorough`, it only looks at the alleles that all sires and all dams hold between them. */
bool hs_can_fill(const hs_batch_t *batch, uint32_t member, bool thorough);

/* twins.c */
void hs_conceive_twins(const hs_batch_t *batch, hs_worker_t *worker);
void hs_deliver_twins(const hs_batch_t *batch, hs_worker_t *worker);

/* gametes.c: `fed` has a bit for each of the herd's feedings. This takes the lowest off. */
const hs_carrots_t *hs_next_carrots(const hs_herd_t *herd, uint32_t *fed);
hs_transmission_bias_t hs_fed_bias(const hs_herd_t *herd, uint32_t fed);
hs_transmission_bias_t hs_sire_bias(const hs_batch_t *batch, const hs_tile_t *tile, size_t i);
/* A sire's carrot may decide the foal's sex. */
void hs_steer_sex(const hs_batch_t *batch, hs_tile_t *tile);
void hs_apply_carrots(const hs_batch_t *batch, hs_tile_t *tile);
void hs_mutate(hs_tile_t *tile);

/* bloodlines.c */
void hs_found_lines(hs_tile_t *tile, const hs_pool_t *pool);
void hs_new_line(hs_tile_t *tile, size_t i, const hs_locus_t *locus, int side, hs_random_t *random);

/* spans.c: a herd's latest generation, in runs of rows that the kernel can evaluate. */
size_t hs_count_spans(const hs_batch_t *batch, size_t herd);
hs_span_t hs_span_at(const hs_batch_t *batch, size_t herd, size_t index, uint32_t *first_member);
/* Adds what the circuit counts to counts[row * batch size + member]. */
void hs_count_herd(hs_batch_t *batch, size_t herd, const hs_circuit_t *circuit, size_t num_rows,
                   uint32_t *counts);

/* losses.c: adds, for each allele, the living members whose latest generation lacks it. */
void hs_count_losses(hs_batch_t *batch, size_t herd, uint64_t *losses);

/* census.c */
/* Adds the members' headcounts and ledgers. */
void hs_sum_herd(const hs_batch_t *batch, const hs_headcount_t *heads, uint64_t *ledgers,
                 hs_herd_sum_t *sum);
void hs_take_census(hs_batch_t *batch, hs_totals_t totals);
void hs_watch_goal(hs_batch_t *batch, hs_totals_t totals);

/* line_census.c */
void hs_count_lines(hs_batch_t *batch, size_t herd, hs_line_sum_t *sum);
