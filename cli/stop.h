/* Ctrl-C and SIGTERM during a run, which then saves its work before it ends. */
#pragma once

#include <herdsim/context.h>

/* The first such signal stops the context's run. A second one ends the process at once, and so does
 * a run that has not stopped within a few seconds; its last saved point then stands. NULL undoes
 * this. */
void hs_stop_on_signal(hs_context_t *context);
/* If a signal came, shows the message and ends the process by that signal, as shells expect. */
void hs_stop_obey(const char *message);
