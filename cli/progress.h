/* The program's one progress bar, on standard error if that is a terminal. A thread of its own
 * draws it, so work that tells no progress still shows that it goes on. */
#pragma once

#include "core/progress.h"
#include "core/text/words.h"

/* What the bar shows; NULL if there is no bar. */
hs_progress_t *hs_bar_start(void);
/* Wipes the bar for good. It may be called again. */
void hs_bar_end(void);

/* Between these two the bar is not drawn; with `wipe`, it is off the screen too. */
void hs_bar_hold(bool wipe);
void hs_bar_release(void);

/* "40 seconds", "3 minutes". */
hs_phrase_t hs_duration_text(double seconds);
