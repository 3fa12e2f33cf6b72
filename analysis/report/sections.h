/* The sections of a report. Each adds nothing where it does not apply. */
#pragma once

#include "analysis/odds/ancestry.h"
#include "analysis/report/chart.h"
#include "analysis/summary/summary.h"
#include "core/coat/portrait.h"

/* Horses to paint, and the means. */
typedef struct {
    hs_painter_t *painter;
    hs_camera_t *view;
    GHashTable *colours; /* an hs_rgb_t for each colour's outcome, once asked for */
} hs_gallery_t;

hs_gallery_t hs_gallery(const hs_catalogue_t *catalogue);
void hs_gallery_clear(hs_gallery_t *self);
hs_rgb_t hs_gallery_colour(hs_gallery_t *self, const hs_outcome_t *outcome);
/* A row of portraits, and a note of the genes that they leave out. */
void hs_gallery_show(const hs_gallery_t *self, hs_page_t *page, const hs_subject_t *subjects,
                     size_t count);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(hs_gallery_t, hs_gallery_clear)

typedef struct {
    hs_page_t *page;
    hs_results_t *results;
    hs_gallery_t gallery;
    hs_output_t to;     /* topics speak into this, and hs_page_answer empties it */
    double theory_work; /* multiplications left to spend */
    double reading;     /* numbers of single replicates that one herd may read from a dataset */
    size_t gene_bytes;  /* what one herd's genes may fill; the later ones are only named */
} hs_report_t;

/* One herd's part of the report. */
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
/* A set by herd and generation, at the chart's places. */
hs_curve_t hs_chapter_curve(const hs_chapter_t *self, hs_dataset_t set, size_t label);

/* Every label of a dataset by replicate, for the first replicates at the chart's places. */
typedef struct {
    hs_dataset_t set;
    size_t num_herds, num_labels;
    float *values; /* by label, place and herd; NaN once a herd has ended */
} hs_traces_t;

/* Shares for the counts of alleles, and the numbers themselves for HS_DATA_NUMBER_VALUE. */
hs_traces_t hs_traces_read(const hs_chapter_t *chapter, hs_dataset_t set);
void hs_traces_clear(hs_traces_t *self);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(hs_traces_t, hs_traces_clear)

/* A chart of one label's average, with its band across replicates and a few single herds, all
 * divided by `unit`. `chart` gives the title, theory and kind of scale. */
void hs_chart_drift(const hs_chapter_t *chapter, const hs_traces_t *traces, size_t label,
                    double unit, hs_chart_t chart);

/* What theory says of a herd that nothing but chance steers. */
typedef struct {
    hs_odds_t *founders; /* NULL if the herd is not such */
    hs_stud_t stud;
    hs_ancestry_t *ancestries[2]; /* of other genes, and of the X; each is drawn when needed */
} hs_theory_t;

hs_theory_t hs_theory(const hs_herd_view_t *view);
void hs_theory_clear(hs_theory_t *self);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(hs_theory_t, hs_theory_clear)
/* Each is false where theory does not hold, or would take too long. */
bool hs_theory_share(const hs_theory_t *self, const hs_chapter_t *chapter, size_t allele,
                     hs_curve_t *curve);
bool hs_theory_loss(hs_theory_t *self, const hs_chapter_t *chapter, size_t allele,
                    hs_curve_t *curve);
bool hs_theory_inbreeding(const hs_theory_t *self, const hs_chapter_t *chapter, hs_curve_t *curve);

void hs_show_pictures(const hs_chapter_t *chapter);
void hs_show_colours(const hs_chapter_t *chapter);
void hs_show_genes(const hs_chapter_t *chapter);
void hs_show_carriers(const hs_chapter_t *chapter);
void hs_show_foals(const hs_chapter_t *chapter);
void hs_show_diversity(const hs_chapter_t *chapter);
void hs_show_bloodlines(const hs_chapter_t *chapter);
void hs_show_survival(const hs_chapter_t *chapter);
void hs_show_goal(const hs_chapter_t *chapter);

void hs_show_comparison(hs_report_t *report);
void hs_show_checks(hs_report_t *report);
