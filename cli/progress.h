/* A progress bar with the time left, on standard error if that is a terminal. */
#pragma once

#include "core/text/words.h"

typedef struct {
    double total, done, skipped;
    int64_t start;
    bool shown;
} hs_progress_t;

bool hs_progress_wanted(void);
hs_progress_t hs_progress_start(double total);
/* An hs_crew_t's `progress`; `context` is the hs_progress_t. */
void hs_progress_add(double work, bool skipped, void *context);
/* Wipes the bar. */
void hs_progress_end(const hs_progress_t *self);

/* "40 seconds", "3 minutes". */
hs_phrase_t hs_duration_text(double seconds);
