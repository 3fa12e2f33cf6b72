/* Until the simulator can stand in, what cannot be worked out is unknown. */
#include "analysis/odds/parts.h"

#include <math.h>

hs_chance_t
hs_sampled_interval(G_GNUC_UNUSED const hs_odds_t *odds, G_GNUC_UNUSED double share,
                    G_GNUC_UNUSED double part)
{
    return (hs_chance_t){ NAN, 0, 1, false };
}

hs_chance_t
hs_sampled_chance(hs_odds_t *odds, G_GNUC_UNUSED const hs_rule_t *rule,
                  G_GNUC_UNUSED const hs_rule_t *given)
{
    return hs_sampled_interval(odds, NAN, 1);
}

void
hs_sampled_pair_shares(G_GNUC_UNUSED hs_odds_t *odds, G_GNUC_UNUSED const hs_gene_t *gene,
                       G_GNUC_UNUSED bool stallion, double *shares)
{
    shares[0] = NAN;
}

void
hs_sampled_losses(G_GNUC_UNUSED hs_odds_t *odds, hs_losses_t *losses)
{
    losses->at_birth = losses->at_conception = losses->not_conceived = NAN;
}

void
hs_sampled_free(struct hs_sampled *self)
{
    g_free(self);
}
