/* Threads that share a herd meet twice a generation. When other programs hold the cores, they wait
 * at each meeting for milliseconds, and one thread alone is many times faster. This notices that.
 */
#pragma once

#include <stdint.h>

/* All zeros at first. Times are in microseconds. */
typedef struct {
    int64_t alone_takes; /* for a generation; 0 until it has been tried */
    int64_t lost;        /* to the team, lately */
    int64_t alone_until;
    unsigned together; /* generations since one thread last bred */
    int64_t rest;      /* grows while the machine stays busy */
} hs_thread_tuner_t;

/* After a generation that `used` of the `threads` took `took` for, ending at `now`: how many should
 * breed the next. */
int hs_thread_tuner_threads(hs_thread_tuner_t *self, int threads, int used, int64_t took,
                            int64_t now);
