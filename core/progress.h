/* How far a job has come, as a share of 1. A function that takes long is handed one of these and
 * fills it, from any number of threads. Wherever one is taken, NULL means that nobody watches. */
#pragma once

#include "core/text/words.h"

/* All zeros is a whole job, not yet begun. Read the shares with the functions below. */
typedef struct hs_progress {
    struct hs_progress *whole; /* the job that this is a step of, or NULL */
    double share;              /* of the whole */
    double done, skipped;
    void (*moved)(double done); /* or NULL; for a watcher that has no thread of its own */
} hs_progress_t;

/* A step which, as it goes from 0 to 1, moves `whole` on by `share`. It borrows `whole`. Shares
 * should be in proportion to time, since the time left is worked out from them. */
hs_progress_t hs_progress_step(hs_progress_t *whole, double share);
/* The same for a job whose length is only guessed: the step is `work`, and `later` is expected to
 * follow it. It gets its part of what is left of `whole`, so a wrong guess never fills that. */
hs_progress_t hs_progress_next(hs_progress_t *whole, double work, double later);

/* Never goes back, nor past 1. It costs about as much as taking a lock. */
void hs_progress_add(hs_progress_t *self, double share);
/* The same, for work that took no time, such as what a resumed run finds saved. */
void hs_progress_skip(hs_progress_t *self, double share);
/* Moves on to `share`, for a job that knows its place rather than its steps; 1 finishes it. */
void hs_progress_reach(hs_progress_t *self, double share);

/* Back to 0, for the next job. */
void hs_progress_restart(hs_progress_t *self);

/* With what was skipped. */
double hs_progress_done(const hs_progress_t *self);
double hs_progress_skipped(const hs_progress_t *self);

/* "40 seconds", "3 minutes". */
hs_phrase_t hs_duration_text(double seconds);
