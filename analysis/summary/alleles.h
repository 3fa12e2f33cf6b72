/* Which alleles a herd loses, and how much variety it keeps. */
#pragma once

#include "analysis/summary/output.h"

/* Every breed draws such a gene from the wild, so the designer's own come before it. */
bool hs_gene_is_incidental(const hs_gene_t *gene);

/* "cream (Cr)" for an allele's label. Free with g_free. */
char *hs_view_allele_words(const hs_herd_view_t *view, size_t label);

/* -1 if no living horse can have it. */
int hs_view_allele_label(const hs_herd_view_t *view, const hs_gene_t *gene, hs_allele_t allele);
/* The allele's share of the copies, which is 0 if no living horse can have it. */
hs_estimate_t hs_copies_estimate(const hs_herd_view_t *view, size_t record, const hs_gene_t *gene,
                                 hs_allele_t allele);
/* "the a allele of agouti goes from 50% of copies to about 60% in the average herd by generation
 * 30". Free with g_free. */
char *hs_allele_course_text(const hs_herd_view_t *view, const hs_gene_t *gene, hs_allele_t allele);

void hs_describe_alleles_headline(const hs_herd_view_t *view, hs_answer_t *answer);
void hs_describe_lost_alleles(const hs_herd_view_t *view, hs_output_t to);
void hs_describe_variety(const hs_herd_view_t *view, hs_output_t to);
