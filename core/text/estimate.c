#include "core/text/estimate.h"

#include <math.h>

#include "core/text/json.h"

/* Under this, a count's error passes a fifth of it. */
enum { FEW = 25 };

/* If so many are expected, none is seen once in 1,000 times. */
static const double MOST_UNSEEN = 6.9078;

hs_estimate_t
hs_binomial_estimate(double count, double total)
{
    double share = count / total;
    return (hs_estimate_t){ share, !(total > 1)               ? NAN
                                   : share <= 0 || share >= 1 ? 1 / total
                                                              : sqrt(share * (1 - share) / total) };
}

hs_estimate_t
hs_mean_estimate(double mean, double spread, double count)
{
    return (hs_estimate_t){ mean, count > 1 ? spread / sqrt(count - 1) : NAN };
}

hs_estimate_t
hs_summed_estimate(double sum, double squares, double count)
{
    double mean = sum / count;
    return hs_mean_estimate(mean, sqrt(fmax(0, squares / count - mean * mean)), count);
}

hs_estimate_t
hs_chance_estimate(hs_chance_t chance)
{
    return (hs_estimate_t){ chance.probability, isnan(chance.probability) ? NAN : chance.error };
}

hs_estimate_t
hs_estimate_difference(hs_estimate_t a, hs_estimate_t b)
{
    return (hs_estimate_t){ a.value - b.value, sqrt(a.error * a.error + b.error * b.error) };
}

hs_estimate_t
hs_estimate_either(hs_estimate_t a, hs_estimate_t b)
{
    double share = hs_summed_share(a.value + b.value);
    double parts = a.value * (1 - a.value) + b.value * (1 - b.value);
    if (a.value == 0 || b.value == 0) {
        return (hs_estimate_t){ share, a.value > 0 ? a.error : b.error };
    }
    return (hs_estimate_t){ share, hypot(a.error, b.error) * sqrt(share * (1 - share) / parts) };
}

/* The power of ten of its first digit. */
static double
leading_place(double number)
{
    return floor(log10(fabs(number)) + 1e-9);
}

/* The power of ten to round at; minus infinity for an exact figure. Rounding moves a figure by half
 * a step at most. */
static double
known_place(double error)
{
    return leading_place(4 * error);
}

/* A half goes away from 0, on whichever side of it the arithmetic left the number. */
static double
rounded_at(double number, double place)
{
    double unit = pow(10, fabs(place));
    double steps = round((place < 0 ? number * unit : number / unit) + copysign(1e-8, number));
    return place < 0 ? steps / unit : steps * unit;
}

double
hs_known_share(hs_estimate_t share)
{
    double gap = fmin(fabs(share.value), fabs(1 - share.value));
    double place = fmin(isnan(share.error) ? -2 : known_place(share.error), leading_place(gap));
    bool coarser = isfinite(place) && place > -2 - hs_percent_decimals(share.value);
    return coarser ? rounded_at(share.value, place) : share.value;
}

hs_phrase_t
hs_known_percent_text(hs_estimate_t share)
{
    return hs_percent_text(hs_known_share(share));
}

hs_phrase_t
hs_known_share_text(hs_estimate_t share)
{
    /* From the rounded share, or 1.4% would read "1% (1 in 70)". */
    double known = hs_known_share(share), one_in = 1 / known;
    /* fmin passes over a NaN, which leaves the first digit. */
    double place = fmin(known_place(share.error * one_in * one_in), leading_place(one_in));
    hs_phrase_t percent = hs_percent_text(known);
    /* With the digits that it takes to mean the same, or 7% would read "1 in 10". */
    for (; isfinite(place) && place > 0; place--) {
        hs_estimate_t rough = { 1 / rounded_at(one_in, place), share.error };
        if (g_str_equal(hs_known_percent_text(rough).text, percent.text)) {
            known = rough.value;
            break;
        }
    }
    return hs_phrase("%s%s", percent.text, hs_one_in_suffix(known).text);
}

hs_phrase_t
hs_chance_text(hs_chance_t chance)
{
    if (!chance.exact && chance.probability == 0 && chance.high < 1) {
        return hs_phrase("under %s", hs_upper_bound_text(chance.high).text);
    }
    if (!chance.exact && chance.probability == 1 && chance.low > 0) {
        return hs_phrase("over %s", hs_lower_bound_text(chance.low).text);
    }
    bool plain = chance.exact || !isfinite(chance.probability);
    return hs_phrase("%s%s", plain ? "" : "about ",
                     hs_known_share_text(hs_chance_estimate(chance)).text);
}

hs_phrase_t
hs_about_share_text(hs_estimate_t share)
{
    double reach = share.error < 1 ? -expm1(-MOST_UNSEEN * share.error) : 1;
    return hs_chance_text(
        (hs_chance_t){ share.value, 1 - reach, reach, share.error == 0, share.error });
}

hs_phrase_t
hs_about_percent_text(hs_estimate_t share)
{
    hs_phrase_t phrase = hs_about_share_text(share);
    return hs_phrase("%.*s", (int) MIN(strcspn(phrase.text, "%") + 1, strlen(phrase.text)),
                     phrase.text);
}

static double
number_place(hs_estimate_t number)
{
    double first = leading_place(number.value);
    /* A number that is lost in its error may read 0, but not a large one. */
    return fmin(isnan(number.error) ? first - 1 : known_place(number.error), fmax(first, -1));
}

double
hs_known_number(hs_estimate_t number)
{
    double place = number_place(number);
    return place > -16 ? rounded_at(number.value, place) : number.value;
}

hs_phrase_t
hs_known_number_text(hs_estimate_t number, int most_decimals)
{
    if (!(fabs(number.value) < 1e18)) {
        return hs_phrase("unknown");
    }
    double place = fmax(number_place(number), -most_decimals);
    double size = fabs(rounded_at(number.value, place));
    char fraction[G_ASCII_DTOSTR_BUF_SIZE];
    g_ascii_formatd(fraction, sizeof fraction, hs_phrase("%%.%df", (int) fmax(0, -place)).text,
                    size - floor(size));
    return hs_phrase("%s%s%s", number.value < 0 && size > 0 ? "-" : "",
                     hs_count_text((uint64_t) size).text, fraction + 1);
}

hs_phrase_t
hs_only_text(double count, const char *noun)
{
    uint64_t seen = count > 0 && count < FEW ? (uint64_t) llround(count) : 0;
    return seen > 0 && seen < FEW
               ? hs_phrase("only %s %s%s", hs_count_text(seen).text, noun, hs_plural(seen))
               : (hs_phrase_t){ "" };
}

hs_phrase_t
hs_few_seen_text(double count, const char *noun)
{
    hs_phrase_t only = hs_only_text(count, noun);
    return *only.text != '\0' ? hs_phrase(" That rests on %s.", only.text) : only;
}

void
hs_json_error(hs_node_t *map, const char *key, double error)
{
    g_autofree char *name = g_strconcat(key, "_standard_error", NULL);
    hs_json_number(map, name, error);
}

void
hs_json_estimate(hs_node_t *map, const char *key, hs_estimate_t estimate)
{
    hs_json_number(map, key, estimate.value);
    hs_json_error(map, key, isfinite(estimate.value) ? estimate.error : NAN);
}

void
hs_json_tally(hs_node_t *map, const char *key, hs_estimate_t count)
{
    hs_json_count(map, key, (uint64_t) count.value);
    hs_json_error(map, key, count.error);
}
