#include "analysis/genes/expressing.h"

#include "core/catalogue/rule_search.h"

enum { MAX_TRIES = 100000 };

/* The founders of one strain and sex that hold a pair that can paint. */
typedef struct {
    const hs_strain_t *strain;
    bool stallion;
    hs_pair_table_t *table;
    double weight_so_far;
} area_t;

struct hs_expressing {
    const hs_catalogue_t *catalogue;
    const hs_gene_t *gene;
    hs_rule_t *paints;
    GArray *areas;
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
            hs_pool_pair_shares(pool, gene, stallion, shares);
            bool *pairs = possible->pdata[g] = g_new(bool, gene->num_pairs);
            for (size_t pair = 0; pair < gene->num_pairs; pair++) {
                pairs[pair] = shares[pair] > 0;
            }
        }
    }
    return possible;
}

static void
add_area(hs_expressing_t *self, const hs_strain_t *strain, bool stallion)
{
    const hs_gene_t *gene = self->gene;
    hs_strain_t copy;
    hs_pool_t pool = pool_of(strain, &copy);
    g_autofree double *shares = g_new(double, gene->num_pairs);
    hs_pool_pair_shares(&pool, gene, stallion, shares);
    g_autoptr(GPtrArray) possible = possible_pairs(self, &pool, stallion);
    g_ptr_array_unref(pool.strains);

    bool *own = possible->pdata[gene->index];
    memset(own, 0, gene->num_pairs);
    g_autofree hs_pair_share_t *rows = g_new(hs_pair_share_t, gene->num_pairs);
    size_t num_rows = 0;
    for (size_t pair = 0; pair < gene->num_pairs; pair++) {
        own[pair] = true;
        if (shares[pair] > 0 && hs_rule_can_hold(self->paints, (bool *const *) possible->pdata)) {
            rows[num_rows++] = (hs_pair_share_t){ (hs_pair_t) pair, shares[pair] };
            self->weight += strain->share * shares[pair];
        }
        own[pair] = false;
    }
    if (num_rows > 0) {
        area_t area = { strain, stallion, hs_table_new(gene, self->catalogue->sex, rows, num_rows),
                        self->weight };
        g_array_append_val(self->areas, area);
    }
}

hs_expressing_t *
hs_expressing_new(const hs_catalogue_t *catalogue, const hs_pool_t *pool, const hs_gene_t *gene)
{
    g_autoptr(hs_expressing_t) self = g_new(hs_expressing_t, 1);
    *self = (hs_expressing_t){ catalogue, gene, hs_rule_outcomes(gene, HS_PAINTING),
                               g_array_new(FALSE, FALSE, sizeof(area_t)), 0 };
    for (guint i = 0; i < pool->strains->len && self->paints->kind != HS_RULE_FALSE; i++) {
        add_area(self, hs_pool_strain(pool, i), false);
        add_area(self, hs_pool_strain(pool, i), true);
    }
    return self->areas->len > 0 ? g_steal_pointer(&self) : NULL;
}

void
hs_expressing_free(hs_expressing_t *self)
{
    for (guint i = 0; i < self->areas->len; i++) {
        hs_table_unref(g_array_index(self->areas, area_t, i).table);
    }
    g_array_unref(self->areas);
    hs_rule_unref(self->paints);
    g_free(self);
}

static bool
table_holds(const hs_expressing_t *self, const hs_pair_table_t *table, const hs_horse_t *horse)
{
    const GArray *rows = hs_table_rows(table, horse->pairs[self->catalogue->sex->index]);
    for (guint i = 0; i < rows->len; i++) {
        if (g_array_index(rows, hs_pair_share_t, i).pair == horse->pairs[self->gene->index]) {
            return true;
        }
    }
    return false;
}

/* Returns the number of founders that it took. */
static int
draw_from(const hs_expressing_t *self, const area_t *area, hs_random_t *random, hs_horse_t *horse)
{
    hs_strain_t copy;
    hs_pool_t pool = pool_of(area->strain, &copy);
    /* A locus of a count group has no table: it is tied to the others, so wait for it to come up.
     */
    if (copy.tables[self->gene->index] != NULL) {
        copy.tables[self->gene->index] = area->table;
    }
    int tries = 0;
    do {
        hs_pool_found(&pool, self->catalogue, area->stallion, random, horse);
    } while (++tries < MAX_TRIES && !table_holds(self, area->table, horse));
    g_ptr_array_unref(pool.strains);
    return tries;
}

bool
hs_expressing_draw(const hs_expressing_t *self, hs_random_t *random, hs_subject_t *subject)
{
    for (int tries = 0; tries < MAX_TRIES;) {
        double drawn = hs_random_uniform(random) * self->weight;
        const area_t *area = &g_array_index(self->areas, area_t, 0);
        const area_t *last = area + self->areas->len - 1;
        while (area < last && area->weight_so_far <= drawn) {
            area++;
        }
        tries += draw_from(self, area, random, &subject->horse);
        if (hs_rule_holds(self->paints, &subject->horse)) {
            subject->epigenome = (hs_epigenome_t){ hs_random_word(random), area->strain, NULL };
            return true;
        }
    }
    return false;
}
