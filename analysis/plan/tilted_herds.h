/* The chance that a herd loses an allele, by importance sampling of the Wright-Fisher model.
 *
 * Each generation's draw is tilted against the pairs that would keep the allele, so every herd
 * loses it, and counts for its likelihood ratio. That is unbiased whatever the tilts are. They are
 * taken along the likeliest path to the loss, which for a rare allele makes all ratios nearly the
 * same: hundreds of herds then tell as much as millions that are drawn fairly. */
#pragma once

#include "analysis/odds/wright_fisher.h"
#include "analysis/plan/plan.h"
#include "analysis/plan/search.h"

typedef struct hs_tilted_herds hs_tilted_herds_t;

/* Takes the model, whose trait is to carry the allele. NULL if the weights cannot be trusted. */
hs_tilted_herds_t *hs_tilted_herds_new(hs_wf_model_t *model, const hs_husbandry_t *husbandry,
                                       uint32_t generations);
void hs_tilted_herds_free(hs_tilted_herds_t *self);

/* Adds one herd's estimate of the chance. */
void hs_tilted_herds_draw(const hs_tilted_herds_t *self, hs_random_t *random,
                          hs_trial_sums_t *sums);
