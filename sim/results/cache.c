#include "sim/results/cache.h"

#include <omp.h>

enum { MOST_RECORDS_WHOLE = 2000, STRIP_RECORDS = 16, AHEAD = 12 };
enum { COLUMN_NUMBERS = 1 << 19, MOST_NUMBERS = 1 << 22 };

typedef struct hs_cursor cursor_t;

static void
forget_blocks(hs_results_t *self)
{
    g_hash_table_remove_all(self->blocks);
    self->cached_numbers = 0;
    for (size_t dataset = 0; dataset < HS_NUM_DATASETS; dataset++) {
        self->cursors[dataset].block = NULL;
    }
}

/* Gives the cursor its strip, of a few records and every label; or its column, of a few labels and
 * every record. False if that has not been read, and may not be. */
static bool
take_block(hs_results_t *self, hs_dataset_t dataset, size_t num_records, bool is_column,
           bool may_read)
{
    cursor_t *at = &self->cursors[dataset];
    size_t start[HS_MAX_RANK] = { at->herd };
    size_t counts[HS_MAX_RANK] = { 1, SIZE_MAX, SIZE_MAX, 1, 1 };
    int cut = is_column ? 2 : 1;
    counts[cut] = is_column ? 1 + COLUMN_NUMBERS / num_records : STRIP_RECORDS;
    start[cut] = (is_column ? at->label : at->record) / counts[cut] * counts[cut];

    uint64_t key = (uint64_t) start[cut] * HS_MAX_SWEEP_POINTS + at->point;
    key = ((key * HS_NUM_DATASETS + dataset) * HS_MAX_HERDS + at->herd) * 2 + is_column;
    hs_array_t *block = g_hash_table_lookup(self->blocks, &key);
    if (block == NULL && may_read) {
        if (self->cached_numbers > MOST_NUMBERS) {
            forget_blocks(self);
        }
        block = hs_results_box(self, at->point, dataset, start, counts);
        self->cached_numbers += block->size;
        g_hash_table_insert(self->blocks, g_memdup2(&key, sizeof key), block);
    }
    at->block = block;
    at->first_record = start[1];
    at->first_label = start[2];
    return block != NULL;
}

static double
cached_number(hs_results_t *self, size_t point, hs_dataset_t dataset, size_t herd, size_t record,
              size_t label, size_t num_records)
{
    cursor_t *at = &self->cursors[dataset];
    bool is_held = at->block != NULL && at->point == point && at->herd == herd &&
                   record - at->first_record < at->block->shape[1] &&
                   label - at->first_label < at->block->shape[2];
    /* A reader that moves a short step at the same label is going through the whole run. */
    size_t step = MAX(record, at->record) - MIN(record, at->record);
    bool is_column =
        label == at->label && step > 0 && step <= STRIP_RECORDS + num_records / MOST_RECORDS_WHOLE;
    at->point = point;
    at->herd = herd;
    at->record = record;
    at->label = label;
    /* A column serves any reader, but strips would only lead one through the run to more strips. */
    if (!is_held && !take_block(self, dataset, num_records, true, is_column)) {
        take_block(self, dataset, num_records, false, true);
    }
    if (at->block->size == 0) {
        return NAN;
    }
    const double *number =
        &hs_number_at(at->block, 0, record - at->first_record, label - at->first_label);
    /* The processor does not foresee steps as wide as a column's. */
    __builtin_prefetch(number + (record - at->first_record + AHEAD < at->block->shape[1]
                                     ? AHEAD * at->block->shape[2]
                                     : 0));
    return *number;
}

double
hs_results_number(hs_results_t *self, size_t point, hs_dataset_t dataset, size_t herd,
                  size_t record, size_t label)
{
    size_t num_records = hs_results_array(self, point, HS_AXIS_GENERATION)->size;
    const hs_dataset_info_t *info = &hs_datasets[dataset];
    if (info->rank > 2 && info->axes[1] == HS_AXIS_GENERATION &&
        (num_records > MOST_RECORDS_WHOLE ||
         num_records * hs_results_array(self, point, info->axes[2])->size > COLUMN_NUMBERS)) {
        /* A report reads tens of millions, and the lock would double their cost. */
        if (!omp_in_parallel()) {
            return cached_number(self, point, dataset, herd, record, label, num_records);
        }
        double number = 0;
#pragma omp critical(hs_results_cache)
        number = cached_number(self, point, dataset, herd, record, label, num_records);
        return number;
    }
    const hs_array_t *array = hs_results_array(self, point, dataset);
    return array->size > 0 ? hs_number_at(array, herd, record, label) : NAN;
}
