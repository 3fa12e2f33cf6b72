/* The game's breeding carrots. They change the gamete of the parent that ate them. */
#pragma once

#include "core/horse/horse.h"

/* Which allele a heterozygote passes on, at every locus, sex included. */
typedef enum { HS_PASS_EITHER, HS_PASS_EARLIER, HS_PASS_LATER } hs_transmission_bias_t;

/* The parent counts as `pair` at this gene, and the copy passed on gets new per-copy values. */
typedef struct {
    const hs_gene_t *gene;
    hs_pair_t pair;
    double chance;
} hs_splice_t;

typedef struct {
    hs_transmission_bias_t bias;
    bool fresh_values; /* every copy passed on gets new per-copy values */
    /* One GArray of hs_splice_t for each splice carrot. Each gamete takes one entry of each array,
     * by `chance`; where two fall on one gene the later array wins. Known-gene carrots have one
     * entry and come last. */
    GPtrArray *splices;
} hs_carrots_t;

/* Reads NULL-ended tokens such as "stabilizer" and "known:hued_pangare:Hpa:n". A carrot that the
 * game would let do nothing is a finding. */
hs_carrots_t *hs_carrots_parse(const hs_catalogue_t *catalogue, const char *const *tokens,
                               GPtrArray *findings, GError **error);
void hs_carrots_free(hs_carrots_t *self);

/* One entry of one of the `splices`, by chance. */
const hs_splice_t *hs_splice_draw(const GArray *choices, hs_random_t *random);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(hs_carrots_t, hs_carrots_free)
