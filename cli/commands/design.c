#include "cli/command.h"

static hs_design_options_t options;
static const char *const *targets;
static char *generation, *max_lost, *hue;
static char **bands;
static gboolean nearest, true_size;

static const GOptionEntry entries[] = {
    { "want", 0, 0, G_OPTION_ARG_STRING_ARRAY, &targets,
      "A target, with =, <= or >=, or the word healthy; repeat it for several",
      "'SELECTOR = SHARE'" },
    { "generation", 0, 0, G_OPTION_ARG_STRING, &generation,
      "Aim at this generation alone (default: all of them)", "G" },
    { "max-lost", 0, 0, G_OPTION_ARG_STRING, &max_lost, "The most foals that lethal pairs may take",
      "SHARE" },
    { "lock", 0, 0, G_OPTION_ARG_STRING_ARRAY, &options.lock, "Leave this gene alone", "GENE" },
    { "name", 0, 0, G_OPTION_ARG_STRING, &options.name, "The breed's name", "TEXT" },
    { "id", 0, 0, G_OPTION_ARG_STRING, &options.id, "Its id (a new breed's comes from its name)",
      "ID" },
    { "description", 0, 0, G_OPTION_ARG_STRING, &options.description, "What players read about it",
      "TEXT" },
    { "biome", 0, 0, G_OPTION_ARG_STRING_ARRAY, &options.biomes,
      "Where it spawns wild; repeat it, or use commas, for several", "BIOME" },
    { "commonness", 0, 0, G_OPTION_ARG_STRING, &options.commonness,
      "extremely_common, very_common, common, moderate, uncommon, rare or very_rare", "WORD" },
    { "size", 0, 0, G_OPTION_ARG_STRING, &options.size,
      "As a multiple of an ordinary horse, such as 0.8-0.9", "RANGE" },
    { "true-size", 0, 0, G_OPTION_ARG_NONE, &true_size, "Take the nearest size that breeds true",
      NULL },
    { "speed", 0, 0, G_OPTION_ARG_STRING, &options.speed,
      "A score from 1 to 10, where 5 is ordinary, such as 7 or 6-8", "RANGE" },
    { "jump", 0, 0, G_OPTION_ARG_STRING, &options.jump, "A score, as for speed", "RANGE" },
    { "health", 0, 0, G_OPTION_ARG_STRING, &options.health, "A score, as for speed", "RANGE" },
    { "pull", 0, 0, G_OPTION_ARG_STRING, &options.pull, "A score, as for speed", "RANGE" },
    { "hue", 0, 0, G_OPTION_ARG_STRING, &hue,
      "Of each of its genes that has one: red is 0, green 120, blue 240", "RANGE" },
    { "band", 0, 0, G_OPTION_ARG_STRING_ARRAY, &bands, "The range of any per-copy value",
      "GENE:VALUE=RANGE" },
    { "set", 0, 0, G_OPTION_ARG_STRING_ARRAY, &options.set,
      "Another field of the file, such as spawn_time=night", "FIELD=VALUE" },
    { "output", 'o', 0, G_OPTION_ARG_FILENAME, &options.output, "The breed file to write",
      "BREED.json" },
    { "nearest", 0, 0, G_OPTION_ARG_NONE, &nearest,
      "Write the nearest mix even if the targets cannot all hold", NULL },
    { "force", 0, 0, G_OPTION_ARG_NONE, &hs_settings.force, "Replace the file if it exists", NULL },
    G_OPTION_ENTRY_NULL,
};

static hs_status_t
run(hs_cli_t *cli)
{
    options.one_generation = generation != NULL;
    options.generation = hs_cli_count(cli, "--generation", generation, 0, HS_MAX_DESIGN_GENERATION);
    options.limit_losses = max_lost != NULL;
    options.max_lost = hs_cli_share(cli, "--max-lost", max_lost);
    options.nearest = nearest;
    options.true_size = true_size;
    g_autofree char *hue_band = g_strconcat("hue=", hue, NULL);
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_add_many(builder, hue != NULL ? hue_band : NULL, NULL);
    g_strv_builder_addv(builder, bands != NULL ? (const char **) bands : (const char *[]){ NULL });
    g_auto(GStrv) all_bands = g_strv_builder_end(builder);
    options.bands = *all_bands != NULL ? (const char *const *) all_bands : NULL;
    return cli->error != NULL
               ? HS_BAD_INPUT
               : hs_design(cli->context, cli->arguments[0], targets, &options, &cli->answer);
}

const hs_command_t hs_command_design = {
    .name = "design",
    .arguments = "[POOL]",
    .max_arguments = 1,
    .summary = "Make or change a breed file, with the shares you want",
    .example = "herdsim design --name 'Moor Cob' --biome plains --want 'base is bay = 60%' -o "
               "moor_cob.json",
    .options = entries,
    .run = run,
};
