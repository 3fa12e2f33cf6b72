/* The one way to word a share.
 *
 * It is a percentage with one decimal, or with as many as show two figures of its distance from 0%
 * or 100%: "60.9%", "0.12%", "99.88%". So only none reads "0%", and only all "100%". A rare share
 * is said again as "1 in N", with N whole. estimate.h cuts a simulated share to its known digits.
 */
#pragma once

#include "core/text/words.h"

/* A share that is worked out exactly, or else estimated by simulation. */
typedef struct {
    double probability; /* NaN if there is no such horse to ask about */
    double low, high;   /* a 99.9% interval; the probability itself when exact */
    bool exact;
    double error; /* the standard error; 0 when exact */
} hs_chance_t;

/* A sum of shares, without the rounding error that would keep all of them from making 1. */
double hs_summed_share(double sum);

/* "25%", "0.12% (1 in 833)" */
hs_phrase_t hs_share_text(double share);
/* The percentage alone: for lists, crowded tables and charts, and for ratios, which may pass 1. */
hs_phrase_t hs_percent_text(double share);
/* How many decimals that has, with any zeros at its end. */
int hs_percent_decimals(double share);
/* The percentage with up to that many more decimals, for a number that was given rather than found.
 */
hs_phrase_t hs_finer_percent_text(double share, int more);
/* " (1 in 833)" to follow that, or nothing unless the share is rare. */
hs_phrase_t hs_one_in_suffix(double share);

/* For "at most": the share, never rounded down. */
hs_phrase_t hs_upper_bound_text(double share);
/* For "at least": the percentage, never rounded up. */
hs_phrase_t hs_lower_bound_text(double share);

/* "25% to 50%" for the joint " to ", with the decimals that tell the two apart. One percentage if
 * they are the same. */
hs_phrase_t hs_span_text(double first, const char *joint, double last);
/* "between 2% and 30%", "between 0.11% and 0.13% (1 in 909 to 1 in 769)" or "exactly 0%". `beside`
 * is NULL, or the two ends of a range that the reader will hold against this one. */
hs_phrase_t hs_between_text(double low, double high, const double *beside);
