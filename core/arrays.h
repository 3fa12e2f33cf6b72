/* Arrays, by the type of their items. */
#pragma once

#include <glib.h>

/* An empty array of `type`, which calls `clear` on each item that it drops. */
#define hs_owning_array(type, clear) hs_owning_array_new(sizeof(type), clear)

static inline GArray *
hs_owning_array_new(guint item_size, GDestroyNotify clear)
{
    GArray *array = g_array_new(FALSE, FALSE, item_size);
    g_array_set_clear_func(array, clear);
    return array;
}

/* Loops with `type *item` at each item of a GArray, which must not grow meanwhile. */
/* NOLINTBEGIN(bugprone-macro-parentheses) */
#define HS_FOR_EACH(type, item, array)                                                             \
    for (type *item = (void *) (array)->data;                                                      \
         item != NULL && item < &g_array_index(array, type, (array)->len); item++)
/* The same for a GPtrArray, up to any NULL in it. */
#define HS_FOR_EACH_POINTER(type, item, array)                                                     \
    for (type * item, **item##_at = (void *) (array)->pdata;                                       \
         item##_at != NULL && (void **) item##_at < (array)->pdata + (array)->len &&               \
         (item = *item##_at) != NULL;                                                              \
         item##_at++)
/* The same for the first `count` of a C array. */
#define HS_FOR_EACH_OF(type, item, items, count)                                                   \
    for (type *item = (items); item != NULL && item < (items) + (count); item++)
/* NOLINTEND(bugprone-macro-parentheses) */
