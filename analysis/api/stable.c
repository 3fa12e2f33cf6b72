#include "analysis/api/call.h"
#include "analysis/odds/wording.h"
#include "analysis/pyramid/pyramid.h"
#include "analysis/report/stable_report.h"
#include "analysis/stable/hiding.h"
#include "analysis/stable/matings.h"
#include "core/catalogue/eyes.h"
#include "core/catalogue/gene_words.h"
#include "core/game/game.h"
#include "core/horse/phenotype.h"
#include "core/pool/world_load.h"

enum { MOST_NAMED = 4 };

static bool
check_options(hs_call_t *call, const char *const *paths, const hs_stable_options_t *options)
{
    if (paths == NULL || paths[0] == NULL) {
        return hs_fail(call->error, "name a table of horses, a horse file or a world save.");
    }
    if (options->want == NULL && (options->true_breeding || options->carrots)) {
        return hs_fail(call->error,
                       "%s is about the horse that you want. Say which, as in --want 'colour is "
                       "palomino'.",
                       options->true_breeding ? "--true-breeding" : "--carrots");
    }
    return options->report == NULL || hs_call_can_write(call, options->report);
}

static hs_kinship_t
kinship_of(const hs_stable_t *stable)
{
    size_t count = stable->horses->len;
    int32_t(*parents)[2] = g_malloc_n(count, sizeof(*parents));
    for (size_t h = 0; h < count; h++) {
        memcpy(parents[h], hs_stable_horse(stable, h)->parents, sizeof(*parents));
    }
    return hs_kinship_of(parents, count);
}

static bool
check_wish(hs_call_t *call, const hs_selector_t *want)
{
    return hs_eye_loci_read(call->catalogue->eyes, want->rule) == 0 ||
           hs_fail(call->error,
                   "--want asks about eye colour. Coat genes such as double cream overwrite it, "
                   "which `stable` does not follow. Ask for the coat that gives those eyes, or "
                   "try one couple with `herdsim cross`.");
}

static void
warn_of_the_dead(hs_call_t *call, const hs_stable_evidence_t *evidence)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
    for (size_t h = 0; h < evidence->num_horses; h++) {
        const hs_stable_horse_t *record = evidence->horses[h].record;
        const hs_gene_t *killer = record->owned ? hs_evidence_killer(evidence, h) : NULL;
        if (killer != NULL) {
            g_autofree char *gene = hs_gene_words(killer);
            g_ptr_array_add(names, g_strdup_printf("%s (%s)", record->name, gene));
        }
    }
    if (names->len > 0) {
        g_autofree char *list = hs_few_text(names, MOST_NAMED);
        hs_findings_add(call->findings, HS_WARNING, "lethal-pair", NULL,
                        "Not bred, because of a pair that kills: %s. If your game spares such "
                        "horses, give it with --game.",
                        list);
    }
}

static hs_pyramid_t *
find_plan(hs_call_t *call, hs_pyramid_problem_t *problem)
{
    hs_progress_t progress = hs_progress_step(call->progress, 0.5);
    return hs_pyramid_search(problem, &progress);
}

static void
answer_stable(hs_call_t *call, const hs_stable_t *stable, hs_world_t *world,
              const hs_selector_t *want, const hs_stable_options_t *options)
{
    uint64_t seed = hs_context_seed(call->context, 1);
    hs_progress_t progress = hs_progress_step(call->progress, want != NULL ? 0.4 : 0.8);
    g_autoptr(hs_posterior_t) posterior = hs_posterior_new(
        call->catalogue, stable, want != NULL ? want->rule : NULL, seed, &progress, call->error);
    g_auto(hs_kinship_t) kinship = kinship_of(stable);
    g_auto(hs_matings_t) matings = { .posterior = posterior, .want = want };
    if (posterior == NULL || !hs_matings_rank(&matings, &kinship, seed, call->error)) {
        return;
    }
    warn_of_the_dead(call, posterior->evidence);
    hs_pyramid_problem_t problem = {
        .catalogue = call->catalogue,
        .stable = stable,
        .posterior = posterior,
        .want = want,
        .true_breeding = options->true_breeding,
        .carrots = options->carrots,
        .health = hs_game_health(call->catalogue),
        .seed = seed,
        .all = options->all,
        .world = world,
        .game = call->sources->game,
    };
    g_autoptr(hs_pyramid_t) plan = want != NULL ? find_plan(call, &problem) : NULL;
    g_autofree char *headline = plan ? hs_pyramid_headline(plan) : hs_matings_headline(&matings);
    g_autofree char *unknown = hs_unknown_genes_text(posterior->unknown_genes);
    g_autofree char *doubt =
        unknown != NULL ? g_strdup_printf(" That may be wrong: %s.", unknown) : g_strdup("");
    hs_answer_say(call->answer, "%s%s%s", headline, doubt,
                  posterior->conflicts->len > 0 ? " Some records do not add up: see below." : "");
    if (options->report != NULL) {
        /* The answer is still only the headline, which leads the page. */
        hs_stable_report_t subject = { &problem, plan,         &matings,
                                       &kinship, call->answer, call->findings };
        g_autoptr(GBytes) html = hs_stable_report(&subject);
        if (!hs_call_write(call, options->report, g_bytes_get_data(html, NULL),
                           g_bytes_get_size(html))) {
            return;
        }
    }
    if (plan != NULL) {
        hs_describe_selector(call->answer, "want", want);
        hs_pyramid_describe(plan, call->answer);
    }
    hs_describe_conflicts(posterior, options->all, call->answer);
    hs_matings_describe(&matings, options->all, call->answer);
    hs_describe_hiding(posterior, &kinship, options->all, call->answer);
    if (options->report != NULL) {
        hs_call_name_report(call, options->report);
    }
    call->health_matters = problem.health != HS_HEALTH_FULL;
}

static void
read_and_answer(hs_call_t *call, const char *const *paths, const hs_stable_options_t *options)
{
    if (!check_options(call, paths, options) ||
        !hs_call_load(call, options->pool != NULL ? options->pool : "wild")) {
        return;
    }
    hs_stable_reading_t reading = {
        call->pool,
        options->owner,
        { .columns = (char **) options->columns,
          (char **) options->ignore,
          (char **) options->sexes },
    };
    g_autoptr(hs_stable_t) stable = hs_stable_read(call->catalogue, paths, &reading, call->sources,
                                                   call->findings, call->error);
    /* It is only where to look for a missing allele, so its faults are not this answer's. */
    g_autoptr(hs_world_t) world =
        stable != NULL && options->want != NULL && call->catalogue->game != NULL
            ? hs_world_load(call->catalogue, "world", &(hs_place_t){ 0 }, call->sources, NULL, NULL)
            : NULL;
    g_autoptr(hs_selector_t) want = NULL;
    if (stable != NULL && hs_call_selector(call, options->want, &want) &&
        (want == NULL || check_wish(call, want))) {
        answer_stable(call, stable, world, want, options);
    }
}

hs_status_t
hs_stable(hs_context_t *context, const char *const *paths, const hs_stable_options_t *options,
          hs_answer_t **answer)
{
    hs_call_t call = hs_call_begin(context);
    read_and_answer(&call, paths, HS_OR_DEFAULTS(hs_stable_options_t, options));
    return hs_call_end(&call, answer);
}
