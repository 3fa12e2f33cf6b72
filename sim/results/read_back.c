#include "sim/results/read_back.h"

#include "sim/results/layout.h"

/* HDF5 is faster for more, since it reads several at once. */
enum { MOST_RUNS = 4096 };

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

/* `count` items that follow each other in the file. */
static bool
read_run(const hs_schema_t *schema, hs_fd_t file, hs_dataset_t dataset, uint64_t offset,
         size_t count, double *numbers)
{
    enum { AT_ONCE = 4096 };
    size_t bytes = schema->item_bytes[dataset];
    g_autofree void *items = g_malloc(MIN(count, AT_ONCE) * bytes);
    for (size_t done = 0; done < count; done += AT_ONCE) {
        size_t some = MIN(count - done, AT_ONCE);
        if (!hs_fd_read(file, items, some * bytes, offset + done * bytes)) {
            return false;
        }
        widen(items, hs_datasets[dataset].item, bytes, some, numbers + done);
    }
    return true;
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
    size_t num_runs = array->size / run_items;
    bool read = hs_filled_in_place(dataset) && num_runs <= MOST_RUNS;
    for (size_t run = 0; read && run < num_runs; run++) {
        uint64_t offset =
            schema->offsets[dataset] + start[cut] * hs_schema_bytes(schema, dataset, cut + 1);
        size_t rest = run;
        for (int level = cut; level-- > 0; rest /= array->shape[level]) {
            offset += (start[level] + rest % array->shape[level]) *
                      hs_schema_bytes(schema, dataset, level + 1);
        }
        read = read_run(schema, file, dataset, offset, run_items, array->numbers + run * run_items);
    }
    return read;
}
