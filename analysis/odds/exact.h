/* The inside of hs_odds_t, and its exact half: a decision diagram summed over the mixtures of its
 * linkage blocks, which are cached. */
#pragma once

#include "analysis/odds/diagram.h"
#include "analysis/odds/odds.h"
#include "analysis/odds/random_mating.h"

struct hs_odds {
    const hs_catalogue_t *catalogue;
    const hs_pool_t *pool; /* NULL for one mating */
    hs_by_sex_t gametes;   /* of one mating */
    uint64_t generation;
    hs_health_mode_t mode;
    const GArray *survival; /* or NULL */
    double colts;           /* their share */
    hs_association_t *associations;
    GHashTable *blocks; /* an hs_by_sex_t for each list of associated loci that was asked for */
    size_t num_cached;  /* the numbers that they hold */
    enum { HS_OUTLOOK_UNKNOWN, HS_SURVIVES, HS_DIES_OUT } outlook;
    hs_possible_pairs_t *possible; /* NULL until eyes are asked about */
    /* Of one mating: the eye loci at which overwriting may have given a parent other alleles than
     * its gametes have. */
    hs_eye_loci_t unsettled;
    struct hs_sampled *sampled, *sampled_eyes;
    double seen; /* the horses that matched, for the last chance that was simulated */
    hs_progress_t *progress;
    double later_foals;
};

/* The horses of the gene's block, with each of the gene's alleles a class. NULL as below. */
const hs_mixture_t *hs_odds_gene_horses(hs_odds_t *self, const hs_gene_t *gene, bool stallions);

/* Sets horses[level] for hs_diagram_chance; they last until a chance is next asked for. False if
 * too many genes are associated. */
bool hs_odds_horses(hs_odds_t *self, const hs_diagram_t *diagram, hs_stage_t stage, bool stallions,
                    const hs_mixture_t **horses);

/* As hs_odds_chance, but never simulates. */
bool hs_odds_exact(hs_odds_t *self, const hs_rule_t *rule, const hs_rule_t *given, hs_stage_t stage,
                   double *probability);

/* The same for living horses, and rules made of a look's features. Overwriting changes no look. */
bool hs_odds_exact_look(hs_odds_t *self, const hs_rule_t *rule, const hs_rule_t *given,
                        double *probability);

/* Whether `survival` reads eyes that coat genes overwrite, so that nothing is exact. */
bool hs_odds_survival_is_overwritten(hs_odds_t *self);
/* Whether `survival` is known to leave a sex without foals, by this generation. */
bool hs_odds_survival_ends_herd(hs_odds_t *self);

/* Holds for a foal that is lost, at conception or at birth. */
hs_rule_t *hs_odds_loss_rule(const hs_odds_t *self);
