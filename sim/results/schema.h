/* One scenario's datasets. They are all of a fixed size and contiguous, so that threads and ranks
 * can fill them in place, in any order, without going through HDF5. */
#pragma once

#include "sim/breed/batch.h"
#include "sim/results/datasets.h"

typedef struct {
    const hs_model_t *model;
    size_t lengths[HS_NUM_DATASETS];    /* of the datasets of labels */
    size_t item_bytes[HS_NUM_DATASETS]; /* 0 if the file does not have it; for a text, its most */
    uint64_t offsets[HS_NUM_DATASETS];  /* in the draft, or in its file of texts */
} hs_schema_t;

/* The file's `num_points` share its default room for single replicates. */
void hs_schema_init(hs_schema_t *self, const hs_model_t *model, size_t num_points);

/* The bytes of one step along axis `level` - 1; level 0 is the whole dataset. */
uint64_t hs_schema_bytes(const hs_schema_t *self, hs_dataset_t dataset, int level);
double hs_schema_total_bytes(const hs_schema_t *self);

typedef struct {
    uint64_t number;
    char *text; /* free with g_free */
} hs_axis_label_t;

hs_axis_label_t hs_schema_label(const hs_schema_t *self, hs_dataset_t dataset, size_t i);

/* The highest number that the scenario allows; INFINITY for a real of any size and sign. */
double hs_dataset_highest(hs_dataset_t dataset, const hs_scenario_t *scenario);

/* These store `value`, an expression in `i`, as each of `count` items. A loop for each width is
 * much faster than a test in the loop. */
#define HS_PUT_ALL(type, items, count, value)                                                      \
    _Pragma("GCC unroll 8") for (size_t i = 0; i < (count); i++)                                   \
    {                                                                                              \
        ((type *) (items))[i] = (type) (value);                                                    \
    }
#define HS_PUT_REAL(items, item_bytes, count, value) HS_PUT_ALL(double, items, count, value)
#define HS_PUT_UNSIGNED(items, item_bytes, count, value)                                           \
    if ((item_bytes) == 1) {                                                                       \
        HS_PUT_ALL(uint8_t, items, count, value)                                                   \
    } else if ((item_bytes) == 2) {                                                                \
        HS_PUT_ALL(uint16_t, items, count, value)                                                  \
    } else if ((item_bytes) == 4) {                                                                \
        HS_PUT_ALL(uint32_t, items, count, value)                                                  \
    } else {                                                                                       \
        HS_PUT_ALL(uint64_t, items, count, value)                                                  \
    }

static inline void
hs_put_unsigned(void *items, size_t item_bytes, size_t index, uint64_t value)
{
    HS_PUT_UNSIGNED((char *) items + index * item_bytes, item_bytes, 1, value)
}
