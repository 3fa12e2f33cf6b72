#include "analysis/cross/sampled_foals.h"

#include "core/horse/overwriting.h"
#include "core/horse/values.h"

enum { FEWEST_FOALS = 100, ROLLS_FOR_FOAL = 40 };

typedef struct {
    const hs_parent_t *known;
    size_t hidden_at[HS_MAX_GENES];      /* by gene index: its place in the mixture, or SIZE_MAX */
    hs_horse_t horse;                    /* as drawn for this foal */
    hs_pair_t passed_from[HS_MAX_GENES]; /* its pair, or a carrot's */
    bool spliced[HS_MAX_GENES];
} parent_t;

typedef struct {
    const hs_odds_t *odds;
    const hs_eyes_t *eyes;
    GPtrArray *genes;                            /* those that can matter, in gene order */
    hs_lumped_locus_t eye_loci[HS_NUM_EYE_LOCI]; /* with the alleles that a parent may be given */
    parent_t parents[2];
    hs_random_t random;
} sampler_t;

/* A lethal or less fertile gene matters only if it is associated with one that is read. */
static GPtrArray *
list_genes(const hs_odds_t *odds, const hs_rule_t *wanted)
{
    const hs_catalogue_t *catalogue = odds->catalogue;
    bool reads[HS_MAX_GENES] = { false }, blocks[HS_MAX_GENES + 1] = { false };
    if (wanted != NULL) {
        hs_rule_genes(wanted, reads);
    }
    hs_eyes_mark_askers(catalogue->eyes, ~0U, reads);
    for (size_t g = 0; g < catalogue->genes->len; g++) {
        reads[g] |= hs_eye_locus(catalogue->eyes, hs_gene_at(catalogue->genes, g)) != 0;
        blocks[odds->associations[g].block] |= reads[g];
    }
    GPtrArray *genes = g_ptr_array_new();
    HS_FOR_EACH_POINTER (hs_gene_t, gene, catalogue->code_order) {
        const hs_association_t *own = &odds->associations[gene->index];
        if (reads[gene->index] || (own->selected && blocks[own->block])) {
            g_ptr_array_add(genes, gene);
        }
    }
    return genes;
}

/* From the end, where the default allele's pairs mostly are. The shares are `stride` apart. */
static size_t
draw_index(const double *shares, size_t count, size_t stride, hs_random_t *random)
{
    size_t chosen = 0;
    double left = hs_random_uniform(random);
    while (count-- > 0 && left >= 0) {
        chosen = shares[count * stride] > 0 ? count : chosen;
        left -= shares[count * stride];
    }
    return chosen;
}

static void
feed(sampler_t *self, parent_t *parent)
{
    HS_FOR_EACH_POINTER (const GArray, draws, parent->known->carrots->splices) {
        const hs_splice_t *splice = hs_splice_draw(draws, &self->random);
        parent->passed_from[splice->gene->index] = splice->pair;
        parent->spliced[splice->gene->index] = true;
    }
}

/* Returns its factor on conception, and adds to `rolls`. */
static double
draw_parent(sampler_t *self, parent_t *parent, size_t *rolls)
{
    const hs_mixture_t *hidden = parent->known->hidden;
    const double *component =
        hidden == NULL
            ? NULL
            : hs_mixture_at(hidden, draw_index(hs_mixture_at(hidden, 0), hidden->components->len,
                                               hs_mixture_width(hidden), &self->random));
    double conceives = 1;
    HS_FOR_EACH_POINTER (const hs_gene_t, gene, self->genes) {
        size_t l = parent->hidden_at[gene->index];
        hs_pair_t pair = parent->known->horse.pairs[gene->index];
        if (hidden != NULL && l != SIZE_MAX) {
            size_t drawn = draw_index(component + hidden->offsets[l],
                                      hs_lumped_num_pairs(&hidden->loci[l]), 1, &self->random);
            pair = hs_lumped_example(&hidden->loci[l], (hs_pair_t) drawn);
            conceives *= gene->effects[pair].conception;
        }
        parent->horse.pairs[gene->index] = pair;
    }
    *rolls += (size_t) hs_horse_found_eyes(&parent->horse, self->eyes, NULL, &self->random);
    HS_FOR_EACH_POINTER (const hs_gene_t, gene, self->genes) {
        parent->passed_from[gene->index] = parent->horse.pairs[gene->index];
        parent->spliced[gene->index] = false;
    }
    feed(self, parent);
    return conceives;
}

/* The copy that goes with the allele. `slot` decides between a homozygote's two. */
static hs_eye_copy_t
passed_copy(sampler_t *self, const parent_t *parent, size_t a, hs_allele_t allele, int slot)
{
    const hs_eye_asker_t *asker = &self->eyes->askers[a];
    size_t g = asker->gene->index;
    if (parent->spliced[g] || parent->known->carrots->fresh_values) {
        unsigned choice = hs_eye_choice_at(asker, hs_random_uniform(&self->random));
        return (hs_eye_copy_t){ hs_allele_holds_values(asker->gene, allele), (uint8_t) choice,
                                (uint16_t) hs_random_word(&self->random) };
    }
    return parent->horse
        .eye_copies[a][slot ^ (hs_pair_allele(parent->horse.pairs[g], slot) != allele)];
}

/* Returns whether the foal lives. */
static bool
breed(sampler_t *self, hs_horse_t *foal)
{
    bool colt = hs_random_uniform(&self->random) < self->odds->colts;
    size_t a = 0;
    HS_FOR_EACH_POINTER (const hs_gene_t, gene, self->genes) {
        hs_eye_loci_t eye = hs_eye_locus(self->eyes, gene);
        const hs_lumped_locus_t *locus = eye != 0 ? &self->eye_loci[__builtin_ctz(eye)]
                                                  : &self->odds->associations[gene->index].locus;
        uint64_t bits = hs_random_word(&self->random);
        const int slots[2] = { (int) (bits & 1), (int) (bits >> 1 & 1) };
        hs_allele_t classes[2], alleles[2];
        for (int sire = 0; sire < 2; sire++) {
            const parent_t *parent = &self->parents[sire];
            classes[sire] = hs_parent_passes(parent->known, locus, parent->passed_from[gene->index],
                                             slots[sire]);
            alleles[sire] = locus->allele_of[classes[sire]];
        }
        hs_pair_t pair = hs_lumped_foal(locus, classes[0], classes[1], colt);
        if (hs_lumped_lives(locus, pair) == 0) {
            return false;
        }
        foal->pairs[gene->index] = hs_lumped_example(locus, pair);
        for (; a < self->eyes->num_askers && self->eyes->askers[a].gene == gene; a++) {
            hs_eye_copy_t copies[2];
            for (int sire = 0; sire < 2; sire++) {
                copies[sire] =
                    passed_copy(self, &self->parents[sire], a, alleles[sire], slots[sire]);
            }
            hs_horse_inherit_eye_copies(foal, a, alleles, copies);
        }
    }
    hs_horse_overwrite_eyes(foal, self->eyes);
    return true;
}

hs_foal_sample_t *
hs_sample_foals(const hs_mating_t *mating, const hs_rule_t *wanted, size_t foals)
{
    const hs_catalogue_t *catalogue = mating->foals->catalogue;
    g_autoptr(GPtrArray) genes = list_genes(mating->foals, wanted);
    sampler_t self = { mating->foals, catalogue->eyes, genes,
                       .random = hs_random_keyed(1, 0, 0, 0) };
    bool any[HS_MAX_ALLELES];
    memset(any, true, sizeof any);
    for (size_t k = 0; k < HS_NUM_EYE_LOCI; k++) {
        hs_lumped_init(&self.eye_loci[k], self.eyes->loci[k], any, HS_HEALTH_OFF);
    }
    for (int sire = 0; sire < 2; sire++) {
        const hs_parent_t *known = self.parents[sire].known = &mating->parents[sire];
        self.parents[sire].horse = known->horse;
        HS_FOR_EACH_POINTER (const hs_gene_t, gene, genes) {
            self.parents[sire].hidden_at[gene->index] =
                hs_parent_hides(known, gene) ? hs_mixture_find(known->hidden, gene) : SIZE_MAX;
        }
    }
    hs_foal_sample_t *sample = g_new0(hs_foal_sample_t, 1);
    hs_horse_t foal;
    hs_horse_init(&foal, catalogue, false);
    for (size_t rolls = 0, living = 0;
         living < foals && (rolls < ROLLS_FOR_FOAL * foals || living < FEWEST_FOALS);) {
        double conceives = draw_parent(&self, &self.parents[0], &rolls);
        conceives *= draw_parent(&self, &self.parents[1], &rolls);
        if (hs_random_uniform(&self.random) >= conceives || !breed(&self, &foal)) {
            continue;
        }
        sample->foals = (double) ++living;
        sample->wanted += wanted != NULL && hs_rule_holds(wanted, &foal);
        for (size_t k = 0; k < HS_NUM_EYE_LOCI; k++) {
            sample->eyes[k][foal.pairs[self.eyes->loci[k]->index]]++;
        }
    }
    return sample;
}
