#include "sim/breed/inbreeding.h"

#include <math.h>

/* log(1 - F), where 1 - F follows H[t] = (1 - 1/N) H[t-1] + H[t-2] / 2N from H[0] = H[1] = 1. */
static double
log_outbred(double size, uint32_t generation)
{
    double gap = hypot(1, 1 / size);
    double slow = (1 - 1 / size + gap) / 2;
    double fast = slow - gap;
    double weight = (1 - fast) / gap;
    return generation * log(slow) + log(weight + (1 - weight) * pow(fast / slow, generation));
}

/* What the size would be if horses could mate with themselves: up to about half a horse more. */
static double
one_sex_size(double log_of_outbred, uint32_t generation)
{
    return -0.5 / expm1(log_of_outbred / (generation - 1));
}

double
hs_inbreeding_size(double inbreeding, uint32_t generation)
{
    if (generation < 2 || !(inbreeding > 0 && inbreeding < 1)) {
        return NAN;
    }
    double seen = one_sex_size(log1p(-inbreeding), generation);
    /* The excess hardly depends on the size, so a few corrections find it. Past a thousand horses
     * it stays as it is there, and working it out would only lose digits. */
    double size = seen;
    for (int round = 0; round < 4; round++) {
        double near = fmin(fmax(size, 1), 1000);
        size = seen - (one_sex_size(log_outbred(near, generation), generation) - near);
    }
    return fmax(size, 2);
}
