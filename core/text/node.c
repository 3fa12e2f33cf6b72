#include "core/text/node.h"

#include "core/text/strings.h"

static GPtrArray *
children_new(hs_node_kind_t kind)
{
    return kind != HS_NODE_SCALAR ? g_ptr_array_new_with_free_func((GDestroyNotify) hs_node_free)
                                  : NULL;
}

hs_node_t *
hs_node_new(hs_node_kind_t kind)
{
    return g_memdup2(&(hs_node_t){ .kind = kind, .children = children_new(kind) },
                     sizeof(hs_node_t));
}

hs_node_t *
hs_node_copy(const hs_node_t *self)
{
    if (self == NULL) {
        return NULL;
    }
    hs_node_t *copy = g_memdup2(self, sizeof *self);
    copy->children = children_new(self->kind);
    copy->key = g_strdup(self->key);
    copy->text = g_strdup(self->text);
    for (size_t i = 0; i < hs_node_size(self); i++) {
        g_ptr_array_add(copy->children, hs_node_copy(hs_node_at(self, i)));
    }
    return copy;
}

void
hs_node_make_empty(hs_node_t *self, hs_node_kind_t kind)
{
    g_clear_pointer(&self->children, g_ptr_array_unref);
    self->children = children_new(kind);
    self->kind = kind;
    g_clear_pointer(&self->text, g_free);
}

void
hs_node_free(hs_node_t *self)
{
    if (self != NULL) {
        g_clear_pointer(&self->children, g_ptr_array_unref);
        g_free(self->key);
        g_free(self->text);
        g_free(self);
    }
}

size_t
hs_node_size(const hs_node_t *self)
{
    return self != NULL && self->children != NULL ? self->children->len : 0;
}

hs_node_t *
hs_node_at(const hs_node_t *self, size_t index)
{
    return g_ptr_array_index(self->children, index);
}

/* A hand-typed field may be in any letter case. Pairs and alleles, where case matters, are not
 * spelt like the name of a field. */
bool
hs_node_is_named(const hs_node_t *field, const char *name)
{
    return field->syntax == HS_YAML && field->path != NULL &&
           g_ascii_tolower(field->key[0]) == name[0] && g_ascii_strcasecmp(field->key, name) == 0 &&
           strlen(name) > 1 && name[strspn(name, "abcdefghijklmnopqrstuvwxyz_")] == '\0';
}

hs_node_t *
hs_node_get(const hs_node_t *self, const char *key)
{
    hs_node_t *other_case = NULL;
    size_t size = self != NULL && self->kind == HS_NODE_MAP ? hs_node_size(self) : 0;
    for (size_t i = 0; i < size; i++) {
        hs_node_t *field = hs_node_at(self, i);
        if (!hs_start_alike(field->key, key)) {
            continue;
        }
        if (strcmp(field->key, key) == 0) {
            return field;
        }
        other_case = hs_node_is_named(field, key) ? field : other_case;
    }
    return other_case;
}

char *
hs_node_where(const hs_node_t *self)
{
    if (self == NULL || self->path == NULL) {
        return NULL;
    }
    return g_strdup_printf("%s:%d:%d", self->path, self->line, self->column);
}

void
hs_node_locate(const hs_node_t *self, GError **error)
{
    g_autofree char *where = hs_node_where(self);
    if (where != NULL) {
        g_prefix_error(error, "%s: ", where);
    }
}

void
hs_node_warn(const hs_node_t *self, GPtrArray *findings, const char *code, const char *format, ...)
{
    HS_FORMAT_ARGUMENTS(message, format);
    g_autofree char *where = hs_node_where(self);
    hs_findings_add(findings, HS_WARNING, code, where, "%s", message);
}
