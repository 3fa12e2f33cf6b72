/* Parents never age, so owning more never hurts: the state is the set of horses owned, less those
 * that another of their sex serves as well as. Every new foal enlarges what the set can do, so the
 * states have no cycles and a memoised recursion solves them. */
#include "analysis/pyramid/exhaustive.h"

#include <math.h>
#include <string.h>

enum { WORDS = 4, MOST_HORSES = 64 * WORDS };

typedef struct {
    uint64_t words[WORDS];
} herd_t;

typedef struct {
    hs_plan_horse_t horse;
    bool stallion, matches;
    herd_t betters, worse; /* who makes it needless, and whom it does */
    herd_t mates;          /* with which it breeds true */
} known_horse_t;

typedef struct {
    size_t horse;
    hs_two_chances_t chance;
} foal_t;

typedef struct {
    size_t parents[2];
    hs_feed_t feeds[2];
    GArray *foals; /* foal_t */
} mating_t;

typedef struct {
    herd_t herd;
    double foals;
    const mating_t *mating;
    int32_t step; /* in the policy, or HS_DONE before it is there */
} state_t;

typedef struct {
    const hs_makeups_t *makeups;
    size_t num_horses;
    known_horse_t horses[MOST_HORSES];
    GArray *matings[MOST_HORSES][MOST_HORSES]; /* mating_t, by dam and sire; NULL until asked for */
    GArray *feeds[2];
    GHashTable *states;
    uint64_t work, most_work;
} search_t;

static bool
owns(const herd_t *herd, size_t horse)
{
    return hs_set_has(herd->words[horse / 64], horse % 64);
}

static void
put(herd_t *herd, size_t horse, bool is_in)
{
    herd->words[horse / 64] |= (uint64_t) is_in << horse % 64;
}

/* The first horse in both, or MOST_HORSES. */
static size_t
first_shared(const herd_t *one, const herd_t *other)
{
    for (size_t w = 0; w < WORDS; w++) {
        uint64_t both = one->words[w] & other->words[w];
        if (both != 0) {
            return 64 * w + (size_t) __builtin_ctzll(both);
        }
    }
    return MOST_HORSES;
}

static guint
hash_herd(const void *data)
{
    uint64_t hash = 0;
    for (size_t w = 0; w < WORDS; w++) {
        hash = (hash ^ ((const herd_t *) data)->words[w]) * 0x9E3779B97F4A7C15U;
    }
    return (guint) (hash >> 32);
}

static gboolean
same_herd(const void *one, const void *other)
{
    return memcmp(one, other, sizeof(herd_t)) == 0;
}

static bool
gave_up(const search_t *self)
{
    return self->work > self->most_work;
}

static void
relate(search_t *self, size_t one, size_t other)
{
    known_horse_t *a = &self->horses[one], *b = &self->horses[other];
    bool replaces =
        b->horse.certain && hs_makeup_serves(self->makeups, a->horse.makeup, b->horse.makeup);
    put(&a->worse, other, replaces);
    put(&b->betters, one, replaces);
    if (self->makeups->supply->problem->true_breeding && !a->stallion && b->stallion &&
        hs_makeups_breed_true(self->makeups, a->horse.makeup, b->horse.makeup)) {
        put(&a->mates, other, true);
        put(&b->mates, one, true);
    }
}

static size_t
meet(search_t *self, hs_plan_horse_t horse)
{
    for (size_t i = 0; i < self->num_horses; i++) {
        const hs_plan_horse_t *known = &self->horses[i].horse;
        if (known->makeup == horse.makeup && known->breeder == horse.breeder) {
            return i;
        }
    }
    if (self->num_horses == MOST_HORSES) {
        self->work = self->most_work + 1;
        return 0;
    }
    size_t added = self->num_horses++;
    self->horses[added] = (known_horse_t){
        .horse = horse,
        .stallion = hs_makeup_is_stallion(self->makeups, horse.makeup),
        .matches = !self->makeups->supply->problem->true_breeding &&
                   hs_makeup_matches(self->makeups, horse.makeup),
    };
    for (size_t i = 0; i <= added; i++) {
        relate(self, i, added);
        relate(self, added, i);
    }
    return added;
}

static void
list_foals(search_t *self, const hs_offspring_t *offspring, size_t at, hs_makeup_t makeup,
           hs_two_chances_t chance, GArray *foals)
{
    if (chance.mean + chance.sure == 0 || gave_up(self)) {
        return;
    }
    if (at == self->makeups->num_loci) {
        foal_t foal = { meet(self, hs_plan_foal(makeup)), chance };
        g_array_append_val(foals, foal);
        self->work++;
        return;
    }
    for (size_t i = 0; i < offspring->count[at]; i++) {
        list_foals(self, offspring, at + 1,
                   hs_makeup_with(&self->makeups->loci[at], makeup, offspring->pairs[at][i]),
                   hs_both_happen(chance, offspring->chances[at][i]), foals);
    }
}

static void
clear_mating(void *mating)
{
    g_array_unref(((mating_t *) mating)->foals);
}

static const GArray *
matings_of(search_t *self, size_t dam, size_t sire)
{
    GArray **matings = &self->matings[dam][sire];
    if (*matings != NULL) {
        return *matings;
    }
    *matings = hs_owning_array(mating_t, clear_mating);
    HS_FOR_EACH (hs_feed_t, for_sire, self->feeds[1]) {
        HS_FOR_EACH (hs_feed_t, for_dam, self->feeds[0]) {
            mating_t mating = { { dam, sire },
                                { *for_dam, *for_sire },
                                g_array_new(false, false, sizeof(foal_t)) };
            hs_gamete_chances_t eggs, sperm;
            hs_gamete_chances_init(&eggs, self->makeups, &self->horses[dam].horse, *for_dam);
            hs_gamete_chances_init(&sperm, self->makeups, &self->horses[sire].horse, *for_sire);
            for (int colts = 0; colts < 2; colts++) {
                hs_offspring_t offspring;
                hs_offspring_init(&offspring, self->makeups, &eggs, &sperm, colts);
                list_foals(self, &offspring, 0, 0, (hs_two_chances_t){ 1, 1 }, mating.foals);
            }
            g_array_append_val(*matings, mating);
        }
    }
    return *matings;
}

static herd_t
herd_with(const search_t *self, const herd_t *herd, size_t foal)
{
    herd_t next = *herd;
    for (size_t w = 0; w < WORDS; w++) {
        next.words[w] &= ~self->horses[foal].worse.words[w];
    }
    put(&next, foal, true);
    return next;
}

static bool
finishes(const search_t *self, const herd_t *herd, size_t foal)
{
    return self->horses[foal].matches ||
           first_shared(&self->horses[foal].mates, herd) < MOST_HORSES;
}

/* One herd's view of the horses that it could add. */
typedef struct {
    herd_t herd;
    herd_t seen, settled;
    double foals[MOST_HORSES]; /* still to come with that horse; a lower bound unless settled */
} outlook_t;

static double
foals_with(search_t *self, outlook_t *outlook, size_t foal)
{
    if (!owns(&outlook->seen, foal)) {
        put(&outlook->seen, foal, true);
        bool settled = true;
        if (first_shared(&self->horses[foal].betters, &outlook->herd) < MOST_HORSES) {
            outlook->foals[foal] = INFINITY;
        } else if (finishes(self, &outlook->herd, foal)) {
            outlook->foals[foal] = 0;
        } else {
            herd_t next = herd_with(self, &outlook->herd, foal);
            const state_t *state = g_hash_table_lookup(self->states, &next);
            settled = state != NULL;
            outlook->foals[foal] = settled ? state->foals : 1;
        }
        put(&outlook->settled, foal, settled);
    }
    return outlook->foals[foal];
}

/* Exact once its foals are settled, and a lower bound before. */
static double
mating_bound(search_t *self, outlook_t *outlook, const mating_t *mating)
{
    hs_candidate_foal_t candidates[MOST_HORSES];
    size_t count = 0;
    HS_FOR_EACH (foal_t, foal, mating->foals) {
        candidates[count++] =
            (hs_candidate_foal_t){ foal->chance, foals_with(self, outlook, foal->horse) };
    }
    self->work += count + 1;
    return hs_foals_from(candidates, count);
}

/* The likeliest of its foals that could still change the bound, or NULL. */
static const foal_t *
unsettled_foal(const outlook_t *outlook, const mating_t *mating, double bound)
{
    const foal_t *best = NULL;
    HS_FOR_EACH (foal_t, foal, mating->foals) {
        if (!owns(&outlook->settled, foal->horse) && outlook->foals[foal->horse] < bound &&
            (best == NULL || foal->chance.mean > best->chance.mean)) {
            best = foal;
        }
    }
    return best;
}

typedef struct {
    const mating_t *mating;
    double bound;
} option_t;

static GArray *
list_options(search_t *self, outlook_t *outlook)
{
    size_t members[2][MOST_HORSES], count[2] = { 0 };
    for (size_t i = 0; i < self->num_horses; i++) {
        if (owns(&outlook->herd, i)) {
            members[self->horses[i].stallion][count[self->horses[i].stallion]++] = i;
        }
    }
    GArray *options = g_array_new(false, false, sizeof(option_t));
    for (size_t i = 0; i < count[0] * count[1]; i++) {
        const GArray *matings =
            matings_of(self, members[0][i / count[1]], members[1][i % count[1]]);
        for (size_t m = 0; m < matings->len && !gave_up(self); m++) {
            option_t option = { &g_array_index(matings, mating_t, m), 0 };
            option.bound = mating_bound(self, outlook, option.mating);
            g_array_append_val(options, option);
        }
    }
    return options;
}

/* Always looks further into the mating with the lowest bound, until that bound is exact. */
static state_t *
solve(search_t *self, const herd_t *herd)
{
    state_t *state = g_hash_table_lookup(self->states, herd);
    if (state != NULL) {
        return state;
    }
    state = g_memdup2(&(state_t){ *herd, INFINITY, NULL, HS_DONE }, sizeof(*state));
    g_hash_table_add(self->states, state);
    outlook_t outlook = { .herd = *herd };
    g_autoptr(GArray) options = list_options(self, &outlook);
    while (state->mating == NULL && !gave_up(self)) {
        option_t *best = NULL;
        HS_FOR_EACH (option_t, option, options) {
            best = best == NULL || option->bound < best->bound - 1e-9 ? option : best;
        }
        if (best == NULL || isinf(best->bound)) {
            break;
        }
        self->work += options->len / 8;
        double bound = mating_bound(self, &outlook, best->mating);
        const foal_t *foal = unsettled_foal(&outlook, best->mating, bound);
        if (bound > best->bound) {
            best->bound = bound;
        } else if (foal != NULL) {
            herd_t next = herd_with(self, herd, foal->horse);
            outlook.foals[foal->horse] = solve(self, &next)->foals;
            put(&outlook.settled, foal->horse, true);
        } else {
            state->foals = bound;
            state->mating = best->mating;
        }
    }
    return state;
}

static int32_t
write_steps(search_t *self, const herd_t *herd, hs_policy_t *policy)
{
    state_t *state = g_hash_table_lookup(self->states, herd);
    if (state->step != HS_DONE) {
        return state->step;
    }
    const mating_t *mating = state->mating;
    hs_plan_step_t step = { { self->horses[mating->parents[0]].horse,
                              self->horses[mating->parents[1]].horse },
                            { mating->feeds[0], mating->feeds[1] },
                            g_array_new(false, false, sizeof(hs_keep_t)),
                            .reach = 0 };
    outlook_t outlook = { .herd = *herd };
    HS_FOR_EACH (foal_t, foal, mating->foals) {
        const known_horse_t *known = &self->horses[foal->horse];
        hs_keep_t keep = { .makeup = known->horse.makeup,
                           .next = HS_DONE,
                           .chance = foal->chance,
                           .foals = foals_with(self, &outlook, foal->horse) };
        if (!hs_is_worth_keeping(keep.foals, state->foals)) {
            continue;
        }
        if (!finishes(self, herd, foal->horse)) {
            herd_t next = herd_with(self, herd, foal->horse);
            keep.next = write_steps(self, &next, policy);
        } else if (!known->matches) {
            keep.mate = self->horses[first_shared(&known->mates, herd)].horse;
        }
        g_array_append_val(step.keeps, keep);
    }
    state->step = hs_policy_add(policy, self->makeups, step);
    return state->step;
}

hs_policy_t *
hs_search_exhaustively(const hs_makeups_t *makeups, const GArray *founders, uint64_t most_work)
{
    g_autofree search_t *self = g_new0(search_t, 1);
    g_autoptr(GArray) for_dams = hs_feeds_new(makeups, false);
    g_autoptr(GArray) for_sires = hs_feeds_new(makeups, true);
    g_autoptr(GHashTable) states = g_hash_table_new_full(hash_herd, same_herd, g_free, NULL);
    self->makeups = makeups;
    self->feeds[0] = for_dams;
    self->feeds[1] = for_sires;
    self->states = states;
    self->most_work = most_work;
    herd_t herd = { 0 };
    HS_FOR_EACH (hs_plan_horse_t, founder, founders) {
        put(&herd, meet(self, *founder), true);
    }
    double foals = solve(self, &herd)->foals;
    hs_policy_t *policy = gave_up(self) ? NULL : hs_policy_new();
    if (policy != NULL && isfinite(foals)) {
        write_steps(self, &herd, policy);
        policy->foals = foals;
    }
    for (size_t dam = 0; dam < self->num_horses; dam++) {
        for (size_t sire = 0; sire < self->num_horses; sire++) {
            g_clear_pointer(&self->matings[dam][sire], g_array_unref);
        }
    }
    return policy;
}
