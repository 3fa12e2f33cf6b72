#include "analysis/plan/intervention.h"

#include "analysis/odds/closed_herd.h"
#include "analysis/odds/pool_tables.h"
#include "analysis/plan/other_genes.h"
#include "analysis/plan/tilted_herds.h"
#include "core/game/game.h"

/* The founders' share of the allele is set in steps of one in this many. */
enum { SHARE_STEPS = 10000 };

typedef struct {
    const hs_plan_request_t *request;
    hs_intervention_t intervention;
    uint64_t samples;
    double hitchhiking;
    /* Of the level being tried. */
    hs_candidate_t candidate;
    hs_tilted_herds_t *tilted; /* NULL if herds must be bred */
} context_t;

static bool
lives(const hs_plan_request_t *self, hs_pair_t pair)
{
    return hs_pair_fate(self->gene, pair, hs_game_health(self->catalogue)) == HS_LIVES;
}

double
hs_plan_frequency(const hs_plan_request_t *self)
{
    double shares[HS_MAX_ALLELES];
    hs_pool_allele_shares(self->pool, self->gene, shares);
    return fmin(shares[self->allele], 1);
}

/* The shares of the other alleles among themselves. */
static void
other_shares(const hs_plan_request_t *self, double shares[HS_MAX_ALLELES])
{
    hs_pool_allele_shares(self->pool, self->gene, shares);
    shares[self->allele] = 0;
    double total = 0;
    for (size_t a = 0; a < self->gene->num_alleles; a++) {
        total += shares[a];
    }
    for (size_t a = 0; total > 0 && a < self->gene->num_alleles; a++) {
        shares[a] /= total;
    }
}

/* The living pairs in Hardy-Weinberg proportions, with that share of the allele and the others in
 * their present ratios, as percentages of three figures. Empty if no pair lives. */
static GArray *
enriched_rows(const hs_plan_request_t *self, double share)
{
    double shares[HS_MAX_ALLELES];
    other_shares(self, shares);
    for (size_t a = 0; a < self->gene->num_alleles; a++) {
        shares[a] = a == self->allele ? share : shares[a] * (1 - share);
    }
    GArray *rows = hs_pair_rows_new();
    for (size_t pair = 0; pair < self->gene->num_pairs; pair++) {
        hs_allele_t a = hs_pair_allele((hs_pair_t) pair, 0),
                    b = hs_pair_allele((hs_pair_t) pair, 1);
        hs_pair_share_t row = { (hs_pair_t) pair, shares[a] * shares[b] * (a == b ? 1 : 2) };
        g_array_append_vals(rows, &row, row.share > 0 && lives(self, row.pair));
    }
    double total = hs_pair_rows_total(rows);
    for (size_t i = 0; i < rows->len; i++) {
        double *weight = &hs_pair_row(rows, i)->share;
        char text[G_ASCII_DTOSTR_BUF_SIZE];
        *weight =
            g_ascii_strtod(g_ascii_formatd(text, sizeof text, "%.3g", 100 * *weight / total), NULL);
    }
    return rows;
}

/* The commonest living pair with one copy of the allele, or else two; empty if none lives. */
static GArray *
carrier_rows(const hs_plan_request_t *self)
{
    double shares[HS_MAX_ALLELES];
    other_shares(self, shares);
    shares[self->allele] = G_MINDOUBLE;
    hs_pair_share_t best = { 0, 0 };
    for (unsigned other = 0; other < self->gene->num_alleles; other++) {
        hs_pair_share_t row = { hs_pair(self->allele, other), shares[other] };
        best = row.share > best.share && lives(self, row.pair) ? row : best;
    }
    GArray *rows = hs_pair_rows_new();
    return g_array_append_vals(rows, &(hs_pair_share_t){ best.pair, 100 }, best.share > 0);
}

hs_pool_t *
hs_candidate_pool(const hs_candidate_t *self, const hs_plan_request_t *request)
{
    hs_pool_t *pool = hs_pool_copy(request->pool);
    if (self->rows != NULL) {
        hs_pool_set_rows(pool, request->catalogue, request->gene, self->rows);
    }
    return pool;
}

void
hs_candidate_clear(hs_candidate_t *self)
{
    g_clear_pointer(&self->rows, g_array_unref);
}

static hs_candidate_t
candidate_at(const context_t *self, uint32_t level)
{
    uint32_t size = self->intervention == HS_MORE_HORSES ? 2 * level : self->request->herd;
    hs_candidate_t candidate = { size, self->intervention == HS_MORE_STALLIONS ? level : size / 2,
                                 .fresh = self->intervention >= HS_FRESH_STOCK ? level : 0 };
    if (self->intervention == HS_MORE_COPIES) {
        candidate.rows = enriched_rows(self->request, (double) level / SHARE_STEPS);
    } else if (self->intervention == HS_FRESH_CARRIERS) {
        candidate.rows = carrier_rows(self->request);
        candidate.fresh_mares = self->request->gene->sex_linked;
    }
    return candidate;
}

/* Takes `pool`. */
static void
add_fresh_stock(hs_scenario_t *scenario, const hs_candidate_t *candidate, hs_pool_t *pool)
{
    hs_migration_t migration = {
        .from = scenario->herds->len,
        .quota = { .horses = candidate->fresh,
                   .sexes = candidate->fresh_mares ? HS_MARES : HS_ANY_SEX,
                   .when = { 1, scenario->generations, 1 } },
    };
    hs_regime_t regime = hs_default_regime(migration.from);
    regime.stallions = candidate->fresh_mares ? 0 : candidate->fresh;
    regime.size = regime.stallions + candidate->fresh;
    hs_herd_t *source = hs_scenario_add_herd(scenario, "fresh stock");
    source->pool = pool;
    source->needed = migration.quota.when;
    g_array_append_val(source->regimes, regime);
    g_array_append_val(hs_scenario_herd(scenario, 0)->migrations, migration);
}

static hs_closed_herd_t
herd_of(const hs_candidate_t *candidate)
{
    return (hs_closed_herd_t){ candidate->size - candidate->stallions, candidate->stallions };
}

static hs_scenario_t *
scenario_of(const context_t *self, uint64_t replicates)
{
    const hs_plan_request_t *request = self->request;
    const hs_candidate_t *candidate = &self->candidate;
    g_autoptr(hs_pool_t) changed = hs_candidate_pool(candidate, request);
    hs_scenario_t *scenario = hs_closed_herd_scenario(
        herd_of(candidate), request->catalogue, candidate->fresh == 0 ? changed : request->pool,
        request->generations, replicates);
    if (candidate->fresh > 0) {
        add_fresh_stock(scenario, candidate, g_steal_pointer(&changed));
    }
    hs_check_t lost = { .kind = HS_CHECK_LOST,
                        .gene = request->gene,
                        .allele = request->allele,
                        .generation = scenario->generations };
    g_array_append_val(scenario->checks, lost);
    return scenario;
}

static void
clear_level(context_t *self)
{
    hs_candidate_clear(&self->candidate);
    g_clear_pointer(&self->tilted, hs_tilted_herds_free);
}

static hs_method_t
set_level(void *context, uint32_t level)
{
    /* A generation of pair counts takes about as long as this many foals. */
    const double counts_cost = 100;
    /* Past this doubt, breeding gives the closer answer. */
    const double widest_factor = 1.05;
    context_t *self = context;
    const hs_plan_request_t *request = self->request;
    clear_level(self);
    self->candidate = candidate_at(self, level);
    const hs_candidate_t *candidate = &self->candidate;
    g_autoptr(hs_pool_t) changed = hs_candidate_pool(candidate, request);
    hs_husbandry_t husbandry = { herd_of(candidate),
                                 candidate->fresh == 0 ? changed : request->pool, changed,
                                 candidate->fresh, candidate->fresh_mares };
    hs_interval_t factor = { 0 };
    g_autoptr(hs_wf_model_t) model = hs_gene_alone(request, &husbandry, self->hitchhiking, &factor);
    if (model != NULL && factor.high < widest_factor * factor.low) {
        self->tilted =
            hs_tilted_herds_new(g_steal_pointer(&model), &husbandry, request->generations);
    }
    double generations = request->generations + 1.0;
    return self->tilted != NULL ? (hs_method_t){ counts_cost * generations, true, factor }
                                : (hs_method_t){ .cost = candidate->size * generations };
}

/* A herd that died out counts as lost in the check, and one that gave up is not in it at all. */
static bool
breed_herds(const context_t *self, uint64_t seed, uint64_t herds, hs_trial_sums_t *sums,
            hs_progress_t *progress, GError **error)
{
    g_autoptr(hs_scenario_t) scenario = scenario_of(self, herds);
    g_autoptr(hs_model_t) model = hs_model_new(scenario, seed, error);
    if (model == NULL) {
        return false;
    }
    hs_thread_options_t threading = self->request->threading;
    threading.progress = progress;
    hs_totals_t totals = hs_simulate(model, &threading);
    sums->failures += (double) (herds - (hs_check_sum(totals, 0)->n - hs_check_sum(totals, 0)->k));
    hs_totals_clear(&totals);
    return true;
}

static bool
add_losses(void *context, uint64_t herds, hs_trial_sums_t *sums, hs_progress_t *progress,
           GError **error)
{
    const uint64_t seed_step = 0x9E3779B97F4A7C15;
    context_t *self = context;
    uint64_t seed = self->request->seed + ++self->samples * seed_step;
    if (self->tilted == NULL) {
        return breed_herds(self, seed, herds, sums, progress, error);
    }
    hs_random_t random = hs_random_keyed(seed, 0, 0, 0);
    for (uint64_t i = 0; i < herds; i++) {
        hs_tilted_herds_draw(self->tilted, &random, sums);
        hs_progress_add(progress, 1 / (double) herds);
    }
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
set_range(const context_t *self, hs_search_t *search)
{
    const hs_plan_request_t *request = self->request;
    double frequency = hs_plan_frequency(request);
    double horses = copies_needed(request) / (2 * frequency);
    switch (self->intervention) {
    case HS_MORE_HORSES:
        search->highest = request->max_herd / 2;
        search->guess = horses / 2;
        break;
    case HS_MORE_STALLIONS:
        /* An X-linked gene drifts least with 1.41 mares to a stallion. */
        search->highest =
            MAX((uint32_t) (request->herd / (request->gene->sex_linked ? 1 + G_SQRT2 : 2)), 1);
        search->guess = request->herd * (1 - sqrt(fmax(1 - horses / request->herd, 0))) / 2;
        break;
    case HS_MORE_COPIES:
        search->highest = SHARE_STEPS - 1;
        search->lowest = MIN((uint32_t) (frequency * SHARE_STEPS) + 1, search->highest);
        search->guess = SHARE_STEPS * -expm1(-copies_needed(request) / (2 * request->herd));
        break;
    default:
        search->highest = request->herd / 2;
        search->guess = 1;
    }
}

bool
hs_find_level(const hs_plan_request_t *request, hs_intervention_t intervention,
              hs_candidate_t *found, GError **error)
{
    context_t context = { request, intervention, .samples = (uint64_t) intervention << 16 };
    /* The last three are tried in turn, and fresh carriers are soon decided. */
    hs_search_t search = { .lowest = 1,
                           .set_level = set_level,
                           .sample = add_losses,
                           .target = request->chance,
                           .context = &context,
                           .progress = request->threading.progress,
                           .searches_after = intervention == HS_MORE_COPIES   ? 1.3
                                             : intervention == HS_FRESH_STOCK ? 0.3
                                                                              : 0 };
    set_range(&context, &search);
    g_auto(hs_candidate_t) most = candidate_at(&context, search.highest);
    *found = (hs_candidate_t){ 0 };
    if (most.rows != NULL ? most.rows->len == 0 : hs_plan_frequency(request) == 0) {
        return true;
    }
    hs_search_result_t test;
    /* Richer founders have one table for all strains, which unties the gene. */
    context.hitchhiking = intervention == HS_MORE_COPIES ? 1 : hs_hitchhiking(request);
    bool searched = hs_search_lowest(&search, &test, error);
    clear_level(&context);
    if (!searched) {
        return false;
    }
    *found = candidate_at(&context, test.level);
    found->test = test;
    return true;
}
