#include "analysis/checks/verdict.h"

#include "analysis/stats/rmath.h"

#include "core/text/words.h"

static double
observed_share(const hs_check_sum_t *sums)
{
    return (double) sums->k / (double) sums->n;
}

static hs_measure_t
measure_at(const hs_check_sum_t *sums, double effective, double alpha, bool trusted)
{
    /* So that a whole count stays whole, and the interval exact. */
    double count =
        effective == (double) sums->n ? (double) sums->k : observed_share(sums) * effective;
    return (hs_measure_t){ hs_clopper_pearson(count, effective, alpha), effective, trusted };
}

/* Of the pooled share, from the spread of the replicates around it. */
static double
variance_between(const hs_check_sum_t *sums)
{
    long double share = (long double) sums->k / sums->n;
    long double squares = sums->kk - 2 * share * sums->kn + share * share * sums->nn;
    double replicates = (double) sums->replicates;
    return (double) (MAX(squares, 0) / sums->n / sums->n) * replicates / (replicates - 1);
}

static bool
enough_replicates(const hs_check_sum_t *sums)
{
    return sums->replicates > 1 &&
           (sums->holding >= HS_ENOUGH_REPLICATES || sums->holding_many == sums->replicates) &&
           (sums->lacking >= HS_ENOUGH_REPLICATES || sums->lacking_many == sums->replicates);
}

hs_measure_t
hs_measure_relatives(const hs_check_sum_t *sums, double alpha)
{
    double total = (double) sums->n;
    if (!enough_replicates(sums)) {
        return measure_at(sums, total * total / (double) sums->nn, alpha, false);
    }
    /* The effective size is itself an estimate, which half of the budget pays for. */
    alpha /= 2;
    double share = observed_share(sums);
    double effective = MIN(share * (1 - share) / variance_between(sums), total);
    double widening = qt(alpha / 2, total - 1, UPPER_TAIL, PLAIN_SCALE) /
                      qt(alpha / 2, (double) sums->replicates - 1, UPPER_TAIL, PLAIN_SCALE);
    return measure_at(sums, effective * widening * widening, alpha, true);
}

static bool
is_independent(const hs_check_t *check)
{
    return check->generation == 0 || check->ask == HS_CHECK_LOST;
}

static hs_measure_t
measure(const hs_evidence_t *evidence)
{
    const hs_check_sum_t *sums = &evidence->sums;
    if (!evidence->can_hold || !evidence->can_lack) {
        return (hs_measure_t){ { evidence->can_hold, evidence->can_hold }, INFINITY, true };
    }
    if (!is_independent(evidence->check)) {
        return hs_measure_relatives(sums, evidence->alpha);
    }
    /* A founder's two copies are not independent, so for an allele the horse is the unit. */
    double total = (double) sums->n;
    return measure_at(sums, total * (total / (double) sums->squared_copies), evidence->alpha, true);
}

static const char *
unit_name(const hs_check_t *check)
{
    return check->ask == HS_CHECK_LOST     ? "herds"
           : check->ask == HS_CHECK_ALLELE ? "copies"
                                           : "horses";
}

/* Rounded up to two figures: it is a guide, not a measurement. */
static double
round_up(double count)
{
    double step = pow(10, MAX(floor(log10(count)) - 1, 0));
    return MIN(ceil(count / step) * step, 1e18);
}

/* The replicates with which the check would most likely be settled. */
static double
replicates_needed(const hs_evidence_t *evidence, hs_measure_t measured, double tolerance)
{
    const hs_check_sum_t *sums = &evidence->sums;
    double expect = evidence->check->expect;
    double replicates = (double) sums->replicates;
    double each = (double) sums->n / replicates;
    double worth = measured.effective / replicates;
    double least = 1.5 * replicates;
    if (!measured.trusted) {
        double share = observed_share(sums);
        double variance = sums->replicates > 2 ? variance_between(sums) : 0;
        worth = variance > 0 ? MIN(share * (1 - share) / variance / replicates, each) : each / 2;
        double rarer = (double) MIN(sums->holding, sums->lacking) / replicates;
        rarer = rarer > 0 ? rarer : MIN(MIN(expect, 1 - expect) * each, 1);
        bool all_hold_many = MIN(sums->holding_many, sums->lacking_many) == sums->replicates;
        least = all_hold_many ? 30 : 1.2 * HS_ENOUGH_REPLICATES / rarer;
    }
    /* Room for the interval, and two standard errors more for luck. */
    double reach = qnorm(evidence->alpha / 4, 0, 1, UPPER_TAIL, PLAIN_SCALE) + 2;
    double spread = reach * reach * expect * (1 - expect) / worth;
    double needed = spread / (tolerance * tolerance);
    if (needed <= replicates && measured.trusted) {
        /* The true share must lie near the edge of the tolerance. */
        double gap = MAX(fabs(fabs(observed_share(sums) - expect) - tolerance), tolerance / 20);
        needed = spread / (gap * gap);
    }
    return round_up(MAX(needed, least));
}

static void
say_needed(GString *text, const hs_evidence_t *evidence, double needed)
{
    const hs_check_sum_t *sums = &evidence->sums;
    g_string_append_printf(text, " About %s replicates", hs_count_text((uint64_t) needed).text);
    if (evidence->check->generation == 0 && evidence->check->ask != HS_CHECK_LOST) {
        double horses = round_up(needed * (double) sums->horses / (double) sums->replicates);
        g_string_append_printf(text, " (%s %shorses in all)", hs_count_text((uint64_t) horses).text,
                               evidence->check->among != NULL ? "such " : "");
    }
    g_string_append(text, " would settle it.");
}

static void
say_range(GString *text, hs_interval_t interval)
{
    bool rare = interval.high <= 0.05 && interval.low > 0;
    g_string_append_printf(
        text, "between %s and %s",
        (rare ? hs_one_in_text(interval.high) : hs_percent_text(interval.low)).text,
        (rare ? hs_one_in_text(interval.low) : hs_percent_text(interval.high)).text);
}

static void
judge_rate(const hs_evidence_t *evidence, hs_measure_t measured, hs_check_result_t *result,
           GString *text)
{
    const hs_check_t *check = evidence->check;
    double tolerance = result->numbers[HS_CHECK_TOLERANCE];
    hs_interval_t allowed = { check->expect - tolerance, check->expect + tolerance };
    hs_interval_t found = measured.interval;
    if (measured.trusted && found.low >= allowed.low && found.high <= allowed.high) {
        result->verdict = HS_PASS;
    } else if (found.high < allowed.low || found.low > allowed.high) {
        /* Even an interval that is not trusted is too wide, never too narrow. */
        result->verdict = HS_FAIL;
    }
    if (isinf(measured.effective)) {
        g_string_append_printf(text, "By the game's rules it holds for %s of these %s.",
                               evidence->can_hold ? "all" : "none", unit_name(check));
    } else if (measured.trusted || result->verdict == HS_FAIL) {
        g_string_append(text, "The true rate is ");
        say_range(text, found);
        g_string_append(text, result->verdict == HS_PASS   ? ", inside"
                              : result->verdict == HS_FAIL ? ", wholly outside"
                                                           : ", which reaches past");
        g_string_append(text, " the claim's range (");
        say_range(text, (hs_interval_t){ MAX(allowed.low, 0), MIN(allowed.high, 1) });
        g_string_append(text, ").");
    } else if (evidence->sums.replicates == 1) {
        g_string_append(
            text,
            "The horses of one herd are relatives, so one replicate cannot tell luck from rule.");
    } else {
        bool few_hold = evidence->sums.holding < HS_ENOUGH_REPLICATES &&
                        evidence->sums.holding_many < evidence->sums.replicates;
        g_string_append_printf(
            text, "Only %s herds hold %s, and it takes %d to tell luck from rule.",
            hs_count_text(few_hold ? evidence->sums.holding : evidence->sums.lacking).text,
            few_hold ? "such a horse" : "a horse that differs", HS_ENOUGH_REPLICATES);
    }
    if (result->verdict == HS_INCONCLUSIVE) {
        result->numbers[HS_CHECK_NEEDED] = replicates_needed(evidence, measured, tolerance);
        say_needed(text, evidence, result->numbers[HS_CHECK_NEEDED]);
    }
}

/* A claim of "none" or "all". */
static void
judge_absolute(const hs_evidence_t *evidence, hs_measure_t measured, hs_check_result_t *result,
               GString *text)
{
    const hs_check_t *check = evidence->check;
    bool none = check->expect == 0;
    uint64_t exceptions = none ? evidence->sums.k : evidence->sums.n - evidence->sums.k;
    double bound = none ? measured.interval.high : 1 - measured.interval.low;
    if (exceptions > 0) {
        result->verdict = HS_FAIL;
        g_string_append_printf(text, "It allows no exception, and %s turned up.",
                               hs_count_text(exceptions).text);
    } else if (isinf(measured.effective)) {
        result->verdict = HS_PASS;
        g_string_append(text, "No exception turned up, and the game's rules allow none.");
    } else {
        result->verdict = bound < check->at_most ? HS_PASS : HS_INCONCLUSIVE;
        g_string_append_printf(text,
                               "No exception turned up. The rules allow one, and exceptions could "
                               "be as common as %s.",
                               hs_share_text(bound).text);
        if (isnan(check->at_most) || check->at_most == 0) {
            g_string_append(text, " Say with 'at_most' how rare is rare enough.");
        } else if (result->verdict == HS_INCONCLUSIVE) {
            double worth = measured.effective / (double) evidence->sums.replicates;
            result->numbers[HS_CHECK_NEEDED] =
                round_up(-log(evidence->alpha / 2) / check->at_most / worth);
            say_needed(text, evidence, result->numbers[HS_CHECK_NEEDED]);
        }
    }
}

static double
p_value(const hs_evidence_t *evidence, hs_measure_t measured)
{
    double share = observed_share(&evidence->sums);
    double expect = evidence->check->expect;
    if (isinf(measured.effective) || expect == 0 || expect == 1) {
        return share == expect;
    }
    double total = MAX(round(measured.effective), 1);
    return hs_binomial_test((uint64_t) llround(share * total), (uint64_t) total, expect);
}

hs_check_result_t
hs_judge_evidence(const hs_evidence_t *evidence)
{
    const hs_check_t *check = evidence->check;
    const hs_check_sum_t *sums = &evidence->sums;
    hs_check_result_t result = {
        .verdict = HS_INCONCLUSIVE,
        .numbers = {
            [HS_CHECK_OBSERVED] = observed_share(sums),
            [HS_CHECK_EXPECTED] = check->expect,
            [HS_CHECK_HIGH] = 1,
            [HS_CHECK_P_VALUE] = NAN,
            [HS_CHECK_TOLERANCE] = check->within * MIN(check->expect, 1 - check->expect),
            [HS_CHECK_COUNT] = (double) sums->k,
            [HS_CHECK_TOTAL] = (double) sums->n,
            [HS_CHECK_REPLICATES] = (double) sums->replicates,
            [HS_CHECK_NEEDED] = NAN,
        },
    };
    g_autoptr(GString) text = g_string_new("");
    if (sums->n == 0) {
        g_string_append(text, sums->replicates == 0 ? "No herd was alive in that generation."
                                                    : "There was no such horse to look at.");
    } else {
        hs_measure_t measured = measure(evidence);
        result.numbers[HS_CHECK_LOW] = measured.interval.low;
        result.numbers[HS_CHECK_HIGH] = measured.interval.high;
        result.numbers[HS_CHECK_P_VALUE] = p_value(evidence, measured);
        (check->expect == 0 || check->expect == 1 ? judge_absolute : judge_rate)(evidence, measured,
                                                                                 &result, text);
    }
    g_strlcpy(result.explanation, text->str, sizeof result.explanation);
    return result;
}
