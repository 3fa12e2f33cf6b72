/* Sorting the largest first. Ties keep their order. */
#pragma once

#include <glib.h>
#include <stddef.h>

/* Sorts an array of `type` by that field, a double. */
#define hs_sort_largest_first(array, type, field) hs_sort_by_double(array, offsetof(type, field))
void hs_sort_by_double(GArray *array, size_t offset);

/* A ranking is an array of these, for things that are to stay where they are. */
typedef struct {
    size_t index;
    double weight;
} hs_ranked_t;

GArray *hs_ranking_new(void);
/* Leaves it out unless its weight is above 0. */
void hs_ranking_add(GArray *ranking, size_t index, double weight);
const hs_ranked_t *hs_ranking_sort(GArray *ranking);

static inline size_t
hs_ranked(const GArray *ranking, size_t place)
{
    return g_array_index(ranking, hs_ranked_t, place).index;
}
