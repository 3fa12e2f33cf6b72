/* What the odds are made of, for callers that breed from other gametes than a pool's or that sum
 * one diagram many times. */
#pragma once

#include "analysis/odds/descent.h"
#include "analysis/odds/diagram.h"
#include "analysis/odds/odds.h"

struct hs_odds {
    const hs_catalogue_t *catalogue;
    const hs_pool_t *pool;    /* NULL for one mating */
    hs_mixture_t *gametes[2]; /* of one mating: eggs and sperm */
    uint64_t generation;
    hs_health_mode_t mode;
    double colts; /* their share */
    hs_association_t *associations;
    GHashTable *blocks; /* the horses at each list of associated loci that has been followed */
    size_t remembered;  /* the numbers that they hold */
    enum { HS_FATE_UNKNOWN, HS_GOES_ON, HS_DIES_OUT } fate;
    struct hs_sampled *sampled;
    hs_progress_t *progress;
    double later_foals;
};

/* The foals of one mating. The gametes are as hs_associations_of_gametes takes them, and are
 * referenced. What is too tangled to work out is NaN and not exact. */
hs_odds_t *hs_odds_of_mating(const hs_catalogue_t *catalogue, hs_mixture_t *eggs,
                             hs_mixture_t *sperm, double colts);

/* Sets horses[level] for hs_diagram_chance; they last until a chance is next asked for. False if
 * too many genes are associated. */
bool hs_odds_horses(hs_odds_t *self, const hs_diagram_t *diagram, hs_stage_t stage, bool stallions,
                    const hs_mixture_t **horses);

/* As hs_odds_chance, but never simulates. */
bool hs_odds_work_out(hs_odds_t *self, const hs_rule_t *rule, const hs_rule_t *given,
                      hs_stage_t stage, double *probability);

/* Holds for a foal that is lost, at conception or at birth. */
hs_rule_t *hs_odds_loss_rule(const hs_odds_t *self);

/* The answers of a large simulated herd, for when the exact ones are out of reach. */
hs_chance_t hs_sampled_chance(hs_odds_t *odds, const hs_rule_t *rule, const hs_rule_t *given);
void hs_sampled_pair_shares(hs_odds_t *odds, const hs_gene_t *gene, bool stallion, double *shares);
void hs_sampled_losses(hs_odds_t *odds, hs_losses_t *losses);
/* The interval of a simulated share of that part of the horses. */
hs_chance_t hs_sampled_interval(const hs_odds_t *odds, double share, double part);
void hs_sampled_free(struct hs_sampled *self);
