/* One gene at a time: the tables that a wiki would print, and who carries it unseen. */
#pragma once

#include "analysis/summary/output.h"

/* Of one gene: a table of its labels of one kind. */
void hs_describe_gene(const hs_herd_view_t *view, const hs_gene_labels_t *labels,
                      hs_label_kind_t kind, hs_answer_t *answer);
/* The same for `colour`, `base` or `trait`. */
void hs_describe_class(const hs_herd_view_t *view, const char *key, hs_answer_t *answer);
/* Whether the pair alone does not decide the gene's outcome. */
bool hs_gene_reads_others(const hs_gene_t *gene);
/* What a horse with the pair can be, of the outcomes marked in `occurs`, or of all for NULL. Free
 * with g_free. */
char *hs_pair_outcomes_text(const hs_gene_t *gene, hs_pair_t pair, const bool *occurs);

/* Horses that hold more than the default pair of a gene, at the start and the end. */
typedef struct {
    const hs_gene_t *gene;
    hs_estimate_t showing[2], hidden[2];
    double weight; /* hidden at both ends together */
} hs_carriers_t;

/* A health gene, or a coat gene that does more than modify others. */
bool hs_gene_can_hide(const hs_gene_t *gene);
/* For the coat and health genes that some horses hide; the most hidden first. */
GArray *hs_view_carriers(const hs_herd_view_t *view);
void hs_describe_carriers(const hs_herd_view_t *view, hs_output_t to);
