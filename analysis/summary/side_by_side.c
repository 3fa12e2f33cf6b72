#include "analysis/summary/side_by_side.h"

#include "analysis/diversity/overall.h"
#include "analysis/summary/estimates.h"
#include "analysis/summary/looks.h"
#include "analysis/summary/programme.h"
#include "analysis/summary/setting.h"

enum {
    LONGEST_NAME = 32,
    MOST_IN_SENTENCE = 4,
    BRIEF_ROWS = 6,
    BRIEF_COLUMNS = 5,
    MOST_COLOURS = 8
};

void
hs_describe_shared_setting(const hs_comparison_t *self, hs_answer_t *answer)
{
    uint64_t fewest = UINT64_MAX, most = 0;
    HS_FOR_EACH (const hs_compared_t, row, self->rows) {
        fewest = MIN(fewest, row->view.scenario->replicates);
        most = MAX(most, row->view.scenario->replicates);
    }
    size_t count = self->swept ? hs_comparison_row(self, 0)->view.results->study->points->len
                               : self->rows->len;
    g_autofree char *shared = hs_clauses_text(self->shared, self->shared, true);
    g_autofree char *text = g_strdup_printf("%s %s%s%s%s%s", hs_count_text(count).text,
                                            self->swept ? "variant" : "herd", hs_plural(count),
                                            self->swept ? " of one scenario" : " side by side",
                                            *shared != '\0' ? ". In each: " : "", shared);
    hs_describe_averaging(text, fewest, most, answer);
}

/* Whether the points can name every row, and stay short. */
static bool
has_short_names(const hs_comparison_t *self)
{
    HS_FOR_EACH (const hs_compared_t, row, self->rows) {
        if (g_utf8_strlen(row->name, -1) > LONGEST_NAME) {
            return false;
        }
    }
    return true;
}

/* "3% (cob)", or "0.003% (cob; seen in only 12 horses)". Free with g_free. */
static char *
named_value_text(const hs_compared_t *row, const hs_metric_t *column)
{
    GString *text = g_string_new("");
    g_string_printf(text, "%s (%s)", hs_comparison_text(row, column).text, row->name);
    hs_append_basis(text, hs_comparison_metric(row, column)->basis);
    return g_string_free(text, false);
}

/* "3% (cob) and 5% (fen)", "from 3% (cob) to 9% (moor)", or if they end `alike`, "3% in each". Long
 * names are left to the tables. */
static char *
values_text(const hs_comparison_t *self, const hs_metric_t *column, bool *alike)
{
    g_autoptr(GPtrArray) values = g_ptr_array_new_with_free_func(g_free);
    const hs_compared_t *ends[2] = { NULL, NULL };
    HS_FOR_EACH (const hs_compared_t, row, self->rows) {
        double value = hs_comparison_value(row, column);
        if (!isnan(value)) {
            ends[0] =
                ends[0] != NULL && hs_comparison_value(ends[0], column) <= value ? ends[0] : row;
            ends[1] =
                ends[1] != NULL && hs_comparison_value(ends[1], column) >= value ? ends[1] : row;
            g_ptr_array_add(values, named_value_text(row, column));
        }
    }
    g_assert(ends[0] != NULL && ends[1] != NULL);
    hs_phrase_t low = hs_comparison_text(ends[0], column),
                high = hs_comparison_text(ends[1], column);
    hs_phrase_t some = hs_phrase(" (for %u of the %u)", values->len, self->rows->len);
    bool all = values->len == self->rows->len;
    bool read_alike = g_str_equal(low.text, high.text);
    /* Figures that only luck parts may still be rounded apart. */
    hs_estimate_t gap = hs_estimate_difference(hs_comparison_metric(ends[1], column)->figure,
                                               hs_comparison_metric(ends[0], column)->figure);
    *alike = read_alike || gap.value < 2 * gap.error;
    bool named = has_short_names(self);
    if (read_alike && (all || !named || values->len > MOST_IN_SENTENCE)) {
        return g_strconcat(low.text, all ? " in each" : some.text, NULL);
    }
    if (!named) {
        return g_strdup_printf("from %s to %s%s", low.text, high.text, all ? "" : some.text);
    }
    g_autofree char *lowest = named_value_text(ends[0], column);
    g_autofree char *highest = named_value_text(ends[1], column);
    return values->len <= MOST_IN_SENTENCE
               ? hs_few_text(values, values->len)
               : g_strdup_printf("from %s to %s%s", lowest, highest, all ? "" : some.text);
}

bool
hs_metric_differs(const hs_comparison_t *self, const hs_metric_t *column)
{
    bool alike = true;
    g_free(values_text(self, column, &alike));
    return !alike;
}

/* A sweep can change what a goal or trait means, and then only the title holds for all. */
static const char *
shared_subject(const hs_comparison_t *self, const hs_metric_t *column)
{
    HS_FOR_EACH (const hs_compared_t, row, self->rows) {
        const hs_metric_t *own = hs_comparison_metric(row, column);
        if (own != NULL && g_strcmp0(own->subject, column->subject) != 0) {
            return column->title;
        }
    }
    return column->subject;
}

static void
end_point(GString *point, hs_answer_t *answer)
{
    if (point->len > 0) {
        hs_answer_claim(answer, false, "%s", point->str + 1);
    }
    g_string_truncate(point, 0);
}

/* The colours of all rows, each by the most that any row has of it. */
static GArray *
rank_colours(const hs_comparison_t *self)
{
    GArray *colours = g_array_new(false, false, sizeof(hs_herd_look_t));
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    HS_FOR_EACH (const hs_compared_t, row, self->rows) {
        HS_FOR_EACH (const hs_herd_look_t, colour, row->colours) {
            g_array_append_vals(colours, colour, g_hash_table_add(seen, (char *) colour->name));
        }
    }
    HS_FOR_EACH (hs_herd_look_t, colour, colours) {
        HS_FOR_EACH (const hs_compared_t, row, self->rows) {
            colour->weight = fmax(colour->weight, hs_comparison_colour(row, colour->name).value);
        }
    }
    hs_rank_looks(colours);
    return colours;
}

/* Tells the colour whose share differs most between two rows, if that is beyond the luck of so
 * many colours and rows. */
static bool
describe_colour_apart(const hs_comparison_t *self, hs_answer_t *answer)
{
    g_autoptr(GArray) colours = rank_colours(self);
    double widest = 0;
    g_autofree char *text = NULL;
    HS_FOR_EACH (const hs_herd_look_t, colour, colours) {
        hs_estimate_t low = { INFINITY, 0 }, high = { -INFINITY, 0 };
        const char *low_name = NULL, *high_name = NULL;
        HS_FOR_EACH (const hs_compared_t, row, self->rows) {
            hs_estimate_t share = hs_comparison_colour(row, colour->name);
            if (share.value < low.value) {
                low = share, low_name = row->name;
            }
            if (share.value > high.value) {
                high = share, high_name = row->name;
            }
        }
        hs_estimate_t gap = hs_estimate_difference(high, low);
        if (gap.value > widest && !(gap.value < 4 * gap.error)) {
            widest = gap.value;
            g_free(text);
            text = g_strdup_printf("%s ends at %s (%s) against %s (%s)", colour->name,
                                   hs_known_percent_text(high).text, high_name,
                                   hs_known_percent_text(low).text, low_name);
        }
    }
    if (text != NULL) {
        hs_answer_item(answer, "They differ in colour: %s.", text);
    }
    return text != NULL;
}

static void
describe_likeness(const hs_comparison_t *self, hs_answer_t *answer)
{
    bool few = false;
    HS_FOR_EACH (const hs_compared_t, row, self->rows) {
        few |= row->view.scenario->replicates < HS_ENOUGH_HERDS;
    }
    hs_answer_item(answer,
                   "No clear difference shows in their colours, the foals that they lose or the "
                   "share of their variety that they keep%s. To compare a marking or a gene, name "
                   "it under 'traits'.",
                   few ? ", though so few replicates can hide a large one" : "");
}

void
hs_describe_differences(const hs_comparison_t *self, hs_answer_t *answer)
{
    size_t before = answer->parts->len;
    g_autoptr(GString) point = g_string_new("");
    HS_FOR_EACH_POINTER (const hs_metric_t, column, self->columns) {
        if (!column->follows) {
            end_point(point, answer);
        }
        bool alike = true;
        g_autofree char *values =
            column->subject != NULL ? values_text(self, column, &alike) : NULL;
        if (!alike || column->is_asked) {
            g_string_append_printf(point, " %s: %s.", shared_subject(self, column), values);
        }
    }
    end_point(point, answer);
    if (answer->parts->len == before && !describe_colour_apart(self, answer)) {
        describe_likeness(self, answer);
    }
}

hs_phrase_t
hs_variant_id(size_t row)
{
    return hs_phrase("herd%zu", row + 1);
}

static void
start_table(const hs_comparison_t *self, hs_answer_t *answer)
{
    hs_answer_table(answer, HS_NAMES(self->swept ? "Variant" : "Herd"));
    hs_answer_shorten(answer, BRIEF_ROWS);
}

static void
start_row(const hs_comparison_t *self, const hs_compared_t *row, hs_answer_t *answer)
{
    hs_answer_row(answer, HS_NAMES(row->name));
    hs_answer_link_row(answer, hs_variant_id((size_t) (row - hs_comparison_row(self, 0))).text);
}

void
hs_describe_programmes(const hs_comparison_t *self, hs_answer_t *answer)
{
    bool differ = false;
    HS_FOR_EACH (const hs_compared_t, row, self->rows) {
        differ |= row->clauses->len > self->shared->len;
    }
    if (!differ) {
        return;
    }
    start_table(self, answer);
    hs_answer_more_cells(answer, HS_NAMES("What it does"));
    HS_FOR_EACH (const hs_compared_t, row, self->rows) {
        g_autofree char *own = hs_clauses_text(row->clauses, self->shared, false);
        start_row(self, row, answer);
        hs_answer_more_cells(answer, HS_NAMES(*own != '\0' ? own : "nothing more"));
    }
}

static void
describe_table(const hs_comparison_t *self, const GPtrArray *columns, hs_answer_t *answer)
{
    start_table(self, answer);
    HS_FOR_EACH_POINTER (const hs_metric_t, column, columns) {
        hs_answer_more_cells(answer, HS_NAMES(column->title));
    }
    HS_FOR_EACH (const hs_compared_t, row, self->rows) {
        start_row(self, row, answer);
        HS_FOR_EACH_POINTER (const hs_metric_t, column, columns) {
            hs_answer_more_cells(answer, HS_NAMES(hs_comparison_text(row, column).text));
        }
    }
}

void
hs_describe_main_metrics(const hs_comparison_t *self, hs_answer_t *answer)
{
    g_autoptr(GPtrArray) columns = g_ptr_array_new();
    HS_FOR_EACH_POINTER (hs_metric_t, column, self->columns) {
        if (column->subject != NULL && hs_metric_differs(self, column) &&
            columns->len < BRIEF_COLUMNS) {
            g_ptr_array_add(columns, column);
        }
    }
    /* The points name every one of a few. */
    if (columns->len > 0 && (self->rows->len > MOST_IN_SENTENCE || !has_short_names(self))) {
        describe_table(self, columns, answer);
        hs_answer_mark_brief(answer, answer->parts->len - 1);
    }
}

void
hs_describe_metrics(const hs_comparison_t *self, hs_metric_topic_t topic, hs_answer_t *answer)
{
    static const char *const texts[][2] = {
        [HS_OF_GOAL] = { "Whether and when each reaches the goal",
                         "Half of the herds are there within those generations and foals, and with "
                         "bad luck 19 in 20. A blank means that too few got there in this run." },
        [HS_OF_COST] = { "What each costs one herd",
                         "These are of the whole run, which goes on after any goal. Foals bred are "
                         "all that were conceived, the lost and the sold among them." },
        [HS_OF_HERD] = { "How each ends",
                         "Shares of horses are of the herds left at the last generation, and "
                         "shares of herds are of all that started. Variety is how often two copies "
                         "of a gene in one herd differ, against how often they did at the start." },
    };
    g_autoptr(GPtrArray) columns = g_ptr_array_new();
    HS_FOR_EACH_POINTER (hs_metric_t, column, self->columns) {
        if (column->topic == topic) {
            g_ptr_array_add(columns, column);
        }
    }
    if (columns->len > 0) {
        hs_answer_heading(answer, "%s", texts[topic][0]);
        describe_table(self, columns, answer);
        hs_answer_say(answer, "%s", texts[topic][1]);
    }
}

void
hs_describe_compared_colours(const hs_comparison_t *self, hs_answer_t *answer)
{
    g_autoptr(GArray) colours = rank_colours(self);
    if (colours->len == 0) {
        return;
    }
    bool cut = colours->len > MOST_COLOURS;
    g_array_set_size(colours, cut ? MOST_COLOURS - 1 : colours->len);
    hs_answer_heading(answer, "Their commonest colours at the end");
    start_table(self, answer);
    HS_FOR_EACH (const hs_herd_look_t, colour, colours) {
        hs_answer_more_cells(answer, HS_NAMES(colour->name));
    }
    hs_answer_more_cells(answer, cut ? HS_NAMES("rarer ones") : NULL);
    HS_FOR_EACH (const hs_compared_t, row, self->rows) {
        hs_estimate_t listed = { 0 };
        start_row(self, row, answer);
        HS_FOR_EACH (const hs_herd_look_t, colour, colours) {
            hs_estimate_t share = hs_comparison_colour(row, colour->name);
            hs_answer_more_cells(
                answer, HS_NAMES(isnan(share.value) ? "" : hs_known_percent_text(share).text));
            listed = hs_estimate_either(listed, share);
        }
        hs_estimate_t rest = { 1 - listed.value, listed.error };
        hs_answer_more_cells(answer,
                             HS_NAMES(isnan(rest.value) ? "" : hs_known_percent_text(rest).text));
    }
}

static hs_phrase_t
fst_text(hs_estimate_t fst)
{
    return hs_known_number_text((hs_estimate_t){ fmax(fst.value, 0), fst.error }, 3);
}

void
hs_describe_distance(const hs_comparison_t *self, hs_output_t to)
{
    const hs_herd_view_t *view = &hs_comparison_row(self, 0)->view;
    const hs_array_t *stored = hs_view_array(view, HS_DATA_FST);
    if (self->swept || stored->size == 0) {
        return;
    }
    hs_estimate_t fst[2] = { hs_fst_estimate(view, 0),
                             hs_fst_estimate(view, view->num_records - 1) };
    hs_json_estimate(to.data, "fst_start", fst[0]);
    hs_json_estimate(to.data, "fst_end", fst[1]);
    if (isfinite(fst[1].value)) {
        hs_phrase_t start = hs_phrase(", from %s among the founders", fst_text(fst[0]).text);
        hs_answer_say(
            to.answer,
            "How far apart the herds are (Fst): %s at the end%s. That is the share of all their "
            "variety that lies between herds, not within them. It is 0 if they are alike, and 1 "
            "only if none has any variety left inside it.",
            fst_text(fst[1]).text, isfinite(fst[0].value) ? start.text : "");
    }
}
