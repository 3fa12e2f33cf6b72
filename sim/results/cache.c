#include "sim/results/cache.h"

enum { MOST_RECORDS_WHOLE = 2000, STRIP_RECORDS = 16 };
enum { COLUMN_NUMBERS = 1 << 19, MOST_NUMBERS = 1 << 22 };

/* Reads a block at a time: a strip, of a few records and every label; or a column, of a few labels
 * and every record. */
static double
cached_number(hs_results_t *self, size_t point, hs_dataset_t dataset, size_t herd, size_t record,
              size_t label, size_t num_records)
{
    /* A reader that moves a short step at the same label is going through the whole run. */
    size_t last = self->last_record[dataset], step = MAX(record, last) - MIN(record, last);
    bool is_column = label == self->last_label[dataset] && step > 0 &&
                     step <= 1 + num_records / MOST_RECORDS_WHOLE;
    self->last_record[dataset] = record;
    self->last_label[dataset] = label;

    size_t at[HS_MAX_RANK] = { 0, record, label };
    size_t start[HS_MAX_RANK] = { herd };
    size_t counts[HS_MAX_RANK] = { 1, SIZE_MAX, SIZE_MAX, 1, 1 };
    int cut = is_column ? 2 : 1;
    counts[cut] = is_column ? 1 + COLUMN_NUMBERS / num_records : STRIP_RECORDS;
    start[cut] = at[cut] - at[cut] % counts[cut];
    at[cut] -= start[cut];

    uint64_t key = (uint64_t) start[cut] * HS_MAX_SWEEP_POINTS + point;
    key = ((key * HS_NUM_DATASETS + dataset) * HS_MAX_HERDS + herd) * 2 + is_column;
    hs_array_t *block = g_hash_table_lookup(self->blocks, &key);
    if (block == NULL) {
        if (self->cached_numbers > MOST_NUMBERS) {
            g_hash_table_remove_all(self->blocks);
            self->cached_numbers = 0;
        }
        block = hs_results_box(self, point, dataset, start, counts);
        self->cached_numbers += block->size;
        g_hash_table_insert(self->blocks, g_memdup2(&key, sizeof key), block);
    }
    return block->size > 0 ? block->numbers[hs_array_index(block, at)] : NAN;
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
        double number = 0;
#pragma omp critical(hs_results_cache)
        number = cached_number(self, point, dataset, herd, record, label, num_records);
        return number;
    }
    const hs_array_t *array = hs_results_array(self, point, dataset);
    return array->size > 0 ? hs_number_at(array, herd, record, label) : NAN;
}
