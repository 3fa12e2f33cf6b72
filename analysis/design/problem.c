#include "analysis/design/problem.h"

#include <math.h>
#include <string.h>

/* A parameter's shares as one constraint's diagram sees them. */
typedef struct {
    size_t parameter, moment;
    hs_mixture_t *horses[2];
} view_t;

size_t
hs_targets_generations(const hs_targets_t *self, uint64_t generations[HS_MAX_AIMS])
{
    static const uint64_t lasting[HS_MAX_AIMS] = { 0, 1, 20, 100 };
    memcpy(generations, lasting, sizeof(lasting));
    generations[0] = self->lasting ? 0 : self->generation;
    return self->lasting ? HS_MAX_AIMS : 1;
}

static void
free_view(void *data)
{
    view_t *view = data;
    hs_mixture_unref(view->horses[0]);
    hs_mixture_unref(view->horses[1]);
    g_free(view);
}

static void
clear_constraint(void *data)
{
    g_free(((hs_constraint_t *) data)->horses[0]);
    g_free(((hs_constraint_t *) data)->horses[1]);
}

static bool
may_change(const hs_targets_t *brief, const hs_gene_t *gene)
{
    bool may = !brief->locked[gene->index] && gene->kind != HS_KIND_SEX;
    for (size_t s = 0; may && s < brief->pool->strains->len; s++) {
        may = !hs_strain_origin(hs_pool_strain(brief->pool, s), gene).group;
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
    const hs_targets_t *brief = &self->brief;
    g_autoptr(hs_rule_t) rule = target_rule(target, as_it_is);
    g_autoptr(hs_diagram_t) diagram = hs_diagram_new(anything->associations, rule, NULL);
    for (size_t level = 0; diagram && level < diagram->loci->len; level++) {
        const hs_gene_t *gene = hs_diagram_locus(diagram, level)->gene;
        if (!may_change(brief, gene)) {
            self->fixed[gene->index] = gene->kind != HS_KIND_SEX;
        } else if (hs_diagram_locus(diagram, level)->asked) {
            if (!find_parameter(self, gene)) {
                hs_parameter_t parameter;
                hs_parameter_init(&parameter, brief->catalogue, brief->pool, gene,
                                  !brief->lasting && brief->generation == 0);
                g_array_append_val(self->parameters, parameter);
            }
            hs_parameter_offer(find_parameter(self, gene), diagram, level);
        }
    }
    return diagram != NULL;
}

/* Lets the pool hold the parameter's items and nothing else of its gene, or with no parameter any
 * allele.
 */
static void
open_gene(hs_problem_t *self, const hs_gene_t *gene, const hs_parameter_t *parameter)
{
    g_autoptr(GArray) rows = g_array_new(false, false, sizeof(hs_pair_share_t));
    for (unsigned i = 0; i < (parameter ? parameter->items->len : gene->num_alleles); i++) {
        unsigned id = parameter ? hs_parameter_item(parameter, i)->id : i;
        hs_pair_share_t row = { parameter && parameter->by_pair ? (hs_pair_t) id : hs_pair(id, id),
                                1 };
        g_array_append_val(rows, row);
    }
    if (parameter) {
        g_array_append_vals(rows, parameter->kept[0]->data, parameter->kept[0]->len);
    }
    g_autoptr(hs_pair_table_t) table = hs_table_new(
        gene, self->brief.catalogue->sex, &g_array_index(rows, hs_pair_share_t, 0), rows->len);
    hs_pool_set_table(self->pool, gene, table);
}

static hs_pool_t *
copy_pool(const hs_pool_t *pool)
{
    return hs_pool_copy(pool);
}

static bool
choose_parameters(hs_problem_t *self)
{
    const hs_targets_t *brief = &self->brief;
    for (size_t g = 0; g < brief->catalogue->genes->len; g++) {
        if (may_change(brief, hs_gene_at(brief->catalogue->genes, g))) {
            open_gene(self, hs_gene_at(brief->catalogue->genes, g), NULL);
        }
    }
    g_autoptr(hs_odds_t) anything = hs_odds_new(brief->catalogue, self->pool, 0);
    g_autoptr(hs_odds_t) as_it_is = hs_odds_new(brief->catalogue, brief->pool, 0);
    bool well = true;
    for (size_t t = 0; well && t < brief->num_targets; t++) {
        well = add_parameters(self, &brief->targets[t], anything, as_it_is);
    }
    hs_pool_free(self->pool);
    self->pool = copy_pool(brief->pool);
    for (size_t i = 0; i < self->parameters->len; i++) {
        open_gene(self, hs_problem_parameter(self, i)->gene, hs_problem_parameter(self, i));
    }
    return well;
}

static hs_stage_t
stage_of(const hs_problem_t *self, size_t moment)
{
    return moment + 1 == self->num_moments ? HS_CONCEIVED : HS_ALIVE;
}

static bool
add_constraint(hs_problem_t *self, const hs_target_t *target, const hs_diagram_t *diagram,
               size_t moment)
{
    size_t levels = diagram->loci->len;
    hs_constraint_t constraint = { target,
                                   moment,
                                   diagram,
                                   { g_new0(const hs_mixture_t *, levels + 1),
                                     g_new0(const hs_mixture_t *, levels + 1) },
                                   0 };
    g_array_append_val(self->constraints, constraint);
    for (int sex = 0; sex < 2; sex++) {
        if (!hs_odds_horses(self->odds->pdata[moment], diagram, stage_of(self, moment), sex,
                            constraint.horses[sex])) {
            return false;
        }
    }
    for (size_t level = 0; level < levels; level++) {
        const hs_lumped_locus_t *locus = hs_diagram_locus(diagram, level);
        const hs_parameter_t *parameter = find_parameter(self, locus->gene);
        if (!parameter || !locus->asked) {
            continue;
        }
        view_t *view = g_new(view_t, 1);
        *view =
            (view_t){ .parameter = parameter - hs_problem_parameter(self, 0), .moment = moment };
        for (int sex = 0; sex < 2; sex++) {
            if (sex && !locus->gene->sex_linked) {
                view->horses[1] = hs_mixture_ref(view->horses[0]);
            } else {
                view->horses[sex] = hs_mixture_new(locus, 1, HS_HORSES);
                hs_mixture_add(view->horses[sex], 1);
            }
            constraint.horses[sex][level] = view->horses[sex];
        }
        g_ptr_array_add(self->views, view);
    }
    return true;
}

static bool
add_constraints(hs_problem_t *self)
{
    for (size_t moment = 0; moment < self->num_moments; moment++) {
        g_ptr_array_add(self->odds,
                        hs_odds_new(self->brief.catalogue, self->pool, self->generations[moment]));
    }
    const hs_odds_t *odds = self->odds->pdata[0];
    for (size_t t = 0; t < self->brief.num_targets; t++) {
        const hs_target_t *target = &self->brief.targets[t];
        g_autoptr(hs_rule_t) rule = target_rule(target, odds);
        hs_diagram_t *diagram = hs_diagram_new(odds->associations, rule, NULL);
        g_ptr_array_add(self->diagrams, diagram);
        for (size_t moment = 0; moment < self->num_moments; moment++) {
            bool wanted = (stage_of(self, moment) == HS_ALIVE) == (target->selector != NULL);
            if (wanted && (!diagram || !add_constraint(self, target, diagram, moment))) {
                return false;
            }
        }
    }
    return true;
}

hs_problem_t *
hs_problem_new(const hs_targets_t *brief, GError **error)
{
    g_autoptr(hs_problem_t) self = g_new0(hs_problem_t, 1);
    self->brief = *brief;
    self->parameters = g_array_new(false, false, sizeof(hs_parameter_t));
    g_array_set_clear_func(self->parameters, (GDestroyNotify) hs_parameter_clear);
    self->constraints = g_array_new(false, false, sizeof(hs_constraint_t));
    g_array_set_clear_func(self->constraints, clear_constraint);
    self->odds = g_ptr_array_new_with_free_func((GDestroyNotify) hs_odds_free);
    self->diagrams = g_ptr_array_new_with_free_func((GDestroyNotify) hs_diagram_free);
    self->views = g_ptr_array_new_with_free_func(free_view);
    self->pool = copy_pool(brief->pool);
    self->num_moments = hs_targets_generations(brief, self->generations) + 1;
    self->generations[self->num_moments - 1] = 1;
    if (!choose_parameters(self) || !add_constraints(self)) {
        (void) hs_fail(error, "these targets tie too many genes together to work out exactly. Ask "
                              "about fewer genes, or lock fewer.");
        return NULL;
    }
    for (size_t i = 0; i < self->parameters->len; i++) {
        hs_problem_update(self, i, NULL);
    }
    return g_steal_pointer(&self);
}

void
hs_problem_free(hs_problem_t *self)
{
    if (self) {
        g_array_unref(self->parameters);
        g_array_unref(self->constraints);
        g_ptr_array_unref(self->odds);
        g_ptr_array_unref(self->diagrams);
        g_ptr_array_unref(self->views);
        hs_pool_free(self->pool);
        g_free(self);
    }
}

static hs_mixture_t *
founders_of(const hs_lumped_locus_t *locus, const GArray *rows, bool stallions)
{
    hs_mixture_t *founders = hs_mixture_new(locus, 1, HS_HORSES);
    double *shares = hs_mixture_add(founders, 1) + 1, total = 0;
    for (size_t i = 0; i < rows->len; i++) {
        total += g_array_index(rows, hs_pair_share_t, i).share;
    }
    for (size_t i = 0; i < rows->len; i++) {
        hs_pair_share_t row = g_array_index(rows, hs_pair_share_t, i);
        hs_pair_t pair = hs_gene_fit_pair(locus->gene, row.pair, stallions);
        shares[hs_lumped_pair_of(locus, pair)] += row.share / total;
    }
    return founders;
}

/* Sets horses[sex] to the gene's horses at a moment. */
static void
follow(const hs_problem_t *self, const hs_lumped_locus_t *locus, const GArray *const rows[2],
       bool stays, size_t moment, hs_mixture_t *horses[2])
{
    hs_mixture_t *gametes[2] = { NULL, NULL };
    bool bred = self->generations[moment] > 0 && (!stays || stage_of(self, moment) == HS_CONCEIVED);
    for (int sex = 0; sex < 2; sex++) {
        horses[sex] = founders_of(locus, rows[sex], sex);
        if (bred) {
            g_autoptr(hs_mixture_t) parents = g_steal_pointer(&horses[sex]);
            hs_mixture_select(parents, hs_lumped_conception);
            gametes[sex] = hs_mixture_gametes(parents);
        }
    }
    if (bred) {
        hs_descend(gametes[0], gametes[1], self->generations[moment], stage_of(self, moment),
                   horses);
        hs_mixture_unref(gametes[0]);
        hs_mixture_unref(gametes[1]);
    }
}

/* Lumps a gene's horses, which are one part or none, as the view's diagram does. */
static void
fill_view(hs_mixture_t *view, const hs_mixture_t *horses)
{
    double *shares = hs_mixture_part(view, 0) + 1;
    memset(shares, 0, hs_lumped_num_pairs(view->loci) * sizeof(*shares));
    for (size_t pair = 0; horses && horses->parts->len && pair < hs_lumped_num_pairs(horses->loci);
         pair++) {
        shares[hs_lumped_pair_of(view->loci, hs_lumped_example(horses->loci, (hs_pair_t) pair))] +=
            hs_mixture_part(horses, 0)[1 + pair];
    }
}

void
hs_problem_update(hs_problem_t *self, size_t index, const GArray *rows)
{
    const hs_parameter_t *parameter = hs_problem_parameter(self, index);
    g_autoptr(GArray) own = rows ? NULL : hs_parameter_rows(parameter, self->frozen);
    bool kept = !rows && parameter->setting == HS_AS_IS;
    const GArray *table = rows ? rows : own;
    const GArray *const by_sex[2] = { kept ? parameter->kept[0] : table,
                                      kept ? parameter->kept[1] : table };
    hs_lumped_locus_t locus = hs_rows_locus(parameter->gene, by_sex[0]);
    locus.asked = true;
    bool restless = parameter->gene->sex_linked || hs_lumped_is_selected(&locus);
    bool stays = restless ? self->frozen && parameter->setting == HS_MOVED
                          : !rows && !kept && !parameter->by_pair;

    hs_mixture_t *horses[HS_MAX_AIMS + 1][2] = { { NULL } };
    for (size_t v = 0; v < self->views->len; v++) {
        const view_t *view = self->views->pdata[v];
        if (view->parameter != index) {
            continue;
        }
        size_t moment = stays && stage_of(self, view->moment) == HS_ALIVE ? 0 : view->moment;
        if (!horses[moment][0] && by_sex[0]->len > 0) {
            follow(self, &locus, by_sex, stays, moment, horses[moment]);
        }
        for (int sex = 0; sex <= parameter->gene->sex_linked; sex++) {
            fill_view(view->horses[sex], horses[moment][sex]);
        }
    }
    for (size_t moment = 0; moment < self->num_moments; moment++) {
        hs_mixture_unref(horses[moment][0]);
        hs_mixture_unref(horses[moment][1]);
    }
}

double
hs_problem_measure(hs_problem_t *self)
{
    double worst = 0;
    for (size_t i = 0; i < self->constraints->len; i++) {
        hs_constraint_t *constraint = hs_problem_constraint(self, i);
        constraint->share = hs_diagram_chance(constraint->diagram, constraint->horses[0],
                                              constraint->horses[1], 0.5);
        worst = fmax(worst, hs_target_miss(constraint->target, constraint->share));
    }
    return worst;
}
