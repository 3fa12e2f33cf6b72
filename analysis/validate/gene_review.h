/* Whether the game loads a gene file, its wild rates, and on which coats it can be seen. */
#pragma once

#include "analysis/validate/validate.h"
#include "core/catalogue/registry.h"

typedef struct {
    GPtrArray *paths;   /* the gene files */
    GPtrArray *faults;  /* for each, the GError for which the game skips it, or NULL */
    GPtrArray *to_load; /* those without one; NULL-ended */
    GPtrArray *others;  /* the names that are no gene files; NULL-ended */
    size_t rejected;    /* known once they are described, as are */
    size_t problems;    /* warnings about them */
} hs_gene_review_t;

/* Sorts the NULL-ended names, and reads each gene file by itself. A folder counts as gene files if
 * it holds nothing else. `to_load` starts with the NULL-ended `loaded`. */
void hs_gene_review_init(hs_gene_review_t *self, const char *const *names,
                         const char *const *loaded, hs_sources_t *sources);
void hs_gene_review_clear(hs_gene_review_t *self);

/* Adds the list "genes" to the answer's data. The catalogue has loaded `to_load`, with these
 * `findings`. */
void hs_gene_review_describe(hs_gene_review_t *self, const hs_catalogue_t *catalogue,
                             GPtrArray *findings, const hs_validate_request_t *options,
                             hs_answer_t *answer);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(hs_gene_review_t, hs_gene_review_clear)
