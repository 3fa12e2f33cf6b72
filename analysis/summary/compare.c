#include "analysis/summary/compare.h"

#include "analysis/summary/foals.h"
#include "analysis/summary/looks.h"

static const char *
joined(const hs_herd_view_t *view, const char *start, const char *end)
{
    g_autofree char *text = g_strconcat(start, end, NULL);
    return g_string_chunk_insert_const(view->results->keys, text);
}

static void
add_metric(GArray *metrics, const char *title, const char *key, bool is_share, bool always,
           double value)
{
    g_array_append_vals(metrics, &(hs_metric_t){ title, key, is_share, always, value }, 1);
}

/* All at the last generation, so that rows can be compared. */
static GArray *
measure_herd(const hs_herd_view_t *view, bool with_goal)
{
    GArray *metrics = g_array_new(false, false, sizeof(hs_metric_t));
    size_t end = view->num_records - 1;
    double replicates = (double) view->scenario->replicates;
    double living = hs_view_number(view, HS_DATA_LIVING, end, 0);
    hs_foals_t foals = hs_view_foals(view);
    add_metric(metrics, "Ended early", "ended", true, false,
               (hs_view_number(view, HS_DATA_DIED_OUT, end, 0) +
                hs_view_number(view, HS_DATA_GAVE_UP, end, 0)) /
                   replicates);
    add_metric(metrics, "Variety kept", "diversity_kept", true, true,
               living > 0 ? hs_view_diversity(view, end) / hs_view_diversity(view, view->first)
                          : NAN);
    add_metric(metrics, "Inbred", "inbreeding", true, true,
               hs_view_number(view, HS_DATA_NUMBER_MEAN, end, HS_NUMBER_INBREEDING));
    add_metric(metrics, "Foals lost", "foals_lost", true, false,
               (foals.at_conception + foals.at_birth) / foals.conceived);
    add_metric(metrics, "Foals sold", "foals_sold", true, false, foals.sold / foals.born);
    g_autoptr(GArray) traits = hs_view_looks(view, HS_TRAITS);
    HS_FOR_EACH (const hs_herd_look_t, trait, traits) {
        const char *name = trait->name;
        double holding = living - hs_view_number(view, HS_DATA_OUTCOME_LOST, end, trait->label);
        add_metric(metrics, joined(view, name, ": horses"), joined(view, "trait:", name), true,
                   true, hs_view_share(view, HS_OUTCOMES, end, trait->label));
        add_metric(metrics, joined(view, name, ": herds with any"),
                   joined(view, "herds_with:", name), true, true, holding / replicates);
    }
    if (with_goal && view->scenario->goal.selector != NULL &&
        view->scenario->goal.herd == view->herd) {
        add_metric(metrics, "Reach goal", "goal_reached", true, true, hs_view_goal_reached(view));
        add_metric(metrics, "Generations to goal", "goal_generations", false, true,
                   hs_view_goal_quantile(view, HS_DATA_GOAL_BY_GENERATION, 0.5));
        add_metric(metrics, "Foals to goal", "goal_foals", false, true,
                   hs_view_goal_quantile(view, HS_DATA_GOAL_BY_FOALS, 0.5));
    }
    return metrics;
}

hs_comparison_t *
hs_compare(hs_results_t *results)
{
    const hs_study_t *study = results->study;
    hs_comparison_t *self = g_new(hs_comparison_t, 1);
    *self = (hs_comparison_t){ g_array_new(false, false, sizeof(hs_compared_t)), g_ptr_array_new(),
                               false };
    g_autoptr(GHashTable) chosen = g_hash_table_new(g_str_hash, g_str_equal);
    for (size_t point = 0; point < study->points->len; point++) {
        const hs_scenario_t *scenario = study->points->pdata[point];
        self->names_herds |= scenario->num_herds > 1;
        for (size_t herd = 0; herd < scenario->num_herds; herd++) {
            hs_compared_t row = { hs_view(results, point, herd), NULL };
            row.metrics = measure_herd(&row.view, study->sweep_fields != NULL);
            g_array_append_val(self->rows, row);
            HS_FOR_EACH (hs_metric_t, metric, row.metrics) {
                if (isfinite(metric->value) && (metric->always || metric->value != 0) &&
                    g_hash_table_add(chosen, (char *) metric->key)) {
                    g_ptr_array_add(self->columns, metric);
                }
            }
        }
    }
    return self;
}

void
hs_comparison_free(hs_comparison_t *self)
{
    HS_FOR_EACH (hs_compared_t, row, self->rows) {
        g_array_unref(row->metrics);
    }
    g_array_unref(self->rows);
    g_ptr_array_unref(self->columns);
    g_free(self);
}

double
hs_comparison_value(const hs_compared_t *row, const hs_metric_t *column)
{
    HS_FOR_EACH (const hs_metric_t, metric, row->metrics) {
        if (g_str_equal(metric->key, column->key)) {
            return isfinite(metric->value) ? metric->value : NAN;
        }
    }
    return NAN;
}

hs_phrase_t
hs_comparison_text(const hs_compared_t *row, const hs_metric_t *column)
{
    double value = hs_comparison_value(row, column);
    return isnan(value)       ? (hs_phrase_t){ "" }
           : column->is_share ? hs_percent_text(value)
                              : hs_count_text((uint64_t) value);
}

char *
hs_point_text(const hs_study_t *study, size_t point)
{
    char **values = study->sweep_values->pdata[point];
    GString *text = g_string_new("");
    for (size_t i = 0; values[i] != NULL; i++) {
        g_string_append_printf(text, "%s%s %s", i > 0 ? ", " : "", study->sweep_fields[i],
                               values[i]);
    }
    return g_string_free(text, false);
}

char *
hs_comparison_name(const hs_comparison_t *self, const hs_compared_t *row)
{
    const hs_herd_view_t *view = &row->view;
    g_autofree char *point = hs_point_text(view->results->study, view->point);
    return self->names_herds
               ? g_strconcat(point, *point ? ", " : "", "Herd ", view->own->name, NULL)
               : g_strdup(point);
}

static void
add_data(const hs_compared_t *row, hs_node_t *data)
{
    HS_FOR_EACH (const hs_metric_t, metric, row->metrics) {
        hs_json_number(data, metric->key, metric->value);
    }
}

static void
describe_table(const hs_comparison_t *table, const hs_study_t *study, hs_answer_t *answer)
{
    hs_answer_table(answer, (const char *const *) study->sweep_fields);
    hs_answer_more_cells(answer, table->names_herds ? HS_NAMES("Herd") : NULL);
    HS_FOR_EACH_POINTER (const hs_metric_t, column, table->columns) {
        hs_answer_more_cells(answer, HS_NAMES(column->title));
    }
    HS_FOR_EACH (const hs_compared_t, row, table->rows) {
        hs_answer_row(answer, study->sweep_values->pdata[row->view.point]);
        hs_answer_more_cells(answer, table->names_herds ? HS_NAMES(row->view.own->name) : NULL);
        HS_FOR_EACH_POINTER (const hs_metric_t, column, table->columns) {
            hs_answer_more_cells(answer, HS_NAMES(hs_comparison_text(row, column).text));
        }
    }
    hs_answer_say(
        answer,
        "Shares of horses are at the last generation. Variety is how often two copies of a gene "
        "in one herd differ, against how often they did at the start.");
}

void
hs_describe_herds(const hs_herd_view_t *view, hs_output_t to)
{
    if (view->scenario->num_herds < 2 || view->results->study->sweep_fields != NULL) {
        return;
    }
    hs_answer_heading(to.answer, "The herds compared");
    g_autoptr(hs_comparison_t) table = hs_compare(view->results);
    hs_node_t *data = hs_json_map(to.data, "comparison");
    HS_FOR_EACH (const hs_compared_t, row, table->rows) {
        add_data(row, hs_json_map(data, row->view.own->name));
    }
    describe_table(table, view->results->study, to.answer);
    const hs_array_t *stored = hs_view_array(view, HS_DATA_FST);
    double fst[2] = { stored->size > 0 ? stored->numbers[0] : NAN,
                      stored->size > 0 ? stored->numbers[view->num_records - 1] : NAN };
    hs_json_number(to.data, "fst_start", fst[0]);
    hs_json_number(to.data, "fst_end", fst[1]);
    if (isfinite(fst[1])) {
        hs_phrase_t start = hs_phrase(", from %.3f among the founders", MAX(fst[0], 0));
        hs_answer_say(
            to.answer,
            "How far apart the herds are (Fst): %.3f at the end%s. That is the share of all their "
            "variety that lies between herds, not within them. It is 0 if they are alike, and 1 "
            "only if none has any variety left inside it.",
            MAX(fst[1], 0), isfinite(fst[0]) ? start.text : "");
    }
}

void
hs_describe_sweep(hs_results_t *results, hs_output_t to)
{
    const hs_study_t *study = results->study;
    if (study->sweep_fields == NULL) {
        return;
    }
    g_autoptr(hs_comparison_t) table = hs_compare(results);
    hs_node_t *points = hs_json_list(to.data, "points");
    hs_node_t *herds = NULL;
    HS_FOR_EACH (const hs_compared_t, row, table->rows) {
        if (row->view.herd == 0) {
            const char **values = study->sweep_values->pdata[row->view.point];
            hs_node_t *point = hs_json_map(points, NULL);
            hs_node_t *settings = hs_json_map(point, "settings");
            for (size_t i = 0; values[i] != NULL; i++) {
                hs_json_text(settings, study->sweep_fields[i], values[i]);
            }
            hs_json_count(point, "replicates", row->view.scenario->replicates);
            herds = hs_json_map(point, "herds");
        }
        hs_node_t *entry = hs_json_map(herds, row->view.own->name);
        g_auto(hs_lost_foals_t) lost = hs_view_lost_foals(&row->view);
        add_data(row, entry);
        hs_lost_foals_add_data(&lost, entry);
    }
    describe_table(table, study, to.answer);
}

void
hs_describe_sweep_headlines(hs_results_t *results, hs_answer_t *answer)
{
    enum { MOST_ITEMS = 6 };
    g_autoptr(hs_comparison_t) table = hs_compare(results);
    g_assert(table->rows->data != NULL);
    size_t said = 0;
    HS_FOR_EACH_POINTER (const hs_metric_t, column, table->columns) {
        const hs_compared_t *least = &g_array_index(table->rows, hs_compared_t, 0), *most = least;
        HS_FOR_EACH (const hs_compared_t, row, table->rows) {
            double value = hs_comparison_value(row, column);
            if (!isnan(value)) {
                least = hs_comparison_value(least, column) <= value ? least : row;
                most = hs_comparison_value(most, column) >= value ? most : row;
            }
        }
        hs_phrase_t low = hs_comparison_text(least, column);
        hs_phrase_t high = hs_comparison_text(most, column);
        if (!g_str_equal(low.text, high.text) && said++ < MOST_ITEMS) {
            g_autofree char *lowest = hs_comparison_name(table, least);
            g_autofree char *highest = hs_comparison_name(table, most);
            hs_answer_item(answer, "%s: from %s (%s) to %s (%s).", column->title, low.text, lowest,
                           high.text, highest);
        }
    }
    if (said == 0) {
        hs_answer_item(answer, "The variants end alike in all that is compared here.");
    }
}
