/* A CSV file of horses: a column for each gene, one of codes, or a test and its result to each row;
 * and perhaps a sex, a name, a count and parents. */
#pragma once

#include "core/spelling/genotype.h"
#include "core/table/layout.h"

typedef struct {
    int line;
    hs_parentage_t names; /* "" for those that it lacks */
    uint64_t count;       /* 0 for a row that is only there for its parents' names */
    bool has_code;        /* its cell of codes is filled, so a gene that it leaves out is plain */
    bool has_pedigree;    /* the table has a column of parents or grandparents */
    bool gelded;
    hs_genotype_t genotype;
} hs_horse_row_t;

/* Is given each horse, which lasts until it returns. The reader puts the place before its error. */
typedef bool (*hs_horse_visit_t)(const hs_horse_row_t *row, void *data, GError **error);

typedef struct hs_horse_table {
    const hs_catalogue_t *catalogue;
    const char *text;
    const char *path; /* only for messages */
    hs_table_options_t options;
    GPtrArray *findings;
    bool from_0_1_0; /* it is stored in a results file that 0.1.0 wrote */
} hs_horse_table_t;

/* Returns the table's columns, as hs_table_column_t. A table without horses is an error. */
GArray *hs_horse_table_read(const hs_horse_table_t *table, hs_horse_visit_t visit, void *data,
                            GError **error);
