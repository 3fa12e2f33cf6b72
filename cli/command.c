#include "cli/command.h"

#include "cli/progress.h"
#include "cli/stop.h"
#include "cli/terminal.h"
#include "core/system/process.h"
#include "core/text/words.h"

enum { USUAL_WIDTH = 100, NARROWEST = 40, WIDEST = 120 };

struct hs_settings hs_settings;

uint64_t
hs_cli_count(hs_cli_t *self, const char *option, const char *text, uint64_t low, uint64_t high)
{
    uint64_t count = 0;
    if (text != NULL && self->error == NULL &&
        !hs_parse_count(text, low, high, &count, &self->error)) {
        g_prefix_error(&self->error, "%s: ", option);
    }
    return count;
}

double
hs_cli_share(hs_cli_t *self, const char *option, const char *text)
{
    double share = 0;
    if (text != NULL && self->error == NULL && !hs_parse_share(text, &share, &self->error)) {
        g_prefix_error(&self->error, "%s: ", option);
    }
    return share;
}

double
hs_cli_share_above_0(hs_cli_t *self, const char *option, const char *text)
{
    double share = hs_cli_share(self, option, text);
    return text != NULL && share == 0 ? -1 : share;
}

void
hs_cli_check_place(hs_cli_t *self, bool has_pool)
{
    if (!has_pool && self->error == NULL &&
        (hs_settings.biome != NULL || hs_settings.time != NULL || hs_settings.feral != NULL)) {
        (void) hs_cli_fail(self, "--biome, --time and --feral are about a pool. Add --pool world.");
    }
}

typedef struct {
    gboolean json, help;
    char *game;
    char **gene_paths;
    char **arguments;
} common_t;

static const GOptionEntry place_options[] = {
    { "biome", 0, 0, G_OPTION_ARG_STRING, &hs_settings.biome,
      "Meet the wild of 'world', or of a folder of breeds, in this biome", "ID" },
    { "time", 0, 0, G_OPTION_ARG_STRING, &hs_settings.time, "At this hour (default: both alike)",
      "day|night" },
    { "feral", 0, 0, G_OPTION_ARG_STRING, &hs_settings.feral,
      "The share of wild horses that are lone Feral Mixed (default 2.2%)", "SHARE" },
};

static GArray *
list_options(const hs_command_t *command, common_t *common)
{
    const GOptionEntry shared[] = {
        { "game", 0, 0, G_OPTION_ARG_FILENAME, &common->game,
          "Use your game: the mod's jar, or a game or server folder (default: HERDSIM_GAME)",
          "PATH" },
        { "genes", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &common->gene_paths,
          "Also load the game's gene files from this folder or file", "DIR" },
        { "json", 0, 0, G_OPTION_ARG_NONE, &common->json, "Answer in JSON, for programs", NULL },
        { "help", 'h', 0, G_OPTION_ARG_NONE, &common->help, "Show this help", NULL },
    };
    GArray *options = g_array_new(true, true, sizeof(GOptionEntry));
    for (const GOptionEntry *entry = command->options; entry && entry->long_name; entry++) {
        g_array_append_vals(options, entry, 1);
    }
    if (command->takes_place) {
        g_array_append_vals(options, place_options, G_N_ELEMENTS(place_options));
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
show_findings(hs_cli_t *self)
{
    for (const hs_finding_t *finding;
         (finding = hs_context_finding(self->context, self->findings_shown)) != NULL;
         self->findings_shown++) {
        hs_print(stderr, "%s: %s%s%s\n", hs_severity_word(finding->severity),
                 finding->where != NULL ? finding->where : "", finding->where != NULL ? ": " : "",
                 finding->message);
    }
}

static void
follow_breeding(bool breeding, void *data)
{
    hs_cli_t *self = data;
    show_findings(self);
    if (self->saves_when_interrupted) {
        hs_stop_on_signal(breeding ? self->context : NULL);
    }
}

static bool
apply_settings(hs_cli_t *self, const common_t *common)
{
    hs_context_set_game(self->context, common->game);
    hs_context_set_default_game(self->context, g_getenv("HERDSIM_GAME"));
    for (char **path = common->gene_paths; path != NULL && *path != NULL; path++) {
        hs_context_add_genes(self->context, *path);
    }
    if (hs_settings.seed != NULL) {
        hs_context_set_seed(self->context,
                            hs_cli_count(self, "--seed", hs_settings.seed, 0, UINT64_MAX));
    }
    hs_context_set_threads(
        self->context,
        (unsigned) hs_cli_count(self, "--threads", hs_settings.threads, 1, HS_MAX_THREADS));
    hs_context_set_place(self->context, hs_settings.biome, hs_settings.time, hs_settings.feral);
    hs_context_set_force(self->context, hs_settings.force);
    hs_context_set_listener(self->context, follow_breeding, self);
    /* A bar would write over what is being typed or pasted. */
    if (!hs_is_terminal(stdin) || !g_strv_contains(self->arguments, "/dev/stdin")) {
        hs_bar_start(self->context);
    }
    return self->error == NULL;
}

static void
show_answer(const hs_cli_t *self)
{
    int width = hs_terminal_width(stdout, USUAL_WIDTH);
    char *text = self->json ? hs_answer_json(self->answer)
                            : hs_answer_text(self->answer, CLAMP(width, NARROWEST, WIDEST));
    hs_write(stdout, text, strlen(text));
    hs_free(text);
}

static hs_status_t
run_and_show(const hs_command_t *command, const common_t *common, GError **error)
{
    const char *const no_arguments[] = { NULL };
    hs_cli_t cli = {
        .arguments =
            common->arguments != NULL ? (const char *const *) common->arguments : no_arguments,
        .json = common->json,
        .context = hs_context_new(),
    };
    cli.num_arguments = g_strv_length((char **) cli.arguments);
    hs_status_t status =
        check_arguments(command, cli.num_arguments, &cli.error) && apply_settings(&cli, common)
            ? command->run(&cli)
            : HS_BAD_INPUT;
    hs_bar_end();
    show_findings(&cli);
    if (cli.answer != NULL) {
        show_answer(&cli);
    }
    if (hs_context_error(cli.context) != NULL) {
        hs_stop_obey(hs_context_error(cli.context));
        g_set_error_literal(&cli.error, HS_ERROR, status, hs_context_error(cli.context));
    }
    *error = cli.error;
    hs_answer_free(cli.answer);
    hs_context_free(cli.context);
    return status;
}

hs_status_t
hs_cli_run(const hs_command_t *command, char **words, GError **error)
{
    common_t common = { 0 };
    g_autoptr(GOptionContext) context = new_context(command, &common);
    g_auto(GStrv) left = g_strdupv(words);
    g_autoptr(GError) cause = NULL;
    if (!g_option_context_parse_strv(context, &left, &cause)) {
        fail_option(command, cause, error);
        return HS_BAD_INPUT;
    }
    if (common.help) {
        hs_command_show_help(command);
    }
    hs_status_t status = common.help ? HS_OK : run_and_show(command, &common, error);
    g_free(common.game);
    g_strfreev(common.gene_paths);
    g_strfreev(common.arguments);
    return status;
}
