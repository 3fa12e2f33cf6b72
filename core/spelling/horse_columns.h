/* Finds a horse table's header, and what each of its columns holds. */
#pragma once

#include "core/spelling/aliases.h"
#include "core/text/csv.h"

typedef enum {
    HS_COLUMN_OTHER,
    HS_COLUMN_GENE, /* sex too */
    HS_COLUMN_CODES,
    HS_COLUMN_COUNT,
    HS_COLUMN_NAME
} hs_column_role_t;

typedef struct {
    hs_column_role_t role;
    char *heading;
    hs_subject_t subject; /* HS_COLUMN_GENE */
} hs_column_t;

/* An array of hs_column_t, and the header's line. */
GArray *hs_horse_columns(const hs_catalogue_t *catalogue, const char *text, const char *path,
                         int *header_line, GPtrArray *findings, GError **error);

/* Whether a cell says that nothing was read: "", "?", "N/A" and the like. */
bool hs_cell_is_unread(const char *cell);

/* The headings of the columns that say nothing about genes or counts, NULL-ended. */
char **hs_ignored_columns(const GArray *columns, bool names_too);
