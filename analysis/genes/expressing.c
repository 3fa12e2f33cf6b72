#include "analysis/genes/expressing.h"

enum { MAX_TRIES = 100000 };

/* The founders of one strain and sex that hold a pair that can paint. */
typedef struct {
    const hs_strain_t *strain;
    bool stallion;
    hs_table_t *table;
    double weight_so_far;
} stratum_t;

struct hs_expressing {
    const hs_catalogue_t *catalogue;
    const hs_gene_t *gene;
    hs_rule_t *paints;
    GArray *strata;
    double weight;
};

/* A pool of one borrowed strain. Unref its `strains`. */
static hs_pool_t
pool_of(const hs_strain_t *strain, hs_strain_t *copy)
{
    *copy = *strain;
    copy->share = 1;
    hs_pool_t pool = { .strains = g_ptr_array_new() };
    g_ptr_array_add(pool.strains, copy);
    return pool;
}

/* Which pairs founders can hold, at the gene and at those that its outcomes read. */
static GPtrArray *
possible_pairs(const hs_expressing_t *self, const hs_pool_t *pool, bool stallion)
{
    bool reads[HS_MAX_GENES] = { false };
    hs_rule_genes(self->paints, reads);
    reads[self->gene->index] = true;
    GPtrArray *possible = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_set_size(possible, (gint) self->catalogue->genes->len);
    for (guint g = 0; g < possible->len; g++) {
        const hs_gene_t *gene = hs_gene_at(self->catalogue->genes, g);
        if (reads[g]) {
            g_autofree double *shares = g_new(double, gene->num_pairs);
            hs_pool_pair_shares(pool, self->catalogue, gene, stallion, shares);
            bool *pairs = possible->pdata[g] = g_new(bool, gene->num_pairs);
            for (size_t pair = 0; pair < gene->num_pairs; pair++) {
                pairs[pair] = shares[pair] > 0;
            }
        }
    }
    return possible;
}

static void
add_stratum(hs_expressing_t *self, const hs_strain_t *strain, bool stallion)
{
    const hs_gene_t *gene = self->gene;
    hs_strain_t copy;
    hs_pool_t pool = pool_of(strain, &copy);
    g_autofree double *shares = g_new(double, gene->num_pairs);
    hs_pool_pair_shares(&pool, self->catalogue, gene, stallion, shares);
    g_autoptr(GPtrArray) possible = possible_pairs(self, &pool, stallion);
    g_ptr_array_unref(pool.strains);

    bool *own = possible->pdata[gene->index];
    memset(own, 0, gene->num_pairs);
    g_autofree hs_row_t *rows = g_new(hs_row_t, gene->num_pairs);
    size_t num_rows = 0;
    for (size_t pair = 0; pair < gene->num_pairs; pair++) {
        own[pair] = true;
        if (shares[pair] > 0 && hs_rule_can_hold(self->paints, (bool *const *) possible->pdata)) {
            rows[num_rows++] = (hs_row_t){ (hs_pair_t) pair, shares[pair] };
            self->weight += strain->share * shares[pair];
        }
        own[pair] = false;
    }
    if (num_rows > 0) {
        stratum_t stratum = { strain, stallion,
                              hs_table_new(gene, self->catalogue->sex, rows, num_rows),
                              self->weight };
        g_array_append_val(self->strata, stratum);
    }
}

hs_expressing_t *
hs_expressing_new(const hs_catalogue_t *catalogue, const hs_pool_t *pool, const hs_gene_t *gene)
{
    g_autoptr(hs_expressing_t) self = g_new(hs_expressing_t, 1);
    *self = (hs_expressing_t){ catalogue, gene, hs_rule_constant(false),
                               g_array_new(FALSE, FALSE, sizeof(stratum_t)), 0 };
    for (size_t i = 0; i < gene->num_outcomes; i++) {
        if (gene->outcomes[i].shows && gene->outcomes[i].paints) {
            self->paints = hs_rule_or(self->paints, hs_rule_ref(gene->outcomes[i].rule));
        }
    }
    for (guint i = 0; i < pool->strains->len && self->paints->kind != HS_RULE_FALSE; i++) {
        add_stratum(self, hs_pool_strain(pool, i), false);
        add_stratum(self, hs_pool_strain(pool, i), true);
    }
    return self->strata->len > 0 ? g_steal_pointer(&self) : NULL;
}

void
hs_expressing_free(hs_expressing_t *self)
{
    for (guint i = 0; i < self->strata->len; i++) {
        hs_table_unref(g_array_index(self->strata, stratum_t, i).table);
    }
    g_array_unref(self->strata);
    hs_rule_unref(self->paints);
    g_free(self);
}

static bool
table_holds(const hs_expressing_t *self, const hs_table_t *table, const hs_horse_t *horse)
{
    const GArray *rows = hs_table_rows(table, horse->pairs[self->catalogue->sex->index]);
    for (guint i = 0; i < rows->len; i++) {
        if (g_array_index(rows, hs_row_t, i).pair == horse->pairs[self->gene->index]) {
            return true;
        }
    }
    return false;
}

/* Returns the number of founders that it took. */
static int
draw_from(const hs_expressing_t *self, const stratum_t *stratum, hs_random_t *random,
          hs_horse_t *horse)
{
    hs_strain_t copy;
    hs_pool_t pool = pool_of(stratum->strain, &copy);
    /* A locus of a count group has no table: it is tied to the others, so wait for it to come up.
     */
    if (copy.tables[self->gene->index] != NULL) {
        copy.tables[self->gene->index] = stratum->table;
    }
    int tries = 0;
    do {
        hs_pool_found(&pool, self->catalogue, stratum->stallion, random, horse);
    } while (++tries < MAX_TRIES && !table_holds(self, stratum->table, horse));
    g_ptr_array_unref(pool.strains);
    return tries;
}

bool
hs_expressing_draw(const hs_expressing_t *self, hs_random_t *random, hs_sitter_t *sitter)
{
    for (int tries = 0; tries < MAX_TRIES;) {
        double drawn = hs_random_uniform(random) * self->weight;
        const stratum_t *stratum = &g_array_index(self->strata, stratum_t, 0);
        const stratum_t *last = stratum + self->strata->len - 1;
        while (stratum < last && stratum->weight_so_far <= drawn) {
            stratum++;
        }
        tries += draw_from(self, stratum, random, &sitter->horse);
        if (hs_rule_holds(self->paints, &sitter->horse)) {
            sitter->epigenome = (hs_epigenome_t){ hs_random_word(random), stratum->strain, NULL };
            return true;
        }
    }
    return false;
}
