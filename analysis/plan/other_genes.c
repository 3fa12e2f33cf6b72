#include "analysis/plan/other_genes.h"

#include <math.h>

#include "analysis/odds/associations.h"
#include "analysis/odds/pool_tables.h"
#include "core/game/game.h"

/* -log of the share of other alleles in a large herd, once ties have faded, if the founders differ
 * only at the allele's gene and `other`. */
static double
hazard_beside(const hs_plan_request_t *request, const hs_gene_t *other)
{
    /* Ties between unlinked genes halve in each generation. */
    const uint32_t untied = 8;
    const hs_catalogue_t *catalogue = request->catalogue;
    g_autoptr(hs_pool_t) pool = hs_pool_copy(request->pool);
    HS_FOR_EACH_POINTER (const hs_gene_t, gene, catalogue->genes) {
        if (gene != request->gene && gene != other && gene != catalogue->sex) {
            hs_pool_set_table(pool, gene, NULL);
        }
    }
    g_autoptr(hs_odds_t) odds = hs_odds_new(catalogue, pool, MIN(request->generations, untied));
    hs_chance_t share = hs_odds_allele_share(odds, request->gene, request->allele);
    return share.exact && !hs_odds_dies_out(odds) ? -log1p(-share.probability) : NAN;
}

/* One gene at a time, since the real wild ties too many together for exact odds. */
double
hs_hitchhiking(const hs_plan_request_t *request)
{
    const hs_catalogue_t *catalogue = request->catalogue;
    g_autofree hs_association_t *associations =
        hs_associations_of_pool(catalogue, request->pool, hs_game_health(catalogue));
    double alone = hazard_beside(request, NULL), factor = 1;
    HS_FOR_EACH_POINTER (const hs_gene_t, gene, catalogue->genes) {
        const hs_association_t *other = &associations[gene->index];
        if (other->selected && gene != request->gene &&
            other->block == associations[request->gene->index].block) {
            factor *= hazard_beside(request, gene) / alone;
        }
    }
    return factor;
}

/* The share of matings that give a living foal of that sex. */
static double
fertility(const hs_wf_model_t *model, const hs_gametes_t *eggs, const hs_gametes_t *sperm, int colt)
{
    double sum = 0;
    for (size_t egg = 0; egg < model->locus.num_classes; egg++) {
        for (size_t k = 0; k < model->locus.num_classes; k++) {
            sum += eggs->of[egg] * sperm->of[k] * model->lives[colt].of[model->foal[colt][egg][k]];
        }
    }
    return sum / 4;
}

/* What one gene does to a generation's parents. */
typedef struct {
    double load;     /* the share of matings that fail */
    double variance; /* of a parent's foals, over their mean squared */
    double barren; /* the chance that a given stallion can have no colt or no filly with any mare */
} selection_t;

static selection_t
selection_among(const hs_wf_model_t *model, const hs_pair_weights_t parents[2], double mares)
{
    selection_t selection = { 0 };
    double mean = 0;
    hs_pair_weights_t foals[2] = { 0 };
    for (size_t sire = 0; sire < model->num_pairs; sire++) {
        double barren_mares = 0;
        for (size_t dam = 0; dam < model->num_pairs; dam++) {
            double fillies = fertility(model, &model->passes[dam], &model->passes[sire], 0);
            double colts = fertility(model, &model->passes[dam], &model->passes[sire], 1);
            foals[0].of[dam] += parents[1].of[sire] * (fillies + colts) / 2;
            foals[1].of[sire] += parents[0].of[dam] * (fillies + colts) / 2;
            barren_mares += fillies * colts == 0 ? parents[0].of[dam] : 0;
        }
        mean += parents[1].of[sire] * foals[1].of[sire];
        selection.barren += parents[1].of[sire] * pow(barren_mares, mares);
    }
    for (size_t i = 0; mean > 0 && i < 2 * model->num_pairs; i++) {
        double excess = foals[i % 2].of[i / 2] / mean - 1;
        selection.variance += parents[i % 2].of[i / 2] * excess * excess / 2;
    }
    selection.load = 1 - mean;
    return selection;
}

/* The most by which a gene's selection lowers the log of the factor at another, going by its course
 * in a large herd. */
static double
effect_of(const hs_plan_request_t *request, const hs_husbandry_t *husbandry,
          const hs_wf_model_t *model, const hs_pool_t *founders)
{
    /* With fewer, drift may leave no couple that can have a foal. */
    const uint64_t fewest_mares = 16;
    if (!hs_lumped_is_selected(&model->locus)) {
        return 0;
    }
    hs_pair_weights_t parents[2];
    hs_wf_founders(model, founders, parents);
    double variance = 0, barren = 0, load = 0;
    for (uint32_t generation = 0; generation < request->generations; generation++) {
        selection_t selection = selection_among(model, parents, (double) husbandry->herd.mares);
        variance += selection.variance;
        barren += selection.barren;
        load = fmax(load, selection.load);
        hs_gametes_t gametes[2] = { 0 };
        for (int sex = 0; sex < 2; sex++) {
            hs_wf_add_gametes(model, &parents[sex], &gametes[sex]);
        }
        /* Fresh stock may keep the gene as it was at the start. */
        if (husbandry->fresh == 0 && !hs_wf_foals(model, gametes, parents)) {
            return NAN;
        }
    }
    /* Tilted herds would seldom meet an end that spares the allele until then. */
    if (husbandry->herd.mares < fewest_mares ||
        barren > 1e-5 * fmin(request->chance, 1 - request->chance)) {
        return NAN;
    }
    /* A parent's advantage is halved in each generation after it, so it adds up to twice itself,
     * and four times its variance. */
    double drift = 4 * variance / (request->generations + 2);
    /* Fresh stock breeds less than a herd that has shed its load. */
    double handicap = husbandry->fresh > 0 ? load : 0;
    /* Drift takes a recessive allele, whose share is the root of its load, off that course. */
    return drift + handicap + sqrt(load) / hs_effective_size(husbandry->herd);
}

static bool
is_harmless(const hs_lumped_locus_t *locus, size_t one, size_t other)
{
    hs_pair_t classes = hs_pair((unsigned) one, (unsigned) other);
    return hs_lumped_lives(locus, classes) * hs_lumped_conception(locus, classes) == 1;
}

/* Whether only two copies of one allele, not the default, do harm, as at KIT. Each such allele can
 * then stand for a gene of its own. */
static bool
is_recessive(const hs_lumped_locus_t *locus)
{
    const hs_gene_t *gene = locus->gene;
    bool recessive = !gene->sex_linked && hs_lumped_has(locus, gene->default_allele);
    for (size_t one = 0; one < locus->num_classes; one++) {
        for (size_t other = 0; other < one + (locus->allele_of[one] == gene->default_allele);
             other++) {
            recessive &= is_harmless(locus, one, other);
        }
    }
    return recessive;
}

/* The same effect of such a gene's harmful alleles, but for the one to keep. Adds to `purged` the
 * most that they lose of their share, which the gene's other alleles gain. */
static double
effect_of_alleles(const hs_plan_request_t *request, const hs_husbandry_t *husbandry,
                  const hs_lumped_locus_t *locus, double *purged)
{
    const hs_gene_t *gene = locus->gene;
    if (!is_recessive(locus)) {
        return NAN;
    }
    double shares[HS_MAX_ALLELES], effect = 0, generations = request->generations;
    hs_pool_allele_shares(husbandry->founders, gene, shares);
    for (size_t k = 0; k < locus->num_classes; k++) {
        hs_allele_t allele = locus->allele_of[k];
        if (!is_harmless(locus, k, k) && (gene != request->gene || allele != request->allele)) {
            g_autoptr(hs_wf_model_t) model = hs_wf_model_of_allele(
                request->catalogue, husbandry->founders, locus->mode, gene, allele);
            effect += effect_of(request, husbandry, model, husbandry->founders);
            double inbreeding = generations / (4 * hs_effective_size(husbandry->herd));
            double lost = generations * (shares[allele] + inbreeding);
            *purged += shares[allele] * (husbandry->fresh > 0 ? lost : fmin(lost, 1));
        }
    }
    return effect;
}

static double
effect_of_other_genes(const hs_plan_request_t *request, const hs_husbandry_t *husbandry,
                      const hs_association_t *associations)
{
    double effect = 0, purged = 0;
    HS_FOR_EACH_POINTER (const hs_gene_t, gene, request->catalogue->genes) {
        const hs_lumped_locus_t *locus = &associations[gene->index].locus;
        if (associations[gene->index].selected && gene != request->gene) {
            g_autoptr(hs_wf_model_t) model = hs_wf_model_new(
                request->catalogue, husbandry->founders, locus->mode, gene, &(hs_drift_t){ 0 });
            effect += model != NULL ? effect_of(request, husbandry, model, husbandry->founders)
                                    : effect_of_alleles(request, husbandry, locus, &purged);
        }
    }
    return effect;
}

hs_wf_model_t *
hs_gene_alone(const hs_plan_request_t *request, const hs_husbandry_t *husbandry, double hitchhiking,
              hs_interval_t *factor)
{
    const hs_catalogue_t *catalogue = request->catalogue;
    const hs_gene_t *gene = request->gene;
    hs_health_mode_t mode = hs_game_health(catalogue);
    g_autoptr(hs_pool_t) both = hs_pool_mix(
        (hs_pool_t *[]){ (hs_pool_t *) husbandry->founders, (hs_pool_t *) husbandry->fresh_stock },
        (double[]){ 1, 1 }, 2);
    g_autofree hs_association_t *associations = hs_associations_of_pool(catalogue, both, mode);
    double effect = effect_of_other_genes(request, husbandry, associations), purged = 0;
    g_autoptr(hs_rule_t) carries = hs_rule_has(gene, request->allele);
    hs_drift_t drift = { .traits = &(hs_trait_odds_t){ .rule = carries }, .num_traits = 1 };
    g_autoptr(hs_wf_model_t) model = hs_wf_model_new(catalogue, both, mode, gene, &drift);
    if (model == NULL && request->allele != gene->default_allele && !gene->sex_linked) {
        model = hs_wf_model_of_allele(catalogue, both, mode, gene, request->allele);
        effect += effect_of_alleles(request, husbandry, &associations[gene->index].locus, &purged);
    }
    /* The model has the gene's own selection, but not the end of a herd. */
    if (model == NULL ||
        isnan(effect + hitchhiking + effect_of(request, husbandry, model, husbandry->founders) +
              effect_of(request, husbandry, model, husbandry->fresh_stock))) {
        return NULL;
    }
    /* Drift acts for a few generations before hitchhiking has run its course. Selection on the
     * allele itself, or fresh stock, can make the herd forget all of it. */
    const double lag = 5;
    bool forgets = husbandry->fresh > 0 || hs_lumped_is_selected(&model->locus);
    double least = pow(hitchhiking, forgets ? 0 : fmax(1 - lag / (request->generations + 2), 0));
    *factor = (hs_interval_t){ fmin(least, hitchhiking) * exp(-effect),
                               fmax(least, hitchhiking) * exp(purged) };
    return g_steal_pointer(&model);
}
