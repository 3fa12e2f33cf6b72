#include "sim/breed/feasibility.h"

#include "core/catalogue/rule_search.h"
#include "sim/breed/breeders.h"

/* Past this many couples, a herd that gives up is not examined couple by couple. */
enum { MOST_COUPLES = 10000 };

typedef struct {
    const hs_batch_t *batch;
    const hs_herd_t *herd;
    const hs_breeders_t *breeders;
    const hs_rule_t *can_stay;
    bool needs[2]; /* a filly, a colt */
    bool can[2];
    hs_allele_set_t *alleles; /* by side */
    hs_possible_pairs_t *foals;
} foal_check_t;

/* Whether a known-gene carrot always takes the place of the parent's own pair. */
static bool
is_overridden(const hs_herd_t *herd, uint32_t fed, const hs_gene_t *gene)
{
    while (fed != 0) {
        const GPtrArray *splices = hs_next_carrots(herd, &fed)->splices;
        HS_FOR_EACH_POINTER (const GArray, choices, splices) {
            if (choices->len == 1 && g_array_index(choices, hs_splice_t, 0).gene == gene) {
                return true;
            }
        }
    }
    return false;
}

static void
add_own_alleles(const foal_check_t *self, int side, uint32_t parent, uint32_t fed)
{
    const hs_genome_t *genome = &self->batch->model->genome;
    const hs_word_t *row = self->batch->rows + parent * genome->stride;
    hs_transmission_bias_t bias = hs_fed_bias(self->herd, fed);
    HS_FOR_EACH_POINTER (const hs_locus_t, locus, genome->stored) {
        if (is_overridden(self->herd, fed, locus->gene)) {
            continue;
        }
        unsigned a = hs_locus_code(locus, row[2 * locus->word]);
        unsigned b = hs_locus_code(locus, row[2 * locus->word + 1]);
        bool one_x = locus->gene->sex_linked && side == HS_FROM_SIRE;
        bool *has = self->alleles[side].has[locus->gene->index];
        has[locus->alleles[MIN(a, b)]] |= one_x || bias != HS_PASS_LATER;
        has[locus->alleles[MAX(a, b)]] |= one_x || bias != HS_PASS_EARLIER;
    }
}

/* The alleles that the parents in these slots can pass on. Returns the sexes that their carrots
 * leave open, as bits. */
static unsigned
collect(foal_check_t *self, int side, uint32_t first, uint32_t end)
{
    const hs_genome_t *genome = &self->batch->model->genome;
    hs_allele_set_t *set = &self->alleles[side];
    size_t num_genes = genome->num_loci - genome->num_markers;
    memset(set->has, 0, num_genes * sizeof set->has[0]);
    for (size_t g = 0; g < num_genes; g++) {
        set->has[g][genome->loci[g].alleles[0]] |= genome->loci[g].width == 0;
    }
    unsigned sexes = 0;
    uint32_t eaten = 0;
    for (uint32_t slot = first; slot < end; slot++) {
        uint32_t parent = self->breeders->parents[side][slot];
        uint32_t fed = hs_feedings_eaten(self->batch->new_herd, parent);
        add_own_alleles(self, side, parent, fed);
        hs_transmission_bias_t bias = hs_fed_bias(self->herd, fed);
        sexes |= (bias != HS_PASS_LATER) | (unsigned) (bias != HS_PASS_EARLIER) << 1;
        eaten |= fed;
    }
    hs_add_new_alleles(set, self->batch->model->scenario, self->herd, eaten);
    return sexes;
}

/* Whether the collected alleles, with those of earlier couples, show that it can be filled. */
static bool
can_have_foals(foal_check_t *self, unsigned sexes)
{
    const hs_regime_t *regime = self->batch->new_herd->regime;
    for (int colt = 0; colt < 2; colt++) {
        memset(self->foals->block, 0, self->foals->size);
        if (self->can[colt] || !(sexes >> colt & 1) ||
            !hs_possible_add_foals(self->foals, &self->alleles[HS_FROM_SIRE],
                                   &self->alleles[HS_FROM_DAM], colt,
                                   self->batch->model->scenario->health, false)) {
            continue;
        }
        if (self->batch->model->eye_askers != NULL) {
            hs_possible_overwrite_eyes(self->foals);
        }
        self->can[colt] = hs_rule_can_hold(self->can_stay, self->foals->pairs[colt]);
    }
    return regime->random_sex ? self->can[0] || self->can[1]
                              : self->can[0] >= self->needs[0] && self->can[1] >= self->needs[1];
}

bool
hs_can_fill(const hs_batch_t *batch, uint32_t rep, bool thorough)
{
    const hs_new_herd_t *new_herd = batch->new_herd;
    const hs_rep_state_t *state = &new_herd->states[rep];
    const hs_breeders_t *breeders = &state->breeders;
    if (new_herd->panmictic) {
        hs_choose_breeders(batch, rep);
    }
    g_autofree hs_allele_set_t *alleles = g_new(hs_allele_set_t, 2);
    g_autoptr(hs_possible_pairs_t) foals = hs_possible_new(batch->model->scenario->catalogue);
    const hs_regime_t *regime = new_herd->regime;
    g_autoptr(hs_rule_t) can_stay = hs_regime_can_stay(regime);
    foal_check_t self = {
        .batch = batch,
        .herd = new_herd->spec,
        .breeders = breeders,
        .can_stay = can_stay,
        .needs = { regime->size - regime->stallions > state->staying[1],
                   regime->stallions > state->staying[0] },
        .alleles = alleles,
        .foals = foals,
    };
    const bool coupled = regime->mating->couple != NULL;
    uint32_t sires = breeders->count[HS_FROM_SIRE];
    uint32_t dams = breeders->count[HS_FROM_DAM];
    if (!thorough || (uint64_t) sires * (coupled ? 1 : dams) > MOST_COUPLES) {
        collect(&self, HS_FROM_DAM, 0, dams);
        return can_have_foals(&self, collect(&self, HS_FROM_SIRE, 0, sires));
    }
    for (uint32_t sire = 0; sire < sires; sire++) {
        unsigned sexes = collect(&self, HS_FROM_SIRE, sire, sire + 1);
        for (uint32_t dam = coupled ? sire : 0; dam < (coupled ? sire + 1 : dams); dam++) {
            collect(&self, HS_FROM_DAM, dam, dam + 1);
            if (can_have_foals(&self, sexes)) {
                return true;
            }
        }
    }
    return false;
}
