#include "analysis/cross/cross.h"
#include "analysis/api/picture.h"
#include "analysis/cross/breeds.h"
#include "analysis/game_remarks.h"
#include "analysis/odds/pool_tables.h"
#include "analysis/paint/descendants.h"
#include "analysis/paint/foals.h"
#include "core/game/breeds.h"
#include "core/pool/pool_load.h"
#include "core/stable/horse_argument.h"
#include "core/stable/horse_file.h"

static bool
read_parent(hs_call_t *call, const char *role, const char *horse, const char *const *tokens,
            hs_description_t *parent, char **epigenome, hs_carrots_t **carrots)
{
    if (hs_horse_argument_read(parent, epigenome, call->catalogue, horse, NULL, call->sources,
                               call->findings, call->error)) {
        *carrots = hs_carrots_parse(call->catalogue, tokens, call->findings, call->error);
    }
    g_prefix_error(call->error, "the %s: ", role);
    return *carrots != NULL;
}

/* An allele that is not read may be any of the pool's. */
static bool
health_matters(const hs_call_t *call, const hs_parent_input_t parents[2])
{
    bool matters = false;
    for (size_t g = 0;
         hs_game_health(call->catalogue) != HS_HEALTH_FULL && g < call->catalogue->genes->len;
         g++) {
        const hs_gene_t *gene = hs_gene_at(call->catalogue->genes, g);
        double alleles[2][HS_MAX_ALLELES] = { 0 };
        for (int sire = 0; sire < 2; sire++) {
            const hs_allele_t *read = parents[sire].horse->genotype.alleles[g];
            bool named = parents[sire].horse->genotype.named[g];
            if (call->pool != NULL && !parents[sire].otherwise_plain &&
                (!named || read[0] == HS_UNREAD || read[1] == HS_UNREAD)) {
                hs_pool_allele_shares(call->pool, gene, alleles[sire]);
            }
            for (int slot = 0; slot < 2; slot++) {
                alleles[sire]
                       [named && read[slot] != HS_UNREAD ? read[slot] : gene->default_allele] = 1;
            }
        }
        matters |= hs_health_spares(call->catalogue, gene, alleles[0], alleles[1]);
    }
    return matters;
}

static bool
needs_no_pool(const hs_catalogue_t *catalogue, const hs_description_t *horse, bool stallion)
{
    bool open = hs_description_is_partial(&horse->genotype, horse->look, stallion);
    HS_FOR_EACH_POINTER (const hs_gene_t, gene, catalogue->genes) {
        open |= hs_gene_always_written(gene) && hs_genotype_omits(&horse->genotype, gene);
    }
    return !open;
}

/* `epigenomes` are the codes of the parents' `files`, or NULL. */
static void
pass_copies_on(hs_call_t *call, const hs_cross_question_t *question, const char *const files[2],
               char *const epigenomes[2], hs_sheet_t *picture)
{
    hs_painted_parent_t parents[2];
    for (int sire = 0; sire < 2; sire++) {
        hs_epigenome_code_t *given =
            epigenomes[sire] != NULL ? hs_epigenome_code_of_file(call->catalogue, epigenomes[sire],
                                                                 files[sire], call->findings)
                                     : NULL;
        if (given != NULL) {
            g_ptr_array_add(picture->codes, given);
        }
        parents[sire] = (hs_painted_parent_t){ &question->parents[sire].horse->genotype, given,
                                               question->parents[sire].carrots->fresh_values };
    }
    hs_foals_inherit(picture, call->catalogue, parents, call->pool,
                     hs_context_seed(call->context, 0));
}

static bool
cross_horses(hs_call_t *call, const char *dam, const char *sire, const hs_cross_options_t *options,
             hs_sheet_t *picture)
{
    g_auto(hs_description_t) mare = { 0 }, stallion = { 0 };
    g_autofree char *dam_epigenome = NULL, *sire_epigenome = NULL;
    g_autoptr(hs_carrots_t) dam_carrots = NULL;
    g_autoptr(hs_carrots_t) sire_carrots = NULL;
    g_autoptr(hs_selector_t) want = NULL;
    if (read_parent(call, "dam", dam, options->dam_carrots, &mare, &dam_epigenome, &dam_carrots) &&
        read_parent(call, "sire", sire, options->sire_carrots, &stallion, &sire_epigenome,
                    &sire_carrots) &&
        hs_call_selector(call, options->want, &want)) {
        bool by_default = call->pool == NULL && (mare.look != NULL || stallion.look != NULL);
        if (by_default) {
            call->pool = hs_pool_wild(call->catalogue);
        }
        hs_cross_question_t question = {
            call->catalogue,
            { { &mare, dam_carrots, by_default && needs_no_pool(call->catalogue, &mare, false) },
              { &stallion, sire_carrots,
                by_default && needs_no_pool(call->catalogue, &stallion, true) } },
            call->pool,
            want,
            picture
        };
        call->health_matters = health_matters(call, question.parents);
        bool answered = hs_cross_answer(&question, call->answer, call->findings, call->error);
        if (answered && picture != NULL) {
            pass_copies_on(call, &question, (const char *[]){ dam, sire },
                           (char *[]){ dam_epigenome, sire_epigenome }, picture);
        }
        return answered;
    }
    return false;
}

/* The call's pool becomes the two breeds together. */
static bool
cross_breeds(hs_call_t *call, const char *dam, const char *sire, const hs_cross_options_t *options,
             hs_sheet_t *picture)
{
    if (options->pool != NULL || options->dam_carrots != NULL || options->sire_carrots != NULL) {
        return hs_fail(call->error, "--pool and carrots are for two horses, not two breeds.");
    }
    g_autoptr(hs_pool_t) dams =
        hs_pool_load(call->catalogue, dam, call->sources, call->findings, call->error);
    g_autoptr(hs_pool_t) sires = dams != NULL ? hs_pool_load(call->catalogue, sire, call->sources,
                                                             call->findings, call->error)
                                              : NULL;
    g_autoptr(hs_selector_t) want = NULL;
    if (sires == NULL || !hs_call_selector(call, options->want, &want)) {
        return false;
    }
    hs_pool_t *const breeds[] = { dams, sires };
    call->pool = hs_pool_mix(breeds, (double[]){ 1, 1 }, 2);
    call->health_matters = hs_health_spares_pool(call->catalogue, call->pool);
    return hs_cross_breeds(call->catalogue, breeds, want, picture, call->progress, call->answer,
                           call->error);
}

typedef enum { A_HORSE, A_BREED, EITHER, NEITHER } parent_kind_t;

/* Some of the game's breeds, such as the Appaloosa, are named as a look is. */
static parent_kind_t
parent_kind(hs_call_t *call, const char *text)
{
    if (hs_pool_is_built_in(text) || hs_pool_is_world(text) || strstr(text, ".json#") != NULL) {
        return A_BREED;
    }
    if (hs_is_horse_file(text)) {
        g_autoptr(hs_node_t) root = hs_node_load(call->sources, text, HS_GAME_JSON, NULL);
        return root == NULL ? NEITHER
               : hs_node_get(root, "genotype") == NULL &&
                       (root->kind == HS_NODE_LIST || hs_node_get(root, "id") != NULL)
                   ? A_BREED
                   : A_HORSE;
    }
    g_auto(hs_description_t) horse = { 0 };
    bool is_horse = hs_description_parse(&horse, call->catalogue, text, NULL, NULL);
    bool is_breed = call->catalogue->game != NULL && hs_game_has_breed(call->catalogue->game, text);
    return is_breed ? (is_horse ? EITHER : A_BREED) : is_horse ? A_HORSE : NEITHER;
}

static bool
cross_parents(hs_call_t *call, const char *dam, const char *sire, const hs_cross_options_t *options,
              hs_sheet_t *picture)
{
    parent_kind_t mare = parent_kind(call, dam), stallion = parent_kind(call, sire);
    if (mare != A_BREED && stallion != A_BREED) {
        if (mare == EITHER && stallion == EITHER) {
            hs_findings_add(call->findings, HS_WARNING, "look-or-breed", NULL,
                            "'%s' and '%s' are read as two horses' looks. For the game's breeds of "
                            "those names, cross their files.",
                            dam, sire);
        }
        bool crossed = cross_horses(call, dam, sire, options, picture);
        if (!crossed && mare == NEITHER && stallion == NEITHER && !hs_is_horse_file(dam)) {
            g_autoptr(GError) cause = g_steal_pointer(call->error);
            (void) hs_fail(call->error,
                           "%s For two breeds, give their files, or their ids in a --game.",
                           cause->message);
        }
        return crossed;
    }
    if (mare == A_HORSE || stallion == A_HORSE) {
        return hs_fail(call->error,
                       "%s is a breed, not a horse. Give two breeds, or two horses: for a horse of "
                       "that breed, give its look or pairs, and add --pool.",
                       mare == A_BREED ? dam : sire);
    }
    return cross_breeds(call, dam, sire, options, picture);
}

static void
write_picture(hs_call_t *call, const hs_cross_options_t *options, hs_sheet_t *picture)
{
    if (picture->subjects->len == 0) {
        call->answer_stands = true;
        (void) hs_fail(call->error, "%s was not written, as no foal lives.", options->output);
        return;
    }
    g_autoptr(hs_pool_t) bands = hs_descendants_bands(call->pool);
    for (size_t i = 0; i < picture->subjects->len; i++) {
        hs_descendant_roll(&g_array_index(picture->subjects, hs_subject_t, i), call->catalogue,
                           bands, hs_context_seed(call->context, 0), i);
    }
    g_autoptr(hs_painter_t) painter = hs_painter_new(call->catalogue);
    if (hs_call_write_sheet(call, options->output, picture, painter, hs_camera_portrait,
                            (int) options->scale, (size_t) options->columns)) {
        hs_node_t *painted = hs_json_list(call->answer->data, "horses");
        for (size_t i = 0; i < picture->subjects->len; i++) {
            hs_node_t *entry = hs_json_map(painted, NULL);
            hs_json_text(entry, "caption", picture->captions->pdata[i]);
            hs_record_painted(painter, &g_array_index(picture->subjects, hs_subject_t, i).horse,
                              entry);
        }
        hs_describe_undrawn(picture, painter, hs_names_folder(options->output) ? "" : "* ",
                            call->answer);
        g_autofree char *files = hs_pictures_text(options->output, picture->subjects->len);
        hs_answer_say(
            call->answer,
            "Wrote %s, with one foal of each coat. Another --seed gives other shades and patches.",
            files);
    }
}

static void
answer_cross(hs_call_t *call, const char *dam, const char *sire, const hs_cross_options_t *options)
{
    bool paints = options->output != NULL;
    call->answer->in_full = options->all;
    g_auto(hs_sheet_t) picture = hs_sheet();
    if (hs_call_load(call, options->pool) &&
        (!paints || hs_call_can_paint(call, options->output)) &&
        hs_call_in_range(call, "--columns", options->columns, 1, HS_MAX_SHEET_HORSES) &&
        hs_call_in_range(call, "--scale", options->scale, 1, HS_MAX_SCALE) &&
        cross_parents(call, dam, sire, options, paints ? &picture : NULL) && paints) {
        write_picture(call, options, &picture);
    }
}

hs_status_t
hs_cross(hs_context_t *context, const char *dam, const char *sire,
         const hs_cross_options_t *options, hs_answer_t **answer)
{
    hs_call_t call = hs_call_begin(context);
    answer_cross(&call, dam, sire, HS_OR_DEFAULTS(hs_cross_options_t, options));
    return hs_call_end(&call, answer);
}
