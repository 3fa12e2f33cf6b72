/* A results file in plain words. Each topic adds its sentences and tables to an answer, and its
 * numbers to `data`, a JSON map. A topic that does not apply adds nothing. */
#pragma once

#include "analysis/answer.h"
#include "analysis/lost_foals.h"
#include "analysis/summary/view.h"
#include "core/catalogue/facet.h"
#include "core/ranking.h"
#include "core/text/share.h"

typedef struct {
    size_t verdicts[3]; /* by hs_verdict_t; a failed self-test counts as a fail */
} hs_verdicts_t;

/* The screenful that ends a run. */
hs_verdicts_t hs_summarise(hs_results_t *results, hs_answer_t *answer);

typedef struct {
    hs_answer_t *answer;
    hs_node_t *data;
    size_t most_rows; /* in a table; the rest are summed up in a line */
} hs_output_t;

/* Patterns are all that is seen beside the colour: shades, markings and eyes. */
typedef enum { HS_COLOURS, HS_PATTERNS, HS_TRAITS, HS_NUM_LOOK_GROUPS } hs_look_group_t;

typedef struct {
    const char *name;
    const hs_rule_t *rule;   /* NULL for a trait */
    size_t label;            /* among the outcomes */
    double shares[2];        /* at the start and the end */
    const hs_facet_t *facet; /* NULL for a trait */
} hs_herd_look_t;

GArray *hs_view_looks(const hs_herd_view_t *view, hs_look_group_t group);
hs_herd_look_t hs_view_look(const hs_herd_view_t *view, size_t label, const char *name,
                            const hs_rule_t *rule);
/* The share of horses whose whole look no founder can have; NaN if the file does not hold it. */
double hs_view_off_type(const hs_herd_view_t *view, size_t record);
/* As hs_unknown_genes, of those that the herd can ever hold. */
GPtrArray *hs_view_unknown_genes(const hs_herd_view_t *view);

/* The alleles that herds lose, as a ranking: the likeliest and most telling weigh most. */
GArray *hs_view_losses(const hs_herd_view_t *view);
/* Every breed draws such a gene from the wild, so the designer's own come before it. */
bool hs_gene_is_incidental(const hs_gene_t *gene);

/* Horses that hold more than the default pair of a gene, at the start and the end. */
typedef struct {
    const hs_gene_t *gene;
    double showing[2], hidden[2];
    double weight; /* hidden at both ends together */
} hs_carriers_t;

/* A health gene, or a coat gene that does more than modify others. */
bool hs_gene_can_hide(const hs_gene_t *gene);
/* For the coat and health genes that some horses hide; the most hidden first. */
GArray *hs_view_carriers(const hs_herd_view_t *view);

/* One number by which herds are compared, at the last generation; NaN if it has none. */
typedef struct {
    char *title;
    char *key;
    bool is_share;
    bool always; /* else it is shown only where some herd's is not 0 */
    double value;
} hs_metric_t;

/* The herds of one scenario, or of all the points of a sweep. */
typedef struct {
    char **titles;      /* of the names */
    GPtrArray *names;   /* of each row: NULL-ended texts */
    GPtrArray *rows;    /* GArray of hs_metric_t */
    GPtrArray *columns; /* the measures worth showing, borrowed from the rows */
} hs_comparison_t;

bool hs_study_has_several_herds(const hs_study_t *study);
hs_comparison_t *hs_compare(hs_results_t *results);
void hs_comparison_free(hs_comparison_t *self);
double hs_comparison_value(const hs_comparison_t *self, size_t row, size_t column);
hs_phrase_t hs_comparison_text(const hs_comparison_t *self, size_t row, size_t column);
/* "herd.size 10, herd cob". Free with g_free. */
char *hs_comparison_name(const hs_comparison_t *self, size_t row);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(hs_comparison_t, hs_comparison_free)

/* What the designer came for, as a few items: of one herd, of a sweep and of the checks. */
void hs_describe_headlines(const hs_herd_view_t *view, hs_output_t to);
void hs_describe_sweep_headlines(hs_results_t *results, hs_answer_t *answer);
void hs_describe_checks_headline(hs_results_t *results, hs_answer_t *answer);
/* The breeds that the game will not load and, for several herds, the genes that are unknown. */
void hs_describe_pool_warnings(const hs_study_t *study, hs_answer_t *answer);
/* Their parts that other topics word. */
void hs_describe_losses_headline(const hs_herd_view_t *view, hs_answer_t *answer);
void hs_describe_foals_headline(const hs_herd_view_t *view, hs_answer_t *answer);
void hs_describe_goal_headline(const hs_herd_view_t *view, hs_answer_t *answer);

/* Of one gene: a table of its labels of one kind. */
void hs_describe_gene(const hs_herd_view_t *view, const hs_gene_labels_t *labels,
                      hs_label_kind_t kind, hs_answer_t *answer);
/* The same for `colour`, `base` or `trait`. */
void hs_describe_class(const hs_herd_view_t *view, const char *key, hs_answer_t *answer);
/* Whether the pair alone does not settle the gene's outcome. */
bool hs_gene_reads_others(const hs_gene_t *gene);

/* Of one herd. */
void hs_describe_look_group(const hs_herd_view_t *view, hs_output_t to, hs_look_group_t group);
void hs_describe_carriers(const hs_herd_view_t *view, hs_output_t to);
void hs_describe_variety(const hs_herd_view_t *view, hs_output_t to);
void hs_describe_setting(const hs_herd_view_t *view, hs_output_t to);
void hs_describe_endings(const hs_herd_view_t *view, hs_output_t to);
void hs_describe_looks(const hs_herd_view_t *view, hs_output_t to);
void hs_describe_lost_alleles(const hs_herd_view_t *view, hs_output_t to);
void hs_describe_foals(const hs_herd_view_t *view, hs_output_t to);
void hs_describe_bloodlines(const hs_herd_view_t *view, hs_output_t to);

/* The parts of that, for a run with bloodlines. */
void hs_describe_descent(const hs_herd_view_t *view, hs_output_t to);
void hs_describe_hues(const hs_herd_view_t *view, hs_output_t to);
void hs_describe_numbers(const hs_herd_view_t *view, hs_output_t to);
/* A body number's or the bay spread's title, or NULL if there is nothing to say of it. */
const char *hs_number_title(const hs_herd_view_t *view, size_t number);
/* What the file's values of that number are divided by to be shown. */
double hs_number_unit(size_t number);
/* Over the whole run; NaN if no foal was conceived. */
hs_lost_foals_t hs_view_lost_foals(const hs_herd_view_t *view);
/* The causes of lost foals, as a sorted ranking by their number. */
GArray *hs_view_causes(const hs_herd_view_t *view);
const char *hs_view_cause_name(const hs_herd_view_t *view, size_t cause);
/* Of a record's foals, counted since the record before. */
double hs_view_conceived(const hs_herd_view_t *view, size_t record);

/* Of one scenario. */
void hs_describe_trait_meanings(const hs_scenario_t *scenario, hs_answer_t *answer);
void hs_describe_herds(const hs_herd_view_t *view, hs_output_t to);
void hs_describe_goal(const hs_herd_view_t *view, hs_output_t to);
/* What the reader should know before trusting the numbers. */
void hs_describe_caveats(const hs_herd_view_t *view, hs_output_t to);

/* Of the whole file. */
/* "6 variants of one scenario", and the first's setting. */
void hs_describe_sweep_setting(hs_results_t *results, hs_output_t to);
void hs_describe_sweep(hs_results_t *results, hs_output_t to);
hs_verdicts_t hs_describe_checks(hs_results_t *results, hs_output_t to);

/* Free each of these with g_free. */
/* "In generation 50, horses that ...: 30% seen, 31% expected." */
char *hs_check_finding(const hs_herd_view_t *view, size_t index);
/* "herd.size 10, mating harem"; empty without a sweep. */
char *hs_point_text(const hs_study_t *study, size_t point);
/* What a check measures: "the share of horses that carry A at Agouti, among ..." */
char *hs_check_words(const hs_check_t *check);
/* What a horse with the pair can be, of the outcomes marked in `occurs`, or of all for NULL. */
char *hs_pair_outcomes_text(const hs_gene_t *gene, hs_pair_t pair, const bool *occurs);

/* "Founders" or "Generation 50". */
char *hs_generation_title(const hs_herd_view_t *view, size_t record);

/* The nearest of twelve names for a hue in degrees. */
const char *hs_hue_name(double hue);
