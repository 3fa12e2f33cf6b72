/* The three answers of `herdsim biome`. */
#pragma once

#include "analysis/odds/spawns.h"
#include "core/catalogue/selector.h"

typedef struct {
    const hs_catalogue_t *catalogue;
    hs_world_t *world; /* which an answer may leave at another place */
    bool all;          /* list every row */
    hs_answer_t *answer;
} hs_biome_question_t;

/* How many of `count` rows to list. */
static inline size_t
hs_biome_rows(const hs_biome_question_t *self, size_t count, size_t most)
{
    return self->all || count <= most + 1 ? count : most;
}

/* Says how many rows were left out, if any. `things` is a plural. */
void hs_biome_say_rest(const hs_biome_question_t *self, size_t rest, const char *things);

/* The biomes worth a row, as hs_biome_t: Minecraft's, and the mapped ones that a breed names. */
GPtrArray *hs_biomes_to_list(const hs_world_t *world);
/* Names the other mods' biomes that breeds name and that are not mapped, and records them. */
void hs_biome_say_unmapped(const hs_biome_question_t *self);
/* Why the horses at the world's place, or their looks, cannot be told for sure; or NULL. Free with
 * g_free. */
char *hs_biome_doubt(const hs_biome_question_t *self, bool of_looks);
/* Whether all that spawns at the world's place is loners. */
bool hs_only_loners(const hs_world_t *world);
