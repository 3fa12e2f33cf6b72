#include "core/progress.h"

#include <math.h>
#include <stdbool.h>
#include <stddef.h>

hs_progress_t
hs_progress_step(hs_progress_t *whole, double share)
{
    return (hs_progress_t){ .whole = whole, .share = share };
}

hs_progress_t
hs_progress_next(hs_progress_t *whole, double work, double later)
{
    double left = 1 - hs_progress_done(whole);
    return hs_progress_step(whole, work > 0 ? left * work / (work + later) : 0);
}

static double
load(const double *share)
{
    double value;
    __atomic_load(share, &value, __ATOMIC_RELAXED);
    return value;
}

/* Raises `*share` by `more`, and to `least`. Returns what it gained. */
static double
raise_share(double *share, double more, double least) // NOLINT(readability-non-const-parameter)
{
    double before = load(share), after;
    do {
        after = fmin(fmax(before + fmax(more, 0), least), 1);
    } while (!__atomic_compare_exchange(share, &before, &after, true, __ATOMIC_RELAXED,
                                        __ATOMIC_RELAXED));
    return after - before;
}

static void
advance(hs_progress_t *self, double more, double least, bool skipped)
{
    for (; self != NULL; self = self->whole, least = 0) {
        double gained = raise_share(&self->done, more, least);
        if (skipped) {
            raise_share(&self->skipped, gained, 0);
        }
        if (self->moved != NULL) {
            self->moved(load(&self->done));
        }
        more = gained * self->share;
    }
}

void
hs_progress_add(hs_progress_t *self, double share)
{
    advance(self, share, 0, false);
}

void
hs_progress_skip(hs_progress_t *self, double share)
{
    advance(self, share, 0, true);
}

void
hs_progress_reach(hs_progress_t *self, double share)
{
    advance(self, 0, share, false);
}

double
hs_progress_done(const hs_progress_t *self)
{
    return self != NULL ? load(&self->done) : 0;
}

double
hs_progress_skipped(const hs_progress_t *self)
{
    return self != NULL ? load(&self->skipped) : 0;
}

void
hs_progress_restart(hs_progress_t *self)
{
    double zero = 0;
    __atomic_store(&self->done, &zero, __ATOMIC_RELAXED);
    __atomic_store(&self->skipped, &zero, __ATOMIC_RELAXED);
}

hs_phrase_t
hs_duration_text(double seconds)
{
    static const struct {
        const char *name;
        double seconds;
    } units[] = { { "day", 86400 }, { "hour", 3600 }, { "minute", 60 }, { "second", 1 } };
    size_t unit = 0;
    while (unit + 1 < G_N_ELEMENTS(units) && seconds < 2 * units[unit].seconds) {
        unit++;
    }
    uint64_t count = (uint64_t) MAX(round(seconds / units[unit].seconds), 1);
    hs_phrase_t phrase;
    g_snprintf(phrase.text, sizeof phrase.text, "%s %s%s", hs_count_text(count).text,
               units[unit].name, hs_plural(count));
    return phrase;
}
