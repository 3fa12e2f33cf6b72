#include "analysis/summary/compare.h"

#include "analysis/diversity/effective_size.h"
#include "analysis/diversity/overall.h"
#include "analysis/summary/alleles.h"
#include "analysis/summary/foals.h"
#include "analysis/summary/goal.h"
#include "analysis/summary/looks.h"
#include "analysis/summary/point_name.h"
#include "analysis/summary/programme.h"
#include "analysis/summary/survival.h"
#include "core/catalogue/gene_words.h"
#include "core/system/process.h"
#include "sim/results/kept_text.h"
#include "sim/scenario/mutations.h"

/* Later traits give way to what the programmes cost. */
enum { LEADING_TRAITS = 2 };
/* Fewer are not worth waking the threads for. */
enum { MANY_POINTS = 8 };

static const hs_estimate_t UNKNOWN = { NAN, NAN };

#define add_metric(row, ...) g_array_append_vals((row)->metrics, &(hs_metric_t){ __VA_ARGS__ }, 1)

G_GNUC_PRINTF(2, 3)
static const char *
kept_text(const hs_herd_view_t *view, const char *format, ...)
{
    HS_FORMAT_ARGUMENTS(text, format);
    return hs_results_keep_text(view->results, text);
}

static void
measure_goal(hs_compared_t *row)
{
    const hs_herd_view_t *view = &row->view;
    if (hs_view_goal_counts(view, HS_DATA_GOAL_BY_GENERATION) == NULL) {
        return;
    }
    g_autofree char *goal = hs_goal_text(view->scenario->goal);
    add_metric(row, "goal_reached", "Reach the goal",
               kept_text(view, "The goal is for %s. Herds that reach it", goal), HS_OF_GOAL,
               HS_METRIC_SHARE, hs_goal_reached(view), .always = true, .is_asked = true);
    add_metric(row, "goal_generations", "Generations to the goal", "Half are there by generation",
               HS_OF_GOAL, HS_METRIC_GENERATION,
               hs_goal_time(view, HS_DATA_GOAL_BY_GENERATION, 0.5), .always = true,
               .is_asked = true, .follows = true);
    add_metric(row, "goal_generations_unlucky", "Generations with bad luck", NULL, HS_OF_GOAL,
               HS_METRIC_GENERATION,
               view->scenario->replicates > 1 ? hs_goal_time(view, HS_DATA_GOAL_BY_GENERATION, 0.95)
                                              : UNKNOWN,
               .always = true);
    add_metric(row, "goal_foals", "Foals to the goal", NULL, HS_OF_GOAL, HS_METRIC_COUNT,
               hs_goal_time(view, HS_DATA_GOAL_BY_FOALS, 0.5), .always = true);
}

static void
measure_cost(hs_compared_t *row)
{
    hs_foals_t foals = hs_view_foals(&row->view);
    g_autoptr(hs_stored_foals_t) kept = hs_stored_foals_new(&row->view);
    row->lost = hs_view_lost_foals(&row->view, kept);
    add_metric(row, "foals_bred_per_herd", "Foals bred", NULL, HS_OF_COST, HS_METRIC_AVERAGE,
               hs_foals_estimate(kept, HS_CONCEPTIONS, HS_PER_HERD), .always = false);
    add_metric(row, "foals_lost_per_herd", "Foals lost",
               "Foals that one herd loses over the whole run", HS_OF_COST, HS_METRIC_AVERAGE,
               hs_foals_estimate(kept, HS_LOST_FOALS, HS_PER_HERD), .always = foals.conceived > 0);
    add_metric(row, "foals_sold_per_herd", "Foals sold", "Foals that one herd sells", HS_OF_COST,
               HS_METRIC_AVERAGE, hs_foals_estimate(kept, HS_SOLD_FOALS, HS_PER_HERD),
               .always = foals.conceived > 0, .follows = true);
    add_metric(row, "foals_lost", "Share lost", NULL, HS_OF_COST, HS_METRIC_SHARE,
               hs_foals_estimate(kept, HS_LOST_FOALS, HS_CONCEPTIONS), .always = false);
    add_metric(row, "foals_sold", "Share sold", NULL, HS_OF_COST, HS_METRIC_SHARE,
               hs_foals_estimate(kept, HS_SOLD_FOALS, HS_BORN_FOALS), .always = false);
}

static void
measure_traits(hs_compared_t *row, size_t first, size_t end)
{
    const hs_herd_view_t *view = &row->view;
    size_t last = view->num_records - 1;
    g_autoptr(GArray) traits = hs_view_looks(view, HS_TRAITS);
    for (size_t i = first; i < MIN(end, traits->len); i++) {
        const hs_herd_look_t *trait = &g_array_index(traits, hs_herd_look_t, i);
        const char *name = trait->name, *key = hs_view_label(view, HS_OUTCOMES, trait->label).name;
        double holding = hs_view_number(view, HS_DATA_LIVING, last, 0) -
                         hs_view_number(view, HS_DATA_OUTCOME_LOST, last, trait->label);
        add_metric(row, kept_text(view, "trait:%s", key), kept_text(view, "%s: horses", name),
                   kept_text(view, "Horses that %s, at the end", hs_view_trait(view, trait)->words),
                   HS_OF_HERD, HS_METRIC_SHARE,
                   hs_share_estimate(view, HS_OUTCOMES, last, trait->label), .always = true,
                   .is_asked = true, .basis = hs_basis_text(view, last, trait->label));
        add_metric(
            row, kept_text(view, "herds_with:%s", key), kept_text(view, "%s: herds with any", name),
            view->scenario->replicates > 1 ? "Herds with any such horse" : NULL, HS_OF_HERD,
            HS_METRIC_SHARE, hs_herds_estimate(view, holding), .always = true, .follows = true);
    }
}

static void
measure_drift(hs_compared_t *row)
{
    g_auto(hs_stored_t) stored = hs_stored(&row->view, HS_READ_GLANCE);
    g_autofree hs_forces_t *forces = hs_forces(&row->view);
    size_t until = 0;
    add_metric(row, "variance_effective_size", "Drifts like a herd of", NULL, HS_OF_HERD,
               HS_METRIC_AVERAGE, hs_overall_size(&stored, forces, &until), .always = true);
}

static void
measure_allele(hs_compared_t *row, const hs_gene_t *gene, hs_allele_t allele)
{
    const hs_herd_view_t *view = &row->view;
    const char *key = gene->key, *name = gene->alleles[allele];
    g_autofree char *words = hs_gene_words(gene);
    hs_metric_t same = { .key = kept_text(view, "allele:%s:%s", key, name) };
    if (view->last + 1 == view->num_records && hs_comparison_metric(row, &same) == NULL) {
        add_metric(row, same.key, kept_text(view, "%s %s: copies", key, name),
                   kept_text(view, "Copies of %s that are %s, at the end", words, name), HS_OF_HERD,
                   HS_METRIC_SHARE, hs_copies_estimate(view, view->last, gene, allele),
                   .always = true, .is_asked = true);
    }
}

/* The alleles that the first named mutations make, also at a point whose own rate is 0. */
static void
measure_mutants(hs_compared_t *row)
{
    const hs_herd_view_t *view = &row->view;
    const hs_mutations_t *fullest = view->scenario->named_mutations;
    HS_FOR_EACH_POINTER (const hs_scenario_t, point, view->results->study->points) {
        fullest = point->named_mutations->count > fullest->count ? point->named_mutations : fullest;
    }
    const GArray *genes = fullest->genes;
    for (size_t i = 0; i < MIN(genes->len, LEADING_TRAITS); i++) {
        const hs_mutating_gene_t *entry = &g_array_index(genes, hs_mutating_gene_t, i);
        measure_allele(row, entry->gene, g_array_index(entry->mutations, hs_mutation_t, 0).to);
    }
}

/* All at the last generation, so that rows can be compared. */
static void
measure_herd(hs_compared_t *row, const GArray *selected)
{
    const hs_herd_view_t *view = &row->view;
    size_t end = view->num_records - 1;
    double ended = hs_view_number(view, HS_DATA_DIED_OUT, end, 0) +
                   hs_view_number(view, HS_DATA_GAVE_UP, end, 0);
    add_metric(row, "ended", "Ended early", "Herds that died out or gave up", HS_OF_HERD,
               HS_METRIC_SHARE, hs_herds_estimate(view, ended), .is_asked = true);
    measure_goal(row);
    measure_traits(row, 0, LEADING_TRAITS);
    HS_FOR_EACH (const hs_selected_allele_t, found, selected) {
        measure_allele(row, found->gene, found->allele);
    }
    measure_mutants(row);
    measure_cost(row);
    add_metric(row, "diversity_kept", "Variety kept", "Variety in a herd, against its start",
               HS_OF_HERD, HS_METRIC_SHARE,
               hs_view_number(view, HS_DATA_LIVING, end, 0) > 0
                   ? hs_diversity_kept_estimate(view, end)
                   : UNKNOWN,
               .always = true);
    add_metric(row, "inbreeding", "Inbred", "Inbreeding", HS_OF_HERD, HS_METRIC_SHARE,
               hs_number_estimate(view, HS_DATA_NUMBER_MEAN, end, HS_NUMBER_INBREEDING),
               .always = true, .follows = true);
    measure_drift(row);
    add_metric(row, "off_type", "Off-type",
               "Horses that end off-type, with a look that no founder can have", HS_OF_HERD,
               HS_METRIC_SHARE, hs_view_off_type(view, end),
               .basis = hs_off_type_basis_text(view, end));
    measure_traits(row, LEADING_TRAITS, SIZE_MAX);
}

static void
row_clear(void *data)
{
    hs_compared_t *row = data;
    g_free(row->name);
    g_ptr_array_unref(row->clauses);
    g_array_unref(row->metrics);
    g_array_unref(row->colours);
    hs_lost_foals_clear(&row->lost);
}

static hs_compared_t
measure_row(const hs_comparison_t *self, hs_herd_view_t view, const GArray *selected)
{
    g_autofree char *point = hs_point_text(view.results->study, view.point);
    bool named = view.scenario->num_herds > 1;
    hs_compared_t row = {
        view,
        g_strconcat(point, named && self->swept ? ", " : "", named ? view.own->name : "", NULL),
        hs_programme_clauses(view.scenario, view.herd),
        g_array_new(false, false, sizeof(hs_metric_t)), .colours = hs_view_looks(&view, HS_COLOURS)
    };
    measure_herd(&row, selected);
    return row;
}

/* A file that was just written can be read by several threads, each at a point of its own. */
static void
add_rows(hs_comparison_t *self, const hs_results_t *results, const GArray *views)
{
    const hs_herd_view_t *all = (const void *) views->data;
    g_autoptr(GArray) selected = hs_selected_alleles(all, views->len);
    g_array_set_size(self->rows, views->len);
#pragma omp parallel for schedule(dynamic) if (results->schemas != NULL &&                         \
                                               results->study->points->len >= MANY_POINTS)
    for (size_t point = 0; point < results->study->points->len; point++) {
        void *locale = hs_use_c_locale();
        for (size_t i = 0; i < views->len; i++) {
            if (all[i].point == point) {
                g_array_index(self->rows, hs_compared_t, i) = measure_row(self, all[i], selected);
            }
        }
        hs_restore_locale(locale);
    }
}

static bool
is_worth_showing(const hs_comparison_t *self, const hs_metric_t *column)
{
    HS_FOR_EACH (const hs_compared_t, row, self->rows) {
        double value = hs_comparison_value(row, column);
        if (!isnan(value) && (column->always || value != 0)) {
            return true;
        }
    }
    return false;
}

static void
find_shared_clauses(hs_comparison_t *self)
{
    HS_FOR_EACH_POINTER (char, clause, hs_comparison_row(self, 0)->clauses) {
        bool shared = true;
        HS_FOR_EACH (const hs_compared_t, row, self->rows) {
            shared &= g_ptr_array_find_with_equal_func(row->clauses, clause, g_str_equal, NULL);
        }
        if (shared) {
            g_ptr_array_add(self->shared, clause);
        }
    }
}

bool
hs_has_variants(const hs_study_t *study)
{
    return study->sweep_fields != NULL ||
           ((const hs_scenario_t *) study->points->pdata[0])->num_herds > 1;
}

hs_comparison_t *
hs_compare(hs_results_t *results)
{
    const hs_study_t *study = results->study;
    bool swept = study->sweep_fields != NULL;
    hs_comparison_t *self = g_new(hs_comparison_t, 1);
    *self = (hs_comparison_t){ hs_owning_array(hs_compared_t, row_clear), g_ptr_array_new(),
                               g_ptr_array_new(), swept };
    g_autoptr(GArray) views = g_array_new(false, false, sizeof(hs_herd_view_t));
    for (size_t point = 0; point < study->points->len; point++) {
        const hs_scenario_t *scenario = study->points->pdata[point];
        for (size_t herd = 0; herd < scenario->num_herds; herd++) {
            hs_herd_view_t view = hs_view(results, point, herd);
            g_array_append_val(views, view);
        }
    }
    add_rows(self, results, views);
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    HS_FOR_EACH (const hs_compared_t, row, self->rows) {
        HS_FOR_EACH (hs_metric_t, metric, row->metrics) {
            if (g_hash_table_add(seen, (char *) metric->key) && is_worth_showing(self, metric)) {
                g_ptr_array_add(self->columns, metric);
            }
        }
    }
    find_shared_clauses(self);
    return self;
}

void
hs_comparison_free(hs_comparison_t *self)
{
    g_array_unref(self->rows);
    g_ptr_array_unref(self->columns);
    g_ptr_array_unref(self->shared);
    g_free(self);
}

const hs_metric_t *
hs_comparison_metric(const hs_compared_t *row, const hs_metric_t *column)
{
    HS_FOR_EACH (const hs_metric_t, metric, row->metrics) {
        if (g_str_equal(metric->key, column->key)) {
            return metric;
        }
    }
    return NULL;
}

double
hs_comparison_value(const hs_compared_t *row, const hs_metric_t *column)
{
    const hs_metric_t *metric = hs_comparison_metric(row, column);
    return metric != NULL && isfinite(metric->figure.value) ? metric->figure.value : NAN;
}

hs_phrase_t
hs_comparison_text(const hs_compared_t *row, const hs_metric_t *column)
{
    if (isnan(hs_comparison_value(row, column))) {
        return (hs_phrase_t){ "" };
    }
    hs_estimate_t figure = hs_comparison_metric(row, column)->figure;
    return column->form == HS_METRIC_SHARE        ? hs_known_percent_text(figure)
           : column->form == HS_METRIC_GENERATION ? hs_generation_text(&row->view, figure)
           : column->form == HS_METRIC_COUNT      ? hs_whole_text(&row->view, figure)
                                                  : hs_average_text(&row->view, figure);
}

hs_estimate_t
hs_comparison_colour(const hs_compared_t *row, const char *name)
{
    const hs_herd_view_t *view = &row->view;
    HS_FOR_EACH (const hs_herd_look_t, colour, row->colours) {
        if (g_str_equal(colour->name, name)) {
            return hs_share_estimate(view, HS_OUTCOMES, view->num_records - 1, colour->label);
        }
    }
    return hs_view_number(view, HS_DATA_LIVING, view->num_records - 1, 0) > 0 ? (hs_estimate_t){ 0 }
                                                                              : UNKNOWN;
}

static void
add_row_data(const hs_compared_t *row, hs_node_t *data)
{
    HS_FOR_EACH (const hs_metric_t, metric, row->metrics) {
        hs_json_estimate(data, metric->key, metric->figure);
    }
    g_autofree char *programme = hs_clauses_text(row->clauses, row->clauses, true);
    hs_json_text(data, "programme", programme);
    hs_node_t *colours = hs_json_map(data, "colours");
    hs_node_t *errors = hs_json_map(data, "colours_standard_error");
    HS_FOR_EACH (const hs_herd_look_t, colour, row->colours) {
        const char *name = hs_view_label(&row->view, HS_OUTCOMES, colour->label).name;
        hs_estimate_t share = hs_comparison_colour(row, colour->name);
        hs_json_number(colours, name, share.value);
        hs_json_number(errors, name, share.error);
    }
    hs_lost_foals_add_data(&row->lost, data);
}

static hs_node_t *
add_point(const hs_herd_view_t *view, hs_node_t *points)
{
    const hs_study_t *study = view->results->study;
    const char **values = study->sweep_values->pdata[view->point];
    hs_node_t *point = hs_json_map(points, NULL);
    hs_node_t *settings = hs_json_map(point, "settings");
    for (size_t i = 0; values[i] != NULL; i++) {
        hs_json_text(settings, study->sweep_fields[i], values[i]);
    }
    hs_json_count(point, "replicates", view->scenario->replicates);
    return hs_json_map(point, "herds");
}

void
hs_comparison_add_data(const hs_comparison_t *self, hs_node_t *data)
{
    hs_node_t *points = self->swept ? hs_json_list(data, "points") : NULL;
    hs_node_t *herds = self->swept ? NULL : hs_json_map(data, "comparison");
    HS_FOR_EACH (const hs_compared_t, row, self->rows) {
        herds = self->swept && row->view.herd == 0 ? add_point(&row->view, points) : herds;
        add_row_data(row, hs_json_map(herds, row->view.own->name));
    }
}
