#include "sim/results/read_back.h"

#include "sim/results/layout.h"

/* Reading through a gap this wide takes as long as another call. */
enum { WINDOW_BYTES = 32 << 10, WIDEST_GAP = 8 << 10 };

static void
copy_labels(const hs_schema_t *schema, hs_dataset_t dataset, size_t first, hs_array_t *array)
{
    for (size_t i = 0; i < array->size; i++) {
        hs_axis_label_t label = hs_schema_label(schema, dataset, first + i);
        if (array->texts != NULL) {
            array->texts[i] = label.text;
        } else {
            array->numbers[i] = (double) label.number;
        }
    }
}

static void
widen(const void *items, hs_item_t item, size_t bytes, size_t count, double *numbers)
{
#define WIDEN(type) HS_PUT_ALL(double, numbers, count, ((const type *) items)[i])
    if (item == HS_REAL && bytes == sizeof(float)) {
        WIDEN(float)
    } else if (item == HS_REAL) {
        WIDEN(double)
    } else if (bytes == 1) {
        WIDEN(uint8_t)
    } else if (bytes == 2) {
        WIDEN(uint16_t)
    } else if (bytes == 4) {
        WIDEN(uint32_t)
    } else {
        WIDEN(uint64_t)
    }
}

/* A stretch of the file, since one read of many short runs is faster than a read of each. */
typedef struct {
    hs_fd_t file;
    uint64_t first, end;
    uint64_t words[WINDOW_BYTES / sizeof(uint64_t)];
} window_t;

/* `count` items from `offset`. It may read ahead, as far as `limit`. */
static bool
read_run(window_t *self, uint64_t offset, uint64_t limit, hs_item_t item, size_t bytes,
         size_t count, double *numbers)
{
    while (count > 0) {
        if (offset >= self->end) {
            self->first = offset;
            self->end = MIN(limit, offset + WINDOW_BYTES);
            if (!hs_fd_read(self->file, self->words, (size_t) (self->end - offset), offset)) {
                return false;
            }
        }
        size_t some = MIN(count, (size_t) (self->end - offset) / bytes);
        widen((char *) self->words + (offset - self->first), item, bytes, some, numbers);
        offset += some * bytes;
        numbers += some;
        count -= some;
    }
    return true;
}

static uint64_t
run_offset(const hs_schema_t *schema, hs_dataset_t dataset, const size_t *start,
           const hs_array_t *box, int cut, size_t run)
{
    uint64_t offset =
        schema->offsets[dataset] + start[cut] * hs_schema_bytes(schema, dataset, cut + 1);
    for (int level = cut; level-- > 0; run /= box->shape[level]) {
        offset +=
            (start[level] + run % box->shape[level]) * hs_schema_bytes(schema, dataset, level + 1);
    }
    return offset;
}

bool
hs_read_back(const hs_schema_t *schema, hs_fd_t file, hs_dataset_t dataset,
             const size_t start[HS_MAX_RANK], hs_array_t *array)
{
    const hs_dataset_info_t *info = &hs_datasets[dataset];
    if (schema->item_bytes[dataset] == 0 || array->size == 0) {
        array->size = 0;
        return true;
    }
    if (info->fill == HS_FILL_LABELS) {
        copy_labels(schema, dataset, start[0], array);
        return true;
    }
    /* A run goes along the last axis that the box cuts, and takes in those after it. */
    int cut = info->rank - 1;
    size_t run_items = array->shape[cut];
    while (cut > 0 && array->shape[cut] == schema->lengths[info->axes[cut]]) {
        run_items *= array->shape[--cut];
    }
    size_t bytes = schema->item_bytes[dataset];
    uint64_t end = schema->offsets[dataset] + hs_schema_bytes(schema, dataset, 0);
    size_t num_runs = array->size / run_items;
    window_t window;
    window.file = file;
    window.end = 0;
    bool read = hs_filled_in_place(dataset);
    for (size_t run = 0; read && run < num_runs; run++) {
        uint64_t offset = run_offset(schema, dataset, start, array, cut, run);
        bool near = run + 1 < num_runs &&
                    run_offset(schema, dataset, start, array, cut, run + 1) - offset <= WIDEST_GAP;
        read = read_run(&window, offset, near ? end : offset + (uint64_t) run_items * bytes,
                        info->item, bytes, run_items, array->numbers + run * run_items);
    }
    return read;
}
