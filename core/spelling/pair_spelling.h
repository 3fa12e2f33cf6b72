/* One pair of a known gene, however it is written: "N/Cr", "CRcr", "nCr", "Cr_", "heterozygous". */
#pragma once

#include "core/catalogue/names.h"

enum { HS_MAX_PAIR_BYTES = 96 };

typedef struct {
    const hs_gene_t *gene;
    hs_allele_t alleles[2];    /* in declared order, so HS_UNREAD comes last */
    hs_allele_bits_t untested; /* variants that its default allele may stand for */
    bool games_own;            /* as the game would write it */
    bool anonymous;            /* as "N/N", which any gene could hold */
    /* A variant's name that letter case turned plain, as Ch in "CHCh", or one written twice. */
    char plain_name[16], doubled_name[16];
} hs_parsed_pair_t;

/* Appends to an array of hs_parsed_pair_t each different pair of the gene that the word can be. */
void hs_pair_candidates(const hs_gene_t *gene, const char *word, GArray *candidates);

/* Whether the word names a sex, and which. */
bool hs_sex_word(const char *word, bool *stallion);

/* Whether it is a word such as "homozygous" or "negative". */
bool hs_is_dose_word(const char *word);

/* Reads a pair, a dose word or a sex, with an error that says what could be written instead. One
 * allele of an X-linked gene is read with the other unread. */
bool hs_parse_pair(hs_named_gene_t named, const char *text, hs_parsed_pair_t *parsed,
                   GError **error);

/* The same for a test's result, which gives a pair for each of its genes. */
bool hs_parse_result(const hs_named_genes_t *genes, const char *text, hs_parsed_pair_t *parsed,
                     GError **error);

/* The error for an allele by itself. Always false. */
bool hs_fail_lone_allele(const hs_gene_t *gene, const char *word, GError **error);

/* "A/_". Free with g_free. */
char *hs_alleles_text(const hs_gene_t *gene, const hs_allele_t alleles[2]);
