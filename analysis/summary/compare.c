/* Tables that set herds, or the points of a sweep, side by side. */
#include "analysis/summary/summary.h"
#include "core/words.h"

/* A column's value for one herd; NaN leaves the cell empty. */
typedef struct {
    char *title;
    char *key;
    bool is_share;
    bool always; /* else it is shown only where some row is not 0 */
    double value;
} cell_t;

static void
cell_clear(void *data)
{
    g_free(((cell_t *) data)->title);
    g_free(((cell_t *) data)->key);
}

static void
add_cell(GArray *cells, const char *title, const char *key, bool is_share, bool always,
         double value)
{
    cell_t cell = { g_strdup(title), g_strdup(key), is_share, always, value };
    g_array_append_val(cells, cell);
}

static void
add_traits(const hs_herd_view_t *view, GArray *cells)
{
    size_t end = view->num_records - 1;
    for (size_t k = 0; k < hs_view_labels(view, HS_OUTCOMES); k++) {
        hs_label_parts_t label = hs_view_label(view, HS_OUTCOMES, k);
        if (g_str_has_prefix(label.text, "trait:")) {
            g_autofree char *title = g_strdup_printf("Herds with %s", label.name);
            g_autofree char *key = g_strdup_printf("herds_with:%s", label.name);
            double holding = hs_view_number(view, HS_SET_LIVING, end, 0) -
                             hs_view_number(view, HS_SET_LOST + HS_OUTCOMES, end, k);
            add_cell(cells, label.name, label.text, true, true,
                     hs_view_number(view, HS_SET_FREQUENCY + HS_OUTCOMES, end, k));
            add_cell(cells, title, key, true, true, holding / (double) view->scenario->replicates);
        }
    }
}

/* All at the last generation, so that rows can be compared. */
static GArray *
measure_herd(const hs_herd_view_t *view, bool with_goal)
{
    GArray *cells = g_array_new(false, false, sizeof(cell_t));
    g_array_set_clear_func(cells, cell_clear);
    size_t end = view->num_records - 1;
    double replicates = (double) view->scenario->replicates;
    bool alive = hs_view_number(view, HS_SET_LIVING, end, 0) > 0;
    hs_foals_t foals = hs_view_foals(view);
    add_cell(cells, "Ended early", "ended", true, false,
             (hs_view_number(view, HS_SET_DIED_OUT, end, 0) +
              hs_view_number(view, HS_SET_GAVE_UP, end, 0)) /
                 replicates);
    add_cell(cells, "Variety kept", "diversity_kept", true, true,
             alive ? hs_view_diversity(view, end) / hs_view_diversity(view, view->first) : NAN);
    add_cell(cells, "Inbred", "inbreeding", true, true,
             hs_view_number(view, HS_SET_NUMBER_MEAN, end, HS_NUMBER_INBREEDING));
    add_cell(cells, "Foals lost", "foals_lost", true, false,
             (foals.at_conception + foals.at_birth) / foals.conceived);
    add_cell(cells, "Foals sold", "foals_sold", true, false, foals.sold / foals.born);
    add_traits(view, cells);
    if (with_goal && view->scenario->goal.selector != NULL &&
        view->scenario->goal.herd == view->herd) {
        add_cell(cells, "Reach goal", "goal_reached", true, true, hs_view_goal_reached(view));
        add_cell(cells, "Generations", "goal_generations", false, true,
                 hs_view_goal_quantile(view, HS_SET_GOAL_BY_GENERATION, 0.5));
        add_cell(cells, "Foals", "goal_foals", false, true,
                 hs_view_goal_quantile(view, HS_SET_GOAL_BY_FOALS, 0.5));
    }
    return cells;
}

static const cell_t *
find_cell(const GArray *cells, const char *key)
{
    for (size_t i = 0; i < cells->len; i++) {
        if (strcmp(g_array_index(cells, cell_t, i).key, key) == 0) {
            return &g_array_index(cells, cell_t, i);
        }
    }
    return NULL;
}

typedef struct {
    GPtrArray *names; /* of each row: NULL-ended texts */
    GPtrArray *rows;  /* GArray of cell_t */
} table_t;

static table_t
table_new(void)
{
    return (table_t){ g_ptr_array_new_with_free_func((GDestroyNotify) g_strfreev),
                      g_ptr_array_new_with_free_func((GDestroyNotify) g_array_unref) };
}

/* Takes `names`. */
static void
add_row(table_t table, char **names, const hs_herd_view_t *view, bool with_goal, hs_node_t *data)
{
    GArray *cells = measure_herd(view, with_goal);
    g_ptr_array_add(table.names, names);
    g_ptr_array_add(table.rows, cells);
    for (size_t i = 0; i < cells->len; i++) {
        hs_json_number(data, g_array_index(cells, cell_t, i).key,
                       g_array_index(cells, cell_t, i).value);
    }
}

static GPtrArray *
choose_columns(table_t table)
{
    GPtrArray *columns = g_ptr_array_new();
    g_autoptr(GHashTable) chosen = g_hash_table_new(g_str_hash, g_str_equal);
    for (size_t row = 0; row < table.rows->len; row++) {
        const GArray *cells = table.rows->pdata[row];
        for (size_t i = 0; i < cells->len; i++) {
            cell_t *cell = &g_array_index(cells, cell_t, i);
            if (isfinite(cell->value) && (cell->always || cell->value != 0) &&
                g_hash_table_add(chosen, cell->key)) {
                g_ptr_array_add(columns, cell);
            }
        }
    }
    return columns;
}

/* Frees the table. */
static void
show_table(table_t table, const char *const *titles, hs_answer_t *answer)
{
    g_autoptr(GPtrArray) columns = choose_columns(table);
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_addv(builder, (const char **) titles);
    for (size_t i = 0; i < columns->len; i++) {
        g_strv_builder_add(builder, ((const cell_t *) columns->pdata[i])->title);
    }
    g_auto(GStrv) header = g_strv_builder_end(builder);
    hs_answer_table(answer, (const char *const *) header);
    for (size_t row = 0; row < table.rows->len; row++) {
        g_strv_builder_addv(builder, table.names->pdata[row]);
        for (size_t i = 0; i < columns->len; i++) {
            const cell_t *cell =
                find_cell(table.rows->pdata[row], ((const cell_t *) columns->pdata[i])->key);
            g_strv_builder_add(builder, cell == NULL || !isfinite(cell->value) ? ""
                                        : cell->is_share
                                            ? hs_percent_text(cell->value).text
                                            : hs_count_text((uint64_t) cell->value).text);
        }
        g_auto(GStrv) texts = g_strv_builder_end(builder);
        hs_answer_row(answer, (const char *const *) texts);
    }
    hs_answer_say(
        answer,
        "Shares of horses are at the last generation. Variety is how often two copies of a gene "
        "in one herd differ, against how often they did at the start.");
    g_ptr_array_unref(table.names);
    g_ptr_array_unref(table.rows);
}

static double
fst_at(const hs_herd_view_t *view, size_t record)
{
    const hs_array_t *fst = hs_view_array(view, HS_SET_FST);
    return fst->size > 0 ? fst->numbers[record] : NAN;
}

void
hs_tell_herds(const hs_herd_view_t *view, hs_telling_t to)
{
    if (view->scenario->num_herds < 2) {
        return;
    }
    hs_answer_heading(to.answer, "The herds compared");
    table_t table = table_new();
    hs_node_t *data = hs_json_map(to.data, "comparison");
    for (size_t herd = 0; herd < view->scenario->num_herds; herd++) {
        hs_herd_view_t own = hs_view(view->results, view->point, herd);
        const char *name = hs_scenario_herd(view->scenario, herd)->name;
        add_row(table, g_strdupv((char **) HS_NAMES(name)), &own, false, hs_json_map(data, name));
    }
    show_table(table, HS_NAMES("Herd"), to.answer);
    double fst[2] = { fst_at(view, 0), fst_at(view, view->num_records - 1) };
    hs_json_number(to.data, "fst_start", fst[0]);
    hs_json_number(to.data, "fst_end", fst[1]);
    if (isfinite(fst[1])) {
        g_autofree char *start = g_strdup_printf(", from %.3f among the founders", MAX(fst[0], 0));
        hs_answer_say(
            to.answer,
            "How far apart the herds are (Fst: 0 is alike, 1 shares no allele): %.3f at the end%s.",
            MAX(fst[1], 0), isfinite(fst[0]) ? start : "");
    }
}

char *
hs_point_text(const hs_study_t *study, size_t point)
{
    GString *text = g_string_new("");
    char **values = study->sweep_values->pdata[point];
    for (size_t i = 0; values[i] != NULL; i++) {
        g_string_append_printf(text, "%s%s %s", i > 0 ? ", " : "", study->sweep_fields[i],
                               values[i]);
    }
    return g_string_free(text, false);
}

void
hs_tell_sweep(hs_results_t *results, hs_telling_t to)
{
    const hs_study_t *study = results->study;
    if (study->sweep_fields == NULL) {
        return;
    }
    hs_herd_view_t first = hs_view(results, 0, 0);
    hs_answer_say(to.answer, "%u variants of one scenario. The first:", study->points->len);
    hs_tell_setting(&first, to);
    bool many_herds = false;
    for (size_t point = 0; point < study->points->len; point++) {
        many_herds |= ((const hs_scenario_t *) study->points->pdata[point])->num_herds > 1;
    }
    table_t table = table_new();
    hs_node_t *points = hs_json_list(to.data, "points");
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    for (size_t point = 0; point < study->points->len; point++) {
        const hs_scenario_t *scenario = study->points->pdata[point];
        const char **values = study->sweep_values->pdata[point];
        hs_node_t *data = hs_json_map(points, NULL);
        hs_node_t *settings = hs_json_map(data, "settings");
        for (size_t i = 0; values[i] != NULL; i++) {
            hs_json_text(settings, study->sweep_fields[i], values[i]);
        }
        hs_node_t *herds = hs_json_map(data, "herds");
        for (size_t herd = 0; herd < scenario->num_herds; herd++) {
            hs_herd_view_t view = hs_view(results, point, herd);
            const char *name = hs_scenario_herd(scenario, herd)->name;
            g_strv_builder_addv(builder, values);
            g_strv_builder_addv(builder, (const char *[]){ many_herds ? name : NULL, NULL });
            add_row(table, g_strv_builder_end(builder), &view, true, hs_json_map(herds, name));
        }
    }
    g_strv_builder_addv(builder, (const char **) study->sweep_fields);
    g_strv_builder_addv(builder, (const char *[]){ many_herds ? "Herd" : NULL, NULL });
    g_auto(GStrv) titles = g_strv_builder_end(builder);
    show_table(table, (const char *const *) titles, to.answer);
}
