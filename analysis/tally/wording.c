#include "analysis/tally/wording.h"

#include <math.h>

hs_phrase_t
hs_p_value_text(double log_p)
{
    return log_p > log(1e-300) ? hs_phrase("p = %.2g", exp(log_p)) : hs_phrase("p < 1e-300");
}

hs_phrase_t
hs_how_often_text(double chance)
{
    return chance < 1e-6 ? hs_phrase("less than 1 time in a million")
                         : hs_phrase("%s of the time", hs_share_text(chance).text);
}

hs_phrase_t
hs_expected_text(double horses)
{
    return horses >= 100 ? hs_count_text((uint64_t) llround(horses))
                         : hs_phrase("%.*g", horses < 10 ? 2 : 3, horses);
}
