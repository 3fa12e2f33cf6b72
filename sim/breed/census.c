#include "sim/breed/census.h"

#include "sim/breed/fst.h"
#include "sim/breed/line_census.h"
#include "sim/breed/spans.h"

static void
count_horses(hs_batch_t *batch, size_t herd)
{
    const hs_labels_t *labels = &batch->model->labels;
    size_t num_reps = batch->model->batch_size;
    memset(hs_batch_counts(batch, herd, 0), 0, labels->num_rows * num_reps * sizeof(uint32_t));
    for (size_t rep = 0; rep < num_reps; rep++) {
        hs_headcount_t heads = hs_batch_heads(batch, herd)[rep];
        hs_batch_counts(batch, herd, HS_ROW_HORSES)[rep] = heads.size;
        hs_batch_counts(batch, herd, HS_ROW_COPIES)[rep] = 2 * heads.size;
        hs_batch_counts(batch, herd, HS_ROW_X_COPIES)[rep] = 2 * heads.size - heads.stallions;
    }
    /* A lone replicate is shared among workers, and has most of the pairs if it is large. */
    memset(batch->workers->tile.counted, batch->model->lane_shift == 0 ? 0xff : 0,
           hs_row_words(labels) * sizeof(uint64_t));
    const bool has_lines = batch->model->scenario->bloodlines;
    if (has_lines) {
        hs_start_line_census(batch, herd);
    }
    hs_count_herd(batch, herd, labels->circuit, labels->num_rows, hs_batch_counts(batch, herd, 0),
                  has_lines ? hs_measure_lines : NULL);
}

void
hs_sum_herd(const hs_batch_t *batch, const hs_headcount_t *heads, uint64_t *ledgers,
            hs_herd_sum_t *sum)
{
    const hs_hazards_t *hazards = &batch->model->hazards;
    for (size_t rep = 0; rep < batch->num_reps; rep++) {
        const hs_foal_ledger_t *ledger = hs_ledger_at(batch->model, ledgers, rep);
        sum->living += heads[rep].status == HS_LIVING;
        sum->died_out += heads[rep].status == HS_DIED_OUT;
        sum->gave_up += heads[rep].status == HS_GAVE_UP;
        sum->horses += heads[rep].size;
        sum->stallions += heads[rep].stallions;
        sum->sold += ledger->sold;
        sum->born += batch->record == 0 ? 0 : hs_ledger_born(ledger, hazards);
        sum->stuck_kept += ledger->sample_kept;
        sum->stuck_tried += ledger->sample_tried;
        for (size_t cause = 0; cause < hazards->causes->len; cause++) {
            sum->lost[cause] += ledger->lost[cause];
        }
    }
}

static void
sum_check(const hs_batch_t *batch, size_t index, hs_check_sum_t *sum)
{
    const hs_model_t *model = batch->model;
    const hs_check_t *check = hs_scenario_check(model->scenario, index);
    const uint32_t *counters = hs_batch_counts(
        batch, check->herd, model->labels.first_counter_row + HS_CHECK_COUNTERS * index);
    for (size_t rep = 0; rep < batch->num_reps; rep++) {
        hs_herd_status_t status = hs_batch_heads(batch, check->herd)[rep].status;
        /* A herd that died out has lost every allele. */
        if (status != HS_LIVING && !(status == HS_DIED_OUT && check->kind == HS_CHECK_LOST)) {
            continue;
        }
        uint64_t horses = counters[HS_COUNTER_ALL * model->batch_size + rep];
        uint64_t k = counters[HS_COUNTER_ONCE * model->batch_size + rep];
        uint64_t n = horses;
        uint64_t squared_copies = horses;
        if (check->kind == HS_CHECK_ALLELE) {
            uint64_t single = check->gene->sex_linked
                                  ? counters[HS_COUNTER_STALLIONS * model->batch_size + rep]
                                  : 0;
            k += counters[HS_COUNTER_TWICE * model->batch_size + rep];
            n = 2 * horses - single;
            squared_copies = 4 * horses - 3 * single;
        } else if (check->kind == HS_CHECK_LOST) {
            k = k == 0;
            n = squared_copies = 1;
        }
        hs_check_sum_add(sum, k, n, horses, squared_copies);
    }
}

static void
sum_fst(const hs_batch_t *batch, hs_fst_sum_t *sum)
{
    const hs_labels_t *labels = &batch->model->labels;
    size_t num_herds = batch->model->scenario->num_herds;
    size_t num_reps = batch->num_reps;
    g_autofree uint64_t *squares = g_new0(uint64_t, 2 * num_herds * num_reps);
    uint64_t *homozygotes = squares + num_herds * num_reps;
    uint64_t pooled_squares[HS_MAX_BATCH] = { 0 };
    size_t num_genes = 0;
    for (size_t k = 0; k < labels->first[HS_PAIRS]; k++) {
        const hs_label_t *allele = hs_label_at(labels, k);
        if (allele->gene->sex_linked) {
            continue;
        }
        num_genes += k == 0 || allele[-1].gene != allele->gene;
        uint32_t pooled[HS_MAX_BATCH] = { 0 };
        for (size_t herd = 0; herd < num_herds; herd++) {
            const uint32_t *copies = hs_batch_counts(batch, herd, HS_FIRST_LABEL_ROW + k);
#pragma omp simd
            for (size_t m = 0; m < num_reps; m++) {
                pooled[m] += copies[m];
                squares[herd * num_reps + m] += (uint64_t) copies[m] * copies[m];
            }
            const uint32_t *same =
                hs_batch_counts(batch, herd, HS_FIRST_LABEL_ROW + allele->homozygote);
            for (size_t m = 0; allele->homozygote >= 0 && m < num_reps; m++) {
                homozygotes[herd * num_reps + m] += same[m];
            }
        }
        for (size_t m = 0; m < num_reps; m++) {
            pooled_squares[m] += (uint64_t) pooled[m] * pooled[m];
        }
    }
    for (size_t m = 0; m < num_reps; m++) {
        hs_fst_herd_t herds[HS_MAX_HERDS];
        for (size_t herd = 0; herd < num_herds; herd++) {
            uint64_t horses = hs_batch_heads(batch, herd)[m].size;
            herds[herd] = (hs_fst_herd_t){ (double) horses, (double) squares[herd * num_reps + m],
                                           2.0 * (double) (num_genes * horses -
                                                           homozygotes[herd * num_reps + m]) };
        }
        hs_fst_parts_t parts =
            hs_fst_parts(herds, num_herds, num_genes, (double) pooled_squares[m]);
        if (parts.compared) {
            hs_real_add(&sum->between, parts.a);
            hs_real_add(&sum->whole, parts.a + parts.b + parts.c);
        }
    }
}

void
hs_take_census(hs_batch_t *batch, hs_totals_t totals)
{
    const hs_model_t *model = batch->model;
    const hs_scenario_t *scenario = model->scenario;
    for (size_t herd = 0; herd < scenario->num_herds; herd++) {
        count_horses(batch, herd);
        batch->kernel->sum_up(&model->labels, batch->workers->tile.counted,
                              hs_batch_counts(batch, herd, 0), model->batch_size,
                              hs_label_sums(totals, herd, batch->record));
        hs_sum_herd(batch, hs_batch_heads(batch, herd),
                    (uint64_t *) hs_batch_ledger(batch, herd, 0),
                    hs_herd_sum(totals, herd, batch->record));
        if (scenario->bloodlines) {
            hs_finish_line_census(batch, herd, hs_line_sum(totals, herd, batch->record));
        }
    }
    for (size_t index = 0; index < scenario->checks->len; index++) {
        if (hs_scenario_check(scenario, index)->generation == batch->next_generation - 1) {
            sum_check(batch, index, hs_check_sum(totals, index));
        }
    }
    if (scenario->num_herds > 1) {
        sum_fst(batch, hs_fst_sum(totals, batch->record));
    }
}

static void
watch_herd(hs_batch_t *batch, uint32_t herd, hs_totals_t totals)
{
    const hs_scenario_t *scenario = batch->model->scenario;
    uint64_t *by_generations =
        &totals.words[totals.layout->goal_generations + herd * (scenario->generations + 1ULL)];
    uint64_t *by_foals =
        &totals.words[totals.layout->goal_foals + (size_t) herd * HS_NUM_FOAL_BINS];
    uint32_t matching[HS_MAX_BATCH] = { 0 };
    hs_count_herd(batch, herd, batch->model->goal, 1, matching, NULL);
    for (size_t rep = 0; rep < batch->num_reps; rep++) {
        hs_goal_state_t *state = &hs_batch_goals(batch, herd)[rep];
        uint32_t size = hs_batch_heads(batch, herd)[rep].size;
        /* The slack lets 90% of 40 be 36, whichever way the product rounds. */
        if (state->generation < 0 && size > 0 &&
            matching[rep] >= scenario->goal.reach * size - 1e-6) {
            state->generation = batch->next_generation - 1;
            by_generations[state->generation]++;
            by_foals[hs_foal_bin(state->foals)]++;
        }
    }
}

void
hs_watch_goal(hs_batch_t *batch, hs_totals_t totals)
{
    for (uint32_t herd = 0; herd < batch->model->scenario->num_herds; herd++) {
        watch_herd(batch, herd, totals);
    }
}
