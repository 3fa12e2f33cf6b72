#include "sim/results/tiles.h"

enum { MOST_RECORDS_WHOLE = 2000, BAND_RECORDS = 16 };
enum { COLUMN_NUMBERS = 1 << 21, MOST_NUMBERS = 1 << 23 };

/* A tile is a band, of a few records and every label; or a column, of a few labels and every
 * record. */
typedef struct {
    size_t point, dataset, herd, first, is_column;
} place_t;

static unsigned
hash_place(const void *key)
{
    const place_t *place = key;
    return (unsigned) (((place->first * 31 + place->herd) * 31 + place->point) * HS_NUM_DATASETS +
                       place->dataset);
}

static gboolean
same_place(const void *left, const void *right)
{
    return memcmp(left, right, sizeof(place_t)) == 0;
}

static const hs_array_t *
tile_at(hs_results_t *self, place_t place, size_t column_labels)
{
    hs_array_t *tile = g_hash_table_lookup(self->tiles, &place);
    if (tile != NULL) {
        return tile;
    }
    if (self->tiled_numbers > MOST_NUMBERS) {
        g_hash_table_remove_all(self->tiles);
        self->tiled_numbers = 0;
    }
    size_t start[HS_MAX_RANK] = { place.herd };
    size_t counts[HS_MAX_RANK] = { 1, SIZE_MAX, SIZE_MAX, 1, 1 };
    start[1 + place.is_column] = place.first;
    counts[1 + place.is_column] = place.is_column ? column_labels : BAND_RECORDS;
    tile = hs_results_box(self, place.point, (hs_dataset_t) place.dataset, start, counts);
    self->tiled_numbers += tile->size;
    g_hash_table_insert(self->tiles, g_memdup2(&place, sizeof place), tile);
    return tile;
}

static double
tiled_number(hs_results_t *self, place_t place, size_t record, size_t label, size_t num_records)
{
    if (self->tiles == NULL) {
        self->tiles =
            g_hash_table_new_full(hash_place, same_place, g_free, (GDestroyNotify) hs_array_free);
    }
    /* A reader that moves one record on at the same label is going through them all. */
    size_t last = self->last_record[place.dataset];
    place.is_column =
        label == self->last_label[place.dataset] && (record == last + 1 || record + 1 == last);
    self->last_record[place.dataset] = record;
    self->last_label[place.dataset] = label;
    size_t column_labels = 1 + COLUMN_NUMBERS / num_records;
    size_t *along = place.is_column ? &label : &record;
    place.first = *along - *along % (place.is_column ? column_labels : BAND_RECORDS);
    *along -= place.first;
    const hs_array_t *tile = tile_at(self, place, column_labels);
    return tile->size > 0 ? hs_number_at(tile, 0, record, label) : NAN;
}

double
hs_results_number(hs_results_t *self, size_t point, hs_dataset_t dataset, size_t herd,
                  size_t record, size_t label)
{
    size_t num_records = hs_results_array(self, point, HS_AXIS_GENERATION)->size;
    if (num_records > MOST_RECORDS_WHOLE && hs_datasets[dataset].rank > 2 &&
        hs_datasets[dataset].axes[1] == HS_AXIS_GENERATION) {
        return tiled_number(self, (place_t){ .point = point, dataset, herd }, record, label,
                            num_records);
    }
    const hs_array_t *array = hs_results_array(self, point, dataset);
    return array->size > 0 ? hs_number_at(array, herd, record, label) : NAN;
}
