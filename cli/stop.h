/* Ctrl-C and SIGTERM during a run, which then saves its work before it ends. */
#pragma once

/* The flag is set by the first such signal. A second one ends the process at once, and so does a
 * run that has not stopped within a few seconds; its last saved point then stands. */
const int *hs_stop_catch(void);
void hs_stop_release(void);

/* If a signal came, shows the message and ends the process by that signal, as shells expect. */
void hs_stop_obey(const char *message);
