/* Minecraft's biomes, and which of the game's spawn entries each has. */
#pragma once

#include "core/error.h"

typedef enum {
    HS_BIOME_OF_PACKS,  /* loners, and packs whether or not a breed names it */
    HS_BIOME_OF_LONERS, /* loners, and packs if a breed names it */
    HS_BIOME_NO_GRASS   /* the Nether and the End: packs if a breed there has `spawn_ground` */
} hs_biome_kind_t;

typedef struct {
    const char *id; /* "minecraft:plains" */
    hs_biome_kind_t kind;
    const char *analogues[3]; /* another mod's gets the breeds of these; NULL-ended */
} hs_biome_t;

/* Ended by one without an id. */
extern const hs_biome_t hs_biomes[];

/* By its exact id, or NULL. */
const hs_biome_t *hs_biome_find(const char *id);
/* Whether the id has a prefix that is not "minecraft:" or a slip for it. */
bool hs_biome_is_of_another_mod(const char *id);
/* The id without "minecraft:". Borrowed. */
const char *hs_biome_name(const char *id);
/* The id that this is most likely a slip for, or NULL. */
const char *hs_biome_nearest(const char *typed);
/* The id for what a user typed, such as "Snowy Plains". Any id of another mod passes. Free with
 * g_free. */
char *hs_biome_parse(const char *typed, GError **error);
/* Whether the NULL-ended `ids` name it or one of its analogues. */
bool hs_biome_is_listed(const hs_biome_t *self, char *const *ids);
