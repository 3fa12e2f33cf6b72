/* A batch's scratch space, which the steps of a generation share. Internal. */
#pragma once

#include "sim/breed/batch.h"

typedef enum { HS_NOT_EXAMINED, HS_FEASIBLE, HS_INFEASIBLE } hs_feasibility_t;

/* The new herd in one replicate. */
typedef struct {
    bool active;
    uint32_t staying[2]; /* stallions and mares from the last generation */
    uint32_t first_mare; /* where those mares stand */
    hs_breeders_t breeders;
    hs_weight_class_t *classes[2]; /* of the breeders, by side */
    uint32_t num_classes[2];       /* 0 where all have the same chance */
    hs_feasibility_t feasibility;
    uint32_t failed_segment; /* the first; UINT32_MAX if none */
} hs_rep_state_t;

/* Where a founder that came in a pack is from. */
typedef struct {
    uint64_t pack; /* counting from 1 in its segment */
    const hs_gene_t *magic_gene;
    uint32_t breed;
    hs_pair_t magic_pair;
} hs_caught_t;

/* How far one sex of one replicate has got through its packs. */
typedef struct {
    hs_random_t random;
    hs_pack_t pack; /* less the horses that have been looked at */
    uint64_t packs_met;
} hs_pack_search_t;

/* Where a herd's parents' kinships are. */
typedef struct {
    size_t offset;
    uint32_t width;
} hs_open_book_t;

/* A couple while it is being made. */
typedef struct {
    const float *of_sire; /* his distances */
    uint32_t dam, dams_slot;
} hs_match_t;

/* All NULL unless the scenario has a studbook. */
typedef struct {
    hs_couple_t *born_to;  /* by new row: its parents' rows, or twice its own if it stayed */
    hs_couple_t *planned;  /* by replicate and place: rows */
    hs_open_book_t *books; /* by herd */
    uint32_t *index;       /* by place among all herds: where that parent is in its table */
    /* Scratch, for one table. */
    hs_couple_t *couples;
    hs_match_t *matches;
    uint32_t *settled;
    float *floats;
} hs_kinship_scratch_t;

/* The herd whose next generation is being made, in all replicates of the batch. */
struct hs_new_herd {
    uint32_t herd, generation;
    bool founding;         /* founders or fresh stock, not foals */
    bool panmictic;        /* the kernel draws the parents, and no breeders are listed */
    const hs_herd_t *spec; /* as the scenario gives it */
    const hs_regime_t *regime;
    uint32_t feedings; /* of this generation's parents, as hs_herd_feedings */
    const hs_regime_circuits_t *circuits;
    hs_word_t *rows;
    hs_headcount_t *heads;
    hs_rep_state_t *states; /* by replicate */
    uint64_t *ledgers,
        *failed_ledgers; /* by replicate: of all segments, and of the first to fail */
    uint8_t *is_colt;    /* by row, where sex is left to chance */
    hs_caught_t *caught; /* by row, where founders come in packs */
    /* By row of the parents. */
    uint8_t *matches; /* a bit for each preference that it matches */
    uint32_t *fed;    /* a bit for each feeding: see hs_fed_word */
    uint32_t *scores; /* as the kernel's `rate` gives them */
    /* Scratch: a few entries for each place or parent. */
    uint32_t *slots;
    uint32_t *class_sizes; /* by a couple's matches */
    hs_kinship_scratch_t kinship;
    GMutex lock;
};

/* A twin that waits for a try. */
typedef struct {
    uint32_t parent[2];
    uint32_t conception; /* the first twin's random bits for it */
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
    uint32_t *rep, *place;      /* the tries that are left */
    uint64_t *ledgers;          /* by replicate */
    hs_chosen_t *chosen;        /* room for the tile's lists */
    hs_pack_search_t *searches; /* by replicate and sex */
    uint32_t *lane_counts;
    hs_plane_t *lacking;  /* by allele scan of the timeline */
    hs_twins_t *twins;    /* by replicate */
    hs_word_t *twin_rows; /* by replicate and sex: the first of two identical twins */
    uint8_t litter[HS_TILE];
};

/* Zeroed, and freed with the batch. */
void *hs_batch_allocate(const hs_batch_t *self, size_t bytes);
#define HS_ALLOCATE(batch, type, count) ((type *) hs_batch_allocate(batch, sizeof(type) * (count)))

static inline hs_word_t
hs_try_descent(const hs_tile_t *tile, size_t i, size_t line, int side)
{
    const hs_line_t *own = &tile->model->genome.lines[line];
    return hs_line_descent(own, tile->words[2 * own->id.word + side][i],
                           tile->words[2 * own->held.word + side][i]);
}

static inline void
hs_try_set_descent(hs_tile_t *tile, size_t i, size_t line, int side, hs_word_t descent)
{
    const hs_line_t *own = &tile->model->genome.lines[line];
    hs_word_t *id = &tile->words[2 * own->id.word + side][i];
    hs_word_t *held = &tile->words[2 * own->held.word + side][i];
    *id = hs_field_with(own->id, *id, descent);
    *held = hs_field_with(own->held, *held,
                          own->steps > 0 ? hs_line_held(own, hs_descent_value(descent))
                                         : descent >> 32);
}

static inline hs_allele_t
hs_try_allele(const hs_tile_t *tile, size_t i, const hs_locus_t *locus, int side)
{
    return locus->alleles[hs_locus_code(locus, tile->words[2 * locus->word + side][i])];
}

static inline hs_foal_ledger_t *
hs_ledger_at(const hs_model_t *model, uint64_t *ledgers, size_t rep)
{
    return (hs_foal_ledger_t *) (ledgers + rep * hs_ledger_words(model));
}
