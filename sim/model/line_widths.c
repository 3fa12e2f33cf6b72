#include "sim/model/line_widths.h"

#include "core/horse/values.h"
#include "sim/scenario/packs.h"

/* Where ids serve only to tell which copy shows. One pair of lines in 256 ties, and then the sire's
 * shows, which is as fair. */
enum { PRIORITY_BITS = 8 };

/* A breed may ask for any size, but no horse grows past 10. To reach further would only make the
 * steps coarse, for every herd of the run. */
enum { LARGEST_DELTA = 100 };

size_t
hs_count_founder_ids(const hs_scenario_t *scenario)
{
    const GArray *relatives = scenario->pedigree->horses;
    size_t horses = relatives != NULL ? relatives->len : 0;
    for (size_t h = 0; h < scenario->herds->len; h++) {
        horses += hs_herd_capacity(hs_scenario_herd(scenario, h));
    }
    return 2 * horses;
}

/* `gene` is NULL for a marker. */
static unsigned
id_width(const hs_scenario_t *scenario, const hs_gene_t *gene)
{
    if (gene != NULL && gene != scenario->catalogue->tracked[HS_TRACKED_HUE]) {
        return gene->kind == HS_KIND_BODY_STAT ? 0 : PRIORITY_BITS;
    }
    bool starts_later =
        scenario->herds->len > scenario->num_herds || (gene != NULL && scenario->mutation > 0);
    for (size_t h = 0; gene != NULL && h < scenario->herds->len; h++) {
        starts_later |= hs_scenario_herd(scenario, h)->feedings->len > 0;
    }
    return starts_later ? HS_WIDEST_FIELD : g_bit_storage(hs_count_founder_ids(scenario) - 1);
}

static void
widen(hs_range_t *range, double value)
{
    range->low = MIN(range->low, value);
    range->high = MAX(range->high, value);
}

/* `pool` may be NULL. */
static void
widen_for_pool(hs_range_t *range, const hs_gene_t *gene, const hs_pool_t *pool)
{
    const hs_value_spec_t *spec = &gene->values[gene->tracked_value];
    for (size_t s = 0; pool != NULL && s < pool->strains->len; s++) {
        const hs_strain_t *strain = hs_pool_strain(pool, s);
        const hs_band_t *band = hs_value_band(gene, (size_t) gene->tracked_value, strain);
        if (band != NULL) {
            widen(range, CLAMP(band->low, spec->floor, spec->ceiling));
            widen(range, CLAMP(band->high, spec->floor, spec->ceiling));
        }
        if (gene->kind == HS_KIND_BODY_STAT && strain->stats[gene->stat].given) {
            const hs_range_t stat = strain->stats[gene->stat];
            const double baseline = hs_stat_baseline(gene->stat);
            const double far = MAX(fabs(stat.low - baseline), fabs(stat.high - baseline));
            widen(range, 0);
            widen(range, MIN(far, LARGEST_DELTA));
        }
    }
}

static bool
selects_on_values(const hs_regime_t *regime)
{
    return regime->best_share > 0;
}

/* Of the gene's tracked value, in any copy of the whole run. */
static hs_range_t
value_range(const hs_scenario_t *scenario, const hs_gene_t *gene)
{
    const hs_value_spec_t *spec = &gene->values[gene->tracked_value];
    hs_range_t range = { true, CLAMP(spec->low, spec->floor, spec->ceiling),
                         CLAMP(spec->high, spec->floor, spec->ceiling) };
    for (size_t h = 0; h < scenario->herds->len; h++) {
        const hs_herd_t *herd = hs_scenario_herd(scenario, h);
        widen_for_pool(&range, gene, hs_herd_drawn_from(herd));
        widen_for_pool(&range, gene, herd->packs != NULL ? herd->packs->members : NULL);
    }
    if (scenario->perturbs_values) {
        /* In mean steps: the longest single one, and over eight deviations of a random walk. */
        double reach = hs_value_mean_step(spec) * (22 + 12 * sqrt(scenario->generations));
        if (gene->kind == HS_KIND_BODY_STAT && hs_any_regime(scenario, selects_on_values)) {
            reach = INFINITY;
        }
        widen(&range, MAX(range.low - reach, spec->floor));
        widen(&range, MIN(range.high + reach, spec->ceiling));
    }
    return range;
}

void
hs_line_choose_widths(hs_line_t *self, const hs_scenario_t *scenario, bool is_eye_line)
{
    const hs_gene_t *gene = self->locus->gene;
    if (is_eye_line || self->value == HS_ORIGIN) {
        self->id.width = self->held.width = HS_WIDEST_FIELD;
        return;
    }
    self->id.width = id_width(scenario, gene);
    if (gene == NULL) {
        return;
    }
    /* The game's six decimals, or as many as cut the founders' range into a million steps at most.
     * A float can count all the steps. */
    const hs_value_spec_t *spec = &gene->values[self->value];
    const hs_range_t range = value_range(scenario, gene);
    self->steps = 1e6;
    while (self->steps * (spec->high - spec->low) > 1e6 ||
           self->steps * (range.high - range.low) > 1e7) {
        self->steps /= 10;
    }
    self->origin = rint(range.low * self->steps);
    self->held.width = g_bit_storage((gulong) (rint(range.high * self->steps) - self->origin));
}
