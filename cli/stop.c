#include "cli/stop.h"

#include <signal.h>
#include <stdlib.h>

#include "cli/terminal.h"
#include "core/system/process.h"

enum { PATIENCE_SECONDS = 3 };

static volatile sig_atomic_t caught;
static hs_context_t *running;

static void
stop_waiting(int number G_GNUC_UNUSED)
{
    if (hs_write_unbuffered("\nherdsim: stopped. --resume goes on from the last saved point.\n")) {
        (void) raise(caught);
    }
    _Exit(128 + caught);
}

static void
ask_to_stop(int number)
{
    caught = number;
    hs_context_stop(running);
    hs_set_alarm(PATIENCE_SECONDS, stop_waiting);
}

void
hs_stop_on_signal(hs_context_t *context)
{
    running = context != NULL ? context : running;
    hs_catch_interrupts(context != NULL ? ask_to_stop : NULL);
}

void
hs_stop_obey(const char *message)
{
    if (caught != 0) {
        hs_print(stderr, "herdsim: %s\n", message);
        (void) raise(caught);
    }
}
