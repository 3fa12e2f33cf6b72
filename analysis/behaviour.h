/* Behaviour is no part of the look, so each command tells it apart, in these words. */
#pragma once

#include "analysis/answer.h"
#include "core/catalogue/registry.h"
#include "core/text/estimate.h"

typedef struct {
    const hs_gene_t *gene;
    const hs_outcome_t *outcome;
    hs_estimate_t before, after; /* the shares of the horses that have it */
    double weight;
} hs_behaviour_t;

static inline bool
hs_is_behaviour(const hs_gene_t *gene, const hs_outcome_t *outcome)
{
    return gene->kind == HS_KIND_BEHAVIOUR && outcome->shows;
}

/* An empty array of hs_behaviour_t. */
GArray *hs_behaviours_new(void);
/* Leaves it out if no horse has it. */
void hs_behaviours_add(GArray *self, const hs_gene_t *gene, const hs_outcome_t *outcome,
                       hs_estimate_t before, hs_estimate_t after);

/* "Behaviour, from the founders to their foals. Lost: ... Kept: ...", where `span` is "the founders
 * to their foals"; NULL if none is worth telling. Lists them all in `data`, as `behaviour`. Sorts
 * them. Free with g_free. */
char *hs_behaviours_text(GArray *self, const char *span, hs_node_t *data);
/* A table of them all, if that text may leave some out. */
void hs_describe_behaviours(const GArray *self, hs_answer_t *answer);
