#include "sim/results/recorder.h"

#include "sim/memory.h"

enum { FIRST_SET = HS_DATA_COUNT, NUM_SETS = HS_DATA_LINE_COPIES + 1 - HS_DATA_COUNT };
enum { WINDOW_BYTES = 8 << 20 };

/* A batch's generations are gathered in a window, so that they are written in few, long pieces. */
struct hs_recorder {
    hs_sink_t *sink;
    size_t window; /* recorded generations */
    size_t first_record, num_records;
    size_t row_bytes[NUM_SETS];
    char *buffers[NUM_SETS]; /* by member, herd and generation in the window */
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
    for (unsigned i = 0; i < NUM_SETS; i++) {
        self->row_bytes[i] = hs_schema_bytes(schema, FIRST_SET + i, 3);
        record_bytes += rows * self->row_bytes[i];
    }
    self->window = CLAMP(WINDOW_BYTES / record_bytes, 1, schema->lengths[HS_AXIS_GENERATION]);
    for (unsigned i = 0; i < NUM_SETS; i++) {
        self->buffers[i] = hs_allocate(rows * self->window * self->row_bytes[i]);
    }
    return self;
}

void
hs_recorder_free(hs_recorder_t *self)
{
    for (unsigned i = 0; i < NUM_SETS; i++) {
        hs_release(self->buffers[i]);
    }
    g_free(self);
}

uint32_t
hs_kept_members(const hs_schema_t *schema, const hs_batch_t *batch)
{
    uint64_t kept = schema->lengths[HS_AXIS_REPLICATE];
    return (uint32_t) MIN(batch->members, kept - MIN(kept, batch->first_replicate));
}

/* The size is a constant in each branch, so each becomes a loop of its own. */
static void
put_counts(void *restrict row, size_t item_bytes, const uint32_t *restrict counts, size_t stride,
           size_t count)
{
#define PUT_ALL(bytes)                                                                             \
    _Pragma("GCC unroll 8") for (size_t i = 0; i < count; i++)                                     \
    {                                                                                              \
        hs_put_unsigned(row, bytes, i, counts[i * stride]);                                        \
    }
    if (item_bytes == 1) {
        PUT_ALL(1)
    } else if (item_bytes == 2) {
        PUT_ALL(2)
    } else {
        PUT_ALL(4)
    }
}

static void
put_row(const hs_batch_t *batch, size_t herd, size_t member, hs_dataset_t set, size_t item_bytes,
        void *row)
{
    const hs_model_t *model = batch->model;
    const hs_line_count_t *lines = &batch->line_counts[herd * model->batch_size + member];
    const hs_foal_ledger_t *ledger = hs_batch_ledger(batch, herd, member);
    hs_headcount_t heads = hs_batch_heads(batch, herd)[member];
    const size_t *first = model->labels.first;
    size_t kind = set - HS_DATA_COUNT;
    switch (set) {
    case HS_DATA_HORSES:
    case HS_DATA_STALLIONS:
        hs_put_unsigned(row, item_bytes, 0, set == HS_DATA_HORSES ? heads.size : heads.stallions);
        break;
    case HS_DATA_STATUS:
        hs_put_unsigned(row, item_bytes, 0, heads.status);
        break;
    case HS_DATA_LOST_AT_CONCEPTION:
    case HS_DATA_LOST_AT_BIRTH:
        hs_put_unsigned(row, item_bytes, 0,
                        hs_ledger_lost(ledger, &model->hazards,
                                       set == HS_DATA_LOST_AT_BIRTH ? HS_DIES_AT_BIRTH
                                                                    : HS_LOST_AT_CONCEPTION));
        break;
    case HS_DATA_SOLD:
        hs_put_unsigned(row, item_bytes, 0, ledger->sold);
        break;
    case HS_DATA_NUMBER_VALUE:
        memcpy(row, lines->means, sizeof lines->means);
        break;
    case HS_DATA_LINE_HUE:
        memcpy(row, lines->line_hues, sizeof lines->line_hues);
        break;
    case HS_DATA_LINE_COPIES:
        put_counts(row, item_bytes, lines->line_copies, 1, HS_TOP_LINES);
        break;
    default:
        put_counts(row, item_bytes,
                   hs_batch_counts(batch, herd, HS_FIRST_LABEL_ROW + first[kind]) + member,
                   model->batch_size, first[kind + 1] - first[kind]);
    }
}

static void
record_goal(hs_sink_t *sink, const hs_batch_t *batch, uint32_t members)
{
    double taken[2][HS_MAX_BATCH];
    for (size_t member = 0; member < members; member++) {
        hs_goal_state_t state = batch->goal[member];
        taken[0][member] = state.generation >= 0 ? (double) state.generation : NAN;
        taken[1][member] = state.generation >= 0 ? (double) state.foals : NAN;
    }
    for (int i = 0; i < 2; i++) {
        hs_sink_write(sink, HS_DATA_GOAL_REPLICATE_GENERATION + i,
                      batch->first_replicate * sizeof(double), taken[i], members * sizeof(double));
    }
}

void
hs_recorder_take(hs_recorder_t *self, const hs_batch_t *batch)
{
    const hs_schema_t *schema = self->sink->schema;
    hs_record_horses(self->sink, batch);
    uint32_t members = hs_kept_members(schema, batch);
    if (!batch->recorded || members == 0) {
        return;
    }
    if (self->num_records == 0) {
        self->first_record = batch->record;
    }
    size_t num_herds = schema->lengths[HS_AXIS_HERD];
    for (unsigned i = 0; i < NUM_SETS; i++) {
        for (size_t herd = 0; self->row_bytes[i] > 0 && herd < num_herds; herd++) {
            for (size_t member = 0; member < members; member++) {
                size_t row = (member * num_herds + herd) * self->window + self->num_records;
                put_row(batch, herd, member, FIRST_SET + i, schema->item_bytes[FIRST_SET + i],
                        self->buffers[i] + row * self->row_bytes[i]);
            }
        }
    }
    if (++self->num_records == self->window) {
        hs_recorder_flush(self, batch);
    }
    if (hs_batch_done(batch) && schema->model->goal != NULL) {
        record_goal(self->sink, batch, members);
    }
}

void
hs_recorder_flush(hs_recorder_t *self, const hs_batch_t *batch)
{
    const hs_schema_t *schema = self->sink->schema;
    size_t all_records = schema->lengths[HS_AXIS_GENERATION];
    size_t num_herds = schema->lengths[HS_AXIS_HERD];
    size_t runs = self->num_records > 0 ? hs_kept_members(schema, batch) * num_herds : 0;
    /* Whole replicates follow each other in the file, and go in one piece. */
    size_t at_once = self->num_records == all_records ? runs : 1;
    for (unsigned i = 0; i < NUM_SETS; i++) {
        size_t bytes = self->row_bytes[i];
        for (size_t run = 0; run < runs; run += at_once) {
            uint64_t row =
                (batch->first_replicate * num_herds + run) * all_records + self->first_record;
            hs_sink_write(self->sink, FIRST_SET + i, row * bytes,
                          self->buffers[i] + run * self->window * bytes,
                          at_once * self->num_records * bytes);
        }
    }
    self->num_records = 0;
}
