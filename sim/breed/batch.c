#include "sim/breed/scratch.h"

#include "core/system/memory.h"
#include "sim/breed/line_census.h"
#include "sim/model/kinship_tables.h"

void *
hs_batch_allocate(const hs_batch_t *self, size_t bytes)
{
    void *block = hs_allocate(bytes);
    g_ptr_array_add(self->blocks, block);
    return block;
}

static void
worker_init(hs_worker_t *self, hs_batch_t *batch)
{
    const hs_model_t *model = batch->model;
    size_t num_reps = model->batch_size;
    size_t tries = num_reps * MIN(model->capacity, HS_SEGMENT) + HS_TILE;
    size_t random_words = HS_RANDOM_MEIOSIS + 2 * model->genome.num_words;
    self->tile.model = model;
    self->tile.random = HS_ALLOCATE(batch, hs_column_t, (random_words + 3) / 4 * 4);
    self->tile.words = HS_ALLOCATE(batch, hs_column_t, model->genome.stride);
    self->tile.chosen = HS_ALLOCATE(batch, const hs_chosen_t *, model->genome.stored->len);
    self->chosen = HS_ALLOCATE(batch, hs_chosen_t, model->max_group_loci * HS_TILE);
    self->tile.planes = HS_ALLOCATE(batch, hs_plane_t, model->max_planes);
    self->tile.counted = HS_ALLOCATE(batch, uint64_t, hs_row_words(&model->labels));
    self->rep = HS_ALLOCATE(batch, uint32_t, tries);
    self->place = HS_ALLOCATE(batch, uint32_t, tries);
    self->ledgers = HS_ALLOCATE(batch, uint64_t, num_reps * hs_ledger_words(model));
    self->searches = HS_ALLOCATE(batch, hs_pack_search_t, 2 * num_reps);
    self->lane_counts = HS_ALLOCATE(batch, uint32_t, model->labels.num_rows * HS_LANES);
    self->lacking = HS_ALLOCATE(batch, hs_plane_t, model->timeline.scans->len);
    self->twins = HS_ALLOCATE(batch, hs_twins_t, num_reps);
    self->twin_rows = HS_ALLOCATE(batch, hs_word_t, 2 * num_reps * model->genome.stride);
}

static hs_kinship_scratch_t
kinship_scratch_new(hs_batch_t *batch)
{
    const hs_model_t *model = batch->model;
    size_t num_reps = model->batch_size;
    size_t width = model->kinship->widest;
    return (hs_kinship_scratch_t){
        .born_to = HS_ALLOCATE(batch, hs_couple_t, num_reps * model->capacity),
        .planned = HS_ALLOCATE(batch, hs_couple_t, num_reps * width),
        .books = HS_ALLOCATE(batch, hs_open_book_t, model->scenario->herds->len),
        .index = HS_ALLOCATE(batch, uint32_t, model->capacity),
        .couples = HS_ALLOCATE(batch, hs_couple_t, width),
        .matches = HS_ALLOCATE(batch, hs_match_t, width),
        .settled = HS_ALLOCATE(batch, uint32_t, 2 * width),
        .floats = HS_ALLOCATE(batch, float, (width + 1) * width),
    };
}

/* Most of this is never touched by a panmictic herd, and then takes no memory. */
static hs_new_herd_t *
scratch_new(hs_batch_t *batch)
{
    const hs_model_t *model = batch->model;
    size_t num_reps = model->batch_size;
    size_t rows = num_reps * model->capacity;
    size_t slots = model->max_parents + 1;
    size_t matches = model->has_preferences ? 1 << 2 * HS_MAX_PREFERENCES : 0;
    size_t num_classes = MIN(slots, matches);
    hs_new_herd_t *self = HS_ALLOCATE(batch, hs_new_herd_t, 1);
    self->states = HS_ALLOCATE(batch, hs_rep_state_t, num_reps);
    self->ledgers = HS_ALLOCATE(batch, uint64_t, num_reps * hs_ledger_words(model));
    self->failed_ledgers = HS_ALLOCATE(batch, uint64_t, num_reps * hs_ledger_words(model));
    self->is_colt = hs_batch_allocate(batch, rows);
    self->caught =
        HS_ALLOCATE(batch, hs_caught_t, model->scenario->wild_breeds->len > 0 ? rows : 0);
    self->matches = hs_batch_allocate(batch, rows);
    self->fed = HS_ALLOCATE(batch, uint32_t, rows + 32);
    self->scores = HS_ALLOCATE(batch, uint32_t, rows);
    self->slots = HS_ALLOCATE(batch, uint32_t, 3 * MAX(slots, model->capacity) + 2);
    self->class_sizes = HS_ALLOCATE(batch, uint32_t, matches);
    uint32_t *parents = HS_ALLOCATE(batch, uint32_t, 2 * num_reps * slots);
    hs_weight_class_t *classes = HS_ALLOCATE(batch, hs_weight_class_t, 2 * num_reps * num_classes);
    for (size_t list = 0; list < 2 * num_reps; list++) {
        self->states[list / 2].breeders.parents[list % 2] = parents + list * slots;
        self->states[list / 2].classes[list % 2] = classes + list * num_classes;
    }
    if (model->kinship != NULL) {
        self->kinship = kinship_scratch_new(batch);
    }
    g_mutex_init(&self->lock);
    return self;
}

double
hs_batch_bytes(const hs_model_t *model)
{
    const hs_scenario_t *scenario = model->scenario;
    double num_reps = model->batch_size;
    double rows = num_reps * model->capacity;
    double bytes = 2 * rows * (double) (sizeof(hs_word_t) * model->genome.stride) +
                   4 * num_reps * (double) (scenario->num_herds * model->labels.num_rows);
    if (hs_any_regime(scenario, hs_regime_chooses_parents) || scenario->herds->len > 1) {
        bytes += (8 * num_reps + 24) * model->max_parents + 14 * rows;
    }
    if (model->kinship != NULL) {
        double widest = model->kinship->widest;
        bytes += sizeof(float) * (num_reps * (double) model->kinship->floats + widest * widest) +
                 20 * rows;
    }
    bytes += scenario->wild_breeds->len > 0 ? rows * sizeof(hs_caught_t) : 0;
    return bytes +
           (scenario->bloodlines ? (model->lines.hue != NULL ? 36.0 : 4) * model->capacity : 0);
}

hs_batch_t *
hs_batch_new(const hs_model_t *model, const hs_kernel_t *kernel, int num_workers)
{
    size_t num_reps = model->batch_size;
    size_t herds = model->scenario->herds->len;
    size_t ledger_words = herds * num_reps * hs_ledger_words(model);
    size_t kinships = model->kinship != NULL ? num_reps * model->kinship->floats : 0;
    hs_batch_t *self = g_new(hs_batch_t, 1);
    *self = (hs_batch_t){
        .model = model,
        .kernel = kernel,
        .rows_bytes = sizeof(hs_word_t) * model->genome.stride * model->capacity * num_reps,
        .state_bytes = kinships * sizeof(float) + ledger_words * sizeof(uint64_t) +
                       herds * num_reps * (sizeof(hs_goal_state_t) + sizeof(hs_headcount_t)),
        .num_workers = num_workers,
        .threads = num_workers,
        .blocks = g_ptr_array_new_with_free_func(hs_release),
    };
    /* The kernel reads a few rows at once, which may go past the last. */
    size_t spare = sizeof(hs_word_t) * model->genome.stride * HS_BLOCK;
    self->rows = hs_batch_allocate(self, self->rows_bytes + spare);
    self->counts =
        HS_ALLOCATE(self, uint32_t, model->scenario->num_herds * model->labels.num_rows * num_reps);
    self->line_counts = HS_ALLOCATE(self, hs_line_count_t, herds * num_reps);
    self->sizes = HS_ALLOCATE(self, uint32_t, herds);
    self->foals = hs_batch_allocate(self, self->rows_bytes + spare);
    self->foal_heads = HS_ALLOCATE(self, hs_headcount_t, herds * num_reps);
    self->new_herd = scratch_new(self);
    self->line_census = model->scenario->bloodlines ? hs_line_census_new(self) : NULL;
    self->workers = HS_ALLOCATE(self, hs_worker_t, num_workers);
    self->state = self->kinships = hs_batch_allocate(self, self->state_bytes);
    self->ledgers = (uint64_t *) (self->kinships + kinships);
    self->goal = (hs_goal_state_t *) (self->ledgers + ledger_words);
    self->heads = (hs_headcount_t *) (self->goal + herds * num_reps);
    for (int w = 0; w < num_workers; w++) {
        worker_init(&self->workers[w], self);
    }
    return self;
}

void
hs_batch_free(hs_batch_t *self)
{
    g_mutex_clear(&self->new_herd->lock);
    g_ptr_array_unref(self->blocks);
    g_free(self);
}

void
hs_batch_start(hs_batch_t *self, uint64_t index)
{
    const hs_model_t *model = self->model;
    self->index = index;
    self->first_replicate = index * model->batch_size;
    self->num_reps =
        (uint32_t) MIN(model->batch_size, model->scenario->replicates - self->first_replicate);
    self->next_generation = 0;
    memset(self->state, 0, self->state_bytes);
    for (uint32_t rep = 0; model->scenario->bloodlines && rep < self->num_reps; rep++) {
        self->salts[rep] = hs_line_salt(model->seed, self->first_replicate + rep);
    }
    for (size_t i = 0; i < model->scenario->herds->len * model->batch_size; i++) {
        self->goal[i].generation = -1;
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
