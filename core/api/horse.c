/* The calls of herdsim/horse.h that the library has no use for itself. */

#include "core/api/context.h"
#include "core/catalogue/selector.h"
#include "core/game/game.h"
#include "core/pool/pool.h"
#include "core/spelling/genotype_parser.h"

hs_catalogue_t *
hs_catalogue_new(hs_context_t *context)
{
    hs_context_enter(context);
    hs_catalogue_t *self = hs_catalogue_load(hs_context_gene_paths(context), context->sources,
                                             context->findings, &context->error);
    hs_context_leave(context);
    return self;
}

const char *
hs_catalogue_key(const hs_catalogue_t *self, size_t index)
{
    return index < self->genes->len ? hs_gene_at(self->genes, index)->key : NULL;
}

hs_random_t *
hs_random_stream(uint64_t seed, uint64_t stream)
{
    hs_random_t random = hs_random_keyed(seed, stream, 0, 0);
    return g_memdup2(&random, sizeof random);
}

void
hs_random_free(hs_random_t *self)
{
    g_free(self);
}

hs_horse_t *
hs_horse_new(const hs_catalogue_t *catalogue)
{
    hs_horse_t *self = g_new0(hs_horse_t, 1);
    hs_horse_init(self, catalogue, false);
    return self;
}

void
hs_horse_free(hs_horse_t *self)
{
    g_free(self);
}

bool
hs_horse_parse_code(hs_context_t *context, hs_horse_t *self, const hs_catalogue_t *catalogue,
                    const char *code)
{
    hs_context_enter(context);
    hs_genotype_t genotype;
    hs_horse_t horse = { 0 };
    if (hs_genotype_parse(&genotype, catalogue, code, context->findings, &context->error) &&
        hs_genotype_horse(&genotype, catalogue, false, &horse, &context->error)) {
        *self = horse;
    }
    return hs_context_leave(context) == HS_OK;
}

bool
hs_horse_lives(const hs_horse_t *self, const hs_catalogue_t *catalogue)
{
    return hs_horse_fate(self, catalogue, hs_game_health(catalogue), NULL) == HS_LIVES;
}

char *
hs_horse_pair_text(const hs_horse_t *self, const hs_catalogue_t *catalogue, const char *key)
{
    const hs_gene_t *gene = hs_catalogue_lookup(catalogue, key);
    return gene != NULL ? hs_gene_pair_text(gene, self->pairs[gene->index]) : NULL;
}

hs_pool_t *
hs_pool_read(hs_context_t *context, hs_catalogue_t *catalogue, const char *name)
{
    hs_context_enter(context);
    hs_pool_t *self = hs_context_load_pool(context, catalogue, name);
    hs_context_leave(context);
    return self;
}

void
hs_pool_draw(const hs_pool_t *self, const hs_catalogue_t *catalogue, bool stallion,
             hs_random_t *random, hs_horse_t *horse)
{
    hs_pool_found(self, catalogue, stallion, random, horse);
}

hs_selector_t *
hs_selector_new(hs_context_t *context, const hs_catalogue_t *catalogue, const char *text)
{
    hs_context_enter(context);
    hs_selector_t *self = hs_selector_parse(catalogue, text, &context->error);
    for (size_t i = 0; self != NULL && i < self->notes->len; i++) {
        hs_findings_add(context->findings, HS_NOTE, "selector", NULL, "%s",
                        (const char *) self->notes->pdata[i]);
    }
    hs_context_leave(context);
    return self;
}

bool
hs_selector_matches(const hs_selector_t *self, const hs_horse_t *horse)
{
    return hs_rule_holds(self->rule, horse);
}
