/* Which pairs can occur, gene by gene. It errs on the side of "can". */
#pragma once

#include "core/catalogue/eyes.h"
#include "sim/scenario/scenario.h"

typedef enum { HS_OF_MARES, HS_OF_STALLIONS, HS_OF_EITHER, HS_NUM_HOLDERS } hs_holders_t;

typedef struct {
    const hs_catalogue_t *catalogue;
    bool *pairs[HS_NUM_HOLDERS][HS_MAX_GENES]; /* by gene index and pair; they point into `block` */
    /* The eye loci that can be overwritten, and those that hold variants even without that. */
    hs_eye_loci_t overwritten, own_eyes;
    size_t size;
    bool block[];
} hs_possible_pairs_t;

/* By gene index and allele. */
typedef struct {
    bool has[HS_MAX_GENES][HS_MAX_ALLELES];
} hs_allele_set_t;

enum { HS_ALL_HERDS = -1 };

/* Nothing is possible yet. Free with g_free. */
hs_possible_pairs_t *hs_possible_new(const hs_catalogue_t *catalogue);

/* Adds what the possible coat genes can ask for, and the pairs that foals can inherit of it. Call
 * it once, last. */
void hs_possible_overwrite_eyes(hs_possible_pairs_t *self);
void hs_possible_add_founders(hs_possible_pairs_t *self, const hs_herd_t *herd);
/* Adds the foals of sires and dams that hold these alleles. Unless `even_lethal`, only those that
 * live. Returns whether every gene has such a pair, for a foal of that sex. */
bool hs_possible_add_foals(hs_possible_pairs_t *self, const hs_allele_set_t *sires,
                           const hs_allele_set_t *dams, bool colt, hs_health_mode_t health,
                           bool even_lethal);
/* Adds what mutation, and the herd's feedings that have a bit in `fed`, can bring in. */
void hs_add_new_alleles(hs_allele_set_t *set, const hs_scenario_t *scenario, const hs_herd_t *herd,
                        uint32_t fed);

/* All that the herd, or HS_ALL_HERDS, can hold in any generation. */
hs_possible_pairs_t *hs_possible_ever(const hs_scenario_t *scenario, int herd, bool even_lethal);

/* Whether the engine overwrites eyes, which takes time: only if the scenario asks about them,
 * brings eye alleles of its own or records whole horses. `ever` is of all herds, with the lethal
 * pairs. */
bool hs_scenario_follows_eyes(const hs_scenario_t *scenario, const hs_possible_pairs_t *ever);
/* All that the engine breeds, with the lethal pairs and without. */
void hs_possible_bred(const hs_scenario_t *scenario, hs_possible_pairs_t **conceived,
                      hs_possible_pairs_t **living);

bool hs_possible_allows(const hs_possible_pairs_t *self, const hs_rule_t *rule);

/* The facets by which these horses are off-type or not: the look, less the eye loci that only their
 * coat genes set. Borrows the facets. */
GPtrArray *hs_possible_look(const hs_possible_pairs_t *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(hs_possible_pairs_t, g_free)
