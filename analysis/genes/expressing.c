#include "analysis/genes/expressing.h"

#include "analysis/odds/pool_tables.h"
#include "core/catalogue/rule_search.h"

enum { MAX_TRIES = 100000 };

/* The founders of one strain and sex that hold a pair that can paint. */
typedef struct {
    const hs_strain_t *strain;
    bool stallion;
    hs_pool_t *pool; /* of that strain alone, with only those pairs if the gene has a table */
    bool *pairs;
    double cumulative_weight;
} stratum_t;

struct hs_expressing {
    const hs_catalogue_t *catalogue;
    const hs_gene_t *gene;
    hs_rule_t *paints;
    GArray *strata;
    double weight;
};

static void
stratum_clear(void *data)
{
    hs_pool_free(((stratum_t *) data)->pool);
    g_free(((stratum_t *) data)->pairs);
}

static void
add_stratum(hs_expressing_t *self, const hs_strain_t *strain, bool stallion)
{
    const hs_gene_t *gene = self->gene;
    stratum_t stratum = { strain, stallion, hs_pool_of_strain(strain),
                          g_new0(bool, gene->num_pairs), 0 };
    g_autofree double *shares = g_new(double, gene->num_pairs);
    hs_pool_pair_shares(stratum.pool, gene, stallion, shares);
    bool reads[HS_MAX_GENES] = { false };
    hs_rule_genes(self->paints, reads);
    reads[gene->index] = true;
    g_autoptr(GPtrArray) possible =
        hs_pool_possible_pairs(stratum.pool, self->catalogue, reads, stallion);

    bool *own = memset(possible->pdata[gene->index], 0, gene->num_pairs);
    g_autofree hs_pair_share_t *rows = g_new(hs_pair_share_t, gene->num_pairs);
    size_t num_rows = 0;
    for (size_t pair = 0; pair < gene->num_pairs; pair++) {
        own[pair] = true;
        if (shares[pair] > 0 && hs_rule_can_hold(self->paints, (bool *const *) possible->pdata)) {
            rows[num_rows++] = (hs_pair_share_t){ (hs_pair_t) pair, shares[pair] };
            stratum.pairs[pair] = true;
            stratum.cumulative_weight = self->weight += strain->share * shares[pair];
        }
        own[pair] = false;
    }
    if (num_rows == 0) {
        stratum_clear(&stratum);
        return;
    }
    /* A locus of a count group has no table: it depends on the others, so rejection must do. */
    if (strain->tables[gene->index] != NULL) {
        g_autoptr(hs_pair_table_t) table = hs_table_new(gene, self->catalogue->sex, rows, num_rows);
        hs_pool_set_table(stratum.pool, gene, table);
    }
    g_array_append_val(self->strata, stratum);
}

hs_expressing_t *
hs_expressing_new(const hs_catalogue_t *catalogue, const hs_pool_t *pool, const hs_gene_t *gene)
{
    g_autoptr(hs_expressing_t) self = g_new(hs_expressing_t, 1);
    *self = (hs_expressing_t){ catalogue, gene, hs_rule_outcomes(gene, HS_PAINTING),
                               g_array_new(FALSE, FALSE, sizeof(stratum_t)), 0 };
    g_array_set_clear_func(self->strata, stratum_clear);
    for (guint i = 0; i < pool->strains->len && self->paints->kind != HS_RULE_FALSE; i++) {
        add_stratum(self, hs_pool_strain(pool, i), false);
        add_stratum(self, hs_pool_strain(pool, i), true);
    }
    return self->strata->len > 0 ? g_steal_pointer(&self) : NULL;
}

void
hs_expressing_free(hs_expressing_t *self)
{
    g_array_unref(self->strata);
    hs_rule_unref(self->paints);
    g_free(self);
}

bool
hs_expressing_draw(const hs_expressing_t *self, hs_random_t *random, hs_subject_t *subject)
{
    for (int tries = 0; tries < MAX_TRIES;) {
        double drawn = hs_random_uniform(random) * self->weight;
        const stratum_t *stratum = &g_array_index(self->strata, stratum_t, 0);
        const stratum_t *last = stratum + self->strata->len - 1;
        while (stratum < last && stratum->cumulative_weight <= drawn) {
            stratum++;
        }
        do {
            hs_pool_found(stratum->pool, self->catalogue, stratum->stallion, random,
                          &subject->horse);
        } while (++tries < MAX_TRIES && !stratum->pairs[subject->horse.pairs[self->gene->index]]);
        if (hs_rule_holds(self->paints, &subject->horse)) {
            subject->epigenome = (hs_epigenome_t){ hs_random_word(random), stratum->strain, NULL };
            return true;
        }
    }
    return false;
}
