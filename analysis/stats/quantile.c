#include "analysis/stats/quantile.h"

#include <math.h>

/* The draws within the true quantile are a binomial count, so the quantiles two of its errors to
 * either side are each about two errors away. */
hs_estimate_t
hs_quantile_estimate(hs_quantile_t *quantile, const void *data, double share, double draws)
{
    double reach = 2 * sqrt(share * (1 - share) / draws);
    double value = quantile(data, share);
    double below = value - quantile(data, fmax(share - reach, 0.5 / draws));
    double above = quantile(data, share + reach) - value;
    /* Values come in steps, and on the edge between two, only one side shows the doubt. */
    double error = below > 0 && above > 0 ? (below + above) / 4 : fmax(below, above) / 2;
    bool told = draws > 1 && (error > 0 || !isnan(above));
    return (hs_estimate_t){ value, told ? error : NAN };
}
