/* Where theory is exact for a herd of any size, and what it then says. */
#include "analysis/checks/checks.h"
#include "analysis/checks/family.h"
#include "analysis/checks/founder_pool.h"
#include "analysis/odds/odds.h"

/* Drift leaves only an allele's share of the whole herd as it was, on average. */
static bool
keeps_its_mean(const hs_check_t *check)
{
    return check->kind == HS_CHECK_ALLELE && check->among == NULL;
}

/* Whether anything but drift and the genes' own rules shapes the herd up to that generation. */
static bool
has_other_forces(const hs_scenario_t *scenario, const hs_check_t *check)
{
    const hs_herd_t *herd = hs_scenario_herd(scenario, check->herd);
    bool reads[HS_MAX_GENES] = { false }, has_forces = false;
    hs_check_genes(check, scenario->catalogue, reads);
    HS_FOR_EACH_POINTER (const hs_gene_t, gene, scenario->catalogue->genes) {
        has_forces |= reads[gene->index] && hs_scenario_mutates(scenario, gene);
    }
    for (size_t i = 1; i < herd->regimes->len; i++) {
        const hs_regime_t *regime = &g_array_index(herd->regimes, hs_regime_t, i);
        has_forces |=
            regime->from <= check->generation &&
            (hs_regime_selects(regime) || regime->twins || regime->sires_from != check->herd ||
             regime->dams_from != check->herd || (regime->replace < 1 && !keeps_its_mean(check)));
    }
    HS_FOR_EACH (const hs_migration_t, migration, herd->migrations) {
        has_forces |= migration->quota.when.first <= check->generation;
    }
    HS_FOR_EACH (const hs_feeding_t, feeding, herd->feedings) {
        has_forces |= feeding->quota.when.first <= check->generation;
    }
    return has_forces;
}

static bool
reads_only_neutral(const hs_catalogue_t *catalogue, hs_odds_t *odds, const hs_check_t *check)
{
    bool reads[HS_MAX_GENES] = { false };
    hs_check_genes(check, catalogue, reads);
    bool neutral = true;
    HS_FOR_EACH_POINTER (const hs_gene_t, gene, catalogue->genes) {
        neutral &= !reads[gene->index] || gene == catalogue->sex || hs_odds_is_neutral(odds, gene);
    }
    return neutral;
}

/* What one horse of a sex adds to the check's count and total, on average. */
typedef struct {
    double count, total;
} part_t;

static part_t
part_of(const hs_catalogue_t *catalogue, hs_odds_t *odds, const hs_check_t *check, bool stallion,
        bool *exact)
{
    g_autoptr(hs_rule_t) sex =
        hs_rule_is(catalogue->sex, hs_gene_default_pair(catalogue->sex, stallion));
    double chances[HS_CHECK_COUNTERS];
    for (int counter = 0; counter < HS_CHECK_COUNTERS; counter++) {
        g_autoptr(hs_rule_t) rule = hs_check_rule(check, catalogue, counter);
        hs_chance_t chance = hs_odds_chance(odds, rule, sex);
        chances[counter] = chance.probability;
        *exact &= chance.exact;
    }
    if (check->kind != HS_CHECK_ALLELE) {
        return (part_t){ chances[HS_COUNTER_ONCE], chances[HS_COUNTER_ALL] };
    }
    return (part_t){ chances[HS_COUNTER_ONCE] + chances[HS_COUNTER_TWICE],
                     chances[HS_COUNTER_ALL] * (stallion && check->gene->sex_linked ? 1 : 2) };
}

/* The same for a founder that is caught in a pack. Sets `count` to how many there are. */
static part_t
caught_part(const hs_scenario_t *scenario, const hs_check_t *check, bool stallion, double *count,
            bool *exact)
{
    g_autoptr(hs_pool_t) pool =
        hs_founder_pool(hs_scenario_herd(scenario, check->herd), stallion, count);
    g_autoptr(hs_odds_t) odds = hs_odds_new_in_mode(scenario->catalogue, pool, 0, scenario->health);
    return part_of(scenario->catalogue, odds, check, stallion, exact);
}

/* Why theory has no exact answer, or NULL once `expect` is set. */
static const char *
work_out(const hs_scenario_t *scenario, hs_check_t *check)
{
    const hs_herd_t *herd = hs_scenario_herd(scenario, check->herd);
    if (herd->pool == NULL || hs_herd_regime(herd, 0)->keep != NULL) {
        return "its founders are not drawn freely from a pool";
    }
    if (check->generation > 0 && has_other_forces(scenario, check)) {
        return "it is selected, crossed, fed or otherwise changed on the way";
    }
    bool keeps_mean = keeps_its_mean(check);
    if (check->generation > (check->kind == HS_CHECK_LOST ? 0 : 1) && !keeps_mean) {
        return "by then drift moves the average, by an amount that depends on the herd";
    }
    uint32_t generation = check->generation == 1 && !keeps_mean ? 1 : 0;
    if (herd->packs != NULL && (generation > 0 || check->kind == HS_CHECK_LOST)) {
        return "its founders come in packs, and so are alike";
    }
    g_autoptr(hs_odds_t) odds =
        hs_odds_new_in_mode(scenario->catalogue, herd->pool, generation, scenario->health);
    g_autoptr(hs_rule_t) counted = hs_check_rule(check, scenario->catalogue, HS_COUNTER_ONCE);
    if (check->generation > 0 && hs_odds_overwritten(odds, counted) != 0) {
        return "coat genes overwrite these eyes";
    }
    if (check->generation > 0 && !reads_only_neutral(scenario->catalogue, odds, check)) {
        return "foals are lost to this gene, or to one that is tied to it";
    }
    bool exact = true;
    double caught[2] = { 0, 0 };
    part_t parts[2];
    for (int sex = 0; sex < 2; sex++) {
        parts[sex] = herd->packs != NULL ? caught_part(scenario, check, sex, &caught[sex], &exact)
                                         : part_of(scenario->catalogue, odds, check, sex, &exact);
    }
    part_t mare = parts[false], stallion = parts[true];
    if (check->generation > generation &&
        fabs(mare.count / mare.total - stallion.count / stallion.total) > 1e-12) {
        return "its mares and stallions start with different shares of the allele";
    }
    const hs_regime_t *regime = hs_herd_regime(herd, check->generation);
    double stallions = regime->random_sex ? regime->size / 2.0 : regime->stallions;
    stallions = herd->packs != NULL && check->generation == 0 ? caught[true] : stallions;
    double mares = regime->size - stallions;
    if (check->kind != HS_CHECK_LOST) {
        check->expect = (mares * mare.count + stallions * stallion.count) /
                        (mares * mare.total + stallions * stallion.total);
    } else if (regime->random_sex) {
        check->expect = pow(1 - (mare.count + stallion.count) / 2, regime->size);
    } else {
        check->expect = pow(1 - mare.count, mares) * pow(1 - stallion.count, stallions);
    }
    return !exact                 ? "too many genes are tied together"
           : isnan(check->expect) ? "no horse of the pool is among those asked for"
                                  : NULL;
}

bool
hs_fill_expectations(const hs_study_t *study, GError **error)
{
    HS_FOR_EACH_POINTER (const hs_scenario_t, scenario, study->points) {
        HS_FOR_EACH (hs_check_t, check, scenario->checks) {
            const char *reason = isnan(check->expect) ? work_out(scenario, check) : NULL;
            if (reason != NULL) {
                return hs_fail(error,
                               "%s: this check needs 'expect'. Theory has no exact answer for this "
                               "herd at generation %u: %s.",
                               check->where, check->generation, reason);
            }
        }
    }
    return true;
}
