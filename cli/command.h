/* A command: options in, one public call, text or JSON out. Each is one file in cli/commands/. */
#pragma once

#include <herdsim/herdsim.h>

#include "core/error.h"

/* What every command is given. */
typedef struct {
    const char *const *arguments; /* what is left after the options; NULL-ended */
    size_t num_arguments;
    bool json;
    hs_context_t *context;
    hs_answer_t *answer; /* shown when the command returns */
    GError *error;       /* in the command line itself */
    size_t findings_shown;
    bool saves_when_interrupted;
} hs_cli_t;

typedef struct {
    const char *name;
    const char *arguments; /* "POOL SELECTOR" */
    size_t min_arguments, max_arguments;
    const char *summary;
    const char *example;
    const GOptionEntry *options; /* beside --json, --game and --genes; may be NULL */
    bool takes_place;            /* --biome, --time and --feral, for its pool */
    hs_status_t (*run)(hs_cli_t *cli);
} hs_command_t;

/* Options that several commands have, and that go into the context. */
extern struct hs_settings {
    char *seed, *threads, *biome, *time, *feral;
    gboolean force;
} hs_settings;

/* Reads the NULL-ended `words`, of which the first is the command's name, runs it and shows its
 * answer. Sets `error` for a status that is one. */
hs_status_t hs_cli_run(const hs_command_t *command, char **words, GError **error);
void hs_command_show_help(const hs_command_t *command);
/* Its own options, then those of every command; ended by a NULL name. Free with g_free. */
GOptionEntry *hs_command_options(const hs_command_t *command);

/* For a command whose pool is optional: sets `error` if a place is given without one. */
void hs_cli_check_place(hs_cli_t *self, bool has_pool);

#define hs_cli_fail(self, ...) ((void) hs_fail(&(self)->error, __VA_ARGS__), HS_BAD_INPUT)

/* These read an option's text, and are 0 if it is NULL. The first bad one sets `error`. */
uint64_t hs_cli_count(hs_cli_t *self, const char *option, const char *text, uint64_t low,
                      uint64_t high);
double hs_cli_share(hs_cli_t *self, const char *option, const char *text);
/* For a share whose 0 would ask the library for its default: a typed 0 is out of range. */
double hs_cli_share_above_0(hs_cli_t *self, const char *option, const char *text);
