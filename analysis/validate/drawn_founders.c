#include "analysis/validate/drawn_founders.h"

#include "analysis/checks/self_test.h"
#include "sim/run/shard.h"

/* Founders are independent, so many small herds serve as well as one that fills the memory. */
enum { HERD_SIZE = 100000 };

static void
add_check_data(const char *path, const hs_self_test_t *test, bool passed, hs_node_t *check)
{
    hs_json_text(check, "pool", path);
    hs_json_text(check, "name", "drawn founders fit the exact table");
    hs_json_text(check, "verdict", passed ? "pass" : "fail");
    hs_json_count(check, "horses", test->founders);
    hs_json_count(check, "pairs", test->num_pairs);
    hs_json_number(check, "p_value", test->p_value);
    if (test->label != NULL) {
        hs_json_text(check, "worst_pair", test->label);
        hs_json_estimate(check, "observed",
                         hs_binomial_estimate((double) test->count, (double) test->founders));
        hs_json_number(check, "expected", test->share);
    }
}

bool
hs_test_drawn_founders(hs_founder_test_t *self, const hs_review_t *review, GError **error)
{
    hs_answer_t *answer = self->answer;
    uint64_t herds = (self->founders + HERD_SIZE - 1) / HERD_SIZE;
    uint32_t size = (uint32_t) MAX((self->founders + herds - 1) / herds, 2);
    g_autoptr(hs_scenario_t) scenario =
        hs_scenario_of_pool(review->catalogue, review->pool, size, 0, herds);
    g_autoptr(hs_model_t) model = hs_model_new(scenario, self->seed, error);
    if (model == NULL) {
        return false;
    }
    hs_totals_t totals = hs_simulate(model, &(hs_thread_options_t){ .progress = self->progress });
    hs_self_test_t test = hs_self_test(model, totals, 0);
    hs_totals_clear(&totals);
    bool passed = self->passed =
        test.p_value >= HS_SELF_TEST_ALPHA && test.founders >= self->founders;
    add_check_data(review->path, &test, passed, hs_json_map(self->checks, NULL));
    size_t start = answer->parts->len;
    if (!passed || !self->brief) {
        hs_answer_heading(answer, "Drawn founders of %s", review->pool->name);
    }
    if (!passed) {
        g_autofree char *text = test.label != NULL ? hs_self_test_text(&test) : NULL;
        hs_answer_say(answer, "Fail. %s", text != NULL ? text : "They could not be drawn.");
    } else if (!self->brief && test.num_pairs == 0) {
        hs_answer_say(answer, "Every gene is default/default, so there is nothing to test.");
    } else if (!self->brief) {
        hs_answer_say(answer, "Pass: %s drawn founders fit the exact table in all %zu pairs.",
                      hs_count_text(test.founders).text, test.num_pairs);
    }
    if (passed) {
        hs_answer_mark_details(answer, start);
    }
    return true;
}
