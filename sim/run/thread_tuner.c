#include "sim/run/thread_tuner.h"

#include <glib.h>

enum { MOST_OVERHEAD = 5000, LONGEST_WAIT = 50000, LEAST_BACKOFF = 20000, MOST_BACKOFF = 1000000 };
enum { FIRST_TRIAL = 24, TRIAL_EVERY = 1000 };

int
hs_thread_tuner_threads(hs_thread_tuner_t *self, int threads, int used, int64_t elapsed,
                        int64_t now)
{
    if (used == 1) {
        self->serial_time = elapsed;
        self->parallel_generations = 0;
        return now < self->serial_until ? 1 : threads;
    }
    /* Beside long generations, the waits do not matter. */
    if (elapsed > LONGEST_WAIT && self->serial_time == 0) {
        return threads;
    }
    if (++self->parallel_generations == (self->serial_time == 0 ? FIRST_TRIAL : TRIAL_EVERY)) {
        return 1;
    }
    self->overhead =
        self->serial_time > 0 ? MAX(self->overhead + elapsed - self->serial_time, 0) : 0;
    self->backoff = MAX(self->backoff - elapsed, LEAST_BACKOFF);
    if (self->overhead <= MOST_OVERHEAD) {
        return threads;
    }
    self->overhead = 0;
    self->serial_until = now + self->backoff;
    self->backoff = MIN(4 * self->backoff, MOST_BACKOFF);
    return 1;
}
