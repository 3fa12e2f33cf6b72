/* Theory is drawn only for a closed herd of steady size that mates at random. */
#include "analysis/report/sections.h"

static bool
is_left_to_chance(const hs_scenario_t *scenario, size_t index)
{
    const hs_herd_t *herd = hs_scenario_herd(scenario, index);
    const hs_regime_t *founders = hs_herd_regime(herd, 0);
    bool left = herd->pool != NULL && scenario->mutation == 0 && herd->migrations->len == 0 &&
                herd->feedings->len == 0 && founders->stallions > 0 &&
                founders->stallions < founders->size;
    for (size_t i = 0; i < herd->regimes->len; i++) {
        const hs_regime_t *regime = &g_array_index(herd->regimes, hs_regime_t, i);
        left &= regime->keep == NULL && !regime->coin && regime->size == founders->size &&
                regime->stallions == founders->stallions &&
                (i == 0 ||
                 (!hs_regime_chooses_parents(regime) && regime->replace == 1 && !regime->twins &&
                  regime->sires_from == index && regime->dams_from == index));
    }
    return left;
}

hs_theory_t
hs_theory(const hs_herd_view_t *view)
{
    const hs_scenario_t *scenario = view->scenario;
    const hs_herd_t *herd = hs_scenario_herd(scenario, view->herd);
    if (!is_left_to_chance(scenario, view->herd)) {
        return (hs_theory_t){ 0 };
    }
    const hs_regime_t *regime = hs_herd_regime(herd, 0);
    return (hs_theory_t){ hs_odds_new_in_mode(scenario->catalogue, herd->pool, 0, scenario->health),
                          { regime->size - regime->stallions, regime->stallions } };
}

void
hs_theory_clear(hs_theory_t *self)
{
    g_clear_pointer(&self->founders, hs_odds_free);
}

/* The label's gene if nothing selects it, and its allele. */
static const hs_gene_t *
neutral_allele(const hs_theory_t *self, const hs_chapter_t *chapter, size_t label,
               hs_allele_t *allele)
{
    hs_label_parts_t parts = hs_view_label(&chapter->view, HS_ALLELES, label);
    bool neutral = self->founders != NULL && parts.gene != NULL &&
                   hs_odds_is_neutral(self->founders, parts.gene) &&
                   hs_gene_parse_allele(parts.gene, parts.name, allele, NULL);
    return neutral ? parts.gene : NULL;
}

bool
hs_theory_share(const hs_theory_t *self, const hs_chapter_t *chapter, size_t allele,
                hs_curve_t *curve)
{
    hs_allele_t own = 0;
    const hs_gene_t *gene = neutral_allele(self, chapter, allele, &own);
    /* On the X, the share swings for a while if the sexes start unlike. */
    if (gene == NULL || gene->sex_linked) {
        return false;
    }
    hs_chance_t share = hs_odds_allele_share(self->founders, gene, own);
    for (size_t i = 0; i < chapter->across.count; i++) {
        curve->at[i] = share.probability;
    }
    return share.exact;
}

bool
hs_theory_loss(const hs_theory_t *self, const hs_chapter_t *chapter, size_t allele,
               hs_curve_t *curve)
{
    enum { RINGS = 3 };
    hs_allele_t own = 0;
    const hs_gene_t *gene = neutral_allele(self, chapter, allele, &own);
    const hs_across_t *across = &chapter->across;
    double end = across->places.at[across->count - 1];
    double horses = (double) (self->stud.mares + self->stud.stallions);
    double work = gene == NULL
                      ? INFINITY
                      : RINGS * (hs_drift_work(self->stud, (uint64_t) end) + 60 * horses * horses);
    if (work > chapter->report->theory_work) {
        return false;
    }
    chapter->report->theory_work -= work;
    for (size_t i = 0, ring = 1; i < across->count; i++) {
        bool due = across->places.at[i] * RINGS >= end * (double) ring;
        curve->at[i] = due ? hs_allele_drift(self->founders, gene, own, self->stud,
                                             (uint64_t) across->places.at[i])
                                 .lost
                           : NAN;
        ring += due;
    }
    return true;
}

/* Wright's recursion for two sexes: a horse's copies are as alike as two of its parents'. */
bool
hs_theory_inbreeding(const hs_theory_t *self, const hs_chapter_t *chapter, hs_curve_t *curve)
{
    if (self->founders == NULL) {
        return false;
    }
    double size = hs_effective_size(self->stud, false);
    double before = 0, now = 0;
    uint32_t generation = 1;
    for (size_t i = 0; i < chapter->across.count; i++) {
        for (; generation < chapter->across.places.at[i]; generation++) {
            double next = now + (1 - 2 * now + before) / (2 * size);
            before = now;
            now = next;
        }
        curve->at[i] = now;
    }
    return true;
}
