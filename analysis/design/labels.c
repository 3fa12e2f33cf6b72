/* The fields of a breed that hold no genetics. The breed's reader judges their values. */
#include "analysis/design/settings.h"

#include "analysis/design/breed_edit.h"
#include "analysis/design/range.h"
#include "core/pool/biomes.h"
#include "core/text/folding.h"

typedef enum { TEXT, WORD, BIOME, NUMBER, FLAG, ENDS } kind_t;

typedef struct {
    const char *key;
    kind_t kind;
    bool list;         /* of items with commas between, or for text of one item */
    const char *rival; /* a field that the game does not take beside it */
} label_t;

static const label_t LABELS[] = {
    { "id", .kind = WORD },
    { "name", .kind = TEXT },
    { "description", .kind = TEXT },
    { "country", .kind = WORD },
    { "kind", .kind = WORD },
    { "commonness", WORD, .rival = "spawn_weight" },
    { "spawn_weight", NUMBER, .rival = "commonness" },
    { "biomes", BIOME, .list = true },
    { "spawn", WORD, .list = true },
    { "spawn_time", .kind = WORD },
    { "spawn_ground", WORD, .list = true },
    { "spawn_in_dark", .kind = FLAG },
    { "undead_of", .kind = WORD },
    { "magical_variant", .kind = FLAG },
    { "price", .kind = ENDS },
    { "notes", TEXT, .list = true },
};

static const label_t *
find_label(const char *typed, GError **error)
{
    const char *keys[G_N_ELEMENTS(LABELS) + 1] = { NULL };
    for (size_t i = 0; i < G_N_ELEMENTS(LABELS); i++) {
        keys[i] = LABELS[i].key;
        if (hs_same_name(typed, keys[i])) {
            return &LABELS[i];
        }
    }
    g_autofree char *fix = hs_suggestion(typed, keys);
    return hs_fail_null(error, "--set: '%s' is no field that it can set. %s",
                        hs_excerpt(typed).text, fix);
}

static bool
add_numbers(hs_node_t *parent, const char *key, kind_t kind, const char *text, GError **error)
{
    hs_range_t range = { 0 };
    if (!hs_parse_range(text, &range, error)) {
        return false;
    }
    if (range.low < 0 || range.high < range.low || (kind == NUMBER && range.high > range.low)) {
        return hs_fail(error, kind == NUMBER ? "give one number, 0 or more."
                                             : "give the least and then the most, as in 8-20.");
    }
    hs_node_t *ends = kind == ENDS ? hs_json_list(parent, key) : NULL;
    hs_json_number(ends != NULL ? ends : parent, ends != NULL ? NULL : key, range.low);
    if (ends != NULL) {
        hs_json_number(ends, NULL, range.high);
    }
    return true;
}

static bool
add_value(hs_node_t *parent, const char *key, kind_t kind, const char *text, GError **error)
{
    if (kind == NUMBER || kind == ENDS) {
        return add_numbers(parent, key, kind, text, error);
    }
    if (kind == FLAG) {
        bool yes = hs_among_names(text, HS_NAMES("true", "yes"));
        hs_json_bool(parent, key, yes);
        return yes || hs_among_names(text, HS_NAMES("false", "no")) ||
               hs_fail(error, "give true or false.");
    }
    g_autofree char *value = kind == BIOME  ? hs_biome_parse(text, error)
                             : kind == WORD ? g_strdelimit(g_utf8_strdown(text, -1), " -", '_')
                                            : g_strdup(text);
    bool repeated = false;
    HS_FOR_EACH_CHILD (item, parent) {
        repeated |= key == NULL && g_strcmp0(item->text, value) == 0;
    }
    if (!repeated) {
        hs_json_text(parent, key, value);
    }
    return value != NULL;
}

static bool
add_list(hs_node_t *breed, const label_t *label, const char *text, GError **error)
{
    hs_node_t *list = hs_json_list(breed, label->key);
    g_auto(GStrv) items = g_strsplit(text, ",", label->kind == TEXT ? 1 : -1);
    for (char **item = items; *item != NULL && !hs_same_name(text, "none"); item++) {
        if (*g_strstrip(*item) != '\0' && !add_value(list, NULL, label->kind, *item, error)) {
            return false;
        }
    }
    return true;
}

static void
describe_label(const label_t *label, const hs_node_t *field, hs_answer_t *answer)
{
    if (field == NULL) {
        hs_answer_item(answer, "%s: left out", label->key);
        return;
    }
    g_autoptr(GString) text = g_string_new(field->text);
    HS_FOR_EACH_CHILD (item, field) {
        const char *joint = label->kind == ENDS ? " to " : ", ";
        g_string_append_printf(text, "%s%s", text->len > 0 ? joint : "",
                               label->kind == BIOME ? hs_biome_name(item->text) : item->text);
    }
    hs_answer_item(answer, "%s: %s", label->key, text->len > 0 ? text->str : "none");
}

/* An empty value takes the field out. */
static bool
set_label(hs_node_t *breed, const char *key, const char *typed, hs_answer_t *answer, GError **error)
{
    const label_t *label = find_label(key, error);
    if (label == NULL || typed == NULL) {
        return label != NULL;
    }
    g_autofree char *text = g_strstrip(g_utf8_make_valid(typed, -1));
    if (*text == '\0' && g_strv_contains(HS_NAMES("id", "name"), label->key)) {
        return hs_fail(error, "a breed's %s cannot be blank.", label->key);
    }
    if (*text == '\0') {
        hs_remove_field(breed, label->key);
    } else if (label->list ? !add_list(breed, label, text, error)
                           : !add_value(breed, label->key, label->kind, text, error)) {
        g_prefix_error(error, "%s: ", label->key);
        return false;
    } else if (label->rival != NULL && hs_remove_field(breed, label->rival)) {
        hs_answer_item(answer, "%s: left out, as the game does not take it beside %s", label->rival,
                       label->key);
    }
    describe_label(label, hs_node_get(breed, label->key), answer);
    return true;
}

bool
hs_set_labels(hs_node_t *breed, const hs_design_options_t *options, hs_answer_t *answer,
              GError **error)
{
    g_autofree char *biomes =
        options->biomes != NULL ? g_strjoinv(",", (char **) options->biomes) : NULL;
    bool good = set_label(breed, "id", options->id, answer, error) &&
                set_label(breed, "name", options->name, answer, error) &&
                set_label(breed, "description", options->description, answer, error) &&
                set_label(breed, "commonness", options->commonness, answer, error) &&
                set_label(breed, "biomes", biomes, answer, error);
    for (const char *const *set = options->set; good && set != NULL && *set != NULL; set++) {
        g_auto(GStrv) sides = g_strsplit(*set, "=", 2);
        good = g_strv_length(sides) == 2
                   ? set_label(breed, g_strstrip(sides[0]), sides[1], answer, error)
                   : hs_fail(error, "--set takes a field and its value, as in spawn_time=night.");
    }
    return good;
}

bool
hs_has_settings(const hs_design_options_t *options)
{
    return options->id || options->name || options->description || options->commonness ||
           options->biomes || options->set || options->speed || options->jump || options->health ||
           options->size || options->pull || options->bands || options->true_size;
}
