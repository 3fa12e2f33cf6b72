/* The program's one progress bar, on standard error if that is a terminal. A thread of its own
 * draws it, so work that tells no progress still shows that it goes on. */
#pragma once

#include <herdsim/context.h>

/* It shows the context's calls, and borrows it until hs_bar_end. */
void hs_bar_start(hs_context_t *context);
/* Wipes the bar for good. It may be called again. */
void hs_bar_end(void);

/* Between these two the bar is not drawn; with `wipe`, it is off the screen too. */
void hs_bar_hold(bool wipe);
void hs_bar_release(void);
