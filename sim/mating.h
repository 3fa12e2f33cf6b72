/* Mating systems: which of a herd's breeders are mated with which. To add one, add a row to
 * hs_mating_systems in mating.c. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

#include "sim/bulk_random.h"

/* The two sides of a couple, and of a horse's genome. */
enum { HS_FROM_SIRE, HS_FROM_DAM };
/* A horse's pedigree. A founder's sire and dam are 0. */
enum { HS_SIRE_ID, HS_DAM_ID, HS_OWN_ID, HS_NUM_IDS };
/* In a row, the parents' ids share words, the sire's half below the dam's. The low halves are
 * enough to tell kin by, so the high ones are there only if the pedigree is recorded. */
enum { HS_OWN_WORD, HS_LOW_HALVES, HS_HIGH_HALVES, HS_NUM_ID_WORDS };

typedef struct {
    uint32_t parent[2]; /* by side */
} hs_couple_t;

/* The horses that may breed in one herd of one replicate. Their order is not random. */
typedef struct {
    uint32_t *parents[2]; /* by side and slot: a horse's row */
    uint32_t count[2];
    uint32_t harem_mares;
    const uint64_t *ids; /* with `needs_pedigree`: a horse's begin at ids[row * stride] */
    size_t stride;
} hs_breeders_t;

/* Its functions see no genes, so it cannot select: the checks' theory rests on that. */
typedef struct {
    const char *name;  /* in a scenario */
    const char *words; /* in a summary, after "bred" */
    /* Any stallion mates any mare, so the kernel can draw parents itself, with no list of breeders.
     * The estimates of time and memory, and the report's curves from theory, go by this too. */
    bool panmictic;
    bool needs_pedigree;
    /* Each place has a couple of its own, planned by sim/breed/least_kinship.h in place of steps.
     */
    bool by_kinship;
    /* For the checks: a bound on the chance that a foal has any one given parent. */
    double (*parent_share)(double sires, double dams, double harem_mares);

    /* The steps, in order; each may be NULL. Given both sexes, they must leave a couple. */
    /* Drops those that get no mate, before carrots are shared out. */
    void (*choose)(hs_breeders_t *breeders, hs_bulk_random_t *random);
    /* Rewrites both lists to one length, at most that of the longer, so that each slot is a couple.
     * Without this, each foal's sire and dam are drawn independently. */
    void (*couple)(hs_breeders_t *breeders, hs_bulk_random_t *random);
    /* The first of these drawn couples that should be drawn again, or `count` if none. */
    size_t (*first_barred)(const hs_breeders_t *breeders, const uint32_t *sires,
                           const uint32_t *dams, size_t count);
} hs_mating_system_t;

/* The first is the default. A row with no name ends them. */
extern const hs_mating_system_t hs_mating_systems[];

/* Brings a random one of the horses from `slot` on to that slot, and returns the slot's address. */
static inline uint32_t *
hs_breeders_draw(hs_breeders_t *self, int side, uint32_t slot, hs_bulk_random_t *random)
{
    uint32_t *parents = self->parents[side];
    uint32_t *drawn = &parents[slot + hs_bulk_random_below(random, self->count[side] - slot)];
    uint32_t held = *drawn;
    *drawn = parents[slot];
    parents[slot] = held;
    return &parents[slot];
}

/* Makes the first `slots` a random sample of that side, in random order. */
void hs_breeders_shuffle(hs_breeders_t *self, int side, uint32_t slots, hs_bulk_random_t *random);
