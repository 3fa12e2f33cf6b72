/* The stored replicates whose herd lives to the view's last generation, followed one by one. Shares
 * of all living herds cannot time a loss where herds end, as they are of other herds each time. */
#pragma once

#include "analysis/diversity/stored.h"

typedef enum { HS_ALLELE_LOST, HS_ALLELE_FIXED, HS_NUM_ALLELE_FATES } hs_allele_fate_t;

/* Start with only `stored`, which is borrowed. The file is read when it is first needed. */
typedef struct {
    const hs_stored_t *stored;
    uint32_t (*herds)[HS_NUM_ALLELE_FATES]; /* by record and allele */
    bool has_all;                           /* every replicate of the run was read */
} hs_survivors_t;

/* How many of them were in that state at the record. */
double hs_survivors_in(hs_survivors_t *self, size_t record, size_t allele, hs_allele_fate_t fate);
void hs_survivors_clear(hs_survivors_t *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(hs_survivors_t, hs_survivors_clear)
