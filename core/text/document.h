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
    char *path;          /* a GRefString; NULL for a node that was built, not read */
    int line, column;    /* from 1; of the key, if it has one */
    int replaced_line;   /* of an earlier field of the same name, which this one overrode; or 0 */
    hs_syntax_t syntax;  /* the game's JSON is strict about types; hand-typed YAML is not */
} hs_node_t;

/* Reads a UTF-8 file of at most `max_bytes`, dropping a byte-order mark. Free with g_free. */
char *hs_read_text(const char *path, size_t max_bytes, GError **error);

/* Where the readers of scenarios, breeds and genes get their files. It remembers each text, so a
 * results file can store them and be read again when the files are gone. */
typedef struct {
    GPtrArray *paths; /* as they were asked for, in order */
    GPtrArray *texts;
    bool sealed;           /* only what it holds exists */
    const char *stored_in; /* the results file that they came from, borrowed; or NULL */
    bool from_0_1_0;       /* that file is, so its tables are read by the rules of then */
} hs_sources_t;

hs_sources_t *hs_sources_new(void);
void hs_sources_free(hs_sources_t *self);
void hs_sources_add(hs_sources_t *self, const char *path, const char *text);
/* The text after any byte-order mark, borrowed; from disk the first time. */
const char *hs_sources_read(hs_sources_t *self, const char *path, GError **error);
/* Whether a file that it holds starts with a byte-order mark. */
bool hs_sources_has_mark(const hs_sources_t *self, const char *path);
bool hs_sources_is_folder(const hs_sources_t *self, const char *path);
/* The paths of a folder's files that end in `suffix` in any case, sorted. Free with g_strfreev. */
char **hs_sources_list(hs_sources_t *self, const char *folder, const char *suffix, GError **error);

/* `path` is only for messages. */
hs_node_t *hs_node_parse(const char *text, const char *path, hs_syntax_t syntax, GError **error);
/* Reads the file through `sources`, or straight from disk if that is NULL, and parses it. Sealed
 * sources were run already, so a likely slip in them, such as a YAML tag, is let pass. */
hs_node_t *hs_node_load(hs_sources_t *sources, const char *path, hs_syntax_t syntax,
                        GError **error);
/* An empty list or map, or a scalar that still needs its text. */
hs_node_t *hs_node_new(hs_node_kind_t kind);
hs_node_t *hs_node_copy(const hs_node_t *self);
/* Makes it an empty list or map, with its key and its place in the file. */
void hs_node_make_empty(hs_node_t *self, hs_node_kind_t kind);
void hs_node_free(hs_node_t *self);

/* The number of children; 0 for a scalar or NULL. */
size_t hs_node_size(const hs_node_t *self);
hs_node_t *hs_node_at(const hs_node_t *self, size_t index);
/* NULL if `self` is NULL, is no map or lacks the key. In a YAML file, a key that is a lower-case
 * word matches in any letter case. */
hs_node_t *hs_node_get(const hs_node_t *self, const char *key);

/* "file:line:column". Free with g_free. */
char *hs_node_where(const hs_node_t *self);
/* Puts "file:line:column: " before the message of an error that is already set. */
void hs_node_locate(const hs_node_t *self, GError **error);
/* These two are false, for `return hs_node_fail(node, error, ...)`. */
#define hs_node_blame(self, error) (hs_node_locate(self, error), false)
#define hs_node_fail(self, error, ...)                                                             \
    ((void) hs_fail(error, __VA_ARGS__), hs_node_blame(self, error))
void hs_node_warn(const hs_node_t *self, GPtrArray *findings, const char *code, const char *format,
                  ...) G_GNUC_PRINTF(4, 5);

/* The readers below accept a NULL node, which leaves the output at the caller's default, so
 * hs_node_count(hs_node_get(map, "size"), ...) reads an optional field. Their errors name the
 * place, the field and what it should be. Returned text is borrowed from the node. */

/* In YAML, a field left empty counts as an empty list or map. */
bool hs_node_expect(const hs_node_t *self, hs_node_kind_t kind, GError **error);
/* A map with no key outside the NULL-ended `fields`; the error suggests the nearest. */
bool hs_node_fields(const hs_node_t *self, const char *const *fields, GError **error);
/* Sets that error for one field, and is false. */
bool hs_node_unknown_field(const hs_node_t *field, const char *const *fields, GError **error);
/* The map's field, or NULL and an error that says it is missing. */
hs_node_t *hs_node_require(const hs_node_t *self, const char *key, GError **error);
bool hs_node_text(const hs_node_t *self, const char **text, GError **error);
bool hs_node_bool(const hs_node_t *self, bool *value, GError **error);
/* A finite number. */
bool hs_node_number(const hs_node_t *self, double *value, GError **error);
bool hs_node_count(const hs_node_t *self, uint64_t low, uint64_t high, uint64_t *count,
                   GError **error);
bool hs_node_share(const hs_node_t *self, double *share, GError **error);
/* The index of the word in the NULL-ended `words`, in any letter case. In YAML, hyphens,
 * underscores and spaces stand for each other. */
bool hs_node_choice(const hs_node_t *self, const char *const *words, int *index, GError **error);

/* A NULL-ended list of names in place: HS_NAMES("size", "pool") */
#define HS_NAMES(...) ((const char *const[]){ __VA_ARGS__, NULL })

G_DEFINE_AUTOPTR_CLEANUP_FUNC(hs_node_t, hs_node_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(hs_sources_t, hs_sources_free)
