/* The kinds of off-type foal, each with its rate and cause. */
#pragma once

#include "analysis/breed/assessment.h"

#define HS_OFF_TYPES_TITLE "Off-type foals"

typedef struct {
    char *name;
    char *cause; /* NULL if no first foal is of this kind */
    hs_chance_t share;
    hs_rule_t *rule;
    const hs_facet_t *facet;     /* in which it is new; NULL for a new combination */
    const hs_feature_t *feature; /* NULL for the lack of all of the facet's */
} hs_off_type_t;

/* An empty array of hs_off_type_t, which owns their texts and rules. */
GArray *hs_off_types_new(void);
/* Those of the first foals, the commonest first. Says so in a table, and in `data` as `off_types`,
 * which has later generations' too. Either may be NULL. */
GArray *hs_breed_off_types(const hs_assessment_t *assessment, hs_answer_t *answer, hs_node_t *data);

/* An entry of the list, as `validate` gives outcomes. */
hs_node_t *hs_add_outcome_data(hs_node_t *list, const char *gene, const char *outcome,
                               hs_chance_t founders, hs_chance_t foals);
