#include "analysis/checks/ranges.h"

enum { NUM_ENDS = 4 };
/* The ways to write a share; from 2 on, the decimals of a percentage. */
enum { AS_ONE_IN, AS_PERCENT, MOST_DECIMALS = 8 };

static hs_phrase_t
end_text(double share, int way)
{
    if (way <= AS_PERCENT || share == 0 || share == 1) {
        return way == AS_ONE_IN ? hs_one_in_text(share) : hs_percent_text(share);
    }
    hs_phrase_t phrase;
    g_snprintf(phrase.text, sizeof phrase.text, "%.*f%%", way, 100 * share);
    return phrase;
}

static bool
tells_apart(const double *ends, int way)
{
    bool apart = true;
    for (int i = 0; i < NUM_ENDS; i++) {
        for (int j = 0; j < i; j++) {
            apart &= ends[i] == ends[j] ||
                     strcmp(end_text(ends[i], way).text, end_text(ends[j], way).text) != 0;
        }
    }
    return apart;
}

static hs_phrase_t
range_text(hs_interval_t range, int way)
{
    hs_phrase_t phrase;
    hs_phrase_t first = end_text(way == AS_ONE_IN ? range.high : range.low, way);
    hs_phrase_t last = end_text(way == AS_ONE_IN ? range.low : range.high, way);
    if (range.low == range.high) {
        g_snprintf(phrase.text, sizeof phrase.text, "exactly %s", first.text);
    } else {
        g_snprintf(phrase.text, sizeof phrase.text, "between %s and %s", first.text, last.text);
    }
    return phrase;
}

hs_range_texts_t
hs_range_texts(hs_interval_t found, hs_interval_t allowed)
{
    const double ends[NUM_ENDS] = { found.low, found.high, allowed.low, allowed.high };
    bool rare = found.low > 0 && allowed.low > 0 && MAX(found.low, allowed.low) <= 0.05 &&
                MAX(found.high, allowed.high) <= 0.2;
    int way = rare ? AS_ONE_IN : AS_PERCENT;
    while (way < MOST_DECIMALS && !tells_apart(ends, way)) {
        way++;
    }
    return (hs_range_texts_t){ range_text(found, way), range_text(allowed, way) };
}
