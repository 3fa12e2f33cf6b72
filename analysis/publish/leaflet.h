/* A breed's page for players, before it is set as HTML or Markdown. */
#pragma once

#include "analysis/paint/sheet.h"
#include "analysis/profile/examples.h"

/* Some text, and then some horses. Either may be empty. */
typedef struct {
    const char *id, *title; /* of the section that it starts; NULL if it goes on with the last */
    hs_answer_t *text;
    /* If there are any, the text ends in a table of names and values, and each row has a bar so
     * full. */
    GArray *bars;
    hs_examples_t *horses;
    size_t first_portrait;
} hs_passage_t;

typedef struct {
    const hs_profile_t *breed;
    const hs_pool_t *ordinary;
    uint64_t seed;
    hs_painter_t *painter;
    hs_camera_t *camera;
    char *tagline;
    GPtrArray *passages; /* the first has the description, and founders without captions */
    hs_sheet_t sheet;    /* the horses of all of them */
    GArray *portraits;   /* hs_portrait_t, of the same */
    char *small_print;
} hs_leaflet_t;

/* Borrows the profile, whose pool must be a breed file's, and a breed whose file sets nothing. */
hs_leaflet_t *hs_leaflet_new(const hs_profile_t *breed, const hs_pool_t *ordinary, uint64_t seed);
void hs_leaflet_free(hs_leaflet_t *self);

/* One file, with the pictures inside. */
GBytes *hs_leaflet_html(const hs_leaflet_t *self);
/* Links to the portraits in the folder of that name, beside the page. */
GBytes *hs_leaflet_markdown(const hs_leaflet_t *self, const char *folder);

/* For the files that write its sections. */

/* Returns the passage, borrowed. */
hs_passage_t *hs_leaflet_section(hs_leaflet_t *self, const char *id, const char *title);
/* `subtitle` stands over its horses, and may be empty. */
hs_passage_t *hs_leaflet_passage(hs_leaflet_t *self, const char *subtitle);
/* The share among first foals that goes with a fact about founders. */
hs_estimate_t hs_leaflet_foals(const hs_leaflet_t *self, const hs_fact_t *founders);
/* Puts the commonest of some facts about founders first. */
void hs_leaflet_sort(const hs_leaflet_t *self, GPtrArray *facts);
/* A table of facts about founders, if there are any, with their foals' shares too. */
void hs_leaflet_table(const hs_leaflet_t *self, const char *what, const GPtrArray *facts,
                      hs_answer_t *text);

/* Round, as a player says it: "all", "36%", "1 in 83", "none". */
hs_phrase_t hs_player_share_text(double share);
/* The same of a share that may be simulated. */
hs_phrase_t hs_player_estimate_text(hs_estimate_t share);
/* "A rare magical breed". Free with g_free. */
char *hs_breed_tagline(const hs_pool_t *breed);
void hs_leaflet_add_spawning(hs_leaflet_t *self);
void hs_leaflet_add_looks(hs_leaflet_t *self);
void hs_leaflet_add_stats(hs_leaflet_t *self);
void hs_leaflet_add_habits(hs_leaflet_t *self);
void hs_leaflet_add_health(hs_leaflet_t *self);
void hs_leaflet_add_foals(hs_leaflet_t *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(hs_leaflet_t, hs_leaflet_free)
