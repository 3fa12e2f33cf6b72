/* Foals that are lost, as every command reports them: in JSON, in a sentence and in a table. */
#pragma once

#include "analysis/answer.h"
#include "analysis/odds/odds.h"
#include "core/text/estimate.h"

typedef struct {
    const char *key, *name; /* a gene's, or "twins"; borrowed */
    bool at_birth;          /* else at conception */
    double share;           /* of the foals conceived */
    char **details;         /* more cells for its row of the table, or NULL; owned */
    size_t label;           /* among the causes of a results file */
    const hs_gene_t *gene;  /* or NULL */
    double error;           /* of the share */
} hs_loss_t;

/* `gene` is NULL for a cause such as twins. */
hs_loss_t hs_loss(const char *key, const hs_gene_t *gene, bool at_birth, double share);

typedef struct {
    double not_conceived;           /* of matings */
    double at_conception, at_birth; /* of the foals conceived; NaN if not known */
    GArray *causes;                 /* hs_loss_t */
    struct {
        double not_conceived, at_conception, at_birth, lost; /* the last is of both stages */
    } errors;
} hs_lost_foals_t;

/* Without any cause so far, and with errors of 0. */
hs_lost_foals_t hs_lost_foals(double not_conceived, double at_conception, double at_birth);
hs_lost_foals_t hs_lost_foals_expected(const hs_catalogue_t *catalogue, const hs_losses_t *losses);
void hs_lost_foals_clear(hs_lost_foals_t *self);

/* Adds `losses`, which has one shape in every command. Returns its `by_gene`, borrowed. */
hs_node_t *hs_lost_foals_add_data(const hs_lost_foals_t *self, hs_node_t *map);

/* "25% of the first foals are lost, all to the frame overo gene at birth." for the `subject` "the
 * first foals are". NULL if none is. Free with g_free. */
char *hs_lost_foals_text(const hs_lost_foals_t *self, const char *subject);
/* A sentence, if some matings do not take. */
void hs_describe_failed_matings(const hs_lost_foals_t *self, hs_answer_t *answer);
/* A table of the causes, the worst first, if there are any. `details` are the NULL-ended titles of
 * theirs, or NULL. */
void hs_describe_loss_causes(const hs_lost_foals_t *self, const char *const *details,
                             size_t most_rows, hs_answer_t *answer);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(hs_lost_foals_t, hs_lost_foals_clear)
