#include "core/game/lenient.h"

#include "core/text/words.h"

/* Each loss costs another reading, and a file with more is past understanding. */
enum { MOST_LOSSES = 64 };

static hs_node_t *
find_node(hs_node_t *node, int64_t line, int64_t column, GPtrArray *trail)
{
    hs_node_t *found = node->line == line && node->column == column ? node : NULL;
    for (size_t i = 0; found == NULL && i < hs_node_size(node); i++) {
        found = find_node(hs_node_at(node, i), line, column, trail);
    }
    if (found != NULL && trail != NULL) {
        g_ptr_array_add(trail, node);
    }
    return found;
}

hs_node_t *
hs_node_at_place(hs_node_t *root, const char *place, GPtrArray *trail)
{
    size_t length = strlen(root->path);
    if (place == NULL || strncmp(place, root->path, length) != 0 || place[length] != ':') {
        return NULL;
    }
    char *rest = NULL;
    int64_t line = g_ascii_strtoll(place + length + 1, &rest, 10);
    return *rest == ':' ? find_node(root, line, g_ascii_strtoll(rest + 1, NULL, 10), trail) : NULL;
}

/* A gene's key, or a pair. */
static bool
is_genetic_text(const char *text)
{
    const char *slash = text != NULL ? strchr(text, '/') : NULL;
    return text != NULL &&
           (hs_key_without_prefix(text) != text ||
            (slash != NULL && slash == strrchr(text, '/') && strpbrk(text, " :.") == NULL));
}

/* The only clue to what an unknown field does is what it is called and what it holds. */
static bool
looks_genetic(const hs_node_t *node)
{
    static const char *const stems[] = { "lethal", "fatal", "impossible", "sex",     "link",
                                         "feral",  "found", "allele",     "inherit", "mutat" };
    g_autofree char *key = g_ascii_strdown(node->key != NULL ? node->key : "", -1);
    bool genetic = is_genetic_text(node->key) || is_genetic_text(node->text);
    for (size_t i = 0; i < G_N_ELEMENTS(stems); i++) {
        genetic |= strstr(key, stems[i]) != NULL;
    }
    for (size_t i = 0; !genetic && i < hs_node_size(node); i++) {
        genetic = looks_genetic(hs_node_at(node, i));
    }
    return genetic;
}

/* How far out the innermost of those fields is, or the trail's length. */
static unsigned
find_field(const GPtrArray *trail, const char *const *names)
{
    unsigned level = 0;
    for (; level < trail->len; level++) {
        const hs_node_t *node = trail->pdata[level];
        if (node->key != NULL && g_strv_contains(names, node->key)) {
            break;
        }
    }
    return level;
}

/* Takes out the field that the NULL-ended `keys` lead to, in every item of the lists on the way.
 * Returns whether any such field looks genetic. */
static bool
remove_alike(hs_node_t *node, const char *const *keys)
{
    bool genetic = false;
    for (unsigned i = (unsigned) hs_node_size(node); i-- > 0;) {
        hs_node_t *child = hs_node_at(node, i);
        if (child->key != NULL && strcmp(child->key, *keys) != 0) {
            continue;
        }
        if (keys[1] != NULL) {
            genetic |= remove_alike(child, keys + 1);
        } else if (child->key != NULL) {
            genetic |= looks_genetic(child);
            g_ptr_array_remove_index(node->children, i);
        }
    }
    return genetic;
}

static bool
remove_fault(hs_lenient_t *self, hs_game_t *game, hs_node_t *root, const GError *cause)
{
    g_autoptr(GPtrArray) trail = g_ptr_array_new();
    const hs_node_t *node = hs_node_at_place(root, cause->message, trail);
    if (trail->len < 2) {
        return false;
    }
    unsigned whole = find_field(trail, self->indivisible);
    bool cosmetic = find_field(trail, self->cosmetic) < trail->len;
    bool loses_object = !cosmetic && whole + 2 < trail->len;
    unsigned level = loses_object ? whole : 0;
    while (((hs_node_t *) trail->pdata[level])->key == NULL && level + 2 < trail->len) {
        level++;
    }
    const char *key = ((hs_node_t *) trail->pdata[level])->key;
    bool is_unknown = !loses_object && strstr(cause->message, ": unknown field '") != NULL;
    char *name = g_strdup_printf(is_unknown ? "the field '%s'" : "a form of '%s'",
                                 hs_excerpt(key != NULL ? key : "").text);
    bool matters = loses_object || find_field(trail, self->weighty) < trail->len;
    if (is_unknown && node->key != NULL) {
        g_auto(GStrv) keys = g_new0(char *, trail->len);
        for (unsigned i = 0; i + 1 < trail->len; i++) {
            const hs_node_t *step = trail->pdata[trail->len - 2 - i];
            keys[i] = g_strdup(step->key != NULL ? step->key : "");
        }
        matters = false;
        for (const char *const *field = self->weighty; *field != NULL; field++) {
            matters |= g_str_has_prefix(node->key, *field);
        }
        matters |= remove_alike(root, (const char *const *) keys);
    } else {
        level = loses_object ? whole + 1 : 0;
        g_ptr_array_remove(((hs_node_t *) trail->pdata[level + 1])->children, trail->pdata[level]);
    }
    self->lost_object |= loses_object;
    if (matters && !cosmetic && self->doubt == NULL) {
        self->doubt = g_strdup(name);
    }
    hs_game_leave_out(game, name);
    return true;
}

bool
hs_read_leniently(hs_lenient_t *self, hs_game_t *game, hs_node_t *root, GError **error)
{
    unsigned known = game->unread->len;
    g_autoptr(GError) first = NULL;
    for (int losses = 0; losses <= MOST_LOSSES; losses++) {
        g_autoptr(GError) cause = NULL;
        if (self->read(root, self->data, &cause)) {
            return true;
        }
        first = first != NULL ? first : g_error_copy(cause);
        if (!remove_fault(self, game, root, cause)) {
            break;
        }
    }
    g_ptr_array_set_size(game->unread, (int) known);
    g_propagate_error(error, g_steal_pointer(&first));
    return false;
}
