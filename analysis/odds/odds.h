/* The odds of a pool's founders, or of a later generation of an infinite herd of equal sexes that
 * mates at random.
 *
 * A rule becomes a decision diagram over allele classes (diagram.h, locus.h). The genes fall into
 * independent linkage blocks (associations.h). Each block is a mixture distribution (mixture.h),
 * which is carried through random mating and selection (random_mating.h), and the diagram is summed
 * over the blocks (exact.h). Where a block is too large, herds are simulated (sampled.h). For a
 * finite herd, see drift.h. */
#pragma once

#include <math.h>

#include "analysis/odds/mixture.h"
#include "core/pool/pool.h"
#include "core/progress.h"
#include "core/text/estimate.h"
#include "sim/model/possible.h"

typedef struct hs_odds hs_odds_t;

static inline hs_chance_t
hs_exact_chance(double probability)
{
    probability = probability > 1 ? 1 : probability;
    return (hs_chance_t){ probability, probability, probability, true, 0 };
}

static const hs_chance_t HS_UNKNOWN_CHANCE = { NAN, 0, 1, false, NAN };

/* What it cost to breed a generation; all 0 for the founders. */
typedef struct {
    double not_conceived; /* of matings */
    /* Of conceptions. A foal is put down to the gene that hs_horse_fate names. */
    double at_conception, at_birth;
    double at_conception_by_gene[HS_MAX_GENES], at_birth_by_gene[HS_MAX_GENES];
    bool exact;
    double worth; /* if they are simulated: in independent conceptions */
} hs_losses_t;

/* One of those shares, or a sum of them, with its standard error. */
static inline hs_estimate_t
hs_loss_estimate(const hs_losses_t *losses, double share)
{
    return (hs_estimate_t){
        share, losses->exact ? 0 : hs_binomial_estimate(share * losses->worth, losses->worth).error
    };
}

/* At conception and at birth together. */
static inline double
hs_lost_to(const hs_losses_t *losses, size_t gene)
{
    return losses->at_conception_by_gene[gene] + losses->at_birth_by_gene[gene];
}

/* Borrows the catalogue and the pool, which must not change meanwhile. Work is done when first
 * needed and then remembered, so ask one object many questions, from one thread at a time. */
hs_odds_t *hs_odds_new(const hs_catalogue_t *catalogue, const hs_pool_t *pool, uint64_t generation);
/* The same with a health mode other than the game's. */
hs_odds_t *hs_odds_new_in_mode(const hs_catalogue_t *catalogue, const hs_pool_t *pool,
                               uint64_t generation, hs_health_mode_t mode);
/* The foals of one mating. Takes the gametes, which have a locus for each gene, by index. What is
 * too tangled to work out is NaN and not exact. */
hs_odds_t *hs_odds_of_mating(const hs_catalogue_t *catalogue, hs_mixture_t *eggs,
                             hs_mixture_t *sperm, double colts);
void hs_odds_free(hs_odds_t *self);
/* For a later generation of a pool, before anything is asked. Borrows the list, which may be NULL.
 * hs_odds_losses does not count these foals. */
void hs_odds_set_survival(hs_odds_t *self, const GArray *survival);
/* A simulation then takes its share of `progress`, beside the `later_foals` that the caller expects
 * to breed. */
void hs_odds_watch(hs_odds_t *self, hs_progress_t *progress, double later_foals);

/* Whether the herd never gets to this generation, because none of the founders' foals lives
 * or, with `survival`, no later colt or no filly. */
bool hs_odds_dies_out(hs_odds_t *self);

/* The share of living horses for which `rule` holds, among those for which `given` does. `given`
 * may be NULL. An exact 0 or 1 means that there is no exception. */
hs_chance_t hs_odds_chance(hs_odds_t *self, const hs_rule_t *rule, const hs_rule_t *given);

/* Sets shares[pair] for each of the gene's pairs, among horses of that sex; all 0 if the herd dies
 * out. Returns whether they are exact. */
bool hs_odds_pair_shares(hs_odds_t *self, const hs_gene_t *gene, bool stallion, double *shares);

/* The allele's share of all copies; a stallion has one copy of an X-linked gene. */
hs_chance_t hs_odds_allele_share(hs_odds_t *self, const hs_gene_t *gene, hs_allele_t allele);

/* Whether the gene's allele shares stay put: no gene of its linkage block is selected, and it is
 * not overwritten. */
bool hs_odds_is_neutral(hs_odds_t *self, const hs_gene_t *gene);

/* All that these horses and their ancestors can hold. Borrowed. */
const hs_possible_pairs_t *hs_odds_possible(hs_odds_t *self);
/* The eye loci that the rule, which may be NULL, reads and that coat genes can overwrite here. */
hs_eye_loci_t hs_odds_overwritten(hs_odds_t *self, const hs_rule_t *rule);
/* Whether the gene is such a locus. */
bool hs_odds_overwrites(hs_odds_t *self, const hs_gene_t *gene);

void hs_odds_losses(hs_odds_t *self, hs_losses_t *losses);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(hs_odds_t, hs_odds_free)
