/* Whom to pair: every mare with every stallion, the best first. */
#pragma once

#include "analysis/answer.h"
#include "analysis/stable/foals.h"
#include "core/catalogue/selector.h"
#include "core/horse/kinship.h"

typedef struct {
    size_t parents[2];       /* by hs_ancestor_t */
    hs_foal_chance_t wanted; /* of the living foals; without a wish, the share that lives */
    hs_foal_chance_t lost;
    const hs_gene_t *lost_to; /* most of all; or NULL */
    double inbreeding;
} hs_pairing_t;

typedef struct {
    const hs_posterior_t *posterior;
    const hs_selector_t *want; /* or NULL */
    GArray *pairings;          /* hs_pairing_t */
    size_t num_breeders[2];    /* stallions and mares */
    bool shortlisted;          /* only the most promising of those were paired */
} hs_matings_t;

/* Fills in the rest, given the first two fields. Clear `self` either way. */
bool hs_matings_rank(hs_matings_t *self, const hs_kinship_t *kinship, uint64_t seed,
                     GError **error);
void hs_matings_clear(hs_matings_t *self);

/* The best pairing in one sentence. Free with g_free. */
char *hs_matings_headline(const hs_matings_t *self);
/* Adds the section, and the field `matings`. */
void hs_matings_describe(const hs_matings_t *self, bool all, hs_answer_t *answer);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(hs_matings_t, hs_matings_clear)
