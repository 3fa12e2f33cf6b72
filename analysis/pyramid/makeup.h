/* Genotypes as a plan tells them apart, and which of two serves the wish at least as well.
 *
 * One allele class serves as well as another if putting it in the other's place never kills a horse
 * or spoils its match. A makeup also stands for all those that serve as well as it does, so it can
 * be a foal to keep ("E/_") or the least that a partly known horse is. */
#pragma once

#include "analysis/pyramid/supply.h"

enum {
    HS_MOST_PLAN_LOCI = 13,    /* with sex */
    HS_MOST_PLAN_CLASSES = 10, /* with `worst` */
    HS_MOST_PLAN_PAIRS = HS_MOST_PLAN_CLASSES * (HS_MOST_PLAN_CLASSES + 1) / 2,
    HS_STRAY = UINT8_MAX /* the class of a rare allele that the plan does not reckon with */
};

/* A pair of classes for each locus, packed. */
typedef uint64_t hs_makeup_t;
/* A set of one locus's pairs. */
typedef uint64_t hs_pair_set_t;

typedef struct {
    const hs_gene_t *gene;
    const hs_supply_locus_t *supply;
    size_t num_classes, num_pairs; /* with `worst` */
    uint8_t class_of[HS_MAX_ALLELES];
    hs_allele_t allele_of[HS_MOST_PLAN_CLASSES];
    /* The class that all others serve as well as. If no real one is, it is "any allele", and last.
     */
    uint8_t worst;
    uint8_t placeholder; /* or HS_STRAY */
    uint8_t aim[2];
    bool serves[HS_MOST_PLAN_CLASSES][HS_MOST_PLAN_CLASSES]; /* [a][b]: a does as well as b */
    hs_pair_set_t as_good[HS_MOST_PLAN_PAIRS];
    hs_pair_set_t real, living;           /* pairs of real classes, and those of them that live */
    size_t level;                         /* in the wish's diagram */
    hs_pair_t branch[HS_MOST_PLAN_PAIRS]; /* likewise, for each real pair */
    unsigned shift, mask;
} hs_plan_locus_t;

typedef struct {
    const hs_supply_t *supply;
    size_t num_loci;
    hs_plan_locus_t loci[HS_MOST_PLAN_LOCI]; /* sex first */
    GArray *fixed; /* hs_plan_locus_t: the wish's genes at which all likely alleles are alike */
    bool omits_lethals; /* there were too many to plan around */
    hs_decisions_t *decisions;
    const hs_decision_t *wish;
} hs_makeups_t;

/* NULL if the wish turns on too many genes or alleles. Borrows the supply, which must have an aim.
 */
hs_makeups_t *hs_makeups_new(const hs_supply_t *supply);
void hs_makeups_free(hs_makeups_t *self);

static inline bool
hs_set_has(uint64_t set, size_t member)
{
    return (set >> member & 1) != 0;
}

static inline hs_pair_t
hs_makeup_pair(const hs_plan_locus_t *locus, hs_makeup_t makeup)
{
    return (hs_pair_t) (makeup >> locus->shift & locus->mask);
}

static inline hs_makeup_t
hs_makeup_with(const hs_plan_locus_t *locus, hs_makeup_t makeup, hs_pair_t pair)
{
    return (makeup & ~((hs_makeup_t) locus->mask << locus->shift)) | (hs_makeup_t) pair
                                                                         << locus->shift;
}

static inline bool
hs_makeup_is_stallion(const hs_makeups_t *self, hs_makeup_t makeup)
{
    const hs_plan_locus_t *sex = self->loci;
    return hs_makeup_pair(sex, makeup) != hs_pair(sex->worst, sex->worst);
}

/* The narrowest pair that stands for all of the set, which is not empty. */
hs_pair_t hs_common_pair(const hs_plan_locus_t *locus, hs_pair_set_t pairs);
/* Whether `makeup` serves at least as well as `least`. */
bool hs_makeup_serves(const hs_makeups_t *self, hs_makeup_t makeup, hs_makeup_t least);
/* Of two makeups, one that serves better has the smaller breadth. */
unsigned hs_makeup_breadth(const hs_makeups_t *self, hs_makeup_t makeup);
/* Whether every living horse that it stands for matches the wish. */
bool hs_makeup_matches(const hs_makeups_t *self, hs_makeup_t makeup);
/* Whether they surely have living foals, and all of those match. */
bool hs_makeups_breed_true(const hs_makeups_t *self, hs_makeup_t dam, hs_makeup_t sire);
/* False if the horse has a stray allele. */
bool hs_makeup_of(const hs_makeups_t *self, const hs_horse_t *horse, hs_makeup_t *makeup);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(hs_makeups_t, hs_makeups_free)
