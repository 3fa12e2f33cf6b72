#include "sim/breed/generation.h"

#include "sim/breed/breeders.h"
#include "sim/breed/census.h"
#include "sim/breed/feasibility.h"
#include "sim/breed/fill.h"
#include "sim/breed/losses.h"
#include "sim/breed/preference.h"
#include "sim/breed/streams.h"

static hs_word_t *
new_row(const hs_batch_t *batch, uint32_t member, uint32_t place)
{
    const hs_filling_t *filling = batch->filling;
    return filling->rows +
           hs_batch_row_number(batch, filling->herd, member, place) * batch->model->genome.stride;
}

static uint8_t *
is_colt(const hs_batch_t *batch, uint32_t member, uint32_t place)
{
    return &batch->filling
                ->is_colt[hs_batch_row_number(batch, batch->filling->herd, member, place)];
}

/* A herd without founders starts once the herds that it takes parents from have. */
static hs_herd_status_t
starting_status(const hs_batch_t *batch, uint32_t member)
{
    const hs_filling_t *filling = batch->filling;
    if (member >= batch->members || filling->regime->size == 0) {
        return HS_NOT_STARTED;
    }
    if (filling->founding) {
        return HS_LIVING;
    }
    hs_herd_status_t status = hs_batch_heads(batch, filling->herd)[member].status;
    if (status == HS_NOT_STARTED &&
        hs_batch_heads(batch, filling->regime->sires_from)[member].status != HS_NOT_STARTED &&
        hs_batch_heads(batch, filling->regime->dams_from)[member].status != HS_NOT_STARTED) {
        return HS_LIVING;
    }
    return status;
}

/* Moves a random `count` of the places from `first` on, out of `total`, to the new places from
 * `to`. */
static void
move_staying(const hs_batch_t *batch, uint32_t member, uint32_t first, uint32_t total,
             uint32_t count, uint32_t to, hs_bulk_random_t *random)
{
    /* Chosen first and moved after, so that no branch depends on a random number. */
    uint32_t *chosen = batch->filling->slots;
    for (uint32_t place = first, taken = 0; taken < count; place++, total--) {
        chosen[taken] = place;
        taken += hs_bulk_random_below(random, total) < count - taken;
    }
    for (uint32_t i = 0; i < count; i++) {
        const hs_word_t *old = hs_batch_row(batch, batch->filling->herd, member, chosen[i]);
        hs_word_t *row = new_row(batch, member, to + i);
        for (size_t word = 0; word < batch->model->genome.stride; word += 2) {
            memcpy(row + word, old + word, 2 * sizeof *row);
        }
    }
}

static void
keep_older_horses(const hs_batch_t *batch, uint32_t member)
{
    const hs_regime_t *regime = batch->filling->regime;
    hs_member_t *state = &batch->filling->states[member];
    hs_headcount_t old = hs_batch_heads(batch, batch->filling->herd)[member];
    hs_bulk_random_t random;
    hs_bulk_random_init(&random, batch, member, HS_FOR_STAYING, 0);
    uint32_t present[2] = { old.stallions, old.size - old.stallions };
    uint32_t room[2] = { regime->stallions, regime->size - regime->stallions };
    /* A herd that shrinks lets older horses go too, so that its foals keep their share. */
    double share = (1 - regime->replace) * MIN(1, (double) regime->size / MAX(old.size, 1));
    for (int sex = 0; sex < 2; sex++) {
        uint32_t most = regime->coin ? regime->size - state->staying[0] : room[sex];
        uint32_t staying = (uint32_t) (share * present[sex] + hs_bulk_random_uniform(&random));
        state->staying[sex] = MIN(MIN(staying, present[sex]), most);
    }
    state->first_mare = regime->coin ? state->staying[0] : regime->stallions;
    move_staying(batch, member, 0, present[0], state->staying[0], 0, &random);
    move_staying(batch, member, present[0], present[1], state->staying[1], state->first_mare,
                 &random);
    for (uint32_t place = 0; regime->coin && place < state->staying[0] + state->staying[1];
         place++) {
        *is_colt(batch, member, place) = place < state->staying[0];
    }
}

/* A herd whose fresh stock could not be caught gives up with it, and takes over its tries. */
static bool
lacks_fresh_stock(const hs_batch_t *batch, uint32_t member)
{
    const hs_filling_t *filling = batch->filling;
    const hs_scenario_t *scenario = batch->model->scenario;
    const GArray *migrations = filling->spec->migrations;
    for (size_t i = 0; i < migrations->len; i++) {
        const hs_migration_t *migration = &g_array_index(migrations, hs_migration_t, i);
        if (migration->from >= scenario->num_herds &&
            hs_schedule_holds(migration->quota.when, filling->generation) &&
            hs_batch_heads(batch, migration->from)[member].status == HS_GAVE_UP) {
            const hs_foal_ledger_t *stock = hs_batch_ledger(batch, migration->from, member);
            hs_foal_ledger_t *own = hs_batch_ledger(batch, filling->herd, member);
            own->sample_kept = stock->sample_kept;
            own->sample_tried = stock->sample_tried;
            return true;
        }
    }
    return false;
}

static void
prepare_member(const hs_batch_t *batch, uint32_t member)
{
    const hs_filling_t *filling = batch->filling;
    hs_member_t *state = &filling->states[member];
    hs_herd_status_t status = starting_status(batch, member);
    *state = (hs_member_t){ .breeders = state->breeders,
                            .classes = { state->classes[0], state->classes[1] },
                            .failed_segment = UINT32_MAX };
    if (status == HS_LIVING && !filling->founding && !filling->panmictic &&
        lacks_fresh_stock(batch, member)) {
        status = HS_GAVE_UP;
    }
    if (status == HS_LIVING && !filling->founding) {
        if (filling->regime->replace < 1) {
            keep_older_horses(batch, member);
        }
        hs_headcount_t old = hs_batch_heads(batch, filling->herd)[member];
        bool has_couple = old.stallions > 0 && old.stallions < old.size;
        if (!filling->panmictic) {
            hs_choose_breeders(batch, member);
            has_couple =
                state->breeders.count[HS_FROM_SIRE] > 0 && state->breeders.count[HS_FROM_DAM] > 0;
        }
        if (!has_couple && state->staying[0] + state->staying[1] < filling->regime->size) {
            status = HS_DIED_OUT;
        }
    }
    state->active = status == HS_LIVING;
    filling->heads[member] = (hs_headcount_t){ .status = status };
}

/* Returns how many there are. */
static uint32_t
put_stallions_first(const hs_batch_t *batch, uint32_t member)
{
    const uint32_t size = batch->filling->regime->size;
    const unsigned shift = batch->model->lane_shift;
    const uint8_t *colts = is_colt(batch, member, 0);
    uint32_t stallions = 0;
    for (uint32_t place = 0; place < size; place++) {
        stallions += colts[place << shift];
    }
    /* As many mares are among the first places as stallions are among the others. */
    uint32_t *misplaced = batch->filling->slots;
    uint32_t count = 0;
    for (uint32_t place = 0; place < size; place++) {
        misplaced[count] = place;
        count += colts[place << shift] != (place < stallions);
    }
    for (uint32_t i = 0; i < count / 2; i++) {
        hs_word_t *mare = new_row(batch, member, misplaced[i]);
        hs_word_t *stallion = new_row(batch, member, misplaced[count / 2 + i]);
        for (size_t word = 0; word < batch->model->genome.stride; word++) {
            hs_word_t held = mare[word];
            mare[word] = stallion[word];
            stallion[word] = held;
        }
    }
    return stallions;
}

/* Leaves it active only if it gave up. */
static void
finish_member(const hs_batch_t *batch, uint32_t member)
{
    const hs_model_t *model = batch->model;
    const hs_filling_t *filling = batch->filling;
    const hs_regime_t *regime = filling->regime;
    hs_member_t *state = &filling->states[member];
    hs_foal_ledger_t *ledger = hs_member_ledger(model, filling->ledgers, member);
    size_t ledger_bytes = hs_ledger_words(model) * sizeof(uint64_t);
    hs_headcount_t *heads = &filling->heads[member];
    if (state->failed_segment == UINT32_MAX) {
        heads->size = regime->size;
        heads->stallions = regime->coin ? put_stallions_first(batch, member) : regime->stallions;
    } else if (state->feasibility == HS_INFEASIBLE ||
               (!filling->founding && !hs_can_fill(batch, member, true))) {
        /* Its tries were only how it was found to be infeasible, not foals. */
        heads->status = HS_DIED_OUT;
        memset(ledger, 0, ledger_bytes);
    } else {
        /* How far other segments got depends on the threads, so they do not count. */
        heads->status = HS_GAVE_UP;
        memcpy(ledger, hs_member_ledger(model, filling->failed_ledgers, member), ledger_bytes);
    }
    state->active = heads->status == HS_GAVE_UP;
    if (filling->founding) {
        ledger->kept = 0;
    } else if (filling->herd == model->scenario->goal.herd && batch->goal[member].generation < 0) {
        batch->goal[member].foals += hs_ledger_born(ledger, &model->hazards);
    }
}

static void
finish_herd(const hs_batch_t *batch)
{
    const hs_filling_t *filling = batch->filling;
    /* Only a batch of one has several segments, so all who gave up did so in the same. */
    uint32_t failed_segment = UINT32_MAX;
    for (uint32_t member = 0; member < batch->members; member++) {
        const hs_member_t *state = &filling->states[member];
        if (state->active) {
            finish_member(batch, member);
            failed_segment = state->active ? state->failed_segment : failed_segment;
        }
    }
    if (failed_segment != UINT32_MAX) {
        hs_sample_keep_rates(batch, failed_segment);
    }
    uint64_t *since_record = (uint64_t *) hs_batch_ledger(batch, filling->herd, 0);
    size_t words = batch->members * hs_ledger_words(batch->model);
    for (size_t word = 0; word < words; word++) {
        since_record[word] += filling->ledgers[word];
    }
}

static void
make_herd(hs_batch_t *batch, uint32_t herd, bool founding)
{
    const hs_model_t *model = batch->model;
    hs_filling_t *filling = batch->filling;
    uint32_t generation = batch->next_generation;
    /* Fresh stock joins the parents, not the foals. */
    bool fresh = founding && generation > 0;
    filling->herd = herd;
    filling->generation = generation;
    filling->founding = founding;
    filling->panmictic = !founding && hs_herd_is_panmictic(model->scenario, herd, generation);
    filling->spec = hs_scenario_herd(model->scenario, herd);
    filling->regime = hs_herd_regime(filling->spec, founding ? 0 : generation);
    filling->feedings = hs_herd_feedings(filling->spec, generation, HS_ANY_SEX);
    filling->circuits =
        &model->herds[herd].regimes[filling->regime - (hs_regime_t *) filling->spec->regimes->data];
    filling->rows = fresh ? batch->rows : batch->foals;
    filling->heads = (fresh ? batch->heads : batch->foal_heads) + herd * model->batch_size;

    if (filling->regime->num_preferences > 0 || filling->regime->best_share > 0) {
        hs_rate_parents(batch);
    }
    for (uint32_t member = 0; member < model->batch_size; member++) {
        prepare_member(batch, member);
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
    for (uint32_t h = (uint32_t) scenario->num_herds; generation > 0 && h < scenario->herds->len;
         h++) {
        if (hs_schedule_holds(hs_scenario_herd(scenario, h)->needed, generation)) {
            make_herd(self, h, true);
        }
    }
    for (uint32_t h = 0; h < scenario->num_herds; h++) {
        make_herd(self, h, generation == 0);
        if (on_timeline) {
            hs_sum_herd(self, self->filling->heads, self->filling->ledgers,
                        hs_step_sum(totals, h, step));
        }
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
        hs_count_losses(self, h, hs_step_losses(totals, h, step));
    }
    if (self->recorded) {
        hs_take_census(self, totals);
    }
}
