#include "core/coat/icon.h"

#include "core/catalogue/samples.h"
#include "core/coat/layer_visibility.h"
#include "core/layers/recipe.h"

enum { ICON_SEED = 1 };

size_t
hs_coat_moved(const hs_coat_t *a, const hs_coat_t *b)
{
    size_t moved = 0;
    for (size_t i = 0; i < HS_NUM_TEXELS; i++) {
        moved += hs_texel_moved(a->texels[i], b->texels[i]);
    }
    return moved;
}

/* Keeps the allele that moves most texels of this backdrop. */
static void
try_alleles(hs_icon_t *self, const hs_painter_t *painter, const hs_gene_t *gene,
            const hs_node_t *backdrop)
{
    hs_subject_t subject = { .epigenome.seed = ICON_SEED };
    hs_horse_init(&subject.horse, painter->catalogue, false);
    hs_sample_horse(painter->catalogue, backdrop, 0, &subject.horse);
    /* The backdrop is bare of this gene, or agouti's icon would be the black horse. */
    hs_pair_t *pair = &subject.horse.pairs[gene->index];
    *pair = hs_gene_default_pair(gene, false);
    hs_coat_t bare, coat;
    hs_painter_coat(painter, &subject, &bare);
    g_autoptr(GPtrArray) tried = g_ptr_array_new();
    for (size_t allele = 0; allele < gene->num_alleles; allele++) {
        *pair = hs_gene_fit_pair(gene, hs_pair((unsigned) allele, (unsigned) allele), false);
        /* Layers tell apart only the outcome and the dose of the first allele. */
        const hs_outcome_t *outcome = hs_horse_outcome(&subject.horse, gene);
        if (allele > 0 && outcome != NULL && outcome->recipe != NULL) {
            if (g_ptr_array_find(tried, outcome, NULL)) {
                continue;
            }
            g_ptr_array_add(tried, (void *) outcome);
        }
        hs_painter_coat(painter, &subject, &coat);
        size_t moved = hs_coat_moved(&bare, &coat);
        if (moved > self->moved) {
            self->moved = moved;
            self->allele = (hs_allele_t) allele;
            self->coat = coat;
        }
    }
}

bool
hs_icon_render(hs_icon_t *self, const hs_painter_t *painter, const hs_gene_t *gene)
{
    const hs_node_t *backdrops = hs_node_get(painter->catalogue->samples, "backdrops");
    if (hs_gene_paint_cost(gene) > HS_MOST_GENE_COST) {
        return false;
    }
    for (size_t i = 0; i < hs_node_size(backdrops); i++) {
        self->backdrop = hs_node_at(backdrops, i)->key;
        self->moved = 0;
        try_alleles(self, painter, gene, hs_node_at(backdrops, i));
        if (self->moved >= HS_ENOUGH_TEXELS) {
            return true;
        }
    }
    return false;
}
