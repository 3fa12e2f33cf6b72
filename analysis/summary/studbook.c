#include "analysis/summary/studbook.h"

static const hs_mating_system_t *
mating_of(const hs_compared_t *row)
{
    return hs_herd_regime(row->view.own, 1)->mating;
}

/* The one row that is bred by least kinship, if the rows differ in their mating and no more. Where
 * herds end early, those that are left are not a fair sample. */
static const hs_compared_t *
find_studbook(const hs_comparison_t *self)
{
    const hs_compared_t *first = hs_comparison_row(self, 0), *found = NULL;
    HS_FOR_EACH (const hs_compared_t, row, self->rows) {
        if (row->clauses->len != self->shared->len + 1 ||
            row->view.scenario->generations != first->view.scenario->generations ||
            hs_comparison_value(row, &(hs_metric_t){ .key = "ended" }) > 0) {
            return NULL;
        }
        for (const hs_compared_t *earlier = first; earlier < row; earlier++) {
            if (mating_of(earlier) == mating_of(row)) {
                return NULL;
            }
        }
        found = mating_of(row)->by_kinship ? row : found;
    }
    return found;
}

static hs_estimate_t
variety_lost(const hs_compared_t *row)
{
    hs_estimate_t kept =
        hs_comparison_metric(row, &(hs_metric_t){ .key = "diversity_kept" })->figure;
    return (hs_estimate_t){ 1 - kept.value, kept.error };
}

/* The share of the other's loss that the studbook is spared. NaN unless both losses and their
 * difference are beyond luck. */
static hs_estimate_t
share_saved(hs_estimate_t own, hs_estimate_t other)
{
    double ratio = own.value / other.value;
    hs_estimate_t saved = { 1 - ratio, hypot(own.error, ratio * other.error) / other.value };
    bool is_sure =
        own.value > 3 * own.error && other.value > 3 * other.error && saved.value > 3 * saved.error;
    return is_sure ? saved : (hs_estimate_t){ NAN, NAN };
}

void
hs_describe_variety_saved(const hs_comparison_t *comparison, hs_output_t to)
{
    const hs_compared_t *studbook = find_studbook(comparison);
    if (studbook == NULL) {
        return;
    }
    hs_node_t *data = hs_json_map(to.data, "variety_saved");
    g_autoptr(GPtrArray) parts = g_ptr_array_new_with_free_func(g_free);
    HS_FOR_EACH (const hs_compared_t, row, comparison->rows) {
        hs_estimate_t saved = share_saved(variety_lost(studbook), variety_lost(row));
        if (!isnan(saved.value)) {
            hs_json_estimate(data, mating_of(row)->name, saved);
            g_ptr_array_add(
                parts, g_strdup_printf("%s %s bred %s", hs_known_percent_text(saved).text,
                                       parts->len == 0 ? "of the variety that a herd loses when"
                                                       : "of what it loses when",
                                       mating_of(row)->words));
        }
    }
    if (parts->len > 0) {
        g_autofree char *list = hs_few_text(parts, parts->len);
        hs_answer_item(to.answer, "Breeding by least kinship saves about %s.", list);
    }
}
