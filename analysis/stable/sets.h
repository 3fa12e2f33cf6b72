/* Disjoint sets of the numbers below a count, each named by its least member: union-find. */
#pragma once

#include <glib.h>

/* Each number alone. Free with g_free. */
static inline size_t *
hs_sets_new(size_t count)
{
    size_t *sets = g_new0(size_t, count + 1);
    for (size_t i = 0; i < count; i++) {
        sets[i] = i;
    }
    return sets;
}

static inline size_t
hs_sets_find(size_t *sets, size_t member)
{
    while (sets[member] != member) {
        sets[member] = sets[sets[member]];
        member = sets[member];
    }
    return member;
}

static inline void
hs_sets_join(size_t *sets, size_t one, size_t other)
{
    size_t a = hs_sets_find(sets, one), b = hs_sets_find(sets, other);
    sets[MAX(a, b)] = MIN(a, b);
}
