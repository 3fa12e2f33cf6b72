#include "analysis/design/design.h"
#include "cli/command.h"
#include "core/text/atomic_file.h"

enum { MAX_TARGETS = 32, MAX_GENERATION = 1000 };

static char **want_texts, **lock_texts;
static char *generation_text, *max_lost_text, *output;
static gboolean force, nearest;

static const GOptionEntry options[] = {
    { "want", 0, 0, G_OPTION_ARG_STRING_ARRAY, &want_texts,
      "A target, with =, <= or >=; repeat it for several", "'SELECTOR = SHARE'" },
    { "generation", 0, 0, G_OPTION_ARG_STRING, &generation_text,
      "Aim at this generation alone (default: all of them)", "G" },
    { "max-lost", 0, 0, G_OPTION_ARG_STRING, &max_lost_text,
      "The most foals that lethal pairs may take", "SHARE" },
    { "lock", 0, 0, G_OPTION_ARG_STRING_ARRAY, &lock_texts, "Leave this gene alone", "GENE" },
    { "output", 'o', 0, G_OPTION_ARG_FILENAME, &output, "The breed file to write", "BREED.json" },
    { "nearest", 0, 0, G_OPTION_ARG_NONE, &nearest,
      "Write the nearest mix even if the targets cannot all hold", NULL },
    { "force", 0, 0, G_OPTION_ARG_NONE, &force, "Replace the file if it exists", NULL },
    G_OPTION_ENTRY_NULL,
};

static bool
read_targets(const hs_catalogue_t *catalogue, GArray *targets, GError **error)
{
    if (want_texts != NULL && g_strv_length(want_texts) > MAX_TARGETS) {
        return hs_fail(error, "a design may have at most %d targets.", MAX_TARGETS);
    }
    for (char **text = want_texts; text != NULL && *text != NULL; text++) {
        if (!hs_target_list_add(targets, catalogue, *text, error)) {
            return false;
        }
    }
    hs_target_t cap = { .relation = HS_AT_MOST };
    if (!hs_cli_share("--max-lost", max_lost_text, &cap.share, error)) {
        return false;
    }
    g_array_append_vals(targets, &cap, max_lost_text != NULL);
    return targets->len > 0 ||
           hs_fail(error, "say what you want, as in: --want 'base is bay = 60%%'");
}

static bool
read_locks(const hs_catalogue_t *catalogue, bool *locked, GError **error)
{
    for (char **key = lock_texts; key != NULL && *key != NULL; key++) {
        const hs_gene_t *gene = hs_catalogue_require(catalogue, *key, error);
        if (gene == NULL) {
            g_prefix_error(error, "--lock: ");
            return false;
        }
        locked[gene->index] = true;
    }
    return true;
}

static bool
write_breed(hs_cli_t *cli, const char *text, GError **error)
{
    bool writes = output != NULL && (nearest || !cli->check_failed);
    if (writes && !hs_file_write(output, cli->sources, text, strlen(text), force, error)) {
        return false;
    }
    g_autofree char *name = writes ? g_filename_display_name(output) : NULL;
    hs_json_text(cli->answer->data, "file", name);
    if (writes) {
        hs_answer_say(cli->answer, "Wrote %s.", name);
    } else {
        hs_answer_say(cli->answer, "No file was written. Add %s to write this one.",
                      output != NULL      ? "--nearest"
                      : cli->check_failed ? "--nearest and -o BREED.json"
                                          : "-o BREED.json");
    }
    return true;
}

static bool
run(hs_cli_t *cli, GError **error)
{
    g_autoptr(hs_pool_t) pool =
        hs_pool_load(cli->catalogue, cli->arguments[0], cli->sources, cli->findings, error);
    g_autoptr(GArray) targets = hs_target_list_new();
    bool locked[HS_MAX_GENES] = { false };
    hs_targets_t brief = { cli->catalogue, pool, .locked = locked,
                           .lasting = generation_text == NULL, .progress = cli->progress };
    if (pool == NULL || !read_targets(cli->catalogue, targets, error) ||
        !read_locks(cli->catalogue, locked, error) ||
        !hs_cli_count("--generation", generation_text, 0, MAX_GENERATION, &brief.generation,
                      error) ||
        (output != NULL && !hs_file_check_writable(output, cli->sources, force, error))) {
        return false;
    }
    brief.targets = &g_array_index(targets, hs_target_t, 0);
    brief.num_targets = targets->len;
    bool met = false;
    g_autofree char *text =
        hs_design_breed(cli->catalogue, &brief, output, &met, cli->answer, error);
    cli->check_failed = !met;
    return text != NULL && write_breed(cli, text, error);
}

const hs_command_t hs_command_design = {
    .name = "design",
    .arguments = "POOL",
    .min_arguments = 1,
    .max_arguments = 1,
    .summary = "Write the breed file that gives the shares you want",
    .example = "herdsim design plain --want 'base is bay = 60%' --want 'base is black = 25%' -o "
               "mine.json",
    .options = options,
    .run = run,
};
