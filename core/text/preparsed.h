/* The built-in YAML files as the build parsed them, since that was a third of a small command's
 * time. cmake/preparse.c writes the table; a build for another machine leaves it empty. */
#pragma once

#include "core/embedded.h"
#include "core/text/node.h"

typedef struct {
    hs_node_kind_t kind;
    bool quoted;
    int line, column;
    unsigned num_children;
} hs_preparsed_node_t;

typedef struct {
    const char *name;                 /* NULL ends the table */
    unsigned hash;                    /* g_str_hash of the file */
    const hs_preparsed_node_t *nodes; /* each before its children */
    const char *texts;                /* their keys and texts in turn, each ended by a NUL */
} hs_preparsed_t;

extern const hs_preparsed_t hs_preparsed_files[];

/* As hs_node_parse, of YAML. */
hs_node_t *hs_node_of_embedded(const hs_embedded_t *file, GError **error);
