/* The alleles that a stable can supply towards a wish, and the horse to aim at with them. */
#pragma once

#include "analysis/odds/locus.h"
#include "analysis/pyramid/pyramid.h"
#include "core/catalogue/decision.h"

/* A plan does not reckon with a pair that is less likely than this. Playing it out does.
 * It is above the 3% of wild horses that hide magic white, which every colour reads. */
#define HS_RARE_PAIR 0.04

typedef struct {
    hs_lumped_locus_t lumped;
    bool read;                                             /* by the wish; else it has a lethal */
    bool possible[HS_MAX_ALLELES], likely[HS_MAX_ALLELES]; /* by allele: in some breeder */
    double *chances;    /* by breeder, then pair of classes; once aimed, without the rare ones */
    hs_allele_t aim[2]; /* the alleles of the horse to aim at */
} hs_supply_locus_t;

/* An allele of the aim that no breeder surely has. */
typedef struct {
    size_t locus;
    hs_allele_t allele;
    size_t breeder; /* the likeliest to carry it */
    double chance;
} hs_need_t;

typedef enum {
    HS_AIMED,
    HS_AIMED_AT_LETHAL, /* only a horse whose alleles cannot both be doubled matches */
    HS_NOTHING_MATCHES,
    HS_TOO_TANGLED
} hs_aim_t;

typedef struct {
    const hs_pyramid_problem_t *problem;
    GArray *breeders; /* size_t: the places of the horses that can be bred */
    GArray *loci;     /* hs_supply_locus_t: sex, the wish's genes, then lethals, commonest first */
    hs_aim_t aim;
    bool aims_at_stallion;
    bool can_match[2];         /* some living filly, and some living colt */
    hs_decisions_t *decisions; /* with a level for each locus */
    const hs_decision_t *wish;
    GArray *assumed, *lacking; /* hs_need_t */
} hs_supply_t;

/* Borrows the problem. */
hs_supply_t *hs_supply_new(const hs_pyramid_problem_t *problem);
void hs_supply_free(hs_supply_t *self);

static inline hs_supply_locus_t *
hs_supply_locus(const hs_supply_t *self, size_t locus)
{
    return &g_array_index(self->loci, hs_supply_locus_t, locus);
}

static inline size_t
hs_supply_place(const hs_supply_t *self, size_t breeder)
{
    return g_array_index(self->breeders, size_t, breeder);
}

static inline const hs_stable_horse_t *
hs_supply_breeder(const hs_supply_t *self, size_t breeder)
{
    return self->problem->stable->horses->pdata[hs_supply_place(self, breeder)];
}

static inline double *
hs_supply_chances(const hs_supply_locus_t *locus, size_t breeder)
{
    return &locus->chances[breeder * hs_lumped_num_pairs(&locus->lumped)];
}

/* Whether the plan may feed known-gene carrots for the gene. */
bool hs_supply_feeds(const hs_supply_t *self, const hs_gene_t *gene);
/* The pair of the carrot that passes the allele on best. */
hs_pair_t hs_carrot_pair(const hs_gene_t *gene, hs_allele_t allele);

/* Whether the allele is present, and kills beside itself or another that is. */
bool hs_is_lethal_among(const hs_gene_t *gene, unsigned allele, const bool *present,
                        hs_health_mode_t health);

enum { HS_MOST_WISH_WORK = 5000000 };

G_DEFINE_AUTOPTR_CLEANUP_FUNC(hs_supply_t, hs_supply_free)
