/* The Wright-Fisher model of one gene in a closed herd with two sexes. Its state is the number of
 * mares and of stallions with each pair. Every foal has a fresh couple, so those of each sex are a
 * multinomial draw from their parents' gametes. Arrays of two are by sex, mares first. */
#pragma once

#include "analysis/odds/closed_herd.h"
#include "core/random.h"
#include "sim/model/totals.h"

enum { HS_MOST_CLASSES = 4, HS_MOST_CLASS_PAIRS = HS_MOST_CLASSES * (HS_MOST_CLASSES + 1) / 2 };

/* A weight for each allele class. */
typedef struct {
    double of[HS_MOST_CLASSES];
} hs_gametes_t;

/* A weight for each pair of classes. */
typedef struct {
    double of[HS_MOST_CLASS_PAIRS];
} hs_pair_weights_t;

/* 1 for the pairs that satisfy both of a trait's rules, and `given` alone. */
typedef struct {
    hs_pair_weights_t matching[2], given[2];
} hs_trait_pairs_t;

typedef struct {
    hs_lumped_locus_t locus;
    size_t num_pairs;
    hs_pair_weights_t founders[2], lives[2];
    hs_gametes_t passes[HS_MOST_CLASS_PAIRS]; /* by one horse; less if it is subfertile */
    hs_pair_t foal[2][HS_MOST_CLASSES][HS_MOST_CLASSES]; /* by the dam's class and the sire's */
    hs_trait_pairs_t traits[];
} hs_wf_model_t;

/* Follows `gene` as if no other were selected; it must be the only one that varies among those that
 * the traits read. NULL if they tell too many of its alleles apart. */
hs_wf_model_t *hs_wf_model_new(const hs_catalogue_t *catalogue, const hs_pool_t *pool,
                               hs_health_mode_t mode, const hs_gene_t *gene,
                               const hs_drift_t *drift);

/* The same, with every other allele taken for the default one, and carrying this one as the trait.
 * The gene is not X-linked, and the allele not its default. */
hs_wf_model_t *hs_wf_model_of_allele(const hs_catalogue_t *catalogue, const hs_pool_t *pool,
                                     hs_health_mode_t mode, const hs_gene_t *gene,
                                     hs_allele_t allele);

/* The chance of each pair in a founder. The pool has no allele that the model's own lacked. */
void hs_wf_founders(const hs_wf_model_t *self, const hs_pool_t *pool,
                    hs_pair_weights_t founders[2]);

/* Replaces the pairs' weights by their counts among that many horses. */
void hs_wf_draw_horses(const hs_wf_model_t *self, hs_random_t *random, uint64_t horses,
                       hs_pair_weights_t *pairs);
void hs_wf_add_gametes(const hs_wf_model_t *self, const hs_pair_weights_t *horses,
                       hs_gametes_t *gametes);

/* The chance of each pair in a living foal. False if a sex can have none: the herd dies out. */
bool hs_wf_foals(const hs_wf_model_t *self, const hs_gametes_t parents[2],
                 hs_pair_weights_t foals[2]);

double hs_pair_weights_dot(const hs_pair_weights_t *one, const hs_pair_weights_t *other);

/* Drawing is for generations after the founders, and takes about as long for thousands of horses
 * as for ten. */

/* About how many random words it takes to draw one herd. */
double hs_wf_draw_work(const hs_wf_model_t *self, const hs_drift_t *drift);
/* Draws `drift->herds` herds, and adds the living to each trait's sums as a run would. */
void hs_wf_draw(const hs_wf_model_t *self, const hs_drift_t *drift, uint64_t seed,
                hs_check_sum_t *sums);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(hs_wf_model_t, g_free)
