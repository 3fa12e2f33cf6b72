#include "analysis/pyramid/exhaustive.h"
#include "analysis/pyramid/names.h"
#include "analysis/pyramid/pruned.h"
#include "analysis/pyramid/steps.h"

/* The founders of each sex that the searches start from. */
enum { EXHAUSTIVE_FOUNDERS = 36, PRUNED_FOUNDERS = 5 };
/* The exhaustive search is given long on up to two genes, and a short try on more. */
enum { FEW_LOCI = 3 };
static const uint64_t LONG_TRY = 200000000, SHORT_TRY = 5000000;

static bool
reads_eyes(const hs_pyramid_problem_t *problem)
{
    bool reads[HS_MAX_GENES] = { 0 }, found = false;
    hs_rule_genes(problem->want->rule, reads);
    HS_FOR_EACH_POINTER (const hs_gene_t, gene, problem->catalogue->genes) {
        found |= reads[gene->index] && gene->kind == HS_KIND_EYE;
    }
    return found;
}

static bool
has_both_sexes(const hs_supply_t *supply)
{
    size_t stallions = 0;
    for (size_t b = 0; b < supply->breeders->len; b++) {
        stallions += hs_supply_breeder(supply, b)->stallion;
    }
    return stallions > 0 && stallions < supply->breeders->len;
}

static bool
is_already_owned(hs_pyramid_t *self, const GArray *founders)
{
    const hs_makeups_t *makeups = self->makeups;
    /* A horse that is only assumed to carry an allele is not known to be the one wanted. */
    if (self->supply->assumed->len > 0) {
        return false;
    }
    HS_FOR_EACH (hs_plan_horse_t, one, founders) {
        self->owned[0] = (size_t) one->breeder;
        if (!self->problem.true_breeding && hs_makeup_matches(makeups, one->makeup)) {
            return true;
        }
        HS_FOR_EACH (hs_plan_horse_t, other, founders) {
            self->owned[1] = (size_t) other->breeder;
            if (self->problem.true_breeding && !hs_makeup_is_stallion(makeups, one->makeup) &&
                hs_makeup_is_stallion(makeups, other->makeup) &&
                hs_makeups_breed_true(makeups, one->makeup, other->makeup)) {
                return true;
            }
        }
    }
    return false;
}

static hs_plan_status_t
search(hs_pyramid_t *self, hs_progress_t *progress)
{
    const hs_makeups_t *makeups = self->makeups;
    g_autoptr(GArray) ranked = hs_rank_breeders(makeups);
    bool complete = false;
    g_autoptr(GArray) founders = hs_choose_founders(makeups, ranked, EXHAUSTIVE_FOUNDERS, &complete);
    if (is_already_owned(self, founders)) {
        return HS_ALREADY_OWNED;
    }
    if (!has_both_sexes(self->supply)) {
        return HS_LACKS_A_SEX;
    }
    self->all_known = true;
    HS_FOR_EACH (hs_plan_horse_t, founder, founders) {
        self->all_known &= founder->certain;
    }
    self->policy =
        hs_search_exhaustively(makeups, founders, makeups->num_loci <= FEW_LOCI ? LONG_TRY : SHORT_TRY);
    bool is_exact = self->policy != NULL && self->all_known;
    self->searched_all = self->policy != NULL && complete && !makeups->omits_lethals;
    if (self->policy == NULL) {
        g_autoptr(GArray) few = hs_choose_founders(makeups, ranked, PRUNED_FOUNDERS, &complete);
        self->policy = hs_search_pruned(makeups, few, progress);
    }
    if (self->policy == NULL || self->policy->steps->len == 0) {
        return self->policy != NULL || self->supply->aim == HS_AIMED_AT_LETHAL ? HS_UNREACHABLE
                                                                               : HS_PAST_LIMITS;
    }
    self->rehearsal = hs_rehearse(makeups, self->policy, is_exact);
    return self->rehearsal.chance > 0 ? HS_PLANNED : HS_UNREACHABLE;
}

static hs_plan_status_t
plan(hs_pyramid_t *self, hs_progress_t *progress)
{
    if (reads_eyes(&self->problem)) {
        return HS_READS_EYES;
    }
    const hs_supply_t *supply = self->supply = hs_supply_new(&self->problem);
    if (supply->aim == HS_NOTHING_MATCHES || supply->aim == HS_TOO_TANGLED) {
        return supply->aim == HS_TOO_TANGLED ? HS_PAST_LIMITS : HS_IMPOSSIBLE;
    }
    if (supply->breeders->len == 0) {
        return HS_LACKS_A_SEX;
    }
    if (supply->lacking->len > 0) {
        return supply->aim == HS_AIMED ? HS_LACKS_ALLELES : HS_UNREACHABLE;
    }
    self->makeups = hs_makeups_new(supply);
    return self->makeups != NULL ? search(self, progress) : HS_PAST_LIMITS;
}

hs_pyramid_t *
hs_pyramid_search(const hs_pyramid_problem_t *problem, hs_progress_t *progress,
                  G_GNUC_UNUSED GError **error)
{
    hs_pyramid_t *self = g_new0(hs_pyramid_t, 1);
    self->problem = *problem;
    self->status = plan(self, progress);
    if (self->status == HS_PLANNED) {
        self->names = hs_plan_names_new(self->makeups, self->policy);
    }
    self->way = hs_likeliest_way(self);
    hs_progress_reach(progress, 1);
    return self;
}

void
hs_pyramid_free(hs_pyramid_t *self)
{
    g_array_unref(self->way);
    g_clear_pointer(&self->names, hs_plan_names_free);
    g_clear_pointer(&self->policy, hs_policy_free);
    g_clear_pointer(&self->makeups, hs_makeups_free);
    g_clear_pointer(&self->supply, hs_supply_free);
    g_free(self);
}

const GArray *
hs_pyramid_way(const hs_pyramid_t *self)
{
    return self->way;
}
