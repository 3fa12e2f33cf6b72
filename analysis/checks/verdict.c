#include "analysis/checks/verdict.h"

#include "analysis/stats/ratio.h"

/* Advice leaves this many standard errors for sampling error. */
#define MARGIN 2.0
/* More replicates than any run could have had, as a multiple of one. */
#define MOST_SCALE 1e18

static double
observed_share(const hs_check_sum_t *sums)
{
    return (double) sums->k / (double) sums->n;
}

/* Of the pooled share, from the spread of the replicates around it. */
static double
variance_between(const hs_check_sum_t *sums)
{
    /* Those that do not count have the same spread, and the rarer side loses less to rounding. */
    bool common = sums->k > sums->n / 2;
    hs_ratio_t ratio = {
        .count = (double) sums->looked,
        .x = (double) (common ? sums->n - sums->k : sums->k),
        .y = (double) sums->n,
        .xx = (double) (common ? sums->nn - 2 * sums->kn + sums->kk : sums->kk),
        .xy = (double) (common ? sums->nn - sums->kn : sums->kn),
        .yy = (double) sums->nn,
    };
    return ratio.count > 1 ? hs_ratio_variance(&ratio) / (ratio.count - 1) : INFINITY;
}

hs_sample_t
hs_check_evidence_sample(const hs_check_evidence_t *evidence)
{
    const hs_check_sum_t *sums = &evidence->sums;
    hs_sample_t sample = {
        .count = (double) sums->k,
        .total = (double) sums->n,
        /* A horse's two copies are never independent. */
        .family = (double) sums->squared_copies / (double) sums->n,
        .herds = (double) sums->looked,
        .variance = INFINITY,
    };
    if (evidence->family_share > 0) {
        sample.per_herd = sample.family * evidence->most_horses;
        sample.family += evidence->family_share * (sample.per_herd - sample.family);
        sample.variance = variance_between(sums);
    }
    return sample;
}

static double
standard_error(const hs_check_evidence_t *evidence)
{
    hs_sample_t sample = hs_check_evidence_sample(evidence);
    bool unseen = sample.count == 0 || sample.count == sample.total;
    double between = sqrt(variance_between(&evidence->sums));
    if (!unseen && sample.herds >= HS_ENOUGH_HERDS) {
        return between;
    }
    if (unseen || evidence->family_share == 0) {
        return hs_binomial_estimate(sample.count / sample.family, sample.total / sample.family)
            .error;
    }
    return sample.herds > 1 ? fmax(between, hs_binomial_estimate(sample.count, sample.total).error)
                            : NAN;
}

/* A claim of "none" or "all". */
static bool
is_absolute(const hs_check_t *check)
{
    return check->expect == 0 || check->expect == 1;
}

static double
tolerance(const hs_check_t *check)
{
    return check->within * MIN(check->expect, 1 - check->expect);
}

hs_interval_t
hs_check_range(const hs_check_t *check)
{
    double half_width = is_absolute(check) ? fmax(check->at_most, 0) : tolerance(check);
    return (hs_interval_t){ MAX(check->expect - half_width, 0),
                            MIN(check->expect + half_width, 1) };
}

hs_verdict_t
hs_verdict_of(hs_interval_t found, hs_interval_t allowed)
{
    return found.low >= allowed.low && found.high <= allowed.high ? HS_PASS
           : found.high < allowed.low || found.low > allowed.high ? HS_FAIL
                                                                  : HS_INCONCLUSIVE;
}

static bool
would_decide(const hs_check_evidence_t *evidence, const hs_sample_t *sample, double scale,
             double truth)
{
    hs_verdict_t verdicts[2];
    for (int side = 0; side < 2; side++) {
        hs_sample_t next = hs_sample_project(sample, scale, truth, side == 0 ? -MARGIN : MARGIN);
        verdicts[side] = hs_verdict_of(hs_sample_interval(&next, evidence->alpha),
                                       hs_check_range(evidence->check));
    }
    return verdicts[0] == verdicts[1] && verdicts[0] != HS_INCONCLUSIVE;
}

/* How many times the replicates would decide the check, if that is the true share. */
static double
scale_needed(const hs_check_evidence_t *evidence, const hs_sample_t *sample, double truth)
{
    double low = 1.2;
    double high = MOST_SCALE;
    while (high > 1.005 * low) {
        /* Upwards from below, since very large samples are seldom needed. */
        double middle = fmin(sqrt(low * high), 8 * low);
        *(would_decide(evidence, sample, middle, truth) ? &high : &low) = middle;
    }
    return high;
}

/* Rounded up to two figures: it is a guide, not a measurement. */
static double
round_up(double count)
{
    double step = pow(10, MAX(floor(log10(count)) - 1, 0));
    return MIN(ceil(count / step) * step, MOST_SCALE);
}

/* The share seen. No run decides a truth at the very end of the claim's range, so it is kept about
 * half a standard error from there. */
static double
alternative_share(const hs_check_t *check, const hs_sample_t *sample)
{
    hs_interval_t likely = hs_sample_interval(sample, 0.05);
    double margin = fmin((likely.high - likely.low) / 8, tolerance(check));
    double off = sample->count / sample->total - check->expect;
    double past_end = fabs(off) - tolerance(check);
    double distance = tolerance(check) + copysign(fmax(fabs(past_end), margin), past_end);
    return CLAMP(check->expect + copysign(distance, off), 0, 1);
}

static double
replicates_needed(const hs_check_evidence_t *evidence, const hs_sample_t *sample)
{
    const hs_check_t *check = evidence->check;
    double scale = scale_needed(evidence, sample, check->expect);
    if (!is_absolute(check) && hs_sample_p_value(sample, check->expect) < 0.05) {
        scale = fmax(scale, scale_needed(evidence, sample, alternative_share(check, sample)));
    }
    /* Where only some herds have a horse to look at, fewer may next time. */
    double bred = (double) evidence->replicates;
    double fewest = hs_clopper_pearson(sample->herds, bred, 0.5).low * bred;
    return round_up(bred * scale * (sample->herds < bred ? sample->herds / fewest : 1));
}

static void
say_needed(GString *text, const hs_check_evidence_t *evidence, double needed)
{
    const hs_check_t *check = evidence->check;
    const hs_check_sum_t *sums = &evidence->sums;
    if (sums->replicates < evidence->replicates) {
        g_string_append_printf(text, " Of %s herds, %s %s.",
                               hs_count_text(evidence->replicates).text,
                               hs_count_text(evidence->replicates - sums->replicates).text,
                               check->kind == HS_CHECK_LOST ? "gave up and cannot be counted"
                                                            : "had died out or given up by then");
    }
    const char *field = is_absolute(check) ? "at_most" : "within";
    if (needed > HS_MAX_REPLICATES) {
        g_string_append_printf(text, " No run can have enough replicates to settle it: raise '%s'.",
                               field);
        return;
    }
    g_string_append_printf(text, " About %s replicates", hs_count_text((uint64_t) needed).text);
    if (check->generation == 0 && check->kind != HS_CHECK_LOST) {
        double horses = round_up(needed * (double) sums->horses / (double) evidence->replicates);
        g_string_append_printf(text, " (%s %shorses in all)", hs_count_text((uint64_t) horses).text,
                               check->among != NULL ? "such " : "");
    }
    g_string_append_printf(
        text, " would settle it%s.",
        is_absolute(check) ? "" : ", unless the true rate is near an end of that range");
}

static const char *
unit_name(const hs_check_t *check)
{
    return check->kind == HS_CHECK_LOST     ? "herds"
           : check->kind == HS_CHECK_ALLELE ? "copies"
                                            : "horses";
}

static bool
rules_decide(const hs_check_evidence_t *evidence)
{
    return !evidence->can_hold || !evidence->can_lack;
}

static void
say_rate(GString *text, const hs_check_evidence_t *evidence, hs_interval_t found,
         hs_verdict_t verdict)
{
    if (rules_decide(evidence)) {
        g_string_append_printf(text, "By the game's rules it holds for %s of these %s.",
                               evidence->can_hold ? "all" : "none", unit_name(evidence->check));
        return;
    }
    hs_interval_t allowed = hs_check_range(evidence->check);
    g_string_append_printf(
        text, "The true rate is %s, %s the claim's range: %s.",
        hs_between_text(found.low, found.high, (double[]){ allowed.low, allowed.high }).text,
        verdict == HS_PASS   ? "inside"
        : verdict == HS_FAIL ? "wholly outside"
                             : "which reaches past",
        hs_between_text(allowed.low, allowed.high, (double[]){ found.low, found.high }).text);
    if (verdict == HS_INCONCLUSIVE && evidence->family_share >= 0.1) {
        g_string_append_printf(text, " A herd's %s, so it is the number of herds that counts.",
                               evidence->check->generation == 0 ? "founders come in packs"
                                                                : "horses are relatives");
    }
}

static uint64_t
count_exceptions(const hs_check_evidence_t *evidence)
{
    return evidence->check->expect == 0 ? evidence->sums.k : evidence->sums.n - evidence->sums.k;
}

static void
say_exceptions(GString *text, const hs_check_evidence_t *evidence, hs_interval_t found)
{
    const hs_check_t *check = evidence->check;
    if (count_exceptions(evidence) > 0) {
        g_string_append_printf(text, "It allows no exception, and %s turned up.",
                               hs_count_text(count_exceptions(evidence)).text);
    } else if (rules_decide(evidence)) {
        g_string_append(text, "No exception turned up, and the game's rules allow none.");
    } else {
        g_string_append_printf(
            text,
            "No exception turned up, but the game's rules may allow one, and exceptions could be "
            "as common as %s.%s",
            hs_share_text(check->expect == 0 ? found.high : 1 - found.low).text,
            check->at_most > 0 ? "" : " Say with 'at_most' how rare is rare enough.");
    }
}

static void
judge_sample(const hs_check_evidence_t *evidence, hs_check_result_t *result, GString *text)
{
    const hs_check_t *check = evidence->check;
    hs_sample_t sample = hs_check_evidence_sample(evidence);
    hs_interval_t found = rules_decide(evidence)
                              ? (hs_interval_t){ evidence->can_hold, evidence->can_hold }
                              : hs_sample_interval(&sample, evidence->alpha);
    result->numbers[HS_CHECK_LOW] = found.low;
    result->numbers[HS_CHECK_HIGH] = found.high;
    result->numbers[HS_CHECK_P_VALUE] = rules_decide(evidence) || is_absolute(check)
                                            ? observed_share(&evidence->sums) == check->expect
                                            : hs_sample_p_value(&sample, check->expect);
    result->verdict = is_absolute(check) && count_exceptions(evidence) > 0
                          ? HS_FAIL
                          : hs_verdict_of(found, hs_check_range(check));
    if (is_absolute(check)) {
        say_exceptions(text, evidence, found);
    } else {
        say_rate(text, evidence, found, result->verdict);
    }
    if (result->verdict == HS_INCONCLUSIVE && (!is_absolute(check) || check->at_most > 0)) {
        result->numbers[HS_CHECK_NEEDED] = replicates_needed(evidence, &sample);
        say_needed(text, evidence, result->numbers[HS_CHECK_NEEDED]);
    }
}

static const char *
why_nothing_was_seen(const hs_check_evidence_t *evidence)
{
    if (evidence->sums.replicates == 0) {
        return "No herd was alive in that generation. Check another generation, or change what "
               "ends the herds.";
    }
    return evidence->can_hold || evidence->can_lack
               ? "There was no such horse to look at. More replicates may turn some up."
               : "There was no such horse to look at, and this herd can never have one.";
}

hs_check_result_t
hs_judge_evidence(const hs_check_evidence_t *evidence)
{
    const hs_check_sum_t *sums = &evidence->sums;
    hs_check_result_t result = {
        .verdict = HS_INCONCLUSIVE,
        .numbers = {
            [HS_CHECK_OBSERVED] = observed_share(sums),
            [HS_CHECK_EXPECTED] = evidence->check->expect,
            [HS_CHECK_HIGH] = 1,
            [HS_CHECK_P_VALUE] = NAN,
            [HS_CHECK_TOLERANCE] = tolerance(evidence->check),
            [HS_CHECK_COUNT] = (double) sums->k,
            [HS_CHECK_TOTAL] = (double) sums->n,
            [HS_CHECK_REPLICATES] = (double) sums->replicates,
            [HS_CHECK_NEEDED] = NAN,
        },
        .error = sums->n > 0 ? standard_error(evidence) : NAN,
    };
    g_autoptr(GString) text = g_string_new("");
    if (sums->n == 0) {
        g_string_append(text, why_nothing_was_seen(evidence));
    } else {
        judge_sample(evidence, &result, text);
    }
    g_strlcpy(result.explanation, text->str, sizeof result.explanation);
    return result;
}
