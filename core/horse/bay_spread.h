/* How far a bay's black reaches. */
#pragma once

/* From 0 (reddest) to 1 (blackest), for a shade score and the `shade` value of the agouti copy that
 * shows. */
static inline double
hs_bay_spread(double score, double offset)
{
    double spread = (score + offset + 3.75) / 9;
    return spread < 0 ? 0 : spread > 1 ? 1 : spread;
}
