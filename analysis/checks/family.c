/* A horse's genes are followed back to the founders. In each generation they pass through a given
 * parent with a chance of one in the number of parents, times what selection favours it by. */
#include "analysis/checks/family.h"

void
hs_check_genes(const hs_check_t *check, const hs_catalogue_t *catalogue, bool *reads)
{
    for (int counter = 0; counter < HS_CHECK_COUNTERS; counter++) {
        g_autoptr(hs_rule_t) rule = hs_check_rule(check, catalogue, counter);
        hs_rule_genes(rule, reads);
    }
}

typedef struct {
    double sold, lost; /* foals in one replicate and generation, on average */
} waste_t;

static waste_t
waste_until(const hs_model_t *model, hs_totals_t totals, size_t herd, uint32_t generation)
{
    size_t last = hs_model_record(model, generation);
    double bred = (double) MAX(hs_herd_sum(totals, herd, last)->living, 1) * generation;
    waste_t waste = { 0, 0 };
    for (size_t record = 1; record <= last; record++) {
        const hs_herd_sum_t *sum = hs_herd_sum(totals, herd, record);
        waste.sold += (double) sum->sold / bred;
        for (size_t cause = 0; cause < model->hazards.causes->len; cause++) {
            waste.lost += (double) sum->lost[cause] / bred;
        }
    }
    return waste;
}

/* Random sexes can be uneven, so each is taken to be half as common as on average. */
static double
count_sex(const hs_regime_t *regime, hs_sexes_t sex)
{
    return MAX(regime->random_sex    ? regime->size / 4.0
               : sex == HS_STALLIONS ? regime->stallions
                                     : regime->size - regime->stallions,
               1);
}

static double
count_parents(const hs_scenario_t *scenario, uint32_t herd, uint32_t generation, hs_sexes_t sex)
{
    return count_sex(hs_herd_regime(hs_scenario_herd(scenario, herd), generation - 1), sex);
}

/* How many times its even share of the foals a favoured parent can have. */
static double
advantage(const hs_herd_t *herd, uint32_t generation, waste_t waste)
{
    const hs_regime_t *regime = hs_herd_regime(herd, generation);
    bool decides_sex =
        hs_fed_bias(herd, hs_herd_feedings(herd, generation, HS_ANY_SEX)) != HS_PASS_EITHER;
    if (decides_sex || (regime->random_sex && hs_regime_selects_foals(regime))) {
        /* Nearly all horses of one sex may then be one sire's, or hardly any be left. */
        return INFINITY;
    }
    /* At best none of its own foals is wasted. Those that the scenario's own rules take may all
     * be of the rarer sex. */
    double rarer_sex = MIN(count_sex(regime, HS_STALLIONS), count_sex(regime, HS_MARES));
    double losing = hs_regime_has_survival(regime) ? rarer_sex : regime->size;
    double factor = 1 + (waste.sold / rarer_sex + waste.lost / losing) / regime->replace;
    for (size_t i = 0; i < regime->num_preferences; i++) {
        factor *= MAX(regime->preferences[i].weight, 1 / regime->preferences[i].weight);
    }
    return factor * (regime->twins ? 2 : 1) / (regime->best_share > 0 ? regime->best_share : 1);
}

/* The chance that a foal of that generation has a given parent, selection apart. Adds to
 * `sources[h]` a bound on the chance that it has one from herd h, times `weight`. */
static double
parent_share(const hs_scenario_t *scenario, size_t index, uint32_t generation, double weight,
             double *sources)
{
    const hs_herd_t *herd = hs_scenario_herd(scenario, index);
    const hs_regime_t *regime = hs_herd_regime(herd, generation);
    double sires = count_parents(scenario, regime->sires_from, generation, HS_STALLIONS);
    double dams = count_parents(scenario, regime->dams_from, generation, HS_MARES);
    double share = regime->mating->parent_share(sires, dams, regime->harem_mares);
    /* Least kinship may give most foals to an outsider, or to one founder among relatives. */
    bool seeks_outsiders = regime->mating->by_kinship &&
                           (herd->migrations->len > 0 || scenario->pedigree->horses != NULL);
    share = seeks_outsiders ? 1 : share;
    sources[regime->sires_from] += weight;
    sources[regime->dams_from] += weight;
    sources[index] += regime->replace < 1 ? weight : 0;
    HS_FOR_EACH (const hs_migration_t, migration, herd->migrations) {
        hs_quota_t quota = migration->quota;
        /* Fresh stock has no ancestors, and never runs short. */
        if (migration->from >= scenario->num_herds || !hs_schedule_holds(quota.when, generation)) {
            continue;
        }
        double migrants =
            seeks_outsiders ? 1 : MIN(quota.share + quota.horses / MIN(sires, dams), 1);
        sources[migration->from] += weight * migrants;
        /* Where the migrants' herd has too few, each takes several places. */
        for (hs_sexes_t sex = HS_STALLIONS; sex <= HS_MARES; sex++) {
            if (quota.sexes == HS_ANY_SEX || quota.sexes == sex) {
                share = MAX(share,
                            migrants / count_parents(scenario, migration->from, generation, sex));
            }
        }
    }
    return share;
}

/* How many parents of that generation's foals can be of one pack, and so as alike as one. */
static double
parents_alike(const hs_scenario_t *scenario, size_t index, uint32_t generation)
{
    const hs_herd_t *herd = hs_scenario_herd(scenario, index);
    bool in_packs = generation == 1 && scenario->wild_breeds->len > 0;
    HS_FOR_EACH (const hs_migration_t, migration, herd->migrations) {
        in_packs |= migration->from >= scenario->num_herds &&
                    hs_scenario_herd(scenario, migration->from)->packs != NULL &&
                    hs_schedule_holds(migration->quota.when, generation);
    }
    return in_packs ? HS_LARGEST_PACK : 1;
}

/* Whether all founders of a sex have the same pair at each of those genes. */
static bool
founders_are_alike(const hs_scenario_t *scenario, const hs_herd_t *herd, const bool *reads)
{
    g_autoptr(hs_possible_pairs_t) founders = hs_possible_new(scenario->catalogue);
    hs_possible_add_founders(founders, herd);
    bool alike = true;
    for (size_t g = 0; g < scenario->catalogue->genes->len; g++) {
        for (int sex = HS_OF_MARES; reads[g] && sex <= HS_OF_STALLIONS; sex++) {
            size_t pairs = 0;
            for (size_t pair = 0; pair < hs_gene_at(scenario->catalogue->genes, g)->num_pairs;
                 pair++) {
                pairs += founders->pairs[sex][g][pair];
            }
            alike &= pairs <= 1;
        }
    }
    return alike;
}

/* Whether the herd's first foals have the same odds in every replicate, whoever the founders are.
 */
static bool
first_odds_are_fixed(const hs_scenario_t *scenario, size_t index, const bool *reads)
{
    const hs_herd_t *herd = hs_scenario_herd(scenario, index);
    const hs_regime_t *regime = hs_herd_regime(herd, 1);
    bool fixed = herd->migrations->len == 0 && hs_herd_feedings(herd, 1, HS_ANY_SEX) == 0 &&
                 regime->replace == 1;
    for (int side = 0; fixed && side < 2; side++) {
        const hs_herd_t *source =
            hs_scenario_herd(scenario, side == 0 ? regime->sires_from : regime->dams_from);
        fixed = (source->listed != NULL && source->num_partly_known == 0 &&
                 !hs_regime_chooses_parents(regime)) ||
                (!hs_regime_selects_foals(regime) && founders_are_alike(scenario, source, reads));
    }
    return fixed && !regime->twins;
}

double
hs_family_share(const hs_model_t *model, hs_totals_t totals, const hs_check_t *check,
                double most_horses)
{
    const hs_scenario_t *scenario = model->scenario;
    if (check->generation == 0 && hs_scenario_herd(scenario, check->herd)->packs != NULL) {
        return (CLAMP(most_horses, 1, HS_LARGEST_PACK) - 1) / MAX(most_horses - 1, 1);
    }
    bool reads[HS_MAX_GENES] = { false };
    hs_check_genes(check, scenario->catalogue, reads);
    /* Overwritten eyes hang on the coat genes too, and on values that each replicate rolls anew. */
    hs_eye_loci_t overwritten =
        hs_eye_loci_among(scenario->catalogue->eyes, reads) & model->conceived->overwritten;
    hs_eyes_mark_askers(scenario->catalogue->eyes, overwritten, reads);
    double genes = 0;
    for (size_t g = 0; g < scenario->catalogue->genes->len; g++) {
        genes += reads[g] && g != scenario->catalogue->sex->index;
    }
    size_t num_herds = scenario->num_herds;
    g_autofree waste_t *waste = g_new(waste_t, num_herds);
    for (size_t h = 0; check->generation > 0 && h < num_herds; h++) {
        waste[h] = waste_until(model, totals, h, check->generation);
    }
    /* The chance that the genes were in each herd, in this generation and in the one before. */
    g_autofree double *in_herd = g_new0(double, num_herds);
    g_autofree double *before = g_new0(double, num_herds);
    in_herd[check->herd] = 1;
    double share = 0;
    double favour = 1; /* it compounds, since the foals inherit it */
    double lines = 1;  /* the ancestors of one sex that the genes come from */
    for (uint32_t generation = check->generation; generation > 0 && share < 1; generation--) {
        double most_share = 0;
        double most_advantage = 1;
        for (size_t h = 0; h < num_herds; h++) {
            const hs_herd_t *herd = hs_scenario_herd(scenario, h);
            if (in_herd[h] > 0 && hs_herd_regime(herd, generation)->size > 0 &&
                !(generation == 1 && overwritten == 0 &&
                  first_odds_are_fixed(scenario, h, reads))) {
                most_share =
                    fmax(most_share, in_herd[h] * parents_alike(scenario, h, generation) *
                                         parent_share(scenario, h, generation, in_herd[h], before));
                most_advantage = fmax(most_advantage, advantage(herd, generation, waste[h]));
            }
        }
        favour *= most_advantage;
        share += most_share > 0 ? favour * lines * most_share : 0;
        lines = CLAMP(genes, 1, 2 * lines);
        for (size_t h = 0; h < num_herds; h++) {
            in_herd[h] = MIN(before[h], 1);
            before[h] = 0;
        }
    }
    return MIN(share, 1);
}
