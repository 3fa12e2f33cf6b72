/* One herd's part of a report, with its numbers as curves. */
#pragma once

#include "analysis/report/chart.h"
#include "analysis/report/gallery.h"
#include "analysis/summary/output.h"

typedef struct {
    hs_page_t *page;
    hs_results_t *results;
    hs_gallery_t gallery;
    hs_output_t to;     /* topics write to this, and hs_page_answer empties it */
    double theory_work; /* multiplications left to spend */
    double reading;     /* numbers of single replicates that one herd may read from a dataset */
    size_t gene_bytes;  /* what one herd's genes may fill; the later ones get less */
    size_t painted;     /* horses of each sample */
} hs_report_t;

typedef struct {
    hs_report_t *report;
    hs_page_t *page;
    hs_herd_view_t view;
    /* The recorded generations that charts show. */
    hs_x_axis_t x_axis;
    size_t records[HS_CHART_POINTS];
    const char *id; /* starts the ids of its sections */
} hs_chapter_t;

hs_chapter_t hs_chapter(hs_report_t *report, size_t point, size_t herd, const char *id);
/* Makes its charts end at this record, in place of the last with horses. */
void hs_chapter_span(hs_chapter_t *self, size_t last);
void hs_chapter_section(const hs_chapter_t *self, const char *id, const char *title);
/* Adds what topics have said to the page. */
void hs_chapter_flush(const hs_chapter_t *self);
/* If topics have said anything, opens a section with it, under `title` in place of their heading.
 */
bool hs_chapter_topic(const hs_chapter_t *self, const char *id, const char *title);
/* A dataset by herd and generation, at the chart's places. */
hs_curve_t hs_chapter_curve(const hs_chapter_t *self, hs_dataset_t dataset, size_t label);

/* The same for a label's share, with its errors. */
hs_curve_t hs_chapter_shares(const hs_chapter_t *self, hs_label_kind_t kind, size_t label);
/* Gives a curve the errors of a figure that is slow to work out, from a few of its places. */
void hs_chapter_set_errors(const hs_chapter_t *self, hs_curve_t *curve,
                           hs_estimate_t (*figure)(const hs_herd_view_t *view, size_t record));

/* Every label of a dataset by replicate, for the first replicates at the places that are drawn. */
typedef struct {
    hs_dataset_t dataset;
    size_t num_herds, num_labels;
    float *values; /* by label, place and herd; NaN once a herd has ended */
} hs_traces_t;

/* Shares for the counts of alleles, and the numbers themselves for HS_DATA_NUMBER_VALUE. */
hs_traces_t hs_traces_read(const hs_chapter_t *chapter, hs_dataset_t dataset);
void hs_traces_clear(hs_traces_t *self);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(hs_traces_t, hs_traces_clear)

/* A chart of one label's average, with its band across replicates and a few single herds, all
 * divided by `unit`. `chart` gives the title, theory, kind of scale and any lines after the first.
 */
void hs_chart_replicates(const hs_chapter_t *chapter, const hs_traces_t *traces, size_t label,
                         double unit, hs_chart_t chart);
