/* What a stable's horses hide, given all that is known of them and their relatives. */
#pragma once

#include "core/stable/stable.h"

typedef struct hs_posterior hs_posterior_t;

/* Borrows the stable. The genes that `joint` reads, which may be NULL, can be asked for together.
 */
hs_posterior_t *hs_posterior_new(const hs_catalogue_t *catalogue, const hs_stable_t *stable,
                                 const hs_rule_t *joint, hs_health_mode_t health, uint64_t seed,
                                 GError **error);
void hs_posterior_free(hs_posterior_t *self);

/* The chance of each of the gene's pairs, for the horse at that place. Borrowed. */
const double *hs_posterior_pairs(const hs_posterior_t *self, size_t horse, const hs_gene_t *gene);
/* One possible truth: fills a horse for each of the stable's, at the genes of `joint` and at those
 * where one of them may carry a lethal. */
void hs_posterior_draw(const hs_posterior_t *self, hs_rng_t *rng, hs_horse_t *horses);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(hs_posterior_t, hs_posterior_free)
