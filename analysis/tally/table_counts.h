/* How many of a table's horses hold each pair. */
#pragma once

#include "core/table/horse_table.h"

/* Horses that could hold any of several pairs: E/_, or N/N at a test of cream alone where others
 * were tested for pearl too. */
typedef struct {
    hs_allele_t alleles[2];    /* the second may be HS_UNREAD */
    hs_allele_bits_t untested; /* what the default allele may stand for */
    uint64_t horses;
} hs_partial_t;

typedef struct {
    const hs_gene_t *gene;
    uint64_t *pairs;  /* by pair: the horses with both alleles read */
    uint64_t horses;  /* their sum */
    GArray *partials; /* hs_partial_t */
    uint64_t partial; /* their sum */
    uint64_t assumed; /* horses counted as plain because their code leaves the gene out */
    /* By allele, what the table would show for it: a test of cream calls pearl plain. */
    hs_allele_t shown_as[HS_MAX_ALLELES];
    bool is_own; /* a locus that only this file has */
    bool
        lacks_sexes; /* it is X-linked, and what is written as two copies may be a stallion's one */
} hs_gene_count_t;

/* A breed, herd or population. */
typedef struct {
    char *name;
    uint64_t horses;
    hs_gene_count_t *genes; /* the same as the whole table's */
} hs_group_count_t;

typedef struct {
    char *name;
    hs_rule_t *rule;
    uint64_t horses;
} hs_look_count_t;

typedef struct {
    uint64_t horses, mares, stallions;
    uint64_t with_look;
    GArray *looks; /* hs_look_count_t, the commonest first */
    size_t num_genes;
    hs_gene_count_t *genes; /* those that the table names, but for sex, in the catalogue's order */
    char **ignored_columns;
    char *grouped_by;   /* the heading of the column of groups, or NULL */
    GArray *groups;     /* hs_group_count_t, in the table's order */
    uint64_t ungrouped; /* horses */
} hs_table_counts_t;

static inline const hs_group_count_t *
hs_group_count(const hs_table_counts_t *self, size_t group)
{
    return &g_array_index(self->groups, hs_group_count_t, group);
}

hs_table_counts_t *hs_table_counts_read(const hs_horse_table_t *table, GError **error);
void hs_table_counts_free(hs_table_counts_t *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(hs_table_counts_t, hs_table_counts_free)
