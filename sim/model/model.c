#include "sim/model/model.h"

#include "sim/model/kinship_tables.h"

static hs_circuit_t *
add_circuit(hs_model_t *self)
{
    hs_circuit_t *circuit = hs_circuit_new(&self->genome, self->conceived);
    g_ptr_array_add(self->circuits, circuit);
    return circuit;
}

static hs_regime_circuits_t
compile_regime(hs_model_t *self, const hs_regime_t *regime)
{
    hs_regime_circuits_t circuits = { NULL, NULL };
    g_autoptr(hs_rule_t) never = hs_rule_constant(false);
    /* Founders are taken as drawn, even with a lethal pair. */
    const hs_rule_t *lethal = regime->from == 0 ? never : self->hazards.lethal;
    if (hs_regime_selects_foals(regime) || lethal->kind != HS_RULE_FALSE) {
        hs_circuit_t *filter = add_circuit(self);
        hs_circuit_add_output(filter, lethal);
        hs_circuit_add_output(filter, regime->keep != NULL ? regime->keep->rule : NULL);
        for (size_t i = 0; i < hs_survival_count(regime->survival); i++) {
            hs_circuit_add_output(filter, hs_survival_at(regime->survival, i)->selector->rule);
        }
        circuits.filter = filter;
    }
    if (regime->num_preferences > 0) {
        hs_circuit_t *preferences = add_circuit(self);
        for (size_t i = 0; i < regime->num_preferences; i++) {
            hs_circuit_add_output(preferences, regime->preferences[i].selector->rule);
        }
        circuits.preferences = preferences;
        self->has_preferences = true;
    }
    return circuits;
}

static bool
same_selection(const hs_regime_t *a, const hs_regime_t *b)
{
    bool same = a->keep == b->keep && a->survival == b->survival &&
                a->num_preferences == b->num_preferences;
    for (size_t i = 0; same && i < a->num_preferences; i++) {
        same = a->preferences[i].selector == b->preferences[i].selector;
    }
    return same;
}

static bool
check_catch(const hs_model_t *self, const hs_herd_t *herd, GError **error)
{
    const hs_selector_t *wanted = hs_herd_regime(herd, 0)->keep;
    if (wanted == NULL || herd->pool == NULL) {
        return true;
    }
    g_autoptr(hs_possible_pairs_t) founders = hs_possible_new(self->scenario->catalogue);
    hs_possible_add_founders(founders, herd);
    return hs_possible_allows(founders, wanted->rule) ||
           hs_fail(error, "%s: no horse of the pool %s matches 'catch: %s'. Change one of the two",
                   self->scenario->path, herd->pool->name, wanted->text);
}

static const hs_listed_horse_t **
place_listed(const hs_herd_t *herd, const hs_catalogue_t *catalogue)
{
    const hs_regime_t *founders = hs_herd_regime(herd, 0);
    const hs_listed_horse_t **places = g_new(const hs_listed_horse_t *, founders->size);
    uint32_t next[2] = { founders->stallions, 0 };
    HS_FOR_EACH (const hs_listed_horse_t, entry, herd->listed) {
        bool stallion = hs_horse_is_stallion(&entry->horse, catalogue);
        for (uint64_t copy = 0; copy < entry->count; copy++) {
            places[next[stallion]++] = entry;
        }
    }
    return places;
}

static bool
compile_herd(hs_model_t *self, size_t index, GError **error)
{
    const hs_herd_t *herd = hs_scenario_herd(self->scenario, index);
    hs_herd_model_t *compiled = &self->herds[index];
    const hs_pool_t *pool = herd->packs != NULL ? herd->packs->members : hs_herd_drawn_from(herd);
    *compiled = (hs_herd_model_t){
        .first_place = self->capacity,
        .capacity = hs_herd_capacity(herd),
        .sampler = pool != NULL ? hs_founder_sampler_new(&self->genome, pool) : NULL,
        .listed = herd->listed != NULL ? place_listed(herd, self->scenario->catalogue) : NULL,
        .regimes = g_new0(hs_regime_circuits_t, herd->regimes->len),
    };
    self->capacity += compiled->capacity;
    self->max_group_loci =
        MAX(self->max_group_loci, pool != NULL ? compiled->sampler->num_group_loci : 0);
    const hs_regime_t *regimes = &g_array_index(herd->regimes, hs_regime_t, 0);
    for (size_t i = 0; i < herd->regimes->len; i++) {
        compiled->regimes[i] = i > 1 && same_selection(&regimes[i], &regimes[i - 1])
                                   ? compiled->regimes[i - 1]
                                   : compile_regime(self, &regimes[i]);
    }
    if (index < self->scenario->num_herds) {
        uint64_t parents = hs_herd_most_parents(self->scenario, index);
        for (size_t i = 0; i < herd->migrations->len; i++) {
            parents += g_array_index(herd->migrations, hs_migration_t, i).quota.horses;
        }
        self->max_parents = (uint32_t) MAX(self->max_parents, MIN(parents, HS_MAX_HORSES));
    }
    return check_catch(self, herd, error);
}

/* A herd without founders starts once the herds that it takes parents from have. */
static void
record_starts(const hs_scenario_t *scenario, bool *needed)
{
    uint32_t starts[HS_MAX_HERDS];
    size_t waiting = scenario->num_herds;
    memset(starts, 0xff, sizeof starts);
    for (uint32_t generation = 0; waiting > 0 && generation <= scenario->generations;
         generation++) {
        for (size_t h = 0; h < scenario->num_herds; h++) {
            const hs_regime_t *regime = hs_herd_regime(hs_scenario_herd(scenario, h), generation);
            if (starts[h] > generation && regime->size > 0 &&
                (generation == 0 ||
                 MAX(starts[regime->sires_from], starts[regime->dams_from]) < generation)) {
                starts[h] = generation;
                needed[generation] = true;
                waiting--;
            }
        }
    }
}

static GArray *
recorded_generations(const hs_scenario_t *scenario)
{
    g_autofree bool *needed = g_new0(bool, scenario->generations + 1);
    record_starts(scenario, needed);
    needed[scenario->generations] = true;
    for (size_t i = 0; i < scenario->checks->len; i++) {
        needed[hs_scenario_check(scenario, i)->generation] = true;
    }
    GArray *recorded = g_array_new(false, false, sizeof(uint32_t));
    for (uint32_t generation = 0; generation <= scenario->generations; generation++) {
        if (needed[generation] || generation % scenario->record_every == 0) {
            g_array_append_val(recorded, generation);
        }
    }
    return recorded;
}

#define WORDS(type) (sizeof(type) / sizeof(uint64_t))

static hs_totals_layout_t
lay_out_totals(const hs_model_t *self)
{
    const hs_scenario_t *scenario = self->scenario;
    uint64_t watched = scenario->goal.selector != NULL ? scenario->num_herds : 0;
    hs_totals_layout_t at = { .num_recorded = self->recorded->len };
    at.labels = WORDS(hs_herd_sum_t) + self->hazards.causes->len;
    at.lines = at.labels + WORDS(hs_label_sum_t) * self->labels.labels->len;
    at.record_size = at.lines + (scenario->bloodlines ? WORDS(hs_line_sum_t) : 0);
    at.fst = scenario->num_herds * at.num_recorded * at.record_size;
    at.checks = at.fst + (scenario->num_herds > 1 ? at.num_recorded * WORDS(hs_fst_sum_t) : 0);
    at.goal_generations = at.checks + scenario->checks->len * WORDS(hs_check_sum_t);
    at.goal_foals = at.goal_generations + watched * (scenario->generations + 1);
    at.caught = at.goal_foals + watched * HS_NUM_FOAL_BINS;
    size_t breeds = scenario->wild_breeds->len;
    at.caught_size = breeds > 0 ? WORDS(hs_caught_sum_t) + 2 * breeds : 0;
    at.timeline = at.caught + scenario->num_herds * at.caught_size;
    at.num_steps = self->timeline.num_steps;
    at.step_size = at.labels + 2 * self->labels.first[HS_PAIRS];
    at.size = at.timeline + scenario->num_herds * at.num_steps * at.step_size;
    return at;
}

/* A batch's parents and foals should stay in the second-level cache, and there should be enough
 * batches or points to share out. No number in the results depends on this. */
static void
choose_batch(hs_model_t *self, size_t num_points)
{
    enum { CACHE_BYTES = 400 << 10, MIN_BATCHES = 16 };
    uint64_t replicates = self->scenario->replicates;
    self->batch_size = 1;
    size_t kinship_bytes = self->kinship != NULL ? self->kinship->floats * sizeof(float) : 0;
    if (self->capacity <= HS_SEGMENT && replicates >= 4 && kinship_bytes <= CACHE_BYTES / 8) {
        size_t fit = CACHE_BYTES /
                     (2 * self->capacity * self->genome.stride * sizeof(hs_word_t) + kinship_bytes);
        uint64_t most = num_points < MIN_BATCHES ? replicates / MIN_BATCHES : replicates;
        size_t size = (size_t) MIN(MIN(fit, HS_MAX_BATCH), most);
        self->batch_size = size >= 16 ? (uint32_t) size / 16 * 16 : 8;
        self->lane_shift = 3;
    }
}

static hs_kinship_tables_t *
plan_kinship(const hs_model_t *self)
{
    const hs_listed_horse_t **listed[2 * HS_MAX_HERDS];
    for (size_t h = 0; h < self->scenario->herds->len; h++) {
        listed[h] = self->herds[h].listed;
    }
    return hs_kinship_tables_new(self->scenario, listed);
}

hs_model_t *
hs_model_of_point(const hs_scenario_t *scenario, size_t num_points, hs_memo_t *memo, GError **error)
{
    g_autoptr(hs_model_t) self = g_new(hs_model_t, 1);
    *self = (hs_model_t){
        .scenario = scenario,

        .herds = g_new0(hs_herd_model_t, scenario->herds->len),
        .circuits = g_ptr_array_new_with_free_func((GDestroyNotify) hs_circuit_free),
        .recorded = recorded_generations(scenario),
    };
    hs_model_reseed(self, 0);
    hs_possible_bred(scenario, &self->conceived, &self->living);
    hs_genome_init(&self->genome, scenario, self->conceived);
    hs_hazards_init(&self->hazards, scenario, &self->genome, self->conceived);

    hs_labels_init(&self->labels, scenario, &self->genome, self->living, memo);
    hs_line_plan_init(&self->lines, scenario, &self->genome, self->conceived);
    for (size_t h = 0; h < scenario->herds->len; h++) {
        if (!compile_herd(self, h, error)) {
            return NULL;
        }
    }
    if (scenario->goal.selector != NULL) {
        hs_circuit_t *goal = add_circuit(self);
        hs_circuit_count(goal, hs_circuit_rule(goal, scenario->goal.selector->rule), 0);
        self->goal = goal;
    }
    if (self->conceived->overwritten != 0) {
        const hs_eyes_t *eyes = scenario->catalogue->eyes;
        hs_circuit_t *askers = add_circuit(self);
        for (size_t a = 0; a < eyes->num_askers; a++) {
            hs_circuit_add_output(askers, eyes->askers[a].when);
        }
        self->eye_askers = askers;
    }
    self->max_planes = MAX(self->labels.circuit->num_planes,
                           scenario->bloodlines ? self->lines.is_bay->num_planes : 0);
    HS_FOR_EACH_POINTER (hs_circuit_t, circuit, self->circuits) {
        hs_circuit_finish(circuit);
        self->max_planes = MAX(self->max_planes, circuit->num_planes);
    }
    hs_timeline_init(&self->timeline, scenario, self->recorded->len, &self->genome, &self->labels);
    self->totals = lay_out_totals(self);
    self->kinship = plan_kinship(self);
    choose_batch(self, num_points);
    return g_steal_pointer(&self);
}

hs_model_t *
hs_model_new(const hs_scenario_t *scenario, uint64_t seed, GError **error)
{
    g_autoptr(hs_memo_t) memo = hs_memo_new();
    hs_model_t *self = hs_model_of_point(scenario, 1, memo, error);
    if (self != NULL) {
        hs_model_reseed(self, seed);
    }
    return self;
}

void
hs_model_reseed(hs_model_t *self, uint64_t seed)
{
    self->seed = self->scenario->has_own_seed ? self->scenario->own_seed : seed;
}

void
hs_model_free(hs_model_t *self)
{
    for (size_t h = 0; h < self->scenario->herds->len; h++) {
        hs_founder_sampler_free(self->herds[h].sampler);
        g_free(self->herds[h].listed);
        g_free(self->herds[h].regimes);
    }
    g_free(self->herds);
    g_clear_pointer(&self->kinship, hs_kinship_tables_free);
    g_ptr_array_unref(self->circuits);
    g_array_unref(self->recorded);
    hs_timeline_clear(&self->timeline);
    hs_line_plan_clear(&self->lines);
    hs_labels_clear(&self->labels);
    hs_hazards_clear(&self->hazards);
    hs_genome_clear(&self->genome);
    g_free(self->conceived);
    g_free(self->living);
    g_free(self);
}

size_t
hs_model_record(const hs_model_t *self, uint32_t generation)
{
    /* Extra generations only ever push a record later than its regular place. */
    size_t record = generation / self->scenario->record_every;
    while (hs_recorded_generation(self, record) < generation) {
        record++;
    }
    return record;
}
