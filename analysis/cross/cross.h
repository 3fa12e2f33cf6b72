/* The answer of `herdsim cross`: what a mare and a stallion can throw.
 *
 * What a parent hides has a posterior: the pool's founders, conditioned on what is known of it
 * (hidden.h). Segregation and carrots turn each parent into a mixture of gametes (parents.h), whose
 * union gives the foals' exact odds (analysis/odds/). One couple's chance is not the average over
 * all that it may be, so the foals needed are found by bisection over those (couples.h). */
#pragma once

#include "analysis/answer.h"
#include "analysis/cross/coats.h"
#include "analysis/cross/parents.h"
#include "core/catalogue/selector.h"

typedef struct {
    const hs_catalogue_t *catalogue;
    hs_parent_input_t parents[2]; /* the dam and the sire */
    const hs_pool_t *pool;        /* for unread alleles and unnamed genes; may be NULL */
    const hs_selector_t *want;    /* or NULL */
    hs_sheet_t *picture;          /* or NULL */
} hs_cross_question_t;

bool hs_cross_answer(const hs_cross_question_t *self, hs_answer_t *answer, GPtrArray *findings,
                     GError **error);
