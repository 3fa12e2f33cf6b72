/* Named horses from a CSV file: a row a horse, with a column for each gene or one of codes. */
#pragma once

#include "core/horse/horse.h"
#include "core/horse/pedigree.h"

struct hs_horse_table;

typedef struct {
    char *name;
    int line;
    uint64_t count;
    uint32_t pedigree_entry;
    hs_horse_t horse; /* a gene without a column is default/default */
} hs_listed_horse_t;

/* An empty array of hs_listed_horse_t. */
GArray *hs_horse_list_new(void);

/* The horses to found a herd from, so one with an unread allele or without a sex is an error. Adds
 * them to the pedigree, along with any rows that only give an ancestor's parents. */
GArray *hs_horse_list_read(const struct hs_horse_table *table, hs_pedigree_t *pedigree,
                           GError **error);
