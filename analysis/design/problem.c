#include "analysis/design/problem.h"

#include <math.h>
#include <string.h>

#include "core/game/game.h"

/* A parameter's shares as one constraint's diagram sees them. */
typedef struct {
    size_t parameter, time;
    hs_by_sex_t horses;
} marginal_t;

size_t
hs_targets_generations(const hs_targets_t *self, uint64_t generations[HS_MAX_CHECKED])
{
    static const uint64_t lasting[HS_MAX_CHECKED] = { 0, 1, 20, 100 };
    memcpy(generations, lasting, sizeof(lasting));
    generations[0] = self->lasting ? 0 : self->generation;
    return self->lasting ? HS_MAX_CHECKED : 1;
}

static void
clear_marginal(void *marginal)
{
    hs_by_sex_clear(&((marginal_t *) marginal)->horses);
}

static bool
may_change(const hs_targets_t *targets, const hs_gene_t *gene)
{
    bool may = !targets->locked[gene->index] && gene->kind != HS_KIND_SEX;
    for (size_t s = 0; may && s < targets->pool->strains->len; s++) {
        may = !hs_strain_origin(hs_pool_strain(targets->pool, s), gene).group;
    }
    return may;
}

static hs_parameter_t *
find_parameter(const hs_problem_t *self, const hs_gene_t *gene)
{
    for (size_t i = 0; i < self->parameters->len; i++) {
        if (hs_problem_parameter(self, i)->gene == gene) {
            return hs_problem_parameter(self, i);
        }
    }
    return NULL;
}

static hs_rule_t *
target_rule(const hs_target_t *target, const hs_odds_t *odds)
{
    return target->selector ? hs_rule_ref(target->selector->rule) : hs_odds_loss_rule(odds);
}

/* Makes a parameter of each gene that the target could turn on, were any allele to be had. */
static bool
add_parameters(hs_problem_t *self, const hs_target_t *target, const hs_odds_t *anything,
               const hs_odds_t *as_it_is)
{
    const hs_targets_t *targets = &self->targets;
    g_autoptr(hs_rule_t) rule = target_rule(target, as_it_is);
    g_autoptr(hs_diagram_t) diagram = hs_diagram_new(anything->associations, rule, NULL);
    for (size_t level = 0; diagram && level < diagram->loci->len; level++) {
        const hs_gene_t *gene = hs_diagram_locus(diagram, level)->gene;
        if (!may_change(targets, gene)) {
            self->excluded[gene->index] = gene->kind != HS_KIND_SEX;
        } else if (hs_diagram_locus(diagram, level)->asked) {
            if (!find_parameter(self, gene)) {
                hs_parameter_t parameter;
                hs_parameter_init(&parameter, targets->pool, gene,
                                  !targets->lasting && targets->generation == 0);
                g_array_append_val(self->parameters, parameter);
            }
            hs_parameter_extend(find_parameter(self, gene), diagram, level);
        }
    }
    return diagram != NULL;
}

/* Lets the pool hold only the parameter's variants at its gene, or with no parameter any allele. */
static void
allow_variants(hs_problem_t *self, const hs_gene_t *gene, const hs_parameter_t *parameter)
{
    g_autoptr(GArray) rows = hs_pair_rows_new();
    for (unsigned i = 0; i < (parameter ? parameter->variants->len : gene->num_alleles); i++) {
        unsigned id = parameter ? hs_variant_at(parameter, i)->id : i;
        hs_pair_share_t row = { parameter && parameter->by_pair ? (hs_pair_t) id : hs_pair(id, id),
                                1 };
        g_array_append_val(rows, row);
    }
    if (parameter) {
        g_array_append_vals(rows, parameter->original[0]->data, parameter->original[0]->len);
    }
    hs_pool_set_rows(self->pool, self->targets.catalogue, gene, rows);
}

static bool
choose_parameters(hs_problem_t *self)
{
    const hs_targets_t *targets = &self->targets;
    self->pool = hs_pool_copy(targets->pool);
    for (size_t g = 0; g < targets->catalogue->genes->len; g++) {
        if (may_change(targets, hs_gene_at(targets->catalogue->genes, g))) {
            allow_variants(self, hs_gene_at(targets->catalogue->genes, g), NULL);
        }
    }
    g_autoptr(hs_odds_t) anything = hs_odds_new(targets->catalogue, self->pool, 0);
    g_autoptr(hs_odds_t) as_it_is = hs_odds_new(targets->catalogue, targets->pool, 0);
    bool ok = true;
    for (size_t t = 0; ok && t < targets->count; t++) {
        ok = add_parameters(self, &targets->list[t], anything, as_it_is);
    }
    hs_pool_free(self->pool);
    self->pool = hs_pool_copy(targets->pool);
    for (size_t i = 0; i < self->parameters->len; i++) {
        allow_variants(self, hs_problem_parameter(self, i)->gene, hs_problem_parameter(self, i));
    }
    return ok;
}

static hs_stage_t
stage_of(const hs_problem_t *self, size_t time)
{
    return time + 1 == self->num_times ? HS_CONCEIVED : HS_ALIVE;
}

static bool
add_constraint(hs_problem_t *self, const hs_target_t *target, const hs_diagram_t *diagram,
               size_t time)
{
    hs_constraint_t constraint = { target, time, .diagram = diagram };
    for (int sex = 0; sex < 2; sex++) {
        if (!hs_odds_horses(self->odds->pdata[time], diagram, stage_of(self, time), sex,
                            constraint.horses[sex])) {
            return false;
        }
    }
    for (size_t level = 0; level < diagram->loci->len; level++) {
        const hs_lumped_locus_t *locus = hs_diagram_locus(diagram, level);
        const hs_parameter_t *parameter = find_parameter(self, locus->gene);
        if (!parameter || !locus->asked) {
            continue;
        }
        marginal_t marginal = { parameter - hs_problem_parameter(self, 0), .time = time };
        for (int sex = 0; sex <= locus->gene->sex_linked; sex++) {
            marginal.horses.of[sex] = hs_mixture_new(locus, 1, HS_HORSES);
            hs_mixture_add(marginal.horses.of[sex], 1);
        }
        constraint.horses[0][level] = marginal.horses.of[0];
        constraint.horses[1][level] = marginal.horses.of[locus->gene->sex_linked];
        g_array_append_val(self->marginals, marginal);
    }
    g_array_append_val(self->constraints, constraint);
    return true;
}

static bool
add_constraints(hs_problem_t *self)
{
    for (size_t time = 0; time < self->num_times; time++) {
        g_ptr_array_add(self->odds,
                        hs_odds_new(self->targets.catalogue, self->pool, self->generations[time]));
    }
    const hs_odds_t *odds = self->odds->pdata[0];
    HS_FOR_EACH_OF (const hs_target_t, target, self->targets.list, self->targets.count) {
        g_autoptr(hs_rule_t) rule = target_rule(target, odds);
        hs_diagram_t *diagram = hs_diagram_new(odds->associations, rule, NULL);
        g_ptr_array_add(self->diagrams, diagram);
        for (size_t time = 0; time < self->num_times; time++) {
            bool wanted = (stage_of(self, time) == HS_ALIVE) == (target->selector != NULL);
            if (wanted && (!diagram || !add_constraint(self, target, diagram, time))) {
                return false;
            }
        }
    }
    return true;
}

hs_problem_t *
hs_problem_new(const hs_targets_t *targets, GError **error)
{
    g_autoptr(hs_problem_t) self = g_new0(hs_problem_t, 1);
    self->targets = *targets;
    self->parameters = hs_owning_array(hs_parameter_t, (GDestroyNotify) hs_parameter_clear);
    self->constraints = g_array_new(false, false, sizeof(hs_constraint_t));
    self->odds = g_ptr_array_new_with_free_func((GDestroyNotify) hs_odds_free);
    self->diagrams = g_ptr_array_new_with_free_func((GDestroyNotify) hs_diagram_free);
    self->marginals = hs_owning_array(marginal_t, clear_marginal);
    self->num_times = hs_targets_generations(targets, self->generations) + 1;
    self->generations[self->num_times - 1] = 1;
    if (!choose_parameters(self) || !add_constraints(self)) {
        return hs_fail_null(error,
                            "these targets tie too many genes together to work out exactly. Ask "
                            "about fewer genes, or lock fewer.");
    }
    for (size_t i = 0; i < self->parameters->len; i++) {
        hs_problem_update(self, i);
    }
    return g_steal_pointer(&self);
}

void
hs_problem_free(hs_problem_t *self)
{
    g_array_unref(self->parameters);
    g_array_unref(self->constraints);
    g_ptr_array_unref(self->odds);
    g_ptr_array_unref(self->diagrams);
    g_array_unref(self->marginals);
    hs_pool_free(self->pool);
    g_free(self);
}

static hs_mixture_t *
founders_of(const hs_lumped_locus_t *locus, const GArray *rows, bool stallions)
{
    hs_mixture_t *founders = hs_mixture_new(locus, 1, HS_HORSES);
    double *shares = hs_mixture_add(founders, 1) + 1, total = hs_pair_rows_total(rows);
    HS_FOR_EACH (const hs_pair_share_t, row, rows) {
        hs_pair_t pair = hs_gene_fit_pair(locus->gene, row->pair, stallions);
        shares[hs_lumped_pair_of(locus, pair)] += row->share / total;
    }
    return founders;
}

/* Lumps a gene's horses, which are one component or none, as the marginal's diagram does. */
static void
fill_marginal(hs_mixture_t *marginal, const hs_mixture_t *horses)
{
    double *shares = hs_mixture_at(marginal, 0) + 1;
    memset(shares, 0, hs_lumped_num_pairs(marginal->loci) * sizeof(*shares));
    size_t num_pairs = horses && horses->components->len ? hs_lumped_num_pairs(horses->loci) : 0;
    for (size_t pair = 0; pair < num_pairs; pair++) {
        hs_pair_t own = hs_lumped_example(horses->loci, (hs_pair_t) pair);
        shares[hs_lumped_pair_of(marginal->loci, own)] += hs_mixture_at(horses, 0)[1 + pair];
    }
}

void
hs_problem_update(hs_problem_t *self, size_t index)
{
    const hs_parameter_t *parameter = hs_problem_parameter(self, index);
    g_autoptr(GArray) table = parameter->rounded ? g_array_ref(parameter->rounded)
                                                 : hs_parameter_rows(parameter, self->relaxed);
    bool unchanged = !parameter->rounded && parameter->mode == HS_UNCHANGED;
    GArray *const *by_sex = unchanged ? parameter->original : (GArray *[]){ table, table };
    hs_lumped_locus_t locus = hs_rows_locus(parameter->gene, by_sex[0]);
    locus.mode = hs_game_health(self->targets.catalogue);
    locus.asked = true;
    bool no_equilibrium = parameter->gene->sex_linked || hs_lumped_is_selected(&locus);
    bool stays = no_equilibrium ? self->relaxed && parameter->mode == HS_FITTED
                                : !parameter->rounded && !unchanged && !parameter->by_pair &&
                                      parameter->mode != HS_PRUNED;

    hs_by_sex_t horses[HS_MAX_CHECKED + 1] = { 0 };
    HS_FOR_EACH (const marginal_t, marginal, self->marginals) {
        if (marginal->parameter != index) {
            continue;
        }
        hs_stage_t stage = stage_of(self, marginal->time);
        bool as_founders = stays && stage == HS_ALIVE;
        size_t time = as_founders ? 0 : marginal->time;
        if (!horses[time].of[0] && by_sex[0]->len > 0) {
            hs_by_sex_t founders = { { founders_of(&locus, by_sex[0], false),
                                       founders_of(&locus, by_sex[1], true) } };
            horses[time] = hs_descendants_of_horses(
                founders, as_founders ? 0 : self->generations[time], stage);
        }
        for (int sex = 0; sex <= parameter->gene->sex_linked; sex++) {
            fill_marginal(marginal->horses.of[sex], horses[time].of[sex]);
        }
    }
    for (size_t time = 0; time < self->num_times; time++) {
        hs_by_sex_clear(&horses[time]);
    }
}

double
hs_problem_evaluate(hs_problem_t *self)
{
    double worst = 0;
    HS_FOR_EACH (hs_constraint_t, constraint, self->constraints) {
        constraint->share = hs_diagram_chance(constraint->diagram, constraint->horses[0],
                                              constraint->horses[1], 0.5);
        worst = fmax(worst, hs_target_error(constraint->target, constraint->share));
    }
    return worst;
}
