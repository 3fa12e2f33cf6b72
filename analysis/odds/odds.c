#include "analysis/odds/parts.h"

#include "core/catalogue/eyes.h"

#include <math.h>
#include <string.h>

/* Mares and stallions at some associated loci; NULL if that was too much work. */
typedef struct {
    hs_mixture_t *horses[2];
} block_t;

static void
free_block(void *data)
{
    block_t *block = data;
    hs_mixture_unref(block->horses[0]);
    hs_mixture_unref(block->horses[1]);
    g_free(block);
}

static hs_odds_t *
odds_new(const hs_catalogue_t *catalogue, uint64_t generation, double colts)
{
    hs_odds_t *self = g_new0(hs_odds_t, 1);
    self->catalogue = catalogue;
    self->generation = generation;
    self->colts = colts;
    self->blocks = g_hash_table_new_full(g_bytes_hash, g_bytes_equal,
                                         (GDestroyNotify) g_bytes_unref, free_block);
    return self;
}

hs_odds_t *
hs_odds_new_in_mode(const hs_catalogue_t *catalogue, const hs_pool_t *pool, uint64_t generation,
                    hs_health_mode_t mode)
{
    hs_odds_t *self = odds_new(catalogue, generation, 0.5);
    self->pool = pool;
    self->mode = mode;
    self->associations = hs_associations_of_pool(catalogue, pool, mode);
    return self;
}

hs_odds_t *
hs_odds_new(const hs_catalogue_t *catalogue, const hs_pool_t *pool, uint64_t generation)
{
    return hs_odds_new_in_mode(catalogue, pool, generation, HS_HEALTH_FULL);
}

hs_odds_t *
hs_odds_of_mating(const hs_catalogue_t *catalogue, hs_mixture_t *eggs, hs_mixture_t *sperm,
                  double colts)
{
    hs_odds_t *self = odds_new(catalogue, 1, colts);
    self->gametes[0] = hs_mixture_ref(eggs);
    self->gametes[1] = hs_mixture_ref(sperm);
    self->associations = hs_associations_of_gametes(eggs, sperm);
    return self;
}

void
hs_odds_free(hs_odds_t *self)
{
    if (self) {
        hs_mixture_unref(self->gametes[0]);
        hs_mixture_unref(self->gametes[1]);
        g_hash_table_unref(self->blocks);
        hs_sampled_free(self->sampled);
        g_free(self->associations);
        g_free(self);
    }
}

static hs_mixture_t *
first_gametes(const hs_odds_t *self, const hs_lumped_locus_t *loci, size_t num_loci, bool stallions)
{
    if (!self->pool) {
        return hs_mixture_project(self->gametes[stallions], loci, num_loci);
    }
    g_autoptr(hs_mixture_t) founders =
        hs_mixture_founders(self->pool, self->catalogue, loci, num_loci, stallions);
    if (!founders) {
        return NULL;
    }
    hs_mixture_select(founders, hs_lumped_conception);
    return hs_mixture_gametes(founders);
}

static block_t *
follow_block(const hs_odds_t *self, const hs_lumped_locus_t *loci, size_t num_loci,
             hs_stage_t stage)
{
    block_t *block = g_new0(block_t, 1);
    if (self->generation == 0) {
        block->horses[0] = hs_mixture_founders(self->pool, self->catalogue, loci, num_loci, false);
        block->horses[1] = hs_mixture_founders(self->pool, self->catalogue, loci, num_loci, true);
        return block;
    }
    g_autoptr(hs_mixture_t) eggs = first_gametes(self, loci, num_loci, false);
    g_autoptr(hs_mixture_t) sperm = first_gametes(self, loci, num_loci, true);
    if (eggs && sperm) {
        hs_descend(eggs, sperm, self->generation, stage, block->horses);
    }
    return block;
}

/* The horses at the `asked` loci, by gene index, of one block. */
static const hs_mixture_t *
block_horses(hs_odds_t *self, const hs_lumped_locus_t *const *asked, size_t block, hs_stage_t stage,
             bool stallions)
{
    g_autoptr(GArray) loci = g_array_new(false, false, sizeof(hs_lumped_locus_t));
    for (size_t g = 0; g < self->catalogue->genes->len; g++) {
        const hs_association_t *tie = &self->associations[g];
        if (tie->block == block && asked[g]) {
            g_array_append_vals(loci, asked[g], 1);
        } else if (tie->block == block && tie->selected && self->generation > 0) {
            g_array_append_vals(loci, &tie->locus, 1);
            hs_lumped_lump(&g_array_index(loci, hs_lumped_locus_t, loci->len - 1), NULL);
        }
    }
    g_autoptr(GByteArray) name = g_byte_array_new();
    g_byte_array_append(name, (guint8 *) loci->data, loci->len * sizeof(hs_lumped_locus_t));
    g_byte_array_append(name, &(guint8){ (guint8) stage }, 1);
    g_autoptr(GBytes) key = g_byte_array_free_to_bytes(g_steal_pointer(&name));
    block_t *found = g_hash_table_lookup(self->blocks, key);
    if (!found) {
        found = follow_block(self, &g_array_index(loci, hs_lumped_locus_t, 0), loci->len, stage);
        g_hash_table_insert(self->blocks, g_bytes_ref(key), found);
        if (found->horses[0]) {
            self->remembered += found->horses[0]->parts->len * hs_mixture_width(found->horses[0]);
        }
    }
    return found->horses[stallions];
}

bool
hs_odds_horses(hs_odds_t *self, const hs_diagram_t *diagram, hs_stage_t stage, bool stallions,
               const hs_mixture_t **horses)
{
    const hs_lumped_locus_t *asked[HS_MAX_GENES] = { NULL };
    for (size_t level = 0; level < diagram->loci->len; level++) {
        const hs_lumped_locus_t *locus = hs_diagram_locus(diagram, level);
        asked[locus->gene->index] = locus->asked ? locus : NULL;
    }
    const hs_mixture_t *current = NULL;
    size_t block = SIZE_MAX;
    for (size_t level = 0; level < diagram->loci->len; level++) {
        size_t gene = hs_diagram_locus(diagram, level)->gene->index;
        if (asked[gene] && self->associations[gene].block != block) {
            block = self->associations[gene].block;
            current = block_horses(self, asked, block, stage, stallions);
            if (!current) {
                return false;
            }
        }
        horses[level] = current;
    }
    return true;
}

bool
hs_odds_work_out(hs_odds_t *self, const hs_rule_t *rule, const hs_rule_t *given, hs_stage_t stage,
                 double *probability)
{
    if (self->remembered > HS_MAX_MIXTURE) {
        g_hash_table_remove_all(self->blocks);
        self->remembered = 0;
    }
    g_autoptr(hs_diagram_t) diagram = hs_diagram_new(self->associations, rule, given);
    const hs_mixture_t *horses[2][HS_MAX_GENES];
    if (!diagram || !hs_odds_horses(self, diagram, stage, false, horses[0]) ||
        !hs_odds_horses(self, diagram, stage, true, horses[1])) {
        return false;
    }
    *probability = hs_diagram_chance(diagram, horses[0], horses[1], self->colts);
    return true;
}

hs_chance_t
hs_odds_chance(hs_odds_t *self, const hs_rule_t *rule, const hs_rule_t *given)
{
    double probability = NAN;
    if (hs_odds_dies_out(self) || hs_odds_work_out(self, rule, given, HS_ALIVE, &probability)) {
        return (hs_chance_t){ probability, probability, probability, true };
    }
    return self->pool ? hs_sampled_chance(self, rule, given) : (hs_chance_t){ NAN, 0, 1, false };
}

bool
hs_odds_pair_shares(hs_odds_t *self, const hs_gene_t *gene, bool stallion, double *shares)
{
    memset(shares, 0, gene->num_pairs * sizeof(*shares));
    if (hs_odds_dies_out(self)) {
        return true;
    }
    hs_lumped_locus_t locus;
    memcpy(&locus, &self->associations[gene->index].locus, sizeof(locus));
    locus.asked = true;
    const hs_lumped_locus_t *asked[HS_MAX_GENES] = { NULL };
    asked[gene->index] = &locus;
    const hs_mixture_t *horses =
        block_horses(self, asked, self->associations[gene->index].block, HS_ALIVE, stallion);
    if (!horses) {
        if (self->pool) {
            hs_sampled_pair_shares(self, gene, stallion, shares);
        }
        return false;
    }
    size_t offset = horses->offsets[hs_mixture_find(horses, gene)];
    for (size_t pair = 0; pair < hs_lumped_num_pairs(&locus); pair++) {
        double *share = &shares[hs_lumped_example(&locus, (hs_pair_t) pair)];
        for (size_t p = 0; p < horses->parts->len; p++) {
            *share += hs_mixture_part(horses, p)[0] * hs_mixture_part(horses, p)[offset + pair];
        }
    }
    return true;
}

hs_chance_t
hs_odds_allele_share(hs_odds_t *self, const hs_gene_t *gene, hs_allele_t allele)
{
    /* The sex gene's Y is a real copy; an X-linked gene's stands for none. */
    bool one_x = gene->sex_linked && gene->kind != HS_KIND_SEX;
    g_autofree double *shares = g_new0(double, gene->num_pairs);
    double wanted = 0, others = 0;
    bool exact = true;
    for (int stallion = 0; stallion < 2; stallion++) {
        exact &= hs_odds_pair_shares(self, gene, stallion, shares);
        for (size_t copy = 0; copy < 2 * gene->num_pairs; copy++) {
            hs_allele_t held = hs_pair_allele((hs_pair_t) (copy / 2), (int) (copy % 2));
            if (!one_x || held != gene->placeholder) {
                *(held == allele ? &wanted : &others) += shares[copy / 2];
            }
        }
    }
    double share = wanted + others > 0 ? wanted / (wanted + others) : NAN;
    return exact ? (hs_chance_t){ share, share, share, true } : hs_sampled_interval(self, share, 1);
}

bool
hs_odds_has_allele(const hs_odds_t *self, const hs_gene_t *gene, hs_allele_t allele)
{
    const hs_lumped_locus_t *locus = &self->associations[gene->index].locus;
    return locus->allele[locus->kind[allele]] == allele;
}

bool
hs_odds_is_neutral(const hs_odds_t *self, const hs_gene_t *gene)
{
    for (size_t g = 0; g < self->catalogue->genes->len; g++) {
        if (self->associations[g].selected &&
            self->associations[g].block == self->associations[gene->index].block) {
            return false;
        }
    }
    return true;
}

const hs_gene_t *
hs_odds_eye_overwriter(const hs_odds_t *self)
{
    g_autoptr(GPtrArray) possible = g_ptr_array_new_with_free_func(g_free);
    for (size_t g = 0; g < self->catalogue->genes->len; g++) {
        const hs_lumped_locus_t *locus = &self->associations[g].locus;
        bool *pairs = g_new0(bool, locus->gene->num_pairs);
        for (size_t pair = 0; pair < hs_lumped_num_pairs(locus); pair++) {
            pairs[hs_lumped_example(locus, (hs_pair_t) pair)] = true;
        }
        g_ptr_array_add(possible, pairs);
    }
    return hs_eye_overwriter(self->catalogue, (bool *const *) possible->pdata);
}
