#include "analysis/stable/evidence.h"

#include "analysis/cross/hidden.h"
#include "analysis/stable/sets.h"
#include "core/catalogue/eyes.h"
#include "core/game/game.h"

bool
hs_evidence_is_overwritten(const hs_stable_evidence_t *self, const hs_gene_t *gene)
{
    return gene->kind == HS_KIND_EYE && hs_eye_locus(self->catalogue->eyes, gene) != 0;
}

static hs_pair_t
read_pair(const hs_stable_horse_t *horse, const hs_gene_t *gene)
{
    const hs_genotype_t *genotype = &horse->description.genotype;
    const hs_allele_t *read = genotype->alleles[gene->index];
    if (gene->kind == HS_KIND_SEX || !genotype->named[gene->index]) {
        return hs_genotype_omits(genotype, gene) ? HS_NOT_KNOWN
                                                 : hs_gene_default_pair(gene, horse->stallion);
    }
    if (hs_genotype_hides(genotype, gene, horse->stallion)) {
        return HS_NOT_KNOWN;
    }
    return hs_gene_fit_pair(gene, hs_pair(read[0], read[1] != HS_UNREAD ? read[1] : read[0]),
                            horse->stallion);
}

static void
read_pairs(hs_stable_evidence_t *self, size_t place)
{
    hs_horse_evidence_t *horse = &self->horses[place];
    horse->complete = true;
    HS_FOR_EACH_POINTER (const hs_gene_t, gene, self->catalogue->genes) {
        hs_entry_t entry = { read_pair(horse->record, gene),
                             hs_evidence_is_overwritten(self, gene) ? HS_WITHOUT_PARENTS : 0 };
        *hs_evidence_entry(self, place, gene) = entry;
        horse->complete &= entry.pair != HS_NOT_KNOWN;
    }
    for (size_t g = 0; !horse->complete && g < self->num_genes; g++) {
        self->asked[g] |= horse->record->description.genotype.named[g] ||
                          hs_gene_always_written(hs_gene_at(self->catalogue->genes, g));
    }
}

static bool
read_look(hs_stable_evidence_t *self, hs_horse_evidence_t *horse, GError **error)
{
    const hs_description_t *description = &horse->record->description;
    if (description->look == NULL) {
        return true;
    }
    hs_look_parts_t *parts = g_hash_table_lookup(self->looks, description->look_name);
    if (parts == NULL) {
        parts = hs_look_parts_new(self->catalogue, description->look);
        if (parts == NULL) {
            return hs_fail(error,
                           "%s: the look '%s' ties too many genes together to work out. Name its "
                           "colour and markings more exactly, or give a genotype.",
                           horse->record->where, description->look_name);
        }
        g_hash_table_insert(self->looks, description->look_name, parts);
        HS_FOR_EACH_POINTER (const hs_gene_t, gene, self->catalogue->genes) {
            const bool *possible = parts->possible[gene->index];
            self->asked[gene->index] |=
                possible != NULL && !possible[hs_gene_default_pair(gene, horse->record->stallion)];
        }
    }
    horse->look = parts;
    return true;
}

hs_stable_evidence_t *
hs_evidence_new(const hs_catalogue_t *catalogue, const hs_stable_t *stable, const hs_rule_t *wish,
                GError **error)
{
    hs_stable_evidence_t *self = g_new0(hs_stable_evidence_t, 1);
    self->catalogue = catalogue;
    self->health = hs_game_health(catalogue);
    self->num_horses = stable->horses->len;
    self->num_genes = catalogue->genes->len;
    self->horses = g_new0(hs_horse_evidence_t, self->num_horses);
    self->entries = g_new0(hs_entry_t, self->num_horses * self->num_genes);
    self->looks =
        g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify) hs_look_parts_free);
    self->priors = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify) hs_prior_free);
    if (wish != NULL) {
        hs_rule_genes(wish, self->asked);
    }
    for (size_t h = 0; h < self->num_horses; h++) {
        const hs_stable_horse_t *record = hs_stable_horse(stable, h);
        self->horses[h] =
            (hs_horse_evidence_t){ record, .parents = { record->parents[0], record->parents[1] } };
        read_pairs(self, h);
        if (!read_look(self, &self->horses[h], error)) {
            hs_evidence_free(self);
            return NULL;
        }
    }
    return self;
}

void
hs_evidence_free(hs_stable_evidence_t *self)
{
    if (self != NULL) {
        g_hash_table_unref(self->looks);
        g_hash_table_unref(self->priors);
        g_free(self->horses);
        g_free(self->entries);
        g_free(self);
    }
}

bool
hs_evidence_can_live(const hs_stable_evidence_t *self, const hs_gene_t *gene, hs_pair_t pair,
                     bool stallion)
{
    return hs_pair_fate(gene, pair, self->health) == HS_LIVES &&
           hs_gene_fit_pair(gene, pair, stallion) == pair;
}

/* As "lethal white" does. `seen` is by pair, or NULL. */
static bool
names_lost_foal(const hs_stable_evidence_t *self, const hs_gene_t *gene, const bool *seen)
{
    for (hs_pair_t pair = 0; seen != NULL && pair < gene->num_pairs; pair++) {
        if (seen[pair] && hs_pair_fate(gene, pair, self->health) == HS_LIVES) {
            return false;
        }
    }
    return seen != NULL;
}

bool
hs_evidence_allows(const hs_stable_evidence_t *self, size_t horse, const hs_gene_t *gene,
                   hs_pair_t pair)
{
    const hs_horse_evidence_t *known = &self->horses[horse];
    unsigned set_aside = hs_evidence_entry(self, horse, gene)->set_aside;
    bool by_look = known->look != NULL && !(set_aside & HS_WITHOUT_LOOK);
    const bool *seen = by_look ? known->look->possible[gene->index] : NULL;
    if (seen != NULL && !seen[pair]) {
        return false;
    }
    /* A lethal pair that was read stands: it is a lost foal's. */
    if (hs_evidence_pair(self, horse, gene) != HS_NOT_KNOWN) {
        return pair == hs_evidence_pair(self, horse, gene);
    }
    const hs_genotype_t *genotype = &known->record->description.genotype;
    hs_allele_t read = genotype->alleles[gene->index][0];
    bool half_read = genotype->named[gene->index] && read != HS_UNREAD &&
                     !hs_gene_is_placeholder(gene, read) && !(set_aside & HS_WITHOUT_READING);
    return (!half_read || hs_pair_copies(pair, read) > 0) &&
           (hs_evidence_can_live(self, gene, pair, known->record->stallion) ||
            names_lost_foal(self, gene, seen));
}

bool
hs_evidence_is_lost_to(const hs_stable_evidence_t *self, size_t horse, const hs_gene_t *gene)
{
    hs_pair_t read = hs_evidence_pair(self, horse, gene);
    if (read != HS_NOT_KNOWN) {
        return hs_pair_fate(gene, read, self->health) != HS_LIVES;
    }
    const hs_look_parts_t *look = self->horses[horse].look;
    return look != NULL && !(hs_evidence_entry(self, horse, gene)->set_aside & HS_WITHOUT_LOOK) &&
           names_lost_foal(self, gene, look->possible[gene->index]);
}

const hs_gene_t *
hs_evidence_killer(const hs_stable_evidence_t *self, size_t horse)
{
    HS_FOR_EACH_POINTER (const hs_gene_t, gene, self->catalogue->code_order) {
        if (hs_evidence_is_lost_to(self, horse, gene)) {
            return gene;
        }
    }
    return NULL;
}

bool
hs_evidence_can_breed(const hs_stable_evidence_t *self, size_t horse)
{
    const hs_stable_horse_t *record = self->horses[horse].record;
    return record->owned && !record->gelded && hs_evidence_killer(self, horse) == NULL;
}

const GArray *
hs_evidence_automaton(const hs_stable_evidence_t *self, size_t horse, const hs_gene_t *gene)
{
    const hs_look_parts_t *look = self->horses[horse].look;
    const GArray *steps = look != NULL ? look->automaton_of[gene->index] : NULL;
    for (size_t i = 0; steps != NULL && i < steps->len; i++) {
        const hs_gene_t *read = g_array_index(steps, hs_step_t, i).gene;
        steps = hs_evidence_entry(self, horse, read)->set_aside & HS_WITHOUT_LOOK ? NULL : steps;
    }
    return steps;
}

const hs_prior_t *
hs_evidence_prior(const hs_stable_evidence_t *self, size_t horse)
{
    const hs_pool_t *pool = self->horses[horse].record->pool;
    hs_prior_t *prior = g_hash_table_lookup(self->priors, pool);
    if (prior == NULL) {
        prior = hs_prior_new(self->catalogue, pool, self->asked);
        g_hash_table_insert(self->priors, (void *) pool, prior);
    }
    return prior;
}

static void
join_by_prior(const hs_prior_t *prior, size_t *sets)
{
    for (size_t i = 0; i < 2 * prior->num_genes; i++) {
        const hs_mixture_t *mixture = prior->of[i % 2][i / 2].mixture;
        if (mixture != NULL) {
            hs_sets_join(sets, i / 2, mixture->loci[0].gene->index);
        }
    }
}

GPtrArray *
hs_evidence_blocks(const hs_stable_evidence_t *self, bool by_pools)
{
    g_autofree size_t *sets = hs_sets_new(self->num_genes);
    for (size_t h = 0; h < self->num_horses; h++) {
        const hs_horse_evidence_t *horse = &self->horses[h];
        for (size_t g = 0; horse->look != NULL && g < self->num_genes; g++) {
            const GArray *steps = horse->look->automaton_of[g];
            if (steps != NULL) {
                hs_sets_join(sets, g, g_array_index(steps, hs_step_t, 0).gene->index);
            }
        }
        if (by_pools && !horse->complete) {
            join_by_prior(hs_evidence_prior(self, h), sets);
        }
    }
    GPtrArray *blocks = g_ptr_array_new_with_free_func((GDestroyNotify) g_ptr_array_unref);
    GPtrArray *block_of[HS_MAX_GENES] = { NULL };
    for (size_t g = 0; g < self->num_genes; g++) {
        GPtrArray **block = &block_of[hs_sets_find(sets, g)];
        if (*block == NULL) {
            *block = g_ptr_array_new();
            g_ptr_array_add(blocks, *block);
        }
        g_ptr_array_add(*block, self->catalogue->genes->pdata[g]);
    }
    return blocks;
}

bool
hs_can_inherit(const hs_gene_t *gene, const hs_pair_t parents[2], hs_pair_t foal, bool colt)
{
    if (parents[HS_SIRE] == foal && parents[HS_DAM] == foal) {
        return true;
    }
    bool without_x = colt && gene->sex_linked;
    for (int slot = 0; slot < 2; slot++) {
        hs_allele_t from_sire = hs_pair_allele(foal, slot),
                    from_dam = hs_pair_allele(foal, 1 - slot);
        bool sire_can = without_x ? from_sire == gene->placeholder
                                  : parents[HS_SIRE] == HS_NOT_KNOWN ||
                                        hs_pair_copies(parents[HS_SIRE], from_sire) > 0;
        if (sire_can &&
            (parents[HS_DAM] == HS_NOT_KNOWN || hs_pair_copies(parents[HS_DAM], from_dam) > 0)) {
            return true;
        }
    }
    return false;
}
