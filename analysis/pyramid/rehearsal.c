#include "analysis/pyramid/rehearsal.h"

#include "analysis/pyramid/couple.h"
#include "analysis/pyramid/play_record.h"

#include <math.h>

enum { MOST_PLAYS = 40000, MOST_FOALS = 1200000 };
/* Horses drawn, and the plays that share one draw of the stable at the least. */
enum { MOST_DRAWN = 200000, PLAYS_A_DRAW = 4 };
/* A step has stalled after this many times the foals that it should need at worst. */
static const double PATIENCE = 25;
enum { RANDOM_STREAM = 0x706c616e };

typedef struct {
    size_t step, keep;
    uint32_t foals;
} visit_t;

typedef struct {
    const hs_makeups_t *makeups;
    const hs_pyramid_problem_t *problem;
    const hs_policy_t *policy;
    hs_random_t random;
    GPtrArray *genes; /* followed: the supply's, and then the other lethals of this draw */
    hs_horse_t *truth;
    GHashTable *kept; /* hs_makeup_t -> hs_horse_t */
    hs_horse_t foal;
    GArray *visits;      /* visit_t, of this play */
    uint32_t lost_aside; /* in this play, to lethals that the plan left aside */
    double pair_loss;    /* of the true-breeding pair that this play ended with */
    bool surprised;      /* some founder was not what the plan took it for */
} stage_t;

static const hs_horse_t *
horse_of(const stage_t *self, const hs_plan_horse_t *horse)
{
    return horse->breeder == HS_A_FOAL
               ? g_hash_table_lookup(self->kept, &horse->makeup)
               : &self->truth[hs_supply_place(self->makeups->supply, (size_t) horse->breeder)];
}

static bool
is_as_planned(stage_t *self, const hs_plan_horse_t *horse)
{
    hs_makeup_t makeup = 0;
    bool known = hs_makeup_of(self->makeups, horse_of(self, horse), &makeup);
    self->surprised |= !known || makeup != horse->makeup;
    return known && hs_makeup_serves(self->makeups, makeup, horse->makeup);
}

static bool
is_lethal(const stage_t *self, const hs_gene_t *gene, hs_pair_t pair)
{
    return hs_pair_fate(gene, pair, self->problem->health) != HS_LIVES;
}

/* Draws the stable. False if it is not as the plan assumes. */
static bool
draw_truth(stage_t *self, const GArray *used, const GPtrArray *lethals)
{
    const hs_supply_t *supply = self->makeups->supply;
    hs_posterior_draw(self->problem->posterior, &self->random, self->truth);
    HS_FOR_EACH (hs_need_t, need, supply->assumed) {
        const hs_lumped_locus_t *lumped = &hs_supply_locus(supply, need->locus)->lumped;
        hs_pair_t pair =
            self->truth[hs_supply_place(supply, need->breeder)].pairs[lumped->gene->index];
        if (hs_pair_copies(hs_lumped_pair_of(lumped, pair), lumped->class_of[need->allele]) == 0) {
            return false;
        }
    }
    g_ptr_array_set_size(self->genes, (int) supply->loci->len);
    HS_FOR_EACH_POINTER (hs_gene_t, gene, lethals) {
        bool varies = false;
        HS_FOR_EACH (size_t, place, used) {
            varies |= !hs_pair_is_default(gene, self->truth[*place].pairs[gene->index]);
        }
        if (varies) {
            g_ptr_array_add(self->genes, gene);
        }
    }
    return true;
}

/* The two alleles that a parent may pass on at each gene; from a sire's X, to a filly. */
static void
find_gametes(stage_t *self, const hs_plan_step_t *step, int sex, hs_allele_t (*alleles)[2])
{
    hs_horse_t parent = *horse_of(self, &step->parents[sex]);
    for (size_t at = 0; at < self->makeups->num_loci; at++) {
        const hs_plan_locus_t *locus = &self->makeups->loci[at];
        hs_pair_t carrot = 0;
        if (hs_feed_carrot(self->makeups, locus, &step->parents[sex], step->feeds[sex], &carrot)) {
            parent.pairs[locus->gene->index] = carrot;
        }
    }
    hs_transmission_bias_t bias = step->feeds[sex].bias;
    for (size_t g = 0; g < self->genes->len; g++) {
        const hs_gene_t *gene = hs_gene_at(self->genes, g);
        for (int side = 0; side < 2; side++) {
            int slot = bias == HS_PASS_EITHER ? side : bias == HS_PASS_LATER;
            hs_pair_t pair = parent.pairs[gene->index];
            alleles[g][side] =
                g > 0 ? hs_passed_allele(gene, pair, slot) : hs_pair_allele(pair, slot);
        }
    }
}

static bool
is_planned_gene(const hs_makeups_t *makeups, const hs_gene_t *gene)
{
    bool planned = false;
    for (size_t at = 0; at < makeups->num_loci; at++) {
        planned |= makeups->loci[at].gene == gene;
    }
    return planned;
}

/* Whether the foal lives. */
static bool
breed(stage_t *self, hs_allele_t (*eggs)[2], hs_allele_t (*sperm)[2])
{
    uint64_t bits = 0;
    bool colt = false, lives = true, lost_aside = false;
    for (size_t g = 0; g < self->genes->len; g++) {
        const hs_gene_t *gene = hs_gene_at(self->genes, g);
        bits = g % 32 == 0 ? hs_random_word(&self->random) : bits >> 2;
        hs_allele_t from_sire = colt && gene->sex_linked ? gene->placeholder : sperm[g][bits & 1];
        colt |= g == 0 && from_sire == gene->placeholder;
        hs_pair_t pair = self->foal.pairs[gene->index] = hs_pair(eggs[g][bits >> 1 & 1], from_sire);
        if (is_lethal(self, gene, pair)) {
            lives = false;
            lost_aside |= !is_planned_gene(self->makeups, gene);
        }
    }
    self->lost_aside += lost_aside;
    return lives;
}

static const hs_keep_t *
keep_for(const stage_t *self, const hs_plan_step_t *step)
{
    hs_makeup_t makeup = 0;
    bool known = hs_makeup_of(self->makeups, &self->foal, &makeup);
    HS_FOR_EACH (hs_keep_t, keep, step->keeps) {
        bool fits = !keep->is_wanted
                        ? known && hs_makeup_serves(self->makeups, makeup, keep->makeup)
                    : known ? hs_makeup_matches(self->makeups, makeup)
                            : hs_rule_holds(self->problem->want->rule, &self->foal);
        if (fits) {
            return keep;
        }
    }
    return NULL;
}

/* Whether the last foal and its mate breed true. */
static bool
ends_well(stage_t *self, const hs_keep_t *keep)
{
    bool colt = hs_makeup_is_stallion(self->makeups, keep->makeup);
    const hs_horse_t *mate = horse_of(self, &keep->mate);
    const hs_horse_t *mare = colt ? mate : &self->foal, *stallion = colt ? &self->foal : mate;
    self->pair_loss = hs_couple_loss(self->genes, self->problem->health, mare, stallion);
    return keep->mate.breeder == HS_A_FOAL || is_as_planned(self, &keep->mate) ||
           hs_couple_breeds_true(self->makeups->supply, mare, stallion);
}

/* Whether the plan works. `foals` counts them either way. */
static bool
play(stage_t *self, uint32_t *foals)
{
    hs_allele_t gametes[2][HS_MAX_GENES][2];
    g_array_set_size(self->visits, 0);
    self->lost_aside = 0;
    for (size_t at = self->policy->steps->len - 1;;) {
        const hs_plan_step_t *step = hs_policy_step(self->policy, at);
        for (int sex = 0; sex < 2; sex++) {
            if (step->parents[sex].breeder != HS_A_FOAL) {
                is_as_planned(self, &step->parents[sex]);
            }
            find_gametes(self, step, sex, gametes[sex]);
        }
        visit_t visit = { .step = at };
        const hs_keep_t *keep = NULL;
        double most = fmin(PATIENCE / hs_plan_step_chance(step).sure, MOST_FOALS);
        for (; keep == NULL && visit.foals < most; visit.foals++) {
            keep = breed(self, gametes[0], gametes[1]) ? keep_for(self, step) : NULL;
        }
        *foals += visit.foals;
        if (keep == NULL) {
            return false;
        }
        visit.keep = (size_t) (keep - (hs_keep_t *) (void *) step->keeps->data);
        g_array_append_val(self->visits, visit);
        if (keep->next == HS_DONE) {
            return keep->is_wanted || ends_well(self, keep);
        }
        g_hash_table_insert(self->kept, (void *) &keep->makeup,
                            g_memdup2(&self->foal, sizeof(self->foal)));
        at = (size_t) keep->next;
    }
}

/* The places of the founders that the plan uses. */
static GArray *
used_founders(const hs_supply_t *supply, const hs_policy_t *policy)
{
    GArray *used = g_array_new(false, false, sizeof(size_t));
    for (size_t breeder = 0; breeder < supply->breeders->len; breeder++) {
        if (hs_policy_uses(policy, breeder)) {
            g_array_append_val(used, g_array_index(supply->breeders, size_t, breeder));
        }
    }
    return used;
}

/* The genes beyond the supply's at which those founders may carry a lethal. */
static GPtrArray *
other_lethals(const stage_t *self, const GArray *used)
{
    GPtrArray *lethals = g_ptr_array_new();
    HS_FOR_EACH_POINTER (hs_gene_t, gene, self->problem->catalogue->code_order) {
        bool possible[HS_MAX_ALLELES] = { 0 }, may_kill = false;
        for (size_t i = 0; i < used->len; i++) {
            const double *pairs =
                hs_posterior_pairs(self->problem->posterior, g_array_index(used, size_t, i), gene);
            for (size_t pair = 0; pair < gene->num_pairs; pair++) {
                if (pairs[pair] > 0) {
                    hs_mark_alleles((hs_pair_t) pair, possible);
                }
            }
        }
        for (unsigned a = 0; a < gene->num_alleles; a++) {
            may_kill |= hs_is_lethal_among(gene, a, possible, self->problem->health);
        }
        if (may_kill && !g_ptr_array_find(self->genes, gene, NULL)) {
            g_ptr_array_add(lethals, gene);
        }
    }
    return lethals;
}

static void
record_play(const stage_t *self, hs_play_record_t *record, double *tally, uint32_t foals)
{
    g_array_append_val(record->foals, foals);
    tally[HS_SUM_WORKED]++;
    tally[HS_SUM_FOALS] += foals;
    tally[HS_SUM_LOST_ASIDE] += self->lost_aside;
    tally[HS_SUM_PAIR_LOSS] += self->pair_loss;
    HS_FOR_EACH (visit_t, visit, self->visits) {
        tally[record->step_at[visit->step]] += visit->foals;
        tally[record->step_at[visit->step] + 1 + visit->keep]++;
    }
}

static void
play_many(stage_t *self, hs_play_record_t *record)
{
    g_autoptr(GArray) used = used_founders(self->makeups->supply, self->policy);
    g_autoptr(GPtrArray) lethals = other_lethals(self, used);
    double guess = MIN(MOST_PLAYS, MOST_FOALS / fmax(self->policy->foals, 1));
    int repeats =
        MAX(PLAYS_A_DRAW, (int) (guess * self->problem->stable->horses->len / MOST_DRAWN));
    uint64_t all_foals = 0;
    for (size_t plays = 0, draw = 0;
         plays < MOST_PLAYS && all_foals < (plays < HS_LEAST_PLAYS ? 8 * MOST_FOALS : MOST_FOALS);
         draw++) {
        double *tally = record->groups + draw % HS_PLAY_GROUPS * record->width;
        bool as_assumed = draw_truth(self, used, lethals);
        for (int i = 0; i < repeats; i++, plays++) {
            uint32_t foals = 0;
            if (as_assumed && play(self, &foals)) {
                record_play(self, record, tally, foals);
            }
            all_foals += foals;
            tally[HS_SUM_PLAYS]++;
        }
    }
    for (size_t i = 0; i < HS_PLAY_GROUPS * record->width; i++) {
        record->all[i % record->width] += record->groups[i];
    }
}

hs_rehearsal_t
hs_rehearse(const hs_makeups_t *makeups, hs_policy_t *policy, bool is_exact)
{
    const hs_pyramid_problem_t *problem = makeups->supply->problem;
    g_autoptr(GPtrArray) genes = g_ptr_array_new();
    HS_FOR_EACH (hs_supply_locus_t, locus, makeups->supply->loci) {
        g_ptr_array_add(genes, (void *) locus->lumped.gene);
    }
    g_autofree hs_horse_t *truth = g_new0(hs_horse_t, problem->stable->horses->len);
    g_autoptr(GHashTable) kept = g_hash_table_new_full(g_int64_hash, g_int64_equal, NULL, g_free);
    g_autoptr(GArray) visits = g_array_new(false, false, sizeof(visit_t));
    stage_t stage = { makeups, problem, policy, hs_random_keyed(problem->seed, RANDOM_STREAM, 0, 0),
                      genes,   truth,   kept,   .visits = visits };

    g_autoptr(GArray) foals = g_array_new(false, false, sizeof(uint32_t));
    g_autofree size_t *step_at = g_new(size_t, policy->steps->len);
    size_t width = HS_SUM_FIRST_STEP;
    for (size_t at = 0; at < policy->steps->len; at++) {
        step_at[at] = width;
        width += 1 + hs_policy_step(policy, at)->keeps->len;
    }
    g_autofree double *tallies = g_new0(double, (1 + HS_PLAY_GROUPS) * width);
    hs_play_record_t record = { foals, step_at, width, .all = tallies, .groups = tallies + width };
    play_many(&stage, &record);

    hs_rehearsal_t result = { 0 };
    if (foals->len > 0) {
        result = hs_read_plays(&record, policy, is_exact && !stage.surprised);
        result.chance = hs_posterior_drawn_share(problem->posterior, result.chance);
    }
    return result;
}
