/* Foals that are not conceived or do not live. */
#include "analysis/odds/parts.h"

#include <string.h>

hs_rule_t *
hs_odds_loss_rule(const hs_odds_t *self)
{
    hs_rule_t *lost = hs_rule_constant(false);
    for (size_t g = 0; g < self->catalogue->genes->len; g++) {
        if (self->associations[g].selected) {
            hs_rule_t *lives = hs_fate_rule(self->associations[g].locus.gene, HS_LIVES, self->mode);
            lost = hs_rule_or(lost, hs_rule_not(lives));
        }
    }
    return lost;
}

/* Any living foal's genotype can be bred again from two such foals, so a herd that has a first
 * generation has them all. */
bool
hs_odds_dies_out(hs_odds_t *self)
{
    if (self->fate == HS_FATE_UNKNOWN && self->generation > 0) {
        g_autoptr(hs_odds_t) first =
            self->generation > 1 ? hs_odds_new_in_mode(self->catalogue, self->pool, 1, self->mode)
                                 : NULL;
        g_autoptr(hs_rule_t) lives = hs_rule_not(hs_odds_loss_rule(self));
        double share = 1;
        hs_odds_work_out(first ? first : self, lives, NULL, HS_CONCEIVED, &share);
        self->fate = share == 0 ? HS_DIES_OUT : HS_GOES_ON;
    }
    return self->fate == HS_DIES_OUT;
}

/* Each gene's share of the foals with this fate that `spared` holds for, which it then narrows. */
static bool
blame_genes(hs_odds_t *self, hs_fate_t fate, hs_rule_t **spared, double *by_gene, double *total)
{
    const GPtrArray *order = self->catalogue->code_order;
    for (size_t place = 0; place < order->len; place++) {
        const hs_gene_t *gene = hs_gene_at(order, place);
        if (!self->associations[gene->index].selected) {
            continue;
        }
        g_autoptr(hs_rule_t) fatal = hs_fate_rule(gene, fate, self->mode);
        g_autoptr(hs_rule_t) blamed = hs_rule_and(hs_rule_ref(*spared), hs_rule_ref(fatal));
        if (!hs_odds_work_out(self, blamed, NULL, HS_CONCEIVED, &by_gene[gene->index])) {
            return false;
        }
        *total += by_gene[gene->index];
        *spared = hs_rule_and(*spared, hs_rule_not(g_steal_pointer(&fatal)));
    }
    return true;
}

static bool
lowers_fertility(const hs_lumped_locus_t *locus)
{
    bool lowers = false;
    for (size_t pair = 0; pair < hs_lumped_num_pairs(locus); pair++) {
        lowers |= hs_lumped_conception(locus, (hs_pair_t) pair) != 1;
    }
    return lowers;
}

/* One gene bears on conception, so the factors need no joint shares. */
static bool
count_failed_matings(const hs_odds_t *self, double *not_conceived)
{
    g_autoptr(hs_odds_t) parents =
        hs_odds_new_in_mode(self->catalogue, self->pool, self->generation - 1, self->mode);
    for (size_t g = 0; g < self->catalogue->genes->len; g++) {
        if (!self->associations[g].selected || !lowers_fertility(&self->associations[g].locus)) {
            continue;
        }
        const hs_gene_t *gene = self->associations[g].locus.gene;
        g_autofree double *shares = g_new0(double, gene->num_pairs);
        for (int stallion = 0; stallion < 2; stallion++) {
            if (!hs_odds_pair_shares(parents, gene, stallion, shares)) {
                return false;
            }
            double fails = 0;
            for (size_t pair = 0; pair < gene->num_pairs; pair++) {
                fails += shares[pair] * (1 - gene->facts[pair].conception);
            }
            *not_conceived += (1 - *not_conceived) * fails;
        }
    }
    return true;
}

void
hs_odds_losses(hs_odds_t *self, hs_losses_t *losses)
{
    memset(losses, 0, sizeof(*losses));
    losses->exact = true;
    if (self->generation == 0 || (self->generation > 1 && hs_odds_dies_out(self))) {
        return;
    }
    g_autoptr(hs_rule_t) spared = hs_rule_constant(true);
    if (blame_genes(self, HS_LOST_AT_CONCEPTION, &spared, losses->at_conception_by_gene,
                    &losses->at_conception) &&
        blame_genes(self, HS_DIES_AT_BIRTH, &spared, losses->at_birth_by_gene, &losses->at_birth) &&
        (!self->pool || count_failed_matings(self, &losses->not_conceived))) {
        return;
    }
    memset(losses, 0, sizeof(*losses));
    if (self->pool) {
        hs_sampled_losses(self, losses);
    }
}
