/* What a Genepop or GenAlEx file holds, before its loci are matched with genes. */
#pragma once

#include "core/table/table.h"

/* A copy is one of these, or else its allele's place in the locus, from 1. */
enum { HS_COPY_UNREAD = 0, HS_COPY_ABSENT = 255 };

typedef struct {
    const char *name;
    int line;
    size_t place; /* of its column */
    bool ignored;
    GPtrArray *alleles;     /* numbers have no leading zeros */
    GHashTable *copies;     /* by the text of an allele, however it was written */
    int digits;             /* Genepop: of an allele; 0 until one is read */
    hs_named_genes_t genes; /* once it is matched */
} hs_marker_locus_t;

typedef struct {
    int line;
    const char *name, *population;
    const char *extras; /* its cells after the loci, as hs_append_cell writes them */
} hs_marker_horse_t;

typedef struct {
    const hs_horse_table_t *table;
    const char *title;
    int title_line, header_line;
    size_t columns_a_locus;
    bool names_horses; /* a name is meant for one horse alone */
    hs_marker_horse_t headings;
    GArray *loci, *horses;
    GByteArray *copies; /* by horse and locus, two of each */
    GStringChunk *texts;
} hs_marker_file_t;

hs_marker_file_t hs_marker_file_empty(const hs_horse_table_t *table);
void hs_marker_file_clear(hs_marker_file_t *self);

static inline hs_marker_locus_t *
hs_marker_locus(const hs_marker_file_t *self, size_t locus)
{
    return &g_array_index(self->loci, hs_marker_locus_t, locus);
}

static inline hs_marker_horse_t *
hs_marker_horse(const hs_marker_file_t *self, size_t horse)
{
    return &g_array_index(self->horses, hs_marker_horse_t, horse);
}

static inline uint8_t *
hs_marker_call(const hs_marker_file_t *self, size_t horse, size_t locus)
{
    return self->copies->data + 2 * (horse * self->loci->len + locus);
}

bool hs_marker_add_locus(hs_marker_file_t *self, const char *name, int line, GError **error);
/* The next copy of the last horse. `allele` is NULL for the second copy of a haploid call. */
bool hs_marker_add_copy(hs_marker_file_t *self, hs_marker_locus_t *locus, const char *allele,
                        GError **error);
/* Whether a table's cell could hold it as one side of a pair. */
bool hs_marker_check_allele(const hs_marker_locus_t *locus, const char *allele, GError **error);

/* Adds a tab and the cell to a row of a table. */
void hs_append_cell(GString *row, const char *cell);

/* Each reader takes a text that its test has passed. Its errors start with the file and line. */
bool hs_is_genepop(const char *text);
bool hs_read_genepop(hs_marker_file_t *self, GError **error);
bool hs_is_genalex(const char *text);
bool hs_read_genalex(hs_marker_file_t *self, GError **error);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(hs_marker_file_t, hs_marker_file_clear)
