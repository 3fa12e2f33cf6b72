#include "cli/command.h"

#include <unistd.h>

#include "cli/progress.h"
#include "cli/terminal.h"
#include "core/text/words.h"

enum { USUAL_WIDTH = 100, NARROWEST = 40, WIDEST = 120 };

int
hs_cli_width(void)
{
    int width = hs_terminal_width(stdout, USUAL_WIDTH);
    return CLAMP(width, NARROWEST, WIDEST);
}

void
hs_cli_show_findings(hs_cli_t *self)
{
    for (size_t i = 0; i < self->findings->len; i++) {
        const hs_finding_t *finding = g_ptr_array_index(self->findings, i);
        hs_print(stderr, "%s: %s%s%s\n", hs_severity_word(finding->severity),
                 finding->where != NULL ? finding->where : "", finding->where != NULL ? ": " : "",
                 finding->message);
    }
    g_ptr_array_extend_and_steal(self->shown, g_ptr_array_ref(self->findings));
}

static bool
blame_option(const char *option, GError **error)
{
    g_prefix_error(error, "%s%s: ", option[0] == '-' ? "" : "--", option);
    return false;
}

bool
hs_cli_count(const char *option, const char *text, uint64_t low, uint64_t high, uint64_t *count,
             GError **error)
{
    return text == NULL || hs_parse_count(text, low, high, count, error) ||
           blame_option(option, error);
}

bool
hs_cli_share(const char *option, const char *text, double *share, GError **error)
{
    return text == NULL || hs_parse_share(text, share, error) || blame_option(option, error);
}

typedef struct {
    gboolean json, help;
    char **gene_paths;
    char **arguments;
} common_t;

static GArray *
list_options(const hs_command_t *command, common_t *common)
{
    const GOptionEntry shared[] = {
        { "genes", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &common->gene_paths,
          "Also load the game's gene files from this folder or file", "DIR" },
        { "json", 0, 0, G_OPTION_ARG_NONE, &common->json, "Answer in JSON, for programs", NULL },
        { "help", 'h', 0, G_OPTION_ARG_NONE, &common->help, "Show this help", NULL },
    };
    GArray *options = g_array_new(true, true, sizeof(GOptionEntry));
    for (const GOptionEntry *entry = command->options; entry && entry->long_name; entry++) {
        g_array_append_vals(options, entry, 1);
    }
    return g_array_append_vals(options, shared, G_N_ELEMENTS(shared));
}

GOptionEntry *
hs_command_options(const hs_command_t *command)
{
    static common_t unread;
    return (GOptionEntry *) g_array_free(list_options(command, &unread), false);
}

static GOptionContext *
new_context(const hs_command_t *command, common_t *common)
{
    g_autoptr(GArray) options = list_options(command, common);
    const GOptionEntry arguments = { .long_name = G_OPTION_REMAINING,
                                     .arg = G_OPTION_ARG_FILENAME_ARRAY,
                                     .arg_data = &common->arguments };
    g_array_append_val(options, arguments);
    GOptionContext *context = g_option_context_new(command->arguments);
    g_option_context_set_help_enabled(context, false);
    g_option_context_add_main_entries(context, (const GOptionEntry *) options->data, NULL);
    return context;
}

void
hs_command_show_help(const hs_command_t *command)
{
    g_autofree char *name = g_strconcat("herdsim ", command->name, NULL);
    g_set_prgname(name);
    common_t common = { 0 };
    g_autoptr(GOptionContext) context = new_context(command, &common);
    g_option_context_set_summary(context, command->summary);
    g_autofree char *help = g_option_context_get_help(context, true, NULL);
    fputs(help, stdout);
    if (command->example != NULL) {
        printf("Example:\n  %s\n", command->example);
    }
}

static bool
fail_option(const hs_command_t *command, const GError *cause, GError **error)
{
    const char *typed = strstr(cause->message, " --");
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_autofree GOptionEntry *options = hs_command_options(command);
    for (const GOptionEntry *entry = options; entry->long_name != NULL; entry++) {
        g_strv_builder_add(builder, entry->long_name);
    }
    g_auto(GStrv) names = g_strv_builder_end(builder);
    if (cause->code == G_OPTION_ERROR_UNKNOWN_OPTION && typed != NULL) {
        g_autofree char *name = g_strndup(typed + 3, strcspn(typed + 3, "="));
        const char *nearest = hs_nearest_name(name, (const char *const *) names);
        if (nearest != NULL) {
            return hs_fail(error, "%s. Did you mean --%s?", cause->message, nearest);
        }
    }
    return hs_fail(error, "%s. See 'herdsim %s --help'.", cause->message, command->name);
}

static bool
check_arguments(const hs_command_t *command, size_t count, GError **error)
{
    if (count >= command->min_arguments && count <= command->max_arguments) {
        return true;
    }
    return hs_fail(error, "%s\nUsage:   herdsim %s %s\nExample: %s",
                   count < command->min_arguments
                       ? "an argument is missing."
                       : "there are too many arguments. Put quotes around one that holds spaces.",
                   command->name, command->arguments, command->example);
}

static void
show_answer(const hs_cli_t *cli)
{
    if (cli->answer->parts->len == 0 && hs_node_size(cli->answer->data) == 0) {
        return;
    }
    hs_json_findings(cli->answer->data, "warnings", cli->shown);
    g_autofree char *text =
        cli->json ? hs_answer_json(cli->answer) : hs_answer_text(cli->answer, hs_cli_width());
    hs_write(stdout, text, strlen(text));
}

/* A bar would write over what is being typed or pasted. */
static bool
waits_for_typing(char **arguments)
{
    return isatty(STDIN_FILENO) && g_strv_contains((const char *const *) arguments, "/dev/stdin");
}

static bool
run_and_show(const hs_command_t *command, const common_t *common, bool *check_failed,
             GError **error)
{
    char *no_arguments[] = { NULL };
    hs_cli_t cli = {
        .arguments = common->arguments != NULL ? common->arguments : no_arguments,
        .json = common->json,
        .gene_paths = common->gene_paths,
        .sources = hs_sources_new(),
        .findings = hs_findings_new(),
        .shown = hs_findings_new(),
        .answer = hs_answer_new(),
    };
    cli.num_arguments = g_strv_length(cli.arguments);
    cli.progress = waits_for_typing(cli.arguments) ? NULL : hs_bar_start();
    bool done = check_arguments(command, cli.num_arguments, error);
    if (done && !command->loads_own_catalogue) {
        cli.catalogue = hs_catalogue_load((const char *const *) cli.gene_paths, cli.sources,
                                          cli.findings, error);
        done = cli.catalogue != NULL;
    }
    done = done && command->run(&cli, error);
    hs_bar_end();
    hs_cli_show_findings(&cli);
    if (done || cli.answer_stands) {
        show_answer(&cli);
    }
    *check_failed = cli.check_failed;
    hs_answer_free(cli.answer);
    g_ptr_array_unref(cli.shown);
    g_ptr_array_unref(cli.findings);
    hs_sources_free(cli.sources);
    g_clear_pointer(&cli.catalogue, hs_catalogue_free);
    return done;
}

bool
hs_cli_run(const hs_command_t *command, char **words, bool *check_failed, GError **error)
{
    common_t common = { 0 };
    g_autoptr(GOptionContext) context = new_context(command, &common);
    g_auto(GStrv) left = g_strdupv(words);
    g_autoptr(GError) cause = NULL;
    if (!g_option_context_parse_strv(context, &left, &cause)) {
        return fail_option(command, cause, error);
    }
    if (common.help) {
        hs_command_show_help(command);
    }
    bool done = common.help || run_and_show(command, &common, check_failed, error);
    g_strfreev(common.gene_paths);
    g_strfreev(common.arguments);
    return done;
}
