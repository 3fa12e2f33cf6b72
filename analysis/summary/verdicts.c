/* Each check's verdict, with what was seen and what was claimed. */
#include "analysis/summary/summary.h"
#include "core/text/share.h"

char *
hs_check_words(const hs_check_t *check)
{
    GString *text = g_string_new("");
    if (check->ask == HS_CHECK_SHARE) {
        g_string_printf(text, "horses that %s", check->share->words);
    } else if (check->ask == HS_CHECK_ALLELE) {
        g_string_printf(text, "copies of %s that are %s", check->gene->name,
                        check->gene->alleles[check->allele]);
    } else if (check->ask == HS_CHECK_LOST) {
        g_string_printf(text, "herds with no %s at %s", check->gene->alleles[check->allele],
                        check->gene->name);
    } else {
        g_string_printf(text, "%s with two different copies of %s",
                        check->gene->sex_linked ? "mares" : "horses", check->gene->name);
    }
    if (check->among != NULL) {
        g_string_append_printf(text, ", among horses that %s", check->among->words);
    }
    return g_string_free(text, false);
}

static double
check_number(const hs_herd_view_t *view, size_t index, hs_check_number_t number)
{
    return hs_view_array(view, hs_check_datasets[number])->numbers[index];
}

char *
hs_check_finding(const hs_herd_view_t *view, size_t index)
{
    const hs_check_t *check = hs_scenario_check(view->scenario, index);
    g_autofree char *words = hs_check_words(check);
    GString *text = g_string_new("");
    g_string_printf(text, "In generation %u", check->generation);
    if (view->scenario->num_herds > 1) {
        g_string_append_printf(text, " of %s", hs_scenario_herd(view->scenario, check->herd)->name);
    }
    g_string_append_printf(text, ", %s: ", words);
    double total = check_number(view, index, HS_CHECK_TOTAL);
    double seen = check_number(view, index, HS_CHECK_OBSERVED);
    double expected = check_number(view, index, HS_CHECK_EXPECTED);
    if (total > 0) {
        const char *verdict = hs_view_array(view, HS_DATA_CHECK_VERDICT)->texts[index];
        g_autofree char *counts = g_strdup_printf(
            " (%s of %s)", hs_count_text((uint64_t) check_number(view, index, HS_CHECK_COUNT)).text,
            hs_count_text((uint64_t) total).text);
        g_string_append_printf(text, "%s seen%s, ", hs_share_text(seen).text,
                               strcmp(verdict, hs_verdict_names[HS_PASS]) == 0 ? "" : counts);
    }
    g_string_append_printf(text, "%s expected.", hs_share_text(expected).text);
    return g_string_free(text, false);
}

static hs_verdict_t
describe_check(const hs_herd_view_t *view, size_t index, hs_output_t to)
{
    const hs_check_t *check = hs_scenario_check(view->scenario, index);
    const char *word = hs_view_array(view, HS_DATA_CHECK_VERDICT)->texts[index];
    const char *explanation = hs_view_array(view, HS_DATA_CHECK_EXPLANATION)->texts[index];
    g_autofree char *point = hs_point_text(view->results->study, view->point);
    g_autofree char *words = hs_check_words(check);
    hs_json_text(to.data, "name", check->name);
    hs_json_text(to.data, "verdict", word);
    for (hs_check_number_t number = 0; number < HS_NUM_CHECK_NUMBERS; number++) {
        hs_dataset_t set = hs_check_datasets[number];
        hs_json_number(to.data, strchr(hs_datasets[set].name, '/') + 1,
                       check_number(view, index, number));
    }
    hs_json_count(to.data, "generation", check->generation);
    hs_json_text(to.data, "herd", hs_scenario_herd(view->scenario, check->herd)->name);
    hs_json_count(to.data, "point", view->point);
    hs_json_text(to.data, "counts", words);
    hs_json_text(to.data, "explanation", explanation);

    g_autofree char *verdict = g_ascii_strup(word, -1);
    g_autofree char *finding = hs_check_finding(view, index);
    bool passes = strcmp(word, hs_verdict_names[HS_PASS]) == 0;
    /* "None expected" that passes by `at_most` has not shown that there are none. */
    bool says_all = passes && (check_number(view, index, HS_CHECK_TOLERANCE) > 0 ||
                               check_number(view, index, HS_CHECK_LOW) ==
                                   check_number(view, index, HS_CHECK_HIGH));
    hs_answer_item(to.answer, "%s: %s%s%s%s. %s%s%s", verdict, check->name, *point ? " (" : "",
                   point, *point ? ")" : "", finding, says_all ? "" : " ",
                   says_all ? "" : explanation);
    return passes                                         ? HS_PASS
           : strcmp(word, hs_verdict_names[HS_FAIL]) == 0 ? HS_FAIL
                                                          : HS_INCONCLUSIVE;
}

hs_verdicts_t
hs_describe_checks(hs_results_t *results, hs_output_t to)
{
    hs_verdicts_t counts = { { 0 } };
    hs_node_t *list = hs_json_list(to.data, "checks");
    g_autoptr(hs_answer_t) items = hs_answer_new();
    for (size_t point = 0; point < results->study->points->len; point++) {
        hs_herd_view_t view = hs_view(results, point, 0);
        for (size_t index = 0; index < view.scenario->checks->len; index++) {
            counts.verdicts[describe_check(&view, index,
                                           (hs_output_t){ items, hs_json_map(list, NULL), 0 })]++;
        }
        for (char **fault = hs_view_array(&view, HS_DATA_SELF_TEST)->texts; *fault != NULL;
             fault++) {
            if (**fault != '\0') {
                hs_node_t *data = hs_json_map(list, NULL);
                hs_json_text(data, "name", "the founders match their pool");
                hs_json_text(data, "verdict", hs_verdict_names[HS_FAIL]);
                hs_json_text(data, "explanation", *fault);
                hs_answer_item(items, "FAIL: %s", *fault);
                counts.verdicts[HS_FAIL]++;
            }
        }
    }
    if (items->parts->len > 0) {
        hs_answer_heading(to.answer, "Checks: %zu passed, %zu failed, %zu inconclusive",
                          counts.verdicts[HS_PASS], counts.verdicts[HS_FAIL],
                          counts.verdicts[HS_INCONCLUSIVE]);
        hs_answer_append(to.answer, items);
    }
    return counts;
}

/* "'a', 'b' and 3 more" of the checks in `list` with that verdict. */
static char *
names_with(const hs_node_t *list, hs_verdict_t verdict)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
    for (size_t i = 0; i < hs_node_size(list); i++) {
        const hs_node_t *check = hs_node_at(list, i);
        g_autofree char *name = g_strdup_printf("'%s'", hs_node_get(check, "name")->text);
        if (strcmp(hs_node_get(check, "verdict")->text, hs_verdict_names[verdict]) == 0 &&
            !g_ptr_array_find_with_equal_func(names, name, g_str_equal, NULL)) {
            g_ptr_array_add(names, g_steal_pointer(&name));
        }
    }
    return hs_few_text(names, 3);
}

void
hs_describe_checks_headline(hs_results_t *results, hs_answer_t *answer)
{
    g_autoptr(hs_answer_t) told = hs_answer_new();
    hs_verdicts_t counts = hs_describe_checks(results, (hs_output_t){ told, told->data, 0 });
    const hs_node_t *list = hs_node_get(told->data, "checks");
    size_t total = hs_node_size(list);
    if (total > 0 && counts.verdicts[HS_PASS] == total) {
        g_autofree char *all = g_strdup_printf("All %zu checks", total);
        hs_answer_item(answer, "%s passed.",
                       total == 1   ? "The check"
                       : total == 2 ? "Both checks"
                                    : all);
    }
    for (hs_verdict_t verdict = HS_FAIL; verdict <= HS_INCONCLUSIVE; verdict++) {
        if (counts.verdicts[verdict] > 0) {
            g_autofree char *names = names_with(list, verdict);
            g_autofree char *some =
                g_strdup_printf("%zu of %zu checks", counts.verdicts[verdict], total);
            hs_answer_item(answer, "%s %s: %s.", total == 1 ? "The check" : some,
                           verdict == HS_FAIL ? "failed" : "could not be settled", names);
        }
    }
}
