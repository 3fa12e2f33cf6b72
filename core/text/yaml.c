#include "core/text/yaml.h"

#include <libfyaml.h>

#include "core/input_limits.h"
#include "core/text/yaml_pitfalls.h"

typedef struct {
    struct fy_parser *parser;
    struct fy_diag *diagnosis;
    struct fy_event *event;
    const char *text;
    bool stored;
    bool is_json;        /* a program wrote it, so its commas mean what they say */
    hs_cursor_t cursor;  /* at the last event that had a place */
    GHashTable *anchors; /* name to a copy of the node */
    size_t alias_nodes;
} reader_t;

static hs_node_t *read_node(reader_t *self, int depth, GError **error);

static void
move_to(reader_t *self, const struct fy_mark *mark)
{
    if (mark != NULL) {
        self->cursor.line = mark->line + 1;
        self->cursor.column = mark->column + 1;
    }
}

static void *
fail_syntax(reader_t *self, GError **error)
{
    void *place = NULL;
    const struct fy_diag_error *cause = fy_diag_errors_iterate(self->diagnosis, &place);
    if (cause != NULL) {
        self->cursor.line = cause->line;
        self->cursor.column = cause->column;
    }
    const char *advice = hs_yaml_advice(self->text, self->cursor.line);
    if (advice != NULL) {
        return hs_cursor_fail(&self->cursor, error, "%s", advice);
    }
    return hs_cursor_fail(
        &self->cursor, error,
        "this is not valid YAML (%s). Indent with spaces, line up the fields of one block, and put "
        "quotes around text that holds ': '.",
        cause != NULL ? cause->msg : "it cannot be parsed");
}

static bool
next_event(reader_t *self, GError **error)
{
    if (self->event != NULL) {
        fy_parser_event_free(self->parser, self->event);
    }
    self->event = fy_parser_parse(self->parser);
    if (self->event == NULL) {
        fail_syntax(self, error);
        return false;
    }
    move_to(self, fy_event_start_mark(self->event));
    return true;
}

static char *
token_text(struct fy_token *token)
{
    size_t length = 0;
    const char *text = token != NULL ? fy_token_get_text(token, &length) : NULL;
    return g_strndup(text != NULL ? text : "", length);
}

static bool
is_plain(struct fy_token *value)
{
    return value == NULL || fy_token_scalar_style(value) == FYSS_PLAIN;
}

static bool
holds_nul(struct fy_token *value)
{
    size_t length = 0;
    const char *text = is_plain(value) ? NULL : fy_token_get_text(value, &length);
    return text != NULL && memchr(text, '\0', length) != NULL;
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
        return hs_cursor_fail(
            &self->cursor, error,
            "this text has two apostrophes in a row. Put it in double quotes (\").");
    }
    if (!self->stored && holds_nul(value)) {
        return hs_cursor_fail(&self->cursor, error,
                              "this text holds a NUL character (\\0 or \\u0000). Remove it, or "
                              "write \\\\ for a backslash.");
    }
    hs_node_t *node = hs_cursor_node(&self->cursor, HS_NODE_SCALAR, 0, error);
    node->quoted = !is_plain(value);
    node->text = token_text(value);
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
    return hs_cursor_fail(&self->cursor, error,
                          "aliases (*name) may add at most %d values to a file, %d levels deep.",
                          HS_MAX_ALIAS_NODES, HS_MAX_NESTING);
}

static hs_node_t *
read_alias(reader_t *self, int depth, GError **error)
{
    g_autofree char *name = token_text(self->event->alias.anchor);
    const hs_node_t *node = g_hash_table_lookup(self->anchors, name);
    if (node == NULL) {
        return hs_cursor_fail(
            &self->cursor, error,
            "this alias has no &anchor before it. Put quotes around it if it is text.");
    }
    return copy_within_limits(self, node, depth, error);
}

static bool
read_field(reader_t *self, hs_node_t *map, GHashTable **places, int depth, GError **error)
{
    g_autoptr(hs_node_t) key = read_node(self, depth, error);
    if (key == NULL) {
        return false;
    }
    if (key->kind != HS_NODE_SCALAR) {
        return hs_node_fail(key, error, "a field's name must be text.");
    }
    hs_node_t *value = next_event(self, error) ? read_node(self, depth, error) : NULL;
    return value != NULL && hs_node_add_field(map, key, value, places) &&
           (value->replaced_line == 0 ||
            hs_node_fail(value, error, "'%s' is already given on line %d. Keep one of the two.",
                         value->key, value->replaced_line));
}

/* The number with a comma in it that the current event may be the end of, or NULL. */
static char *
split_number(const reader_t *self)
{
    const struct fy_mark *mark = fy_event_start_mark(self->event);
    return mark != NULL && self->event->type == FYET_SCALAR && !self->stored && !self->is_json
               ? hs_yaml_split_number(self->text, mark->input_pos)
               : NULL;
}

static bool
fail_split_number(const hs_cursor_t *place, const char *number, GError **error)
{
    size_t comma = strcspn(number, ",");
    bool thousands = number[0] != '0' && strchr(number, '%') == NULL;
    g_autoptr(GString) plain = g_string_new(number);
    g_string_replace(plain, ",", thousands ? "" : ".", 0);
    hs_cursor_fail(place, error,
                   "did you mean %s as one number? Between brackets a comma starts the next "
                   "value. Write %s for one number, or '%.*s, %s' for two.",
                   number, plain->str, (int) comma, number, number + comma + 1);
    return false;
}

static bool
read_entries(reader_t *self, hs_node_t *node, int depth, GError **error)
{
    g_autoptr(GHashTable) places = NULL;
    g_autofree char *number = NULL;
    hs_cursor_t number_place = self->cursor;
    while (next_event(self, error)) {
        if (self->event->type == FYET_SEQUENCE_END || self->event->type == FYET_MAPPING_END) {
            return number == NULL || hs_yaml_is_tight_series(node) ||
                   fail_split_number(&number_place, number, error);
        }
        if (number == NULL) {
            number = split_number(self);
            number_place = self->cursor;
        }
        if (number != NULL && node->kind == HS_NODE_MAP) {
            return fail_split_number(&number_place, number, error);
        }
        if (!(node->kind == HS_NODE_MAP ? read_field(self, node, &places, depth, error)
                                        : hs_node_append(node, read_node(self, depth, error)))) {
            return false;
        }
    }
    return false;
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
        return fail_syntax(self, error);
    }
    /* YAML would take the mark of `! dun shows` away, and leave the opposite. */
    struct fy_token *tag = fy_event_get_tag_token(self->event);
    if (tag != NULL && !self->stored) {
        move_to(self, fy_token_start_mark(tag));
        return hs_cursor_fail(&self->cursor, error, HS_YAML_TAG_ADVICE);
    }
    struct fy_token *anchor = fy_event_get_anchor_token(self->event);
    g_autofree char *name = anchor != NULL ? token_text(anchor) : NULL;
    hs_node_kind_t kind = type == FYET_MAPPING_START ? HS_NODE_MAP : HS_NODE_LIST;
    g_autoptr(hs_node_t) node = type == FYET_SCALAR
                                    ? read_scalar(self, error)
                                    : hs_cursor_node(&self->cursor, kind, depth, error);
    if (node == NULL || (type != FYET_SCALAR && !read_entries(self, node, depth + 1, error))) {
        return NULL;
    }
    if (name != NULL) {
        hs_node_t *copy = copy_within_limits(self, node, depth, error);
        if (copy == NULL) {
            return NULL;
        }
        g_hash_table_insert(self->anchors, g_steal_pointer(&name), copy);
    }
    return g_steal_pointer(&node);
}

/* An empty document has a token of no length since libfyaml 0.8, and none before. */
static bool
is_blank(const struct fy_event *event)
{
    return event->type == FYET_SCALAR && is_plain(event->scalar.value) &&
           (event->scalar.value == NULL || fy_token_get_text_length(event->scalar.value) == 0);
}

/* Moves to the next node of the stream, or to its end. */
static bool
skip_framing(reader_t *self, GError **error)
{
    while (next_event(self, error)) {
        enum fy_event_type type = self->event->type;
        if (type != FYET_STREAM_START && type != FYET_DOCUMENT_START && type != FYET_DOCUMENT_END &&
            !is_blank(self->event)) {
            return true;
        }
    }
    return false;
}

static hs_node_t *
read_stream(reader_t *self, GError **error)
{
    hs_cursor_t start = self->cursor;
    if (!skip_framing(self, error)) {
        return NULL;
    }
    if (self->event->type == FYET_STREAM_END) {
        return hs_cursor_fail(&start, error, "the file is empty.");
    }
    g_autoptr(hs_node_t) root = read_node(self, 0, error);
    if (root == NULL || !skip_framing(self, error)) {
        return NULL;
    }
    if (self->event->type != FYET_STREAM_END) {
        return hs_cursor_fail(&self->cursor, error,
                              "a second document starts here. Give it a file of its own.");
    }
    return g_steal_pointer(&root);
}

static void
stay_quiet(G_GNUC_UNUSED struct fy_diag *diagnosis, G_GNUC_UNUSED void *user,
           G_GNUC_UNUSED const char *text, G_GNUC_UNUSED size_t length)
{
}

hs_node_t *
hs_yaml_parse(const char *text, hs_cursor_t start, bool stored, GError **error)
{
    /* Text copied from a web page is indented with no-break spaces. */
    g_autoptr(GString) spaced = g_string_new(text);
    g_string_replace(spaced, "\u00a0", " ", 0);
    g_autoptr(GHashTable) anchors =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify) hs_node_free);
    reader_t reader = { .text = spaced->str,
                        .stored = stored,
                        .is_json = text[0] == '{' && text[1 + strspn(text + 1, " \t\r\n")] == '"',
                        .cursor = start,
                        .anchors = anchors };
    reader.diagnosis = fy_diag_create(
        &(struct fy_diag_cfg){ .output_fn = stay_quiet, .level = FYET_ERROR, .module_mask = ~0U });
    fy_diag_set_collect_errors(reader.diagnosis, true);
    reader.parser = fy_parser_create(&(struct fy_parse_cfg){
        .flags = FYPCF_QUIET | FYPCF_SLOPPY_FLOW_INDENTATION | FYPCF_JSON_NONE,
        .diag = reader.diagnosis });

    hs_node_t *root = NULL;
    if (reader.parser == NULL ||
        fy_parser_set_string(reader.parser, spaced->str, spaced->len) != 0) {
        (void) hs_fail_machine(error, "%s: there is not enough memory to read it.", start.path);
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
