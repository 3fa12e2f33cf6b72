/* Finds the command, and turns its outcome into an exit status. */
#include <errno.h>
#include <gsl/gsl_errno.h>
#include <signal.h>
#include <stdio.h>
#include <unistd.h>

#include "cli/command.h"
#include "cli/launch.h"
#include "cli/manual.h"
#include "cli/terminal.h"
#include "core/text/words.h"

#define HS_COMMAND(name) extern const hs_command_t hs_command_##name;
#include "commands.inc"
#undef HS_COMMAND

static const hs_command_t *const commands[] = {
#define HS_COMMAND(name) &hs_command_##name,
#include "commands.inc"
#undef HS_COMMAND
    NULL
};

static void
show_overview(FILE *stream)
{
    fputs("herdsim " HS_PURPOSE ".\n\nUsage: herdsim COMMAND [OPTION...]\n\nCommands:\n", stream);
    for (const hs_command_t *const *command = commands; *command != NULL; command++) {
        const char *summary = (*command)->summary;
        fprintf(stream, "  %-10s %.*s\n", (*command)->name, (int) strcspn(summary, "\n"), summary);
    }
    fputs("\n'herdsim help COMMAND' gives a command's options and an example.\n"
          "Every command takes --json, and --genes DIR for the game's gene files.\n\n"
          "Exit status: " HS_EXIT_STATUSES ".\n",
          stream);
}

static const hs_command_t *
find_command(const char *name, GError **error)
{
    const char *names[G_N_ELEMENTS(commands)] = { NULL };
    for (size_t i = 0; commands[i] != NULL; i++) {
        if (g_str_equal(name, commands[i]->name)) {
            return commands[i];
        }
        names[i] = commands[i]->name;
    }
    g_autofree char *fix = name[0] == '-' ? g_strdup("Options go after the command's name.")
                                          : hs_suggestion(name, names);
    (void) hs_fail(error, "there is no command '%s'. %s", name, fix);
    return NULL;
}

static bool
dispatch(char **words, bool *check_failed, GError **error)
{
    if (g_strv_contains(HS_NAMES("--version", "-V", "version"), words[0])) {
        puts("herdsim " HS_VERSION);
        return true;
    }
    bool wants_help = g_strv_contains(HS_NAMES("--help", "-h", "help"), words[0]);
    if (wants_help && words[1] == NULL) {
        show_overview(stdout);
        return true;
    }
    if (wants_help && g_str_equal(words[1], "--man")) {
        hs_show_man_page(commands);
        return true;
    }
    if (wants_help && g_str_equal(words[1], "--completion")) {
        hs_show_completion(commands);
        return true;
    }
    const hs_command_t *command = find_command(words[wants_help], error);
    if (command != NULL && wants_help) {
        hs_command_show_help(command);
        return true;
    }
    return command != NULL && hs_cli_run(command, words, check_failed, error);
}

static bool
flush_output(GError **error)
{
    return (fflush(stdout) == 0 && !ferror(stdout)) ||
           hs_fail_machine(error, "cannot write to standard output: %s.", g_strerror(errno));
}

/* GLib would abort when memory runs out. */
static void
exit_on_fatal_error(G_GNUC_UNUSED const char *domain, G_GNUC_UNUSED GLogLevelFlags level,
                    const char *message, G_GNUC_UNUSED void *data)
{
    fprintf(stderr, "herdsim: the machine cannot do this (%s). Try a smaller job.\n", message);
    hs_launch_abort(HS_ERROR_MACHINE);
    _exit(HS_ERROR_MACHINE);
}

static bool returned;

/* OpenMP exits with status 1, which means a failed check, when it cannot have its threads. */
static void
mend_foreign_exit(void)
{
    if (!returned) {
        hs_launch_abort(HS_ERROR_MACHINE);
        _exit(HS_ERROR_MACHINE);
    }
}

static int
run_program(int argc, char **argv)
{
    if (argc < 2) {
        show_overview(stderr);
        return HS_ERROR_INPUT;
    }
    g_autoptr(GError) error = NULL;
    bool check_failed = false;
    bool done = dispatch(argv + 1, &check_failed, &error);
    if (flush_output(done ? &error : NULL) && done) {
        return check_failed;
    }
    hs_print(stderr, "herdsim: %s\n", error->message);
    return g_error_matches(error, HS_ERROR, HS_ERROR_INPUT) ? HS_ERROR_INPUT : HS_ERROR_MACHINE;
}

int
main(int argc, char **argv)
{
    /* The locale is never set, so numbers always have a point; this makes GLib take arguments as
     * UTF-8 all the same. */
    g_setenv("CHARSET", "UTF-8", true);
    g_log_set_handler("GLib", G_LOG_LEVEL_ERROR | G_LOG_FLAG_FATAL, exit_on_fatal_error, NULL);
    gsl_set_error_handler_off();
    /* A write past the limit on file size then fails like one to a full disk. */
    signal(SIGXFSZ, SIG_IGN);
    hs_launch_fit_threads();

    (void) atexit(mend_foreign_exit);
    int status = run_program(argc, argv);
    returned = true;
    hs_launch_abort(status);
    return status;
}
