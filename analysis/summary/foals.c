#include "analysis/summary/foals.h"

#include "analysis/summary/looks.h"
#include "core/horse/phenotype.h"

typedef double number_at_t(const hs_herd_view_t *view, hs_dataset_t dataset, size_t when,
                           size_t label);

static double
conceived_at(const hs_herd_view_t *view, number_at_t *number, size_t when)
{
    const hs_array_t *stages = hs_view_array(view, HS_DATA_CAUSE_STAGE);
    double conceived = number(view, HS_DATA_TOTAL_BORN, when, 0);
    for (size_t cause = 0; cause < stages->size; cause++) {
        if (strcmp(stages->texts[cause], "conception") == 0 &&
            !hs_view_is_infertility(view, cause)) {
            conceived += number(view, HS_DATA_LOST_BY_GENE, when, cause);
        }
    }
    return conceived;
}

double
hs_view_conceived(const hs_herd_view_t *view, size_t record)
{
    return conceived_at(view, hs_view_number, record);
}

/* The first and last steps that hold foals. */
static void
foal_steps(const hs_herd_view_t *view, size_t steps[2])
{
    steps[0] = steps[1] = 0;
    for (size_t step = 1; step < hs_view_steps(view); step++) {
        if (conceived_at(view, hs_view_step_number, step) > 0) {
            steps[0] = steps[0] > 0 ? steps[0] : step;
            steps[1] = step;
        }
    }
}

hs_lost_foals_t
hs_view_lost_foals(const hs_herd_view_t *view, const hs_stored_foals_t *kept)
{
    hs_estimate_t failed = hs_foals_estimate(kept, HS_FAILED_MATINGS, HS_MATINGS);
    hs_estimate_t early = hs_foals_estimate(kept, HS_AT_CONCEPTION, HS_CONCEPTIONS);
    hs_estimate_t late = hs_foals_estimate(kept, HS_AT_BIRTH, HS_CONCEPTIONS);
    hs_lost_foals_t lost = hs_lost_foals(failed.value, early.value, late.value);
    lost.errors.not_conceived = failed.error;
    lost.errors.at_conception = early.error;
    lost.errors.at_birth = late.error;
    lost.errors.lost = hs_foals_estimate(kept, HS_LOST_FOALS, HS_CONCEPTIONS).error;
    const hs_array_t *keys = hs_view_array(view, HS_AXIS_CAUSE);
    for (size_t cause = 0; cause < keys->size; cause++) {
        const char *key = keys->texts[cause];
        const hs_gene_t *gene = hs_catalogue_find(view->scenario->catalogue, key);
        hs_estimate_t share = hs_cause_estimate(kept, cause);
        hs_loss_t loss = hs_loss(
            key, gene, g_str_equal(hs_view_array(view, HS_DATA_CAUSE_STAGE)->texts[cause], "birth"),
            share.value);
        loss.error = share.error;
        loss.label = cause;
        g_array_append_vals(lost.causes, &loss,
                            loss.share > 0 && !hs_view_is_infertility(view, cause));
    }
    hs_sort_largest_first(lost.causes, hs_loss_t, share);
    return lost;
}

/* Each cause with its number of foals, and its rate in the first and the last that were bred. */
static void
list_causes(const hs_herd_view_t *view, hs_lost_foals_t *lost, hs_output_t to)
{
    size_t steps[2];
    foal_steps(view, steps);
    HS_FOR_EACH (hs_loss_t, loss, lost->causes) {
        uint64_t count = (uint64_t) hs_view_sum(view, HS_DATA_LOST_BY_GENE, loss->label);
        hs_phrase_t rates[2];
        for (int end = 0; end < 2; end++) {
            rates[end] = hs_known_share_text(hs_passing_rate(
                (hs_estimate_t){ loss->share, loss->error },
                hs_view_step_number(view, HS_DATA_LOST_BY_GENE, steps[end], loss->label),
                conceived_at(view, hs_view_step_number, steps[end])));
        }
        loss->details =
            g_strdupv((char **) HS_NAMES(hs_count_text(count).text, rates[0].text, rates[1].text));
    }
    hs_describe_loss_causes(
        lost, HS_NAMES("Foals", steps[1] > steps[0] ? "At first" : NULL, "At the end"),
        to.most_rows, to.answer);
}

static void
add_counts(const hs_stored_foals_t *kept, const hs_lost_foals_t *lost, hs_node_t *data)
{
    hs_json_tally(data, "born", hs_foal_count_estimate(kept, HS_BORN_FOALS));
    hs_json_tally(data, "sold", hs_foal_count_estimate(kept, HS_SOLD_FOALS));
    hs_json_tally(data, "lost_at_conception", hs_foal_count_estimate(kept, HS_AT_CONCEPTION));
    hs_json_tally(data, "lost_at_birth", hs_foal_count_estimate(kept, HS_AT_BIRTH));
    hs_json_tally(data, "not_conceived", hs_foal_count_estimate(kept, HS_FAILED_MATINGS));
    hs_node_t *counts = hs_json_map(data, "lost_by_gene");
    hs_node_t *errors = hs_json_map(data, "lost_by_gene_standard_error");
    HS_FOR_EACH (const hs_loss_t, loss, lost->causes) {
        /* A gene with pairs that are lethal at each stage is two causes. */
        hs_estimate_t sum = { 0 };
        HS_FOR_EACH (const hs_loss_t, stage, lost->causes) {
            if (g_str_equal(stage->key, loss->key)) {
                hs_estimate_t count = hs_cause_count_estimate(kept, stage->label);
                sum = (hs_estimate_t){ sum.value + count.value, hypot(sum.error, count.error) };
            }
        }
        hs_json_count(counts, loss->key, (uint64_t) sum.value);
        hs_json_number(errors, loss->key, sum.error);
    }
}

static char *
sold_text(const hs_herd_view_t *view, const hs_stored_foals_t *kept)
{
    hs_estimate_t sold = hs_foals_estimate(kept, HS_SOLD_FOALS, HS_BORN_FOALS);
    size_t steps[2];
    foal_steps(view, steps);
    hs_phrase_t rates[2];
    for (int end = 0; end < 2; end++) {
        rates[end] = hs_known_percent_text(
            hs_passing_rate(sold, hs_view_step_number(view, HS_DATA_TOTAL_SOLD, steps[end], 0),
                            hs_view_step_number(view, HS_DATA_TOTAL_BORN, steps[end], 0)));
    }
    hs_phrase_t trend = hs_phrase(": %s at first and %s at the end", rates[0].text, rates[1].text);
    char *text =
        g_strdup_printf("%s of the foals born were not of the kind to keep, and were sold%s.",
                        hs_seen_share_text(sold).text,
                        !g_str_equal(rates[0].text, rates[1].text) ? trend.text : "");
    text[0] = g_ascii_toupper(text[0]);
    return text;
}

void
hs_describe_foals(const hs_herd_view_t *view, hs_output_t to)
{
    double released = hs_view_number(view, HS_DATA_TOTAL_SOLD, 0, 0);
    double caught = hs_view_number(view, HS_DATA_TOTAL_HORSES, 0, 0);
    /* Herds that gave up have their own rate, and without their catch this one would be too low. */
    if (released > 0 && caught > 0 && hs_view_number(view, HS_DATA_GAVE_UP, 0, 0) == 0) {
        hs_answer_say(to.answer, "Of the horses looked at for founders, %s were worth catching.",
                      hs_seen_share_text(hs_binomial_estimate(caught, caught + released)).text);
    }
    hs_foals_t foals = hs_view_foals(view);
    g_autoptr(hs_stored_foals_t) kept = hs_stored_foals_new(view);
    g_auto(hs_lost_foals_t) lost = hs_view_lost_foals(view, kept);
    add_counts(kept, &lost, hs_json_map(to.data, "foals"));
    hs_lost_foals_add_data(&lost, to.data);
    if (foals.conceived == 0) {
        return;
    }
    if (foals.sold > 0) {
        g_autofree char *sold = sold_text(view, kept);
        hs_answer_say(to.answer, "%s", sold);
    }
    hs_phrase_t subject =
        hs_phrase("the %s foals conceived were", hs_count_text((uint64_t) foals.conceived).text);
    g_autofree char *text = hs_lost_foals_text(&lost, subject.text);
    g_autoptr(GPtrArray) unknown = hs_view_unknown_genes(view);
    if (text != NULL && unknown->len == 0) {
        text[0] = g_ascii_toupper(text[0]);
    }
    hs_answer_say(to.answer, "%s%s", unknown->len > 0 ? HS_BY_KNOWN_GENES : "",
                  text != NULL       ? text
                  : unknown->len > 0 ? "no foal was lost."
                                     : "No foal was lost.");
    hs_describe_failed_matings(&lost, to.answer);
    list_causes(view, &lost, to);
}

void
hs_describe_foals_headline(const hs_herd_view_t *view, bool in_doubt, hs_answer_t *answer)
{
    hs_foals_t foals = hs_view_foals(view);
    g_autoptr(hs_stored_foals_t) kept = hs_stored_foals_new(view);
    g_auto(hs_lost_foals_t) lost = hs_view_lost_foals(view, kept);
    g_autofree char *text = hs_lost_foals_text(&lost, "the foals conceived were");
    if (text != NULL) {
        hs_answer_claim(answer, in_doubt, "over the whole run, %s%s", text,
                        hs_few_seen_text(foals.at_conception + foals.at_birth, "lost foal").text);
    } else if (foals.conceived > 0) {
        hs_answer_claim(answer, in_doubt, "no foal was lost%s.",
                        view->scenario->replicates > 1 ? "" : " in this one herd");
    }
    if (foals.conceived > 0 && foals.sold > 0) {
        g_autofree char *sold = sold_text(view, kept);
        hs_answer_claim(answer, in_doubt, "%s", sold);
    }
}
