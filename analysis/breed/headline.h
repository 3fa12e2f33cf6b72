/* A breed's assessment in words and in data. */
#pragma once

#include "analysis/breed/assessment.h"

/* "true", "nearly true", ... */
const char *hs_grade_word(hs_grade_t grade);
/* "The game will not load Fen Pony as written: ...", or that it skips a gene; NULL if
 * it reads the file as herdsim does. Free with g_free. */
char *hs_rejection_text(const hs_pool_t *pool);
/* Whether it breeds true, in sentences that are true by themselves. Free with g_free. */
char *hs_breed_headline(const hs_assessment_t *self);
/* An item each, with its cause and fix, for foals lost, harmed or off-size. Returns how many. */
size_t hs_describe_breed_costs(const hs_assessment_t *self, hs_answer_t *answer);
/* The rejection, the headline and all its items, for an answer that is about the breed alone. */
void hs_describe_breed(const hs_assessment_t *self, hs_answer_t *answer);
void hs_breed_add_data(const hs_assessment_t *self, hs_node_t *map);
/* Which of the founders' behaviour their foals keep; nothing if they have none. A long list goes
 * whole to `tables`. */
void hs_describe_breed_behaviour(const hs_assessment_t *self, hs_answer_t *answer,
                                 hs_answer_t *tables, hs_node_t *data);
