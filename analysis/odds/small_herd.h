/* What `herdsim odds --herd` asks of a stud: the selector's share, and the fate of its alleles. */
#pragma once

#include "analysis/odds/question.h"
#include "core/text/share.h"

/* A share of herds below this is not worth a figure. */
#define HS_FAINT_CHANCE 1e-6

typedef struct {
    hs_drift_t drift; /* the selector's query is the first */
    GArray *alleles;
} hs_small_herd_t;

/* `large` is the selector's share in a very large herd. */
hs_small_herd_t *hs_small_herd_new(const hs_odds_question_t *question, hs_chance_t large,
                                   GError **error);
void hs_small_herd_free(hs_small_herd_t *self);

/* Adds the table of alleles, and the JSON's `herd`. */
void hs_small_herd_describe_alleles(const hs_small_herd_t *self, hs_answer_t *answer);

/* As hs_chance_text, but in words where the chance is too faint to be worked out. */
hs_phrase_t hs_herds_text(hs_chance_t chance);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(hs_small_herd_t, hs_small_herd_free)
