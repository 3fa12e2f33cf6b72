#include "core/pool/breed_labels.h"

#include <math.h>

#include "core/pool/biomes.h"
#include "core/text/words.h"

static const char *const rarities[] = { "extremely_common", "very_common", "common",    "moderate",
                                        "uncommon",         "rare",        "very_rare", NULL };
static const char *const sources[] = { "wild", "cowboy", "spawn_egg", "stable", NULL };
enum { MODERATE = 3, RAREST = 6, WILD_SOURCE = 0 };

const char *
hs_nearest_commonness(double spawn_weight)
{
    double rarity = MODERATE - round(log2(spawn_weight / HS_MODERATE_SPAWN_WEIGHT));
    return rarities[(int) fmin(fmax(rarity, 0), RAREST)];
}

static bool
check_text(const hs_node_t *node, GError **error)
{
    return hs_node_text(node, &(const char *){ NULL }, error);
}

static bool
check_number(const hs_node_t *node, GError **error)
{
    return hs_node_number(node, &(double){ 0 }, error);
}

static bool
check_flag(const hs_node_t *node, GError **error)
{
    return hs_node_bool(node, &(bool){ false }, error);
}

static bool
check_lower_case(const hs_node_t *node, GError **error)
{
    if (!check_text(node, error)) {
        return false;
    }
    g_autofree char *lower = g_utf8_strdown(node->text, -1);
    return g_str_equal(lower, node->text) ||
           hs_node_fail(node, error, "the game allows no capitals in '%s'. Write \"%s\".",
                        node->key, lower);
}

static bool
check_id(const hs_node_t *node, GError **error)
{
    if (!check_lower_case(node, error)) {
        return false;
    }
    if (node->text[strspn(node->text, " \t\r\n")] == '\0') {
        return hs_node_fail(node, error, "'id' is blank. Give one such as \"fen_pony\".");
    }
    return !g_strv_contains(HS_NAMES("splice", "feral_mixed"), node->text) ||
           hs_node_fail(node, error, "the game keeps the id '%s' for itself. Choose another.",
                        node->text);
}

static bool
read_trimmed_word(const hs_node_t *node, const char *const *words, int *index, GError **error)
{
    g_autoptr(hs_node_t) trimmed = hs_node_copy(node);
    if (trimmed != NULL && trimmed->text != NULL) {
        g_strstrip(trimmed->text);
    }
    return hs_node_choice(trimmed, words, index, error);
}

static bool
check_block(const hs_node_t *node, GError **error)
{
    return check_text(node, error) &&
           (strchr(node->text, ':') != NULL ||
            hs_node_fail(node, error, "a block's id needs a colon, as in \"minecraft:%s\".",
                         node->text));
}

static bool
check_price(const hs_node_t *node, GError **error)
{
    hs_range_t range;
    return hs_node_expect(node, HS_NODE_LIST, error) && hs_breed_range(node, &range, error);
}

static bool
check_herd_sizes(const hs_node_t *node, GError **error)
{
    if (!hs_node_fields(node, HS_NAMES("stallions", "mares"), error)) {
        return false;
    }
    HS_FOR_EACH_CHILD (field, node) {
        hs_range_t range;
        if (!hs_breed_range(field, &range, error)) {
            return false;
        }
        if (range.low != floor(fabs(range.low)) || range.high != floor(fabs(range.high))) {
            return hs_node_fail(field, error, "'%s' should be whole numbers, 0 or more.",
                                field->key);
        }
    }
    return true;
}

static bool
check_herd(const hs_node_t *node, GError **error)
{
    const hs_node_t *field = hs_node_get(node, "bachelor_chance");
    double chance = 0;
    return hs_node_fields(node, HS_NAMES("bachelor_chance", "traditional", "bachelor"), error) &&
           check_herd_sizes(hs_node_get(node, "traditional"), error) &&
           check_herd_sizes(hs_node_get(node, "bachelor"), error) &&
           hs_node_number(field, &chance, error) &&
           ((chance >= 0 && chance <= 1) ||
            hs_node_fail(field, error, "'bachelor_chance' should be from 0 to 1."));
}

typedef struct {
    const char *name;
    bool (*check)(const hs_node_t *node, GError **error); /* or NULL */
    const char *const *words;                             /* the choices, or NULL */
    bool trimmed; /* the game drops spaces around the word */
    bool list;    /* all of that goes for each of its items */
} field_t;

static const field_t fields[] = {
    { "id", .check = check_id },
    { "name", .check = check_text },
    { "description", .check = check_text },
    { "country", .check = check_lower_case },
    { "kind", .check = check_lower_case, .words = hs_phase_names },
    { "commonness", .words = rarities, .trimmed = true },
    { "spawn_weight", .check = check_number },
    { "biomes", .check = check_text, .list = true },
    { "spawn", .words = sources, .trimmed = true, .list = true },
    { "spawn_time", .words = hs_spawn_time_names },
    { "spawn_ground", .check = check_block, .list = true },
    { "spawn_in_dark", .check = check_flag },
    { "undead_of", .words = HS_NAMES("skeleton", "zombie") },
    { "magical_variant", .check = check_flag },
    { "price", .check = check_price },
    { "notes", .check = check_text, .list = true },
    { "herd", .check = check_herd },
    { .name = "stats" },
    { .name = "genes" },
    { .name = "strains" },
    { .name = "count_groups" },
    { .name = "bands" },
};

static bool
check_field(const field_t *field, const hs_node_t *node, GError **error)
{
    bool good = !field->list || hs_node_expect(node, HS_NODE_LIST, error);
    for (size_t i = 0; good && i < (field->list ? hs_node_size(node) : 1); i++) {
        const hs_node_t *item = field->list ? hs_node_at(node, i) : node;
        int index = 0;
        good = (field->words == NULL || (field->trimmed ? read_trimmed_word : hs_node_choice)(
                                            item, field->words, &index, error)) &&
               (field->check == NULL || field->check(item, error));
    }
    return good;
}

/* For a field that is sound by itself. */
static bool
check_further(hs_breed_reader_t *self, const hs_node_t *field, GError **error)
{
    const hs_node_t *root = self->root;
    if (g_strv_contains(HS_NAMES("spawn_time", "undead_of"), field->key) &&
        !check_lower_case(field, NULL)) {
        g_autofree char *lower = g_ascii_strdown(field->text, -1);
        hs_breed_tolerate(self, field, "letter-case", "'%s' takes no capitals; write \"%s\"",
                          field->key, lower);
    }
    if (g_str_equal(field->key, "spawn_weight") && hs_node_get(root, "commonness") != NULL) {
        return hs_node_fail(field, error,
                            "the game takes 'spawn_weight' or 'commonness', not both. Remove one.");
    }
    if (g_str_equal(field->key, "spawn_in_dark") && g_str_equal(field->text, "true") &&
        hs_node_size(hs_node_get(root, "spawn_ground")) == 0) {
        return hs_node_fail(field, error, "'spawn_in_dark' needs 'spawn_ground'. Add its blocks.");
    }
    return true;
}

static bool
check_label(hs_breed_reader_t *self, const hs_node_t *field, G_GNUC_UNUSED hs_strain_t *strain,
            GError **error)
{
    if (g_str_equal(field->key, "hardy")) {
        hs_breed_tolerate(self, field, "old-field", "'hardy' is an old field; remove it");
        return check_flag(field, error);
    }
    const char *names[G_N_ELEMENTS(fields) + 1] = { NULL };
    for (size_t i = 0; i < G_N_ELEMENTS(fields); i++) {
        if (g_str_equal(field->key, fields[i].name)) {
            return check_field(&fields[i], field, error) && check_further(self, field, error);
        }
        names[i] = fields[i].name;
    }
    return hs_node_unknown_field(field, names, error);
}

/* The game does not check a breed's biomes, so a misspelt one silently gets no herds. */
static void
check_biome(hs_breed_reader_t *self, const hs_node_t *node)
{
    if (hs_biome_find(node->text) != NULL || hs_biome_is_of_another_mod(node->text)) {
        return;
    }
    const char *meant = hs_biome_nearest(node->text);
    g_autofree char *fix = meant != NULL
                               ? g_strdup_printf("Did you mean \"%s\"?", meant)
                               : g_strdup("Write a biome's id, such as \"minecraft:plains\".");
    hs_breed_warn(self, node, "unknown-biome",
                  "\"%s\" is not the id of a Minecraft biome. The game loads the file, but the "
                  "breed never spawns there. %s",
                  hs_excerpt(node->text).text, fix);
}

void
hs_breed_check_labels(hs_breed_reader_t *self)
{
    hs_breed_read_each(self, self->root, HS_NODE_MAP, check_label, NULL);
    for (const char *const *key = HS_NAMES("id", "name"); *key != NULL; key++) {
        GError *error = NULL;
        hs_node_require(self->root, *key, &error);
        hs_breed_reject(self, &error);
    }
    const hs_node_t *list = hs_node_get(self->root, "biomes");
    for (size_t i = 0; i < hs_node_size(list); i++) {
        if (hs_node_at(list, i)->quoted) {
            check_biome(self, hs_node_at(list, i));
        }
    }
}

static void
read_band_sizes(const hs_node_t *node, hs_band_sizes_t *sizes)
{
    for (int mares = 0; mares < 2; mares++) {
        const hs_node_t *field = hs_node_get(node, mares ? "mares" : "stallions");
        hs_range_t *range = mares ? &sizes->mares : &sizes->stallions;
        if (field != NULL && hs_breed_range(field, range, NULL)) {
            range->high = fmax(range->high, range->low);
        }
    }
}

static void
read_wild_herds(const hs_node_t *root, hs_pool_t *pool)
{
    const hs_node_t *herd = hs_node_get(root, "herd");
    hs_node_number(hs_node_get(herd, "bachelor_chance"), &pool->herd.bachelor_chance, NULL);
    read_band_sizes(hs_node_get(herd, "traditional"), &pool->herd.traditional);
    read_band_sizes(hs_node_get(herd, "bachelor"), &pool->herd.bachelor);
    int time = HS_ANY_TIME;
    hs_node_choice(hs_node_get(root, "spawn_time"), hs_spawn_time_names, &time, NULL);
    pool->spawn_time = (hs_spawn_time_t) time;
    pool->has_spawn_ground = hs_node_size(hs_node_get(root, "spawn_ground")) > 0;
    pool->magical_variant = true;
    hs_node_bool(hs_node_get(root, "magical_variant"), &pool->magical_variant, NULL);
}

hs_pool_t *
hs_breed_labelled_pool(const hs_node_t *root)
{
    hs_pool_t *pool = hs_pool_new(hs_node_get(root, "id")->text, hs_node_get(root, "name")->text);
    const hs_node_t *spawn = hs_node_get(root, "spawn");
    pool->allows_wild = spawn == NULL;
    for (size_t i = 0; i < hs_node_size(spawn); i++) {
        int source = -1;
        read_trimmed_word(hs_node_at(spawn, i), sources, &source, NULL);
        pool->allows_wild = pool->allows_wild || source == WILD_SOURCE;
    }
    int rarity = MODERATE;
    read_trimmed_word(hs_node_get(root, "commonness"), rarities, &rarity, NULL);
    pool->spawn_weight = ldexp(HS_MODERATE_SPAWN_WEIGHT, MODERATE - rarity);
    hs_node_number(hs_node_get(root, "spawn_weight"), &pool->spawn_weight, NULL);
    const hs_node_t *biomes = hs_node_get(root, "biomes");
    pool->biomes = g_renew(char *, pool->biomes, hs_node_size(biomes) + 1);
    for (size_t i = 0; i <= hs_node_size(biomes); i++) {
        pool->biomes[i] = i < hs_node_size(biomes) ? g_strdup(hs_node_at(biomes, i)->text) : NULL;
    }
    read_wild_herds(root, pool);
    return pool;
}
