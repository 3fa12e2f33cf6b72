#include "analysis/stable/foals.h"

#include <math.h>

#include "analysis/stats/ratio.h"

enum { FEWEST_DRAWS = 200, MOST_DRAWS = 4000, DRAWS_OF_ALL_PAIRS = 1000000 };

/* In rows: for all wishes, for all losses, and for one question. */
static const double WISH_WORK = 2e7, LOSS_WORK = 1e7, QUESTION_WORK = 5e5;

/* What a parent passes on at a gene is a list of these, ended by a share of 0. The shares add up to
 * its factor on the chance of a foal. */
typedef struct {
    hs_allele_t allele;
    double share;
} passed_t;

typedef enum { CONCEIVED, ALIVE, WANTED } stage_t;

/* Genes that the rest are independent of, and a stage whose share of the stage before is asked. */
typedef struct {
    GPtrArray *genes; /* those of the wish first, in the order of its steps */
    stage_t stage;
    int num_sexes;  /* 2 if colts and fillies differ */
    double *budget; /* the work that is left */
} question_t;

typedef struct {
    const hs_variable_t *variable;
    const passed_t *passes;
    uint16_t *draws; /* of the variable, once they are needed */
} parent_gene_t;

struct hs_pair_foals {
    const hs_posterior_t *posterior;
    const GArray *breeders;
    GArray *steps;
    double *states[2]; /* room for those before and after any step */
    question_t wish;
    GArray *losses; /* question_t */
    double wish_budget, loss_budget;
    passed_t *passes_of[HS_MAX_GENES]; /* by gene index, then pair: three each */
    parent_gene_t **parents;           /* by horse, then gene index; NULL for other horses */
    GPtrArray *storage;
    size_t num_draws;
    bool drawn;
    uint64_t seed;
};

static void *
keep(hs_pair_foals_t *self, void *memory)
{
    g_ptr_array_add(self->storage, memory);
    return memory;
}

static void
list_passes(const hs_gene_t *gene, const double *pairs, passed_t *passes)
{
    double shares[HS_MAX_ALLELES] = { 0 };
    for (size_t i = 0; i < 2 * gene->num_pairs; i++) {
        if (pairs[i / 2] > 0) {
            shares[hs_passed_allele(gene, (hs_pair_t) (i / 2), (int) (i % 2))] +=
                pairs[i / 2] * gene->effects[i / 2].conception / 2;
        }
    }
    for (size_t allele = 0; allele < gene->num_alleles; allele++) {
        if (shares[allele] > 0) {
            *passes++ = (passed_t){ (hs_allele_t) allele, shares[allele] };
        }
    }
}

static const passed_t *
passes_of_pair(const hs_pair_foals_t *self, const hs_gene_t *gene, hs_pair_t pair)
{
    return self->passes_of[gene->index] + 3 * (size_t) pair;
}

static void
follow_gene(hs_pair_foals_t *self, question_t *question, const hs_gene_t *gene)
{
    g_ptr_array_add(question->genes, (void *) gene);
    question->num_sexes = gene->sex_linked ? 2 : question->num_sexes;
    if (self->passes_of[gene->index] != NULL) {
        return;
    }
    passed_t *table = self->passes_of[gene->index] =
        keep(self, g_new0(passed_t, 3 * gene->num_pairs));
    g_autofree double *only = g_new0(double, gene->num_pairs);
    for (size_t pair = 0; pair < gene->num_pairs; pair++) {
        only[pair] = 1;
        list_passes(gene, only, table + 3 * pair);
        only[pair] = 0;
    }
    HS_FOR_EACH (const size_t, horse, self->breeders) {
        parent_gene_t *own = &self->parents[*horse][gene->index];
        own->variable = hs_posterior_variable(self->posterior, *horse, gene);
        own->passes =
            passes_of_pair(self, gene, hs_posterior_likeliest(self->posterior, *horse, gene));
        if (own->variable != NULL) {
            passed_t *passes = keep(self, g_new0(passed_t, gene->num_alleles + 1));
            list_passes(gene, own->variable->chances, passes);
            own->passes = passes;
        }
    }
}

static void
question_clear(void *data)
{
    g_ptr_array_unref(((question_t *) data)->genes);
}

/* A lethal gene bears on the wish only if the two are in one block. */
static void
add_questions(hs_pair_foals_t *self)
{
    size_t most_states = 1;
    for (size_t i = 0; self->steps != NULL && i < self->steps->len; i++) {
        const hs_step_t *step = &g_array_index(self->steps, hs_step_t, i);
        follow_gene(self, &self->wish, step->gene);
        most_states = MAX(most_states, step->num_after);
    }
    self->states[0] = keep(self, g_new(double, most_states));
    self->states[1] = keep(self, g_new(double, most_states));
    HS_FOR_EACH_POINTER (const hs_inheritance_t, block, self->posterior->blocks) {
        question_t loss = { g_ptr_array_new(), ALIVE, 1, &self->loss_budget };
        bool wished = false;
        HS_FOR_EACH_POINTER (const hs_gene_t, gene, block->genes) {
            wished |= g_ptr_array_find(self->wish.genes, gene, NULL);
            if (self->posterior->selected[gene->index]) {
                follow_gene(self, &loss, gene);
            }
        }
        HS_FOR_EACH_POINTER (const hs_gene_t, gene, loss.genes) {
            if (wished && !g_ptr_array_find(self->wish.genes, gene, NULL)) {
                follow_gene(self, &self->wish, gene);
            }
        }
        g_array_append_val(self->losses, loss);
        g_array_set_size(self->losses, self->losses->len - (loss.genes->len == 0));
    }
}

hs_pair_foals_t *
hs_pair_foals_new(const hs_posterior_t *posterior, const hs_rule_t *wish, const GArray *breeders,
                  uint64_t seed, GError **error)
{
    const hs_stable_evidence_t *evidence = posterior->evidence;
    GArray *steps = wish != NULL ? hs_automaton_new(evidence->catalogue, wish) : NULL;
    if (wish != NULL && steps == NULL) {
        (void) hs_fail(error, "--want ties too many genes together to work out. Ask about fewer.");
        return NULL;
    }
    size_t num_pairs = MAX((size_t) breeders->len * breeders->len / 4, 1);
    hs_pair_foals_t *self = g_new(hs_pair_foals_t, 1);
    *self = (hs_pair_foals_t){
        .posterior = posterior,
        .breeders = breeders,
        .steps = steps,
        .wish = { g_ptr_array_new(), WANTED, 1, &self->wish_budget },
        .losses = hs_owning_array(question_t, question_clear),
        .wish_budget = WISH_WORK,
        .loss_budget = LOSS_WORK,
        .storage = g_ptr_array_new_with_free_func(g_free),
        .num_draws = CLAMP(DRAWS_OF_ALL_PAIRS / num_pairs, FEWEST_DRAWS, MOST_DRAWS),
        .seed = seed,
    };
    self->parents = keep(self, g_new0(parent_gene_t *, evidence->num_horses + 1));
    HS_FOR_EACH (const size_t, horse, breeders) {
        self->parents[*horse] = keep(self, g_new0(parent_gene_t, evidence->num_genes));
    }
    add_questions(self);
    return self;
}

void
hs_pair_foals_free(hs_pair_foals_t *self)
{
    g_clear_pointer(&self->steps, g_array_unref);
    question_clear(&self->wish);
    g_array_unref(self->losses);
    g_ptr_array_unref(self->storage);
    g_free(self);
}

static const hs_step_t *
step_at(const hs_pair_foals_t *self, const question_t *question, size_t place)
{
    return question->stage == WANTED && place < self->steps->len
               ? &g_array_index(self->steps, hs_step_t, place)
               : NULL;
}

static bool
lives(const hs_pair_foals_t *self, const hs_gene_t *gene, hs_pair_t pair)
{
    return hs_pair_fate(gene, pair, self->posterior->evidence->health) == HS_LIVES;
}

/* The sire's and the dam's, at one gene. */
typedef const passed_t *gametes_t[2];

/* Multiplies the first two stages' weights by this gene's, and takes the wish a step further. */
static void
unite(const hs_pair_foals_t *self, const question_t *question, size_t place,
      const gametes_t gametes, bool colt, double weights[3])
{
    const hs_gene_t *gene = hs_gene_at(question->genes, place);
    const hs_step_t *step = step_at(self, question, place);
    const double *before = self->states[place % 2];
    double *after = self->states[1 - place % 2], conceived = 0, alive = 0;
    if (step != NULL) {
        memset(after, 0, step->num_after * sizeof(*after));
    }
    for (const passed_t *sperm = gametes[HS_SIRE]; sperm->share > 0; sperm++) {
        for (const passed_t *egg = gametes[HS_DAM]; egg->share > 0; egg++) {
            hs_pair_t pair = hs_foal_pair(gene, sperm->allele, egg->allele, colt);
            double share = sperm->share * egg->share;
            conceived += share;
            share *= lives(self, gene, pair);
            alive += share;
            for (size_t state = 0; step != NULL && state < step->num_states; state++) {
                if (before[state] > 0 && hs_step_next(step, state, pair) != HS_RULED_OUT) {
                    after[hs_step_next(step, state, pair)] += before[state] * share;
                }
            }
        }
    }
    weights[CONCEIVED] *= conceived;
    weights[ALIVE] *= alive;
    weights[WANTED] = step != NULL ? after[0] : weights[WANTED] * alive;
}

/* Adds the weights of the stage before and of the stage itself, for independent gametes. */
static void
add_foals(const hs_pair_foals_t *self, const question_t *question, gametes_t *gametes,
          double sums[2])
{
    for (int colt = 0; colt < question->num_sexes; colt++) {
        double weights[3] = { 1, 1, 1 };
        self->states[0][0] = 1;
        for (size_t place = 0; place < question->genes->len; place++) {
            unite(self, question, place, gametes[place], colt, weights);
        }
        sums[0] += weights[question->stage - 1];
        sums[1] += weights[question->stage];
    }
}

/* One question about one pair of horses. Its places count the sire's and the dam's genes in turn.
 */
typedef struct {
    hs_pair_foals_t *foals;
    const question_t *question;
    const size_t *parents;
    bool *dependent; /* by place */
} asking_t;

static const parent_gene_t *
parent_gene(const asking_t *self, size_t place)
{
    const hs_gene_t *gene = hs_gene_at(self->question->genes, place / 2);
    return &self->foals->parents[self->parents[place % 2]][gene->index];
}

static hs_unknown_t
add_parent(const asking_t *self, hs_network_t *network, size_t place, uint16_t *alleles)
{
    const hs_gene_t *gene = hs_gene_at(self->question->genes, place / 2);
    const parent_gene_t *parent = parent_gene(self, place);
    if (self->dependent[place]) {
        hs_unknown_t pair = *hs_inherited(self->foals->posterior->block_of[gene->index],
                                          self->parents[place % 2], gene);
        pair.variable = hs_network_import(network, pair.variable);
        return hs_add_gamete(network, gene, &pair, true, alleles);
    }
    hs_unknown_t gamete = { hs_network_variable(network, gene->num_alleles), 0, alleles };
    hs_factor_rows_t rows = hs_network_factor(network, gamete.variable, NULL, NULL);
    for (const passed_t *passed = parent->passes; passed->share > 0; passed++) {
        alleles[gamete.count++] = passed->allele;
        hs_factor_rows_add(&rows, passed->allele, 0, 0, passed->share);
    }
    return gamete;
}

/* The weight of the foals of one sex that reach the stage; NaN if that takes too long. */
static double
peel_foals(const asking_t *self, stage_t stage, bool colt)
{
    g_autoptr(hs_network_t) network = hs_network_new();
    hs_variable_t *state = NULL;
    for (size_t place = 0; place < self->question->genes->len; place++) {
        const hs_gene_t *gene = hs_gene_at(self->question->genes, place);
        const hs_step_t *step =
            stage == WANTED ? step_at(self->foals, self->question, place) : NULL;
        uint16_t alleles[2][HS_MAX_ALLELES];
        hs_unknown_t sperm = add_parent(self, network, 2 * place + HS_SIRE, alleles[HS_SIRE]);
        hs_unknown_t egg = add_parent(self, network, 2 * place + HS_DAM, alleles[HS_DAM]);
        hs_variable_t *foal = step != NULL ? hs_network_variable(network, gene->num_pairs) : NULL;
        hs_factor_rows_t rows = hs_network_factor(network, sperm.variable, egg.variable, foal);
        for (size_t i = 0; i < sperm.count * egg.count; i++) {
            size_t from_sire = sperm.values[i / egg.count], from_dam = egg.values[i % egg.count];
            hs_pair_t pair = hs_foal_pair(gene, from_sire, from_dam, colt);
            hs_factor_rows_add(&rows, from_sire, from_dam, pair,
                               stage == CONCEIVED || lives(self->foals, gene, pair));
        }
        if (step != NULL) {
            state = hs_step_constrain(step, network, state,
                                      &(hs_unknown_t){ foal, gene->num_pairs, NULL });
        }
    }
    hs_solution_t solution =
        hs_network_solve(network, &(hs_effort_t){ .work = QUESTION_WORK, .total_only = true });
    *self->question->budget -= network->work;
    return solution == HS_UNSOLVED ? NAN : exp(network->log_total);
}

static void
draw_breeders(hs_pair_foals_t *self)
{
    const hs_stable_evidence_t *evidence = self->posterior->evidence;
    g_autofree hs_horse_t *horses = g_new0(hs_horse_t, evidence->num_horses);
    hs_random_t random = hs_random_keyed(self->seed, 0, 1, 0);
    for (size_t draw = 0; draw < self->num_draws; draw++) {
        hs_posterior_draw(self->posterior, &random, horses);
        HS_FOR_EACH (const size_t, horse, self->breeders) {
            for (size_t g = 0; g < evidence->num_genes; g++) {
                parent_gene_t *own = &self->parents[*horse][g];
                if (own->variable != NULL) {
                    own->draws =
                        own->draws ? own->draws : keep(self, g_new(uint16_t, self->num_draws));
                    own->draws[draw] = horses[*horse].pairs[g];
                }
            }
        }
    }
    self->drawn = true;
}

/* What the answer inherits from the parents' sampled chances, each taken by itself. */
static double
inherited_variance(const asking_t *self, gametes_t *gametes)
{
    double variance = 0;
    for (size_t place = 0; place < 2 * (size_t) self->question->genes->len; place++) {
        const parent_gene_t *parent = parent_gene(self, place);
        if (parent->variable == NULL || hs_variable_is_exact(parent->variable)) {
            continue;
        }
        const hs_gene_t *gene = hs_gene_at(self->question->genes, place / 2);
        hs_ratio_t ratio = { 0 };
        for (hs_pair_t pair = 0; pair < gene->num_pairs; pair++) {
            if (parent->variable->chances[pair] > 0) {
                double stages[2] = { 0 };
                gametes[place / 2][place % 2] = passes_of_pair(self->foals, gene, pair);
                add_foals(self->foals, self->question, gametes, stages);
                hs_ratio_add_weighted(&ratio, parent->variable->chances[pair], stages[1],
                                      stages[0]);
            }
        }
        gametes[place / 2][place % 2] = parent->passes;
        variance += hs_ratio_variance(&ratio) / parent->variable->worth;
    }
    return variance;
}

static hs_ratio_t
draw_foals(const asking_t *self, gametes_t *gametes)
{
    hs_ratio_t ratio = { 0 };
    if (!self->foals->drawn) {
        draw_breeders(self->foals);
    }
    size_t count = 2 * (size_t) self->question->genes->len;
    double last[2] = { 0 };
    for (size_t draw = 0; draw < self->foals->num_draws; draw++) {
        bool changed = draw == 0;
        for (size_t place = 0; place < count; place++) {
            const uint16_t *draws = parent_gene(self, place)->draws;
            if (draws != NULL && (draw == 0 || draws[draw] != draws[draw - 1])) {
                const hs_gene_t *gene = hs_gene_at(self->question->genes, place / 2);
                gametes[place / 2][place % 2] = passes_of_pair(self->foals, gene, draws[draw]);
                changed = true;
            }
        }
        if (changed) {
            last[0] = last[1] = 0;
            add_foals(self->foals, self->question, gametes, last);
        }
        hs_ratio_add(&ratio, last[1], last[0]);
    }
    return ratio;
}

/* Marks the variables that share a component, and returns whether any do. */
static bool
mark_dependent(const asking_t *self, bool *exact, bool *can_peel)
{
    bool any = false;
    for (size_t place = 0; place < 2 * (size_t) self->question->genes->len; place++) {
        const hs_variable_t *variable = parent_gene(self, place)->variable;
        for (size_t other = 0; variable != NULL && other < place; other++) {
            const hs_variable_t *earlier = parent_gene(self, other)->variable;
            if (earlier != NULL && earlier->component == variable->component) {
                any = self->dependent[place] = self->dependent[other] = true;
                *can_peel &= hs_variable_is_exact(variable);
            }
        }
        *exact &= variable == NULL || hs_variable_is_exact(variable);
    }
    return any;
}

static hs_foal_chance_t
answer(hs_pair_foals_t *self, const question_t *question, const size_t parents[2], bool roughly)
{
    gametes_t gametes[HS_MAX_GENES];
    bool dependent[2 * HS_MAX_GENES] = { false }, exact = true, can_peel = *question->budget > 0;
    asking_t asking = { self, question, parents, dependent };
    for (size_t g = 0; g < question->genes->len; g++) {
        gametes[g][HS_SIRE] = parent_gene(&asking, 2 * g + HS_SIRE)->passes;
        gametes[g][HS_DAM] = parent_gene(&asking, 2 * g + HS_DAM)->passes;
    }
    double sums[2] = { 0 };
    bool any_dependent = mark_dependent(&asking, &exact, &can_peel);
    if (!any_dependent || roughly) {
        add_foals(self, question, gametes, sums);
    }
    if (roughly) {
        return (hs_foal_chance_t){ sums[1] / sums[0], exact && !any_dependent, 0 };
    }
    double variance = inherited_variance(&asking, gametes);
    for (int i = 0; any_dependent && can_peel && i < 2 * question->num_sexes; i++) {
        sums[i % 2] += peel_foals(&asking, question->stage - 1 + i % 2, i / 2);
        can_peel = !isnan(sums[i % 2]);
    }
    if (!any_dependent || can_peel) {
        return (hs_foal_chance_t){ sums[1] / sums[0], exact, sqrt(variance) };
    }
    hs_ratio_t drawn = draw_foals(&asking, gametes);
    return (hs_foal_chance_t){ drawn.x / drawn.y, false,
                               sqrt(variance + hs_ratio_variance(&drawn) / drawn.count) };
}

/* Without rounding errors, or what only the widening of a pool gives. */
static double
tidy(double chance)
{
    return chance < HS_FOREIGN_NOISE / 1000 ? 0 : chance > 1 - HS_FOREIGN_NOISE / 1000 ? 1 : chance;
}

hs_foal_chance_t
hs_pair_foals_wanted(hs_pair_foals_t *self, const size_t parents[2], bool roughly)
{
    hs_foal_chance_t wanted = answer(self, &self->wish, parents, roughly);
    return (hs_foal_chance_t){ tidy(wanted.chance), wanted.exact, wanted.error };
}

static hs_foal_chance_t
sum_losses(hs_pair_foals_t *self, const size_t parents[2], bool roughly, const hs_gene_t **worst)
{
    hs_foal_chance_t alive = { 1, true, 0 };
    double least = 1;
    *worst = NULL;
    HS_FOR_EACH (const question_t, question, self->losses) {
        hs_foal_chance_t block = answer(self, question, parents, roughly);
        alive = (hs_foal_chance_t){ alive.chance * block.chance, alive.exact && block.exact,
                                    hypot(alive.error * block.chance, block.error * alive.chance) };
        for (size_t place = 0; tidy(block.chance) < 1 && place < question->genes->len; place++) {
            const hs_gene_t *gene = hs_gene_at(question->genes, place);
            double weights[3] = { 1, 1, 1 };
            unite(self, question, place,
                  (gametes_t){ self->parents[parents[HS_SIRE]][gene->index].passes,
                               self->parents[parents[HS_DAM]][gene->index].passes },
                  false, weights);
            double share =
                question->genes->len > 1 ? weights[ALIVE] / weights[CONCEIVED] : block.chance;
            *worst = share < least ? gene : *worst;
            least = MIN(least, share);
        }
    }
    return (hs_foal_chance_t){ tidy(1 - alive.chance), alive.exact, alive.error };
}

hs_foal_chance_t
hs_pair_foals_lost(hs_pair_foals_t *self, const size_t parents[2], bool roughly,
                   const hs_gene_t **worst)
{
    hs_foal_chance_t lost = sum_losses(self, parents, roughly, worst);
    if (!roughly && !lost.exact) {
        /* Two carriers seldom meet in the draws, so the safest pair would be the luckiest. Unless
         * the draws clearly say less, it is as much as for independent parents. */
        const hs_gene_t *independent_worst;
        double independent = sum_losses(self, parents, true, &independent_worst).chance;
        double noise = 3 * sqrt(independent / 4 / (double) self->num_draws);
        if (lost.chance >= independent - noise && lost.chance < independent) {
            /* Draws in which no carriers met have no scatter to show what they missed. */
            lost = (hs_foal_chance_t){ independent, false,
                                       MAX(lost.error, independent - lost.chance) };
        }
    }
    return lost;
}
