/* Threads that share a herd meet at two barriers a generation. When other programs hold the cores,
 * they wait at each for milliseconds, and one thread alone is many times faster. This notices that.
 */
#pragma once

#include <stdint.h>

/* All zeros at first. Times are in microseconds. */
typedef struct {
    int64_t serial_time; /* for a generation; 0 until it has been tried */
    int64_t overhead;    /* by using several, lately */
    int64_t serial_until;
    unsigned parallel_generations; /* generations since one thread last bred */
    int64_t backoff;               /* grows while the machine stays busy */
} hs_thread_tuner_t;

/* After a generation that `used` of the `threads` took `elapsed` for, ending at `now`: how many
 * should breed the next. */
int hs_thread_tuner_threads(hs_thread_tuner_t *self, int threads, int used, int64_t elapsed,
                            int64_t now);
