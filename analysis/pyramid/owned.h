/* Whether the stable has what is wished for already. */
#pragma once

#include "analysis/pyramid/parent.h"
#include "core/text/estimate.h"

typedef struct {
    size_t breeders[2];   /* the one that matches, or the mare and the stallion that breed true */
    hs_estimate_t chance; /* over what they may hide; 0 if there is none */
    bool is_enough;       /* no plan is needed */
    hs_estimate_t lost;   /* the share of the pair's foals */
} hs_owned_t;

/* The breeder that is likeliest to match, if it very likely does. */
hs_owned_t hs_owned_horse(const hs_supply_t *supply);
/* Two of the founders, hs_plan_horse_t, that breed true unless they hide something rare; or else
 * the two most promising. */
hs_owned_t hs_owned_pair(const hs_makeups_t *makeups, const GArray *founders);
/* That some breeder carries the allele, or one that does as well. */
hs_estimate_t hs_owned_allele(const hs_supply_t *supply, const hs_need_t *need);
