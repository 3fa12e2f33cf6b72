#include "analysis/cross/cross.h"
#include "analysis/api/call.h"
#include "analysis/game_remarks.h"
#include "analysis/odds/pool_tables.h"
#include "core/stable/horse_argument.h"

static bool
read_parent(hs_call_t *call, const char *role, const char *horse, const char *const *tokens,
            hs_description_t *parent, hs_carrots_t **carrots)
{
    if (hs_horse_argument_read(parent, NULL, call->catalogue, horse, NULL, call->sources,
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

static void
answer_cross(hs_call_t *call, const char *dam, const char *sire, const hs_cross_options_t *options)
{
    g_auto(hs_description_t) mare = { 0 }, stallion = { 0 };
    g_autoptr(hs_carrots_t) dam_carrots = NULL;
    g_autoptr(hs_carrots_t) sire_carrots = NULL;
    g_autoptr(hs_selector_t) want = NULL;
    if (hs_call_load(call, options->pool) &&
        read_parent(call, "dam", dam, options->dam_carrots, &mare, &dam_carrots) &&
        read_parent(call, "sire", sire, options->sire_carrots, &stallion, &sire_carrots) &&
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
            want
        };
        call->health_matters = health_matters(call, question.parents);
        hs_cross_answer(&question, call->answer, call->findings, call->error);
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
