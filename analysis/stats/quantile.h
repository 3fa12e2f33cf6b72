/* A quantile of independent draws, such as the generation by which half of the herds lose an
 * allele, and its standard error. */
#pragma once

#include "core/text/estimate.h"

/* The value within which that share of the draws lie, or NaN if fewer ever do. The share may pass
 * 1. */
typedef double hs_quantile_t(const void *data, double share);

hs_estimate_t hs_quantile_estimate(hs_quantile_t *quantile, const void *data, double share,
                                   double draws);
