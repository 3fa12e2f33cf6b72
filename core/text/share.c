#include "core/text/share.h"

#include <math.h>

#include "core/text/estimate.h"

enum { MOST_DECIMALS = 12, MOST_MORE = 6 };

static const double ROUNDING_ERROR = 1e-12;

/* Above 0, and up to 10%. Commoner shares would need a fraction of a horse: "1 in 1.22". */
static bool
is_rare(double share)
{
    /* All that rounds to 10% or less, so that one percentage never reads two ways. */
    return share > 0 && share < 0.1005 - ROUNDING_ERROR;
}

double
hs_summed_share(double sum)
{
    return sum > 1 - ROUNDING_ERROR ? 1 : sum;
}

int
hs_percent_decimals(double share)
{
    double gap = 100 * fmin(fabs(share), fabs(1 - share));
    return gap >= 1 || !(gap > 0) ? 1 : 1 - (int) floor(log10(gap));
}

hs_phrase_t
hs_finer_percent_text(double share, int more)
{
    if (!isfinite(share)) {
        return hs_phrase("unknown");
    }
    share = share > 1 && share < 1 + ROUNDING_ERROR ? 1 : share;
    int decimals = hs_percent_decimals(share);
    if (decimals > MOST_DECIMALS) {
        return hs_phrase("almost %d%%", share < 0.5 ? 0 : 100);
    }
    /* The nudge rounds a half up, on whichever side of it a command's arithmetic left the share. */
    double percent = 100 * share + 1e-8 * pow(10, -decimals - more);
    hs_phrase_t digits;
    g_ascii_formatd(digits.text, sizeof digits.text,
                    hs_phrase("%%.%df", MIN(decimals + more, MOST_DECIMALS)).text, percent);
    int length = (int) strlen(digits.text);
    while (digits.text[length - 1] == '0') {
        length--;
    }
    return hs_phrase("%.*s%%", length - (digits.text[length - 1] == '.'), digits.text);
}

hs_phrase_t
hs_percent_text(double share)
{
    return hs_finer_percent_text(share, 0);
}

static hs_phrase_t
one_in_text(double share)
{
    return share <= 1e-15
               ? hs_phrase("under 1 in 10^%d", (int) floor(-log10(share)))
               : hs_phrase("1 in %s", hs_count_text((uint64_t) llround(1 / share + 1e-8)).text);
}

hs_phrase_t
hs_one_in_suffix(double share)
{
    return is_rare(share) ? hs_phrase(" (%s)", one_in_text(share).text) : (hs_phrase_t){ "" };
}

hs_phrase_t
hs_share_text(double share)
{
    return hs_phrase("%s%s", hs_percent_text(share).text, hs_one_in_suffix(share).text);
}

/* To the last decimal that is shown. */
static double
rounded_down(double share)
{
    double steps = 100 * pow(10, MIN(hs_percent_decimals(share), MOST_DECIMALS));
    return floor(share * steps + 1e-8) / steps;
}

hs_phrase_t
hs_lower_bound_text(double share)
{
    return hs_percent_text(rounded_down(share));
}

hs_phrase_t
hs_upper_bound_text(double share)
{
    double most = 1 - rounded_down(1 - share);
    /* "1 in N" keeps two figures from 1,000 up, as the percentage has no more. */
    double step = pow(10, floor(log10(1 / most)) - 1);
    return hs_phrase(
        "%s%s", hs_percent_text(most).text,
        hs_one_in_suffix(step > 10 ? 1 / (floor(1 / most / step + 1e-8) * step) : most).text);
}

static bool
read_alike(double a, double b, int more)
{
    return g_str_equal(hs_finer_percent_text(a, more).text, hs_finer_percent_text(b, more).text);
}

/* The fewest more decimals with which shares that differ read differently. */
static int
decimals_to_tell_apart(const double *shares, int count)
{
    for (int more = 0;; more++) {
        bool apart = true;
        for (int i = 0; i < count; i++) {
            for (int k = 0; k < i; k++) {
                apart &= read_alike(shares[i], shares[k], MOST_MORE) ||
                         !read_alike(shares[i], shares[k], more);
            }
        }
        if (apart) {
            return more;
        }
    }
}

hs_phrase_t
hs_span_text(double first, const char *joint, double last)
{
    int more = decimals_to_tell_apart((double[]){ first, last }, 2);
    return read_alike(first, last, more)
               ? hs_percent_text(first)
               : hs_phrase("%s%s%s", hs_finer_percent_text(first, more).text, joint,
                           hs_finer_percent_text(last, more).text);
}

hs_phrase_t
hs_between_text(double low, double high, const double *beside)
{
    double ends[] = { low, high, beside ? beside[0] : low, beside ? beside[1] : high };
    int more = decimals_to_tell_apart(ends, G_N_ELEMENTS(ends));
    hs_phrase_t first = hs_finer_percent_text(low, more), again = { "" };
    if (read_alike(low, high, more)) {
        return hs_phrase("exactly %s%s", first.text, hs_one_in_suffix(low).text);
    }
    if (is_rare(low) && is_rare(high)) {
        again = g_str_equal(one_in_text(low).text, one_in_text(high).text)
                    ? hs_one_in_suffix(low)
                    : hs_phrase(" (%s to %s)", one_in_text(low).text, one_in_text(high).text);
    }
    return hs_phrase("between %s and %s%s", first.text, hs_finer_percent_text(high, more).text,
                     again.text);
}
