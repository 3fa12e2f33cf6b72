/* The sums over all replicates, as the shares and counts that the file holds. */
#include "sim/breed/inbreeding.h"
#include "sim/results/draft.h"

/* One herd in one recorded generation, or in one step of the timeline. */
typedef struct {
    const hs_model_t *model;
    hs_totals_t totals;
    size_t herd, record;
} cell_t;

static double
deviation(double mean, double mean_square)
{
    double variance = mean_square - mean * mean;
    return variance < 0 ? 0 : sqrt(variance);
}

static void
put_labels(cell_t cell, hs_dataset_t set, size_t item_bytes, void *row)
{
    const hs_labels_t *labels = &cell.model->labels;
    size_t kind = (set - HS_DATA_FREQUENCY) % HS_NUM_LABEL_KINDS;
    const hs_herd_sum_t *herd = hs_herd_sum(cell.totals, cell.herd, cell.record);
    const hs_label_sum_t *sums = hs_label_sums(cell.totals, cell.herd, cell.record);
    const double wholes[] = { [HS_ROW_COPIES] = 2 * (double) herd->horses,
                              [HS_ROW_X_COPIES] = (double) (2 * herd->horses - herd->stallions),
                              [HS_ROW_HORSES] = (double) herd->horses };
    for (size_t k = labels->first[kind], i = 0; k < labels->first[kind + 1]; k++, i++) {
        double whole = wholes[hs_label_at(labels, k)->whole];
        if (set < HS_DATA_SPREAD) {
            ((double *) row)[i] = (double) sums[k].sum / whole;
        } else if (set < HS_DATA_LOST) {
            /* In whole numbers, because the two terms nearly cancel in a large herd. */
            __uint128_t scaled = (__uint128_t) sums[k].squares * herd->living -
                                 (__uint128_t) sums[k].sum * sums[k].sum;
            ((double *) row)[i] =
                sqrt(scaled >> 64 ? (double) scaled : (double) (uint64_t) scaled) / whole;
        } else {
            hs_put_unsigned(row, item_bytes, i, set < HS_DATA_FIXED ? sums[k].lost : sums[k].fixed);
        }
    }
}

static double
number_mean(cell_t cell, size_t number)
{
    const hs_number_sum_t *sum = &hs_line_sum(cell.totals, cell.herd, cell.record)->numbers[number];
    return hs_real_value(sum->means) / (double) sum->herds;
}

static double
number_item(cell_t cell, hs_dataset_t set, size_t number)
{
    const hs_number_sum_t *sum = &hs_line_sum(cell.totals, cell.herd, cell.record)->numbers[number];
    double herds = (double) sum->herds;
    const hs_pool_t *pool = hs_scenario_herd(cell.model->scenario, cell.herd)->pool;
    switch (set) {
    case HS_DATA_NUMBER_SPREAD:
        return deviation(number_mean(cell, number), hs_real_value(sum->squared_means) / herds);
    case HS_DATA_NUMBER_DEVIATION:
        return deviation(number_mean(cell, number), hs_real_value(sum->mean_squares) / herds);
    case HS_DATA_NUMBER_IN_BAND:
        return number < HS_NUM_STATS && hs_pool_stat_band(pool, (hs_stat_t) number).given
                   ? hs_real_value(sum->in_band) / herds
                   : NAN;
    default:
        return number_mean(cell, number);
    }
}

static void
put_herd(const hs_herd_sum_t *herd, hs_dataset_t set, size_t item_bytes, size_t row_bytes,
         void *row)
{
    if (set == HS_DATA_LOST_BY_GENE) {
        memcpy(row, herd->lost, row_bytes);
    } else {
        hs_put_unsigned(row, item_bytes, 0, ((const uint64_t *) herd)[set - HS_DATA_LIVING]);
    }
}

static void
put_step(cell_t cell, hs_dataset_t set, size_t item_bytes, size_t row_bytes, void *row)
{
    if (set != HS_DATA_LOST + HS_ALLELES) {
        put_herd(hs_step_sum(cell.totals, cell.herd, cell.record), set, item_bytes, row_bytes, row);
        return;
    }
    const uint64_t *losses = hs_step_losses(cell.totals, cell.herd, cell.record);
    for (size_t allele = 0; allele < row_bytes / item_bytes; allele++) {
        hs_put_unsigned(row, item_bytes, allele, losses[allele]);
    }
}

static void
put_row(cell_t cell, hs_dataset_t set, size_t item_bytes, size_t row_bytes, void *row)
{
    if (set >= HS_DATA_TIMELINE) {
        put_step(cell, hs_timeline_datasets[set - HS_DATA_TIMELINE], item_bytes, row_bytes, row);
    } else if (set < HS_DATA_LIVING) {
        put_labels(cell, set, item_bytes, row);
    } else if (set <= HS_DATA_LOST_BY_GENE) {
        put_herd(hs_herd_sum(cell.totals, cell.herd, cell.record), set, item_bytes, row_bytes, row);
    } else if (set == HS_DATA_HUE_HORSES) {
        memcpy(row, hs_line_sum(cell.totals, cell.herd, cell.record)->hues, row_bytes);
    } else if (set == HS_DATA_EFFECTIVE_SIZE) {
        *(double *) row = hs_size_as_inbred(number_mean(cell, HS_NUMBER_INBREEDING),
                                            hs_recorded_generation(cell.model, cell.record));
    } else {
        for (size_t number = 0; number < HS_NUM_NUMBERS; number++) {
            ((double *) row)[number] = number_item(cell, set, number);
        }
    }
}

static void
write_by_herd_and_generation(hs_sink_t *sink, hs_totals_t totals, hs_dataset_t set)
{
    enum { BUFFER_BYTES = 64 << 10 };
    const hs_schema_t *schema = sink->schema;
    size_t row_bytes = hs_schema_bytes(schema, set, 2);
    size_t num_records = schema->lengths[hs_datasets[set].axes[1]];
    size_t num_rows = row_bytes > 0 ? schema->lengths[HS_AXIS_HERD] * num_records : 0;
    g_autofree char *buffer = g_malloc(BUFFER_BYTES + row_bytes);
    for (size_t row = 0, used = 0; row < num_rows;) {
        cell_t cell = { schema->model, totals, row / num_records, row % num_records };
        put_row(cell, set, schema->item_bytes[set], row_bytes, buffer + used);
        used += row_bytes;
        if (++row == num_rows || used >= BUFFER_BYTES) {
            hs_sink_write(sink, set, row * row_bytes - used, buffer, used);
            used = 0;
        }
    }
}

static void
write_histogram(hs_sink_t *sink, hs_dataset_t set, const uint64_t *counts)
{
    size_t bytes = hs_schema_bytes(sink->schema, set, 0);
    g_autofree void *items = g_malloc(bytes);
    for (size_t i = 0; i < sink->schema->lengths[hs_datasets[set].axes[0]]; i++) {
        hs_put_unsigned(items, sink->schema->item_bytes[set], i, counts[i]);
    }
    hs_sink_write(sink, set, 0, items, bytes);
}

void
hs_write_totals(hs_sink_t *sink, hs_totals_t totals, int threads)
{
#pragma omp parallel for schedule(dynamic) num_threads(threads) if (totals.layout->size > 1 << 16)
    for (int set = HS_DATA_FREQUENCY; set < HS_DATA_FST; set++) {
        write_by_herd_and_generation(sink, totals, set);
    }
    size_t num_records =
        sink->schema->item_bytes[HS_DATA_FST] > 0 ? totals.layout->num_recorded : 0;
    g_autofree double *fst = g_new(double, num_records);
    for (size_t record = 0; record < num_records; record++) {
        const hs_fst_sum_t *sum = hs_fst_sum(totals, record);
        fst[record] = hs_real_value(sum->between) / hs_real_value(sum->whole);
    }
    hs_sink_write(sink, HS_DATA_FST, 0, fst, num_records * sizeof *fst);
    write_histogram(sink, HS_DATA_GOAL_BY_GENERATION,
                    totals.words + totals.layout->goal_generations);
    write_histogram(sink, HS_DATA_GOAL_BY_FOALS, totals.words + totals.layout->goal_foals);
    for (size_t herd = 0; herd < sink->schema->lengths[HS_AXIS_HERD]; herd++) {
        hs_write_text(sink, HS_DATA_SELF_TEST, herd, "");
    }
}

void
hs_write_text(hs_sink_t *sink, hs_dataset_t set, uint64_t index, const char *text)
{
    size_t bytes = sink->schema->item_bytes[set];
    if (bytes == 0) {
        return;
    }
    g_autofree char *item = g_malloc0(bytes);
    const char *end = NULL;
    g_utf8_validate_len(text, MIN(strlen(text), bytes - 1), &end);
    memcpy(item, text, (size_t) (end - text));
    hs_sink_write(sink, set, index * bytes, item, bytes);
}

void
hs_write_check(hs_sink_t *sink, size_t check, const hs_check_result_t *result)
{
    for (unsigned number = 0; number < HS_NUM_CHECK_NUMBERS; number++) {
        hs_dataset_t set = HS_DATA_CHECK_NUMBERS + number;
        double real = result->numbers[number];
        uint64_t whole = hs_datasets[set].item == HS_UNSIGNED ? (uint64_t) real : 0;
        hs_sink_write(sink, set, check * sizeof real,
                      hs_datasets[set].item == HS_UNSIGNED ? (void *) &whole : &real, sizeof real);
    }
    hs_write_text(sink, HS_DATA_CHECK_VERDICT, check, hs_verdict_names[result->verdict]);
    hs_write_text(sink, HS_DATA_CHECK_EXPLANATION, check, result->explanation);
}
