/* The differences between two lists of facts, in words and in data. */
#pragma once

#include "analysis/answer.h"
#include "analysis/profile/facts.h"

typedef struct {
    hs_topic_t topic;
    hs_fact_kind_t kind;
    char *what;
    char *name; /* the same without `among`, or NULL where that is HS_AMONG_ANY */
    hs_among_t among;
    double values[2]; /* old and new; NaN where there is none */
    double errors[2]; /* of those */
    char *texts[2];   /* in the place of those; or NULL */
    bool exact;
    double size; /* a share's difference, a number's relative one, or a text's weight */
} hs_change_t;

/* An empty array of hs_change_t. */
GArray *hs_changes_new(void);
/* Adds those that luck does not explain, with `subject`, unless it is NULL, before each name. */
void hs_changes_add(GArray *self, const hs_facts_t *old, const hs_facts_t *new,
                    const char *subject);
/* Sorts them, and adds the lead and `changes`. `none` is the headline for no change. */
void hs_describe_changes(GArray *self, const char *none, hs_answer_t *answer);
/* A heading and a table of those that players see, or of those in the genes; if there are any. */
void hs_describe_change_table(const GArray *self, bool seen, hs_answer_t *answer);
