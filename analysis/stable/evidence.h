/* All that a stable's records say, gene by gene, and what of it is set aside. */
#pragma once

#include "analysis/stable/look_parts.h"
#include "analysis/stable/prior.h"
#include "core/stable/stable.h"

enum { HS_NOT_KNOWN = UINT16_MAX };

/* Bits for what is set aside of one horse at one gene. */
enum { HS_WITHOUT_LOOK = 1, HS_WITHOUT_READING = 2, HS_WITHOUT_PARENTS = 4 };

typedef struct {
    const hs_stable_horse_t *record;
    int32_t parents[2];          /* as recorded, unless they cannot be its parents */
    const hs_look_parts_t *look; /* or NULL */
    bool complete;               /* every pair was read */
} hs_horse_evidence_t;

/* One horse at one gene. */
typedef struct {
    hs_pair_t pair; /* if both alleles were read; else HS_NOT_KNOWN */
    uint8_t set_aside;
} hs_entry_t;

typedef struct {
    const hs_catalogue_t *catalogue;
    hs_health_mode_t health;
    size_t num_horses, num_genes;
    hs_horse_evidence_t *horses;
    hs_entry_t *entries;        /* by gene, then horse */
    bool asked[HS_MAX_GENES];   /* a base colour's, or named by the wish or a partly known horse */
    bool widened[HS_MAX_GENES]; /* the pools alone cannot explain it */
    GHashTable *looks, *priors;
} hs_stable_evidence_t;

/* Borrows the stable. `wish` may be NULL. */
hs_stable_evidence_t *hs_evidence_new(const hs_catalogue_t *catalogue, const hs_stable_t *stable,
                                      const hs_rule_t *wish, GError **error);
void hs_evidence_free(hs_stable_evidence_t *self);

static inline hs_entry_t *
hs_evidence_entry(const hs_stable_evidence_t *self, size_t horse, const hs_gene_t *gene)
{
    return &self->entries[gene->index * self->num_horses + horse];
}

/* Coat genes overwrite such an eye gene, so it does not follow the parents'. */
bool hs_evidence_is_overwritten(const hs_stable_evidence_t *self, const hs_gene_t *gene);

/* The pair that was read, unless that is set aside; else HS_NOT_KNOWN. */
static inline hs_pair_t
hs_evidence_pair(const hs_stable_evidence_t *self, size_t horse, const hs_gene_t *gene)
{
    const hs_entry_t *entry = hs_evidence_entry(self, horse, gene);
    return entry->set_aside & HS_WITHOUT_READING ? HS_NOT_KNOWN : entry->pair;
}

/* Whether that horse could live, as a mare or stallion, with the pair. */
bool hs_evidence_can_live(const hs_stable_evidence_t *self, const hs_gene_t *gene, hs_pair_t pair,
                          bool stallion);
/* Whether the pair fits all that is known of the horse at this gene alone. */
bool hs_evidence_allows(const hs_stable_evidence_t *self, size_t horse, const hs_gene_t *gene,
                        hs_pair_t pair);
/* Whether its record says that it has a pair of this gene that kills. */
bool hs_evidence_is_lost_to(const hs_stable_evidence_t *self, size_t horse, const hs_gene_t *gene);
/* The first such gene, or NULL. */
const hs_gene_t *hs_evidence_killer(const hs_stable_evidence_t *self, size_t horse);
/* Whether it is owned, not gelded, and alive. */
bool hs_evidence_can_breed(const hs_stable_evidence_t *self, size_t horse);
/* What its look says of this gene together with others, or NULL. */
const GArray *hs_evidence_automaton(const hs_stable_evidence_t *self, size_t horse,
                                    const hs_gene_t *gene);
/* That of the horse's pool. */
const hs_prior_t *hs_evidence_prior(const hs_stable_evidence_t *self, size_t horse);

/* Lists of genes that looks tie together, and with `by_pools` that pools do too. Every gene is in
 * one. */
GPtrArray *hs_evidence_blocks(const hs_stable_evidence_t *self, bool by_pools);

/* The allele that a parent passes on from a slot of its pair. A stallion passes his one X. */
static inline hs_allele_t
hs_passed_allele(const hs_gene_t *gene, hs_pair_t pair, int slot)
{
    hs_allele_t allele = hs_pair_allele(pair, slot);
    return hs_gene_is_placeholder(gene, allele) ? hs_pair_allele(pair, 1 - slot) : allele;
}

/* A colt gets no X from his sire. */
static inline hs_pair_t
hs_foal_pair(const hs_gene_t *gene, size_t from_sire, size_t from_dam, bool colt)
{
    return hs_pair(colt && gene->sex_linked ? gene->placeholder : (unsigned) from_sire,
                   (unsigned) from_dam);
}

/* Whether parents with these pairs, by hs_ancestor_t, can have the foal's. Either may be
 * HS_NOT_KNOWN. */
bool hs_can_inherit(const hs_gene_t *gene, const hs_pair_t parents[2], hs_pair_t foal, bool colt);
