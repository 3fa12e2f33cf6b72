#include "sim/breed/generation.h"

#include "sim/breed/breeders.h"
#include "sim/breed/catching.h"
#include "sim/breed/census.h"
#include "sim/breed/feasibility.h"
#include "sim/breed/fill.h"
#include "sim/breed/lost_alleles.h"
#include "sim/breed/preference.h"
#include "sim/breed/studbook.h"

static hs_word_t *
new_row(const hs_batch_t *batch, uint32_t rep, uint32_t place)
{
    const hs_new_herd_t *new_herd = batch->new_herd;
    return new_herd->rows +
           hs_batch_row_number(batch, new_herd->herd, rep, place) * batch->model->genome.stride;
}

static uint8_t *
is_colt(const hs_batch_t *batch, uint32_t rep, uint32_t place)
{
    return &batch->new_herd->is_colt[hs_batch_row_number(batch, batch->new_herd->herd, rep, place)];
}

static hs_couple_t *
born_to(const hs_batch_t *batch, uint32_t rep, uint32_t place)
{
    const hs_new_herd_t *new_herd = batch->new_herd;
    return &new_herd->kinship.born_to[hs_batch_row_number(batch, new_herd->herd, rep, place)];
}

/* A herd without founders starts once the herds that it takes parents from have. */
static hs_herd_status_t
starting_status(const hs_batch_t *batch, uint32_t rep)
{
    const hs_new_herd_t *new_herd = batch->new_herd;
    if (rep >= batch->num_reps || new_herd->regime->size == 0) {
        return HS_NOT_STARTED;
    }
    if (new_herd->founding) {
        return HS_LIVING;
    }
    hs_herd_status_t status = hs_batch_heads(batch, new_herd->herd)[rep].status;
    if (status == HS_NOT_STARTED &&
        hs_batch_heads(batch, new_herd->regime->sires_from)[rep].status != HS_NOT_STARTED &&
        hs_batch_heads(batch, new_herd->regime->dams_from)[rep].status != HS_NOT_STARTED) {
        return HS_LIVING;
    }
    return status;
}

/* Moves a random `count` of the places from `first` on, out of `total`, to the new places from
 * `to`. */
static void
move_staying(const hs_batch_t *batch, uint32_t rep, uint32_t first, uint32_t total, uint32_t count,
             uint32_t to, hs_bulk_random_t *random)
{
    /* Chosen first and moved after, so that no branch depends on a random number. */
    uint32_t *chosen = batch->new_herd->slots;
    for (uint32_t place = first, taken = 0; taken < count; place++, total--) {
        chosen[taken] = place;
        taken += hs_bulk_random_below(random, total) < count - taken;
    }
    for (uint32_t i = 0; i < count; i++) {
        const hs_word_t *old = hs_batch_row(batch, batch->new_herd->herd, rep, chosen[i]);
        hs_word_t *row = new_row(batch, rep, to + i);
        for (size_t word = 0; word < batch->model->genome.stride; word += 2) {
            memcpy(row + word, old + word, 2 * sizeof *row);
        }
    }
    for (uint32_t i = 0; batch->model->kinship != NULL && i < count; i++) {
        uint32_t old = hs_batch_row_number(batch, batch->new_herd->herd, rep, chosen[i]);
        *born_to(batch, rep, to + i) = (hs_couple_t){ { old, old } };
    }
}

static void
keep_older_horses(const hs_batch_t *batch, uint32_t rep)
{
    const hs_regime_t *regime = batch->new_herd->regime;
    hs_rep_state_t *state = &batch->new_herd->states[rep];
    hs_headcount_t old = hs_batch_heads(batch, batch->new_herd->herd)[rep];
    hs_bulk_random_t random;
    hs_bulk_random_init(&random, batch, rep, HS_FOR_STAYING, 0);
    uint32_t present[2] = { old.stallions, old.size - old.stallions };
    uint32_t room[2] = { regime->stallions, regime->size - regime->stallions };
    /* A herd that shrinks lets older horses go too, so that its foals keep their share. */
    double share = (1 - regime->replace) * MIN(1, (double) regime->size / MAX(old.size, 1));
    for (int sex = 0; sex < 2; sex++) {
        uint32_t most = regime->random_sex ? regime->size - state->staying[0] : room[sex];
        uint32_t staying = (uint32_t) (share * present[sex] + hs_bulk_random_uniform(&random));
        state->staying[sex] = MIN(MIN(staying, present[sex]), most);
    }
    state->first_mare = regime->random_sex ? state->staying[0] : regime->stallions;
    move_staying(batch, rep, 0, present[0], state->staying[0], 0, &random);
    move_staying(batch, rep, present[0], present[1], state->staying[1], state->first_mare, &random);
    for (uint32_t place = 0; regime->random_sex && place < state->staying[0] + state->staying[1];
         place++) {
        *is_colt(batch, rep, place) = place < state->staying[0];
    }
}

/* A herd whose fresh stock could not be caught gives up with it, and takes over its tries. */
static bool
lacks_fresh_stock(const hs_batch_t *batch, uint32_t rep)
{
    const hs_new_herd_t *new_herd = batch->new_herd;
    const hs_scenario_t *scenario = batch->model->scenario;
    HS_FOR_EACH (const hs_migration_t, migration, new_herd->spec->migrations) {
        if (migration->from >= scenario->num_herds &&
            hs_schedule_holds(migration->quota.when, new_herd->generation) &&
            hs_batch_heads(batch, migration->from)[rep].status == HS_GAVE_UP) {
            const hs_foal_ledger_t *stock = hs_batch_ledger(batch, migration->from, rep);
            hs_foal_ledger_t *own = hs_batch_ledger(batch, new_herd->herd, rep);
            own->sample_kept = stock->sample_kept;
            own->sample_tried = stock->sample_tried;
            return true;
        }
    }
    return false;
}

static void
prepare_rep(const hs_batch_t *batch, uint32_t rep)
{
    const hs_new_herd_t *new_herd = batch->new_herd;
    hs_rep_state_t *state = &new_herd->states[rep];
    hs_herd_status_t status = starting_status(batch, rep);
    state->staying[0] = state->staying[1] = state->first_mare = 0;
    state->num_classes[0] = state->num_classes[1] = 0;
    state->feasibility = HS_NOT_EXAMINED;
    state->failed_segment = UINT32_MAX;
    if (status == HS_LIVING && !new_herd->founding && !new_herd->panmictic &&
        lacks_fresh_stock(batch, rep)) {
        status = HS_GAVE_UP;
    }
    if (status == HS_LIVING && !new_herd->founding) {
        if (new_herd->regime->replace < 1) {
            keep_older_horses(batch, rep);
        }
        hs_headcount_t old = hs_batch_heads(batch, new_herd->herd)[rep];
        bool has_couple = old.stallions > 0 && old.stallions < old.size;
        if (!new_herd->panmictic) {
            hs_choose_breeders(batch, rep);
            has_couple =
                state->breeders.count[HS_FROM_SIRE] > 0 && state->breeders.count[HS_FROM_DAM] > 0;
        }
        if (!has_couple && state->staying[0] + state->staying[1] < new_herd->regime->size) {
            status = HS_DIED_OUT;
        }
    }
    state->active = status == HS_LIVING;
    new_herd->heads[rep] = (hs_headcount_t){ .status = status };
}

/* Returns how many there are. */
static uint32_t
put_stallions_first(const hs_batch_t *batch, uint32_t rep)
{
    const uint32_t size = batch->new_herd->regime->size;
    const unsigned shift = batch->model->lane_shift;
    const uint8_t *colts = is_colt(batch, rep, 0);
    uint32_t stallions = 0;
    for (uint32_t place = 0; place < size; place++) {
        stallions += colts[place << shift];
    }
    /* As many mares are among the first places as stallions are among the others. */
    uint32_t *misplaced = batch->new_herd->slots;
    uint32_t count = 0;
    for (uint32_t place = 0; place < size; place++) {
        misplaced[count] = place;
        count += colts[place << shift] != (place < stallions);
    }
    for (uint32_t i = 0; i < count / 2; i++) {
        hs_word_t *mare = new_row(batch, rep, misplaced[i]);
        hs_word_t *stallion = new_row(batch, rep, misplaced[count / 2 + i]);
        for (size_t word = 0; word < batch->model->genome.stride; word++) {
            hs_word_t held = mare[word];
            mare[word] = stallion[word];
            stallion[word] = held;
        }
    }
    for (uint32_t i = 0; batch->model->kinship != NULL && i < count / 2; i++) {
        hs_couple_t *mare = born_to(batch, rep, misplaced[i]), held = *mare;
        hs_couple_t *stallion = born_to(batch, rep, misplaced[count / 2 + i]);
        *mare = *stallion;
        *stallion = held;
    }
    return stallions;
}

/* Leaves it active only if it gave up. */
static void
finish_rep(const hs_batch_t *batch, uint32_t rep)
{
    const hs_model_t *model = batch->model;
    const hs_new_herd_t *new_herd = batch->new_herd;
    const hs_regime_t *regime = new_herd->regime;
    hs_rep_state_t *state = &new_herd->states[rep];
    hs_foal_ledger_t *ledger = hs_ledger_at(model, new_herd->ledgers, rep);
    size_t ledger_bytes = hs_ledger_words(model) * sizeof(uint64_t);
    hs_headcount_t *heads = &new_herd->heads[rep];
    if (state->failed_segment == UINT32_MAX) {
        heads->size = regime->size;
        heads->stallions = regime->random_sex ? put_stallions_first(batch, rep) : regime->stallions;
    } else if (state->feasibility == HS_INFEASIBLE ||
               (!new_herd->founding && !hs_can_fill(batch, rep, true))) {
        /* Its tries were only how it was found to be infeasible, not foals. */
        heads->status = HS_DIED_OUT;
        memset(ledger, 0, ledger_bytes);
    } else {
        /* How far other segments got depends on the threads, so they do not count. */
        heads->status = HS_GAVE_UP;
        memcpy(ledger, hs_ledger_at(model, new_herd->failed_ledgers, rep), ledger_bytes);
    }
    state->active = heads->status == HS_GAVE_UP;
    if (new_herd->founding) {
        ledger->kept = 0;
    } else if (hs_batch_goals(batch, new_herd->herd)[rep].generation < 0) {
        hs_batch_goals(batch, new_herd->herd)[rep].foals += hs_ledger_born(ledger, &model->hazards);
    }
}

static void
finish_herd(const hs_batch_t *batch)
{
    const hs_new_herd_t *new_herd = batch->new_herd;
    /* Only a batch of one has several segments, so all who gave up did so in the same. */
    uint32_t failed_segment = UINT32_MAX;
    for (uint32_t rep = 0; rep < batch->num_reps; rep++) {
        const hs_rep_state_t *state = &new_herd->states[rep];
        if (state->active) {
            finish_rep(batch, rep);
            failed_segment = state->active ? state->failed_segment : failed_segment;
        }
    }
    if (failed_segment != UINT32_MAX) {
        hs_sample_keep_rates(batch, failed_segment);
    }
    uint64_t *since_record = (uint64_t *) hs_batch_ledger(batch, new_herd->herd, 0);
    size_t words = batch->num_reps * hs_ledger_words(batch->model);
    for (size_t word = 0; word < words; word++) {
        since_record[word] += new_herd->ledgers[word];
    }
}

static void
make_herd(hs_batch_t *batch, uint32_t herd, bool founding)
{
    const hs_model_t *model = batch->model;
    hs_new_herd_t *new_herd = batch->new_herd;
    uint32_t generation = batch->next_generation;
    /* Fresh stock joins the parents, not the foals. */
    bool fresh = founding && generation > 0;
    new_herd->herd = herd;
    new_herd->generation = generation;
    new_herd->founding = founding;
    new_herd->panmictic = !founding && hs_herd_is_panmictic(model->scenario, herd, generation);
    new_herd->spec = hs_scenario_herd(model->scenario, herd);
    new_herd->regime = hs_herd_regime(new_herd->spec, founding ? 0 : generation);
    new_herd->feedings = hs_herd_feedings(new_herd->spec, generation, HS_ANY_SEX);
    new_herd->circuits =
        &model->herds[herd]
             .regimes[new_herd->regime - (hs_regime_t *) new_herd->spec->regimes->data];
    new_herd->rows = fresh ? batch->rows : batch->foals;
    new_herd->heads = (fresh ? batch->heads : batch->foal_heads) + herd * model->batch_size;

    if (new_herd->feedings != 0) {
        size_t rows = (size_t) model->capacity * model->batch_size;
        memset(new_herd->fed, 0,
               (rows / 32 + 1) * new_herd->spec->feedings->len * sizeof(uint32_t));
    }
    if (new_herd->regime->num_preferences > 0 || new_herd->regime->best_share > 0) {
        hs_rate_parents(batch);
    }
    for (uint32_t rep = 0; rep < model->batch_size; rep++) {
        prepare_rep(batch, rep);
    }
    hs_fill_herd(batch);
    finish_herd(batch);
}

static bool
is_recorded(const hs_model_t *model, uint32_t generation)
{
    return hs_recorded_generation(model, hs_model_record(model, generation)) == generation;
}

static void
set_sizes(hs_batch_t *self, uint32_t generation)
{
    const hs_scenario_t *scenario = self->model->scenario;
    for (size_t h = 0; h < scenario->herds->len; h++) {
        self->sizes[h] = hs_herd_regime(hs_scenario_herd(scenario, h), generation)->size;
    }
}

void
hs_batch_advance(hs_batch_t *self, hs_totals_t totals)
{
    const hs_model_t *model = self->model;
    const hs_scenario_t *scenario = model->scenario;
    uint32_t generation = self->next_generation;
    size_t step = hs_timeline_step(generation);
    bool on_timeline =
        model->timeline.num_steps > 0 && hs_timeline_generation(scenario, step) == generation;
    self->record = hs_model_record(model, generation);
    self->recorded = is_recorded(model, generation);
    set_sizes(self, generation - (generation > 0));
    if (generation > 0 && is_recorded(model, generation - 1)) {
        hs_batch_clear_ledgers(self);
    }
    if (model->kinship != NULL) {
        hs_open_studbooks(self);
    }
    for (uint32_t h = (uint32_t) scenario->num_herds; generation > 0 && h < scenario->herds->len;
         h++) {
        if (hs_schedule_holds(hs_scenario_herd(scenario, h)->needed, generation)) {
            make_herd(self, h, true);
        }
    }
    for (uint32_t h = 0; h < scenario->num_herds; h++) {
        make_herd(self, h, generation == 0);
        if (generation == 0 && self->new_herd->spec->packs != NULL) {
            hs_sum_caught(self, hs_caught_sum(totals, h));
        }
        if (on_timeline) {
            hs_sum_herd(self, self->new_herd->heads, self->new_herd->ledgers,
                        hs_step_sum(totals, h, step));
        }
    }
    if (model->kinship != NULL) {
        hs_update_studbooks(self);
    }
    set_sizes(self, generation);
    hs_word_t *old = self->rows;
    self->rows = self->foals;
    self->foals = old;
    memcpy(self->heads, self->foal_heads,
           scenario->num_herds * model->batch_size * sizeof(hs_headcount_t));
    self->next_generation++;

    if (model->goal != NULL) {
        hs_watch_goal(self, totals);
    }
    for (size_t h = 0; on_timeline && h < scenario->num_herds; h++) {
        hs_count_lost_alleles(self, h, hs_step_losses(totals, h, step));
    }
    if (self->recorded) {
        hs_take_census(self, totals);
    }
}
