/* breed-spawning.toml and server.toml. A NULL file sets nothing, and a bad value is a finding. */
#pragma once

#include "core/pool/world.h"

hs_health_mode_t hs_settings_health(const hs_node_t *server, GPtrArray *findings);
/* Free its biomes with g_strfreev. */
hs_wild_settings_t hs_settings_wild(const hs_node_t *spawning, GPtrArray *findings);

bool hs_settings_enable_shipped(const hs_node_t *spawning, GPtrArray *findings);

typedef enum { HS_BREED_AS_SHIPPED, HS_BREED_CHANGED, HS_BREED_DISABLED } hs_breed_setting_t;

/* Gives a shipped breed the weight, biomes and time of its section. */
hs_breed_setting_t hs_settings_apply(const hs_node_t *spawning, hs_pool_t *breed,
                                     GPtrArray *findings);
