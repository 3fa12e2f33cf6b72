/* The texts of an installed game, as they came from disk or from a results file. */
#pragma once

#include "core/error.h"

typedef enum {
    HS_SEARCHED, /* a jar, or another file that only leads to the rest; it has no text */
    HS_NAMESAKE, /* a gene or breed file of the jar, indexed or not, named as a built-in gene is */
    HS_JAR_GENE,
    HS_OWN_GENE,
    HS_JAR_BREED,
    HS_OWN_BREED,
    HS_SPAWN_SETTINGS,
    HS_SERVER_SETTINGS
} hs_game_role_t;

/* By hs_game_role_t; NULL-ended. */
extern const char *const hs_game_role_names[];

typedef struct {
    hs_game_role_t role;
    char *path;
    char *text;    /* with any byte-order mark */
    GError *fault; /* why there is no text */
    bool used;     /* so a results file stores it */
} hs_game_file_t;

/* A GRcBox. */
typedef struct {
    char *version;   /* NULL if the jar gives none */
    GPtrArray *list; /* hs_game_file_t; within a role, in the game's order */
} hs_game_files_t;

hs_game_files_t *hs_game_files_new(void);
void hs_game_files_unref(hs_game_files_t *self);
/* The caller gives it a text or a fault. */
hs_game_file_t *hs_game_files_add(hs_game_files_t *self, hs_game_role_t role, const char *path);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(hs_game_files_t, hs_game_files_unref)
