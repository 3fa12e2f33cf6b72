#include "core/pool/breed_reader.h"

enum { MOST_COMPLAINTS = 200 };

/* A broken file must not bury the terminal. */
static bool
may_complain(hs_breed_reader_t *self)
{
    if (self->num_complaints++ == MOST_COMPLAINTS) {
        hs_findings_add(self->findings, HS_WARNING, "too-many", self->root->path,
                        "only the first %d problems of this breed are listed.", MOST_COMPLAINTS);
    }
    return self->num_complaints <= MOST_COMPLAINTS;
}

void
hs_breed_warn(hs_breed_reader_t *self, const hs_node_t *node, const char *code, const char *format,
              ...)
{
    if (may_complain(self)) {
        HS_FORMAT_ARGUMENTS(message, format);
        hs_node_warn(node, self->findings, code, "%s", message);
    }
}

void
hs_breed_note_fault(const hs_node_t *node, const char *code, const char *reason,
                    GPtrArray *findings)
{
    g_autofree char *where = hs_node_where(node);
    hs_findings_add(findings, HS_FAULT, code, where, "the game will not load this file: %s.",
                    reason);
}

void
hs_breed_tolerate(hs_breed_reader_t *self, const hs_node_t *node, const char *code,
                  const char *format, ...)
{
    HS_FORMAT_ARGUMENTS(reason, format);
    if (may_complain(self)) {
        hs_breed_note_fault(node, code, reason, self->findings);
    }
    if (self->rejection == NULL) {
        self->rejection = g_steal_pointer(&reason);
    }
}

void
hs_breed_note_rejection(const GError *cause, const char *path, GPtrArray *findings)
{
    const char *text = cause->message;
    const char *end =
        path && g_str_has_prefix(text, path) ? strstr(text + strlen(path), ": ") : NULL;
    g_autofree char *where = end != NULL ? g_strndup(text, end - text) : g_strdup(path);
    hs_findings_add(findings, HS_FAULT, "rejected", where, "%s", end != NULL ? end + 2 : text);
}

void
hs_breed_reject(hs_breed_reader_t *self, GError **error)
{
    if (self->error == NULL) {
        self->error = g_steal_pointer(error);
    } else if (*error != NULL && may_complain(self)) {
        hs_breed_note_rejection(*error, self->root->path, self->findings);
    }
    g_clear_error(error);
}

void
hs_breed_read_each(hs_breed_reader_t *self, const hs_node_t *parent, hs_node_kind_t kind,
                   hs_breed_part_t *read, hs_strain_t *strain)
{
    GError *error = NULL;
    if (!hs_node_expect(parent, kind, &error)) {
        hs_breed_reject(self, &error);
        return;
    }
    for (size_t i = 0; i < hs_node_size(parent); i++) {
        if (self->error != NULL && self->num_complaints > MOST_COMPLAINTS) {
            return;
        }
        if (!read(self, hs_node_at(parent, i), strain, &error)) {
            hs_breed_reject(self, &error);
        }
    }
}

bool
hs_breed_range(const hs_node_t *node, hs_range_t *range, GError **error)
{
    *range = (hs_range_t){ .given = true };
    if (node->kind != HS_NODE_LIST) {
        return hs_node_number(node, &range->low, error) &&
               hs_node_number(node, &range->high, error);
    }
    if (hs_node_size(node) != 2) {
        return hs_node_fail(node, error, "'%s' should have two numbers, [low, high], not %zu.",
                            node->key, hs_node_size(node));
    }
    return hs_node_number(hs_node_at(node, 0), &range->low, error) &&
           hs_node_number(hs_node_at(node, 1), &range->high, error);
}
