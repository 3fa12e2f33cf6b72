#include "analysis/odds/drift.h"

#include <math.h>

static const double NEGLIGIBLE = 1e-18;

double
hs_effective_size(hs_stud_t stud, bool x_linked)
{
    double mares = (double) stud.mares, stallions = (double) stud.stallions;
    return x_linked ? 9 * mares * stallions / (4 * stallions + 2 * mares)
                    : 4 * mares * stallions / (mares + stallions);
}

double
hs_drift_work(hs_stud_t stud, uint64_t generation)
{
    double copies = 2 * hs_effective_size(stud, false);
    /* The chain stops once all but a negligible share of herds have settled. */
    return copies * fmin(copies, 9 * sqrt(copies)) * fmin((double) generation, 45 * copies);
}

/* The chance of each count of the allele among that many founders of one sex. */
static double *
founder_counts(hs_odds_t *founders, const hs_gene_t *gene, hs_allele_t allele, bool stallions,
               uint64_t horses)
{
    g_autofree double *shares = g_new0(double, gene->num_pairs);
    hs_odds_pair_shares(founders, gene, stallions, shares);
    double one[3] = { 0, 0, 0 };
    for (size_t pair = 0; pair < gene->num_pairs; pair++) {
        one[hs_pair_copies((hs_pair_t) pair, allele)] += shares[pair];
    }
    double *counts = g_new0(double, 2 * horses + 1);
    counts[0] = 1;
    for (size_t horse = 0; horse < horses; horse++) {
        for (size_t count = 2 * horse + 1; count-- > 0;) {
            double chance = counts[count] > 1e-150 ? counts[count] : 0;
            counts[count + 2] += chance * one[2];
            counts[count + 1] += chance * one[1];
            counts[count] = chance * one[0];
        }
    }
    return counts;
}

/* The other alleles count as one, mixed as they are in the founders. */
static void
find_fitness(hs_odds_t *founders, const hs_gene_t *gene, hs_allele_t allele, double fitness[3])
{
    double shares[HS_MAX_ALLELES] = { 0 }, weights[3] = { 0, 0, 0 };
    for (size_t a = 0; a < gene->num_alleles; a++) {
        if (hs_odds_has_allele(founders, gene, (hs_allele_t) a)) {
            shares[a] = hs_odds_allele_share(founders, gene, (hs_allele_t) a).probability;
        }
    }
    for (size_t i = 0; i < gene->num_alleles * gene->num_alleles; i++) {
        size_t a = i / gene->num_alleles, b = i % gene->num_alleles;
        hs_pair_t pair = hs_pair((unsigned) a, (unsigned) b);
        bool lives = hs_pair_fate(gene, pair, HS_HEALTH_FULL) == HS_LIVES;
        weights[hs_pair_copies(pair, allele)] += shares[a] * shares[b];
        fitness[hs_pair_copies(pair, allele)] +=
            shares[a] * shares[b] * (lives ? gene->facts[pair].conception : 0);
    }
    for (int copies = 0; copies < 3; copies++) {
        fitness[copies] = weights[copies] > 0 ? fitness[copies] / weights[copies] : 1;
    }
}

hs_drifted_t
hs_allele_drift(hs_odds_t *founders, const hs_gene_t *gene, hs_allele_t allele, hs_stud_t stud,
                uint64_t generation)
{
    g_autofree double *in_mares = founder_counts(founders, gene, allele, false, stud.mares);
    g_autofree double *in_sires = founder_counts(founders, gene, allele, true, stud.stallions);
    size_t mare_copies = 2 * stud.mares, sire_copies = (gene->sex_linked ? 1 : 2) * stud.stallions;
    if (generation == 0) {
        return (hs_drifted_t){ .lost = in_mares[0] * in_sires[0],
                               .fixed = in_mares[mare_copies] * in_sires[sire_copies] };
    }
    /* The allele's share of the founders' gametes, on a grid fine enough to hold one copy. */
    size_t steps = (gene->sex_linked ? 3 : 2) * MAX(mare_copies, sire_copies);
    double from_mares = gene->sex_linked ? 2.0 / 3 : 0.5;
    g_autofree double *grid = g_new0(double, steps + 2);
    for (size_t i = 0; i <= mare_copies; i++) {
        for (size_t j = 0; j <= sire_copies && in_mares[i] > NEGLIGIBLE; j++) {
            double share = from_mares * (double) i / (double) mare_copies +
                           (1 - from_mares) * (double) j / (double) sire_copies;
            double at = fmin(share, 1) * (double) steps, beyond = at - floor(at);
            grid[(size_t) at] += in_mares[i] * in_sires[j] * (1 - beyond);
            grid[(size_t) at + 1] += in_mares[i] * in_sires[j] * beyond;
        }
    }
    double fitness[3] = { 0, 0, 0 };
    find_fitness(founders, gene, allele, fitness);
    size_t copies = (size_t) lround(2 * hs_effective_size(stud, gene->sex_linked));
    g_autoptr(hs_wright_fisher_t) chain = hs_wright_fisher_new(copies, fitness);
    g_autofree double *state = g_new0(double, copies + 1);
    for (size_t step = 0; step <= steps; step++) {
        if (grid[step] > NEGLIGIBLE) {
            hs_wright_fisher_draw(chain, (double) step / (double) steps, grid[step], state);
        }
    }
    hs_wright_fisher_run(chain, generation - 1, state);
    hs_drifted_t drifted = hs_wright_fisher_read(chain, state);
    if (fitness[0] == 0 || fitness[2] == 0) {
        /* No living herd is all of a lethal pair: the chain's few such herds would have bred again.
         */
        double total = fitness[2] == 0 ? 1 - drifted.fixed : 1 - drifted.lost;
        drifted.lost = fitness[0] == 0 ? 0 : drifted.lost / total;
        drifted.fixed = fitness[2] == 0 ? 0 : drifted.fixed / total;
    }
    return (hs_drifted_t){ .lost = fmin(drifted.lost, 1), .fixed = fmin(drifted.fixed, 1) };
}
