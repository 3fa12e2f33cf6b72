/* The one resolver of the names by which people and labs know genes. */
#pragma once

#include "core/catalogue/allele_names.h"
#include "core/catalogue/registry.h"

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
