#include "sim/results/write_totals.h"

#include "sim/breed/inbreeding.h"

/* The labels of one kind, in one herd and generation. */
typedef struct {
    const hs_label_t *labels;
    const hs_label_sum_t *sums;
    uint64_t living;
    double wholes[HS_FIRST_LABEL_ROW];
} label_sums_t;

static inline label_sums_t
label_sums(const hs_model_t *model, const uint64_t *words, hs_label_kind_t kind)
{
    const hs_herd_sum_t *sum = (const void *) words;
    const hs_label_sum_t *sums = (const void *) (words + model->totals.labels);
    return (label_sums_t){ hs_label_of(&model->labels, kind, 0),
                           sums + model->labels.first[kind],
                           sum->living,
                           { [HS_ROW_COPIES] = 2 * (double) sum->horses,
                             [HS_ROW_X_COPIES] = (double) (2 * sum->horses - sum->stallions),
                             [HS_ROW_HORSES] = (double) sum->horses } };
}

static inline double
frequency(const label_sums_t *self, size_t i)
{
    return (double) self->sums[i].sum / self->wholes[self->labels[i].whole];
}

static inline double
spread(const label_sums_t *self, size_t i)
{
    return sqrt(hs_scaled_variance(&self->sums[i], self->living)) /
           self->wholes[self->labels[i].whole];
}

static double
mean(const hs_number_sum_t *number, hs_real_sum_t sum)
{
    return hs_real_value(sum) / (double) number->herds;
}

static double
deviation(const hs_number_sum_t *number, hs_real_sum_t squares)
{
    double variance =
        mean(number, squares) - mean(number, number->means) * mean(number, number->means);
    return variance < 0 ? 0 : sqrt(variance);
}

static bool
has_band(const hs_model_t *model, size_t herd, size_t number)
{
    const hs_pool_t *pool = hs_scenario_herd(model->scenario, herd)->pool;
    return number < HS_NUM_STATS && hs_pool_stat_band(pool, (hs_stat_t) number).given;
}

static double
effective_size(const hs_number_sum_t *inbreeding, uint32_t generation)
{
    return hs_inbreeding_size(mean(inbreeding, inbreeding->means), generation);
}

/* A gene's only allele is not searched for. */
static uint64_t
step_fixed(const hs_labels_t *labels, const hs_herd_sum_t *sum, const uint64_t *losses,
           size_t allele)
{
    size_t count = labels->first[HS_PAIRS];
    const hs_label_t *own = hs_label_at(labels, allele);
    bool has_rival = (allele > 0 && own[-1].gene == own->gene) ||
                     (allele + 1 < count && own[1].gene == own->gene);
    return has_rival ? losses[count + allele] : sum->living;
}

/* Of one herd in one recorded generation or step of the timeline; or all of a dataset of rank 1.
 * The locals are what the rows of datasets.def may name. */
static void
put_row(const hs_schema_t *schema, hs_totals_t totals, hs_dataset_t dataset, size_t herd,
        size_t record, size_t count, void *restrict row)
{
    const hs_model_t *model = schema->model;
    bool by_step = hs_datasets[dataset].axes[1] == HS_AXIS_TIMELINE;
    const hs_herd_sum_t *sum =
        by_step ? hs_step_sum(totals, herd, record) : hs_herd_sum(totals, herd, record);
    /* A step has no sums of labels or lines. */
    const uint64_t *words = by_step ? totals.words : (const uint64_t *) sum;
    const label_sums_t alleles = label_sums(model, words, HS_ALLELES);
    const label_sums_t pairs = label_sums(model, words, HS_PAIRS);
    const label_sums_t outcomes = label_sums(model, words, HS_OUTCOMES);
    const hs_line_sum_t *lines = (const void *) (words + model->totals.lines);
    const hs_number_sum_t *numbers = lines->numbers;
    switch (dataset) {
#define SUMMED(id, name, item, domain, when, axes, value)                                          \
    case id:                                                                                       \
        HS_PUT_##item(row, schema->item_bytes[id], count, value) break;
#include "sim/results/datasets.def"
    default:
        g_assert_not_reached();
    }
}

static void
write_dataset(hs_sink_t *sink, hs_totals_t totals, hs_dataset_t dataset)
{
    enum { BUFFER_BYTES = 64 << 10 };
    const hs_schema_t *schema = sink->schema;
    bool by_herd = hs_datasets[dataset].rank > 1;
    hs_dataset_t second = hs_datasets[dataset].axes[1];
    bool by_record = by_herd && (second == HS_AXIS_GENERATION || second == HS_AXIS_TIMELINE);
    size_t row_bytes = (size_t) hs_schema_bytes(schema, dataset, by_herd + by_record);
    size_t count = row_bytes / schema->item_bytes[dataset];
    size_t num_records = by_record ? schema->lengths[second] : 1;
    size_t num_rows = by_herd ? schema->lengths[HS_AXIS_HERD] * num_records : 1;
    g_autofree char *buffer = g_malloc(BUFFER_BYTES + row_bytes);
    for (size_t row = 0, used = 0; count > 0 && row < num_rows;) {
        put_row(schema, totals, dataset, row / num_records, row % num_records, count,
                buffer + used);
        used += row_bytes;
        if (++row == num_rows || used >= BUFFER_BYTES) {
            hs_sink_write(sink, dataset, (uint64_t) row * row_bytes - used, buffer, used);
            used = 0;
        }
    }
}

void
hs_write_totals(hs_sink_t *sink, hs_totals_t totals, int threads)
{
#pragma omp parallel for schedule(dynamic) num_threads(threads) if (totals.layout->size > 1 << 16)
    for (int dataset = 0; dataset < HS_NUM_DATASETS; dataset++) {
        if (hs_datasets[dataset].fill == HS_FILL_SUMMED && sink->schema->item_bytes[dataset] > 0) {
            write_dataset(sink, totals, dataset);
        }
    }
}
