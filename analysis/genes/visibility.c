#include "analysis/genes/visibility.h"

#include "analysis/genes/expressing.h"
#include "analysis/stats/binomial.h"
#include "core/catalogue/gene_words.h"
#include "core/coat/layer_visibility.h"
#include "core/ranking.h"
#include "core/text/estimate.h"

enum { STREAM = 0x56495349 };

static const double ALPHA = 0.05;

static void
visibility_clear(gpointer data)
{
    g_array_unref(((hs_visibility_t *) data)->hiders);
}

static void
count_hider(GArray *hiders, const hs_gene_t *gene)
{
    guint i = 0;
    while (i < hiders->len && g_array_index(hiders, hs_hider_t, i).gene != gene) {
        i++;
    }
    g_array_append_vals(hiders, &(hs_hider_t){ gene, 0 }, i == hiders->len);
    g_array_index(hiders, hs_hider_t, i).horses++;
}

static void
paint_founders(hs_visibility_t *self, const hs_painter_t *painter, const hs_expressing_t *founders,
               size_t horses, uint64_t seed, hs_progress_t *progress)
{
    g_autofree hs_layer_visibility_t *traces = g_new(hs_layer_visibility_t, horses);
    g_autofree bool *drawn = g_new(bool, horses);
#pragma omp parallel
    {
        hs_canvas_pair_t *canvases = g_new(hs_canvas_pair_t, 1);
#pragma omp for schedule(dynamic, 4)
        for (size_t i = 0; i < horses; i++) {
            hs_random_t random = hs_random_keyed(seed, STREAM, g_str_hash(self->gene->key), i);
            hs_subject_t subject;
            drawn[i] = hs_expressing_draw(founders, &random, &subject);
            if (drawn[i]) {
                traces[i] = hs_layer_visibility(painter, &subject, self->gene, canvases);
            }
            hs_progress_add(progress, 1 / (double) horses);
        }
        g_free(canvases);
    }
    for (size_t i = 0; i < horses; i++) {
        self->horses += drawn[i];
        self->seen += drawn[i] && traces[i].seen;
        if (drawn[i] && !traces[i].seen) {
            count_hider(self->hiders, traces[i].hidden_by);
        }
    }
    hs_sort_largest_first(self->hiders, hs_hider_t, horses);
}

/* A quick guess, to share out the progress. */
static bool
may_be_painted(const hs_gene_t *gene, const hs_pool_t *pool, const hs_painter_t *painter)
{
    bool given = false;
    for (guint i = 0; !given && i < pool->strains->len; i++) {
        given = hs_pool_strain(pool, i)->tables[gene->index] != NULL;
    }
    return given && hs_painter_has_brush(painter, gene);
}

GArray *
hs_visibility_measure(const hs_catalogue_t *catalogue, const hs_pool_t *pool, size_t horses,
                      uint64_t seed, hs_progress_t *progress)
{
    GArray *measures = hs_owning_array(hs_visibility_t, visibility_clear);
    g_autoptr(hs_painter_t) painter = hs_painter_new(catalogue);
    size_t to_paint = 0;
    for (guint g = 0; g < catalogue->genes->len; g++) {
        to_paint += may_be_painted(hs_gene_at(catalogue->genes, g), pool, painter);
    }
    HS_FOR_EACH_POINTER (const hs_gene_t, gene, catalogue->code_order) {
        to_paint -= may_be_painted(gene, pool, painter);
        g_autoptr(hs_expressing_t) founders = hs_expressing_new(catalogue, pool, gene);
        if (founders == NULL) {
            continue;
        }
        hs_visibility_t measure = { gene, 0, 0, g_array_new(FALSE, FALSE, sizeof(hs_hider_t)) };
        if (hs_painter_has_brush(painter, gene)) {
            hs_progress_t step = hs_progress_next(progress, 1, (double) to_paint);
            paint_founders(&measure, painter, founders, horses, seed, &step);
        }
        g_array_append_val(measures, measure);
    }
    return measures;
}

static hs_estimate_t
share_seen(const hs_visibility_t *self)
{
    return hs_binomial_estimate((double) self->seen, (double) self->horses);
}

static char *
reasons_text(const hs_visibility_t *self)
{
    GString *text = g_string_new(NULL);
    for (guint i = 0; i < self->hiders->len; i++) {
        hs_hider_t hider = g_array_index(self->hiders, hs_hider_t, i);
        g_autofree char *name =
            hider.gene != NULL ? hs_gene_exact_words(hider.gene) : g_strdup("too faint");
        g_string_append_printf(
            text, "%s%s %s", i > 0 ? ", " : "", name,
            hs_known_percent_text(hs_binomial_estimate(hider.horses, (double) self->horses)).text);
    }
    return g_string_free(text, FALSE);
}

static void
add_data(const hs_visibility_t *self, hs_node_t *entry)
{
    hs_json_text(entry, "gene", self->gene->key);
    hs_json_count(entry, "horses", self->horses);
    if (self->horses == 0) {
        return;
    }
    hs_interval_t interval = hs_clopper_pearson((double) self->seen, (double) self->horses, ALPHA);
    hs_json_count(entry, "seen", self->seen);
    hs_json_estimate(entry, "share", share_seen(self));
    hs_json_number(entry, "low", interval.low);
    hs_json_number(entry, "high", interval.high);
    hs_node_t *hidden_by = hs_json_map(entry, "hidden_by");
    size_t too_faint = 0;
    HS_FOR_EACH (const hs_hider_t, hider, self->hiders) {
        if (hider->gene != NULL) {
            hs_json_count(hidden_by, hider->gene->key, (uint64_t) hider->horses);
        } else {
            too_faint = (size_t) hider->horses;
        }
    }
    hs_json_count(entry, "too_faint", too_faint);
}

static void
add_finding(const hs_visibility_t *self, GPtrArray *findings)
{
    if (hs_clopper_pearson((double) self->seen, (double) self->horses, ALPHA).high >= 0.5) {
        return;
    }
    const hs_gene_t *hider = g_array_index(self->hiders, hs_hider_t, 0).gene;
    g_autofree char *reason = hider != NULL ? g_strdup_printf("Most often %s hides it.", hider->key)
                              : self->gene->caveat != NULL
                                  ? g_strdup(self->gene->caveat)
                                  : g_strdup("Most often it does too little to the coat under it.");
    hs_findings_add(findings, self->seen == 0 ? HS_WARNING : HS_NOTE, "seldom-seen", NULL,
                    "%s can be seen on %s of the %s founders painted that express it. %s",
                    self->gene->key, self->seen == 0 ? "none" : hs_count_text(self->seen).text,
                    hs_count_text(self->horses).text, reason);
}

static void
add_table(const GArray *measures, hs_answer_t *answer, GPtrArray *findings)
{
    bool started = false;
    HS_FOR_EACH (const hs_visibility_t, measure, measures) {
        if (measure->seen == measure->horses) {
            continue;
        }
        if (!started) {
            hs_answer_table(answer, HS_NAMES("Gene", "Seen on", "Hidden by"));
            started = true;
        }
        g_autofree char *reasons = reasons_text(measure);
        g_autofree char *name = hs_gene_exact_words(measure->gene);
        hs_answer_row(answer,
                      (const char *[]){ name, hs_known_percent_text(share_seen(measure)).text,
                                        reasons, NULL });
        add_finding(measure, findings);
    }
    if (started) {
        hs_answer_say(answer, "\"Too faint\" means that nothing covers the gene, but it does too "
                              "little to the coat under it, as sooty does to a black horse.");
    }
}

/* Lists the genes that were always seen, or those that could not be measured. */
static void
list_genes(const GArray *measures, bool measured, const char *opening, hs_answer_t *answer)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
    HS_FOR_EACH (const hs_visibility_t, measure, measures) {
        if (measure->seen == measure->horses && (measure->horses > 0) == measured) {
            g_ptr_array_add(names, hs_gene_exact_words(measure->gene));
        }
    }
    if (names->len > 0) {
        g_autofree char *list = hs_few_text(names, names->len);
        hs_answer_say(answer, "%s: %s.", opening, list);
    }
}

void
hs_visibility_answer(const hs_catalogue_t *catalogue, const hs_pool_t *pool, size_t horses,
                     uint64_t seed, hs_progress_t *progress, hs_answer_t *answer, hs_node_t *data,
                     GPtrArray *findings)
{
    g_autoptr(GArray) measures = hs_visibility_measure(catalogue, pool, horses, seed, progress);
    hs_node_t *list = hs_json_list(data, "visibility");
    if (measures->len == 0) {
        return;
    }
    for (guint i = 0; i < measures->len; i++) {
        add_data(&g_array_index(measures, hs_visibility_t, i), hs_json_map(list, NULL));
    }
    hs_interval_t widest = hs_clopper_pearson((double) horses / 2, (double) horses, ALPHA);
    hs_answer_heading(answer, "Can the coat genes be seen?");
    hs_answer_say(answer,
                  "For each gene, %s founders that express it were painted with it and without, so "
                  "the shares are good to about %.0f points.",
                  hs_count_text(horses).text, MAX(1, 50 * (widest.high - widest.low)));
    list_genes(measures, true, "Seen on every one", answer);
    add_table(measures, answer, findings);
    list_genes(measures, false,
               "Not measured or counted as hiding others, for want of a painter or of founders "
               "that express them",
               answer);
}
