/* Reads a file of the jar, which is right by definition, with a reader that is strict: whatever the
 * reader fails on is taken out of the file, until it passes. */
#pragma once

#include "core/game/game.h"

typedef struct {
    bool (*read)(hs_node_t *root, void *data, GError **error);
    void *data;
    /* NULL-ended names of fields. What is lost inside a `weighty` one could change an answer, and
     * inside a `cosmetic` one cannot. A fault inside an `indivisible` one costs the whole object
     * that holds that field. */
    const char *const *weighty, *const *cosmetic, *const *indivisible;

    char *doubt;      /* gets the first lost detail that could change an answer; free it */
    bool lost_object; /* to an indivisible field */
} hs_lenient_t;

/* Tells the game what was left out. Fails if the file cannot be read even so. */
bool hs_read_leniently(hs_lenient_t *self, hs_game_t *game, hs_node_t *root, GError **error);

/* The node of the tree at "file:line:column", which may go on; or NULL. Unless `trail` is NULL, it
 * gets that node and each that holds it, from the inside out. */
hs_node_t *hs_node_at_place(hs_node_t *root, const char *place, GPtrArray *trail);
