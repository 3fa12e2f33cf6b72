/* Value iteration over the pair that is being bred. A kept foal takes its parent's place, is bred
 * with a founder, or waits while two founders get it a mate. */
#include "analysis/pyramid/shortlist.h"

#include <math.h>
#include <string.h>

enum { MOST_SWEEPS = 40, NOBODY = -1 };
static const double SETTLED = 1e-3;

/* Some of one sex's listed foals. */
typedef struct {
    uint64_t words[HS_MOST_LISTED / 64];
} listed_set_t;

/* The foals that serve as just the same listed ones. */
typedef struct {
    listed_set_t serves;
    guint leaf; /* its place among the leaves of the pair that last had it, + 1 */
    uint8_t sex, count;
    uint8_t best[HS_MOST_LISTED]; /* those that no other of them serves better than */
} group_t;

typedef struct {
    const group_t *group;
    hs_two_chances_t chance;
} leaf_t;

/* Whom to breed, and who is at hand for the foal; each by sex. */
typedef struct {
    int bred[2], held[2];
} move_t;

typedef struct {
    hs_plan_horse_t horse;
    hs_gamete_chances_t gametes;
    hs_listed_t *listed; /* NULL for a founder */
    listed_set_t serves;
    double alone; /* foals to come with only it and the founders */
    move_t move;  /* that takes so many */
    int32_t step; /* of that move if it waits for a mate, + 1 */
} member_t;

typedef struct {
    guint first, count; /* among the leaves */
    double foals;
    bool breeds_true;
    int32_t step; /* + 1 */
} couple_t;

typedef struct {
    int32_t step;
    hs_listed_t *listed;
    double chance;
} use_t;

typedef struct {
    hs_plan_task_t *task;
    const hs_makeups_t *makeups;
    hs_feed_t feeds[2];
    /* By sex: the listed foals, the best first, and then the founders. */
    GArray *members[2];
    int num_listed[2], count[2];
    listed_set_t served[2][HS_MOST_PLAN_LOCI][HS_MOST_PLAN_PAIRS];
    GHashTable *groups[2];
    couple_t *couples;
    GArray *leaves, *candidates, *uses;
    hs_policy_t *policy;
} solver_t;

static member_t *
member(const solver_t *self, int sex, int index)
{
    return &g_array_index(self->members[sex], member_t, index);
}

static couple_t *
couple(const solver_t *self, int dam, int sire)
{
    return &self->couples[dam * self->count[1] + sire];
}

static bool
gave_up(const solver_t *self)
{
    return self->task->work > self->task->most_work;
}

static void
put(listed_set_t *set, int index, bool is_in)
{
    set->words[index / 64] |= (uint64_t) is_in << index % 64;
}

static guint
hash_set(const void *data)
{
    const uint64_t *words = data;
    return (guint) ((words[0] * 0x9E3779B97F4A7C15U + words[1]) * 0x9E3779B97F4A7C15U >> 32);
}

static gboolean
same_set(const void *one, const void *other)
{
    return memcmp(one, other, sizeof(listed_set_t)) == 0;
}

static int
compare_breadth(const void *one, const void *other, void *makeups)
{
    return (int) hs_makeup_breadth(makeups, ((const member_t *) one)->horse.makeup) -
           (int) hs_makeup_breadth(makeups, ((const member_t *) other)->horse.makeup);
}

static void
add_member(solver_t *self, int sex, hs_plan_horse_t horse, hs_listed_t *listed)
{
    const hs_plan_task_t *task = self->task;
    if (hs_makeup_is_stallion(self->makeups, horse.makeup) != sex) {
        return;
    }
    bool is_goal = task->goal != NULL ? hs_makeup_serves(self->makeups, horse.makeup, *task->goal)
                                      : !self->makeups->supply->problem->true_breeding &&
                                            hs_makeup_matches(self->makeups, horse.makeup);
    member_t added = { .horse = horse, .listed = listed, .alone = is_goal ? 0 : INFINITY };
    added.move.bred[0] = NOBODY;
    hs_gamete_chances_init(&added.gametes, self->makeups, &horse, self->feeds[sex]);
    g_array_append_val(self->members[sex], added);
}

static void
add_members(solver_t *self, int sex, GArray *shortlist)
{
    const hs_makeups_t *makeups = self->makeups;
    HS_FOR_EACH (hs_listed_t, listed, shortlist) {
        add_member(self, sex, hs_plan_foal(listed->makeup), listed);
    }
    g_array_sort_with_data(self->members[sex], compare_breadth, (void *) makeups);
    self->num_listed[sex] = (int) self->members[sex]->len;
    HS_FOR_EACH (hs_plan_horse_t, founder, self->task->founders) {
        add_member(self, sex, *founder, NULL);
    }
    self->count[sex] = (int) self->members[sex]->len;
    for (int i = 0; i < self->num_listed[sex]; i++) {
        hs_makeup_t makeup = member(self, sex, i)->horse.makeup;
        for (int better = 0; better <= i; better++) {
            member_t *other = member(self, sex, better);
            put(&other->serves, i, hs_makeup_serves(makeups, other->horse.makeup, makeup));
        }
        for (size_t at = 0; at < makeups->num_loci; at++) {
            const hs_plan_locus_t *locus = &makeups->loci[at];
            for (size_t pair = 0; pair < locus->num_pairs; pair++) {
                put(&self->served[sex][at][pair], i,
                    hs_set_has(locus->as_good[hs_makeup_pair(locus, makeup)], pair));
            }
        }
    }
}

static group_t *
group_of(solver_t *self, int sex, listed_set_t serves)
{
    group_t *group = g_hash_table_lookup(self->groups[sex], &serves);
    if (group != NULL) {
        return group;
    }
    group = g_memdup2(&(group_t){ .serves = serves, .sex = (uint8_t) sex }, sizeof(*group));
    for (int i = 0; i < self->num_listed[sex]; i++) {
        if (hs_set_has(serves.words[i / 64], (size_t) i % 64)) {
            group->best[group->count++] = (uint8_t) i;
            serves.words[0] &= ~member(self, sex, i)->serves.words[0];
            serves.words[1] &= ~member(self, sex, i)->serves.words[1];
        }
    }
    g_hash_table_add(self->groups[sex], group);
    self->task->work += HS_MOST_LISTED;
    return group;
}

/* `first` is where the pair's leaves begin. */
static void
add_leaves(solver_t *self, const hs_offspring_t *offspring, int sex, size_t at, listed_set_t serves,
           hs_two_chances_t chance, guint first)
{
    self->task->work++;
    if ((serves.words[0] | serves.words[1]) == 0 || chance.mean + chance.sure == 0) {
        return;
    }
    if (at == self->makeups->num_loci) {
        group_t *group = group_of(self, sex, serves);
        if (group->leaf <= first) {
            leaf_t leaf = { group, { 0, 0 } };
            group->leaf = g_array_append_val(self->leaves, leaf)->len;
        }
        hs_add_chances(&g_array_index(self->leaves, leaf_t, group->leaf - 1).chance, chance);
        self->task->work += 4;
        return;
    }
    for (size_t i = 0; i < offspring->count[at] && !gave_up(self); i++) {
        const uint64_t *served = self->served[sex][at][offspring->pairs[at][i]].words;
        add_leaves(self, offspring, sex, at + 1,
                   (listed_set_t){ { serves.words[0] & served[0], serves.words[1] & served[1] } },
                   hs_both_happen(chance, offspring->chances[at][i]), first);
    }
}

static void
init_couple(solver_t *self, int dam, int sire)
{
    const member_t *mare = member(self, 0, dam), *stallion = member(self, 1, sire);
    couple_t *pair = couple(self, dam, sire);
    pair->first = self->leaves->len;
    pair->breeds_true =
        self->task->goal == NULL && self->makeups->supply->problem->true_breeding &&
        hs_makeups_breed_true(self->makeups, mare->horse.makeup, stallion->horse.makeup);
    pair->foals = pair->breeds_true ? 0 : INFINITY;
    for (int sex = 0; sex < 2 && !pair->breeds_true && fmin(mare->alone, stallion->alone) > 0;
         sex++) {
        hs_offspring_t offspring;
        hs_offspring_init(&offspring, self->makeups, &mare->gametes, &stallion->gametes, sex);
        add_leaves(self, &offspring, sex, 0, (listed_set_t){ { UINT64_MAX, UINT64_MAX } },
                   (hs_two_chances_t){ 1, 1 }, pair->first);
        self->task->work += 8 * self->makeups->num_loci;
    }
    pair->count = self->leaves->len - pair->first;
}

static const couple_t *
couple_with(const solver_t *self, int sex, int one, int mate)
{
    return sex == 0 ? couple(self, one, mate) : couple(self, mate, one);
}

/* The foals to come after one of the group, and in `kept` the listed foal to use it as. */
static double
foals_after(const solver_t *self, const group_t *group, const move_t *move, int *kept)
{
    int sex = group->sex, mate = move->held[1 - sex];
    double best = INFINITY;
    for (int i = 0; i < group->count; i++) {
        double foals = member(self, sex, group->best[i])->alone;
        if (mate != NOBODY) {
            foals = MIN(foals, couple_with(self, sex, group->best[i], mate)->foals);
        }
        if (foals < best) {
            best = foals;
            *kept = group->best[i];
        }
    }
    return best;
}

static double
foals_by(solver_t *self, const move_t *move)
{
    const couple_t *pair = couple(self, move->bred[0], move->bred[1]);
    if (self->candidates->len < pair->count) {
        g_array_set_size(self->candidates, pair->count);
    }
    hs_candidate_foal_t *candidates = (void *) self->candidates->data;
    size_t count = 0;
    for (guint i = 0; i < pair->count; i++) {
        const leaf_t *leaf = &g_array_index(self->leaves, leaf_t, pair->first + i);
        int kept = 0;
        candidates[count] =
            (hs_candidate_foal_t){ leaf->chance, foals_after(self, leaf->group, move, &kept) };
        count += candidates[count].foals < INFINITY;
        self->task->work += 1U + leaf->group->count;
    }
    return hs_foals_from(candidates, count);
}

static move_t
plain_move(int sex, int one, int mate)
{
    move_t move;
    move.bred[sex] = move.held[sex] = one;
    move.bred[1 - sex] = move.held[1 - sex] = mate;
    return move;
}

/* These two return whether they gained much. */

static bool
improve_couple(solver_t *self, move_t move)
{
    couple_t *pair = couple(self, move.bred[0], move.bred[1]);
    double before = pair->foals;
    pair->foals = fmin(before, foals_by(self, &move));
    return pair->foals < before * (1 - SETTLED);
}

static bool
improve_alone(solver_t *self, int sex, int index)
{
    member_t *one = member(self, sex, index);
    double before = one->alone;
    for (int mate = self->num_listed[1 - sex]; mate < self->count[1 - sex]; mate++) {
        move_t move = plain_move(sex, index, mate);
        improve_couple(self, move);
        double foals = couple_with(self, sex, index, mate)->foals;
        if (foals < one->alone) {
            one->alone = foals;
            one->move = move;
        }
        move.held[1 - sex] = NOBODY;
        for (int other = self->num_listed[sex]; other < self->count[sex] && one->alone > 0;
             other++) {
            move.bred[sex] = other;
            foals = foals_by(self, &move);
            if (foals < one->alone) {
                one->alone = foals;
                one->move = move;
            }
        }
    }
    return one->alone < before * (1 - SETTLED);
}

/* From the best foals down, so that most of what a pair leads to has been seen to before it. */
static bool
sweep(solver_t *self)
{
    bool gained = false;
    for (int k = 0; k < MAX(self->num_listed[0], self->num_listed[1]) && !gave_up(self); k++) {
        for (int sex = 0; sex < 2; sex++) {
            if (k >= self->num_listed[sex]) {
                continue;
            }
            for (int mate = 0; mate < MIN(k + sex, self->num_listed[1 - sex]); mate++) {
                gained |= improve_couple(self, plain_move(sex, k, mate));
            }
            gained |= improve_alone(self, sex, k);
        }
    }
    return gained;
}

static int32_t write_steps(solver_t *self, move_t move);

/* Sets what follows a kept foal. */
static void
go_on(solver_t *self, const move_t *move, int sex, int kept, hs_keep_t *keep)
{
    const member_t *foal = member(self, sex, kept);
    move_t next =
        foal->alone <= keep->foals ? foal->move : plain_move(sex, kept, move->held[1 - sex]);
    keep->makeup = foal->horse.makeup;
    keep->next = HS_DONE;
    if (keep->foals > 0) {
        keep->next = write_steps(self, next);
    } else if (self->task->goal != NULL) {
        keep->makeup = *self->task->goal;
        keep->next = self->task->then;
        keep->mate = self->task->mate;
    } else if (next.bred[0] != NOBODY) {
        keep->mate = member(self, 1 - sex, next.bred[1 - sex])->horse;
    }
}

static int32_t
write_steps(solver_t *self, move_t move)
{
    couple_t *pair = couple(self, move.bred[0], move.bred[1]);
    int waiting = move.held[0] == NOBODY;
    int32_t *written = move.held[1 - waiting] == NOBODY
                           ? &member(self, waiting, move.held[waiting])->step
                           : &pair->step;
    if (*written != 0) {
        return *written - 1;
    }
    hs_plan_step_t step = { { member(self, 0, move.bred[0])->horse,
                              member(self, 1, move.bred[1])->horse },
                            { self->feeds[0], self->feeds[1] },
                            g_array_new(false, false, sizeof(hs_keep_t)),
                            .reach = 0 };
    g_autoptr(GArray) uses = g_array_new(false, false, sizeof(use_t));
    double foals = foals_by(self, &move);
    for (guint i = 0; i < pair->count; i++) {
        const leaf_t *leaf = &g_array_index(self->leaves, leaf_t, pair->first + i);
        int kept = 0;
        hs_keep_t keep = { .chance = leaf->chance,
                           .foals = foals_after(self, leaf->group, &move, &kept) };
        if (hs_is_worth_keeping(keep.foals, foals)) {
            go_on(self, &move, leaf->group->sex, kept, &keep);
            g_array_append_val(step.keeps, keep);
            use_t use = { 0, member(self, leaf->group->sex, kept)->listed,
                          fmax(leaf->chance.mean, leaf->chance.sure) };
            g_array_append_val(uses, use);
        }
    }
    *written = hs_policy_add(self->policy, self->makeups, step) + 1;
    HS_FOR_EACH (use_t, use, uses) {
        use->step = *written - 1;
        g_array_append_val(self->uses, *use);
    }
    return *written - 1;
}

static double
solve(solver_t *self)
{
    for (int i = 0; i < self->count[0] * self->count[1] && !gave_up(self); i++) {
        init_couple(self, i / self->count[1], i % self->count[1]);
    }
    for (int round = 0; round < MOST_SWEEPS && sweep(self); round++) {
    }
    double best = INFINITY;
    move_t start = { 0 };
    for (int dam = self->num_listed[0]; dam < self->count[0] && !gave_up(self); dam++) {
        for (int sire = self->num_listed[1]; sire < self->count[1]; sire++) {
            move_t move = plain_move(0, dam, sire);
            double foals = foals_by(self, &move);
            start = foals < best - 1e-9 ? move : start;
            best = fmin(best, foals);
        }
    }
    if (isinf(best) || gave_up(self)) {
        return INFINITY;
    }
    write_steps(self, start);
    hs_policy_find_reach(self->policy);
    HS_FOR_EACH (use_t, use, self->uses) {
        const hs_plan_step_t *step = hs_policy_step(self->policy, (size_t) use->step);
        use->listed->use += (step->reach + 1e-9) * use->chance / hs_plan_step_chance(step).mean;
    }
    return best;
}

double
hs_plan_with_shortlist(hs_plan_task_t *task, GArray *shortlist, hs_policy_t *policy)
{
    g_autofree solver_t *self = g_new0(solver_t, 1);
    self->task = task;
    self->makeups = task->makeups;
    self->policy = policy;
    HS_FOR_EACH (hs_listed_t, listed, shortlist) {
        listed->use = 0;
    }
    for (int sex = 0; sex < 2; sex++) {
        g_autoptr(GArray) feeds = hs_feeds_new(task->makeups, sex);
        self->feeds[sex] = g_array_index(feeds, hs_feed_t, 0);
        if (task->goal != NULL && self->feeds[sex].aim != HS_UNFED) {
            /* One line of two takes the same alleles from both its parents. */
            self->feeds[sex].aim = hs_makeup_is_stallion(task->makeups, *task->goal);
        }
        self->members[sex] = g_array_new(false, false, sizeof(member_t));
        self->groups[sex] = g_hash_table_new_full(hash_set, same_set, g_free, NULL);
        add_members(self, sex, shortlist);
    }
    g_autofree couple_t *couples = self->couples =
        g_new0(couple_t, self->count[0] * self->count[1]);
    g_autoptr(GArray) leaves = self->leaves = g_array_new(false, false, sizeof(leaf_t));
    g_autoptr(GArray) candidates = self->candidates =
        g_array_new(false, false, sizeof(hs_candidate_foal_t));
    g_autoptr(GArray) uses = self->uses = g_array_new(false, false, sizeof(use_t));
    double foals = solve(self);
    for (int sex = 0; sex < 2; sex++) {
        g_array_unref(self->members[sex]);
        g_hash_table_unref(self->groups[sex]);
    }
    return foals;
}
