/* Random tables of pairs with a sample's allele counts, made by pairing its copies afresh. */
#pragma once

#include <glib.h>

#include "core/random.h"

typedef struct hs_shuffled_pairs hs_shuffled_pairs_t;

/* `pairs` holds the horses by hs_pair(a, b). Memory and each draw's time grow with their number. */
hs_shuffled_pairs_t *hs_shuffled_pairs_new(size_t num_alleles, const uint64_t *pairs);
void hs_shuffled_pairs_free(hs_shuffled_pairs_t *self);
/* The log of a random table's chance over that of the sample. */
double hs_shuffled_pairs_draw(hs_shuffled_pairs_t *self, hs_random_t *random);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(hs_shuffled_pairs_t, hs_shuffled_pairs_free)
