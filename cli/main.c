/* Finds the command, and turns its outcome into an exit status. */
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>

#include "cli/launch.h"
#include "cli/manual.h"
#include "cli/terminal.h"
#include "core/system/process.h"
#include "core/text/document.h"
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
    return hs_fail_null(error, "there is no command '%s'. %s", name, fix);
}

static hs_status_t
dispatch(char **words, GError **error)
{
    if (g_strv_contains(HS_NAMES("--version", "-V", "version"), words[0])) {
        printf("herdsim %s\n", hs_version());
        return HS_OK;
    }
    bool wants_help = g_strv_contains(HS_NAMES("--help", "-h", "help"), words[0]);
    if (wants_help && words[1] == NULL) {
        show_overview(stdout);
        return HS_OK;
    }
    if (wants_help && g_str_equal(words[1], "--man")) {
        hs_show_man_page(commands);
        return HS_OK;
    }
    if (wants_help && g_str_equal(words[1], "--completion")) {
        hs_show_completion(commands);
        return HS_OK;
    }
    const hs_command_t *command = find_command(words[wants_help], error);
    if (command != NULL && wants_help) {
        hs_command_show_help(command);
        return HS_OK;
    }
    return command != NULL ? hs_cli_run(command, words, error) : HS_BAD_INPUT;
}

/* GLib would abort when memory runs out. */
static void
exit_on_fatal_error(G_GNUC_UNUSED const char *domain, G_GNUC_UNUSED GLogLevelFlags level,
                    const char *message, G_GNUC_UNUSED void *data)
{
    fprintf(stderr, "herdsim: the machine cannot do this (%s). Try a smaller job.\n", message);
    hs_launch_abort(HS_MACHINE_FAULT);
    _Exit(HS_MACHINE_FAULT);
}

static bool returned;

/* OpenMP exits with status 1, which means a failed check, when it cannot have its threads. */
static void
mend_foreign_exit(void)
{
    if (!returned) {
        hs_launch_abort(HS_MACHINE_FAULT);
        _Exit(HS_MACHINE_FAULT);
    }
}

static int
run_program(int argc, char **argv)
{
    if (argc < 2) {
        show_overview(stderr);
        return HS_BAD_INPUT;
    }
    g_autoptr(GError) error = NULL;
    hs_status_t status = dispatch(argv + 1, &error);
    if ((fflush(stdout) != 0 || ferror(stdout)) && error == NULL) {
        hs_print(stderr, "herdsim: cannot write to standard output: %s.\n", g_strerror(errno));
        return HS_MACHINE_FAULT;
    }
    if (error != NULL) {
        hs_print(stderr, "herdsim: %s\n", error->message);
    }
    return (int) status;
}

int
main(int argc, char **argv)
{
    /* The locale is never set, so numbers always have a point; this makes GLib take arguments as
     * UTF-8 all the same. */
    g_setenv("CHARSET", "UTF-8", true);
    /* The default zone, named. Otherwise glibc looks for it anew for every entry of a jar. */
    g_setenv("TZ", ":/etc/localtime", false);
    g_log_set_handler("GLib", G_LOG_LEVEL_ERROR | G_LOG_FLAG_FATAL, exit_on_fatal_error, NULL);
    hs_survive_file_size_limit();
    hs_tune_allocator();
    (void) atexit(mend_foreign_exit);
    int status = run_program(argc, argv);
    returned = true;
    hs_launch_abort(status);
    return status;
}
