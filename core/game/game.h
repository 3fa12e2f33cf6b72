/* The user's installed game: its files, version and settings. breeds.h has its breeds. */
#pragma once

#include "core/pool/world.h"

typedef struct hs_game {
    hs_game_files_t *files; /* which have the version */
    hs_wild_settings_t wild;
    hs_health_mode_t health;
    hs_node_t *spawning; /* breed-spawning.toml, or NULL */
    /* What breed-spawning.toml changed of the wild that was asked for, as phrases. */
    GPtrArray *changes;
    GPtrArray *unread; /* the names of the jar's details that were left out so far */
    GArray *listings;  /* breeds.c's, once a breed is looked up */
} hs_game_t;

/* The game that `sources` name, which they read from disk the first time. */
hs_game_t *hs_game_open(hs_sources_t *sources, GPtrArray *findings, GError **error);
void hs_game_free(hs_game_t *self);

/* The health mode of the catalogue's game, or without one that of the world that was entered. */
static inline hs_health_mode_t
hs_game_health(const hs_catalogue_t *catalogue)
{
    return catalogue->game != NULL ? catalogue->game->health : catalogue->world_health;
}

/* Takes the health mode from the world's own server.toml, if it has one, as the game does. */
void hs_game_enter_world(hs_catalogue_t *catalogue, const char *world, hs_sources_t *sources,
                         GPtrArray *findings);

/* "Horse Genetics 0.5.016". Free with g_free. */
char *hs_game_title(const hs_game_t *self);

/* A breed or gene file as the game parses it. */
hs_node_t *hs_game_parse(const hs_game_file_t *file, GError **error);
/* Takes the name of a detail of the jar that is left out. */
void hs_game_leave_out(hs_game_t *self, char *name);
#define HS_UNREAD_CODE "unknown-in-jar"
/* Gives `findings` one note on all of those, in place of any earlier one. */
void hs_game_note_unread(const hs_game_t *self, GPtrArray *findings);
/* Notes a file that is left out whole: a detail if it is the jar's, else a warning. */
void hs_game_skip(hs_game_t *self, const hs_game_file_t *file, const GError *cause,
                  GPtrArray *findings);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(hs_game_t, hs_game_free)
