#include "sim/run/pilot.h"

#include "sim/breed/generation.h"

/* A generation that nothing selects is cheap, and must be large enough to hold rare alleles. */
enum { SELECTED_PLACES = 128, PLAIN_PLACES = 4096, MOST_PLACES = 1000000 };
enum { MOST_FOALS = 20000, MOST_GENERATIONS = 20000, MOST_REPLICATES = 100 };
/* It may make this share of the run's own tries, within bounds. */
static const double SHARE_OF_TRIES = 0.02, ENOUGH_TRIES = 5e5, MOST_TRIES = 1e7;

static uint32_t
scaled(uint32_t count, double scale)
{
    return (uint32_t) ceil(count * scale);
}

static void
small_herd_free(void *data)
{
    hs_herd_t *self = data;
    g_array_unref(self->regimes);
    g_array_unref(self->migrations);
    g_free(self);
}

/* It borrows all but its regimes and migrations. */
static hs_herd_t *
small_herd_new(const hs_herd_t *herd)
{
    hs_herd_t *self = g_memdup2(herd, sizeof *herd);
    self->regimes = g_array_copy(herd->regimes);
    self->migrations = g_array_copy(herd->migrations);
    double scale = 1;
    for (size_t i = herd->listed != NULL; i < self->regimes->len; i++) {
        hs_regime_t *regime = &g_array_index(self->regimes, hs_regime_t, i);
        uint32_t size = hs_regime_selects_foals(regime) ? SELECTED_PLACES : PLAIN_PLACES;
        if (regime->size > size) {
            scale = (double) size / regime->size;
            regime->stallions = regime->stallions == regime->size
                                    ? size
                                    : MIN(scaled(regime->stallions, scale), size - 1);
            regime->size = size;
        }
    }
    for (size_t i = 0; i < self->migrations->len; i++) {
        hs_quota_t *quota = &g_array_index(self->migrations, hs_migration_t, i).quota;
        quota->horses = scaled(quota->horses, scale);
    }
    return self;
}

static bool
rejects_horses(const hs_scenario_t *scenario)
{
    bool any = hs_any_regime(scenario, hs_regime_selects_foals);
    for (size_t h = scenario->num_herds; h < scenario->herds->len; h++) {
        any |= hs_regime_sells(hs_herd_regime(hs_scenario_herd(scenario, h), 0));
    }
    return any;
}

static double
failed_tries(const hs_foal_ledger_t *ledger, const hs_hazards_t *hazards)
{
    return (double) (ledger->sold + ledger->wasted +
                     hs_ledger_lost(ledger, hazards, HS_LOST_AT_CONCEPTION) +
                     hs_ledger_lost(ledger, hazards, HS_DIES_AT_BIRTH));
}

/* What the latest generation of one small herd says of the real one. */
static double
real_retries(const hs_scenario_t *real, const hs_batch_t *batch, size_t herd, uint32_t generation)
{
    const hs_foal_ledger_t *ledger = hs_batch_ledger(batch, herd, 0);
    double places = hs_herd_regime(hs_scenario_herd(real, herd), generation)->size;
    double failed = failed_tries(ledger, &batch->model->hazards);
    if (failed == 0) {
        return 0;
    }
    if (ledger->sample_tried == 0) {
        return failed * places /
               hs_herd_regime(hs_scenario_herd(batch->model->scenario, herd), generation)->size;
    }
    /* It gave up. The real herd may be allowed more tries; if not, it ends with its first segment.
     */
    double each = (double) ledger->sample_tried / ((double) ledger->sample_kept + 0.5);
    double most = (double) real->max_foals;
    return each < most ? each * places : most * MIN(places, HS_SEGMENT);
}

typedef struct {
    const hs_scenario_t *real;
    hs_batch_t *batch;
    hs_totals_t totals;
    GArray *sums;      /* hs_retries_t by generation, over the replicates so far */
    double tries;      /* its own */
    double real_tries; /* of one real replicate: a sum like the others */
} pilot_t;

static void
breed_generation(pilot_t *self)
{
    hs_batch_t *batch = self->batch;
    uint32_t generation = batch->next_generation;
    g_array_set_size(self->sums, MAX(self->sums->len, generation + 1));
    hs_retries_t *sum = &g_array_index(self->sums, hs_retries_t, generation);
    hs_batch_clear_ledgers(batch);
    hs_batch_advance(batch, self->totals);
    for (size_t h = 0; h < self->real->herds->len; h++) {
        bool founding = generation == 0 || h >= self->real->num_herds;
        double retries = real_retries(self->real, batch, h, founding ? 0 : generation);
        *(founding ? &sum->founders : &sum->foals) += retries;
        self->real_tries += retries;
        self->tries +=
            batch->sizes[h] + failed_tries(hs_batch_ledger(batch, h, 0), &batch->model->hazards);
    }
}

static double
try_budget(const pilot_t *self, uint64_t replicates_bred)
{
    double each = hs_scenario_horses(self->real) + self->real_tries / (double) replicates_bred;
    return MIN(SHARE_OF_TRIES * each * (double) self->real->replicates, MOST_TRIES);
}

/* The first replicate decides how many generations are looked at. Returns how many were bred. */
static uint64_t
breed_replicates(pilot_t *self, hs_model_t *model)
{
    hs_batch_start(self->batch, 0);
    while (!hs_batch_done(self->batch) &&
           (self->sums->len < 4 || self->tries < MAX(try_budget(self, 1), ENOUGH_TRIES))) {
        breed_generation(self);
    }
    uint64_t bred = 1;
    for (; bred < MOST_REPLICATES && self->tries < try_budget(self, bred); bred++) {
        hs_model_reseed(model, bred);
        hs_batch_start(self->batch, 0);
        while (self->batch->next_generation < self->sums->len) {
            breed_generation(self);
        }
    }
    return bred;
}

/* Turns sums into means. The later half of the foals' generations stands for the rest. */
static void
average(GArray *sums, uint64_t replicates)
{
    hs_retries_t later = { 0 };
    size_t first_later = sums->len / 2 + 1;
    for (size_t i = 0; i < sums->len; i++) {
        hs_retries_t *sum = &g_array_index(sums, hs_retries_t, i);
        sum->founders /= (double) replicates;
        sum->foals /= (double) replicates;
        if (i >= first_later) {
            later.founders += sum->founders / (double) (sums->len - first_later);
            later.foals += sum->foals / (double) (sums->len - first_later);
        }
    }
    g_array_append_val(sums, later);
}

GArray *
hs_pilot(const hs_scenario_t *scenario, hs_memo_t *memo)
{
    g_autoptr(GPtrArray) herds = g_ptr_array_new_with_free_func(small_herd_free);
    double places = 0;
    for (size_t h = 0; h < scenario->herds->len; h++) {
        g_ptr_array_add(herds, small_herd_new(hs_scenario_herd(scenario, h)));
        places += hs_herd_capacity(herds->pdata[h]);
    }
    g_autoptr(GArray) no_checks = g_array_new(false, false, sizeof(hs_check_t));
    hs_scenario_t small = *scenario;
    small.herds = herds;
    small.checks = no_checks;
    small.goal.selector = NULL;
    small.replicates = 1;
    small.max_foals = MIN(scenario->max_foals, MOST_FOALS);
    small.generations = MIN(scenario->generations, MOST_GENERATIONS);
    small.record_every = HS_MAX_GENERATIONS;
    small.has_own_seed = small.is_reported = false;
    /* Only listed founders, which are kept as they are, can be too many. */
    g_autoptr(hs_model_t) model = rejects_horses(scenario) && places < MOST_PLACES
                                      ? hs_model_of_point(&small, 1, memo, NULL)
                                      : NULL;
    pilot_t self = { scenario, .sums = g_array_new(false, true, sizeof(hs_retries_t)) };
    uint64_t replicates = 1;
    if (model != NULL) {
        self.batch = hs_batch_new(model, hs_kernel(0), 1);
        self.totals = hs_totals_new(&model->totals);
        replicates = breed_replicates(&self, model);
        hs_batch_free(self.batch);
        hs_totals_clear(&self.totals);
    }
    average(self.sums, replicates);
    return self.sums;
}

double
hs_total_retries(const GArray *retries, uint32_t generations)
{
    double total = 0;
    for (size_t i = 0; i < retries->len; i++) {
        hs_retries_t each = g_array_index(retries, hs_retries_t, i);
        total += (each.founders + each.foals) *
                 (i + 1 < retries->len ? 1 : generations + 1.0 - (double) i);
    }
    return total;
}
