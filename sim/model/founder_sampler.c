#include "sim/model/founder_sampler.h"

#include <math.h>

static void
add_step(GArray *steps, double *reached, double share, uint32_t value)
{
    double from = round(ldexp(*reached, 32));
    *reached += share;
    if (from <= UINT32_MAX) {
        hs_cdf_step_t step = { (uint32_t) from, value };
        g_array_append_val(steps, step);
    }
}

static void
add_table(hs_founder_sampler_t *self, hs_locus_draw_t draw, const hs_pair_table_t *table)
{
    const hs_locus_t *locus = draw.locus;
    /* Backwards, since the first case that holds is the one that counts. */
    for (size_t i = table->num_cases; i-- > 0;) {
        draw.when = table->cases[i].when != NULL ? hs_rule_ref(table->cases[i].when) : NULL;
        draw.steps = g_array_new(false, false, sizeof(hs_cdf_step_t));
        double reached = 0;
        for (size_t k = 0; k < table->cases[i].rows->len; k++) {
            hs_pair_share_t row = g_array_index(table->cases[i].rows, hs_pair_share_t, k);
            uint32_t from_sire =
                locus->codes[hs_founder_allele(locus->gene, row.pair, HS_FROM_SIRE)];
            uint32_t from_dam = locus->codes[hs_founder_allele(locus->gene, row.pair, HS_FROM_DAM)];
            add_step(draw.steps, &reached, row.share, from_sire | from_dam << 8);
        }
        g_array_append_val(self->draws, draw);
    }
}

static void
add_groups(hs_founder_sampler_t *self, hs_locus_draw_t draw, const hs_strain_t *strain)
{
    draw.group_locus = 0;
    for (size_t i = 0; i < strain->count_groups->len; i++) {
        const hs_count_group_t *group = strain->count_groups->pdata[i];
        for (size_t k = 0; k < group->num_loci; k++, draw.group_locus++) {
            if (group->genes[k] == draw.locus->gene) {
                add_table(self, draw, group->tables[k]);
            }
        }
    }
    self->num_group_loci = MAX(self->num_group_loci, (size_t) draw.group_locus);
}

static void
add_locus(hs_founder_sampler_t *self, const hs_locus_t *locus, const hs_gene_t *sex)
{
    const hs_gene_t *gene = locus->gene;
    const hs_pool_t *pool = self->pool;
    hs_pair_table_t *common = hs_pool_strain(pool, 0)->tables[gene->index];
    for (size_t s = 1; s < pool->strains->len; s++) {
        common = hs_pool_strain(pool, s)->tables[gene->index] == common ? common : NULL;
    }
    hs_locus_draw_t draw = { locus, HS_EVERY_STRAIN, -1, NULL, NULL };
    if (common != NULL) {
        add_table(self, draw, common);
        return;
    }
    g_autoptr(hs_pair_table_t) plain =
        hs_table_new(gene, sex, &(hs_pair_share_t){ hs_gene_default_pair(gene, false), 1 }, 1);
    add_table(self, draw, plain);
    for (draw.strain = 0; draw.strain < (int32_t) pool->strains->len; draw.strain++) {
        const hs_strain_t *strain = hs_pool_strain(pool, draw.strain);
        if (strain->tables[gene->index] != NULL) {
            add_table(self, draw, strain->tables[gene->index]);
        } else {
            add_groups(self, draw, strain);
        }
    }
}

static void
draw_clear(void *data)
{
    g_array_unref(((hs_locus_draw_t *) data)->steps);
    g_clear_pointer(&((hs_locus_draw_t *) data)->when, hs_rule_unref);
}

hs_founder_sampler_t *
hs_founder_sampler_new(const hs_genome_t *genome, const hs_pool_t *pool)
{
    hs_founder_sampler_t *self = g_new(hs_founder_sampler_t, 1);
    *self = (hs_founder_sampler_t){
        .pool = pool,
        .strain_steps = g_array_new(false, false, sizeof(hs_cdf_step_t)),
        .draws = g_array_new(false, false, sizeof(hs_locus_draw_t)),
    };
    g_array_set_clear_func(self->draws, draw_clear);
    double reached = 0;
    for (uint32_t s = 0; s < pool->strains->len; s++) {
        add_step(self->strain_steps, &reached, hs_pool_strain(pool, s)->share, s);
    }
    for (size_t i = 0; i < genome->stored->len; i++) {
        add_locus(self, genome->stored->pdata[i], genome->catalogue->sex);
    }
    return self;
}

void
hs_founder_sampler_free(hs_founder_sampler_t *self)
{
    if (self != NULL) {
        g_array_unref(self->strain_steps);
        g_array_unref(self->draws);
        g_free(self);
    }
}
