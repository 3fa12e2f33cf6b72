/* Heterozygosity, Fis and Fst of one gene, from the horses that hold each pair, and the words for
 * them. Fis and Fst are Weir and Cockerham's (1984). A stallion has one copy of an X-linked gene,
 * so there he counts only towards `expected` and `alleles`. */
#pragma once

#include <math.h>

#include "core/catalogue/gene.h"
#include "core/text/words.h"
#include "sim/breed/fst.h"

/* One gene in one group of horses, such as a herd or a breed. */
typedef struct {
    size_t num_alleles;
    double horses, heterozygotes;  /* of those with two copies */
    double copies[HS_MAX_ALLELES]; /* by allele, in those horses */
    double single[HS_MAX_ALLELES]; /* and in the others */
} hs_gene_sample_t;

enum { HS_NO_COPY = -1 };

void hs_gene_sample_init(hs_gene_sample_t *self, size_t num_alleles);
/* Either allele may be HS_NO_COPY. */
void hs_gene_sample_add(hs_gene_sample_t *self, int first, int second, double horses);
/* Does both, for horses by hs_pair_t. */
void hs_gene_sample_of_pairs(hs_gene_sample_t *self, const hs_gene_t *gene, const uint64_t *pairs);

/* Each is NaN where there are no horses to tell it from. */
typedef struct {
    double observed; /* the share of horses whose two copies differ */
    double expected; /* 1 - the sum of the alleles' squared shares */
    double fis;      /* NaN too if there is no variety, or only one horse */
    double alleles;
    hs_fst_parts_t parts; /* that `fis` is made of */
} hs_diversity_t;

hs_diversity_t hs_diversity(const hs_gene_sample_t *sample);

/* The parts of one gene's variance among and within the groups. Empty groups are left out. */
hs_fst_parts_t hs_diversity_parts(const hs_gene_sample_t *groups, size_t num_groups);
/* The same for two groups that do not stand together. */
hs_fst_parts_t hs_diversity_parts_between(const hs_gene_sample_t *one,
                                          const hs_gene_sample_t *other);
/* Over genes or replicates the parts are summed, not the ratios averaged. For a sum that is to give
 * Fst, add only parts that are `compared`. */
void hs_fst_parts_add(hs_fst_parts_t *self, hs_fst_parts_t other);
/* NaN where nothing varies. Either may be below 0. */
double hs_fst(hs_fst_parts_t parts);
double hs_fis(hs_fst_parts_t parts);

/* The titles of columns, and the sentences that explain them. */
#define HS_OBSERVED_TITLE "Mixed pairs"
#define HS_EXPECTED_TITLE "Variety"
#define HS_FIS_TITLE "Shortfall (Fis)"
#define HS_ALLELES_TITLE "Alleles"
#define HS_FST_TITLE "Apart (Fst)"
#define HS_DIVERSITY_MEANING                                                                       \
    "Mixed pairs are the horses whose two copies of a gene differ (observed heterozygosity). "     \
    "Variety is how many would if copies were paired by chance (expected heterozygosity). The "    \
    "shortfall is above 0 where like is bred to like, and below 0 after a cross or with few "      \
    "parents."
#define HS_FST_MEANING                                                                             \
    "Fst is the share of all variety that lies between groups, not within them: 0 if they are "    \
    "alike, and 1 if none has any variety left inside it."

/* To follow "they are": "much alike", "somewhat apart", "far apart" or "very far apart". */
const char *hs_fst_words(double fst);
/* Fis or Fst of counted horses, "0.064" or "-0.038"; empty for NaN. */
hs_phrase_t hs_f_statistic_text(double value);
