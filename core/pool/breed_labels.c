/* The fields of a breed that hold no genetics. They are checked because the game checks them. */
#include <math.h>

#include "core/pool/breed_internal.h"
#include "core/text/words.h"

static const char *const tiers[] = { "extremely_common", "very_common", "common",    "moderate",
                                     "uncommon",         "rare",        "very_rare", NULL };
static const char *const sources[] = { "wild", "cowboy", "spawn_egg", "stable", NULL };
enum { COMMONEST_WEIGHT = 48, MODERATE = 3, WILD_SOURCE = 0 };

typedef bool check_t(const hs_node_t *node, GError **error);

static bool
check_each(const hs_node_t *node, check_t *check, GError **error)
{
    bool good = hs_node_expect(node, HS_NODE_LIST, error);
    for (size_t i = 0; good && i < hs_node_size(node); i++) {
        good = check(hs_node_at(node, i), error);
    }
    return good;
}

static bool
check_text(const hs_node_t *node, GError **error)
{
    const char *text = NULL;
    return hs_node_text(node, &text, error);
}

static bool
check_texts(const hs_node_t *node, GError **error)
{
    return check_each(node, check_text, error);
}

static bool
check_number(const hs_node_t *node, GError **error)
{
    double value = 0;
    return hs_node_number(node, &value, error);
}

static bool
check_flag(const hs_node_t *node, GError **error)
{
    bool value = false;
    return hs_node_bool(node, &value, error);
}

static bool
check_word(const hs_node_t *node, const char *const *words, GError **error)
{
    int index = 0;
    return hs_node_choice(node, words, &index, error);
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
check_kind(const hs_node_t *node, GError **error)
{
    return check_word(node, HS_NAMES("natural", "magical"), error) && check_lower_case(node, error);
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
check_tier(const hs_node_t *node, GError **error)
{
    int tier = 0;
    return read_trimmed_word(node, tiers, &tier, error);
}

static bool
check_source(const hs_node_t *node, GError **error)
{
    int source = 0;
    return read_trimmed_word(node, sources, &source, error);
}

static bool
check_sources(const hs_node_t *node, GError **error)
{
    return check_each(node, check_source, error);
}

static bool
check_time(const hs_node_t *node, GError **error)
{
    return check_word(node, HS_NAMES("any", "day", "night"), error);
}

static bool
check_undead(const hs_node_t *node, GError **error)
{
    return check_word(node, HS_NAMES("skeleton", "zombie"), error);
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
check_blocks(const hs_node_t *node, GError **error)
{
    return check_each(node, check_block, error);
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
    for (size_t i = 0; i < hs_node_size(node); i++) {
        const hs_node_t *field = hs_node_at(node, i);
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

static const struct {
    const char *name;
    check_t *check; /* NULL for the genetics */
} fields[] = {
    { "id", check_id },
    { "name", check_text },
    { "description", check_text },
    { "country", check_lower_case },
    { "kind", check_kind },
    { "commonness", check_tier },
    { "spawn_weight", check_number },
    { "biomes", check_texts },
    { "spawn", check_sources },
    { "spawn_time", check_time },
    { "spawn_ground", check_blocks },
    { "spawn_in_dark", check_flag },
    { "undead_of", check_undead },
    { "magical_variant", check_flag },
    { "price", check_price },
    { "notes", check_texts },
    { "herd", check_herd },
    { "stats", NULL },
    { "genes", NULL },
    { "strains", NULL },
    { "count_groups", NULL },
    { "bands", NULL },
};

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

bool
hs_breed_check_label(hs_breed_reader_t *self, const hs_node_t *field,
                     G_GNUC_UNUSED hs_strain_t *strain, GError **error)
{
    if (g_str_equal(field->key, "hardy")) {
        hs_breed_tolerate(self, field, "old-field", "'hardy' is an old field; remove it");
        return check_flag(field, error);
    }
    const char *names[G_N_ELEMENTS(fields) + 1] = { NULL };
    for (size_t i = 0; i < G_N_ELEMENTS(fields); i++) {
        if (g_str_equal(field->key, fields[i].name)) {
            return fields[i].check == NULL ||
                   (fields[i].check(field, error) && check_further(self, field, error));
        }
        names[i] = fields[i].name;
    }
    return hs_node_unknown_field(field, names, error);
}

hs_pool_t *
hs_breed_labelled_pool(const hs_node_t *root)
{
    hs_pool_t *pool = hs_pool_new(hs_node_get(root, "id")->text, hs_node_get(root, "name")->text);
    const hs_node_t *spawn = hs_node_get(root, "spawn");
    const hs_node_t *biomes = hs_node_get(root, "biomes");
    bool wild = spawn == NULL;
    for (size_t i = 0; i < hs_node_size(spawn); i++) {
        int source = 0;
        read_trimmed_word(hs_node_at(spawn, i), sources, &source, NULL);
        wild = wild || source == WILD_SOURCE;
    }
    int tier = MODERATE;
    read_trimmed_word(hs_node_get(root, "commonness"), tiers, &tier, NULL);
    double weight = ldexp(COMMONEST_WEIGHT, -tier);
    hs_node_number(hs_node_get(root, "spawn_weight"), &weight, NULL);
    if (wild && weight > 0 && hs_node_size(biomes) > 0) {
        pool->spawn_weight = weight;
        g_free(pool->biomes);
        pool->biomes = g_new0(char *, hs_node_size(biomes) + 1);
        for (size_t i = 0; i < hs_node_size(biomes); i++) {
            pool->biomes[i] = g_strdup(hs_node_at(biomes, i)->text);
        }
    }
    return pool;
}
