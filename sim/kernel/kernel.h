/* The loops that touch every horse. They are compiled once for each instruction set, and all those
 * forms give the same numbers.
 *
 * A try is one foal made for one place in a herd, and a tile is up to 512 tries. To breed a tile:
 *
 *  1. `start_tries` draws each try's random words, its sex and, in a panmictic herd, its parents.
 *  2. `inherit` makes both gametes. Loci are unlinked, so a random bit for each picks the copy that
 *     a parent passes on, and one operation does a whole word of them. (`found` makes founders.)
 *  3. `filter` transposes the tile into planes, with a bit for each horse, and runs the rules as
 * AND gates to find the foals that are lost or sold.
 *  4. `store` writes the tries to the new herd's rows.
 *
 * A finished herd is counted in the same way: `evaluate` runs the gates, and `count` the popcounts.
 * sim/breed/batch.h tells of the generation around this, and sim/model/genome.h of the rows. */
#pragma once

#include "sim/model/model.h"

/* Horse i of a tile is bit i / 8 of lane i % 8 in a plane. */
enum { HS_LANES = HS_TILE / 64 };
/* In the largest herds that are bred side by side. Smaller ones make no larger a batch. */
enum { HS_MAX_BATCH_HORSES = HS_LANES * HS_SEGMENT };

typedef struct {
    _Alignas(64) hs_word_t lanes[HS_LANES];
} hs_plane_t;

typedef hs_word_t hs_column_t[HS_TILE];

/* A try's random words: one picks its parents, one its chance events, and for each word of its
 * genome one for each parent decides segregation. */
enum { HS_RANDOM_PARENTS, HS_RANDOM_EVENTS, HS_RANDOM_MEIOSIS };
/* The bits of its events: 16 for conception, 15 for twins, one for sex and 32 for mutation. */
enum { HS_EVENT_TWINS = 16, HS_EVENT_SEX = 31, HS_EVENT_MUTATION = 32 };

typedef enum {
    HS_KEPT,
    HS_SOLD,
    HS_VOID, /* this couple cannot fill this place; nothing is lost */
    HS_NOT_CONCEIVED,
    HS_LETHAL,
    HS_TWINS_LOST,
    HS_NOT_SURVIVED,
    HS_NUM_TRY_RESULTS
} hs_try_result_t;

/* In a locus's list of the founders whose count group chose it. */
typedef struct hs_chosen {
    const struct hs_chosen *next;
    const hs_table_sampler_t *table;
    size_t horse;
} hs_chosen_t;

/* Up to HS_TILE tries, each at a horse for one place of one replicate. A try's random numbers
 * depend on that place and on the attempt, and on nothing else in the tile. */
typedef struct {
    const hs_model_t *model;
    uint64_t first_replicate;
    uint32_t generation, herd;
    uint64_t attempt;
    size_t count;
    const uint32_t *rep;   /* the replicate within its batch; readable up to HS_TILE */
    const uint32_t *place; /* within the herd; likewise */
    bool in_row_order;

    _Alignas(64) uint32_t parent[2][HS_TILE]; /* rows, by side */
    uint32_t colt[HS_TILE];
    uint32_t strain[HS_TILE];

    uint8_t result[HS_TILE];
    hs_column_t *random;
    hs_column_t *words;         /* a column for each word of a row */
    const hs_chosen_t **chosen; /* by stored locus; `found` empties them */
    hs_plane_t *planes;
    uint64_t *counted; /* a bit for each row that `count` has found a carrier for */
} hs_tile_t;

/* Up to HS_TILE rows in a run, and which of them are horses and stallions. */
typedef struct {
    const hs_word_t *rows;
    size_t count;
    hs_plane_t horses, stallions;
} hs_span_t;

typedef struct {
    const hs_word_t *rows;
    const hs_word_t *foals; /* the rows that the tries will go to */
    uint32_t first_place, stallions, mares;
    bool panmictic; /* all parents have the same chance, in the same numbers in every replicate */
} hs_breeding_herd_t;

/* Parents of one weight stand together, and share out the random numbers from `from` on. */
typedef struct {
    uint32_t from, first_slot;
    uint64_t scale; /* slots for each random number, times 2^shift */
    unsigned shift;
} hs_weight_class_t;

/* The numbers that each horse has; the others of the bloodlines are of a whole herd. */
enum { HS_HORSE_NUMBERS = HS_NUMBER_INBREEDING + 1 };

/* Over a lane's horses that have a number: how many, the sum of it in millionths, that of their
 * squares in two parts, of which the second counts 2^32 times, and how many are within the band.
 * They are whole numbers, so their order of adding is no matter. */
enum {
    HS_OF_HORSES,
    HS_OF_VALUES,
    HS_OF_SQUARES,
    HS_OF_HIGH_SQUARES,
    HS_OF_IN_BAND,
    HS_NUM_MOMENTS
};
#define HS_MILLIONTHS 1e6

/* What some spans' bloodlines come to, by lane. */
typedef struct {
    hs_plane_t moments[HS_HORSE_NUMBERS][HS_NUM_MOMENTS];
    hs_plane_t hues[HS_NUM_HUES]; /* how many horses show it */
} hs_measures_t;

/* One word of the PRNG's counter. `use` tells apart the draws of one herd in one generation. */
static inline uint64_t
hs_stream_counter(uint32_t generation, uint32_t herd, unsigned use)
{
    return generation | (uint64_t) herd << 32 | (uint64_t) use << 48;
}

typedef struct {
    const char *name;

    hs_draw_words_t *draw_words;
    /* Starts up to HS_TILE streams from their keys alone, with their first words worked out. */
    void (*start_streams)(hs_random_t *streams, size_t count);
    /* Lists `count` places in the order of their rows, from a group's first replicate. */
    void (*list)(uint32_t *reps, uint32_t *places, uint32_t count, uint32_t rep, uint32_t place,
                 unsigned lane_shift);

    /* Draws the tries' random words and sexes: the first `stallions` places, or at random. Draws
     * their parents too, if the herd is panmictic. */
    void (*start_tries)(hs_tile_t *tile, uint32_t stallions, bool random_sex,
                        const hs_breeding_herd_t *herd);
    /* Draws a slot of a list of parents from one half of each random word. */
    void (*pick_slots)(const hs_word_t *random, unsigned half, size_t count,
                       const hs_weight_class_t *classes, size_t num_classes, uint32_t *slots);
    void (*inherit)(hs_tile_t *tile, const hs_word_t *parents);
    /* Adds the game's small random change to each inherited per-copy value. */
    void (*perturb)(hs_tile_t *tile);
    void (*pick_strains)(hs_tile_t *tile, const hs_founder_sampler_t *sampler);
    void (*found)(hs_tile_t *tile, const hs_founder_sampler_t *sampler);
    /* Leaves the circuit's answers for the tries in the tile's planes. */
    void (*evaluate_tries)(hs_tile_t *tile, const hs_circuit_t *circuit);
    /* `survival` is the regime's. */
    void (*filter)(hs_tile_t *tile, const hs_circuit_t *filter, const GArray *survival);
    void (*store)(const hs_tile_t *tile, hs_word_t *rows, uint32_t first_place);

    /* Leaves the circuit's answers for a span in the tile's planes. */
    void (*evaluate)(hs_tile_t *tile, const hs_circuit_t *circuit, const hs_span_t *span);
    /* Adds each lane's count for each of the circuit's counters to counts[row * stride + lane]. */
    void (*count)(hs_tile_t *tile, const hs_circuit_t *circuit, const hs_span_t *span,
                  uint32_t *counts, size_t stride);
    /* Likewise for the circuit's bit counters, in any number of rows. Only the lanes that are all
     * ones in `living` count. */
    void (*count_bits)(const hs_circuit_t *circuit, const hs_word_t *rows, size_t count,
                       const hs_plane_t *living, uint32_t *counts, size_t stride);
    /* Gives each row a bit for each of the circuit's outputs that holds. */
    void (*match)(const hs_tile_t *tile, const hs_circuit_t *circuit, size_t count,
                  uint8_t *matches);
    /* `lacking` has a plane for each of the timeline's searches. A field's highest bit is cleared
     * in each lane where a row holds the code. */
    void (*scan)(hs_tile_t *tile, const hs_span_t *span, hs_plane_t *lacking);
    /* Of the lanes that are all ones in `living`, takes those that hold each allele off its losses,
     * and adds those in which it is fixed to the words that follow. */
    void (*sum_holders)(const hs_timeline_t *timeline, const hs_plane_t *lacking,
                        const hs_plane_t *living, uint64_t *losses);
    /* Adds the span to `measures`, and leaves its rows in the tile's words. `salts` are those of
     * the lanes' replicates. Unless `regime` is NULL, it does the work of `rate` too. */
    void (*measure)(hs_tile_t *tile, const hs_span_t *span, const hs_plane_t *salts,
                    const hs_range_t *bands, hs_measures_t *measures, const hs_regime_t *regime,
                    uint32_t *scores);
    /* After `measure`, sets a bit for each id below 64 * `words` that a marker has. `seen` is by
     * marker, word and, if they are replicates, lane; a marker's last word is one more, for waste.
     * Meanwhile it can fetch the rows of the span before. */
    void (*mark_founders)(const hs_tile_t *tile, const hs_span_t *span, size_t words,
                          hs_word_t *seen, bool fetches);
    /* After `measure`, lists the copies that hold a hue, each with its id in the low half and its
     * `held` field in the high. The lanes that are replicates share out the 2 * HS_TILE entries. */
    void (*list_hues)(const hs_tile_t *tile, const hs_span_t *span, hs_word_t *lists,
                      uint16_t *lengths);
    /* Gives each row a score below 2^31, which is the lower the better the regime likes it. */
    void (*rate)(hs_tile_t *tile, const hs_span_t *span, const hs_regime_t *regime,
                 uint32_t *scores);
    /* Works out the rest of a batch's counts, and adds every label to its sums. Rows that are
     * neither `counted` nor always so must be 0. Overwrites `counted`. */
    void (*sum_up)(const hs_labels_t *labels, uint64_t *counted, uint32_t *counts, size_t num_reps,
                   hs_label_sum_t *sums);
    /* Turns `count` rows of a batch's counts, at least eight, into a row for each replicate. Those
     * are `step` bytes apart, and their items take one byte or two. */
    void (*pack_counts)(const uint32_t *counts, size_t batch_size, size_t count, size_t item_bytes,
                        size_t num_reps, char *rows, size_t step);

    /* Turns the parents' table of kinships into their foals'. A horse that stays is both of its own
     * parents. `scratch` has room for the larger table and a row. Rows are whole, aligned blocks.
     */
    void (*descend)(float *table, size_t old_width, const hs_couple_t *parents, size_t width,
                    float *scratch);
    /* sums += weight * row */
    void (*add_row)(float *sums, const float *row, float weight, size_t width);
    /* Whether any of sums - weight * row is above the bar. */
    bool (*any_above)(const float *sums, const float *row, float weight, size_t width, float bar);
} hs_kernel_t;

/* The forms that this processor can run, fastest first; NULL past the last. */
const hs_kernel_t *hs_kernel(size_t rank);
