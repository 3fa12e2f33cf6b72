#include "analysis/stats/hardy_weinberg.h"

#include <math.h>

#include "analysis/stats/chain.h"
#include "core/catalogue/gene.h"

/* Copies are handed out in rows. The stallions take theirs first. Then each allele, from the
 * rarest, forms its homozygotes, and its other copies take partners from each commoner allele in
 * turn. The commonest allele fills what is left of a row, so it needs no link. */
typedef struct {
    size_t allele;    /* by rank */
    bool homozygotes; /* of that allele; otherwise its copies that join the row */
    bool ends_row;
} link_t;

typedef struct {
    size_t num_alleles; /* those that occur */
    size_t alleles[HS_MAX_ALLELES];
    int64_t copies[HS_MAX_ALLELES]; /* by rank: those not yet handed out */
    int64_t places;                 /* left in the row */
    GArray *links, *observed;
    int64_t *filled; /* by link: the places that the commonest allele took after it */
} pairing_t;

static int64_t
commoner_copies(const pairing_t *self, size_t allele)
{
    int64_t copies = 0;
    for (size_t i = allele + 1; i < self->num_alleles; i++) {
        copies += self->copies[i];
    }
    return copies;
}

static hs_distribution_t
link_distribution(const void *state, size_t index)
{
    const pairing_t *self = state;
    const link_t *link = &g_array_index(self->links, link_t, index);
    int64_t copies = self->copies[link->allele];
    int64_t others = commoner_copies(self, link->allele);
    return link->homozygotes ? hs_dist_homozygotes(copies, others)
                             : hs_dist_hypergeometric(copies, others, self->places);
}

static void
settle_link(void *state, size_t index, int64_t count, int sign)
{
    pairing_t *self = state;
    const link_t *link = &g_array_index(self->links, link_t, index);
    if (link->homozygotes) {
        self->places += sign * (self->copies[link->allele] - 2 * count);
    } else {
        self->copies[link->allele] -= sign * count;
        self->places -= sign * count;
    }
    if (link->ends_row) {
        if (sign > 0) {
            self->filled[index] = self->places;
        }
        self->copies[self->num_alleles - 1] -= sign * self->filled[index];
        self->places -= sign * self->filled[index];
    }
}

static void
rank_alleles(pairing_t *self, const hs_pair_sample_t *genotypes)
{
    for (unsigned a = 0; a < genotypes->num_alleles; a++) {
        uint64_t stallions = genotypes->stallions != NULL ? genotypes->stallions[a] : 0;
        int64_t copies = (int64_t) (stallions + genotypes->pairs[hs_pair(a, a)]);
        for (unsigned b = 0; b < genotypes->num_alleles; b++) {
            copies += (int64_t) genotypes->pairs[hs_pair(a, b)];
        }
        if (copies == 0) {
            continue;
        }
        size_t rank = self->num_alleles++;
        for (; rank > 0 && self->copies[rank - 1] > copies; rank--) {
            self->copies[rank] = self->copies[rank - 1];
            self->alleles[rank] = self->alleles[rank - 1];
        }
        self->copies[rank] = copies;
        self->alleles[rank] = a;
        self->places += (int64_t) stallions;
    }
}

static void
add_link(pairing_t *self, size_t allele, bool homozygotes, uint64_t horses)
{
    link_t link = { allele, homozygotes, allele + 2 == self->num_alleles };
    int64_t count = (int64_t) horses;
    g_array_append_val(self->links, link);
    g_array_append_val(self->observed, count);
}

static void
add_links(pairing_t *self, const hs_pair_sample_t *genotypes)
{
    for (size_t i = 0; self->places > 0 && i + 1 < self->num_alleles; i++) {
        add_link(self, i, false, genotypes->stallions[self->alleles[i]]);
    }
    for (size_t i = 0; i + 1 < self->num_alleles; i++) {
        for (size_t j = i; j + 1 < self->num_alleles; j++) {
            hs_pair_t pair = hs_pair((unsigned) self->alleles[i], (unsigned) self->alleles[j]);
            add_link(self, j, i == j, genotypes->pairs[pair]);
        }
    }
}

static hs_hwe_t
test_two_alleles(const hs_chain_t *chain)
{
    hs_distribution_t distribution = chain->distribution(chain->state, 0);
    hs_exact_t test = hs_dist_test(&distribution, chain->observed[0]);
    return (hs_hwe_t){
        .log_p = test.log_p,
        .mid_p = exp(test.log_p) - test.ties * exp(test.log_observed) / 2,
        .log_observed = test.log_observed,
        .p_deficit = exp(test.log_greater),
        .p_excess = exp(test.log_less),
    };
}

static hs_hwe_t
test_table(const hs_chain_t *chain, uint64_t max_steps, uint64_t seed)
{
    double p;
    bool sampled = !hs_chain_exact(chain, max_steps, &p);
    if (sampled) {
        p = hs_chain_sample(chain, HS_HWE_MAX_DRAWS, seed);
    }
    double log_observed = hs_chain_log_observed(chain);
    return (hs_hwe_t){ log(p), p - exp(log_observed) / 2, log_observed, NAN, NAN, sampled };
}

hs_hwe_t
hs_hardy_weinberg(const hs_pair_sample_t *genotypes, uint64_t max_steps, uint64_t seed)
{
    g_autoptr(GArray) links = g_array_new(false, false, sizeof(link_t));
    g_autoptr(GArray) observed = g_array_new(false, false, sizeof(int64_t));
    pairing_t pairing = { .links = links, .observed = observed };
    rank_alleles(&pairing, genotypes);
    add_links(&pairing, genotypes);
    g_autofree int64_t *filled = g_new0(int64_t, links->len);
    pairing.filled = filled;
    hs_chain_t chain = {
        .num_links = links->len,
        .observed = (const int64_t *) observed->data,
        .state = &pairing,
        .distribution = link_distribution,
        .settle = settle_link,
    };
    return links->len == 1 ? test_two_alleles(&chain) : test_table(&chain, max_steps, seed);
}
