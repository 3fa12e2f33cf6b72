/* Records that cannot all be true: finding them, and setting aside the likeliest to be wrong. */
#pragma once

#include "analysis/stable/evidence.h"

typedef enum {
    HS_WRONG_LOOK,   /* the horse's look does not fit its own genotype */
    HS_WRONG_RECORD, /* of the first suspect */
    HS_WRONG_PARENT,
    HS_NEW_ALLELE /* no record is in doubt: a mutation, or a carrot's splice */
} hs_cause_t;

typedef struct {
    size_t horse;
    double chance; /* that it is the one, if one record is wrong and all are as trustworthy */
    double error;  /* the standard error of that */
} hs_suspect_t;

typedef struct {
    size_t foal;
    const hs_gene_t *gene;
    hs_cause_t cause;
    GArray *suspects;      /* hs_suspect_t, the likeliest first */
    bool both_records;     /* the suspects are its parents, and both records are set aside */
    bool wrong_parents[2]; /* those that are set aside, by hs_ancestor_t */
} hs_conflict_t;

/* An empty array of hs_conflict_t. */
GArray *hs_conflicts_new(void);

/* Those that need no search: within one horse's row, and among horses that are fully read. */
void hs_resolve_plain_conflicts(hs_stable_evidence_t *evidence, GArray *conflicts);
/* Widens the pools and sets records aside until these genes, which looks tie together, fit. */
bool hs_resolve_conflicts(hs_stable_evidence_t *evidence, const GPtrArray *genes, uint64_t seed,
                          GArray *conflicts, GError **error);
/* Parts a foal from its parents where it conflicts at so many genes that one wrong parent explains
 * it better. If it does so, it keeps only those conflicts, restores all else and is true. */
bool hs_resolve_parentage(hs_stable_evidence_t *evidence, uint64_t seed, GArray *conflicts);
