/* The one assessment of a breed: whether the game loads it, how true it breeds, and what it costs
 * its foals. The figures are those of a very large herd that mates at random. */
#pragma once

#include "analysis/lost_foals.h"
#include "core/catalogue/facet.h"
#include "sim/model/possible.h"

/* Strains take some generations to mix, and lethal pairs to thin out. */
enum { HS_LATER_GENERATION = 10 };
/* A share of the horses that moves this much has changed the look. */
#define HS_NOTICEABLE 0.05

/* From the best to the worst. */
typedef enum {
    HS_BREEDS_TRUE,
    HS_NEARLY_TRUE,
    HS_MOSTLY_TRUE,
    HS_NOT_TRUE,
    HS_FAR_FROM_TRUE,
    HS_NO_FOALS,
    HS_CANNOT_TELL
} hs_grade_t;

/* A feature, or the lack of all of a facet's, among the founders and their first foals. */
typedef struct {
    const hs_facet_t *facet;
    const hs_feature_t *feature; /* NULL for the lack */
    char *name;
    hs_rule_t *rule;
    hs_chance_t founders;
    hs_chance_t foals; /* worked out only where no founder has it */
    bool is_new;       /* no founder has it, and a foal of some generation can */
    bool implied; /* every first foal with it has a new colour too, or the part that it is of is new
                   */
} hs_feature_shares_t;

/* First foals of a size class that no founder has and, where `stats` sets the founders' sizes,
 * outside those too. */
typedef struct {
    const hs_feature_shares_t *size_class;
    hs_chance_t share;
    hs_range_t sizes; /* not given for dwarfs, or where a pool names the size gene */
} hs_off_size_t;

typedef struct {
    const hs_catalogue_t *catalogue;
    const hs_pool_t *pool;
    hs_health_mode_t mode;
    hs_possible_pairs_t *living, *conceived; /* in any generation, with the founders */
    double *founder_shares[HS_MAX_GENES];    /* by gene index and pair; both sexes together */
    hs_odds_t *founders, *foals;

    GPtrArray *unknown; /* the keys of genes whose outcomes we lack */

    /* All that follows is by the genes that are known, and of living foals but for the losses. */
    GPtrArray *facets;        /* as hs_possible_look */
    GArray *looks, *sizes;    /* hs_feature_shares_t */
    hs_rule_t *off_type_rule; /* NULL if it is too tangled */
    hs_chance_t off_type, later_off_type;
    double surely_off_type; /* first foals that are off-type and have no unknown allele */
    hs_chance_t off_size, unhealthy, unhealthy_founders;
    GArray *off_sizes; /* hs_off_size_t */
    hs_losses_t losses;
    hs_lost_foals_t lost;          /* the same, to report */
    hs_grade_t known_grade, grade; /* by the known genes alone, and in all */
} hs_assessment_t;

/* Borrows its arguments. */
hs_assessment_t *hs_assessment_new(const hs_catalogue_t *catalogue, const hs_pool_t *pool,
                                   hs_health_mode_t mode);
void hs_assessment_free(hs_assessment_t *self);

/* Whether the gene is anything but default/default in the pool. */
bool hs_breed_holds(const hs_assessment_t *self, const hs_gene_t *gene);
/* Of all strains' founders, by the size gene alone; not given if a pool names that gene. */
hs_range_t hs_founders_sizes(const hs_pool_t *pool, const hs_gene_t *size_gene);
/* The rule's share of the first foals; 0 if none lives. */
hs_chance_t hs_first_foals(const hs_assessment_t *self, const hs_rule_t *rule);

/* Of the first foals conceived. */
static inline double
hs_breed_lost(const hs_assessment_t *self)
{
    return MIN(self->losses.at_conception + self->losses.at_birth, 1);
}

static inline hs_estimate_t
hs_breed_lost_estimate(const hs_assessment_t *self)
{
    return hs_loss_estimate(&self->losses, hs_summed_share(hs_breed_lost(self)));
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(hs_assessment_t, hs_assessment_free)
