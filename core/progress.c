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
