#include "analysis/cross/hidden.h"

#include "analysis/odds/founders.h"
#include "analysis/odds/pool_tables.h"
#include "core/game/game.h"

void
hs_open_omitted_genes(hs_genotype_t *genotype, const hs_catalogue_t *catalogue)
{
    for (size_t g = 0; g < catalogue->genes->len; g++) {
        hs_parsed_pair_t unread = { .gene = hs_gene_at(catalogue->genes, g),
                                    .alleles = { HS_UNREAD, HS_UNREAD } };
        if (hs_genotype_omits(genotype, unread.gene)) {
            hs_genotype_add(genotype, &unread, NULL);
        }
    }
}

hs_pool_t *
hs_pool_ungrouped(const hs_pool_t *pool, const hs_catalogue_t *catalogue, const bool *kept,
                  size_t most)
{
    g_autoptr(GPtrArray) loose = g_ptr_array_new();
    size_t num_grouped = 0;
    for (size_t g = 0; g < catalogue->genes->len; g++) {
        const hs_gene_t *gene = hs_gene_at(catalogue->genes, g);
        bool grouped = false;
        for (size_t s = 0; !grouped && s < pool->strains->len; s++) {
            grouped = hs_strain_origin(hs_pool_strain(pool, s), gene).group != NULL;
        }
        num_grouped += grouped;
        if (grouped && !kept[g] && !gene->sex_linked) {
            g_ptr_array_add(loose, (void *) gene);
        }
    }
    if (num_grouped <= most || loose->len == 0) {
        return NULL;
    }
    hs_pool_t *copy = hs_pool_copy(pool);
    g_free(copy->name);
    copy->name = g_strdup(pool->name);
    for (size_t i = 0; i < loose->len; i++) {
        g_autoptr(GArray) rows = hs_pool_rows(pool, hs_gene_at(loose, i), false);
        hs_pool_set_rows(copy, catalogue, hs_gene_at(loose, i), rows);
    }
    return copy;
}

static bool
fits(const hs_genotype_t *genotype, const hs_lumped_locus_t *locus, hs_pair_t pair)
{
    return hs_genotype_allows(genotype, locus->gene, pair) &&
           hs_pair_fate(locus->gene, pair, locus->mode) == HS_LIVES;
}

/* Keeps the founders that fit at one locus. False, with nothing changed, if none do. */
static bool
condition(hs_mixture_t *founders, size_t l, const hs_genotype_t *genotype)
{
    const hs_lumped_locus_t *locus = &founders->loci[l];
    g_autofree double *factors = g_new0(double, hs_lumped_num_pairs(locus));
    double kept = 0;
    for (size_t pair = 0; pair < hs_lumped_num_pairs(locus); pair++) {
        factors[pair] = fits(genotype, locus, hs_lumped_example(locus, (hs_pair_t) pair));
        kept += factors[pair] * hs_mixture_marginal(founders, l, pair);
    }
    if (kept > 0) {
        hs_mixture_weigh(founders, l, factors);
        hs_mixture_normalise(founders);
    }
    return kept > 0;
}

hs_mixture_t *
hs_hidden_pairs(const hs_catalogue_t *catalogue, const hs_pool_t *pool,
                const hs_genotype_t *genotype, bool stallion, const hs_gene_t **mismatch,
                GError **error)
{
    g_autofree hs_association_t *associations =
        hs_associations_of_pool(catalogue, pool, hs_game_health(catalogue));
    g_autoptr(GArray) loci = g_array_new(false, false, sizeof(hs_lumped_locus_t));
    guint num_hidden = 0;
    /* Eyes that may have been overwritten are not a draw from the pool's table. */
    g_autoptr(hs_possible_pairs_t) possible = hs_associations_possible(associations, catalogue);
    for (size_t g = 0; g < catalogue->genes->len; g++) {
        if (hs_genotype_hides(genotype, associations[g].locus.gene, stallion)) {
            g_array_insert_vals(loci, num_hidden++, &associations[g].locus, 1);
        } else if (genotype->named[g] &&
                   (hs_eye_locus(catalogue->eyes, associations[g].locus.gene) &
                    possible->overwritten) == 0) {
            g_array_append_vals(loci, &associations[g].locus, 1);
        }
    }
    g_autoptr(hs_mixture_t) founders = hs_mixture_founders(
        pool, catalogue, &g_array_index(loci, hs_lumped_locus_t, 0), loci->len, stallion);
    if (!founders) {
        (void) hs_fail(error,
                       "too many genes are tied together in %s. Name or ask about fewer of them, "
                       "or leave out --pool.",
                       pool->name);
        return NULL;
    }
    for (size_t l = 0; l < loci->len; l++) {
        const hs_gene_t *gene = founders->loci[l].gene;
        if (condition(founders, l, genotype)) {
            continue;
        }
        *mismatch = gene->kind != HS_KIND_SEX ? gene : *mismatch;
        if (l < num_hidden) {
            g_autofree char *read = hs_alleles_text(gene, genotype->alleles[gene->index]);
            (void) hs_fail(error,
                           "no such founder of %s has %s %s, so that pool cannot say what it "
                           "hides. Write both alleles, or choose another --pool.",
                           pool->name, gene->key, read);
            return NULL;
        }
    }
    return g_steal_pointer(&founders);
}
