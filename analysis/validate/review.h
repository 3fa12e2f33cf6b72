/* What is learnt about one pool, and the steps that learn it. */
#pragma once

#include "analysis/odds/odds.h"
#include "analysis/validate/validate.h"

/* Something that a horse can be, among the founders and among their foals. */
typedef struct {
    const hs_gene_t *gene; /* NULL for a colour */
    char *id;              /* an outcome's, "not-shown", or a plain locus's pair */
    char *name;
    hs_rule_t *rule;
    hs_chance_t founders, foals;
    /* Part of the breed's type, which is its looks, health and diet, and in no founder. */
    bool off_type;
    bool told_by_colour; /* every such foal has an off-type colour too */
    char *cause;         /* of an off-type among the first foals */
} hs_look_t;

typedef enum { HS_BREEDS_TRUE, HS_THROWS_OFF_TYPES, HS_CANNOT_TELL } hs_trueness_t;

typedef struct {
    const hs_catalogue_t *catalogue;
    const hs_pool_t *pool;
    const char *path; /* as it was asked for */
    GPtrArray *findings;

    /* By gene index, then pair. */
    double *founder_shares[HS_MAX_GENES]; /* both sexes together */
    bool *possible[HS_MAX_GENES];         /* made of the pool's alleles */
    size_t num_alleles[HS_MAX_GENES];     /* in the pool */

    hs_odds_t *founders, *foals;
    GArray *looks; /* hs_look_t: the colours, commonest first, then each gene's in order */
    hs_chance_t off_type;
    hs_losses_t losses;
    GPtrArray *unknown;  /* the keys of varying genes whose outcomes we lack */
    GPtrArray *withheld; /* the keys of eye loci that another gene overwrites */
    const hs_gene_t *eye_writer;
    hs_trueness_t trueness;
} hs_review_t;

/* Borrows its arguments. */
hs_review_t *hs_review_new(const hs_catalogue_t *catalogue, const hs_pool_t *pool, const char *path,
                           GPtrArray *findings);
void hs_review_free(hs_review_t *self);

/* Whether the gene is anything but default/default in the pool. */
bool hs_review_holds(const hs_review_t *self, const hs_gene_t *gene);
/* The founders that hold an allele of one of the marked pairs: "E/e at extension (25% of
 * founders)". Free with g_free. */
char *hs_review_carriers(const hs_review_t *self, const hs_gene_t *gene, const bool *pairs);

/* Adds findings on what the game's loader lets pass. */
void hs_review_file(hs_review_t *self);
/* The part of that about one gene's list of pairs and weights. `usual_total` is whether most of
 * the file's other pools add up to 100. */
void hs_review_weights(hs_review_t *self, const hs_node_t *pool, bool usual_total);
bool hs_weights_are_percentages(const hs_node_t *pool);
/* The part about genes that can never show. `pools` holds the nodes that give genes their pairs. */
void hs_review_silent_genes(hs_review_t *self, const GPtrArray *pools);

/* Sets the founders against their foals. */
void hs_review_breeding(hs_review_t *self);

/* Draws founders on the fast path, tests them against the exact table and fills the map `check`.
 * When `brief`, only a failure is told. */
bool hs_review_sample(const hs_review_t *self, const hs_validate_options_t *options, bool brief,
                      hs_answer_t *answer, hs_node_t *check, bool *passed, GError **error);

void hs_review_tell_verdict(const hs_review_t *self, hs_answer_t *answer);
void hs_review_tell_breeding(const hs_review_t *self, bool all, hs_answer_t *answer);
void hs_review_add_data(const hs_review_t *self, hs_node_t *entry);
const char *hs_trueness_word(hs_trueness_t trueness);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(hs_review_t, hs_review_free)
