/* Where exact odds are out of reach: the answers of large herds, simulated with a fixed seed. */
#pragma once

#include "analysis/odds/exact.h"

/* Whether that would take no more than some seconds. */
bool hs_sampled_is_affordable(const hs_odds_t *odds);
hs_chance_t hs_sampled_chance(hs_odds_t *odds, const hs_rule_t *rule, const hs_rule_t *given);
void hs_sampled_pair_shares(hs_odds_t *odds, const hs_gene_t *gene, bool stallion, double *shares);
void hs_sampled_losses(hs_odds_t *odds, hs_losses_t *losses);
/* The interval of a simulated share of that fraction of the horses. */
hs_chance_t hs_sampled_interval(const hs_odds_t *odds, double share, double fraction);
void hs_sampled_free(struct hs_sampled *self);
