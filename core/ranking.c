#include "core/ranking.h"

static int
largest_first(const void *left, const void *right, void *offset)
{
    double a = G_STRUCT_MEMBER(double, left, *(size_t *) offset);
    double b = G_STRUCT_MEMBER(double, right, *(size_t *) offset);
    return (a < b) - (a > b);
}

void
hs_sort_by_double(GArray *array, size_t offset)
{
    g_array_sort_with_data(array, largest_first, &offset);
}

GArray *
hs_ranking_new(void)
{
    return g_array_new(FALSE, FALSE, sizeof(hs_ranked_t));
}

void
hs_ranking_add(GArray *ranking, size_t index, double weight)
{
    g_array_append_vals(ranking, &(hs_ranked_t){ index, weight }, weight > 0);
}

const hs_ranked_t *
hs_ranking_sort(GArray *ranking)
{
    hs_sort_largest_first(ranking, hs_ranked_t, weight);
    return (const hs_ranked_t *) ranking->data;
}
