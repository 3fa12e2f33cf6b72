/* The rows of aliases.def, and the names by which people know genes. */
#pragma once

#include "core/catalogue/catalogue.h"

typedef enum {
    HS_ALIAS_END,
    HS_ALIAS_ALLELE,
    HS_ALIAS_SUPERSCRIPT,
    HS_ALIAS_ALWAYS_WRITTEN,
    HS_ALIAS_TRAIT,
    HS_ALIAS_CAUTION,
    HS_ALIAS_MARE,
    HS_ALIAS_STALLION
} hs_alias_kind_t;

typedef struct {
    hs_alias_kind_t kind;
    const char *key, *name, *meaning;
} hs_alias_t;

/* The gene's next row of that kind after `row`, or its first if `row` is NULL; NULL at the end. */
const hs_alias_t *hs_alias_next(const hs_gene_t *gene, hs_alias_kind_t kind, const hs_alias_t *row);

/* Whether breeders write the gene even when the horse is plain at it. */
bool hs_gene_always_written(const hs_gene_t *gene);

/* Whether the word names a sex, and which. */
bool hs_sex_word(const char *word, bool *stallion);

/* What a heading or a word such as "cream" is about. */
typedef struct {
    const hs_gene_t *gene; /* NULL if the name is unknown */
    int variant;           /* the allele that "positive" would mean, or -1 */
    bool one_test;         /* it names that allele, and says nothing of the gene's others */
} hs_subject_t;

/* By key, name, lab symbol or trait, whatever the letter case and punctuation. */
hs_subject_t hs_subject_find(const hs_catalogue_t *catalogue, const char *name);

/* Whether two names differ only in letter case, spaces and punctuation. */
bool hs_same_letters(const char *a, const char *b);
