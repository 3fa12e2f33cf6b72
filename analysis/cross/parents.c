#include "analysis/cross/parents.h"

#include "analysis/cross/hidden.h"
#include "core/catalogue/rule_search.h"
#include "core/game/game.h"
#include "core/horse/overwriting.h"
#include "core/pool/fitting.h"

#include <string.h>

const char *const hs_parent_names[] = { "dam", "sire" };

static bool
read_known_pairs(hs_parent_t *parent, const hs_catalogue_t *catalogue, const hs_gene_t **hiding,
                 GError **error)
{
    bool stallion = false;
    if (hs_genotype_sex(parent->genotype, catalogue, &stallion) && stallion != parent->stallion) {
        return hs_fail(error, "this is a %s. The dam comes first, then the sire.",
                       stallion ? "stallion" : "mare");
    }
    g_autofree hs_genotype_t *known = g_memdup2(parent->genotype, sizeof(*known));
    for (size_t g = 0; g < catalogue->genes->len; g++) {
        const hs_gene_t *gene = hs_gene_at(catalogue->genes, g);
        if (hs_genotype_hides(known, gene, parent->stallion)) {
            *hiding = gene;
            for (int slot = 0; slot < 2; slot++) {
                known->alleles[g][slot] =
                    hs_pair_allele(hs_gene_default_pair(gene, parent->stallion), slot);
            }
        } else if (known->named[g] && gene->sex_linked && known->alleles[g][1] == HS_UNREAD) {
            known->alleles[g][1] = parent->stallion ? gene->placeholder : gene->default_allele;
        }
    }
    return hs_genotype_horse(known, catalogue, parent->stallion, &parent->horse, error);
}

static bool
read_parent(hs_parent_t *parent, const hs_description_t *given, const hs_catalogue_t *catalogue,
            const hs_pool_t *pool, GPtrArray *findings, GError **error)
{
    const hs_gene_t *hiding = NULL, *lethal = NULL;
    if (!read_known_pairs(parent, catalogue, &hiding, error)) {
        return false;
    }
    if (hs_horse_fate(&parent->horse, catalogue, hs_game_health(catalogue), &lethal) != HS_LIVES) {
        hs_findings_add(findings, HS_WARNING, "lethal-parent", NULL,
                        "the %s's pair at %s is lethal, so such a horse would not live to breed.",
                        hs_parent_names[parent->stallion], lethal->key);
    }
    g_autoptr(hs_pool_t) fitting = NULL;
    if (given->look != NULL) {
        pool = fitting = hs_fitting_pool(pool, catalogue, given, parent->stallion,
                                         hs_game_health(catalogue), &parent->mismatch, error);
        if (fitting == NULL) {
            return false;
        }
    }
    if (!hiding) {
        return true;
    }
    if (!pool) {
        return hs_fail(error,
                       "an allele of %s is unknown. Write both, or add --pool (wild, or the "
                       "horse's breed file) for the odds of what it hides.",
                       hiding->key);
    }
    parent->hidden = hs_hidden_pairs(catalogue, pool, parent->genotype, parent->stallion,
                                     &parent->mismatch, fitting != NULL ? NULL : error);
    if (parent->hidden == NULL && fitting != NULL) {
        return hs_fail(error, HS_TOO_MANY_FIT, pool->name);
    }
    return parent->hidden != NULL;
}

/* Gives the parent the eyes that it must have. Returns the loci at which they are left to chance.
 */
static hs_eye_loci_t
settle_eyes(hs_parent_t *parent, const hs_catalogue_t *catalogue)
{
    const hs_eyes_t *eyes = catalogue->eyes;
    g_autoptr(hs_possible_pairs_t) possible = hs_possible_new(catalogue);
    bool *const *pairs = possible->pairs[HS_OF_EITHER];
    bool hidden[HS_MAX_GENES] = { false };
    HS_FOR_EACH_POINTER (const hs_gene_t, gene, catalogue->code_order) {
        hidden[gene->index] = hs_parent_hides(parent, gene);
        pairs[gene->index][parent->horse.pairs[gene->index]] = !hidden[gene->index];
    }
    for (size_t l = 0; parent->hidden != NULL && l < parent->hidden->num_loci; l++) {
        const hs_lumped_locus_t *locus = &parent->hidden->loci[l];
        for (size_t pair = 0; hidden[locus->gene->index] && pair < hs_lumped_num_pairs(locus);
             pair++) {
            pairs[locus->gene->index][hs_lumped_example(locus, (hs_pair_t) pair)] =
                hs_mixture_marginal(parent->hidden, l, pair) > 0;
        }
    }
    parent->horse.stated_eyes &= (uint8_t) ~hs_eye_loci_among(eyes, hidden);
    hs_eye_loci_t asked = 0;
    bool certain = parent->hidden == NULL;
    for (size_t a = 0; a < eyes->num_askers; a++) {
        if (hs_rule_can_hold(eyes->askers[a].when, pairs)) {
            asked |= eyes->askers[a].loci;
            certain &= eyes->askers[a].num_inputs == 0;
        }
    }
    if (certain) {
        hs_horse_overwrite_eyes(&parent->horse, eyes);
    }
    return certain ? 0 : asked & ~(hs_eye_loci_t) parent->horse.stated_eyes;
}

bool
hs_parent_hides(const hs_parent_t *self, const hs_gene_t *gene)
{
    return self->hidden != NULL && hs_genotype_hides(self->genotype, gene, self->stallion);
}

size_t
hs_parent_num_components(const hs_parent_t *self)
{
    return self->hidden != NULL ? self->hidden->components->len : 1;
}

double
hs_parent_weight(const hs_parent_t *self, size_t component)
{
    return self->hidden != NULL ? hs_mixture_at(self->hidden, component)[0] : 1;
}

static void
mark_alleles(const hs_parent_t *parent, const hs_gene_t *gene, bool *possible)
{
    hs_mark_alleles(parent->horse.pairs[gene->index], possible);
    if (hs_parent_hides(parent, gene)) {
        const hs_lumped_locus_t *locus =
            &parent->hidden->loci[hs_mixture_find(parent->hidden, gene)];
        for (size_t k = 0; k < locus->num_classes; k++) {
            possible[locus->allele_of[k]] = true;
        }
    }
    const GPtrArray *splices = parent->carrots->splices;
    for (size_t c = 0; c < splices->len; c++) {
        const GArray *draws = splices->pdata[c];
        for (size_t i = 0; i < draws->len; i++) {
            if (g_array_index(draws, hs_splice_t, i).gene == gene) {
                hs_mark_alleles(g_array_index(draws, hs_splice_t, i).pair, possible);
            }
        }
    }
}

hs_allele_t
hs_parent_passes(const hs_parent_t *self, const hs_lumped_locus_t *locus, hs_pair_t pair, int slot)
{
    pair = hs_gene_fit_pair(locus->gene, pair, self->stallion);
    hs_transmission_bias_t bias = self->carrots->bias;
    if (bias != HS_PASS_EITHER) {
        /* A plain locus keeps its default allele first, but counts it as declared last. */
        int earlier = locus->gene->kind == HS_KIND_PLAIN && hs_pair_allele(pair, 0) == 0;
        slot = earlier ^ (bias == HS_PASS_LATER);
    }
    /* A stallion passes his one X from both. */
    slot ^= hs_gene_is_placeholder(locus->gene, hs_pair_allele(pair, slot));
    return locus->class_of[hs_pair_allele(pair, slot)];
}

/* Adds what a parent with this pair passes on, `weight` times, to the locus's shares. */
static void
pass_on(const hs_parent_t *parent, const hs_lumped_locus_t *locus, hs_pair_t pair, double weight,
        double *shares)
{
    shares[hs_parent_passes(parent, locus, pair, 0)] += weight / 2;
    shares[hs_parent_passes(parent, locus, pair, 1)] += weight / 2;
}

/* Sets the gametes of one component at one locus, and returns its conception factor there. */
static double
segregate(const hs_parent_t *parent, const hs_lumped_locus_t *locus, size_t component,
          double *shares)
{
    const hs_gene_t *gene = locus->gene;
    if (!hs_parent_hides(parent, gene)) {
        pass_on(parent, locus, parent->horse.pairs[gene->index], 1, shares);
        return gene->effects[parent->horse.pairs[gene->index]].conception;
    }
    size_t l = hs_mixture_find(parent->hidden, gene);
    const hs_lumped_locus_t *source = &parent->hidden->loci[l];
    const double *pairs = hs_mixture_at(parent->hidden, component) + parent->hidden->offsets[l];
    double factor = 0;
    for (size_t pair = 0; pair < hs_lumped_num_pairs(source); pair++) {
        factor += pairs[pair] * hs_lumped_conception(source, (hs_pair_t) pair);
    }
    for (size_t pair = 0; pair < hs_lumped_num_pairs(source); pair++) {
        double weight = pairs[pair] * hs_lumped_conception(source, (hs_pair_t) pair) / factor;
        if (weight > 0) {
            pass_on(parent, locus, hs_lumped_example(source, (hs_pair_t) pair), weight, shares);
        }
    }
    return factor;
}

/* A component for each component of `before` and each gene that the carrot may fall on. */
static hs_mixture_t *
splice_gametes(const hs_parent_t *parent, const hs_mixture_t *before, const GArray *draws)
{
    g_autoptr(hs_mixture_t) after = hs_mixture_new(before->loci, before->num_loci, HS_GAMETES);
    const hs_splice_t *draw = &g_array_index(draws, hs_splice_t, 0);
    for (size_t start = 0, end = 0; start < draws->len; start = end) {
        double chance = 0, shares[HS_MAX_ALLELES] = { 0 };
        for (; end < draws->len && draw[end].gene == draw[start].gene; end++) {
            chance += draw[end].chance;
        }
        size_t l = hs_mixture_find(before, draw[start].gene);
        bool followed = l < before->num_loci;
        for (size_t i = start; followed && i < end; i++) {
            pass_on(parent, &before->loci[l], draw[i].pair, draw[i].chance / chance, shares);
        }
        if ((after->components->len + before->components->len) * hs_mixture_width(after) >
            HS_MAX_MIXTURE) {
            return NULL;
        }
        for (size_t p = 0; p < before->components->len; p++) {
            g_array_append_vals(after->components, hs_mixture_at(before, p), 1);
            double *component = hs_mixture_at(after, after->components->len - 1);
            component[0] *= chance;
            if (followed) {
                memcpy(component + after->offsets[l], shares,
                       before->loci[l].num_classes * sizeof(*shares));
            }
        }
    }
    hs_mixture_merge(after);
    return g_steal_pointer(&after);
}

hs_mixture_t *
hs_parent_gametes(const hs_parent_t *self, const hs_lumped_locus_t *loci, size_t num_loci,
                  double *conceives)
{
    hs_mixture_t *gametes = hs_mixture_new(loci, num_loci, HS_GAMETES);
    for (size_t p = 0; p < hs_parent_num_components(self); p++) {
        double *component = hs_mixture_add(gametes, hs_parent_weight(self, p));
        for (size_t l = 0; l < num_loci; l++) {
            component[0] *= segregate(self, &loci[l], p, component + gametes->offsets[l]);
        }
    }
    *conceives *= hs_mixture_normalise(gametes);
    hs_mixture_merge(gametes);
    const GPtrArray *splices = self->carrots->splices;
    for (size_t c = 0; gametes && c < splices->len; c++) {
        g_autoptr(hs_mixture_t) before = gametes;
        gametes = splice_gametes(self, before, splices->pdata[c]);
    }
    return gametes;
}

bool
hs_mating_init(hs_mating_t *self, const hs_catalogue_t *catalogue,
               const hs_parent_input_t inputs[2], const hs_pool_t *pool, GPtrArray *findings,
               GError **error)
{
    *self = (hs_mating_t){ .conceives = 1 };
    hs_parent_t *parents = self->parents;
    hs_eye_loci_t unsettled = 0;
    for (int sire = 0; sire < 2; sire++) {
        parents[sire].carrots = inputs[sire].carrots;
        parents[sire].stallion = sire;
        parents[sire].genotype = g_memdup2(&inputs[sire].horse->genotype, sizeof(hs_genotype_t));
        if (pool != NULL && !inputs[sire].otherwise_plain) {
            hs_open_omitted_genes(parents[sire].genotype, catalogue);
        }
        if (!read_parent(&parents[sire], inputs[sire].horse, catalogue, pool, findings, error)) {
            g_prefix_error(error, "the %s: ", hs_parent_names[sire]);
            return false;
        }
        unsettled |= settle_eyes(&parents[sire], catalogue);
    }
    size_t num_genes = catalogue->genes->len;
    g_autofree hs_lumped_locus_t *loci = g_new(hs_lumped_locus_t, num_genes);
    for (size_t g = 0; g < num_genes; g++) {
        bool possible[HS_MAX_ALLELES] = { false };
        mark_alleles(&parents[0], hs_gene_at(catalogue->genes, g), possible);
        mark_alleles(&parents[1], hs_gene_at(catalogue->genes, g), possible);
        hs_lumped_init(&loci[g], hs_gene_at(catalogue->genes, g), possible,
                       hs_game_health(catalogue));
    }
    g_autoptr(hs_mixture_t) eggs =
        hs_parent_gametes(&parents[0], loci, num_genes, &self->conceives);
    g_autoptr(hs_mixture_t) sperm =
        hs_parent_gametes(&parents[1], loci, num_genes, &self->conceives);
    if (!eggs || !sperm) {
        return hs_fail(error,
                       "that many gene splice carrots have too many outcomes to work out. "
                       "Feed fewer, %sor simulate them with 'herdsim run'.",
                       pool != NULL ? "leave out --pool, " : "");
    }
    hs_transmission_bias_t bias = inputs[1].carrots->bias;
    self->foals = hs_odds_of_mating(catalogue, g_steal_pointer(&eggs), g_steal_pointer(&sperm),
                                    bias == HS_PASS_EITHER ? 0.5 : bias == HS_PASS_LATER);
    self->foals->unsettled = unsettled;
    return true;
}

void
hs_mating_clear(hs_mating_t *self)
{
    hs_odds_free(self->foals);
    for (int sire = 0; sire < 2; sire++) {
        hs_mixture_unref(self->parents[sire].hidden);
        g_free(self->parents[sire].genotype);
    }
}
