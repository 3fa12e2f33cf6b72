/* A command: options in, library calls, text or JSON out. Each is one file in cli/commands/. */
#pragma once

#include "analysis/answer.h"
#include "core/catalogue/catalogue.h"
#include "core/progress.h"

/* What every command is given. */
typedef struct {
    char **arguments; /* what is left after the options; NULL-ended */
    size_t num_arguments;
    bool json;
    char **gene_paths;         /* --genes */
    hs_catalogue_t *catalogue; /* NULL for a command that loads its own */
    hs_sources_t *sources;
    GPtrArray *findings; /* shown on standard error */
    GPtrArray *shown;    /* the findings that have been, kept for "warnings" in JSON */
    /* Shown on standard output when the command returns, unless it is left empty. */
    hs_answer_t *answer;
    hs_progress_t *progress; /* the one bar, to hand to the libraries; NULL off a terminal */
    bool check_failed;       /* exit status 1 */
    bool answer_stands;      /* it is shown even though the command fails */
} hs_cli_t;

typedef struct {
    const char *name;
    const char *arguments; /* "POOL SELECTOR" */
    size_t min_arguments, max_arguments;
    const char *summary;
    const char *example;
    const GOptionEntry *options; /* beside --json and --genes; may be NULL */
    bool loads_own_catalogue;
    bool (*run)(hs_cli_t *cli, GError **error);
} hs_command_t;

/* Reads the NULL-ended `words`, of which the first is the command's name, runs it and shows its
 * answer. */
bool hs_cli_run(const hs_command_t *command, char **words, bool *check_failed, GError **error);
void hs_command_show_help(const hs_command_t *command);
/* Its own options, then those of every command; ended by a NULL name. Free with g_free. */
GOptionEntry *hs_command_options(const hs_command_t *command);

/* Shows the findings so far and forgets them, for a command that is about to take a while. */
void hs_cli_show_findings(hs_cli_t *self);

/* The columns that standard output is wrapped at. */
int hs_cli_width(void);

/* Reads a whole-number option; `text` is NULL when it was not given, which keeps the default. */
bool hs_cli_count(const char *option, const char *text, uint64_t low, uint64_t high,
                  uint64_t *count, GError **error);
bool hs_cli_share(const char *option, const char *text, double *share, GError **error);
