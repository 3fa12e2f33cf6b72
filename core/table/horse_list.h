/* Named horses from a CSV file: a row a horse, with a column for each gene or one of codes. */
#pragma once

#include "core/horse/pedigree.h"
#include "core/pool/pool.h"
#include "core/spelling/description.h"

struct hs_horse_table;

/* A partly known horse, as a GRcBox that like horses share. */
typedef struct {
    hs_description_t description;
    char *breed;     /* as typed; "" for none */
    char *path;      /* of the file that lists it */
    hs_pool_t *pool; /* the horses that it may be; NULL until the list's reader has found them */
    /* Set with `pool`: the place in the list of the first of them, and that of its first strain
     * among those of the whole list. */
    uint32_t first, first_strain;
} hs_partly_known_t;

/* Copies the texts, and has nothing known yet. */
hs_partly_known_t *hs_partly_known_new(const char *breed, const char *path);
void hs_partly_known_unref(hs_partly_known_t *self);

typedef struct {
    char *name;
    int line;
    uint64_t count;
    uint32_t pedigree_entry;
    hs_horse_t horse;                /* a gene without a column is default/default */
    hs_partly_known_t *partly_known; /* or NULL; with it, `horse` only has its sex */
} hs_listed_horse_t;

/* An empty array of hs_listed_horse_t. */
GArray *hs_horse_list_new(void);

/* The horses to found a herd from, so one without a sex is an error. Adds them
 * to the pedigree, along with any rows that only give an ancestor's parents. */
GArray *hs_horse_list_read(const struct hs_horse_table *table, hs_pedigree_t *pedigree,
                           GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(hs_partly_known_t, hs_partly_known_unref)
