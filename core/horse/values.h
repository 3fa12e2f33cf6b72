/* Per-copy values: how a founder's copy gets them, and how they are perturbed when it is passed on.
 */
#pragma once

#include <math.h>

#include "core/pool/pool.h"

/* Whether a copy of this allele holds the gene's values. */
bool hs_allele_holds_values(const hs_gene_t *gene, hs_allele_t allele);

static inline bool
hs_pair_holds_values(const hs_gene_t *gene, hs_pair_t pair)
{
    return hs_allele_holds_values(gene, hs_pair_allele(pair, 0)) ||
           hs_allele_holds_values(gene, hs_pair_allele(pair, 1));
}

/* The band of the strain, which may be NULL, on that value; or NULL. */
const hs_band_t *hs_value_band(const hs_gene_t *gene, size_t value, const hs_strain_t *strain);

/* A founder's draw of a value that is not a seed, within the strain's band if it has one. `strain`
 * may be NULL. */
double hs_value_draw(const hs_gene_t *gene, size_t value, const hs_strain_t *strain,
                     hs_random_t *random);

/* The same for a value that `starts_colour` and the two after it. A band sets its own channel
 * alone. */
void hs_colour_draw(const hs_gene_t *gene, size_t red, const hs_strain_t *strain,
                    hs_random_t *random, double channels[3]);

/* The same for an HS_VALUE_SEED. */
uint64_t hs_seed_draw(const hs_gene_t *gene, size_t value, const hs_strain_t *strain,
                      hs_random_t *random);

/* The mean of hs_value_draw's draws without a band. */
double hs_value_mean(const hs_gene_t *gene, size_t value);

/* With the game's "epigenetic drift" on, a foal's value is an exponential step above or below its
 * parent's, within the floor and the ceiling. */
static inline double
hs_value_mean_step(const hs_value_spec_t *self)
{
    return 0.0015 * (self->high - self->low);
}

/* The tracked value of each slot of a founder's pair at a body-stat gene: shares of the distance to
 * a target drawn from the strain's `stats`, or else ordinary draws. 0 for a copy that holds none.
 * `strain` may be NULL. */
void hs_founder_deltas(const hs_gene_t *gene, hs_pair_t pair, const hs_strain_t *strain,
                       hs_random_t *random, double deltas[2]);

/* The least and the most that a founder's score and tracked value of the gene can add up to. */
hs_range_t hs_score_range(const hs_gene_t *gene);

/* Where such a sum lies in that range, from 0 to 1. For a bay, it is how far the black reaches. */
static inline double
hs_spread(hs_range_t range, double sum)
{
    double spread = (sum - range.low) / (range.high - range.low);
    return spread < 0 ? 0 : spread > 1 ? 1 : spread;
}

/* The slot, 0 or 1, whose values show: a heterozygote's earlier-declared allele, else the copy with
 * the higher priority. */
static inline int
hs_shown_slot(const hs_allele_t alleles[2], const uint32_t priorities[2])
{
    return (alleles[1] < alleles[0]) |
           ((alleles[1] == alleles[0]) & (priorities[1] > priorities[0]));
}
