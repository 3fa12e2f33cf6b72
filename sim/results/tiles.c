#include "sim/results/tiles.h"

#include "sim/results/results.h"

enum { MOST_RECORDS_WHOLE = 2000, BAND_RECORDS = 16 };
enum { COLUMN_NUMBERS = 1 << 21, MOST_NUMBERS = 1 << 23 };

/* A tile is a band, of a few records and every label; or a column, of a few labels and every
 * record. */
struct hs_tiles {
    GHashTable *arrays; /* by place_t */
    size_t numbers;
    size_t last_record[HS_NUM_DATASETS], last_label[HS_NUM_DATASETS];
};

typedef struct {
    size_t point, set, herd, first, is_column;
} place_t;

static unsigned
hash_place(const void *key)
{
    const place_t *place = key;
    return (unsigned) (((place->first * 31 + place->herd) * 31 + place->point) * HS_NUM_DATASETS +
                       place->set);
}

static gboolean
same_place(const void *left, const void *right)
{
    return memcmp(left, right, sizeof(place_t)) == 0;
}

void
hs_tiles_free(hs_tiles_t *self)
{
    g_hash_table_unref(self->arrays);
    g_free(self);
}

static const hs_array_t *
tile_at(hs_results_t *results, place_t place, size_t column_labels)
{
    hs_tiles_t *self = results->tiles;
    hs_array_t *tile = g_hash_table_lookup(self->arrays, &place);
    if (tile != NULL) {
        return tile;
    }
    if (self->numbers > MOST_NUMBERS) {
        g_hash_table_remove_all(self->arrays);
        self->numbers = 0;
    }
    size_t start[HS_MAX_RANK] = { place.herd };
    size_t counts[HS_MAX_RANK] = { 1, SIZE_MAX, SIZE_MAX, 1, 1 };
    start[1 + place.is_column] = place.first;
    counts[1 + place.is_column] = place.is_column ? column_labels : BAND_RECORDS;
    tile = hs_results_box(results, place.point, (hs_dataset_t) place.set, start, counts);
    self->numbers += tile->size;
    g_hash_table_insert(self->arrays, g_memdup2(&place, sizeof place), tile);
    return tile;
}

static double
tiled_number(hs_results_t *results, place_t place, size_t record, size_t label, size_t num_records)
{
    if (results->tiles == NULL) {
        results->tiles = g_new0(hs_tiles_t, 1);
        results->tiles->arrays =
            g_hash_table_new_full(hash_place, same_place, g_free, (GDestroyNotify) hs_array_free);
    }
    hs_tiles_t *self = results->tiles;
    /* A reader that moves one record on at the same label is going through them all. */
    size_t last = self->last_record[place.set];
    place.is_column =
        label == self->last_label[place.set] && (record == last + 1 || record + 1 == last);
    self->last_record[place.set] = record;
    self->last_label[place.set] = label;
    size_t column_labels = 1 + COLUMN_NUMBERS / num_records;
    size_t *along = place.is_column ? &label : &record;
    place.first = *along - *along % (place.is_column ? column_labels : BAND_RECORDS);
    *along -= place.first;
    const hs_array_t *tile = tile_at(results, place, column_labels);
    return tile->size > 0 ? hs_number_at(tile, 0, record, label) : NAN;
}

double
hs_results_number(hs_results_t *self, size_t point, hs_dataset_t set, size_t herd, size_t record,
                  size_t label)
{
    size_t num_records = hs_results_array(self, point, hs_datasets[set].axes[1])->size;
    if (num_records > MOST_RECORDS_WHOLE && hs_datasets[set].rank > 2 &&
        hs_datasets[set].axes[1] == HS_AXIS_GENERATION) {
        return tiled_number(self, (place_t){ .point = point, set, herd }, record, label,
                            num_records);
    }
    const hs_array_t *array = hs_results_array(self, point, set);
    return array->size > 0 ? hs_number_at(array, herd, record, label) : NAN;
}
