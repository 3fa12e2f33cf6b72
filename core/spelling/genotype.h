/* A horse as the game codes it ("extension=E/e-agouti=A/a") or a breeder spells it ("Ee Aa nCr").
 */
#pragma once

#include "core/horse/horse.h"
#include "core/spelling/pair_spelling.h"

/* What was written of a horse. */
typedef struct {
    bool named[HS_MAX_GENES];                /* by gene index */
    hs_allele_t alleles[HS_MAX_GENES][2];    /* of a named gene; HS_UNREAD for "_" or "?" */
    hs_allele_bits_t untested[HS_MAX_GENES]; /* variants that no test of it looked for */
    size_t num_named;
    const hs_gene_t *genes[HS_MAX_GENES]; /* the named ones, as they came */
    bool coded;                           /* some of it was in the game's code */
    bool short_form;                      /* it had the game's opening word, such as EeAa */
    /* It is a code as the game and herdsim write them, sex and prefix included, so a gene that it
     * leaves out is known to be plain. */
    bool whole;
    char unknown_gene[256]; /* the first in a code that herdsim lacks, unless it is n/n or N/N */
} hs_genotype_t;

/* How it was read: "extension E/e, agouti A/_". Free with g_free. */
char *hs_genotype_text(const hs_genotype_t *self, const hs_catalogue_t *catalogue);

/* The horse, with unnamed genes default/default; `stallion` is its sex unless the genotype gives
 * one. An unread allele is an error. */
bool hs_genotype_horse(const hs_genotype_t *self, const hs_catalogue_t *catalogue, bool stallion,
                       hs_horse_t *horse, GError **error);

/* Gives the gene this pair, whatever it had. */
void hs_genotype_set(hs_genotype_t *self, const hs_gene_t *gene, hs_pair_t pair);
/* Keeps the key as `unknown_gene`, if it is the first. */
void hs_genotype_note_unknown(hs_genotype_t *self, const char *key);
/* Adds a pair. Two tests of one gene, such as N/Cr and N/prl, are put together. */
bool hs_genotype_add(hs_genotype_t *self, const hs_parsed_pair_t *parsed, GError **error);

static inline bool
hs_genotype_add_all(hs_genotype_t *self, const hs_parsed_pair_t *pairs, size_t count,
                    GError **error)
{
    size_t added = 0;
    while (added < count && hs_genotype_add(self, &pairs[added], error)) {
        added++;
    }
    return added == count;
}

/* Once all pairs are in: a Y at an X-linked gene gives the sex, and a stallion gets his Y. */
bool hs_genotype_infer_sex(hs_genotype_t *self, const hs_catalogue_t *catalogue, GError **error);
/* Forgets the pairs of a genotype that was already in use, or was all zeros. */
void hs_genotype_clear(hs_genotype_t *self);

/* The first gene but sex of which it gives an allele, or NULL. */
const hs_gene_t *hs_genotype_first_gene(const hs_genotype_t *self, const hs_catalogue_t *catalogue);

/* The sex that it gives, if it gives one. */
bool hs_genotype_sex(const hs_genotype_t *self, const hs_catalogue_t *catalogue, bool *stallion);

/* Whether the reading leaves an allele of the gene open. A stallion has only one X to read. */
bool hs_genotype_hides(const hs_genotype_t *genotype, const hs_gene_t *gene, bool stallion);
/* Whether the reading leaves the gene out. The game's code of a whole horse leaves none. */
bool hs_genotype_omits(const hs_genotype_t *genotype, const hs_gene_t *gene);
/* Whether the pair agrees with what was read of a named gene. */
bool hs_genotype_allows(const hs_genotype_t *genotype, const hs_gene_t *gene, hs_pair_t pair);
/* Marks the eye pairs that it writes in full, which the horse then keeps when its eyes are made. */
void hs_genotype_state_eyes(const hs_genotype_t *self, const hs_catalogue_t *catalogue,
                            hs_horse_t *horse);
