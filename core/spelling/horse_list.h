/* Named horses from a CSV file: a row a horse, with a column for each gene or one of codes. */
#pragma once

#include "core/horse/horse.h"

typedef struct {
    char *name;
    int line;
    uint64_t count;
    hs_horse_t horse; /* a gene without a column is default/default */
} hs_listed_horse_t;

/* An array of hs_listed_horse_t to found a herd from, so a horse with an unread allele or without a
 * sex is an error. */
GArray *hs_horse_list_read(const hs_catalogue_t *catalogue, const char *text, const char *path,
                           GPtrArray *findings, GError **error);
