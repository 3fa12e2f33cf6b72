/* What the herd looks like at the start and at the end. */
#pragma once

#include "analysis/summary/output.h"
#include "core/catalogue/facet.h"

/* Patterns are all that is seen beside the colour: shades, markings and eyes. */
typedef enum { HS_COLOURS, HS_PATTERNS, HS_TRAITS, HS_NUM_LOOK_GROUPS } hs_look_group_t;

typedef struct {
    const char *name;
    const hs_rule_t *rule;   /* NULL for a trait */
    size_t label;            /* among the outcomes */
    double shares[2];        /* at the start and the end */
    double errors[2];        /* of those */
    const hs_facet_t *facet; /* NULL for a trait */
    const hs_feature_t *feature;
    double weight; /* for hs_rank_looks */
} hs_herd_look_t;

static inline hs_estimate_t
hs_look_share(const hs_herd_look_t *look, int end)
{
    return (hs_estimate_t){ look->shares[end], look->errors[end] };
}

/* As hs_herd_look_t. */
GArray *hs_view_looks(const hs_herd_view_t *view, hs_look_group_t group);
/* The colours and then the patterns, each named once. */
GArray *hs_view_visible_looks(const hs_herd_view_t *view);
/* The selector of one of the HS_TRAITS. */
const hs_selector_t *hs_view_trait(const hs_herd_view_t *view, const hs_herd_look_t *look);
hs_herd_look_t hs_view_look(const hs_herd_view_t *view, size_t label, const char *name,
                            const hs_rule_t *rule);
/* Drops those whose weight is not above 0, and puts the heaviest first. */
void hs_rank_looks(GArray *looks);
/* The share of horses whose whole look no founder can have; NaN if the file does not hold it. */
hs_estimate_t hs_view_off_type(const hs_herd_view_t *view, size_t record);
/* hs_basis_text for that. */
hs_phrase_t hs_off_type_basis_text(const hs_herd_view_t *view, size_t record);
/* As hs_unknown_genes, of those that the herd can ever hold. */
GPtrArray *hs_view_unknown_genes(const hs_herd_view_t *view);

void hs_describe_look_group(const hs_herd_view_t *view, hs_output_t to, hs_look_group_t group);
void hs_describe_trait_meanings(const hs_scenario_t *scenario, hs_answer_t *answer);
