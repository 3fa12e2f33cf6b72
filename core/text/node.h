/* A YAML or JSON file as a tree whose nodes know where they stand in it. */
#pragma once

#include "core/error.h"

typedef enum { HS_NODE_SCALAR, HS_NODE_LIST, HS_NODE_MAP } hs_node_kind_t;

typedef enum {
    HS_YAML,     /* a repeated key is an error; aliases are expanded */
    HS_GAME_JSON /* as the game reads it: a repeated key keeps its first place and last value */
} hs_syntax_t;

typedef struct hs_node {
    hs_node_kind_t kind;
    char *key;           /* its name in the map that holds it, else NULL */
    char *text;          /* a scalar as written, without quotes */
    bool quoted;         /* a scalar that is text, whatever it looks like */
    GPtrArray *children; /* of a list or map, in file order */
    char *path;          /* interned; NULL for a node that was built, not read */
    int line, column;    /* from 1; of the key, if it has one */
    int replaced_line;   /* of an earlier field of the same name, which this one overrode; or 0 */
    hs_syntax_t syntax;  /* the game's JSON is strict about types; hand-typed YAML is not */
} hs_node_t;

/* An empty list or map, or a scalar that still needs its text. */
hs_node_t *hs_node_new(hs_node_kind_t kind);
hs_node_t *hs_node_copy(const hs_node_t *self);
/* Makes it an empty list or map, with its key and its place in the file. */
void hs_node_make_empty(hs_node_t *self, hs_node_kind_t kind);
void hs_node_free(hs_node_t *self);

/* The number of children; 0 for a scalar or NULL. */
size_t hs_node_size(const hs_node_t *self);
hs_node_t *hs_node_at(const hs_node_t *self, size_t index);
#define HS_FOR_EACH_CHILD(child, self)                                                             \
    HS_FOR_EACH_POINTER (const hs_node_t, child,                                                   \
                         hs_node_size(self) > 0 ? (self)->children : &(GPtrArray){ 0 })
/* NULL if `self` is NULL, is no map or lacks the key. In a YAML file, a key that is a lower-case
 * word matches in any letter case. */
hs_node_t *hs_node_get(const hs_node_t *self, const char *key);

/* Whether the field's key is that lower-case word in some letter case, where that is allowed. */
bool hs_node_is_named(const hs_node_t *field, const char *name);

/* "file:line:column". Free with g_free. */
char *hs_node_where(const hs_node_t *self);
/* Puts "file:line:column: " before the message of an error that is already set. */
void hs_node_locate(const hs_node_t *self, GError **error);
/* These two are false, for `return hs_node_fail(node, error, ...)`. */
#define hs_node_propagate(self, error) (hs_node_locate(self, error), false)
#define hs_node_fail(self, error, ...)                                                             \
    ((void) hs_fail(error, __VA_ARGS__), hs_node_propagate(self, error))
void hs_node_warn(const hs_node_t *self, GPtrArray *findings, const char *code, const char *format,
                  ...) G_GNUC_PRINTF(4, 5);

/* A NULL-ended list of names in place: HS_NAMES("size", "pool") */
#define HS_NAMES(...) ((const char *const[]){ __VA_ARGS__, NULL })

G_DEFINE_AUTOPTR_CLEANUP_FUNC(hs_node_t, hs_node_free)
