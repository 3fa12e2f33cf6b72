#include "core/pool/foreign.h"

#include "core/pool/pool.h"

/* What each foreign copy costs, and so does a pair of the pool's alleles that no founder has. */
static const double FAINT = 1e-16;
/* Stands for the wild share of an allele that no wild horse has. */
static const double RAREST = 1e-5;

static void
add_allele_shares(const hs_gene_t *gene, const double *shares, double *alleles)
{
    for (hs_pair_t pair = 0; pair < gene->num_pairs; pair++) {
        alleles[hs_pair_allele(pair, 0)] += shares[pair] / 2;
        alleles[hs_pair_allele(pair, 1)] += shares[pair] / 2;
    }
}

void
hs_admit_foreign_pairs(const hs_gene_t *gene, double *shares)
{
    double own[HS_MAX_ALLELES] = { 0 }, wild[HS_MAX_ALLELES] = { 0 };
    g_autofree double *wild_pairs = g_new(double, gene->num_pairs);
    hs_wild_mare_shares(gene, wild_pairs);
    add_allele_shares(gene, wild_pairs, wild);
    add_allele_shares(gene, shares, own);
    for (hs_pair_t pair = 0; pair < gene->num_pairs; pair++) {
        hs_allele_t a = hs_pair_allele(pair, 0), b = hs_pair_allele(pair, 1);
        if (shares[pair] == 0) {
            shares[pair] = (a != b ? 2 : 1) * (own[a] > 0 && own[b] > 0 ? FAINT : 1) *
                           (own[a] > 0 ? own[a] : FAINT * MAX(wild[a], RAREST)) *
                           (own[b] > 0 ? own[b] : FAINT * MAX(wild[b], RAREST));
        }
    }
}
