/* What a stable's horses hide, given all that is known of them and their relatives.
 *
 * The records (evidence.h) and pools (prior.h) split the genes into independent blocks. Each is a
 * network (inheritance.h), which is solved once its contradictions are set aside (conflicts.h). */
#pragma once

#include "analysis/stable/conflicts.h"
#include "analysis/stable/inheritance.h"
#include "core/text/estimate.h"

enum { HS_MAX_PARTLY_KNOWN = 1000 };

typedef struct hs_posterior {
    hs_stable_evidence_t *evidence;
    GArray *conflicts; /* hs_conflict_t, by foal */
    GPtrArray *blocks; /* hs_inheritance_t, solved */
    hs_inheritance_t *block_of[HS_MAX_GENES];
    bool wished[HS_MAX_GENES];   /* `joint` reads it */
    bool selected[HS_MAX_GENES]; /* some foal of these horses may be lost to it, or not conceived */
    bool sampled[HS_MAX_GENES];  /* for some horse */
    GPtrArray *unknown_genes;    /* the keys of those that some horse may have a variant of */
    hs_pair_t *likeliest;        /* by horse, then gene */
    double *certain;             /* a 1 among zeros */
} hs_posterior_t;

/* Borrows the stable. The genes that `joint` reads, which may be NULL, can be asked for together.
 */
hs_posterior_t *hs_posterior_new(const hs_catalogue_t *catalogue, const hs_stable_t *stable,
                                 const hs_rule_t *joint, uint64_t seed, hs_progress_t *progress,
                                 GError **error);
void hs_posterior_free(hs_posterior_t *self);

/* The chance of each of the gene's pairs, for the horse at that place. Borrowed. */
const double *hs_posterior_pairs(const hs_posterior_t *self, size_t horse, const hs_gene_t *gene);
/* The variable behind those, or NULL if the pair is certain. */
const hs_variable_t *hs_posterior_variable(const hs_posterior_t *self, size_t horse,
                                           const hs_gene_t *gene);
/* One of those chances, or a sum of them, with its standard error. */
hs_estimate_t hs_posterior_estimate(const hs_posterior_t *self, size_t horse, const hs_gene_t *gene,
                                    double chance);

static inline hs_pair_t
hs_posterior_likeliest(const hs_posterior_t *self, size_t horse, const hs_gene_t *gene)
{
    return self->likeliest[horse * self->evidence->num_genes + gene->index];
}

/* One possible truth: fills a horse for each of the stable's, at the genes of `joint` and at those
 * where one of them may carry a lethal. Other genes get their likeliest pairs. */
void hs_posterior_draw(const hs_posterior_t *self, hs_random_t *random, hs_horse_t *horses);
/* A share of such draws, with the error added that they have from any sampled gene of `joint`. */
hs_estimate_t hs_posterior_drawn_share(const hs_posterior_t *self, hs_estimate_t share);
/* As hs_posterior_draw with every gene drawn, so that each horse has its look. */
void hs_posterior_example(const hs_posterior_t *self, hs_random_t *random, hs_horse_t *horses);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(hs_posterior_t, hs_posterior_free)
