#include "cli/stop.h"

#include <glib.h>
#include <signal.h>
#include <unistd.h>

#include "cli/progress.h"
#include "cli/terminal.h"

enum { PATIENCE_SECONDS = 3 };

static int caught;

static void
handle(int number, void (*handler)(int))
{
    struct sigaction action = { .sa_handler = handler,
                                .sa_flags = (int) SA_RESETHAND | SA_RESTART };
    sigaction(number, &action, NULL);
}

static void
stop_waiting(int number G_GNUC_UNUSED)
{
    static const char message[] =
        "\nherdsim: stopped. --resume goes on from the last saved point.\n";
    if (write(STDERR_FILENO, message, sizeof message - 1) >= 0) {
        kill(getpid(), caught);
    }
    _exit(128 + caught);
}

static void
ask_to_stop(int number)
{
    g_atomic_int_set(&caught, number);
    handle(SIGALRM, stop_waiting);
    alarm(PATIENCE_SECONDS);
}

const int *
hs_stop_catch(void)
{
    handle(SIGINT, ask_to_stop);
    handle(SIGTERM, ask_to_stop);
    return &caught;
}

void
hs_stop_release(void)
{
    alarm(0);
    handle(SIGINT, SIG_DFL);
    handle(SIGTERM, SIG_DFL);
}

void
hs_stop_obey(const char *message)
{
    if (caught != 0) {
        hs_bar_end();
        hs_print(stderr, "herdsim: %s\n", message);
        (void) raise(caught);
    }
}
