#include "analysis/plan/remedy.h"

#include "analysis/odds/stud.h"

/* The founders' share of the allele is set in steps of one in this many. */
enum { SHARE_STEPS = 10000 };

typedef struct {
    const hs_wish_t *wish;
    const hs_stock_t *stock;
    hs_remedy_t remedy;
    uint64_t samples;
} quest_t;

void
hs_husbandry_clear(hs_husbandry_t *self)
{
    g_clear_pointer(&self->rows, g_array_unref);
}

static hs_husbandry_t
husbandry_at(const quest_t *self, uint32_t setting)
{
    uint32_t size = self->remedy == HS_MORE_HORSES ? 2 * setting : self->wish->herd;
    hs_husbandry_t way = { size, self->remedy == HS_MORE_STALLIONS ? setting : size / 2,
                           .fresh = self->remedy >= HS_FRESH_STOCK ? setting : 0 };
    if (self->remedy == HS_MORE_COPIES) {
        way.rows = hs_stock_enriched_rows(self->stock, (double) setting / SHARE_STEPS);
    } else if (self->remedy == HS_FRESH_CARRIERS) {
        way.rows = hs_stock_carrier_rows(self->stock);
        way.fresh_mares = self->stock->gene->sex_linked;
    }
    return way;
}

/* Takes `pool`. */
static void
add_fresh_stock(hs_scenario_t *scenario, const hs_husbandry_t *way, hs_pool_t *pool)
{
    hs_migration_t migration = {
        .from = scenario->herds->len,
        .quota = { .horses = way->fresh,
                   .sexes = way->fresh_mares ? HS_MARES : HS_ANY_SEX,
                   .when = { 1, scenario->generations, 1 } },
    };
    hs_regime_t regime = hs_default_regime(migration.from);
    regime.stallions = way->fresh_mares ? 0 : way->fresh;
    regime.size = regime.stallions + way->fresh;
    hs_herd_t *source = hs_scenario_add_herd(scenario, "fresh stock");
    source->pool = pool;
    source->needed = migration.quota.when;
    g_array_append_val(source->regimes, regime);
    g_array_append_val(hs_scenario_herd(scenario, 0)->migrations, migration);
}

static hs_scenario_t *
scenario_of(const quest_t *self, const hs_husbandry_t *way, uint64_t replicates)
{
    const hs_stock_t *stock = self->stock;
    g_auto(hs_stock_t) other =
        way->rows != NULL ? hs_stock_with(stock, way->rows) : (hs_stock_t){ 0 };
    hs_scenario_t *scenario = hs_stud_scenario(
        (hs_stud_t){ way->size - way->stallions, way->stallions }, stock->catalogue,
        other.pool != NULL && way->fresh == 0 ? other.pool : stock->pool, self->wish->generations,
        replicates);
    if (way->fresh > 0) {
        add_fresh_stock(scenario, way,
                        other.pool != NULL ? g_steal_pointer(&other.pool)
                                           : hs_pool_copy(stock->pool));
    }
    hs_check_t lost = { .ask = HS_CHECK_LOST,
                        .gene = stock->gene,
                        .allele = stock->allele,
                        .generation = scenario->generations };
    g_array_append_val(scenario->checks, lost);
    return scenario;
}

static double
foals_in_trial(void *context, uint32_t setting)
{
    const quest_t *self = context;
    return (self->remedy == HS_MORE_HORSES ? 2 * setting : self->wish->herd) *
           (self->wish->generations + 1.0);
}

/* A herd that died out counts as lost in the check, and one that gave up is not in it at all. */
static bool
count_keepers(void *context, uint32_t setting, uint64_t trials, uint64_t *kept,
              hs_progress_t *progress, GError **error)
{
    const uint64_t seed_step = 0x9E3779B97F4A7C15;
    quest_t *self = context;
    const hs_wish_t *wish = self->wish;
    g_auto(hs_husbandry_t) way = husbandry_at(self, setting);
    g_autoptr(hs_scenario_t) scenario = scenario_of(self, &way, trials);
    g_autoptr(hs_model_t) model =
        hs_model_new(scenario, wish->seed + ++self->samples * seed_step, error);
    if (model == NULL) {
        return false;
    }
    hs_crew_t crew = wish->crew;
    crew.progress = progress;
    hs_totals_t totals = hs_simulate(model, &crew);
    *kept += hs_check_sum(totals, 0)->n - hs_check_sum(totals, 0)->k;
    hs_totals_clear(&totals);
    return true;
}

/* The copies that founders need. One neutral copy still has descendants after g generations with
 * about the chance 2 / (g + 2), whatever the size of the herd. */
static double
copies_needed(const hs_wish_t *wish)
{
    return -log1p(-wish->chance) * (wish->generations + 2) / 2;
}

static void
set_range(const quest_t *self, hs_dial_t *dial)
{
    const hs_wish_t *wish = self->wish;
    double frequency = hs_stock_frequency(self->stock);
    double horses = copies_needed(wish) / (2 * frequency);
    switch (self->remedy) {
    case HS_MORE_HORSES:
        dial->highest = wish->max_herd / 2;
        dial->guess = horses / 2;
        break;
    case HS_MORE_STALLIONS:
        /* An X-linked gene drifts least with 1.41 mares to a stallion. */
        dial->highest =
            MAX((uint32_t) (wish->herd / (wish->gene->sex_linked ? 1 + G_SQRT2 : 2)), 1);
        dial->guess = wish->herd * (1 - sqrt(fmax(1 - horses / wish->herd, 0))) / 2;
        break;
    case HS_MORE_COPIES:
        dial->highest = SHARE_STEPS - 1;
        dial->lowest = MIN((uint32_t) (frequency * SHARE_STEPS) + 1, dial->highest);
        dial->guess = SHARE_STEPS * -expm1(-copies_needed(wish) / (2 * wish->herd));
        break;
    default:
        dial->highest = wish->herd / 2;
        dial->guess = 1;
    }
}

bool
hs_find_remedy(const hs_wish_t *wish, const hs_stock_t *stock, hs_remedy_t remedy,
               hs_husbandry_t *found, GError **error)
{
    quest_t quest = { wish, stock, remedy, (uint64_t) remedy << 16 };
    /* The last three are tried in turn, and fresh carriers are soon settled. */
    hs_dial_t dial = { .lowest = 1,
                       .sample = count_keepers,
                       .cost = foals_in_trial,
                       .context = &quest,
                       .progress = wish->crew.progress,
                       .searches_after = remedy == HS_MORE_COPIES   ? 1.3
                                         : remedy == HS_FRESH_STOCK ? 0.3
                                                                    : 0 };
    set_range(&quest, &dial);
    g_auto(hs_husbandry_t) most = husbandry_at(&quest, dial.highest);
    *found = (hs_husbandry_t){ 0 };
    if (most.rows != NULL ? most.rows->len == 0 : hs_stock_frequency(stock) == 0) {
        return true;
    }
    hs_probe_t probe;
    if (!hs_search_dial(&dial, wish->chance, &probe, error)) {
        return false;
    }
    *found = husbandry_at(&quest, probe.setting);
    found->probe = probe;
    return true;
}
