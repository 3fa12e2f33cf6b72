#include "analysis/pyramid/exhaustive.h"
#include "analysis/pyramid/names.h"
#include "analysis/pyramid/pruned.h"
#include "analysis/pyramid/steps.h"

/* The founders of each sex that the searches start from. */
enum { EXHAUSTIVE_FOUNDERS = 36, PRUNED_FOUNDERS = 5 };
/* The exhaustive search is given long on up to two genes, and a short try on more. */
enum { FEW_LOCI = 3 };
static const uint64_t LONG_TRY = 200000000, SHORT_TRY = 5000000;
/* A plan with fewer carrots is preferred if its chance of working is greater by this. */
static const double SURER = 0.02;

static bool
has_both_sexes(const hs_supply_t *supply)
{
    size_t stallions = 0;
    for (size_t b = 0; b < supply->breeders->len; b++) {
        stallions += hs_supply_breeder(supply, b)->stallion;
    }
    return stallions > 0 && stallions < supply->breeders->len;
}

/* The search may have done without the horse, or found that any of the gene's likely alleles do. */
static void
drop_idle_assumptions(GArray *assumed, const hs_makeups_t *makeups, const hs_policy_t *policy)
{
    for (guint i = assumed->len; i-- > 0;) {
        const hs_need_t *need = &g_array_index(assumed, hs_need_t, i);
        bool idle = !hs_policy_uses(policy, need->breeder);
        HS_FOR_EACH (hs_plan_locus_t, locus, makeups->fixed) {
            idle |= locus->level == need->locus;
        }
        if (idle) {
            g_array_remove_index(assumed, i);
        }
    }
}

static hs_plan_status_t
search(hs_pyramid_t *self, hs_progress_t *progress)
{
    const hs_makeups_t *makeups = self->makeups;
    g_autoptr(GArray) ranked = hs_rank_breeders(makeups);
    bool complete = false;
    g_autoptr(GArray) founders =
        hs_choose_founders(makeups, ranked, EXHAUSTIVE_FOUNDERS, &complete);
    if (self->problem.true_breeding) {
        self->owned = hs_owned_pair(makeups, founders);
    }
    if (self->owned.is_enough) {
        return HS_ALREADY_OWNED;
    }
    if (!has_both_sexes(self->supply)) {
        return HS_LACKS_A_SEX;
    }
    self->all_known = true;
    HS_FOR_EACH (hs_plan_horse_t, founder, founders) {
        self->all_known &= founder->certain;
    }
    self->policy = hs_search_exhaustively(makeups, founders,
                                          makeups->num_loci <= FEW_LOCI ? LONG_TRY : SHORT_TRY);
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
    hs_policy_drop_orphans(self->policy);
    drop_idle_assumptions(self->supply->assumed, makeups, self->policy);
    self->rehearsal = hs_rehearse(makeups, self->policy, is_exact);
    return self->rehearsal.chance.value > 0 ? HS_PLANNED : HS_UNREACHABLE;
}

static hs_plan_status_t
plan(hs_pyramid_t *self, hs_progress_t *progress)
{
    const hs_supply_t *supply = self->supply = hs_supply_new(&self->problem);
    if (!self->problem.true_breeding) {
        self->owned = hs_owned_horse(supply);
    }
    if (self->owned.is_enough) {
        return HS_ALREADY_OWNED;
    }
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

static hs_pyramid_t *
attempt(const hs_pyramid_problem_t *problem, hs_progress_t *progress)
{
    hs_pyramid_t *self = g_new0(hs_pyramid_t, 1);
    self->problem = *problem;
    self->status = plan(self, progress);
    return self;
}

static bool
may_be_bettered(const hs_pyramid_t *self)
{
    return self->status == HS_PLANNED
               ? self->rehearsal.chance.value < 1 - SURER
               : self->status == HS_UNREACHABLE || self->status == HS_PAST_LIMITS;
}

/* Takes `best`, and returns it or a surer plan for the problem. */
static hs_pyramid_t *
surer_plan(hs_pyramid_t *best, const hs_pyramid_problem_t *problem)
{
    if (!may_be_bettered(best)) {
        return best;
    }
    hs_pyramid_t *other = attempt(problem, NULL);
    bool is_surer = other->status == HS_PLANNED &&
                    (best->status != HS_PLANNED ||
                     other->rehearsal.chance.value > best->rehearsal.chance.value + SURER);
    hs_pyramid_free(is_surer ? best : other);
    return is_surer ? other : best;
}

hs_pyramid_t *
hs_pyramid_search(const hs_pyramid_problem_t *problem, hs_progress_t *progress)
{
    hs_pyramid_t *self = attempt(problem, progress);
    if (problem->carrots) {
        /* A stabilizer or magnifier acts at every gene, so it may pass on a lethal that the search
         * left aside. And the pruned search feeds every parent, which may bar the only way. */
        hs_pyramid_problem_t plainer = *problem;
        plainer.only_known_gene = true;
        self = surer_plan(self, &plainer);
        plainer.carrots = false;
        self = surer_plan(self, &plainer);
        self->carrots_failed = !self->problem.carrots;
    }
    if (self->status == HS_PLANNED) {
        self->names = hs_plan_names_new(self->makeups, self->policy);
    }
    self->way = hs_typical_way(self);
    hs_progress_reach(progress, 1);
    return self;
}

void
hs_pyramid_free(hs_pyramid_t *self)
{
    g_clear_pointer(&self->way, g_array_unref);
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
