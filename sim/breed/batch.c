#include "sim/breed/scratch.h"

#include "sim/memory.h"

static size_t
most_group_loci(const hs_model_t *model)
{
    size_t most = 0;
    for (size_t h = 0; h < model->scenario->herds->len; h++) {
        const hs_founder_sampler_t *founding = model->herds[h].founding;
        most = founding != NULL ? MAX(most, founding->num_group_loci) : most;
    }
    return most;
}

static void
worker_init(hs_worker_t *self, const hs_model_t *model)
{
    size_t members = model->batch_size;
    size_t tries = members * MIN(model->capacity, HS_SEGMENT) + HS_TILE;
    size_t random_words = HS_RANDOM_MEIOSIS + 2 * model->genome.num_words;
    self->tile.model = model;
    self->tile.random = hs_allocate_array(hs_column_t, (random_words + 3) / 4 * 4);
    self->tile.words = hs_allocate_array(hs_column_t, model->genome.stride);
    self->tile.chosen = hs_allocate(most_group_loci(model) * HS_TILE);
    self->tile.planes = hs_allocate_array(hs_plane_t, model->max_planes);
    self->member = hs_allocate_array(uint32_t, tries);
    self->place = hs_allocate_array(uint32_t, tries);
    self->ledgers = hs_allocate_array(uint64_t, members * hs_ledger_words(model));
    self->lane_counts = hs_allocate_array(uint32_t, model->labels.num_rows * HS_LANES);
    self->measures = hs_allocate_array(hs_horse_values_t, model->scenario->bloodlines);
    self->lacking = hs_allocate_array(hs_plane_t, model->timeline.searches->len);
    self->twins = hs_allocate_array(hs_twins_t, members);
    self->twin_rows = hs_allocate_array(hs_word_t, 2 * members * model->genome.stride);
}

static void
release_all(void *const *blocks, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        hs_release(blocks[i]);
    }
}

#define RELEASE(...)                                                                               \
    release_all((void *[]){ __VA_ARGS__ }, sizeof((void *[]){ __VA_ARGS__ }) / sizeof(void *))

static bool
prefers(const hs_regime_t *regime)
{
    return regime->num_preferences > 0;
}

/* Most of this is never touched by a herd that mates plainly, and then takes no memory. */
static hs_filling_t *
filling_new(const hs_model_t *model)
{
    size_t members = model->batch_size;
    size_t rows = members * model->capacity;
    size_t slots = model->max_parents + 1;
    hs_filling_t *self = hs_allocate_array(hs_filling_t, 1);
    self->members = hs_allocate_array(hs_member_t, members);
    self->ledgers = hs_allocate_array(uint64_t, members * hs_ledger_words(model));
    self->failed_ledgers = hs_allocate_array(uint64_t, members * hs_ledger_words(model));
    self->is_colt = hs_allocate(rows);
    self->marks = hs_allocate(rows);
    self->fed = hs_allocate_array(uint32_t, rows);
    self->scores = hs_allocate_array(double, rows);
    self->numbers = hs_allocate_array(double, 2 * slots);
    self->slots = hs_allocate_array(uint32_t, 3 * MAX(slots, model->capacity) + 2);
    size_t marks = hs_any_regime(model->scenario, prefers) ? 1 << 2 * HS_MAX_PREFERENCES : 0;
    size_t num_tiers = MIN(slots, marks);
    self->tier_sizes = hs_allocate_array(uint32_t, marks);
    uint32_t *parents = hs_allocate_array(uint32_t, 2 * members * slots);
    hs_weight_class_t *tiers = hs_allocate_array(hs_weight_class_t, 2 * members * num_tiers);
    for (size_t list = 0; list < 2 * members; list++) {
        self->members[list / 2].breeders.parents[list % 2] = parents + list * slots;
        self->members[list / 2].breeders.tiers[list % 2] = tiers + list * num_tiers;
    }
    g_mutex_init(&self->lock);
    return self;
}

static size_t
rows_bytes(const hs_model_t *model)
{
    return sizeof(hs_word_t) * model->genome.stride * model->capacity * model->batch_size;
}

double
hs_batch_bytes(const hs_model_t *model)
{
    const hs_scenario_t *scenario = model->scenario;
    double members = model->batch_size;
    double bytes = 2.0 * (double) rows_bytes(model) +
                   4 * members * (double) (scenario->num_herds * model->labels.num_rows);
    if (hs_any_regime(scenario, hs_regime_chooses_parents) || scenario->herds->len > 1) {
        bytes += (8 * members + 24) * model->max_parents + 14 * members * model->capacity;
    }
    return bytes + (scenario->bloodlines ? 16.0 * model->capacity : 0);
}

hs_batch_t *
hs_batch_new(const hs_model_t *model, const hs_kernel_t *kernel, int num_workers)
{
    size_t members = model->batch_size;
    size_t herds = model->scenario->herds->len;
    size_t ledger_words = herds * members * hs_ledger_words(model);
    hs_batch_t *self = g_new(hs_batch_t, 1);
    *self = (hs_batch_t){
        .model = model,
        .kernel = kernel,
        .rows = hs_allocate(rows_bytes(model)),
        .rows_bytes = rows_bytes(model),
        .state_bytes = ledger_words * sizeof(uint64_t) + members * sizeof(hs_goal_state_t) +
                       herds * members * sizeof(hs_headcount_t),
        .counts = hs_allocate_array(uint32_t,
                                    model->scenario->num_herds * model->labels.num_rows * members),
        .line_counts = hs_allocate_array(hs_line_count_t, herds * members),
        .sizes = hs_allocate_array(uint32_t, herds),
        .foals = hs_allocate(rows_bytes(model)),
        .foal_heads = hs_allocate_array(hs_headcount_t, herds * members),
        .filling = filling_new(model),
        .num_workers = num_workers,
        .threads = num_workers,
        .workers = hs_allocate_array(hs_worker_t, num_workers),
    };
    self->state = self->ledgers = hs_allocate(self->state_bytes);
    self->goal = (hs_goal_state_t *) (self->ledgers + ledger_words);
    self->heads = (hs_headcount_t *) (self->goal + members);
    for (int w = 0; w < num_workers; w++) {
        worker_init(&self->workers[w], model);
    }
    return self;
}

void
hs_batch_free(hs_batch_t *self)
{
    for (int w = 0; w < self->num_workers; w++) {
        hs_worker_t *worker = &self->workers[w];
        RELEASE(worker->tile.random, worker->tile.words, worker->tile.chosen, worker->tile.planes,
                worker->member, worker->place, worker->ledgers, worker->lane_counts,
                worker->measures, worker->lacking, worker->twins, worker->twin_rows);
    }
    hs_filling_t *filling = self->filling;
    g_mutex_clear(&filling->lock);
    RELEASE(filling->members[0].breeders.parents[0], filling->members[0].breeders.tiers[0],
            filling->members, filling->ledgers, filling->failed_ledgers, filling->is_colt,
            filling->marks, filling->fed, filling->scores, filling->numbers, filling->slots,
            filling->tier_sizes, filling);
    RELEASE(self->rows, self->foals, self->state, self->counts, self->line_counts, self->foal_heads,
            self->sizes, self->workers);
    g_free(self);
}

void
hs_batch_start(hs_batch_t *self, uint64_t index)
{
    const hs_model_t *model = self->model;
    self->index = index;
    self->first_replicate = index * model->batch_size;
    self->members =
        (uint32_t) MIN(model->batch_size, model->scenario->replicates - self->first_replicate);
    self->next_generation = 0;
    memset(self->state, 0, self->state_bytes);
    for (size_t member = 0; member < model->batch_size; member++) {
        self->goal[member].generation = -1;
    }
    for (size_t i = 0; i < model->scenario->herds->len * model->batch_size; i++) {
        self->heads[i].status = HS_NOT_STARTED;
    }
}

void
hs_batch_clear_ledgers(hs_batch_t *self)
{
    memset(self->ledgers, 0, (size_t) ((char *) self->goal - (char *) self->ledgers));
}

uint64_t
hs_ledger_lost(const hs_foal_ledger_t *self, const hs_hazards_t *hazards, hs_fate_t fate)
{
    uint64_t lost = 0;
    for (size_t cause = 0; cause < hazards->causes->len; cause++) {
        lost += hs_cause_at(hazards, cause)->fate == fate ? self->lost[cause] : 0;
    }
    return lost;
}

uint64_t
hs_ledger_born(const hs_foal_ledger_t *self, const hs_hazards_t *hazards)
{
    return self->kept + self->sold + hs_ledger_lost(self, hazards, HS_DIES_AT_BIRTH);
}
