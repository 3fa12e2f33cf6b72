/* The foals that a run bred, lost and sold, with standard errors from its stored replicates. */
#pragma once

#include "analysis/summary/estimates.h"

/* What became of matings. Those lost at birth and those sold are among the born too. */
typedef enum {
    HS_PER_HERD = 0,
    HS_FAILED_MATINGS = 1,
    HS_AT_CONCEPTION = 2,
    HS_AT_BIRTH = 4,
    HS_SOLD_FOALS = 8,
    HS_BORN_FOALS = 16,
    HS_LOST_FOALS = HS_AT_CONCEPTION | HS_AT_BIRTH,
    HS_CONCEPTIONS = HS_BORN_FOALS | HS_AT_CONCEPTION,
    HS_MATINGS = HS_CONCEPTIONS | HS_FAILED_MATINGS,
} hs_foal_kind_t;

typedef struct hs_stored_foals hs_stored_foals_t;

/* Covers the whole run, until it is narrowed. */
hs_stored_foals_t *hs_stored_foals_new(const hs_herd_view_t *view);
void hs_stored_foals_free(hs_stored_foals_t *self);
/* To the records from `first` up to, and without, `end`. */
void hs_stored_foals_cover(hs_stored_foals_t *self, size_t first, size_t end);
/* The replicates whose spread gives the errors. */
size_t hs_stored_foals_herds(const hs_stored_foals_t *self);
hs_estimate_t hs_foals_estimate(const hs_stored_foals_t *self, hs_foal_kind_t part,
                                hs_foal_kind_t whole);
/* As a share of the foals conceived, or of the matings if it stops those. */
hs_estimate_t hs_cause_estimate(const hs_stored_foals_t *self, size_t cause);
/* The same two as counts, over all replicates. */
hs_estimate_t hs_foal_count_estimate(const hs_stored_foals_t *self, hs_foal_kind_t kind);
hs_estimate_t hs_cause_count_estimate(const hs_stored_foals_t *self, size_t cause);

/* The rate in a few generations, with an error that will do for rounding: their own luck, and that
 * of the herds, which the rate over the whole run shows. */
hs_estimate_t hs_passing_rate(hs_estimate_t overall, double count, double total);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(hs_stored_foals_t, hs_stored_foals_free)
