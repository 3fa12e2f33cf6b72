#include "analysis/report/chapter.h"

#include <gsl/gsl_statistics_float.h>

enum { MOST_HERDS = 400, FEWEST_FOR_BAND = 20 };

void
hs_chapter_span(hs_chapter_t *self, size_t last)
{
    size_t span = last - self->view.first, stride = 1 + span / (HS_CHART_POINTS - 1);
    self->x_axis = (hs_x_axis_t){ 1 + (span + stride - 1) / stride, .title = "generation" };
    for (size_t i = 0; i < self->x_axis.count; i++) {
        self->records[i] = self->view.first + MIN(i * stride, span);
        self->x_axis.places.at[i] = hs_view_generation(&self->view, self->records[i]);
    }
}

hs_chapter_t
hs_chapter(hs_report_t *report, size_t point, size_t herd, const char *id)
{
    hs_chapter_t self = { report, report->page, hs_view(report->results, point, herd), .id = id };
    hs_chapter_span(&self, self.view.last);
    return self;
}

void
hs_chapter_section(const hs_chapter_t *self, const char *id, const char *title)
{
    g_autofree char *whole = g_strconcat(self->id, id, NULL);
    hs_page_section(self->page, whole, title);
}

void
hs_chapter_flush(const hs_chapter_t *self)
{
    hs_page_answer(self->page, self->report->to.answer);
}

bool
hs_chapter_topic(const hs_chapter_t *self, const char *id, const char *title)
{
    GPtrArray *parts = self->report->to.answer->parts;
    if (parts->len == 0) {
        return false;
    }
    if (((hs_part_t *) parts->pdata[0])->kind == HS_PART_HEADING) {
        g_ptr_array_remove_index(parts, 0);
    }
    hs_chapter_section(self, id, title);
    hs_chapter_flush(self);
    return true;
}

hs_curve_t
hs_chapter_curve(const hs_chapter_t *self, hs_dataset_t dataset, size_t label)
{
    hs_curve_t curve = { 0 };
    for (size_t i = 0; i < self->x_axis.count; i++) {
        curve.at[i] = hs_view_number(&self->view, dataset, self->records[i], label);
    }
    return curve;
}

hs_curve_t
hs_chapter_shares(const hs_chapter_t *self, hs_label_kind_t kind, size_t label)
{
    hs_curve_t curve = { 0 };
    for (size_t i = 0; i < self->x_axis.count; i++) {
        hs_curve_set(&curve, i, hs_share_estimate(&self->view, kind, self->records[i], label));
    }
    return curve;
}

void
hs_chapter_set_errors(const hs_chapter_t *self, hs_curve_t *curve,
                      hs_estimate_t (*figure)(const hs_herd_view_t *view, size_t record))
{
    /* Errors change slowly, so the larger of those at its ends serves for a stretch. */
    size_t end = self->x_axis.count - 1;
    double late = figure(&self->view, self->records[end]).error;
    curve->errors[end] = (float) late;
    for (size_t start = end / 3; end > 0; end = start, start /= 3) {
        double early = figure(&self->view, self->records[start]).error;
        for (size_t i = start; i < end; i++) {
            curve->errors[i] = (float) (i == start ? early : fmax(early, late));
        }
        late = early;
    }
}

static float *
trace_at(const hs_traces_t *self, size_t label, size_t place)
{
    return &self->values[(label * HS_DRAWN_POINTS + place) * self->num_herds];
}

/* A gene's counts become shares of their sum, which is right for an X-linked gene too. */
static void
counts_to_shares(const hs_traces_t *self, const hs_chapter_t *chapter)
{
    g_autoptr(GArray) genes = hs_view_genes(&chapter->view);
    HS_FOR_EACH (const hs_gene_labels_t, labels, genes) {
        for (size_t i = 0; i < hs_num_drawn(chapter->x_axis.count) * self->num_herds; i++) {
            float copies = 0;
            for (size_t k = labels->first[HS_ALLELES]; k < labels->end[HS_ALLELES]; k++) {
                copies += trace_at(self, k, 0)[i];
            }
            for (size_t k = labels->first[HS_ALLELES]; k < labels->end[HS_ALLELES]; k++) {
                trace_at(self, k, 0)[i] /= copies;
            }
        }
    }
}

hs_traces_t
hs_traces_read(const hs_chapter_t *chapter, hs_dataset_t dataset)
{
    const hs_herd_view_t *view = &chapter->view;
    hs_traces_t self = { dataset,
                         .num_labels = hs_view_array(view, hs_datasets[dataset].axes[3])->size };
    double each = (double) (view->scenario->num_herds * view->num_records * self.num_labels);
    self.num_herds = MIN(hs_view_array(view, HS_AXIS_REPLICATE)->size,
                         (size_t) fmin(chapter->report->reading / each, MOST_HERDS));
    self.values = g_new0(float, self.num_labels *HS_DRAWN_POINTS *self.num_herds + 1);
    size_t at_once = (size_t) fmax(1e5 / fmax(each, 1), 1);
    for (size_t first = 0; first < self.num_herds; first += at_once) {
        g_autoptr(hs_array_t) slice = hs_results_slice(view->results, view->point, dataset, first,
                                                       MIN(at_once, self.num_herds - first));
        for (size_t herd = 0; slice->size > 0 && herd < slice->shape[0]; herd++) {
            for (size_t i = 0; i < hs_num_drawn(chapter->x_axis.count); i++) {
                size_t record = chapter->records[hs_drawn_place(chapter->x_axis.count, i)];
                const double *row = &hs_number_at(slice, herd, view->herd, record);
                for (size_t label = 0; label < self.num_labels; label++) {
                    trace_at(&self, label, i)[first + herd] = (float) row[label];
                }
            }
        }
    }
    if (dataset == HS_DATA_ALLELE_COUNT) {
        counts_to_shares(&self, chapter);
    }
    return self;
}

void
hs_traces_clear(hs_traces_t *self)
{
    g_free(self->values);
}

/* Herds pile up at none and all, so the band is from their own values where the file has enough. */
static void
find_deciles(const hs_traces_t *traces, size_t label, size_t place, double *low, double *high)
{
    float living[MOST_HERDS];
    size_t count = 0;
    for (size_t herd = 0; herd < traces->num_herds; herd++) {
        living[count] = trace_at(traces, label, place)[herd];
        count += !isnan(living[count]);
    }
    *low = count > 0 ? gsl_stats_float_select(living, 1, count, count / 10) : NAN;
    *high = count > 0 ? gsl_stats_float_select(living, 1, count, count - 1 - count / 10) : NAN;
}

void
hs_chart_replicates(const hs_chapter_t *chapter, const hs_traces_t *traces, size_t label,
                    double unit, hs_chart_t chart)
{
    bool of_number = traces->dataset == HS_DATA_NUMBER_VALUE;
    bool many = chapter->view.scenario->replicates > 1;
    bool counted = traces->num_herds >= FEWEST_FOR_BAND;
    hs_curve_t mean = { 0 };
    hs_curve_t spread =
        hs_chapter_curve(chapter, of_number ? HS_DATA_NUMBER_SPREAD : HS_DATA_ALLELE_SPREAD, label);
    hs_curve_t low, high, singles[HS_SINGLE_HERDS];
    chart.num_singles = many ? MIN(traces->num_herds, HS_SINGLE_HERDS) : 0;
    for (size_t i = 0; i < chapter->x_axis.count; i++) {
        size_t record = chapter->records[i];
        hs_curve_set(&mean, i,
                     of_number
                         ? hs_number_estimate(&chapter->view, HS_DATA_NUMBER_MEAN, record, label)
                         : hs_share_estimate(&chapter->view, HS_ALLELES, record, label));
    }
    for (size_t drawn = 0; drawn < hs_num_drawn(chapter->x_axis.count); drawn++) {
        size_t i = hs_drawn_place(chapter->x_axis.count, drawn);
        low.at[i] = mean.at[i] - MIN(spread.at[i], mean.at[i]);
        high.at[i] =
            mean.at[i] + (chart.plain_numbers ? spread.at[i] : MIN(spread.at[i], 1 - mean.at[i]));
        if (counted) {
            find_deciles(traces, label, drawn, &low.at[i], &high.at[i]);
        }
        low.at[i] /= unit;
        high.at[i] /= unit;
        for (size_t herd = 0; herd < chart.num_singles; herd++) {
            singles[herd].at[i] = trace_at(traces, label, drawn)[herd] / unit;
        }
    }
    for (size_t i = 0; i < chapter->x_axis.count; i++) {
        hs_curve_set(&mean, i, (hs_estimate_t){ mean.at[i] / unit, mean.errors[i] / unit });
    }
    chart.x_axis = &chapter->x_axis;
    chart.num_lines = MAX(chart.num_lines, 1);
    chart.lines[0] = &mean;
    chart.names[0] = chart.names[0] != NULL ? chart.names[0] : many ? "on average" : "in this herd";
    chart.singles = singles;
    chart.low = many ? &low : NULL;
    chart.high = many ? &high : NULL;
    chart.band_name = counted ? "8 herds in 10" : "give or take";
    hs_chart_lines(chapter->page, &chart);
}
