/* From libfyaml's events to a tree of nodes. */
#include "core/text/document.h"

#include <libfyaml.h>

#include "core/input_limits.h"
#include "core/text/game_json.h"

/* Up to this many keys, a search beats a hash table. */
enum { FEW_KEYS = 16 };

typedef struct {
    struct fy_parser *parser;
    struct fy_diag *diagnosis;
    struct fy_event *event;
    const char *text; /* as libfyaml sees it */
    char *path;
    hs_syntax_t syntax;
    GArray *tokens;      /* the game's JSON: an hs_token_t for each line that libfyaml sees */
    GHashTable *anchors; /* name to a copy of the node */
    size_t alias_nodes;
    int line, column; /* of the last event that had a place */
    const hs_token_t *token;
} reader_t;

static hs_node_t *read_node(reader_t *self, int depth, GError **error);

static void
move_to(reader_t *self, int line, int column)
{
    if (self->syntax == HS_GAME_JSON && self->tokens->len > 0) {
        int last = (int) self->tokens->len - 1;
        self->token = &g_array_index(self->tokens, hs_token_t, CLAMP(line - 1, 0, last));
        line = self->token->line;
        column = self->token->column;
    }
    self->line = line;
    self->column = column;
}

static bool
fail_here(const reader_t *self, const char *fault, GError **error)
{
    return hs_fail(error, "%s:%d:%d: %s", self->path, self->line, self->column, fault);
}

static bool
fail_syntax(reader_t *self, GError **error)
{
    void *place = NULL;
    const struct fy_diag_error *cause = fy_diag_errors_iterate(self->diagnosis, &place);
    if (cause != NULL) {
        move_to(self, cause->line, cause->column);
    }
    if (self->syntax == HS_GAME_JSON) {
        return fail_here(self, "a comma, colon or bracket is missing or out of place near here.",
                         error);
    }
    g_autofree char *fault = g_strdup_printf(
        "this is not valid YAML (%s). Indent with spaces, line up the fields of one block, and put "
        "quotes around text that holds ': '.",
        cause != NULL ? cause->msg : "it cannot be parsed");
    return fail_here(self, fault, error);
}

static bool
next_event(reader_t *self, GError **error)
{
    if (self->event != NULL) {
        fy_parser_event_free(self->parser, self->event);
    }
    self->event = fy_parser_parse(self->parser);
    if (self->event == NULL) {
        return fail_syntax(self, error);
    }
    const struct fy_mark *mark = fy_event_start_mark(self->event);
    if (mark != NULL) {
        move_to(self, mark->line + 1, mark->column + 1);
    }
    return true;
}

static char *
token_text(struct fy_token *token)
{
    size_t length = 0;
    const char *text = token != NULL ? fy_token_get_text(token, &length) : NULL;
    return g_strndup(text != NULL ? text : "", length);
}

static hs_node_t *
new_node(const reader_t *self, hs_node_kind_t kind)
{
    hs_node_t *node = hs_node_new(kind);
    node->path = g_ref_string_acquire(self->path);
    node->line = self->line;
    node->column = self->column;
    node->syntax = self->syntax;
    return node;
}

/* libfyaml 0.7 garbles two escaped apostrophes in a row. */
static bool
has_doubled_apostrophe(const reader_t *self, struct fy_token *value)
{
    if (value == NULL || fy_token_scalar_style(value) != FYSS_SINGLE_QUOTED) {
        return false;
    }
    size_t start = fy_token_start_mark(value)->input_pos;
    size_t end = fy_token_end_mark(value)->input_pos;
    return g_strstr_len(self->text + start, (gssize) (end - start), "''''") != NULL;
}

static hs_node_t *
read_scalar(const reader_t *self, GError **error)
{
    struct fy_token *value = self->event->scalar.value;
    if (has_doubled_apostrophe(self, value)) {
        fail_here(self, "this text has two apostrophes in a row. Put it in double quotes (\").",
                  error);
        return NULL;
    }
    hs_node_t *node = new_node(self, HS_NODE_SCALAR);
    node->quoted = value != NULL && fy_token_scalar_style(value) != FYSS_PLAIN;
    node->text = self->token != NULL && !node->quoted
                     ? g_strndup(self->token->start, self->token->length)
                     : token_text(value);
    return node;
}

/* Charges for a copy of the node at that depth. Long text counts as many values. */
static bool
can_copy(reader_t *self, const hs_node_t *node, int depth)
{
    size_t bytes = (node->text ? strlen(node->text) : 0) + (node->key ? strlen(node->key) : 0);
    self->alias_nodes += 1 + bytes / 256;
    bool fits = depth <= HS_MAX_NESTING && self->alias_nodes <= HS_MAX_ALIAS_NODES;
    for (size_t i = 0; fits && i < hs_node_size(node); i++) {
        fits = can_copy(self, hs_node_at(node, i), depth + 1);
    }
    return fits;
}

static hs_node_t *
copy_within_limits(reader_t *self, const hs_node_t *node, int depth, GError **error)
{
    if (can_copy(self, node, depth)) {
        return hs_node_copy(node);
    }
    g_autofree char *fault =
        g_strdup_printf("aliases (*name) may add at most %d values to a file, %d levels deep.",
                        HS_MAX_ALIAS_NODES, HS_MAX_NESTING);
    fail_here(self, fault, error);
    return NULL;
}

static hs_node_t *
read_alias(reader_t *self, int depth, GError **error)
{
    g_autofree char *name = token_text(self->event->alias.anchor);
    const hs_node_t *node = g_hash_table_lookup(self->anchors, name);
    if (node == NULL) {
        fail_here(self, "this alias has no &anchor before it. Put quotes around it if it is text.",
                  error);
        return NULL;
    }
    return copy_within_limits(self, node, depth, error);
}

/* Where the map holds `key`, or its size. `places` is filled as the map outgrows a search. */
static size_t
find_key(const hs_node_t *map, const char *key, GHashTable **places)
{
    size_t size = hs_node_size(map);
    if (size <= FEW_KEYS) {
        size_t place = 0;
        while (place < size && strcmp(hs_node_at(map, place)->key, key) != 0) {
            place++;
        }
        return place;
    }
    if (*places == NULL) {
        *places = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    }
    for (size_t i = g_hash_table_size(*places); i < size; i++) {
        g_hash_table_insert(*places, g_strdup(hs_node_at(map, i)->key), GSIZE_TO_POINTER(i + 1));
    }
    size_t found = GPOINTER_TO_SIZE(g_hash_table_lookup(*places, key));
    return found > 0 ? found - 1 : size;
}

static hs_node_t *
read_field(reader_t *self, int depth, GError **error)
{
    g_autoptr(hs_node_t) key = read_node(self, depth, error);
    if (key == NULL) {
        return NULL;
    }
    if (key->kind != HS_NODE_SCALAR || (self->syntax == HS_GAME_JSON && !key->quoted)) {
        (void) hs_node_fail(key, error, "a field's name must be text.");
        return NULL;
    }
    hs_node_t *value = next_event(self, error) ? read_node(self, depth, error) : NULL;
    if (value != NULL) {
        value->key = g_steal_pointer(&key->text);
        value->line = key->line;
        value->column = key->column;
    }
    return value;
}

static bool
add_field(hs_node_t *map, hs_node_t *taken, GHashTable **places, GError **error)
{
    size_t place = find_key(map, taken->key, places);
    if (place == hs_node_size(map)) {
        g_ptr_array_add(map->children, taken);
        return true;
    }
    g_autoptr(hs_node_t) earlier = hs_node_at(map, place);
    map->children->pdata[place] = taken;
    taken->replaced_line = earlier->line;
    return map->syntax == HS_GAME_JSON ||
           hs_node_fail(taken, error, "'%s' is already given on line %d. Keep one of the two.",
                        taken->key, earlier->line);
}

static hs_node_t *
read_collection(reader_t *self, hs_node_kind_t kind, int depth, GError **error)
{
    g_autoptr(hs_node_t) node = new_node(self, kind);
    g_autoptr(GHashTable) places = NULL;
    if (depth >= HS_MAX_NESTING) {
        (void) hs_node_fail(node, error, "lists and blocks may be nested at most %d deep.",
                            HS_MAX_NESTING);
        return NULL;
    }
    while (next_event(self, error)) {
        if (self->event->type == FYET_SEQUENCE_END || self->event->type == FYET_MAPPING_END) {
            return g_steal_pointer(&node);
        }
        hs_node_t *child = (kind == HS_NODE_MAP ? read_field : read_node)(self, depth + 1, error);
        if (child == NULL) {
            break;
        }
        if (kind == HS_NODE_LIST) {
            g_ptr_array_add(node->children, child);
        } else if (!add_field(node, child, &places, error)) {
            break;
        }
    }
    return NULL;
}

/* Reads the node that starts at the current event. */
static hs_node_t *
read_node(reader_t *self, int depth, GError **error)
{
    enum fy_event_type type = self->event->type;
    if (type == FYET_ALIAS) {
        return read_alias(self, depth, error);
    }
    if (type != FYET_SCALAR && type != FYET_MAPPING_START && type != FYET_SEQUENCE_START) {
        fail_syntax(self, error);
        return NULL;
    }
    struct fy_token *anchor = fy_event_get_anchor_token(self->event);
    g_autofree char *name = anchor != NULL ? token_text(anchor) : NULL;
    hs_node_kind_t kind = type == FYET_MAPPING_START ? HS_NODE_MAP : HS_NODE_LIST;
    g_autoptr(hs_node_t) node =
        type == FYET_SCALAR ? read_scalar(self, error) : read_collection(self, kind, depth, error);
    if (node != NULL && name != NULL) {
        hs_node_t *copy = copy_within_limits(self, node, depth, error);
        if (copy == NULL) {
            return NULL;
        }
        g_hash_table_insert(self->anchors, g_steal_pointer(&name), copy);
    }
    return g_steal_pointer(&node);
}

/* Moves to the next node of the stream, or to its end. */
static bool
skip_framing(reader_t *self, GError **error)
{
    while (next_event(self, error)) {
        enum fy_event_type type = self->event->type;
        bool is_blank = type == FYET_SCALAR && self->event->scalar.value == NULL;
        if (type != FYET_STREAM_START && type != FYET_DOCUMENT_START && type != FYET_DOCUMENT_END &&
            !is_blank) {
            return true;
        }
    }
    return false;
}

static hs_node_t *
read_stream(reader_t *self, GError **error)
{
    if (!skip_framing(self, error)) {
        return NULL;
    }
    if (self->event->type == FYET_STREAM_END) {
        (void) hs_fail(error, "%s:1:1: the file is empty.", self->path);
        return NULL;
    }
    g_autoptr(hs_node_t) root = read_node(self, 0, error);
    if (root == NULL || !skip_framing(self, error)) {
        return NULL;
    }
    if (self->event->type != FYET_STREAM_END) {
        fail_here(self, "a second document starts here. Give it a file of its own.", error);
        return NULL;
    }
    return g_steal_pointer(&root);
}

static void
stay_quiet(G_GNUC_UNUSED struct fy_diag *diagnosis, G_GNUC_UNUSED void *user,
           G_GNUC_UNUSED const char *text, G_GNUC_UNUSED size_t length)
{
}

hs_node_t *
hs_node_parse(const char *text, const char *path, hs_syntax_t syntax, GError **error)
{
    g_autoptr(GArray) tokens = g_array_new(false, false, sizeof(hs_token_t));
    g_autofree char *standard = NULL;
    if (syntax == HS_GAME_JSON) {
        standard = hs_game_json_standardise(text, path, tokens, error);
        if (standard == NULL) {
            return NULL;
        }
        text = standard;
    } else if (strstr(text, "\u00a0") != NULL) {
        /* Text copied from a web page is indented with no-break spaces. */
        GString *spaced = g_string_new(text);
        g_string_replace(spaced, "\u00a0", " ", 0);
        standard = g_string_free(spaced, false);
        text = standard;
    }
    g_autoptr(GRefString) shared_path = g_ref_string_new(path);
    g_autoptr(GHashTable) anchors =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify) hs_node_free);
    reader_t reader = { .text = text,
                        .path = shared_path,
                        .syntax = syntax,
                        .tokens = tokens,
                        .anchors = anchors,
                        .line = 1 };
    reader.diagnosis = fy_diag_create(
        &(struct fy_diag_cfg){ .output_fn = stay_quiet, .level = FYET_ERROR, .module_mask = ~0U });
    fy_diag_set_collect_errors(reader.diagnosis, true);
    reader.parser = fy_parser_create(&(struct fy_parse_cfg){
        .flags = FYPCF_QUIET | FYPCF_SLOPPY_FLOW_INDENTATION |
                 (syntax == HS_GAME_JSON ? FYPCF_JSON_FORCE : FYPCF_JSON_NONE),
        .diag = reader.diagnosis });

    hs_node_t *root = NULL;
    if (reader.parser == NULL || fy_parser_set_string(reader.parser, text, strlen(text)) != 0) {
        (void) hs_fail_machine(error, "%s: there is not enough memory to read it.", path);
    } else {
        root = read_stream(&reader, error);
    }
    if (reader.event != NULL) {
        fy_parser_event_free(reader.parser, reader.event);
    }
    /* The collected errors hold tokens of the parser's, so they go first. */
    fy_diag_set_collect_errors(reader.diagnosis, false);
    fy_parser_destroy(reader.parser);
    fy_diag_destroy(reader.diagnosis);
    return root;
}

hs_node_t *
hs_node_load(hs_sources_t *sources, const char *path, hs_syntax_t syntax, GError **error)
{
    g_autoptr(hs_sources_t) own = sources == NULL ? hs_sources_new() : NULL;
    const char *text = hs_sources_read(sources != NULL ? sources : own, path, error);
    return text != NULL ? hs_node_parse(text, path, syntax, error) : NULL;
}
