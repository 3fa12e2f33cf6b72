#include "sim/results/recorder.h"

#include "core/system/memory.h"
#include "sim/results/record_horses.h"

enum { WINDOW_BYTES = 8 << 20 };

/* A batch's generations are gathered in a window, so that they are written in few, long pieces. */
struct hs_recorder {
    hs_sink_t *sink;
    size_t window; /* recorded generations */
    size_t first_record, num_records;
    struct buffer {
        hs_dataset_t dataset;
        size_t row_items, row_bytes;
        char *rows; /* by replicate, herd and generation in the window */
    } buffers[HS_NUM_DATASETS], *end;
};

hs_recorder_t *
hs_recorder_new(hs_sink_t *sink)
{
    const hs_schema_t *schema = sink->schema;
    hs_recorder_t *self = g_new0(hs_recorder_t, 1);
    self->sink = sink;
    size_t rows = MIN(schema->model->batch_size, schema->lengths[HS_AXIS_REPLICATE]) *
                  schema->lengths[HS_AXIS_HERD];
    size_t record_bytes = 1;
    self->end = self->buffers;
    for (hs_dataset_t dataset = 0; dataset < HS_NUM_DATASETS; dataset++) {
        size_t bytes = (size_t) hs_schema_bytes(schema, dataset, 3);
        if (hs_datasets[dataset].fill == HS_FILL_KEPT && bytes > 0) {
            *self->end++ =
                (struct buffer){ dataset, bytes / schema->item_bytes[dataset], bytes, NULL };
            record_bytes += rows * bytes;
        }
    }
    self->window = CLAMP(WINDOW_BYTES / record_bytes, 1, schema->lengths[HS_AXIS_GENERATION]);
    for (struct buffer *buffer = self->buffers; buffer < self->end; buffer++) {
        buffer->rows = hs_allocate(rows * self->window * buffer->row_bytes);
    }
    return self;
}

void
hs_recorder_free(hs_recorder_t *self)
{
    for (struct buffer *buffer = self->buffers; buffer < self->end; buffer++) {
        hs_release(buffer->rows);
    }
    g_free(self);
}

/* How many of the batch's replicates the file keeps. */
static uint32_t
kept_replicates(const hs_schema_t *schema, const hs_batch_t *batch)
{
    uint64_t kept = schema->lengths[HS_AXIS_REPLICATE];
    return (uint32_t) MIN(batch->num_reps, kept - MIN(kept, batch->first_replicate));
}

/* The locals are what the rows of datasets.def may name. */
static inline __attribute__((always_inline)) void
put_row(const hs_batch_t *batch, size_t herd, size_t rep, hs_dataset_t dataset, size_t item_bytes,
        size_t count, void *restrict row)
{
    const hs_model_t *model = batch->model;
    const hs_line_count_t *lines = &batch->line_counts[herd * model->batch_size + rep];
    const hs_foal_ledger_t *ledger = hs_batch_ledger(batch, herd, rep);
    const hs_headcount_t *heads = &hs_batch_heads(batch, herd)[rep];
    const uint32_t *counts = hs_batch_counts(batch, herd, HS_FIRST_LABEL_ROW) + rep;
    const size_t *first = model->labels.first;
    const size_t stride = model->batch_size;
    switch (dataset) {
#define KEPT(id, name, item, domain, when, axes, value)                                            \
    case id:                                                                                       \
        HS_PUT_##item(row, item_bytes, count, value) break;
#include "sim/results/datasets.def"
    default:
        g_assert_not_reached();
    }
}

/* A row for each replicate, `step` bytes apart. The counts of labels are nearly all that there is,
 * and the kernel does those many replicates at a time. */
static void
put_rows(const hs_batch_t *restrict batch, size_t herd, size_t num_reps, hs_dataset_t dataset,
         size_t item_bytes, size_t count, char *restrict rows, size_t step)
{
    const hs_model_t *model = batch->model;
    for (hs_label_kind_t kind = 0; kind < HS_NUM_LABEL_KINDS; kind++) {
        if (dataset == hs_label_datasets[kind].count && num_reps > 1 && count >= 8) {
            batch->kernel->pack_counts(
                hs_batch_counts(batch, herd, HS_FIRST_LABEL_ROW + model->labels.first[kind]),
                model->batch_size, count, item_bytes, num_reps, rows, step);
            return;
        }
    }
    /* The compiler makes a loop for each dataset, with only the locals that it names. */
    switch (dataset) {
#define KEPT(id, ...)                                                                              \
    case id:                                                                                       \
        for (size_t rep = 0; rep < num_reps; rep++) {                                              \
            put_row(batch, herd, rep, id, item_bytes, count, rows + rep * step);                   \
        }                                                                                          \
        break;
#include "sim/results/datasets.def"
    default:
        g_assert_not_reached();
    }
}

static void
record_goal(hs_sink_t *sink, const hs_batch_t *batch, uint32_t num_reps)
{
    double taken[2][HS_MAX_BATCH];
    for (size_t rep = 0; rep < num_reps; rep++) {
        hs_goal_state_t state = hs_batch_goals(batch, batch->model->scenario->goal.herd)[rep];
        taken[0][rep] = state.generation >= 0 ? (double) state.generation : NAN;
        taken[1][rep] = state.generation >= 0 ? (double) state.foals : NAN;
    }
    uint64_t offset = batch->first_replicate * sizeof(double);
    hs_sink_write(sink, HS_DATA_GOAL_GENERATIONS, offset, taken[0], num_reps * sizeof(double));
    hs_sink_write(sink, HS_DATA_GOAL_FOALS, offset, taken[1], num_reps * sizeof(double));
}

void
hs_recorder_take(hs_recorder_t *self, const hs_batch_t *batch)
{
    const hs_schema_t *schema = self->sink->schema;
    uint32_t num_reps = kept_replicates(schema, batch);
    hs_record_horses(self->sink, batch, num_reps);
    if (!batch->recorded || num_reps == 0) {
        return;
    }
    if (self->num_records == 0) {
        self->first_record = batch->record;
    }
    size_t num_herds = schema->lengths[HS_AXIS_HERD];
    for (struct buffer *buffer = self->buffers; buffer < self->end; buffer++) {
        for (size_t herd = 0; herd < num_herds; herd++) {
            size_t row = herd * self->window + self->num_records;
            put_rows(batch, herd, num_reps, buffer->dataset, schema->item_bytes[buffer->dataset],
                     buffer->row_items, buffer->rows + row * buffer->row_bytes,
                     num_herds * self->window * buffer->row_bytes);
        }
    }
    if (++self->num_records == self->window) {
        hs_recorder_flush(self, batch);
    }
    if (hs_batch_done(batch) && schema->model->goal != NULL) {
        record_goal(self->sink, batch, num_reps);
    }
}

void
hs_recorder_flush(hs_recorder_t *self, const hs_batch_t *batch)
{
    const hs_schema_t *schema = self->sink->schema;
    size_t all_records = schema->lengths[HS_AXIS_GENERATION];
    size_t num_herds = schema->lengths[HS_AXIS_HERD];
    size_t runs = self->num_records > 0 ? kept_replicates(schema, batch) * num_herds : 0;
    /* Whole replicates follow each other in the file, and go in one piece. */
    size_t at_once = self->num_records == all_records ? runs : 1;
    for (struct buffer *buffer = self->buffers; buffer < self->end; buffer++) {
        size_t bytes = buffer->row_bytes;
        for (size_t run = 0; run < runs; run += at_once) {
            uint64_t row =
                (batch->first_replicate * num_herds + run) * all_records + self->first_record;
            hs_sink_write(self->sink, buffer->dataset, row * bytes,
                          buffer->rows + run * self->window * bytes,
                          at_once * self->num_records * bytes);
        }
    }
    self->num_records = 0;
}
