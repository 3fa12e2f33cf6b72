/* The one resolver of the names by which people and labs know genes and alleles. */
#pragma once

#include "core/catalogue/catalogue.h"

typedef struct {
    uint64_t bits[HS_MAX_ALLELES / 64];
} hs_allele_bits_t;

static inline bool
hs_alleles_hold(hs_allele_bits_t self, size_t allele)
{
    return self.bits[allele / 64] >> allele % 64 & 1;
}

static inline void
hs_alleles_add(hs_allele_bits_t *self, size_t allele)
{
    self->bits[allele / 64] |= (uint64_t) 1 << allele % 64;
}

static inline hs_allele_bits_t
hs_alleles_shared(hs_allele_bits_t a, hs_allele_bits_t b)
{
    return (hs_allele_bits_t){ { a.bits[0] & b.bits[0], a.bits[1] & b.bits[1] } };
}

static inline hs_allele_bits_t
hs_alleles_without(hs_allele_bits_t a, hs_allele_bits_t b)
{
    return (hs_allele_bits_t){ { a.bits[0] & ~b.bits[0], a.bits[1] & ~b.bits[1] } };
}

static inline bool
hs_alleles_equal(hs_allele_bits_t a, hs_allele_bits_t b)
{
    return a.bits[0] == b.bits[0] && a.bits[1] == b.bits[1];
}

static inline bool
hs_alleles_any(hs_allele_bits_t self)
{
    return (self.bits[0] | self.bits[1]) != 0;
}

/* What a name such as "cream" is about. */
typedef struct {
    const hs_gene_t *gene;
    int variant;               /* the allele that "positive" would mean, or -1 */
    hs_allele_bits_t untested; /* the variants that a test of this name reports as plain */
} hs_named_gene_t;

/* One test may cover two genes, as "Splashed White" does. */
enum { HS_MAX_NAMED_GENES = 2 };

typedef struct {
    size_t count; /* 0 if the name is unknown */
    hs_named_gene_t of[HS_MAX_NAMED_GENES];
} hs_named_genes_t;

/* By key, name, symbol, lab test or variant, whatever the letter case and punctuation. Also reads
 * "Agouti (ASIP)", "Cream Dilution", "Sabino 1" and "Dominant White (W5, W20)". */
hs_named_genes_t hs_catalogue_resolve(const hs_catalogue_t *self, const char *name);

/* In lower case and British spelling, with hyphens between its words. Free with g_free. */
char *hs_folded_name(const char *name);
/* What follows "horsegenetics." in any letter case, or else the whole key. */
const char *hs_key_without_prefix(const char *key);
/* Whether two names differ only in letter case, spaces and punctuation. */
bool hs_same_letters(const char *a, const char *b);
/* Whether it has the same letters as one of the NULL-ended `names`. */
bool hs_among_names(const char *name, const char *const *names);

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
