/* The new herd's mean kinship depends on how many foals each parent has, and not on who is mated
 * with whom. So the foals are shared out first, and the couples made after.
 *
 * Each sex will give half of the generation after, so a horse of the rarer sex weighs more in that
 * mean. A foal adds least to it if its parent is the one who is least kin, on average, to the
 * parents of all the other foals. Starting from even shares, each foal in turn is given to that
 * parent, until none moves. */
#include "sim/breed/least_kinship.h"

#include "sim/breed/preference.h"
#include "sim/breed/studbook.h"

enum { COLTS, FILLIES };

/* Open places that stand together, and what each of their horses' two gametes weighs. */
typedef struct {
    uint32_t first, end;
    float weight;
} places_t;

typedef struct {
    const hs_batch_t *batch;
    const hs_kinship_scratch_t *scratch;
    const hs_breeders_t *breeders;
    hs_parents_table_t table;
    places_t places[2];
    bool has_preferences;
    hs_couple_t *couples; /* by place: slots among the breeders */
    uint32_t *horses[2];  /* by side and slot: where the breeder is in the table */
    /* By horse: its weighted distance to all the gametes that make the new herd. */
    float *distance;
    /* By side: the same, but minus infinity for those that are not among its breeders. */
    float *offers[2];
    uint32_t low[2], high[2]; /* the blocks of the table that hold those breeders */
} planner_t;

static const float *
row_of(const planner_t *self, uint32_t horse)
{
    return self->table.distances + (size_t) horse * self->table.width;
}

static double
preference_of(const planner_t *self, int side, uint32_t slot)
{
    return self->has_preferences
               ? hs_preference_weight(self->batch, self->breeders->parents[side][slot])
               : 1;
}

static void
list_places(planner_t *self, const hs_rep_state_t *state)
{
    const hs_regime_t *regime = self->batch->new_herd->regime;
    uint32_t stallions = regime->random_sex ? state->staying[0] : regime->stallions;
    self->places[COLTS] = (places_t){ state->staying[0], stallions, 0.5F / (float) regime->size };
    self->places[FILLIES] =
        (places_t){ stallions + state->staying[1], regime->size, 0.5F / (float) regime->size };
    if (!regime->random_sex) {
        self->places[COLTS].weight = 0.25F / (float) MAX(stallions, 1);
        self->places[FILLIES].weight = 0.25F / (float) MAX(regime->size - stallions, 1);
    }
}

static void
list_horses(planner_t *self, int side)
{
    uint32_t low = UINT32_MAX, high = 0;
    for (uint32_t slot = 0; slot < self->breeders->count[side]; slot++) {
        uint32_t horse = hs_table_index(&self->table, self->breeders->parents[side][slot]);
        self->horses[side][slot] = horse;
        low = MIN(low, horse);
        high = MAX(high, horse);
    }
    self->low[side] = low / HS_KINSHIP_BLOCK * HS_KINSHIP_BLOCK;
    self->high[side] = (high / HS_KINSHIP_BLOCK + 1) * HS_KINSHIP_BLOCK;
}

/* Each takes a place in turn, the colts' first. */
static void
share_evenly(planner_t *self, int side)
{
    const uint32_t count = self->breeders->count[side];
    uint32_t slot = 0;
    for (int sex = 0; sex < 2; sex++) {
        const places_t places = self->places[sex];
        for (uint32_t place = places.first; place < places.end; place++) {
            self->couples[place].parent[side] = slot;
            slot = slot + 1 < count ? slot + 1 : 0;
        }
    }
}

/* Systematic sampling: each gets its due of each sex's places, rounded up or down at random. */
static void
share_by_preference(planner_t *self, int side, hs_bulk_random_t *random)
{
    const uint32_t count = self->breeders->count[side];
    double total = 0;
    for (uint32_t slot = 0; slot < count; slot++) {
        total += preference_of(self, side, slot);
    }
    HS_FOR_EACH_OF (const places_t, places, self->places, 2) {
        double start = hs_bulk_random_uniform(random), reached = preference_of(self, side, 0);
        for (uint32_t place = places->first, slot = 0; place < places->end; place++) {
            double point =
                (start + (place - places->first)) / (places->end - places->first) * total;
            while (reached <= point && slot + 1 < count) {
                reached += preference_of(self, side, ++slot);
            }
            self->couples[place].parent[side] = slot;
        }
    }
}

static void
sum_distances(planner_t *self, uint32_t rep)
{
    const hs_new_herd_t *new_herd = self->batch->new_herd;
    const hs_rep_state_t *state = &new_herd->states[rep];
    const uint32_t width = self->table.width;
    float *weights = self->offers[0];
    memset(weights, 0, width * sizeof *weights);
    memset(self->distance, 0, width * sizeof *self->distance);
    for (int sex = 0; sex < 2; sex++) {
        const places_t places = self->places[sex];
        for (uint32_t place = places.first; place < places.end; place++) {
            for (int side = 0; side < 2; side++) {
                weights[self->horses[side][self->couples[place].parent[side]]] += places.weight;
            }
        }
        for (uint32_t place = places.first - state->staying[sex]; place < places.first; place++) {
            uint32_t row = hs_batch_row_number(self->batch, new_herd->herd, rep, place);
            weights[hs_table_index(&self->table, self->scratch->born_to[row].parent[0])] +=
                2 * places.weight;
        }
    }
    for (uint32_t horse = 0; horse < width; horse++) {
        if (weights[horse] > 0) {
            self->batch->kernel->add_row(self->distance, row_of(self, horse), weights[horse],
                                         width);
        }
    }
    for (int side = 0; side < 2; side++) {
        for (uint32_t horse = self->low[side]; horse < self->high[side]; horse++) {
            self->offers[side][horse] = -INFINITY;
        }
        for (uint32_t slot = 0; slot < self->breeders->count[side]; slot++) {
            self->offers[side][self->horses[side][slot]] = self->distance[self->horses[side][slot]];
        }
    }
}

static void
add_gamete(planner_t *self, uint32_t horse, float weight)
{
    for (int side = 0; side < 2; side++) {
        uint32_t low = self->low[side];
        self->batch->kernel->add_row(self->offers[side] + low, row_of(self, horse) + low, weight,
                                     self->high[side] - low);
    }
}

/* Gives the place a better parent, if there is one. It must be as much preferred as the last, so
 * that `prefer` keeps its shares. */
static bool
improve(planner_t *self, int side, uint32_t *slot, float weight)
{
    const uint32_t *horses = self->horses[side];
    const uint32_t own = horses[*slot], low = self->low[side];
    const float *offers = self->offers[side];
    const float *row = row_of(self, own);
    /* A gain that may be only rounding is none. */
    float best = offers[own] * (1 + 0x1p-19F) - row[own] * weight;
    if (!self->batch->kernel->any_above(offers + low, row + low, weight, self->high[side] - low,
                                        best)) {
        return false;
    }
    const double preference = preference_of(self, side, *slot);
    for (uint32_t other = 0; other < self->breeders->count[side]; other++) {
        float offer = offers[horses[other]] - row[horses[other]] * weight;
        if (offer > best && preference_of(self, side, other) == preference) {
            best = offer;
            *slot = other;
        }
    }
    if (horses[*slot] == own) {
        return false;
    }
    add_gamete(self, own, -weight);
    add_gamete(self, horses[*slot], weight);
    return true;
}

/* A parent that was found the best for one of its places is so for the others of the same weight,
 * until a foal moves. */
static void
share_for_least_kinship(planner_t *self)
{
    enum { MOST_ROUNDS = 16 };
    const bool sexes_differ = self->places[COLTS].weight != self->places[FILLIES].weight;
    uint32_t *settled = self->scratch->settled;
    memset(settled, 0, 2 * self->table.width * sizeof *settled);
    for (uint32_t round = 0, moves = 1, before = 0; moves > before && round < MOST_ROUNDS;
         round++) {
        before = moves;
        for (int sex = 0; sex < 2; sex++) {
            const places_t places = self->places[sex];
            for (uint32_t place = places.first; place < places.end; place++) {
                for (int side = 0; side < 2; side++) {
                    uint32_t *slot = &self->couples[place].parent[side];
                    uint32_t *since =
                        &settled[2 * self->horses[side][*slot] + (sex & sexes_differ)];
                    if (*since != moves) {
                        *since = moves;
                        moves += improve(self, side, slot, places.weight);
                    }
                }
            }
        }
    }
}

static void
swap_dams(hs_match_t *a, hs_match_t *b)
{
    hs_match_t held = *a;
    *a = (hs_match_t){ a->of_sire, b->dam, b->dams_slot };
    *b = (hs_match_t){ b->of_sire, held.dam, held.dams_slot };
}

/* Changes dams with other couples, from `other` on, wherever that parts the closer of the two.
 * Whichever is then the closer goes on seeking. */
static void
seek_mate(hs_match_t *matches, uint32_t count, hs_match_t *own, uint32_t other, float enough)
{
    enum { MOST_ASKED = 32 };
    float distance = own->of_sire[own->dam];
    for (uint32_t asked = 0; distance < enough && asked < MIN(2 * count, MOST_ASKED); asked++) {
        hs_match_t *theirs = &matches[other];
        float here = own->of_sire[theirs->dam], there = theirs->of_sire[own->dam];
        if (MIN(here, there) > MIN(distance, theirs->of_sire[theirs->dam])) {
            swap_dams(own, theirs);
            own = here <= there ? own : theirs;
            distance = MIN(here, there);
        }
        other = other + 1 < count ? other + 1 : 0;
    }
}

/* The dams are dealt at random. A couple that is then closer kin than the average looks for another
 * to change dams with, which leaves every parent its number of foals. */
static void
avoid_close_kin(const planner_t *self, places_t places, hs_bulk_random_t *random)
{
    hs_couple_t *couples = self->couples + places.first;
    const uint32_t count = places.end - places.first;
    hs_match_t *matches = self->scratch->matches;
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t *slots = couples[i].parent;
        matches[i] =
            (hs_match_t){ row_of(self, self->horses[HS_FROM_SIRE][slots[HS_FROM_SIRE]]),
                          self->horses[HS_FROM_DAM][slots[HS_FROM_DAM]], slots[HS_FROM_DAM] };
        swap_dams(&matches[i], &matches[hs_bulk_random_below(random, i + 1)]);
    }
    float sum = 0;
    for (uint32_t i = 0; i < count; i++) {
        sum += matches[i].of_sire[matches[i].dam];
    }
    const float enough = sum / (float) MAX(count, 1) * (1 - 0x1p-12F);
    uint32_t *close = self->scratch->settled, num_close = 0;
    for (uint32_t i = 0; i < count; i++) {
        close[num_close] = i;
        num_close += matches[i].of_sire[matches[i].dam] < enough;
    }
    for (uint32_t k = 0; k < num_close; k++) {
        seek_mate(matches, count, &matches[close[k]], hs_bulk_random_below(random, count), enough);
    }
    for (uint32_t i = 0; i < count; i++) {
        couples[i].parent[HS_FROM_DAM] = matches[i].dams_slot;
    }
}

void
hs_plan_couples(const hs_batch_t *batch, uint32_t rep, hs_bulk_random_t *random)
{
    const hs_new_herd_t *new_herd = batch->new_herd;
    const hs_kinship_scratch_t *scratch = &new_herd->kinship;
    hs_breeders_t *breeders = &new_herd->states[rep].breeders;
    const hs_parents_table_t table = hs_parents_table(batch, rep);
    planner_t self = {
        .batch = batch,
        .scratch = scratch,
        .breeders = breeders,
        .table = table,
        .has_preferences = new_herd->regime->num_preferences > 0,
        .couples = scratch->couples,
        .horses = { new_herd->slots, new_herd->slots + breeders->count[HS_FROM_SIRE] },
        .distance = scratch->floats,
        .offers = { scratch->floats + table.width, scratch->floats + 2 * table.width },
    };
    list_places(&self, &new_herd->states[rep]);
    for (int side = 0; side < 2; side++) {
        /* Their order settles all ties. */
        hs_breeders_shuffle(breeders, side, breeders->count[side], random);
        list_horses(&self, side);
        if (self.has_preferences) {
            share_by_preference(&self, side, random);
        } else {
            share_evenly(&self, side);
        }
    }
    sum_distances(&self, rep);
    share_for_least_kinship(&self);
    hs_couple_t *planned = scratch->planned + (size_t) rep * batch->model->kinship->widest;
    memset(planned, 0xff, new_herd->regime->size * sizeof *planned);
    HS_FOR_EACH_OF (const places_t, places, self.places, 2) {
        avoid_close_kin(&self, *places, random);
        for (uint32_t place = places->first; place < places->end; place++) {
            for (int side = 0; side < 2; side++) {
                planned[place].parent[side] =
                    breeders->parents[side][self.couples[place].parent[side]];
            }
        }
    }
}

uint32_t
hs_put_planned_first(const hs_batch_t *batch, uint32_t rep, int side)
{
    const hs_new_herd_t *new_herd = batch->new_herd;
    const hs_parents_table_t table = hs_parents_table(batch, rep);
    const hs_couple_t *planned =
        new_herd->kinship.planned + (size_t) rep * batch->model->kinship->widest;
    uint32_t *has_foal = new_herd->kinship.settled;
    memset(has_foal, 0, table.width * sizeof *has_foal);
    HS_FOR_EACH_OF (const hs_couple_t, couple, planned, new_herd->regime->size) {
        if (couple->parent[side] != UINT32_MAX) {
            has_foal[hs_table_index(&table, couple->parent[side])] = true;
        }
    }
    const hs_breeders_t *breeders = &new_herd->states[rep].breeders;
    uint32_t *parents = breeders->parents[side];
    uint32_t count = 0;
    for (uint32_t slot = 0; slot < breeders->count[side]; slot++) {
        uint32_t row = parents[slot];
        if (has_foal[hs_table_index(&table, row)]) {
            parents[slot] = parents[count];
            parents[count++] = row;
        }
    }
    return count;
}

/* The attempts that a planned couple gets. They must leave most of `max_foals` for others. */
static uint64_t
patience(const hs_tile_t *tile)
{
    enum { MOST_ATTEMPTS = 10 };
    return CLAMP(tile->model->scenario->max_foals / 4, 1, MOST_ATTEMPTS);
}

bool
hs_plan_is_whole(const hs_tile_t *tile)
{
    return tile->attempt < patience(tile);
}

void
hs_follow_plan(const hs_batch_t *batch, hs_tile_t *tile)
{
    const hs_couple_t *planned = batch->new_herd->kinship.planned;
    const size_t widest = batch->model->kinship->widest;
    for (unsigned side = 0; side < 2 && tile->attempt < 2 * patience(tile); side++) {
        size_t count = hs_plan_is_whole(tile) || tile->attempt % 2 == side ? tile->count : 0;
        for (size_t i = 0; i < count; i++) {
            tile->parent[side][i] = planned[tile->rep[i] * widest + tile->place[i]].parent[side];
        }
    }
}
