#include "analysis/report/theory.h"

#include "analysis/odds/markov_chain.h"

enum { RINGS = 3 };

static bool
drifts_neutrally(const hs_herd_view_t *view)
{
    const hs_herd_t *herd = view->own;
    const hs_regime_t *founders = hs_herd_regime(herd, 0);
    bool neutral = herd->pool != NULL && herd->migrations->len == 0 && herd->feedings->len == 0 &&
                   founders->stallions > 0 && founders->stallions < founders->size;
    HS_FOR_EACH (const hs_regime_t, regime, herd->regimes) {
        neutral &= !hs_regime_selects_foals(regime) && !regime->random_sex &&
                   regime->size == founders->size && regime->stallions == founders->stallions &&
                   (regime == founders ||
                    (!hs_regime_chooses_parents(regime) && regime->replace == 1 && !regime->twins &&
                     regime->sires_from == view->herd && regime->dams_from == view->herd));
    }
    return neutral;
}

hs_theory_t
hs_theory(const hs_herd_view_t *view)
{
    if (!drifts_neutrally(view)) {
        return (hs_theory_t){ 0 };
    }
    const hs_regime_t *regime = hs_herd_regime(view->own, 0);
    hs_odds_t *founders =
        hs_odds_new_in_mode(view->scenario->catalogue, view->own->pool, 0, view->scenario->health);
    return (hs_theory_t){ founders,
                          .closed_herd = { regime->size - regime->stallions, regime->stallions } };
}

void
hs_theory_clear(hs_theory_t *self)
{
    g_clear_pointer(&self->founders, hs_odds_free);
    g_clear_pointer(&self->ancestries[0], hs_coalescent_free);
    g_clear_pointer(&self->ancestries[1], hs_coalescent_free);
}

/* The label's gene if nothing selects or mutates it, and its allele. The theory of alleles is for
 * independent founders. */
static const hs_gene_t *
neutral_allele(const hs_theory_t *self, const hs_chapter_t *chapter, size_t label,
               hs_allele_t *allele)
{
    hs_label_parts_t parts = hs_view_label(&chapter->view, HS_ALLELES, label);
    bool neutral = self->founders != NULL && parts.gene != NULL &&
                   chapter->view.own->packs == NULL &&
                   !hs_scenario_mutates(chapter->view.scenario, parts.gene) &&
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
    for (size_t i = 0; i < chapter->x_axis.count; i++) {
        curve->at[i] = share.probability;
    }
    return share.exact;
}

static bool
solve_losses(const hs_theory_t *self, const hs_chapter_t *chapter, const hs_gene_t *gene,
             hs_allele_t allele, const uint64_t *generations, size_t count, double *losses)
{
    const hs_scenario_t *scenario = chapter->view.scenario;
    double *work = &chapter->report->theory_work;
    if (*work == 0) {
        return false;
    }
    g_autoptr(hs_rule_t) carries = hs_rule_has(gene, allele);
    hs_trait_odds_t trait = { .rule = carries };
    hs_drift_t drift = { self->closed_herd, .traits = &trait, .num_traits = 1 };
    g_autoptr(hs_wf_model_t) counts = hs_wf_model_new(scenario->catalogue, chapter->view.own->pool,
                                                      scenario->health, gene, &drift);
    for (size_t ring = count; ring-- > 0;) {
        drift.generation = generations[ring];
        if (counts == NULL || !hs_wf_solve(counts, &drift, work)) {
            /* No other allele would be cheaper. */
            *work = 0;
            return false;
        }
        losses[ring] = trait.absent.probability;
    }
    return true;
}

static bool
simulate_losses(hs_theory_t *self, const hs_gene_t *gene, hs_allele_t allele,
                const uint64_t *generations, size_t count, double *losses)
{
    hs_coalescent_t **ancestry = &self->ancestries[gene->sex_linked];
    if (*ancestry == NULL) {
        *ancestry = hs_coalescent_new(self->closed_herd, gene->sex_linked, generations, count);
    }
    for (size_t ring = 0; *ancestry != NULL && ring < count; ring++) {
        losses[ring] = hs_coalescent_loss(*ancestry, ring, self->founders, gene, allele);
    }
    return *ancestry != NULL;
}

bool
hs_theory_loss(hs_theory_t *self, const hs_chapter_t *chapter, size_t allele, hs_curve_t *curve)
{
    const hs_x_axis_t *x_axis = &chapter->x_axis;
    size_t places[RINGS], count = 0;
    uint64_t generations[RINGS];
    for (size_t i = 0; i < x_axis->count; i++) {
        curve->at[i] = NAN;
    }
    for (size_t drawn = 0; drawn < hs_num_drawn(x_axis->count); drawn++) {
        size_t i = hs_drawn_place(x_axis->count, drawn);
        if (count < RINGS && x_axis->places.at[i] * RINGS >=
                                 x_axis->places.at[x_axis->count - 1] * (double) (count + 1)) {
            places[count] = i;
            generations[count++] = (uint64_t) x_axis->places.at[i];
        }
    }
    hs_allele_t own = 0;
    const hs_gene_t *gene = neutral_allele(self, chapter, allele, &own);
    double losses[RINGS] = { 0 };
    if (gene == NULL || count == 0 ||
        !(solve_losses(self, chapter, gene, own, generations, count, losses) ||
          simulate_losses(self, gene, own, generations, count, losses))) {
        return false;
    }
    for (size_t ring = 0; ring < count; ring++) {
        curve->at[places[ring]] = losses[ring];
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
    double size = hs_effective_size(self->closed_herd);
    double before = 0, now = 0;
    uint32_t generation = 1;
    for (size_t i = 0; i < chapter->x_axis.count; i++) {
        for (; generation < chapter->x_axis.places.at[i]; generation++) {
            double next = now + (1 - 2 * now + before) / (2 * size);
            before = now;
            now = next;
        }
        curve->at[i] = now;
    }
    return true;
}
