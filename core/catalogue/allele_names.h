/* Finds alleles by the names that people and labs write. */
#pragma once

#include "core/catalogue/gene.h"

typedef enum {
    HS_NAME_UNKNOWN,
    HS_NAME_OWN,     /* the game's token */
    HS_NAME_ABSENT,  /* n or N */
    HS_NAME_UNREAD,  /* _ or ? */
    HS_NAME_ALIAS,   /* a lab's name, or another letter case */
    HS_NAME_RAISED,  /* with its locus letter */
    HS_NAME_LOWERED, /* a variant in lower case, for its absence */
} hs_name_kind_t;

enum { HS_UNREAD = 255 };

typedef struct {
    hs_name_kind_t kind;
    int allele; /* or HS_UNREAD */
} hs_allele_name_t;

/* One side of a pair. */
hs_allele_name_t hs_gene_read_name(const hs_gene_t *self, const char *text);
/* The allele that the word names by itself, or -1. */
int hs_gene_named_allele(const hs_gene_t *self, const char *word);
/* As hs_gene_parse_allele, which takes only the game's tokens, but for what people type. */
bool hs_gene_require_allele(const hs_gene_t *self, const char *word, hs_allele_t *allele,
                            GError **error);
/* Sets the members of an allele, a group or `_` in `members`, which has an entry for each allele.
 */
bool hs_gene_mark_alleles(const hs_gene_t *self, const char *token, bool *members, GError **error);
