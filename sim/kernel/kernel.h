/* The loops that touch every horse. They work on tiles, and are compiled once for each instruction
 * set. All forms give the same numbers. */
#pragma once

#include "sim/model/model.h"

/* Horse i of a tile is bit i / 8 of lane i % 8 in a plane. */
enum { HS_LANES = 8, HS_TILE = 64 * HS_LANES };

typedef struct {
    _Alignas(64) hs_word_t lanes[HS_LANES];
} hs_plane_t;

typedef hs_word_t hs_column_t[HS_TILE];

/* A try's random words: its parents, its luck, and two coins for each word of its genome. */
enum { HS_RANDOM_PARENTS, HS_RANDOM_LUCK, HS_RANDOM_COINS };
/* The bits of its luck: 16 for conception, 15 for twins, one for sex and 32 for mutation. */
enum { HS_LUCK_TWINS = 16, HS_LUCK_SEX = 31, HS_LUCK_MUTATION = 32 };

typedef enum {
    HS_KEPT,
    HS_SOLD,
    HS_VOID, /* this couple cannot fill this place; nothing is lost */
    HS_NOT_CONCEIVED,
    HS_LETHAL,
    HS_TWINS_LOST,
    HS_NUM_VERDICTS
} hs_verdict_t;

/* Up to HS_TILE tries, each at a horse for one place of one replicate. A try's random numbers
 * depend on that place and on how often it has been tried, and on nothing else in the tile. */
typedef struct {
    const hs_model_t *model;
    uint64_t first_replicate;
    uint32_t generation, herd;
    uint64_t attempt;
    size_t count;
    const uint32_t *member; /* the replicate within its batch; readable up to HS_TILE */
    const uint32_t *place;  /* within the herd; likewise */

    _Alignas(64) uint32_t parent[2][HS_TILE]; /* rows, by side */
    uint32_t colt[HS_TILE];
    uint32_t strain[HS_TILE];
    uint32_t fed[2][HS_TILE]; /* a bit for each feeding that the parent had */
    uint8_t verdict[HS_TILE];
    hs_column_t *random;
    hs_column_t *words;         /* a column for each word of a row */
    uint8_t (*chosen)[HS_TILE]; /* by locus of a count group */
    hs_plane_t *planes;
} hs_tile_t;

/* Up to HS_TILE rows in a run, and which of them are horses and stallions. */
typedef struct {
    const hs_word_t *rows;
    size_t count;
    hs_plane_t horses, stallions;
} hs_span_t;

typedef struct {
    const char *name;

    /* Draws the tries' random words and sexes: the first `stallions` places, or by coin. */
    void (*roll)(hs_tile_t *tile, uint32_t stallions, bool coin);
    /* Draws parents evenly from a herd with the same numbers of each sex in every replicate. */
    void (*pick)(hs_tile_t *tile, uint32_t first_place, uint32_t stallions, uint32_t mares);
    void (*inherit)(hs_tile_t *tile, const hs_word_t *parents);
    void (*pick_strains)(hs_tile_t *tile, const hs_founding_t *founding);
    void (*found)(hs_tile_t *tile, const hs_founding_t *founding);
    void (*judge)(hs_tile_t *tile, const hs_circuit_t *judge);
    void (*store)(const hs_tile_t *tile, hs_word_t *rows, uint32_t first_place);

    /* Leaves the circuit's answers for a span in the tile's planes. */
    void (*survey)(hs_tile_t *tile, const hs_circuit_t *circuit, const hs_span_t *span);
    /* Adds each lane's count for each of the circuit's counters to counts[row * stride + lane]. */
    void (*count)(const hs_tile_t *tile, const hs_circuit_t *circuit, const hs_span_t *span,
                  uint32_t *counts, size_t stride);
    /* Sets each row's weight to the product of the regime's weights that it earns. */
    void (*weigh)(const hs_tile_t *tile, const hs_circuit_t *circuit, const hs_regime_t *regime,
                  size_t count, double *weights);
    /* Works out the rest of a batch's counts, and adds every label to its sums. */
    void (*sum_up)(const hs_labels_t *labels, uint32_t *counts, size_t members,
                   hs_label_sum_t *sums);
} hs_kernel_t;

/* The forms that this processor can run, fastest first; NULL past the last. */
const hs_kernel_t *hs_kernel(size_t rank);
