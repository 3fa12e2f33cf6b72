#include "analysis/validate/sample.h"

#include "analysis/checks/self_test.h"
#include "sim/run/shard.h"

/* Founders are independent, so many small herds serve as well as one that fills the memory. */
enum { HERD_SIZE = 100000 };

static void
add_check_data(const hs_review_t *self, const hs_self_test_t *test, bool passed, hs_node_t *check)
{
    hs_json_text(check, "pool", self->path);
    hs_json_text(check, "name", "drawn founders fit the exact table");
    hs_json_text(check, "verdict", passed ? "pass" : "fail");
    hs_json_count(check, "horses", test->founders);
    hs_json_count(check, "pairs", test->num_pairs);
    hs_json_number(check, "p_value", test->p_value);
    if (test->label != NULL) {
        hs_json_text(check, "worst_pair", test->label);
        hs_json_number(check, "observed", (double) test->count / (double) test->founders);
        hs_json_number(check, "expected", test->share);
    }
}

bool
hs_review_sample(const hs_review_t *self, const hs_validate_request_t *options, bool brief,
                 hs_progress_t *progress, hs_answer_t *answer, hs_node_t *check, bool *passed,
                 GError **error)
{
    uint64_t herds = (options->founders + HERD_SIZE - 1) / HERD_SIZE;
    uint32_t size = (uint32_t) MAX((options->founders + herds - 1) / herds, 2);
    g_autoptr(hs_scenario_t) scenario =
        hs_scenario_of_pool(self->catalogue, self->pool, size, 0, herds);
    g_autoptr(hs_model_t) model = hs_model_new(scenario, options->seed, error);
    if (model == NULL) {
        return false;
    }
    hs_totals_t totals = hs_simulate(model, &(hs_thread_options_t){ .progress = progress });
    hs_self_test_t test = hs_self_test(model, totals, 0);
    hs_totals_clear(&totals);
    *passed = test.p_value >= HS_SELF_TEST_ALPHA && test.founders >= options->founders;
    add_check_data(self, &test, *passed, check);
    if (!*passed || !brief) {
        hs_answer_heading(answer, "Drawn founders of %s", self->pool->name);
    }
    if (!*passed) {
        g_autofree char *text = test.label != NULL ? hs_self_test_text(&test) : NULL;
        hs_answer_say(answer, "Fail. %s", text != NULL ? text : "They could not be drawn.");
    } else if (!brief && test.num_pairs == 0) {
        hs_answer_say(answer, "Every gene is default/default, so there is nothing to test.");
    } else if (!brief) {
        hs_answer_say(answer, "Pass: %s drawn founders fit the exact table in all %zu pairs.",
                      hs_count_text(test.founders).text, test.num_pairs);
    }
    return true;
}
