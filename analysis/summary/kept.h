/* Figures whose errors the file's sums cannot give, and that take them from the first replicates
 * that it keeps one by one. With fewer than two of those, the error cannot be told. */
#pragma once

#include "analysis/summary/estimates.h"

/* hs_view_diversity, and the same as a share of that at the herd's start. */
hs_estimate_t hs_diversity_estimate(const hs_herd_view_t *view, size_t record);
hs_estimate_t hs_diversity_kept_estimate(const hs_herd_view_t *view, size_t record);
/* Among all the herds of the view's scenario. */
hs_estimate_t hs_fst_estimate(const hs_herd_view_t *view, size_t record);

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

typedef struct hs_kept_foals hs_kept_foals_t;

/* Covers the whole run, until it is narrowed. */
hs_kept_foals_t *hs_kept_foals_new(const hs_herd_view_t *view);
void hs_kept_foals_free(hs_kept_foals_t *self);
/* To the records from `first` up to, and without, `end`. */
void hs_kept_foals_cover(hs_kept_foals_t *self, size_t first, size_t end);
/* The replicates whose spread gives the errors. */
size_t hs_kept_foals_herds(const hs_kept_foals_t *self);
hs_estimate_t hs_foals_estimate(const hs_kept_foals_t *self, hs_foal_kind_t part,
                                hs_foal_kind_t whole);
/* As a share of the foals conceived, or of the matings if it stops those. */
hs_estimate_t hs_cause_estimate(const hs_kept_foals_t *self, size_t cause);
/* The same two as counts, over all replicates. */
hs_estimate_t hs_foal_count_estimate(const hs_kept_foals_t *self, hs_foal_kind_t kind);
hs_estimate_t hs_cause_count_estimate(const hs_kept_foals_t *self, size_t cause);

/* The rate in a few generations, with an error that will do for rounding: their own luck, and that
 * of the herds, which the rate over the whole run shows. */
hs_estimate_t hs_passing_rate(hs_estimate_t overall, double count, double total);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(hs_kept_foals_t, hs_kept_foals_free)
