/* The game's real wild: which packs spawn in a biome at an hour. */
#pragma once

#include "core/pool/biomes.h"
#include "core/pool/pack.h"

/* What breed-spawning.toml says beyond the breeds. */
typedef struct {
    bool feral_enabled;
    char **feral_biomes; /* NULL or empty for everywhere; its holder frees it */
    double feral_herd_weight;
    double magical_chance; /* 0 where magical herds are off */
} hs_wild_settings_t;

#define HS_DEFAULT_WILD_SETTINGS                                                                   \
    ((hs_wild_settings_t){ .feral_enabled = true, .magical_chance = 0.05 })

/* Where and when a player looks. All zeros is anywhere, at any hour. */
typedef struct {
    /* As typed. NULL is each of Minecraft's biomes that has packs, equally often. */
    const char *biome;
    hs_spawn_time_t time; /* HS_ANY_TIME is day and night, equally often */
    bool feral_given;
    double feral; /* the share of horses that are loners, where there are packs */
} hs_place_t;

static inline bool
hs_place_is_given(const hs_place_t *self)
{
    return self->biome != NULL || self->time != HS_ANY_TIME || self->feral_given;
}

typedef struct {
    GPtrArray *breeds; /* hs_pool_t */
    bool of_folder;    /* and not all the game's */
    hs_wild_settings_t settings;
    hs_pool_t *feral;
    size_t num_magical_genes; /* that a magical herd can get */
    /* One for each breed, in order; then herds of Feral Mixed; then loners. Their chances add up to
     * 1, or all are 0 where no horse spawns. */
    size_t num_spawns;
    hs_spawn_t *spawns;
    hs_place_t place; /* its biome is `biome` */
    char *biome;      /* the full id, or NULL */
    /* The biome is another mod's, whose analogues are not known. It has only the breeds that name
     * it here, and may have more in the game. */
    bool unmapped;
} hs_world_t;

/* Why nothing can be told of an unmapped biome. */
#define HS_UNMAPPED_BIOME                                                                          \
    "the game may give another mod's biome the breeds of one or two of Minecraft's, and herdsim "  \
    "does not know which"

/* Adds a reference to `breeds`. Borrows the catalogue's genes and the settings' biomes. Nothing
 * spawns until it is given a place. */
hs_world_t *hs_world_new(const hs_catalogue_t *catalogue, GPtrArray *breeds,
                         const hs_wild_settings_t *settings);
void hs_world_free(hs_world_t *self);
/* Sets the spawns' chances, which is quick. Fails only for a biome that there is not. */
bool hs_world_go(hs_world_t *self, const hs_place_t *place, GError **error);
/* An error, with the reason, if no horse spawns at its place or the biome is unmapped. */
bool hs_world_check(const hs_world_t *self, GError **error);

/* Whether the breed has wild herds in the biome at some hour, given ground to stand on. */
bool hs_breed_spawns_in(const hs_pool_t *breed, const hs_biome_t *biome);

/* The mean number of horses in a pack, loners included; 0 where none spawns. */
double hs_world_pack_size(const hs_world_t *self);
/* The share of horses that come from a spawn. */
double hs_world_horse_share(const hs_world_t *self, size_t spawn);
/* The same for the breed with that index, or for the number of breeds, Feral Mixed in herds or
 * alone. */
double hs_world_breed_share(const hs_world_t *self, size_t breed);
/* One sentence. Free with g_free. */
char *hs_world_assumptions(const hs_world_t *self);
/* "in snowy_plains by night". Free with g_free. */
char *hs_world_place_text(const hs_world_t *self);

/* These two need a place where some horse spawns. */

/* Its horses taken one at a time, each from a pack of its own. */
hs_pool_t *hs_world_pool(const hs_world_t *self);
hs_pack_t hs_world_draw_pack(const hs_world_t *self, hs_random_t *random);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(hs_world_t, hs_world_free)
