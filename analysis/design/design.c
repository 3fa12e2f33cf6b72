#include "analysis/design/design.h"

#include "analysis/breed/headline.h"
#include "analysis/design/breed_edit.h"
#include "analysis/design/changes.h"
#include "analysis/design/infeasibility.h"
#include "analysis/design/search.h"
#include "analysis/design/settings.h"
#include "analysis/design/true_size.h"
#include "analysis/odds/wording.h"
#include "analysis/validate/file.h"

#include "core/game/game.h"
#include "core/horse/phenotype.h"
#include "core/pool/breed_file.h"

#include <math.h>

/* Of the targets' tolerance: within this, a pool or a gene is left as it is. */
static const double CLOSE_ENOUGH = 0.7;

typedef struct {
    hs_catalogue_t *catalogue;
    const hs_node_t *draft;
    const hs_targets_t *targets; /* its pool is that of the draft */
    hs_problem_t *problem;
} design_t;

static bool
is_written(const hs_parameter_t *parameter)
{
    return parameter->rounded && parameter->rounded->len > 0;
}

static hs_node_t *
edited_breed(const design_t *self)
{
    hs_node_t *breed = hs_node_copy(self->draft);
    HS_FOR_EACH (const hs_parameter_t, parameter, self->problem->parameters) {
        if (is_written(parameter)) {
            hs_breed_set_pool(breed, parameter->gene, parameter->rounded);
        }
    }
    return breed;
}

static hs_estimate_t
share_of(const design_t *self, const hs_pool_t *pool, const hs_target_t *target,
         uint64_t generation)
{
    g_autoptr(hs_odds_t) odds =
        hs_odds_new(self->catalogue, pool, target->selector ? generation : generation + 1);
    if (target->selector) {
        /* Such eyes are refused in the end, so they are not worth simulating. */
        return hs_chance_estimate(hs_odds_overwritten(odds, target->selector->rule) != 0
                                      ? HS_UNKNOWN_CHANCE
                                      : hs_odds_chance(odds, target->selector->rule, NULL));
    }
    hs_losses_t losses;
    hs_odds_losses(odds, &losses);
    return hs_loss_estimate(&losses, losses.at_conception + losses.at_birth);
}

/* The worst hs_target_error of the breed as it would be written. */
static double
worst_error(const design_t *self, bool founders_only)
{
    g_autoptr(hs_node_t) breed = edited_breed(self);
    g_autoptr(hs_pool_t) pool = hs_breed_read(self->catalogue, breed, NULL, NULL);
    uint64_t generations[HS_MAX_CHECKED];
    size_t count = hs_targets_generations(self->targets, generations);
    double worst = pool ? 0 : INFINITY;
    for (size_t t = 0; pool && t < self->targets->count; t++) {
        const hs_target_t *target = &self->targets->list[t];
        for (size_t i = 0; i < (founders_only || !target->selector ? 1 : count); i++) {
            double share =
                share_of(self, pool, target, target->selector ? generations[i] : 0).value;
            worst = fmax(worst, hs_target_error(target, share));
        }
    }
    return worst;
}

/* A gene that was not fitted gets one pool for all strains only if that brings a target nearer. */
static void
choose_written(const design_t *self)
{
    double allowed = fmax(CLOSE_ENOUGH, worst_error(self, false));
    for (size_t l = 0; l < self->problem->parameters->len && allowed <= 1; l++) {
        hs_parameter_t *parameter = hs_problem_parameter(self->problem, l);
        if (is_written(parameter) && parameter->mode == HS_UNCHANGED) {
            g_autoptr(GArray) rows = g_steal_pointer(&parameter->rounded);
            parameter->rounded = worst_error(self, false) > allowed ? g_array_ref(rows) : NULL;
        }
    }
}

static void
describe_changes(const design_t *self, const hs_answer_t *settings, hs_answer_t *answer)
{
    hs_node_t *changes = hs_json_map(answer->data, "changes");
    hs_answer_heading(answer, "What changes");
    hs_answer_append(answer, settings);
    HS_FOR_EACH (const hs_parameter_t, parameter, self->problem->parameters) {
        if (is_written(parameter)) {
            hs_describe_change(self->targets->pool, parameter,
                               hs_json_map(changes, parameter->gene->key), answer);
        }
    }
    if (hs_node_size(changes) == 0 && settings->parts->len == 0) {
        hs_answer_say(answer, "No gene changes.");
    }
}

static void
describe_target(const design_t *self, const hs_pool_t *pool, const hs_target_t *target,
                const uint64_t *generations, size_t count, hs_answer_t *answer)
{
    hs_node_t *entry = hs_json_map(hs_node_get(answer->data, "targets"), NULL);
    hs_json_text(entry, "selector", target->selector ? target->selector->text : NULL);
    hs_json_text(entry, "relation", hs_target_sign(target));
    hs_json_number(entry, "wanted", target->share);
    hs_node_t *shares = hs_json_map(entry, "shares");
    hs_node_t *errors = hs_json_map(entry, "shares_standard_error");
    g_autoptr(GPtrArray) cells = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_add(cells, hs_target_text(target));
    for (size_t i = 0; i < count; i++) {
        hs_estimate_t share = share_of(self, pool, target, generations[i]);
        g_autofree char *key = g_strdup_printf("%" G_GUINT64_FORMAT, generations[i]);
        hs_json_number(shares, key, share.value);
        hs_json_number(errors, key, share.error);
        g_ptr_array_add(
            cells, g_strdup(isnan(share.value) ? "died out" : hs_about_percent_text(share).text));
    }
    g_ptr_array_add(cells, NULL);
    hs_answer_row(answer, (const char *const *) cells->pdata);
}

static void
describe_shares(const design_t *self, const hs_pool_t *pool, hs_answer_t *answer)
{
    uint64_t generations[] = { 0, 1, 5, 20 };
    size_t count = G_N_ELEMENTS(generations);
    if (self->targets->generation > 1) {
        generations[2] = self->targets->generation;
        count = 3;
    }
    g_autoptr(GPtrArray) columns = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_add(columns, g_strdup("Target"));
    g_ptr_array_add(columns, g_strdup("Founders"));
    for (size_t i = 1; i < count; i++) {
        g_ptr_array_add(columns, g_strconcat("Gen. ", hs_count_text(generations[i]).text, NULL));
    }
    g_ptr_array_add(columns, NULL);
    if (self->targets->count > 0) {
        hs_answer_table(answer, (const char *const *) columns->pdata);
    }
    hs_json_list(answer->data, "targets");
    for (size_t t = 0; t < self->targets->count; t++) {
        describe_target(self, pool, &self->targets->list[t], generations, count, answer);
    }
    for (size_t t = 0; t < self->targets->count; t++) {
        const hs_selector_t *selector = self->targets->list[t].selector;
        if (selector) {
            hs_answer_item(answer, "'%s' means horses that %s.", selector->text, selector->words);
            hs_describe_notes(answer, selector);
        }
    }
}

/* Why the targets cannot be vouched for, or NULL. */
static char *
doubt_text(const design_t *self, const hs_assessment_t *assessment)
{
    bool doubted = false;
    for (size_t t = 0; t < self->targets->count; t++) {
        const hs_selector_t *selector = self->targets->list[t].selector;
        doubted |= selector == NULL || selector->judges_whole_horse;
    }
    return doubted ? hs_unknown_genes_text(assessment->unknown) : NULL;
}

static bool
describe_targets_met(const design_t *self, const hs_assessment_t *assessment, hs_answer_t *answer)
{
    bool holds = worst_error(self, false) <= 1;
    bool met = holds || (self->problem->relaxed && worst_error(self, true) <= 1 &&
                         hs_problem_evaluate(self->problem) <= 1);
    hs_json_bool(answer->data, "met", met);
    hs_json_bool(answer->data, "lasts", holds && self->targets->lasting);
    if (self->targets->count == 0) {
        return true;
    }
    g_autofree char *doubt = doubt_text(self, assessment);
    if (doubt != NULL) {
        hs_answer_say(answer, "We cannot tell whether the targets hold in the game: %s.", doubt);
    }
    const char *the = doubt != NULL ? HS_BY_KNOWN_GENES "the" : "The";
    if (!met) {
        hs_answer_say(answer, "%s targets cannot all hold.", doubt != NULL ? the : "These");
        hs_describe_infeasibility(self->problem, answer);
        hs_answer_say(answer, "This is the nearest mix:");
    } else if (!self->targets->lasting) {
        hs_answer_say(answer, "%s targets hold in generation %s of a large herd.", the,
                      hs_count_text(self->targets->generation).text);
    } else if (holds) {
        hs_answer_say(answer,
                      "%s targets hold for the founders and for every later generation of a large "
                      "herd.",
                      the);
    } else {
        hs_answer_say(answer,
                      "%s targets hold for the founders, but no pool can make them last:", the);
        hs_describe_unstable_genes(self->problem, answer);
    }
    return met;
}

/* The search works on the pairs as they are drawn. */
static bool
allow_eyes(const hs_catalogue_t *catalogue, const hs_targets_t *targets, const hs_pool_t *pool,
           GError **error)
{
    g_autoptr(hs_odds_t) odds = hs_odds_new(catalogue, pool, 0);
    for (size_t t = 0; t < targets->count; t++) {
        const hs_selector_t *selector = targets->list[t].selector;
        if (selector && hs_odds_overwritten(odds, selector->rule) != 0) {
            return hs_fail(error,
                           "cannot design for '%s': coat genes of this breed overwrite those eyes. "
                           "Give a target for the coat, then check the eyes with 'herdsim odds'.",
                           selector->text);
        }
    }
    return true;
}

/* The breed with all that is set outright, but for its bands, which wait for its genes. */
static hs_node_t *
draft_breed(hs_catalogue_t *catalogue, const hs_targets_t *targets,
            const hs_design_options_t *options, GArray *list, hs_answer_t *settings,
            hs_answer_t *answer, GError **error)
{
    g_autoptr(hs_node_t) draft =
        hs_breed_draft(catalogue, targets->pool, options->name, options->output, answer);
    if (targets->pool->file == NULL && options->id == NULL) {
        hs_answer_item(settings, "id: %s", hs_node_get(draft, "id")->text);
    }
    if (!hs_set_labels(draft, options, settings, error) ||
        !hs_set_stats(draft, catalogue, options, settings, error)) {
        return NULL;
    }
    g_autoptr(hs_pool_t) pool = hs_breed_read(catalogue, draft, NULL, error);
    if (pool == NULL) {
        return NULL;
    }
    if (targets->pool->file == NULL && pool->biomes[0] == NULL) {
        hs_answer_say(answer, "It spawns wild once you give it biomes, as in --biome plains.");
    }
    g_autoptr(hs_assessment_t) assessment =
        options->true_size ? hs_assessment_new(catalogue, pool, hs_game_health(catalogue)) : NULL;
    return assessment == NULL || hs_make_size_last(draft, assessment, targets->locked, list,
                                                   settings, answer, error)
               ? g_steal_pointer(&draft)
               : NULL;
}

static bool
describe_size(const hs_assessment_t *assessment, hs_answer_t *answer)
{
    bool lasts = assessment->off_size.probability == 0;
    g_autofree char *doubt = hs_unknown_genes_text(assessment->unknown);
    hs_answer_say(answer, "%s %s", doubt != NULL ? HS_BY_KNOWN_GENES "it" : "It",
                  lasts ? "breeds true in size."
                        : "cannot breed true in size and meet the targets too.");
    if (!lasts) {
        hs_json_bool(answer->data, "met", false);
    }
    return lasts;
}

char *
hs_design_breed(hs_catalogue_t *catalogue, const hs_targets_t *targets, GArray *list,
                const hs_design_options_t *options, bool *met, hs_answer_t *answer,
                GPtrArray *findings, GError **error)
{
    g_autoptr(hs_answer_t) settings = hs_answer_new();
    g_autoptr(hs_node_t) draft =
        draft_breed(catalogue, targets, options, list, settings, answer, error);
    g_autoptr(hs_pool_t) start = draft ? hs_breed_read(catalogue, draft, NULL, error) : NULL;
    hs_targets_t of_draft = *targets;
    of_draft.pool = start;
    of_draft.list = (const hs_target_t *) (void *) list->data;
    of_draft.count = list->len;
    if (!start || !allow_eyes(catalogue, &of_draft, start, error)) {
        return NULL;
    }
    g_autoptr(hs_problem_t) problem = hs_problem_new(&of_draft, error);
    if (!problem) {
        return NULL;
    }
    design_t self = { catalogue, draft, &of_draft, problem };
    if (worst_error(&self, false) > CLOSE_ENOUGH) {
        hs_problem_solve(problem);
        hs_problem_simplify(problem);
        hs_problem_round(problem);
        choose_written(&self);
    }
    g_autoptr(hs_node_t) breed = edited_breed(&self);
    g_autoptr(hs_pool_t) unbanded = hs_breed_read(catalogue, breed, NULL, error);
    if (!unbanded || !hs_set_bands(breed, catalogue, unbanded, options->bands, settings, error)) {
        return NULL;
    }
    /* The text is read back, so that all that is said holds for the file as the game sees it. */
    const char *path = options->output != NULL ? options->output : "the new breed";
    g_autofree char *text = hs_json_write(breed);
    g_autoptr(hs_node_t) written = hs_node_parse(text, path, HS_GAME_JSON, error);
    g_autoptr(hs_pool_t) pool = written ? hs_breed_read(catalogue, written, NULL, error) : NULL;
    if (!pool || !allow_eyes(catalogue, &of_draft, pool, error)) {
        return NULL;
    }
    g_autoptr(hs_assessment_t) assessment =
        hs_assessment_new(catalogue, pool, hs_game_health(catalogue));
    *met = describe_targets_met(&self, assessment, answer);
    describe_shares(&self, pool, answer);
    *met &= !options->true_size || describe_size(assessment, answer);
    hs_answer_heading(answer, "The breed that this gives");
    hs_describe_breed(assessment, answer);
    hs_breed_add_data(assessment, hs_json_map(answer->data, "breed"));
    hs_json_number(answer->data, "foals_lost", hs_breed_lost(assessment));
    describe_changes(&self, settings, answer);
    hs_json_text(answer->data, "id", pool->id);
    if (hs_has_settings(options)) {
        hs_review_file(&(hs_review_t){ .catalogue = catalogue,
                                       .pool = pool,
                                       .path = path,
                                       .findings = findings,
                                       .assessment = assessment });
    }
    return g_steal_pointer(&text);
}
