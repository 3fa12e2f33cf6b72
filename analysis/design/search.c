#include "analysis/design/search.h"

#include "analysis/design/fit.h"

#include <math.h>

/* Parts of the targets' tolerance that the search, and then rounding, may use up. */
static const double SEARCH_MISS = 0.45, ROUNDED_MISS = 0.6;

enum { NUM_STARTS = 4, MAX_DECIMALS = 10 };

static void
clear_saved(void *lever)
{
    g_array_unref(((hs_lever_t *) lever)->items);
}

static GArray *
save(const hs_sketch_t *self)
{
    GArray *saved = g_array_new(false, false, sizeof(hs_lever_t));
    g_array_set_clear_func(saved, clear_saved);
    for (size_t l = 0; l < self->levers->len; l++) {
        hs_lever_t lever = *hs_sketch_lever(self, l);
        lever.items = g_array_copy(lever.items);
        g_array_append_val(saved, lever);
    }
    return saved;
}

static void
restore(hs_sketch_t *self, const GArray *saved)
{
    for (size_t l = 0; l < self->levers->len; l++) {
        hs_lever_t *lever = hs_sketch_lever(self, l);
        g_array_unref(lever->items);
        *lever = g_array_index(saved, hs_lever_t, l);
        lever->items = g_array_copy(lever->items);
        hs_sketch_update(self, l, NULL);
    }
}

/* The first start is the pool itself, and the others are scattered. */
static void
start_from(hs_sketch_t *self, int start, bool adding)
{
    hs_random_t random = hs_random_stream(1, (uint64_t) start, 0, 0);
    for (size_t l = 0; l < self->levers->len; l++) {
        hs_lever_t *lever = hs_sketch_lever(self, l);
        lever->setting = HS_MOVED;
        for (size_t i = 0; i < lever->items->len; i++) {
            hs_lever_item_t *item = hs_lever_item(lever, i);
            item->open = item->start > 0 || adding;
            item->root = item->start > 0 ? sqrt(item->start) : 0.2;
            item->root = start > 0 ? item->root / 2 + hs_random_uniform(&random) / 2 : item->root;
        }
        hs_sketch_update(self, l, NULL);
    }
}

static bool
holds(hs_sketch_t *self)
{
    return hs_sketch_measure(self) <= SEARCH_MISS;
}

static bool
reach_with(hs_sketch_t *self, bool adding)
{
    for (int start = 0; start < (adding ? NUM_STARTS : 2); start++) {
        start_from(self, start, adding);
        hs_sketch_fit(self, false);
        if (holds(self)) {
            return true;
        }
    }
    return false;
}

static void
come_nearest(hs_sketch_t *self)
{
    g_autoptr(GArray) best = NULL;
    double least = INFINITY;
    for (int start = -1; start < NUM_STARTS; start++) {
        start_from(self, MAX(start, 0), start >= 0);
        double left = hs_sketch_fit(self, true);
        if (!best || left < least * 0.999) {
            least = left;
            g_clear_pointer(&best, g_array_unref);
            best = save(self);
        }
    }
    restore(self, best);
}

bool
hs_sketch_reach(hs_sketch_t *self)
{
    for (int frozen = 0; frozen <= self->brief.lasting; frozen++) {
        self->frozen = frozen;
        if (reach_with(self, false) || reach_with(self, true)) {
            return true;
        }
    }
    come_nearest(self);
    return holds(self);
}

/* Gives a lever a setting, or closes one of its items, if the others can make up for it. */
static bool
try_without(hs_sketch_t *self, size_t l, hs_setting_t setting, int item)
{
    bool reached = holds(self);
    double allowed = hs_sketch_squares(self, true) * 1.0001;
    g_autoptr(GArray) saved = save(self);
    hs_lever_t *lever = hs_sketch_lever(self, l);
    lever->setting = setting;
    if (item >= 0) {
        hs_lever_item(lever, item)->open = false;
    }
    hs_sketch_update(self, l, NULL);
    for (int fitted = 0; fitted < 2; fitted++) {
        if (fitted) {
            hs_sketch_fit(self, !reached);
        }
        if (reached ? holds(self) : hs_sketch_squares(self, true) <= allowed) {
            return true;
        }
    }
    restore(self, saved);
    return false;
}

static size_t
least_changed(const hs_sketch_t *self, const bool *tried)
{
    size_t least = 0;
    double change = INFINITY;
    for (size_t l = 0; l < self->levers->len; l++) {
        if (!tried[l] && hs_lever_change(hs_sketch_lever(self, l)) < change) {
            least = l;
            change = hs_lever_change(hs_sketch_lever(self, l));
        }
    }
    return least;
}

void
hs_sketch_simplify(hs_sketch_t *self)
{
    bool tried[HS_MAX_GENES] = { false };
    for (size_t round = 0; round < self->levers->len; round++) {
        size_t l = least_changed(self, tried);
        tried[l] = true;
        self->num_simplified++;
        if (!try_without(self, l, HS_AS_IS, -1) && self->brief.lasting) {
            try_without(self, l, HS_BALANCED, -1);
        }
    }
    for (size_t l = 0; l < self->levers->len; l++) {
        const hs_lever_t *lever = hs_sketch_lever(self, l);
        for (size_t i = lever->items->len; lever->setting == HS_MOVED && i-- > 0;) {
            const hs_lever_item_t *item = hs_lever_item(lever, i);
            if (item->open && (item->start == 0 || hs_lever_share(lever, i) < item->start / 100)) {
                try_without(self, l, HS_MOVED, (int) i);
            }
        }
    }
    /* What was let through without a fit is made up for. */
    g_autoptr(GArray) saved = save(self);
    double miss = hs_sketch_measure(self);
    hs_sketch_fit(self, miss > SEARCH_MISS);
    if (hs_sketch_measure(self) > miss) {
        restore(self, saved);
    }
}

GPtrArray *
hs_sketch_round(hs_sketch_t *self)
{
    GPtrArray *tables = g_ptr_array_new_with_free_func((GDestroyNotify) g_array_unref);
    double miss = hs_sketch_measure(self);
    for (size_t l = 0; l < self->levers->len; l++) {
        const hs_lever_t *lever = hs_sketch_lever(self, l);
        g_autoptr(GArray) exact = hs_lever_rows(lever, self->frozen);
        for (int decimals = miss > 1; tables->len == l; decimals++) {
            g_autoptr(GArray) rows = hs_rounded_rows(lever, exact, decimals);
            hs_sketch_update(self, l, rows);
            if (miss > 1 || hs_sketch_measure(self) <= ROUNDED_MISS || decimals == MAX_DECIMALS) {
                g_ptr_array_add(tables, g_steal_pointer(&rows));
            }
        }
        /* A kept gene is only written where its strains differ. */
        if (lever->setting == HS_AS_IS && hs_strains_agree(self->brief.pool, lever->gene)) {
            hs_sketch_update(self, l, NULL);
        }
    }
    return tables;
}
