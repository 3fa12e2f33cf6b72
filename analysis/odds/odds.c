#include "analysis/odds/odds.h"

#include "analysis/odds/sampled.h"

#include "core/game/game.h"

#include <math.h>

static void
free_block(void *horses)
{
    hs_by_sex_clear(horses);
    g_free(horses);
}

static hs_odds_t *
odds_new(const hs_catalogue_t *catalogue, uint64_t generation, double colts)
{
    hs_odds_t *self = g_new0(hs_odds_t, 1);
    self->catalogue = catalogue;
    self->generation = generation;
    self->colts = colts;
    self->blocks = g_hash_table_new_full(g_bytes_hash, g_bytes_equal,
                                         (GDestroyNotify) g_bytes_unref, free_block);
    return self;
}

hs_odds_t *
hs_odds_new_in_mode(const hs_catalogue_t *catalogue, const hs_pool_t *pool, uint64_t generation,
                    hs_health_mode_t mode)
{
    hs_odds_t *self = odds_new(catalogue, generation, 0.5);
    self->pool = pool;
    self->mode = mode;
    self->associations = hs_associations_of_pool(catalogue, pool, mode);
    return self;
}

hs_odds_t *
hs_odds_new(const hs_catalogue_t *catalogue, const hs_pool_t *pool, uint64_t generation)
{
    return hs_odds_new_in_mode(catalogue, pool, generation, hs_game_health(catalogue));
}

hs_odds_t *
hs_odds_of_mating(const hs_catalogue_t *catalogue, hs_mixture_t *eggs, hs_mixture_t *sperm,
                  double colts)
{
    hs_odds_t *self = odds_new(catalogue, 1, colts);
    self->gametes = (hs_by_sex_t){ { eggs, sperm } };
    self->associations = hs_associations_of_gametes(eggs, sperm);
    return self;
}

void
hs_odds_free(hs_odds_t *self)
{
    if (self) {
        hs_by_sex_clear(&self->gametes);
        g_hash_table_unref(self->blocks);
        hs_sampled_free(self->sampled);
        hs_sampled_free(self->sampled_eyes);
        g_free(self->associations);
        g_free(self->possible);
        g_free(self);
    }
}

void
hs_odds_set_survival(hs_odds_t *self, const GArray *survival)
{
    self->survival = survival;
    g_hash_table_remove_all(self->blocks);
    hs_associations_add_survival(self->associations, self->catalogue, survival);
}

void
hs_odds_watch(hs_odds_t *self, hs_progress_t *progress, double later_foals)
{
    self->progress = progress;
    self->later_foals = later_foals;
}

/* Any living foal's genotype can be bred again from two such foals, so a herd that has a first
 * generation has them all, unless `survival` asks other things of colts than of fillies. */
bool
hs_odds_dies_out(hs_odds_t *self)
{
    if (self->outlook == HS_OUTLOOK_UNKNOWN && self->generation > 0) {
        g_autoptr(hs_odds_t) first =
            self->generation > 1 || self->survival != NULL
                ? hs_odds_new_in_mode(self->catalogue, self->pool, 1, self->mode)
                : NULL;
        g_autoptr(hs_rule_t) lives = hs_rule_not(hs_odds_loss_rule(self));
        double share = 1;
        hs_odds_exact(first ? first : self, lives, NULL, HS_CONCEIVED, &share);
        bool ends = share == 0 || (self->survival != NULL && hs_odds_survival_ends_herd(self));
        self->outlook = ends ? HS_DIES_OUT : HS_SURVIVES;
    }
    return self->outlook == HS_DIES_OUT;
}

/* `survival` can make exceptions too rare for a double to tell the share from 1. */
static bool
has_exceptions(hs_odds_t *self, const hs_rule_t *rule, const hs_rule_t *given)
{
    g_autoptr(hs_rule_t) fails = hs_rule_not(hs_rule_ref(rule));
    double share = 0;
    return hs_odds_exact(self, fails, given, HS_ALIVE, &share) && share > 0;
}

hs_chance_t
hs_odds_chance(hs_odds_t *self, const hs_rule_t *rule, const hs_rule_t *given)
{
    double probability = NAN;
    if (hs_odds_dies_out(self) || hs_odds_exact(self, rule, given, HS_ALIVE, &probability)) {
        bool rounded =
            self->survival != NULL && probability >= 1 && has_exceptions(self, rule, given);
        return hs_exact_chance(rounded ? nextafter(1, 0) : probability);
    }
    return self->pool ? hs_sampled_chance(self, rule, given) : HS_UNKNOWN_CHANCE;
}

static bool
overwritten_pair_shares(hs_odds_t *self, const hs_gene_t *gene, bool stallion, double *shares)
{
    g_autoptr(hs_rule_t) sex =
        hs_rule_is(self->catalogue->sex, hs_gene_default_pair(self->catalogue->sex, stallion));
    bool exact = true;
    for (hs_pair_t pair = 0; exact && pair < gene->num_pairs; pair++) {
        g_autoptr(hs_rule_t) rule = hs_rule_is(gene, pair);
        /* A carrot can leave a mating with one sex. */
        exact = !self->possible->pairs[HS_OF_EITHER][gene->index][pair] ||
                hs_odds_exact(self, rule, self->pool != NULL ? sex : NULL, HS_ALIVE, &shares[pair]);
    }
    if (!exact) {
        memset(shares, 0, gene->num_pairs * sizeof(*shares));
    }
    return exact;
}

bool
hs_odds_pair_shares(hs_odds_t *self, const hs_gene_t *gene, bool stallion, double *shares)
{
    memset(shares, 0, gene->num_pairs * sizeof(*shares));
    if (hs_odds_dies_out(self)) {
        return true;
    }
    bool overwritten = hs_odds_overwrites(self, gene);
    if (overwritten && overwritten_pair_shares(self, gene, stallion, shares)) {
        return true;
    }
    const hs_mixture_t *horses = overwritten ? NULL : hs_odds_gene_horses(self, gene, stallion);
    if (!horses) {
        if (self->pool) {
            hs_sampled_pair_shares(self, gene, stallion, shares);
        }
        return false;
    }
    size_t l = hs_mixture_find(horses, gene);
    for (size_t pair = 0; pair < hs_lumped_num_pairs(&horses->loci[l]); pair++) {
        shares[hs_lumped_example(&horses->loci[l], (hs_pair_t) pair)] =
            hs_mixture_marginal(horses, l, pair);
    }
    return true;
}

hs_chance_t
hs_odds_allele_share(hs_odds_t *self, const hs_gene_t *gene, hs_allele_t allele)
{
    /* The sex gene's Y is a real copy; an X-linked gene's stands for none. */
    bool one_x = gene->sex_linked && gene->kind != HS_KIND_SEX;
    g_autofree double *shares = g_new0(double, gene->num_pairs);
    double wanted = 0, others = 0;
    bool exact = true;
    for (int stallion = 0; stallion < 2; stallion++) {
        exact &= hs_odds_pair_shares(self, gene, stallion, shares);
        for (size_t copy = 0; copy < 2 * gene->num_pairs; copy++) {
            hs_allele_t held = hs_pair_allele((hs_pair_t) (copy / 2), (int) (copy % 2));
            if (!one_x || held != gene->placeholder) {
                *(held == allele ? &wanted : &others) += shares[copy / 2];
            }
        }
    }
    double share = wanted + others > 0 ? wanted / (wanted + others) : NAN;
    return exact ? hs_exact_chance(share) : hs_sampled_interval(self, share, 1);
}

bool
hs_odds_is_neutral(hs_odds_t *self, const hs_gene_t *gene)
{
    for (size_t g = 0; g < self->catalogue->genes->len; g++) {
        if (self->associations[g].selected &&
            self->associations[g].block == self->associations[gene->index].block) {
            return false;
        }
    }
    return !hs_odds_overwrites(self, gene);
}

const hs_possible_pairs_t *
hs_odds_possible(hs_odds_t *self)
{
    if (self->possible == NULL) {
        self->possible = hs_associations_possible(self->associations, self->catalogue);
    }
    return self->possible;
}

hs_eye_loci_t
hs_odds_overwritten(hs_odds_t *self, const hs_rule_t *rule)
{
    hs_eye_loci_t read = hs_eye_loci_read(self->catalogue->eyes, rule);
    return read != 0 ? read & hs_odds_possible(self)->overwritten : 0;
}

bool
hs_odds_overwrites(hs_odds_t *self, const hs_gene_t *gene)
{
    hs_eye_loci_t locus = hs_eye_locus(self->catalogue->eyes, gene);
    return locus != 0 && (locus & hs_odds_possible(self)->overwritten) != 0;
}

/* Each gene's share of the foals with this fate that `spared` holds for, which it then narrows. */
static bool
attribute_losses(hs_odds_t *self, hs_fate_t fate, hs_rule_t **spared, double *by_gene,
                 double *total)
{
    HS_FOR_EACH_POINTER (const hs_gene_t, gene, self->catalogue->code_order) {
        if (!self->associations[gene->index].selected) {
            continue;
        }
        g_autoptr(hs_rule_t) fatal = hs_fate_rule(gene, fate, self->mode);
        g_autoptr(hs_rule_t) lost_here = hs_rule_and(hs_rule_ref(*spared), hs_rule_ref(fatal));
        if (!hs_odds_exact(self, lost_here, NULL, HS_CONCEIVED, &by_gene[gene->index])) {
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
                fails += shares[pair] * (1 - gene->effects[pair].conception);
            }
            *not_conceived += (1 - *not_conceived) * fails;
        }
    }
    return true;
}

void
hs_odds_losses(hs_odds_t *self, hs_losses_t *losses)
{
    *losses = (hs_losses_t){ .exact = true };
    if (self->generation == 0 || (self->generation > 1 && hs_odds_dies_out(self))) {
        return;
    }
    g_autoptr(hs_rule_t) spared = hs_rule_constant(true);
    if (attribute_losses(self, HS_LOST_AT_CONCEPTION, &spared, losses->at_conception_by_gene,
                         &losses->at_conception) &&
        attribute_losses(self, HS_DIES_AT_BIRTH, &spared, losses->at_birth_by_gene,
                         &losses->at_birth) &&
        (!self->pool || count_failed_matings(self, &losses->not_conceived))) {
        return;
    }
    memset(losses, 0, sizeof(*losses));
    if (self->pool) {
        hs_sampled_losses(self, losses);
    }
}
