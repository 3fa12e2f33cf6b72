#include "sim/model/founder_sampler.h"

#include <math.h>

/* A table that fewer founders use is looked up for them one by one. */
static const double COMMON_SHARE = 1.0 / 16;

static void
add_step(hs_cdf_t *self, double *reached, double share, uint32_t value)
{
    double from = round(ldexp(*reached, 32));
    *reached += share;
    if (from <= UINT32_MAX) {
        self->steps[self->count++] = (hs_cdf_step_t){ (uint32_t) from, value };
    }
}

static void
find_likeliest(hs_cdf_t *self)
{
    uint64_t most = 0;
    for (size_t i = 0; i < self->count; i++) {
        uint64_t end = i + 1 < self->count ? self->steps[i + 1].from : (uint64_t) 1 << 32;
        if (end - self->steps[i].from > most) {
            most = end - self->steps[i].from;
            self->likeliest = self->steps[i];
            self->likeliest_to = (uint32_t) (end - 1);
        }
    }
}

static hs_cdf_t
cdf_of_rows(const hs_locus_t *locus, const GArray *rows)
{
    hs_cdf_t cdf = { .steps = g_new(hs_cdf_step_t, rows->len) };
    double reached = 0;
    for (size_t k = 0; k < rows->len; k++) {
        hs_pair_share_t row = g_array_index(rows, hs_pair_share_t, k);
        uint32_t from_sire = locus->codes[hs_founder_allele(locus->gene, row.pair, HS_FROM_SIRE)];
        uint32_t from_dam = locus->codes[hs_founder_allele(locus->gene, row.pair, HS_FROM_DAM)];
        add_step(&cdf, &reached, row.share, from_sire | from_dam << 8);
    }
    find_likeliest(&cdf);
    return cdf;
}

static void
table_sampler_free(void *data)
{
    hs_table_sampler_t *self = data;
    for (size_t i = 0; i < self->table->num_cases; i++) {
        g_free(self->cases[i].steps);
    }
    hs_table_unref(self->table);
    g_free(self);
}

/* Made once, however many strains share the table. */
static hs_table_sampler_t *
table_sampler(hs_locus_sampler_t *self, hs_pair_table_t *table)
{
    hs_table_sampler_t *sampler = g_hash_table_lookup(self->by_table, table);
    if (sampler == NULL) {
        sampler = g_malloc0(sizeof *sampler + table->num_cases * sizeof *sampler->cases);
        sampler->table = hs_table_ref(table);
        for (size_t i = 0; i < table->num_cases; i++) {
            sampler->cases[i] = cdf_of_rows(self->locus, table->cases[i].rows);
        }
        g_hash_table_insert(self->by_table, table, sampler);
        g_ptr_array_add(self->tables, sampler);
    }
    return sampler;
}

static int
most_used_first(const void *a, const void *b)
{
    double first = (*(hs_table_sampler_t *const *) a)->share;
    double second = (*(hs_table_sampler_t *const *) b)->share;
    return (first < second) - (first > second);
}

static void
locus_sampler_init(hs_locus_sampler_t *self, const hs_locus_t *locus, const hs_pool_t *pool,
                   const hs_gene_t *sex)
{
    const hs_gene_t *gene = locus->gene;
    *self = (hs_locus_sampler_t){ locus, g_hash_table_new(NULL, NULL),
                                  g_ptr_array_new_with_free_func(table_sampler_free), 1, NULL };
    g_autoptr(hs_pair_table_t) plain =
        hs_table_new(gene, sex, &(hs_pair_share_t){ hs_gene_default_pair(gene, false), 1 }, 1);
    g_autofree hs_table_sampler_t **used = g_new(hs_table_sampler_t *, pool->strains->len);
    for (size_t s = 0; s < pool->strains->len; s++) {
        const hs_strain_t *strain = hs_pool_strain(pool, s);
        hs_pair_table_t *table = strain->tables[gene->index];
        used[s] = table_sampler(self, table != NULL ? table : plain);
        used[s]->share += strain->share;
    }
    if (self->tables->len == 1) {
        return;
    }
    g_ptr_array_sort(self->tables, most_used_first);
    for (uint32_t number = 1; number < self->tables->len; number++) {
        hs_table_sampler_t *table = self->tables->pdata[number];
        table->number = number;
        self->num_common += table->share >= COMMON_SHARE;
    }
    self->of_strain = g_new(uint32_t, pool->strains->len);
    for (size_t s = 0; s < pool->strains->len; s++) {
        self->of_strain[s] = used[s]->number;
    }
}

static void
add_groups(hs_founder_sampler_t *self, const hs_strain_t *strain)
{
    size_t most_chosen = 0;
    for (size_t i = 0; i < strain->count_groups->len; i++) {
        const hs_count_group_t *group = strain->count_groups->pdata[i];
        for (size_t k = 0; k < group->num_loci; k++) {
            if (self->of_gene[group->genes[k]->index] != NULL) {
                table_sampler(self->of_gene[group->genes[k]->index], group->tables[k]);
            }
        }
        most_chosen += hs_count_group_most(group);
    }
    self->num_group_loci = MAX(self->num_group_loci, most_chosen);
}

hs_founder_sampler_t *
hs_founder_sampler_new(const hs_genome_t *genome, const hs_pool_t *pool)
{
    hs_founder_sampler_t *self = g_new0(hs_founder_sampler_t, 1);
    self->pool = pool;
    self->num_loci = genome->stored->len;
    self->loci = g_new(hs_locus_sampler_t, self->num_loci);
    for (size_t i = 0; i < self->num_loci; i++) {
        const hs_locus_t *locus = genome->stored->pdata[i];
        locus_sampler_init(&self->loci[i], locus, pool, genome->catalogue->sex);
        self->of_gene[locus->gene->index] = &self->loci[i];
    }
    self->strains.steps = g_new(hs_cdf_step_t, pool->strains->len);
    double reached = 0;
    for (uint32_t s = 0; s < pool->strains->len; s++) {
        add_step(&self->strains, &reached, hs_pool_strain(pool, s)->share, s);
        add_groups(self, hs_pool_strain(pool, s));
    }
    find_likeliest(&self->strains);
    return self;
}

void
hs_founder_sampler_free(hs_founder_sampler_t *self)
{
    if (self != NULL) {
        for (size_t i = 0; i < self->num_loci; i++) {
            g_hash_table_unref(self->loci[i].by_table);
            g_ptr_array_unref(self->loci[i].tables);
            g_free(self->loci[i].of_strain);
        }
        g_free(self->loci);
        g_free(self->strains.steps);
        g_free(self);
    }
}
