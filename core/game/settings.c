#include "core/game/settings.h"

enum { HIGHEST_WEIGHT = 1000 };

/* Takes the error, if there is one. */
static void
warn_bad_value(GError **cause, GPtrArray *findings)
{
    if (*cause != NULL) {
        hs_findings_add(findings, HS_WARNING, "bad-setting", NULL,
                        "%s The setting's default is used.", (*cause)->message);
    }
    g_clear_error(cause);
}

static bool
read_flag(const hs_node_t *table, const char *key, GPtrArray *findings)
{
    GError *cause = NULL;
    bool on = true;
    hs_node_bool(hs_node_get(table, key), &on, &cause);
    warn_bad_value(&cause, findings);
    return on;
}

static double
read_number(const hs_node_t *node, double otherwise, double highest, GPtrArray *findings)
{
    GError *cause = NULL;
    double number = otherwise;
    if (node != NULL && hs_node_number(node, &number, &cause) && (number < 0 || number > highest)) {
        number = CLAMP(number, 0, highest);
        hs_node_warn(node, findings, "bad-setting", "'%s' should be from 0 to %g, so %g is used.",
                     node->key, highest, number);
    }
    warn_bad_value(&cause, findings);
    return number;
}

static int
read_word(const hs_node_t *node, const char *const *words, int index, GPtrArray *findings)
{
    GError *cause = NULL;
    hs_node_choice(node, words, &index, &cause);
    warn_bad_value(&cause, findings);
    return index;
}

/* NULL if the table gives none. */
static char **
read_biomes(const hs_node_t *table, GPtrArray *findings)
{
    const hs_node_t *list = hs_node_get(table, "biomes");
    GError *cause = NULL;
    g_autofree const char **ids = g_new0(const char *, hs_node_size(list) + 1);
    bool read = list != NULL && hs_node_expect(list, HS_NODE_LIST, &cause);
    for (size_t i = 0; read && i < hs_node_size(list); i++) {
        read = hs_node_text(hs_node_at(list, i), &ids[i], &cause);
    }
    warn_bad_value(&cause, findings);
    return read ? g_strdupv((char **) ids) : NULL;
}

hs_health_mode_t
hs_settings_health(const hs_node_t *server, GPtrArray *findings)
{
    return (hs_health_mode_t) read_word(hs_node_get(hs_node_get(server, "health"), "mode"),
                                        HS_NAMES("FULL", "NO_DEATHS", "OFF"), HS_HEALTH_FULL,
                                        findings);
}

hs_wild_settings_t
hs_settings_wild(const hs_node_t *spawning, GPtrArray *findings)
{
    const hs_node_t *feral = hs_node_get(spawning, "feral_mixed");
    const hs_node_t *magical = hs_node_get(spawning, "magical_herds");
    hs_wild_settings_t wild = HS_DEFAULT_WILD_SETTINGS;
    wild.feral_enabled = read_flag(feral, "enabled", findings);
    wild.feral_biomes = read_biomes(feral, findings);
    wild.feral_herd_weight = read_number(hs_node_get(feral, "herd_weight"), wild.feral_herd_weight,
                                         HIGHEST_WEIGHT, findings);
    wild.magical_chance =
        read_flag(magical, "enabled", findings)
            ? read_number(hs_node_get(magical, "chance"), wild.magical_chance, 1, findings)
            : 0;
    return wild;
}

bool
hs_settings_enable_shipped(const hs_node_t *spawning, GPtrArray *findings)
{
    return read_flag(hs_node_get(spawning, "general"), "shipped_breeds_enabled", findings);
}

static bool
holds_all(char **ids, char **others)
{
    while (*others != NULL && g_strv_contains((const char *const *) ids, *others)) {
        others++;
    }
    return *others == NULL;
}

hs_breed_setting_t
hs_settings_apply(const hs_node_t *spawning, hs_pool_t *breed, GPtrArray *findings)
{
    const hs_node_t *section = hs_node_get(hs_node_get(spawning, "breeds"), breed->id);
    double weight = read_number(hs_node_get(section, "spawn_weight"), breed->spawn_weight,
                                HIGHEST_WEIGHT, findings);
    hs_spawn_time_t time = (hs_spawn_time_t) read_word(
        hs_node_get(section, "spawn_time"), hs_spawn_time_names, (int) breed->spawn_time, findings);
    bool changed = weight != breed->spawn_weight || time != breed->spawn_time;
    breed->spawn_weight = weight;
    breed->spawn_time = time;
    char **biomes = read_biomes(section, findings);
    if (biomes != NULL) {
        changed |= !holds_all(biomes, breed->biomes) || !holds_all(breed->biomes, biomes);
        g_strfreev(breed->biomes);
        breed->biomes = biomes;
    }
    if (!hs_settings_enable_shipped(spawning, findings) ||
        !read_flag(section, "enabled", findings)) {
        return HS_BREED_DISABLED;
    }
    return changed ? HS_BREED_CHANGED : HS_BREED_AS_SHIPPED;
}
