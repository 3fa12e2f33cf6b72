/* Wright's inbreeding and kinship coefficients, from the pedigree as it is written. */
#pragma once

#include "core/horse/pedigree.h"

typedef struct {
    size_t num_horses;
    int32_t (*parents)[2];
    double *inbreeding; /* by horse */
} hs_kinship_t;

/* Takes `all_parents`, in which every horse comes after its own. */
hs_kinship_t hs_kinship_of(int32_t (*all_parents)[2], size_t count);
void hs_kinship_clear(hs_kinship_t *self);

/* Sets kinships[other], for the first `count` horses, to the inbreeding of that one's foal with
 * this horse. `kinships` has room for every horse. */
void hs_kinship_with(const hs_kinship_t *self, size_t horse, size_t count, double *kinships);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(hs_kinship_t, hs_kinship_clear)
