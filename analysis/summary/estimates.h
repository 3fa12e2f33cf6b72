/* The figures of a run with their standard errors. Horses of one herd are relatives, so the
 * replicate is the unit; only founders that are drawn singly are independent. */
#pragma once

#include "analysis/summary/view.h"
#include "core/text/estimate.h"

/* A label's share of the horses or copies. */
hs_estimate_t hs_share_estimate(const hs_herd_view_t *view, hs_label_kind_t kind, size_t record,
                                size_t label);
/* The share of the living herds that have none of it. */
hs_estimate_t hs_lost_estimate(const hs_herd_view_t *view, hs_label_kind_t kind, size_t record,
                               size_t label);
/* A share of all replicates. */
hs_estimate_t hs_herds_estimate(const hs_herd_view_t *view, double count);
/* HS_DATA_LIVING, _DIED_OUT or _GAVE_UP, as a count of replicates. */
hs_estimate_t hs_herd_count_estimate(const hs_herd_view_t *view, hs_dataset_t dataset,
                                     size_t record);
/* HS_DATA_NUMBER_MEAN, _DEVIATION or _IN_BAND of a number of the bloodlines. */
hs_estimate_t hs_number_estimate(const hs_herd_view_t *view, hs_dataset_t dataset, size_t record,
                                 size_t number);

/* Errors that the file's sums cannot give are taken from its first stored replicates. So many tell
 * an error to about a twentieth of itself. */
enum { HS_MOST_SAMPLED = 256 };
/* Of so many replicates at most. */
hs_array_t *hs_read_stored(const hs_herd_view_t *view, hs_dataset_t dataset, size_t most,
                           size_t record, size_t num_records);

/* As hs_about_share_text, but what no horse or every horse of the run had reads "0%" or "100%". */
hs_phrase_t hs_seen_share_text(hs_estimate_t share);
/* "seen in only 12 horses", "... of 1 herd" or "seen in only 3 herds", to follow the outcome's
 * share in a headline; nothing if it rests on more. */
hs_phrase_t hs_basis_text(const hs_herd_view_t *view, size_t record, size_t outcome);
/* Adds that in brackets, or to those that the text ends with. */
void hs_append_basis(GString *text, hs_phrase_t basis);
/* A count of one herd, or its average over the replicates: "1,200", "9.3", "0.68". */
hs_phrase_t hs_average_text(const hs_herd_view_t *view, hs_estimate_t mean);
/* The same as a whole number. */
hs_phrase_t hs_whole_text(const hs_herd_view_t *view, hs_estimate_t number);
/* The same for a generation, which is never rounded up past the run's last. */
hs_phrase_t hs_generation_text(const hs_herd_view_t *view, hs_estimate_t generation);
