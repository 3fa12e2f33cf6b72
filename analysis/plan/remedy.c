#include "analysis/plan/remedy.h"

#include "analysis/odds/stud.h"

/* The founders' share of the allele is set in steps of one in this many. */
enum { SHARE_STEPS = 10000 };

typedef struct {
    const hs_plan_request_t *request;
    const hs_allele_pool_t *stock;
    hs_remedy_t remedy;
    uint64_t samples;
} search_t;

void
hs_candidate_clear(hs_candidate_t *self)
{
    g_clear_pointer(&self->rows, g_array_unref);
}

static hs_candidate_t
candidate_at(const search_t *self, uint32_t setting)
{
    uint32_t size = self->remedy == HS_MORE_HORSES ? 2 * setting : self->request->herd;
    hs_candidate_t way = { size, self->remedy == HS_MORE_STALLIONS ? setting : size / 2,
                           .fresh = self->remedy >= HS_FRESH_STOCK ? setting : 0 };
    if (self->remedy == HS_MORE_COPIES) {
        way.rows = hs_allele_pool_enriched_rows(self->stock, (double) setting / SHARE_STEPS);
    } else if (self->remedy == HS_FRESH_CARRIERS) {
        way.rows = hs_allele_pool_carrier_rows(self->stock);
        way.fresh_mares = self->stock->gene->sex_linked;
    }
    return way;
}

/* Takes `pool`. */
static void
add_fresh_stock(hs_scenario_t *scenario, const hs_candidate_t *way, hs_pool_t *pool)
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
scenario_of(const search_t *self, const hs_candidate_t *way, uint64_t replicates)
{
    const hs_allele_pool_t *stock = self->stock;
    g_auto(hs_allele_pool_t) other =
        way->rows != NULL ? hs_allele_pool_with(stock, way->rows) : (hs_allele_pool_t){ 0 };
    hs_scenario_t *scenario = hs_stud_scenario(
        (hs_stud_t){ way->size - way->stallions, way->stallions }, stock->catalogue,
        other.pool != NULL && way->fresh == 0 ? other.pool : stock->pool,
        self->request->generations, replicates);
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
    const search_t *self = context;
    return (self->remedy == HS_MORE_HORSES ? 2 * setting : self->request->herd) *
           (self->request->generations + 1.0);
}

/* A herd that died out counts as lost in the check, and one that gave up is not in it at all. */
static bool
count_keepers(void *context, uint32_t setting, uint64_t trials, uint64_t *kept,
              hs_progress_t *progress, GError **error)
{
    const uint64_t seed_step = 0x9E3779B97F4A7C15;
    search_t *self = context;
    const hs_plan_request_t *request = self->request;
    g_auto(hs_candidate_t) way = candidate_at(self, setting);
    g_autoptr(hs_scenario_t) scenario = scenario_of(self, &way, trials);
    g_autoptr(hs_model_t) model =
        hs_model_new(scenario, request->seed + ++self->samples * seed_step, error);
    if (model == NULL) {
        return false;
    }
    hs_thread_options_t threading = request->threading;
    threading.progress = progress;
    hs_totals_t totals = hs_simulate(model, &threading);
    *kept += hs_check_sum(totals, 0)->n - hs_check_sum(totals, 0)->k;
    hs_totals_clear(&totals);
    return true;
}

/* The copies that founders need. One neutral copy still has descendants after g generations with
 * about the chance 2 / (g + 2), whatever the size of the herd. */
static double
copies_needed(const hs_plan_request_t *request)
{
    return -log1p(-request->chance) * (request->generations + 2) / 2;
}

static void
set_range(const search_t *self, hs_search_t *dial)
{
    const hs_plan_request_t *request = self->request;
    double frequency = hs_allele_pool_frequency(self->stock);
    double horses = copies_needed(request) / (2 * frequency);
    switch (self->remedy) {
    case HS_MORE_HORSES:
        dial->highest = request->max_herd / 2;
        dial->guess = horses / 2;
        break;
    case HS_MORE_STALLIONS:
        /* An X-linked gene drifts least with 1.41 mares to a stallion. */
        dial->highest =
            MAX((uint32_t) (request->herd / (request->gene->sex_linked ? 1 + G_SQRT2 : 2)), 1);
        dial->guess = request->herd * (1 - sqrt(fmax(1 - horses / request->herd, 0))) / 2;
        break;
    case HS_MORE_COPIES:
        dial->highest = SHARE_STEPS - 1;
        dial->lowest = MIN((uint32_t) (frequency * SHARE_STEPS) + 1, dial->highest);
        dial->guess = SHARE_STEPS * -expm1(-copies_needed(request) / (2 * request->herd));
        break;
    default:
        dial->highest = request->herd / 2;
        dial->guess = 1;
    }
}

bool
hs_find_remedy(const hs_plan_request_t *request, const hs_allele_pool_t *stock, hs_remedy_t remedy,
               hs_candidate_t *found, GError **error)
{
    search_t search = { request, stock, remedy, (uint64_t) remedy << 16 };
    /* The last three are tried in turn, and fresh carriers are soon settled. */
    hs_search_t dial = { .lowest = 1,
                         .sample = count_keepers,
                         .cost = foals_in_trial,
                         .context = &search,
                         .progress = request->threading.progress,
                         .searches_after = remedy == HS_MORE_COPIES   ? 1.3
                                           : remedy == HS_FRESH_STOCK ? 0.3
                                                                      : 0 };
    set_range(&search, &dial);
    g_auto(hs_candidate_t) most = candidate_at(&search, dial.highest);
    *found = (hs_candidate_t){ 0 };
    if (most.rows != NULL ? most.rows->len == 0 : hs_allele_pool_frequency(stock) == 0) {
        return true;
    }
    hs_search_result_t probe;
    if (!hs_search_lowest(&dial, request->chance, &probe, error)) {
        return false;
    }
    *found = candidate_at(&search, probe.setting);
    found->probe = probe;
    return true;
}
