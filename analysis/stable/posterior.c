#include "analysis/stable/posterior.h"

#include <math.h>

enum { MOST_PAIRS = HS_MAX_ALLELES * (HS_MAX_ALLELES + 1) / 2 };

/* For the genes that the owner asks about or has read, and for the rest. */
static const hs_effort_t GREAT_EFFORT = { .work = 2e6, .draws = 20000 };
static const hs_effort_t SMALL_EFFORT = { .work = 5e4, .draws = 2000 };

/* NULL if nothing fits. */
static hs_inheritance_t *
solve_block(const hs_stable_evidence_t *evidence, const GPtrArray *genes, uint64_t seed)
{
    g_autoptr(hs_inheritance_t) block = hs_inheritance_new(
        evidence, genes, (hs_network_scope_t){ .num_horses = evidence->num_horses });
    hs_random_t random = hs_random_keyed(seed, hs_gene_at(genes, 0)->index, 0, 0);
    hs_effort_t effort = SMALL_EFFORT;
    HS_FOR_EACH_POINTER (const hs_gene_t, gene, genes) {
        effort = evidence->asked[gene->index] || genes->len > 1 ? GREAT_EFFORT : effort;
    }
    effort.random = &random;
    return block != NULL && hs_network_solve(block->network, &effort) == HS_SOLVED
               ? g_steal_pointer(&block)
               : NULL;
}

static hs_inheritance_t *
mend_block(hs_posterior_t *self, const GPtrArray *genes, uint64_t seed, GError **error)
{
    g_autoptr(GPtrArray) parts = hs_evidence_blocks(self->evidence, false);
    HS_FOR_EACH_POINTER (const GPtrArray, part, parts) {
        if (g_ptr_array_find((GPtrArray *) genes, part->pdata[0], NULL) &&
            !hs_resolve_conflicts(self->evidence, part, seed, self->conflicts, error)) {
            return NULL;
        }
    }
    hs_inheritance_t *block = solve_block(self->evidence, genes, seed);
    if (block == NULL) {
        /* Each gene fits by itself, but no one strain has them all. */
        HS_FOR_EACH_POINTER (const hs_gene_t, gene, genes) {
            self->evidence->widened[gene->index] = true;
        }
        block = solve_block(self->evidence, genes, seed);
    }
    if (block == NULL) {
        (void) hs_fail(error,
                       "the pedigree is too tangled at %s to find pairs that fit it. Give more "
                       "genotypes, or leave out the furthest ancestors.",
                       hs_gene_at(genes, 0)->key);
    }
    return block;
}

static bool
solve_blocks(hs_posterior_t *self, uint64_t seed, hs_progress_t *progress, GError **error)
{
    g_ptr_array_set_size(self->blocks, 0);
    hs_resolve_plain_conflicts(self->evidence, self->conflicts);
    g_autoptr(GPtrArray) blocks = hs_evidence_blocks(self->evidence, true);
    size_t done = 0;
    HS_FOR_EACH_POINTER (const GPtrArray, genes, blocks) {
        hs_inheritance_t *block = solve_block(self->evidence, genes, seed);
        block = block != NULL ? block : mend_block(self, genes, seed, error);
        if (block == NULL) {
            return false;
        }
        g_ptr_array_add(self->blocks, block);
        HS_FOR_EACH_POINTER (const hs_gene_t, gene, genes) {
            self->block_of[gene->index] = block;
        }
        done += genes->len;
        hs_progress_reach(progress, (double) done / (double) self->evidence->num_genes);
    }
    return true;
}

/* Makes the chances add up to exactly 1 where one is left, and returns the likeliest value. */
static hs_pair_t
tidy(const hs_variable_t *variable)
{
    double total = 0;
    size_t best = 0;
    for (size_t value = 0; value < variable->size; value++) {
        variable->chances[value] *= variable->chances[value] >= HS_FOREIGN_NOISE;
        total += variable->chances[value];
        best = variable->chances[value] > variable->chances[best] ? value : best;
    }
    for (size_t value = 0; value < variable->size; value++) {
        variable->chances[value] /= total;
    }
    return (hs_pair_t) best;
}

static void
summarise_gene(hs_posterior_t *self, const hs_gene_t *gene)
{
    const hs_stable_evidence_t *evidence = self->evidence;
    g_autofree bool *held = g_new0(bool, gene->num_pairs);
    for (size_t h = 0; h < evidence->num_horses; h++) {
        const hs_unknown_t *pair = hs_inherited(self->block_of[gene->index], h, gene);
        self->likeliest[h * evidence->num_genes + gene->index] =
            pair->variable != NULL ? tidy(pair->variable) : pair->values[0];
        self->sampled[gene->index] |= pair->variable && !hs_variable_is_exact(pair->variable);
        for (size_t i = 0; i < pair->count; i++) {
            held[pair->values[i]] = true;
        }
    }
    bool alleles[HS_MAX_ALLELES] = { false }, varies = false;
    for (hs_pair_t pair = 0; pair < gene->num_pairs; pair++) {
        if (held[pair]) {
            hs_mark_alleles(pair, alleles);
            varies |= !hs_pair_is_default(gene, pair);
        }
    }
    if (hs_gene_is_unknown(gene) && varies) {
        g_ptr_array_add(self->unknown_genes, gene->key);
    }
    hs_lumped_locus_t locus;
    hs_lumped_init(&locus, gene, alleles, evidence->health);
    self->selected[gene->index] = hs_lumped_is_selected(&locus);
}

static bool
within_limit(const hs_stable_evidence_t *evidence, GError **error)
{
    size_t partly_known = 0;
    for (size_t h = 0; h < evidence->num_horses; h++) {
        partly_known += !evidence->horses[h].complete;
    }
    return partly_known <= HS_MAX_PARTLY_KNOWN ||
           hs_fail(error,
                   "%s horses lack a whole genotype, and the most is %s. Keep those that you "
                   "breed from, and their near relatives.",
                   hs_count_text(partly_known).text, hs_count_text(HS_MAX_PARTLY_KNOWN).text);
}

static int
by_foal(const void *one, const void *other)
{
    const hs_conflict_t *a = one, *b = other;
    return (a->foal > b->foal) - (a->foal < b->foal);
}

hs_posterior_t *
hs_posterior_new(const hs_catalogue_t *catalogue, const hs_stable_t *stable, const hs_rule_t *joint,
                 uint64_t seed, hs_progress_t *progress, GError **error)
{
    g_autoptr(hs_posterior_t) self = g_new0(hs_posterior_t, 1);
    self->conflicts = hs_conflicts_new();
    self->unknown_genes = g_ptr_array_new();
    self->blocks = g_ptr_array_new_with_free_func((GDestroyNotify) hs_inheritance_free);
    self->evidence = hs_evidence_new(catalogue, stable, joint, error);
    if (self->evidence == NULL || !within_limit(self->evidence, error) ||
        !solve_blocks(self, seed, progress, error) ||
        (hs_resolve_parentage(self->evidence, seed, self->conflicts) &&
         !solve_blocks(self, seed, progress, error))) {
        return NULL;
    }
    g_array_sort(self->conflicts, by_foal);
    if (joint != NULL) {
        hs_rule_genes(joint, self->wished);
    }
    self->certain = g_new0(double, 2 * (size_t) MOST_PAIRS);
    self->certain[MOST_PAIRS] = 1;
    self->likeliest = g_new(hs_pair_t, (size_t) stable->horses->len * catalogue->genes->len);
    HS_FOR_EACH_POINTER (const hs_gene_t, gene, catalogue->genes) {
        summarise_gene(self, gene);
    }
    return g_steal_pointer(&self);
}

void
hs_posterior_free(hs_posterior_t *self)
{
    if (self != NULL) {
        g_ptr_array_unref(self->blocks);
        g_array_unref(self->conflicts);
        g_ptr_array_unref(self->unknown_genes);
        hs_evidence_free(self->evidence);
        g_free(self->likeliest);
        g_free(self->certain);
        g_free(self);
    }
}

const hs_variable_t *
hs_posterior_variable(const hs_posterior_t *self, size_t horse, const hs_gene_t *gene)
{
    const hs_variable_t *variable =
        hs_inherited(self->block_of[gene->index], horse, gene)->variable;
    return variable != NULL && variable->component != NULL ? variable : NULL;
}

const double *
hs_posterior_pairs(const hs_posterior_t *self, size_t horse, const hs_gene_t *gene)
{
    const hs_variable_t *variable = hs_posterior_variable(self, horse, gene);
    return variable != NULL
               ? variable->chances
               : self->certain + MOST_PAIRS - hs_posterior_likeliest(self, horse, gene);
}

hs_estimate_t
hs_posterior_estimate(const hs_posterior_t *self, size_t horse, const hs_gene_t *gene,
                      double chance)
{
    const hs_variable_t *variable = hs_posterior_variable(self, horse, gene);
    bool exact = variable == NULL || hs_variable_is_exact(variable);
    return (hs_estimate_t){
        chance, exact ? 0 : hs_binomial_estimate(chance * variable->worth, variable->worth).error
    };
}

hs_estimate_t
hs_posterior_drawn_share(const hs_posterior_t *self, hs_estimate_t share)
{
    double worth = INFINITY;
    for (size_t g = 0; g < self->evidence->num_genes; g++) {
        worth = self->wished[g] ? fmin(worth, self->block_of[g]->network->draws) : worth;
    }
    share.error = hypot(share.error, sqrt(share.value * (1 - share.value) / worth));
    return share;
}

static void
draw(const hs_posterior_t *self, bool every_gene, hs_random_t *random, hs_horse_t *horses)
{
    const hs_stable_evidence_t *evidence = self->evidence;
    for (size_t h = 0; h < evidence->num_horses; h++) {
        memcpy(horses[h].pairs, &self->likeliest[h * evidence->num_genes],
               evidence->num_genes * sizeof(hs_pair_t));
    }
    HS_FOR_EACH_POINTER (const hs_inheritance_t, block, self->blocks) {
        g_autofree uint16_t *values = NULL;
        HS_FOR_EACH_POINTER (const hs_gene_t, gene, block->genes) {
            if (block->network->components->len == 0 ||
                !(every_gene || self->wished[gene->index] || self->selected[gene->index])) {
                continue;
            }
            if (values == NULL) {
                values = g_new(uint16_t, block->network->variables->len);
                hs_network_draw(block->network, random, values);
            }
            for (size_t h = 0; h < evidence->num_horses; h++) {
                const hs_variable_t *variable = hs_posterior_variable(self, h, gene);
                if (variable != NULL) {
                    horses[h].pairs[gene->index] = values[variable->index];
                }
            }
        }
    }
}

void
hs_posterior_draw(const hs_posterior_t *self, hs_random_t *random, hs_horse_t *horses)
{
    draw(self, false, random, horses);
}

void
hs_posterior_example(const hs_posterior_t *self, hs_random_t *random, hs_horse_t *horses)
{
    draw(self, true, random, horses);
}
