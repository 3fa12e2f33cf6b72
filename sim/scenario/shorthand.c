#include "sim/scenario/shorthand.h"

#include "core/spelling/pair_spelling.h"
#include "core/text/json.h"

static bool
is_kind(const hs_node_t *node, hs_node_kind_t kind)
{
    return node != NULL && node->kind == kind;
}

static void
set_text(char **text, const char *value)
{
    char *copy = g_strdup(value);
    g_free(*text);
    *text = copy;
}

static void
rename_field(hs_node_t *map, const char *from, const char *to)
{
    hs_node_t *field = hs_node_get(map, from);
    if (field != NULL && hs_node_get(map, to) == NULL) {
        set_text(&field->key, to);
    }
}

static void
move_field(hs_node_t *from, const char *key, hs_node_t *to, const char *new_key)
{
    hs_node_t *field = hs_node_get(from, key);
    if (field != NULL && hs_node_get(to, new_key) == NULL) {
        hs_json_add(to, new_key, hs_node_copy(field));
        g_ptr_array_remove(from->children, field);
    }
}

/* Makes the node a list or map that holds what it was. Returns that. */
static hs_node_t *
wrap(hs_node_t *node, hs_node_kind_t kind, const char *key)
{
    hs_node_t *inner = hs_node_copy(node);
    hs_node_make_empty(node, kind);
    return hs_json_add(node, key, inner);
}

/* One entry needs no list around it. */
static hs_node_t *
entries_of(const hs_node_t *map, const char *key)
{
    hs_node_t *list = hs_node_get(map, key);
    if (is_kind(list, HS_NODE_MAP) && hs_node_size(list) > 0) {
        wrap(list, HS_NODE_LIST, NULL);
    }
    return is_kind(list, HS_NODE_LIST) ? list : NULL;
}

/* "3-10" and "3 to 10" are `generation: 3, until: 10`. A lone `generations: 3` is left alone, since
 * it may mean three of them. */
static void
expand_span(hs_node_t *entry)
{
    hs_node_t *when = hs_node_get(entry, "generation");
    when = when != NULL ? when : hs_node_get(entry, "generations");
    if (!is_kind(when, HS_NODE_SCALAR) || hs_node_get(entry, "until") != NULL) {
        return;
    }
    g_auto(GStrv) ends =
        g_regex_split_simple("(?<=\\d) *(?:-|–|\\.\\.|to) *(?=\\d)", when->text, 0, 0);
    if (g_strv_length(ends) == 2) {
        set_text(&hs_json_add(entry, "until", hs_node_copy(when))->text, ends[1]);
        set_text(&when->text, ends[0]);
        set_text(&when->key, "generation");
    }
}

/* An entry with a list of generations becomes one entry for each. */
static void
expand_generations(hs_node_t *list)
{
    for (guint i = 0; i < hs_node_size(list) && hs_node_size(list) <= HS_MAX_MIGRATIONS; i++) {
        hs_node_t *entry = hs_node_at(list, i);
        if (is_kind(hs_node_get(entry, "generations"), HS_NODE_LIST)) {
            rename_field(entry, "generations", "generation");
        }
        hs_node_t *when = hs_node_get(entry, "generation");
        if (is_kind(when, HS_NODE_LIST) && hs_node_size(when) > 0 &&
            hs_node_get(entry, "until") == NULL && hs_node_get(entry, "every") == NULL) {
            g_autoptr(GPtrArray) each = g_ptr_array_ref(when->children);
            hs_node_make_empty(when, HS_NODE_LIST);
            for (guint k = 1; k < each->len && k <= HS_MAX_MIGRATIONS; k++) {
                hs_node_t *copy = hs_node_copy(entry);
                hs_json_add(copy, when->key, hs_node_copy(each->pdata[k]));
                g_ptr_array_insert(list->children, (int) (i + k), copy);
            }
            hs_json_add(entry, when->key, hs_node_copy(each->pdata[0]));
        }
        expand_span(entry);
    }
}

static void
expand_carrots(const hs_node_t *map)
{
    hs_node_t *list = entries_of(map, "carrots");
    for (size_t i = 0; i < hs_node_size(list); i++) {
        rename_field(hs_node_at(list, i), "carrot", "feed");
        rename_field(hs_node_at(list, i), "token", "feed");
    }
    expand_generations(list);
}

static bool
names_herd(const hs_node_t *root, const char *name)
{
    const hs_node_t *herds = hs_node_get(root, "herds");
    for (size_t i = 0; is_kind(herds, HS_NODE_MAP) && i < hs_node_size(herds); i++) {
        if (g_ascii_strcasecmp(hs_node_at(herds, i)->key, name) == 0) {
            return true;
        }
    }
    return false;
}

/* `from: wild` is fresh stock. */
static void
expand_migration(const hs_node_t *root)
{
    hs_node_t *list = entries_of(root, "migration");
    for (size_t i = 0; i < hs_node_size(list); i++) {
        const hs_node_t *from = hs_node_get(hs_node_at(list, i), "from");
        if (is_kind(from, HS_NODE_SCALAR) && !names_herd(root, from->text) &&
            g_regex_match_simple("^(wild|plain|.*\\.json(#.*)?)$", from->text, G_REGEX_CASELESS,
                                 0)) {
            rename_field(hs_node_at(list, i), "from", "pool");
        }
    }
    expand_generations(list);
}

static void
expand_named_horse(hs_node_t *horse)
{
    rename_field(horse, "code", "genotype");
    if (is_kind(horse, HS_NODE_MAP) && hs_node_size(horse) == 1 &&
        hs_node_get(horse, "genotype") == NULL && is_kind(hs_node_at(horse, 0), HS_NODE_SCALAR)) {
        hs_node_t *name = hs_node_copy(hs_node_at(horse, 0));
        set_text(&name->text, name->key);
        set_text(&hs_node_at(horse, 0)->key, "genotype");
        hs_json_add(horse, "name", name);
    }
    hs_node_t *sex = hs_node_get(horse, "sex");
    bool stallion = false;
    if (is_kind(sex, HS_NODE_SCALAR) && hs_sex_word(sex->text, &stallion) &&
        g_ascii_strcasecmp(sex->text, "gelding") != 0) {
        set_text(&sex->text, stallion ? "stallion" : "mare");
    }
}

/* `founders` may hold the pool and the catch, or a list of `Rook: stallion Ee`. */
static void
expand_founders(hs_node_t *herd)
{
    hs_node_t *founders = hs_node_get(herd, "founders");
    if (hs_node_get(founders, "pool") != NULL) {
        for (const char *const *key = HS_NAMES(HS_FOUNDER_FIELDS); *key != NULL; key++) {
            move_field(founders, *key, herd, *key);
        }
        rename_field(founders, "horses", "size");
        if (hs_node_size(founders) == 0) {
            g_ptr_array_remove(herd->children, founders);
        } else if (hs_node_size(founders) == 1 && hs_node_get(founders, "size") != NULL) {
            hs_json_add(herd, founders->key, hs_node_copy(hs_node_at(founders, 0)));
        }
        return;
    }
    for (size_t i = 0; hs_node_get(founders, "table") == NULL && i < hs_node_size(founders); i++) {
        expand_named_horse(hs_node_at(founders, i));
    }
}

static void
expand_herd(hs_node_t *herd)
{
    rename_field(herd, "sex", "sexes");
    expand_founders(herd);
    expand_carrots(herd);
}

/* `goal: SELECTOR = SHARE`, or the selector with its share on a line of its own. */
static void
expand_plain_goal(hs_node_t *root, hs_node_t *goal)
{
    hs_node_t *selector = wrap(goal, HS_NODE_MAP, "share");
    g_auto(GStrv) parts = g_regex_split_simple(">?= *(?=[\\d.])", selector->text, 0, 0);
    if (g_strv_length(parts) == 2) {
        set_text(&hs_json_add(goal, "reach", hs_node_copy(selector))->text, parts[1]);
        set_text(&selector->text, g_strstrip(parts[0]));
    }
    move_field(root, "share", goal, "reach");
    move_field(root, "reach", goal, "reach");
}

static void
expand_goal(hs_node_t *root)
{
    hs_node_t *goal = hs_node_get(root, "goal");
    if (is_kind(goal, HS_NODE_SCALAR)) {
        expand_plain_goal(root, goal);
    } else if (hs_node_get(goal, "selector") != NULL) {
        rename_field(goal, "share", "reach");
        rename_field(goal, "selector", "share");
    }
    /* `goal: {dun shows: 90%}` */
    for (size_t i = 0; is_kind(goal, HS_NODE_MAP) && i < hs_node_size(goal); i++) {
        hs_node_t *field = hs_node_at(goal, i);
        if (field != hs_node_get(goal, "herd") && is_kind(field, HS_NODE_SCALAR) &&
            hs_node_get(goal, "share") == NULL && hs_node_get(goal, "reach") == NULL) {
            set_text(&hs_json_add(goal, "share", hs_node_copy(field))->text, field->key);
            set_text(&field->key, "reach");
        }
    }
}

static void
expand_mutation(hs_node_t *mutation)
{
    if (is_kind(mutation, HS_NODE_SCALAR) &&
        g_regex_match_simple("^(off|no|none|false)$", mutation->text, G_REGEX_CASELESS, 0)) {
        set_text(&mutation->text, "0");
    }
    hs_node_t *genes = hs_node_get(mutation, "genes");
    if (is_kind(genes, HS_NODE_SCALAR) && genes->text[0] != '\0') {
        wrap(genes, HS_NODE_LIST, NULL);
    }
}

void
hs_expand_shorthand(hs_node_t *root)
{
    hs_node_t *herd = hs_node_get(root, "herd");
    const hs_node_t *herds = hs_node_get(root, "herds");
    move_field(herd, "health", root, "health");
    expand_herd(herd);
    for (size_t i = 0; i < hs_node_size(herds); i++) {
        expand_herd(hs_node_at(herds, i));
    }
    expand_carrots(root);
    expand_migration(root);
    const hs_node_t *events = entries_of(root, "events");
    for (size_t i = 0; i < hs_node_size(events); i++) {
        expand_span(hs_node_at(events, i));
    }
    entries_of(root, "checks");
    expand_goal(root);
    hs_node_t *mutation = hs_node_get(root, "mutation");
    expand_mutation(mutation);
    for (size_t i = 0; is_kind(mutation, HS_NODE_LIST) && i < hs_node_size(mutation); i++) {
        expand_mutation(hs_node_at(mutation, i));
    }
}
