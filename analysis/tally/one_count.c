#include <math.h>

#include "analysis/stats/binomial.h"
#include "analysis/tally/tally.h"
#include "analysis/tally/wording.h"

static void
say_significance(hs_answer_t *answer, const hs_exact_t *test, double expected, double confidence)
{
    double p = exp(test->log_p);
    if (test->log_p == -INFINITY) {
        hs_answer_say(answer, "That cannot be luck: a share of %s allows no exception.",
                      hs_percent_text(expected).text);
        return;
    }
    hs_answer_say(answer, "%s: chance alone gives a count as unlikely as this %s (%s).",
                  p < 1 - confidence ? "That is hard to put down to luck" : "That could be luck",
                  hs_how_often_text(p).text, hs_p_value_text(test->log_p).text);
    bool few = test->log_less < test->log_greater;
    double tail = exp(few ? test->log_less : test->log_greater);
    if (tail < 0.5 && p >= 1e-6) {
        hs_answer_say(answer, "It gives this %s %s.", few ? "few or fewer" : "many or more",
                      hs_how_often_text(tail).text);
    }
}

void
hs_describe_count(hs_answer_t *answer, uint64_t count, uint64_t total, double expected,
                  double confidence)
{
    hs_exact_t test = hs_binomial_exact(count, total, expected);
    hs_interval_t interval = hs_clopper_pearson((double) count, (double) total, 1 - confidence);
    double observed = (double) count / (double) total;
    bool not_significant = exp(test.log_p) >= 1 - confidence;

    hs_answer_say(
        answer, "You counted %s of %s, which is %s. At %s you would expect %s on average.",
        hs_count_text(count).text, hs_count_text(total).text, hs_share_text(observed).text,
        hs_share_text(expected).text, hs_expected_text(expected * (double) total).text);
    say_significance(answer, &test, expected, confidence);
    hs_answer_say(answer, "With %.10g%% confidence, the true share is %s.%s", 100 * confidence,
                  hs_between_text(interval.low, interval.high, NULL).text,
                  not_significant ? " So the count does not prove the expected share; more horses "
                                    "would narrow that range."
                                  : "");
    hs_answer_say(answer, "This takes the horses to be independent, as founders are. Relatives "
                          "are not: they stray further by luck alone.");

    hs_node_t *data = answer->data;
    hs_json_count(data, "count", count);
    hs_json_count(data, "of", total);
    hs_json_number(data, "observed", observed);
    hs_json_number(data, "expected", expected);
    hs_json_number(data, "p_value", exp(test.log_p));
    hs_json_number(data, "log10_p_value", test.log_p / G_LN10);
    hs_json_number(data, "p_less", exp(test.log_less));
    hs_json_number(data, "p_greater", exp(test.log_greater));
    hs_json_number(data, "confidence", confidence);
    hs_json_number(data, "low", interval.low);
    hs_json_number(data, "high", interval.high);
    hs_json_bool(data, "could_be_luck", not_significant);
}
