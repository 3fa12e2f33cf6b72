#include "analysis/summary/verdicts.h"

#include "analysis/summary/point_name.h"
#include "core/catalogue/gene_words.h"
#include "core/text/strings.h"

enum { MOST_NAMED = 3 };

/* For a file of 0.1.0 it is what the interval implies, which errs on the large side. */
double
hs_check_error(const hs_herd_view_t *view, size_t check)
{
    const hs_array_t *errors = hs_view_array(view, HS_DATA_CHECK_ERROR);
    const double errors_in_interval = 6.6;
    double width = hs_view_array(view, HS_DATA_CHECK_HIGH)->numbers[check] -
                   hs_view_array(view, HS_DATA_CHECK_LOW)->numbers[check];
    return errors->size > 0 ? errors->numbers[check] : width / errors_in_interval;
}

GArray *
hs_stored_checks(hs_results_t *results)
{
    GArray *list = g_array_new(false, false, sizeof(hs_stored_check_t));
    for (size_t point = 0; point < results->study->points->len; point++) {
        hs_herd_view_t view = hs_view(results, point, 0);
        for (size_t i = 0; i < view.scenario->checks->len; i++) {
            const hs_check_t *check = hs_scenario_check(view.scenario, i);
            const char *word = hs_view_array(&view, HS_DATA_CHECK_VERDICT)->texts[i];
            hs_stored_check_t stored = { hs_view(results, point, check->herd), .check = check,
                                         .name = check->name };
            stored.explanation = hs_view_array(&view, HS_DATA_CHECK_EXPLANATION)->texts[i];
            stored.verdict = g_str_equal(word, hs_verdict_names[HS_PASS])   ? HS_PASS
                             : g_str_equal(word, hs_verdict_names[HS_FAIL]) ? HS_FAIL
                                                                            : HS_INCONCLUSIVE;
            for (size_t k = 0; k < HS_NUM_CHECK_NUMBERS; k++) {
                stored.numbers[k] = hs_view_array(&view, hs_check_datasets[k])->numbers[i];
            }
            stored.error = hs_check_error(&view, i);
            g_array_append_val(list, stored);
        }
        for (char **fault = hs_view_array(&view, HS_DATA_SELF_TEST)->texts; *fault != NULL;
             fault++) {
            hs_stored_check_t stored = { view, NULL, "the founders match their pool", *fault,
                                         .verdict = HS_FAIL };
            g_array_append_vals(list, &stored, **fault != '\0');
        }
    }
    return list;
}

/* "horses that carry bay (A), among ..." */
static char *
counted_text(const hs_check_t *check)
{
    GString *text = g_string_new("");
    if (check->kind == HS_CHECK_SHARE) {
        g_string_printf(text, "horses that %s", check->share->words);
    } else if (check->kind == HS_CHECK_ALLELE) {
        g_autofree char *gene = hs_gene_exact_words(check->gene);
        g_string_printf(text, "copies of the %s gene that are %s", gene,
                        check->gene->alleles[check->allele]);
    } else if (check->kind == HS_CHECK_LOST) {
        g_autofree char *allele = hs_allele_words(check->gene, check->allele);
        g_string_printf(text, "herds with no copy of %s", allele);
    } else {
        g_autofree char *gene = hs_gene_exact_words(check->gene);
        g_string_printf(text, "%s with two different copies of the %s gene",
                        check->gene->sex_linked ? "mares" : "horses", gene);
    }
    if (check->among != NULL) {
        g_string_append_printf(text, ", among horses that %s", check->among->words);
    }
    return g_string_free(text, false);
}

char *
hs_check_title(const hs_stored_check_t *self)
{
    g_autofree char *point = hs_point_text(self->view.results->study, self->view.point);
    return g_strdup_printf(*point != '\0' ? "%s (%s)" : "%s%s", self->name, point);
}

char *
hs_check_finding(const hs_stored_check_t *self)
{
    const double *numbers = self->numbers;
    g_autofree char *counted = counted_text(self->check);
    GString *text = g_string_new("");
    g_string_printf(text, "In generation %u", self->check->generation);
    if (self->view.scenario->num_herds > 1) {
        g_string_append_printf(text, " of %s", self->view.own->name);
    }
    g_string_append_printf(text, ", %s: ", counted);
    if (numbers[HS_CHECK_TOTAL] > 0) {
        hs_phrase_t counts =
            hs_phrase(" (%s of %s)", hs_count_text((uint64_t) numbers[HS_CHECK_COUNT]).text,
                      hs_count_text((uint64_t) numbers[HS_CHECK_TOTAL]).text);
        hs_estimate_t seen = { numbers[HS_CHECK_OBSERVED], self->error };
        /* Or "60% seen (25 of 40)" would read as a slip of arithmetic. */
        bool rough = self->verdict != HS_PASS && !g_str_equal(hs_known_percent_text(seen).text,
                                                              hs_percent_text(seen.value).text);
        g_string_append_printf(text, "%s%s seen%s, ", rough ? "about " : "",
                               hs_known_share_text(seen).text,
                               self->verdict == HS_PASS ? "" : counts.text);
    }
    g_string_append_printf(text, "%s expected.", hs_share_text(numbers[HS_CHECK_EXPECTED]).text);
    return g_string_free(text, false);
}

static void
add_data(const hs_stored_check_t *self, hs_node_t *data)
{
    hs_json_text(data, "name", self->name);
    hs_json_text(data, "verdict", hs_verdict_names[self->verdict]);
    if (self->check != NULL) {
        for (size_t k = 0; k < HS_NUM_CHECK_NUMBERS; k++) {
            hs_json_number(data, strchr(hs_datasets[hs_check_datasets[k]].name, '/') + 1,
                           self->numbers[k]);
        }
        hs_json_error(data, "observed", self->error);
        g_autofree char *counted = counted_text(self->check);
        hs_json_count(data, "generation", self->check->generation);
        hs_json_text(data, "herd", self->view.own->name);
        hs_json_count(data, "point", self->view.point);
        hs_json_text(data, "counts", counted);
    }
    hs_json_text(data, "explanation", self->explanation);
}

static void
describe_check(const hs_stored_check_t *self, hs_answer_t *answer)
{
    if (self->check == NULL) {
        hs_answer_item(answer, "FAIL: %s", self->explanation);
        return;
    }
    g_autofree char *verdict = g_ascii_strup(hs_verdict_names[self->verdict], -1);
    g_autofree char *title = hs_check_title(self);
    g_autofree char *finding = hs_check_finding(self);
    /* "0% expected" that passes by `at_most` has not shown that there are none. */
    bool says_all =
        self->verdict == HS_PASS && (self->numbers[HS_CHECK_TOLERANCE] > 0 ||
                                     self->numbers[HS_CHECK_LOW] == self->numbers[HS_CHECK_HIGH]);
    hs_answer_item(answer, "%s: %s. %s%s%s", verdict, title, finding, says_all ? "" : " ",
                   says_all ? "" : self->explanation);
}

static hs_verdicts_t
count_verdicts(const GArray *checks)
{
    hs_verdicts_t counts = { { 0 } };
    for (size_t i = 0; i < checks->len; i++) {
        counts.verdicts[g_array_index(checks, hs_stored_check_t, i).verdict]++;
    }
    return counts;
}

hs_verdicts_t
hs_describe_checks(hs_results_t *results, hs_output_t to)
{
    g_autoptr(GArray) checks = hs_stored_checks(results);
    hs_verdicts_t counts = count_verdicts(checks);
    if (checks->len > 0) {
        hs_answer_heading(to.answer, "Checks: %zu passed, %zu failed, %zu inconclusive",
                          counts.verdicts[HS_PASS], counts.verdicts[HS_FAIL],
                          counts.verdicts[HS_INCONCLUSIVE]);
    }
    hs_node_t *list = hs_json_list(to.data, "checks");
    if (checks->len > 0 && counts.verdicts[HS_PASS] == checks->len) {
        hs_answer_mark_details(to.answer, to.answer->parts->len - 1);
    }
    /* The brief explains the first few failures, or else the first that is not settled. */
    hs_verdict_t worst = counts.verdicts[HS_FAIL] > 0 ? HS_FAIL : HS_INCONCLUSIVE;
    size_t explained = 0;
    HS_FOR_EACH (const hs_stored_check_t, check, checks) {
        add_data(check, hs_json_map(list, NULL));
        describe_check(check, to.answer);
        if (check->verdict != worst || ++explained > (worst == HS_FAIL ? MOST_NAMED : 1)) {
            hs_answer_mark_details(to.answer, to.answer->parts->len - 1);
        }
    }
    return counts;
}

/* "'a', 'b' and 3 more" */
static char *
names_with(const GArray *checks, hs_verdict_t verdict)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
    HS_FOR_EACH (const hs_stored_check_t, check, checks) {
        g_autofree char *name = g_strdup_printf("'%s'", check->name);
        if (check->verdict == verdict) {
            hs_strings_add_once(names, name);
        }
    }
    return hs_few_text(names, MOST_NAMED);
}

void
hs_describe_checks_headline(hs_results_t *results, hs_answer_t *answer)
{
    g_autoptr(GArray) checks = hs_stored_checks(results);
    hs_verdicts_t counts = count_verdicts(checks);
    size_t total = checks->len;
    if (total > 0 && counts.verdicts[HS_PASS] == total) {
        hs_phrase_t all = hs_phrase("All %zu checks", total);
        hs_answer_item(answer, "%s passed.",
                       total == 1   ? "The check"
                       : total == 2 ? "Both checks"
                                    : all.text);
    }
    for (hs_verdict_t verdict = HS_FAIL; verdict <= HS_INCONCLUSIVE; verdict++) {
        if (counts.verdicts[verdict] > 0) {
            g_autofree char *names = names_with(checks, verdict);
            hs_phrase_t some = hs_phrase("%zu of %zu checks", counts.verdicts[verdict], total);
            hs_answer_item(answer, "%s %s: %s.", total == 1 ? "The check" : some.text,
                           verdict == HS_FAIL ? "failed" : "could not be settled", names);
        }
    }
}
