#include "analysis/odds/associations.h"

hs_origin_t
hs_strain_origin(const hs_strain_t *strain, const hs_gene_t *gene)
{
    if (gene->kind == HS_KIND_SEX) {
        return (hs_origin_t){ 0 };
    }
    for (size_t i = 0; strain->count_groups && i < strain->count_groups->len; i++) {
        const hs_count_group_t *group = strain->count_groups->pdata[i];
        for (size_t l = 0; l < group->num_loci; l++) {
            if (group->genes[l] == gene) {
                return (hs_origin_t){ group->tables[l], group };
            }
        }
    }
    return (hs_origin_t){ strain->tables[gene->index], NULL };
}

static bool
same_rows(const GArray *one, const GArray *other)
{
    bool same = one->len == other->len;
    for (size_t i = 0; same && i < one->len; i++) {
        hs_pair_share_t a = g_array_index(one, hs_pair_share_t, i),
                        b = g_array_index(other, hs_pair_share_t, i);
        same = a.pair == b.pair && a.share == b.share;
    }
    return same;
}

/* To take equal tables for different ones only costs time. */
static bool
same_table(const hs_pair_table_t *one, const hs_pair_table_t *other)
{
    return one == other || (one && other && one->num_cases == 1 && other->num_cases == 1 &&
                            same_rows(one->cases[0].rows, other->cases[0].rows));
}

bool
hs_strains_agree(const hs_pool_t *pool, const hs_gene_t *gene)
{
    hs_origin_t first = hs_strain_origin(hs_pool_strain(pool, 0), gene);
    for (size_t s = 1; s < pool->strains->len; s++) {
        hs_origin_t origin = hs_strain_origin(hs_pool_strain(pool, s), gene);
        if (origin.group != first.group || !same_table(origin.table, first.table)) {
            return false;
        }
    }
    return true;
}

static void
mark_alleles(const hs_gene_t *gene, hs_origin_t origin, bool *possible)
{
    possible[gene->default_allele] |= !origin.table || origin.group;
    for (size_t c = 0; origin.table && c < origin.table->num_cases; c++) {
        const GArray *rows = origin.table->cases[c].rows;
        for (size_t i = 0; i < rows->len; i++) {
            hs_mark_alleles(g_array_index(rows, hs_pair_share_t, i).pair, possible);
        }
    }
    possible[gene->placeholder] |= gene->sex_linked;
}

static void
join_blocks(hs_association_t *associations, size_t num_genes, const hs_gene_t *one,
            const hs_gene_t *other)
{
    size_t kept = associations[one->index].block, dropped = associations[other->index].block;
    for (size_t g = 0; g < num_genes && kept != dropped; g++) {
        if (associations[g].block == dropped) {
            associations[g].block = kept;
        }
    }
}

hs_association_t *
hs_associations_of_pool(const hs_catalogue_t *catalogue, const hs_pool_t *pool,
                        hs_health_mode_t mode)
{
    size_t num_genes = catalogue->genes->len;
    hs_association_t *associations = g_new0(hs_association_t, num_genes);
    for (size_t g = 0; g < num_genes; g++) {
        bool by_strain = !hs_strains_agree(pool, hs_gene_at(catalogue->genes, g));
        associations[g].block = by_strain ? num_genes : g;
    }
    for (size_t g = 0; g < num_genes; g++) {
        const hs_gene_t *gene = hs_gene_at(catalogue->genes, g);
        bool possible[HS_MAX_ALLELES] = { false };
        for (size_t s = 0; s < pool->strains->len; s++) {
            hs_origin_t origin = hs_strain_origin(hs_pool_strain(pool, s), gene);
            const hs_gene_t *read = origin.table ? hs_table_depends_on(origin.table) : NULL;
            mark_alleles(gene, origin, possible);
            if (read && read != catalogue->sex) {
                join_blocks(associations, num_genes, gene, read);
            }
            if (origin.group) {
                join_blocks(associations, num_genes, gene, origin.group->genes[0]);
            }
        }
        hs_lumped_init(&associations[g].locus, gene, possible, mode);
        associations[g].selected = hs_lumped_is_selected(&associations[g].locus);
    }
    /* A gene with one allele cannot hitchhike. */
    for (size_t g = 0; g < num_genes; g++) {
        if (associations[g].locus.num_classes == 1) {
            associations[g].block = num_genes + 1 + g;
        }
    }
    return associations;
}

void
hs_associations_add_survival(hs_association_t *associations, const hs_catalogue_t *catalogue,
                             const GArray *survival)
{
    for (size_t i = 0; i < hs_survival_count(survival); i++) {
        bool reads[HS_MAX_GENES] = { false };
        hs_rule_genes(hs_survival_at(survival, i)->selector->rule, reads);
        const hs_gene_t *first = NULL;
        HS_FOR_EACH_POINTER (const hs_gene_t, gene, catalogue->genes) {
            if (reads[gene->index]) {
                first = first != NULL ? first : gene;
                join_blocks(associations, catalogue->genes->len, first, gene);
                associations[gene->index].locus.survival = survival;
                associations[gene->index].selected = true;
            }
        }
    }
}

hs_possible_pairs_t *
hs_associations_possible(const hs_association_t *associations, const hs_catalogue_t *catalogue)
{
    hs_possible_pairs_t *possible = hs_possible_new(catalogue);
    for (size_t g = 0; g < catalogue->genes->len; g++) {
        const hs_lumped_locus_t *locus = &associations[g].locus;
        for (size_t pair = 0; pair < hs_lumped_num_pairs(locus); pair++) {
            for (size_t holders = 0; holders < HS_NUM_HOLDERS; holders++) {
                possible->pairs[holders][g][hs_lumped_example(locus, (hs_pair_t) pair)] = true;
            }
        }
    }
    hs_possible_overwrite_eyes(possible);
    return possible;
}

static bool
components_differ(const hs_mixture_t *gametes, size_t locus)
{
    for (size_t i = 1; i < gametes->components->len; i++) {
        for (size_t at = gametes->offsets[locus]; at < gametes->offsets[locus + 1]; at++) {
            if (hs_mixture_at(gametes, i)[at] != hs_mixture_at(gametes, 0)[at]) {
                return true;
            }
        }
    }
    return false;
}

hs_association_t *
hs_associations_of_gametes(const hs_mixture_t *eggs, const hs_mixture_t *sperm)
{
    hs_association_t *associations = g_new0(hs_association_t, eggs->num_loci);
    for (size_t g = 0; g < eggs->num_loci; g++) {
        associations[g].locus = eggs->loci[g];
        associations[g].selected = hs_lumped_is_selected(&associations[g].locus);
        associations[g].block =
            components_differ(eggs, g) || components_differ(sperm, g) ? eggs->num_loci : g;
    }
    return associations;
}
