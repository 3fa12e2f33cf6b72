/* How wrong it can be to follow an allele's gene alone. Genes are unlinked, so selection at the
 * others reaches it in three ways: the founders tie it to them; horses differ in how many foals
 * they leave, which quickens drift; or the herd dies out.
 *
 * Each answer is a factor on -log of the chance to lose the allele, and NaN if it cannot be told.
 */
#pragma once

#include "analysis/odds/wright_fisher.h"
#include "analysis/plan/plan.h"
#include "analysis/stats/binomial.h"

/* Of the first way, were it all over at once. It is the same for any size of herd. */
double hs_hitchhiking(const hs_plan_request_t *request);
/* The model of the gene alone, with carrying the allele as its trait, and the range of the factor
 * for all that it leaves out. NULL if there is none, or the herd may die out. */
hs_wf_model_t *hs_gene_alone(const hs_plan_request_t *request, const hs_husbandry_t *husbandry,
                             double hitchhiking, hs_interval_t *factor);
