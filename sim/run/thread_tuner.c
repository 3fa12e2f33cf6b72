#include "sim/run/thread_tuner.h"

#include <glib.h>

enum { MOST_LOST = 5000, LONGEST_WAIT = 50000, LEAST_REST = 20000, MOST_REST = 1000000 };
enum { FIRST_TRIAL = 24, TRIAL_EVERY = 1000 };

int
hs_thread_tuner_threads(hs_thread_tuner_t *self, int threads, int used, int64_t took, int64_t now)
{
    if (used == 1) {
        self->alone_takes = took;
        self->together = 0;
        return now < self->alone_until ? 1 : threads;
    }
    /* Beside long generations, the waits do not matter. */
    if (took > LONGEST_WAIT && self->alone_takes == 0) {
        return threads;
    }
    if (++self->together == (self->alone_takes == 0 ? FIRST_TRIAL : TRIAL_EVERY)) {
        return 1;
    }
    self->lost = self->alone_takes > 0 ? MAX(self->lost + took - self->alone_takes, 0) : 0;
    self->rest = MAX(self->rest - took, LEAST_REST);
    if (self->lost <= MOST_LOST) {
        return threads;
    }
    self->lost = 0;
    self->alone_until = now + self->rest;
    self->rest = MIN(4 * self->rest, MOST_REST);
    return 1;
}
