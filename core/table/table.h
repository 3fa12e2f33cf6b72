/* What the readers of a horse table share: its text, its columns, and a row's horse. */
#pragma once

#include "core/horse/pedigree.h"
#include "core/spelling/description.h"
#include "core/table/table_options.h"
#include "core/text/csv.h"

typedef struct {
    int line;
    size_t index;         /* among the rows, from 0 */
    hs_parentage_t names; /* "" for those that it lacks */
    uint64_t count;       /* 0 for a row that is only there for its parents' names */
    bool has_code;        /* its cell of codes is filled, so a gene that it leaves out is plain */
    bool has_pedigree;    /* the table has a column of parents or grandparents */
    bool has_genes;       /* it has one of genotypes, or of a gene other than sex */
    bool gelded;
    hs_genotype_t genotype;
    const hs_rule_t *look; /* as in hs_description_t; NULL without one */
    const char *look_name;
    const char *breed; /* as typed, and not looked up; "" without one */
    const char *group; /* its cell in the column that `groups`; "" without one */
} hs_horse_row_t;

/* Its name, or else its ID; "" with neither. */
static inline const char *
hs_row_label(const hs_horse_row_t *self)
{
    return *self->names.name != '\0' ? self->names.name : self->names.id;
}

/* Is given each horse, which lasts until it returns. The reader puts the place before its error. */
typedef bool (*hs_horse_visit_t)(const hs_horse_row_t *row, void *data, GError **error);

/* What a Genepop or GenAlEx file says beside the table that it is turned into. */
typedef struct {
    char *text;
    GArray *columns; /* hs_table_column_t: the role and genes of all up to the last locus */
    size_t num_rows;
    int8_t *sexes; /* by row, where no cell gives it: 1 stallion, 0 mare, -1 unknown */
} hs_marker_table_t;

typedef struct hs_horse_table {
    const hs_catalogue_t *catalogue;
    const char *text;
    const char *path; /* only for messages */
    hs_table_options_t options;
    GPtrArray *findings;
    bool from_0_1_0;                  /* it is stored in a results file that 0.1.0 wrote */
    bool has_pool;                    /* to supply the genes that a listed horse leaves out */
    bool needs_looks;                 /* a column of colours is the look even beside genotypes */
    bool needs_groups;                /* its horses are told apart by breed or herd */
    bool founds_herd;                 /* so every horse needs all of its alleles */
    const hs_marker_table_t *markers; /* or NULL */
    size_t first_own_locus;           /* the genes from this index on are only the file's; or 0 */
} hs_horse_table_t;

typedef enum {
    HS_COLUMN_OTHER,   /* not understood, so it must hold nothing that could change the answer */
    HS_COLUMN_IGNORED, /* known to be of no use */
    HS_COLUMN_GENE,    /* sex too */
    HS_COLUMN_CODES,
    HS_COLUMN_TEST,   /* with one test to a row: its name */
    HS_COLUMN_RESULT, /* and its result */
    HS_COLUMN_LOOK,
    HS_COLUMN_COUNT,
    HS_COLUMN_BREED,
    HS_COLUMN_GROUP, /* a herd, stud or population */
    HS_COLUMN_NAME,
    HS_COLUMN_ID,
    HS_COLUMN_ANCESTOR /* and the next roles, by hs_ancestor_t */
} hs_column_role_t;

typedef struct {
    size_t place;
    char *heading;
    hs_column_role_t role;
    hs_named_genes_t genes; /* HS_COLUMN_GENE */
    bool stated;            /* by an option */
    bool tentative;         /* its cells must confirm the role that its heading suggests */
    bool misnamed;          /* headed as genetic, but ignored for what its first cells hold */
    bool colour_note;       /* headed as a look, but ignored beside genotypes */
    bool groups;            /* it is the one column that sorts the horses into groups */
    bool warned;            /* that it is ignored though it holds a result */
} hs_table_column_t;

/* A table's first rows, and what they show of it. */
typedef struct {
    const hs_horse_table_t *table;
    GPtrArray *rows; /* hs_csv_row_t */
    size_t header;   /* among them */
    int header_line;
    char *where;     /* of the header */
    GArray *columns; /* hs_table_column_t */
} hs_table_layout_t;

void hs_layout_clear(hs_table_layout_t *self);

static inline hs_table_column_t *
hs_column_at(const GArray *columns, size_t place)
{
    return &g_array_index(columns, hs_table_column_t, place);
}

static inline bool
hs_column_is_genetic(const hs_table_column_t *self)
{
    return self->role >= HS_COLUMN_GENE && self->role <= HS_COLUMN_LOOK;
}

/* An empty array of hs_table_column_t. */
GArray *hs_columns_new(void);
/* 0 for a row that cannot be the header. A title that names a gene loses to a wider row. */
size_t hs_header_score(const GArray *columns);

/* The first column with the role, or NULL. */
hs_table_column_t *hs_column_with(const GArray *columns, hs_column_role_t role);

/* The column that `groups`, or NULL. */
hs_table_column_t *hs_grouping_column(const GArray *columns);

/* Its heading, or else its number. Free with g_free. */
char *hs_column_label(const hs_table_column_t *self);

/* Those of a column's first cells that say something, or an even `sample` of 20 or fewer. Free the
 * array, which borrows them. */
GPtrArray *hs_column_cells(const hs_table_layout_t *layout, const hs_table_column_t *column,
                           bool sample);
/* Whether those cells run 1, 2, 3 or 0, 1, 2. */
bool hs_column_numbers_rows(const hs_table_layout_t *layout, const hs_table_column_t *column);
/* Whether the first rows give a horse's name or ID. */
bool hs_layout_names_horses(const hs_table_layout_t *self);

/* The headings of the columns that are not used, NULL-ended. */
char **hs_ignored_columns(const GArray *columns, bool names_too);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(hs_table_layout_t, hs_layout_clear)
