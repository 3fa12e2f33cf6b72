#include "analysis/biome/biome.h"

#include "core/horse/phenotype.h"
#include "core/text/words.h"

enum { MOST_NAMED = 4 };

void
hs_biome_say_rest(const hs_biome_question_t *self, size_t rest, const char *things)
{
    if (rest > 0) {
        hs_answer_say(self->answer, "--all lists %zu more %s.", rest, things);
    }
}

GPtrArray *
hs_biomes_to_list(const hs_world_t *world)
{
    GPtrArray *biomes = g_ptr_array_new();
    for (const hs_biome_t *biome = hs_biomes; biome->id != NULL; biome++) {
        bool listed = biome->analogues[0] == NULL;
        for (size_t i = 0; !listed && i < world->breeds->len; i++) {
            listed =
                g_strv_contains((const char *const *) world->spawns[i].pool->biomes, biome->id);
        }
        if (listed) {
            g_ptr_array_add(biomes, (void *) biome);
        }
    }
    return biomes;
}

void
hs_biome_say_unmapped(const hs_biome_question_t *self)
{
    g_autoptr(GPtrArray) ids = g_ptr_array_new();
    hs_node_t *map = hs_json_map(self->answer->data, "unmapped_biomes");
    g_autoptr(GHashTable) lists = g_hash_table_new(g_str_hash, g_str_equal);
    for (size_t i = 0; i < self->world->breeds->len; i++) {
        const hs_pool_t *breed = self->world->spawns[i].pool;
        for (char **id = breed->biomes; *id != NULL; id++) {
            if (hs_biome_find(*id) != NULL || !hs_biome_is_of_another_mod(*id) ||
                !hs_breed_spawns_in(breed, &(hs_biome_t){ .id = *id })) {
                continue;
            }
            if (!g_hash_table_contains(lists, *id)) {
                g_hash_table_insert(lists, *id, hs_json_list(map, *id));
                g_ptr_array_add(ids, *id);
            }
            hs_json_text(g_hash_table_lookup(lists, *id), NULL, breed->id);
        }
    }
    if (ids->len > 0) {
        g_autofree char *names = hs_few_text(ids, self->all ? ids->len : MOST_NAMED);
        hs_answer_say(self->answer, "Cannot tell what spawns in other mods' biomes: %s.", names);
    }
}

char *
hs_biome_doubt(const hs_biome_question_t *self, bool of_looks)
{
    g_autoptr(hs_pool_t) pool = hs_world_pool(self->world);
    if (pool->unread != NULL) {
        return g_strconcat("herdsim does not know ", pool->unread, NULL);
    }
    g_autoptr(GPtrArray) keys = hs_unknown_genes(self->catalogue, pool);
    return of_looks ? hs_unknown_genes_text(keys) : NULL;
}

bool
hs_only_loners(const hs_world_t *world)
{
    return world->spawns[world->num_spawns - 1].chance == 1;
}
