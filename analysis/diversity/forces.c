#include "analysis/diversity/forces.h"

#include "sim/scenario/mutations.h"

static bool
is_open(const hs_herd_view_t *view)
{
    uint32_t start = hs_view_generation(view, view->first);
    bool open = false;
    HS_FOR_EACH (const hs_migration_t, migration, view->own->migrations) {
        open |= migration->quota.when.last > start;
    }
    HS_FOR_EACH (const hs_regime_t, regime, view->own->regimes) {
        const hs_regime_t *later = hs_herd_regime(view->own, MAX(regime->from, start + 1));
        open |= later->sires_from != view->herd || later->dams_from != view->herd;
    }
    return open;
}

static void
mark_selected(hs_forces_t *self, const hs_catalogue_t *catalogue, const hs_regime_t *regime)
{
    if (regime->keep != NULL) {
        hs_rule_genes(regime->keep->rule, self->selected);
    }
    hs_survival_genes(regime->survival, self->selected);
    for (size_t i = 0; i < regime->num_preferences; i++) {
        hs_rule_genes(regime->preferences[i].selector->rule, self->selected);
    }
    HS_FOR_EACH_POINTER (const hs_gene_t, gene, catalogue->genes) {
        bool moves_body = gene->kind == HS_KIND_PERFORMANCE || gene->kind == HS_KIND_BODY_STAT ||
                          gene->kind == HS_KIND_DISORDER;
        self->selected[gene->index] |= (regime->best_share > 0 && moves_body) ||
                                       (regime->twins && gene->kind == HS_KIND_FERTILITY);
    }
}

/* Coat genes write alleles into these, and are selected along with them. */
static void
mark_eyes(hs_forces_t *self, const hs_herd_view_t *view)
{
    const hs_eyes_t *eyes = view->scenario->catalogue->eyes;
    const hs_array_t *alleles = hs_view_array(view, HS_AXIS_ALLELE);
    bool followed = false;
    for (size_t k = 0; k < alleles->size * HS_NUM_EYE_LOCI && !followed; k++) {
        followed = g_str_has_prefix(alleles->texts[k / HS_NUM_EYE_LOCI],
                                    eyes->loci[k % HS_NUM_EYE_LOCI]->key);
    }
    if (!followed) {
        return;
    }
    g_autoptr(hs_possible_pairs_t) ever = hs_possible_ever(view->scenario, (int) view->herd, false);
    hs_eyes_mark_askers(eyes, hs_eye_loci_among(eyes, self->selected) & ever->overwritten,
                        self->selected);
    for (size_t k = 0; k < HS_NUM_EYE_LOCI; k++) {
        if (ever->overwritten >> k & 1) {
            memset(self->brought.has[eyes->loci[k]->index], true, HS_MAX_ALLELES);
        }
    }
}

hs_forces_t *
hs_forces(const hs_herd_view_t *view)
{
    const hs_catalogue_t *catalogue = view->scenario->catalogue;
    hs_forces_t *self = g_new0(hs_forces_t, 1);
    self->open = is_open(view);
    /* The founders' regime has only the catch, which is over before any foal is bred. */
    for (size_t i = 1; i < view->own->regimes->len; i++) {
        mark_selected(self, catalogue, &g_array_index(view->own->regimes, hs_regime_t, i));
    }
    const hs_array_t *causes = hs_view_array(view, HS_AXIS_CAUSE);
    for (size_t cause = 0; cause < causes->size; cause++) {
        const hs_gene_t *gene = hs_catalogue_find(catalogue, causes->texts[cause]);
        if (gene != NULL) {
            self->selected[gene->index] = true;
        }
    }
    hs_add_new_alleles(&self->brought, view->scenario, view->own,
                       (uint32_t) ((1ULL << view->own->feedings->len) - 1));
    HS_FOR_EACH (const hs_mutating_gene_t, entry, view->scenario->named_mutations->genes) {
        HS_FOR_EACH (const hs_mutation_t, mutation, entry->mutations) {
            self->brought.has[entry->gene->index][mutation->to] = true;
        }
    }
    mark_eyes(self, view);
    return self;
}

bool
hs_forces_bring(const hs_forces_t *self, const hs_gene_t *gene, const char *allele)
{
    int index = hs_gene_allele(gene, allele);
    return self->open || (index >= 0 && self->brought.has[gene->index][index]);
}

bool
hs_forces_spare(const hs_forces_t *self, const hs_gene_t *gene)
{
    return !self->selected[gene->index] &&
           memchr(self->brought.has[gene->index], true, gene->num_alleles) == NULL;
}
