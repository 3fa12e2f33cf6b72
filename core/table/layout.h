/* Finds a horse table's header, and what each of its columns holds. */
#pragma once

#include "core/catalogue/names.h"
#include "core/horse/pedigree.h"
#include "core/table/table_options.h"
#include "core/text/csv.h"

typedef enum {
    HS_COLUMN_OTHER,   /* not understood, so it must hold nothing that tells */
    HS_COLUMN_IGNORED, /* known to be of no use */
    HS_COLUMN_GENE,    /* sex too */
    HS_COLUMN_CODES,
    HS_COLUMN_TEST,   /* with one test to a row: its name */
    HS_COLUMN_RESULT, /* and its result */
    HS_COLUMN_COUNT,
    HS_COLUMN_NAME,
    HS_COLUMN_ID,
    HS_COLUMN_ANCESTOR /* and the next roles, by hs_ancestor_t */
} hs_column_role_t;

typedef struct {
    hs_column_role_t role;
    char *heading;
    hs_named_genes_t genes; /* HS_COLUMN_GENE */
    bool stated;            /* by an option */
    bool doubtful;          /* its heading alone does not settle its role */
    bool misnamed;          /* headed as genetic, but ignored for what its first cells hold */
    bool pairs_judged, numbers_judged; /* its first cells showed such, and were let pass */
} hs_table_column_t;

/* A table's first rows, and what they show of it. */
typedef struct {
    const hs_catalogue_t *catalogue;
    const hs_table_options_t *options;
    GPtrArray *findings;
    GPtrArray *rows; /* hs_csv_row_t */
    size_t header;   /* among them */
    int header_line;
    char *where;     /* of the header */
    GArray *columns; /* hs_table_column_t */
} hs_table_layout_t;

/* `self` has its first three fields set. Clear it either way. */
bool hs_layout_read(hs_table_layout_t *self, const char *text, const char *path, GError **error);
void hs_layout_clear(hs_table_layout_t *self);

static inline hs_table_column_t *
hs_column_at(const GArray *columns, size_t place)
{
    return &g_array_index(columns, hs_table_column_t, place);
}

static inline bool
hs_column_is_genetic(const hs_table_column_t *self)
{
    return self->role >= HS_COLUMN_GENE && self->role <= HS_COLUMN_RESULT;
}

/* An empty array of hs_table_column_t. */
GArray *hs_columns_new(void);
/* 0 for a row that cannot be the header. A title that names a gene loses to a wider row. */
size_t hs_header_score(const GArray *columns);

/* The first column with the role, or NULL. */
hs_table_column_t *hs_column_with(const GArray *columns, hs_column_role_t role);

/* Those of a column's first cells that say something. Free the array, which borrows them. */
GPtrArray *hs_layout_cells(const hs_table_layout_t *self, size_t place);

/* Whether a cell says that nothing was read: "", "?", "N/A" and the like. */
bool hs_cell_is_unread(const char *cell);

/* The headings of the columns that are not used, NULL-ended. */
char **hs_ignored_columns(const GArray *columns, bool names_too);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(hs_table_layout_t, hs_layout_clear)
