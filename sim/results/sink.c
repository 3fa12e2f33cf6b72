#include "sim/results/sink.h"

#include "sim/results/checksum.h"
#include "sim/results/layout.h"

void
hs_sink_write(hs_sink_t *self, hs_dataset_t dataset, uint64_t offset, const void *bytes,
              size_t size)
{
    g_assert(offset + size <= hs_schema_bytes(self->schema, dataset, 0));
    bool in_texts = hs_datasets[dataset].item == HS_TEXT;
    hs_fd_t file = in_texts ? self->draft->texts : self->draft->numbers;
    offset += self->schema->offsets[dataset];
    if (self->journal != NULL && size > 0) {
        hs_journal_add(self->journal, (hs_extent_t){ offset, size & INT64_MAX, in_texts }, bytes);
    }
    if (g_atomic_int_get(&self->failure) == 0 && !hs_fd_write(file, bytes, size, offset)) {
        g_atomic_int_set(&self->failure, errno);
    }
    /* The disk can then work while we breed, and the last flush has little left to wait for. For
     * smaller pieces, asking costs more than it saves. */
    if (size >= 128 << 10) {
        hs_fd_start_sync(file, size, offset);
    }
}

void
hs_sink_start_sync(const hs_sink_t *self)
{
    uint64_t first = UINT64_MAX, end = 0;
    for (hs_dataset_t dataset = 0; dataset < HS_NUM_DATASETS; dataset++) {
        uint64_t size = hs_schema_bytes(self->schema, dataset, 0);
        if (hs_filled_in_place(dataset) && size > 0) {
            first = MIN(first, self->schema->offsets[dataset]);
            end = MAX(end, self->schema->offsets[dataset] + size);
        }
    }
    hs_fd_start_sync(self->draft->numbers, end - first, first);
}

bool
hs_sink_check(const hs_sink_t *self, GError **error)
{
    return self->failure == 0 || hs_fail_to_write(self->failure, error);
}

void
hs_write_text(hs_sink_t *sink, hs_dataset_t dataset, uint64_t index, const char *text)
{
    size_t bytes = sink->schema->item_bytes[dataset];
    if (bytes == 0) {
        return;
    }
    g_autofree char *item = g_malloc0(bytes);
    const char *end = NULL;
    g_utf8_validate_len(text, MIN(strlen(text), bytes - 1), &end);
    memcpy(item, text, (size_t) (end - text));
    hs_sink_write(sink, dataset, index * bytes, item, bytes);
}

void
hs_write_check(hs_sink_t *sink, size_t check, const hs_check_result_t *result)
{
    for (unsigned number = 0; number < HS_NUM_CHECK_NUMBERS; number++) {
        hs_dataset_t dataset = hs_check_datasets[number];
        double real = result->numbers[number];
        uint64_t whole = hs_datasets[dataset].item == HS_UNSIGNED ? (uint64_t) real : 0;
        hs_sink_write(sink, dataset, check * sizeof real,
                      hs_datasets[dataset].item == HS_UNSIGNED ? (void *) &whole : &real,
                      sizeof real);
    }
    hs_sink_write(sink, HS_DATA_CHECK_ERROR, check * sizeof(double), &result->error,
                  sizeof(double));
    hs_write_text(sink, HS_DATA_CHECK_VERDICT, check, hs_verdict_names[result->verdict]);
    hs_write_text(sink, HS_DATA_CHECK_EXPLANATION, check, result->explanation);
}
