/* A simulated figure with its standard error, and the one way to word it.
 *
 * Text is rounded at the coarsest decimal place that cannot move the figure by more than two
 * standard errors. It never has more digits than the exact wording of share.h, and a share keeps
 * one figure of its distance from 0% and 100%. */
#pragma once

#include "core/text/node.h"
#include "core/text/share.h"

typedef struct {
    double value;
    double error; /* the standard error: 0 if exact, NaN if it cannot be told */
} hs_estimate_t;

/* The spread among fewer is too rough to go by alone. */
enum { HS_ENOUGH_HERDS = 30 };

/* The share of `total` independent trials. None or all of them is no proof of never or always, so
 * that has the error of a single exception. */
hs_estimate_t hs_binomial_estimate(double count, double total);
/* The mean of `count` independent values. `spread` is their standard deviation, with the divisor
 * `count`. One value cannot tell its error. */
hs_estimate_t hs_mean_estimate(double mean, double spread, double count);
/* The same from the sums of the values and of their squares. */
hs_estimate_t hs_summed_estimate(double sum, double squares, double count);
hs_estimate_t hs_chance_estimate(hs_chance_t chance);
/* a - b, if the two are independent. */
hs_estimate_t hs_estimate_difference(hs_estimate_t a, hs_estimate_t b);

/* The share of horses that are one or the other, where none is both. Its error is a rough one: it
 * takes the whole to vary as much more than a binomial share as its parts do. */
hs_estimate_t hs_estimate_either(hs_estimate_t a, hs_estimate_t b);

/* The figure as the texts below round it, for code that words it later. */
double hs_known_share(hs_estimate_t share);
double hs_known_number(hs_estimate_t number);

/* As hs_percent_text and hs_share_text: "0.003%", "0.003% (1 in 30,000)". Where the error cannot be
 * told, these give whole percentages, or one figure of a share under 1%. */
hs_phrase_t hs_known_percent_text(hs_estimate_t share);
hs_phrase_t hs_known_share_text(hs_estimate_t share);
/* For a sentence: after "about" unless it is exact. Of a share that met no exception, the bound
 * that holds 999 times in 1,000: "under 0.69% (1 in 145)", "over 99.31%". */
hs_phrase_t hs_about_share_text(hs_estimate_t share);
/* The same without "(1 in 30,000)", for lists and crowded tables. */
hs_phrase_t hs_about_percent_text(hs_estimate_t share);
/* As hs_about_share_text, with the bounds of its own interval. */
hs_phrase_t hs_chance_text(hs_chance_t chance);
/* "1,200", "-0.03", "4.50", with at most so many decimals. Two figures if the error cannot be told.
 */
hs_phrase_t hs_known_number_text(hs_estimate_t number, int most_decimals);
/* "only 12 horses" for the noun "horse". Nothing for none, or for enough that the first digit is
 * sure. */
hs_phrase_t hs_only_text(double count, const char *noun);
/* " That rests on only 12 horses.", to follow a headline; or nothing, likewise. */
hs_phrase_t hs_few_seen_text(double count, const char *noun);

/* Adds `key` and KEY_standard_error to the map; each is null unless finite. */
void hs_json_estimate(hs_node_t *map, const char *key, hs_estimate_t estimate);
/* The same for a count, which is written as a whole number. */
void hs_json_tally(hs_node_t *map, const char *key, hs_estimate_t count);
/* The second alone, for a figure that is there already. */
void hs_json_error(hs_node_t *map, const char *key, double error);
