/* Local search over shortlists. The first holds a way that gathers the aim's alleles from one
 * founder after another. Each later one has the foals that the last plan used most, and those that
 * differ from them by an allele. The best is then thinned, for a plan with fewer branches. */
#include "analysis/pyramid/pruned.h"

#include "analysis/pyramid/shortlist.h"
#include "core/ranking.h"

#include <math.h>

enum { MOST_ROUNDS = 12, MOST_STEPS = 400, FIRST_LISTED = 32 };
/* For the rounds, and as much again for thinning. */
static const uint64_t MOST_WORK = 400000000;
/* A round must gain this share of the foals, and thinning may lose that one. */
static const double WORTH_A_ROUND = 0.003, WORTH_FEWER_STEPS = 0.02;

static GArray *
shortlist_new(void)
{
    return g_array_new(false, false, sizeof(hs_listed_t));
}

/* The makeup for that sex, without what only a dead horse could have. False if that is all. */
static bool
fit_makeup(const hs_makeups_t *makeups, hs_makeup_t *makeup, bool stallion)
{
    for (size_t at = 0; at < makeups->num_loci; at++) {
        const hs_plan_locus_t *locus = &makeups->loci[at];
        hs_pair_t pair = hs_makeup_pair(locus, *makeup);
        unsigned a = hs_pair_allele(pair, 0), b = hs_pair_allele(pair, 1);
        if (a == locus->placeholder || b == locus->placeholder) {
            pair =
                hs_pair(a + b - locus->placeholder, stallion ? locus->placeholder : locus->worst);
        } else if (locus->gene->sex_linked && stallion) {
            pair = hs_pair(a == locus->worst ? b : a, locus->placeholder);
        }
        hs_pair_set_t living = locus->as_good[pair] & locus->living;
        if (living == 0) {
            return false;
        }
        *makeup = hs_makeup_with(locus, *makeup, hs_common_pair(locus, living));
    }
    return true;
}

/* Lists it as a filly and as a colt, where there are fewer than `most` of those. */
static void
list_makeup(const hs_makeups_t *makeups, GArray *list, hs_makeup_t either, size_t most)
{
    for (int stallion = 0; stallion < 2; stallion++) {
        hs_listed_t added = { either, 0 };
        bool is_new = fit_makeup(makeups, &added.makeup, stallion);
        size_t count = 0;
        HS_FOR_EACH (hs_listed_t, listed, list) {
            is_new &= listed->makeup != added.makeup;
            count += hs_makeup_is_stallion(makeups, listed->makeup) == stallion;
        }
        if (is_new && count < most) {
            g_array_append_val(list, added);
        }
    }
}

/* A filly with the aim's first allele at the loci of `first`, and its second at those of `second`.
 * `slots` says which of the aim's those are. */
static hs_makeup_t
part_of_aim(const hs_makeups_t *makeups, const int slots[2], uint32_t first, uint32_t second)
{
    hs_makeup_t makeup = 0;
    for (size_t at = 0; at < makeups->num_loci; at++) {
        const hs_plan_locus_t *locus = &makeups->loci[at];
        makeup =
            hs_makeup_with(locus, makeup,
                           hs_pair(hs_set_has(first, at) ? locus->aim[slots[0]] : locus->worst,
                                   hs_set_has(second, at) ? locus->aim[slots[1]] : locus->worst));
    }
    return makeup;
}

static void
list_sure_way(const hs_plan_task_t *task, GArray *list)
{
    const hs_makeups_t *makeups = task->makeups;
    list_makeup(makeups, list, part_of_aim(makeups, (int[]){ 0, 1 }, UINT32_MAX, UINT32_MAX),
                HS_MOST_LISTED);
    for (int slot = 0; slot < 2; slot++) {
        const int slots[2] = { slot, slot };
        uint32_t gathered = 0;
        HS_FOR_EACH (hs_plan_horse_t, founder, task->founders) {
            gathered |= hs_aim_carried(makeups, founder->makeup, slot);
            list_makeup(makeups, list, part_of_aim(makeups, slots, gathered, 0), HS_MOST_LISTED);
        }
        for (size_t doubled = 1; doubled <= makeups->num_loci; doubled++) {
            list_makeup(makeups, list, part_of_aim(makeups, slots, UINT32_MAX, (1U << doubled) - 1),
                        HS_MOST_LISTED);
        }
    }
}

/* Adds the makeups that differ from it by one allele to `near`, or adds to their use there. */
static void
add_neighbours(const hs_makeups_t *makeups, hs_listed_t from, GArray *near)
{
    for (size_t i = 2; i < 2 * makeups->num_loci; i++) {
        const hs_plan_locus_t *locus = &makeups->loci[i / 2];
        unsigned stays = hs_pair_allele(hs_makeup_pair(locus, from.makeup), (int) (i % 2));
        for (unsigned k = 0; k < locus->num_classes; k++) {
            hs_listed_t next = { hs_makeup_with(locus, from.makeup, hs_pair(stays, k)), 0 };
            if (k == locus->placeholder || !fit_makeup(makeups, &next.makeup, false)) {
                continue;
            }
            guint at = 0;
            while (at < near->len && g_array_index(near, hs_listed_t, at).makeup != next.makeup) {
                at++;
            }
            if (at == near->len) {
                g_array_append_val(near, next);
            }
            bool is_aimed = k == locus->aim[0] || k == locus->aim[1] || k == locus->worst;
            g_array_index(near, hs_listed_t, at).use += (from.use + 1e-6) * (is_aimed ? 1 : 0.2);
        }
    }
}

/* `last` is the most used first. */
static GArray *
next_shortlist(const hs_plan_task_t *task, const GArray *last, size_t most)
{
    const hs_makeups_t *makeups = task->makeups;
    GArray *list = shortlist_new();
    list_sure_way(task, list);
    HS_FOR_EACH (hs_listed_t, listed, last) {
        if (listed->use > 0) {
            list_makeup(makeups, list, listed->makeup, most * 2 / 3);
        }
    }
    const GArray *from = last->len > 0 ? last : list;
    for (guint before = 0; list->len > before && list->len < 2 * most; from = list) {
        before = from == list ? list->len : 0;
        g_autoptr(GArray) near = shortlist_new();
        HS_FOR_EACH (hs_listed_t, listed, from) {
            add_neighbours(makeups, *listed, near);
        }
        hs_sort_largest_first(near, hs_listed_t, use);
        HS_FOR_EACH (hs_listed_t, listed, near) {
            list_makeup(makeups, list, listed->makeup, most);
        }
    }
    return list;
}

typedef struct {
    GArray *list; /* the most used first */
    double foals;
    guint steps;
} trial_t;

/* Takes the list. */
static trial_t
try_list(hs_plan_task_t *task, GArray *list)
{
    g_autoptr(hs_policy_t) policy = hs_policy_new();
    double foals = hs_plan_with_shortlist(task, list, policy);
    hs_sort_largest_first(list, hs_listed_t, use);
    return (trial_t){ list, foals, policy->steps->len };
}

static void
choose(trial_t *best, trial_t trial, bool is_better)
{
    g_array_unref(is_better ? best->list : trial.list);
    *best = is_better ? trial : *best;
}

/* The `count` most used, and the sure way if they need it. */
static trial_t
try_fewer(hs_plan_task_t *task, const GArray *list, guint count)
{
    trial_t trial = try_list(task, g_array_append_vals(shortlist_new(), list->data, count));
    if (isinf(trial.foals)) {
        GArray *safer = shortlist_new();
        list_sure_way(task, safer);
        for (guint i = 0; i < count; i++) {
            list_makeup(task->makeups, safer, g_array_index(list, hs_listed_t, i).makeup,
                        HS_MOST_LISTED);
        }
        choose(&trial, try_list(task, safer), true);
    }
    return trial;
}

static trial_t
find_shortlist(hs_plan_task_t task, hs_progress_t *progress)
{
    task.then = HS_DONE;
    task.most_work = MOST_WORK;
    trial_t best = { shortlist_new(), INFINITY, 0 };
    size_t most = FIRST_LISTED;
    for (int round = 0; round < MOST_ROUNDS && task.work < task.most_work; round++) {
        trial_t trial = try_list(&task, next_shortlist(&task, best.list, most));
        bool gained = trial.foals < best.foals * (1 - WORTH_A_ROUND);
        bool has_all = trial.list->len < most;
        choose(&best, trial, trial.foals < best.foals);
        hs_progress_reach(progress, 0.8 * (double) task.work / (double) MOST_WORK);
        if (has_all || (!gained && most == HS_MOST_LISTED)) {
            break;
        }
        /* Short lists are quick to try, so they find the neighbourhood. */
        most = gained && round % 3 != 2 ? most : MIN(2 * most, HS_MOST_LISTED);
    }
    task.most_work = task.work + MOST_WORK;
    double fewest = best.foals;
    guint count = 0;
    HS_FOR_EACH (hs_listed_t, listed, best.list) {
        count += listed->use > 0;
    }
    while ((count = count * 4 / 5) > 0) {
        trial_t trial = try_fewer(&task, best.list, count);
        bool will_do = trial.foals <= fewest * (1 + WORTH_FEWER_STEPS) ||
                       (best.steps > MOST_STEPS && isfinite(trial.foals));
        choose(&best, trial, will_do);
        count = will_do ? MIN(count, best.list->len) : 0;
    }
    return best;
}

static bool
add_plan(hs_plan_task_t task, hs_policy_t *policy, hs_progress_t *progress)
{
    trial_t best = find_shortlist(task, progress);
    g_autoptr(GArray) list = best.list;
    task.most_work = UINT64_MAX;
    if (isfinite(best.foals)) {
        policy->foals += hs_plan_with_shortlist(&task, list, policy);
    }
    return isfinite(best.foals);
}

/* An aim whose two alleles differ may need a mare's line and a stallion's, which a shortlist's plan
 * cannot hold at once. Here they are bred one after the other. */
static bool
add_two_lines(hs_plan_task_t task, hs_policy_t *policy)
{
    const hs_makeups_t *makeups = task.makeups;
    bool true_breeding = makeups->supply->problem->true_breeding;
    hs_plan_step_t last = { 0 };
    for (int sex = 0; sex < 2; sex++) {
        hs_makeup_t end = part_of_aim(makeups, (int[]){ sex, sex }, UINT32_MAX, UINT32_MAX);
        if (!fit_makeup(makeups, &end, sex)) {
            end = part_of_aim(makeups, (int[]){ sex, sex }, UINT32_MAX, 0);
            fit_makeup(makeups, &end, sex);
        }
        g_autoptr(GArray) feeds = hs_feeds_new(makeups, sex);
        last.feeds[sex] = g_array_index(feeds, hs_feed_t, 0);
        last.parents[sex] = hs_plan_foal(end);
        HS_FOR_EACH (hs_plan_horse_t, founder, task.founders) {
            last.parents[sex] =
                hs_makeup_serves(makeups, founder->makeup, end) ? *founder : last.parents[sex];
        }
    }
    if (true_breeding &&
        !hs_makeups_breed_true(makeups, last.parents[0].makeup, last.parents[1].makeup)) {
        return false;
    }
    if (!true_breeding) {
        /* Each lethal allele, and the foal's sex, may halve the chance. */
        double chance = 0.5;
        for (size_t i = 0; i < 2 * makeups->num_loci; i++) {
            const hs_plan_locus_t *locus = &makeups->loci[i / 2];
            chance /= 2 - hs_set_has(locus->living, hs_pair(locus->aim[i % 2], locus->aim[i % 2]));
        }
        hs_keep_t keep = { .next = HS_DONE, .chance = { chance, chance } };
        last.keeps = g_array_append_vals(g_array_new(false, false, sizeof(keep)), &keep, 1);
        task.then = hs_policy_add(policy, makeups, last);
    }
    for (int sex = 1; sex >= 0; sex--) {
        task.goal = &last.parents[sex].makeup;
        task.mate = last.parents[1 - sex];
        if (last.parents[sex].breeder == HS_A_FOAL && !add_plan(task, policy, NULL)) {
            return false;
        }
        task.then = (int32_t) policy->steps->len - 1;
    }
    return true;
}

hs_policy_t *
hs_search_pruned(const hs_makeups_t *makeups, const GArray *founders, hs_progress_t *progress)
{
    hs_plan_task_t task = { .makeups = makeups, .founders = founders, .then = HS_DONE };
    g_autoptr(hs_policy_t) policy = hs_policy_new();
    return add_plan(task, policy, progress) || add_two_lines(task, policy)
               ? g_steal_pointer(&policy)
               : NULL;
}
