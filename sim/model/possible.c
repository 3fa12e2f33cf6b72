#include "sim/model/possible.h"

#include "core/catalogue/eyes.h"
#include "core/catalogue/rule_search.h"

hs_possible_pairs_t *
hs_possible_new(const hs_catalogue_t *catalogue)
{
    const GPtrArray *genes = catalogue->genes;
    size_t size = 0;
    for (size_t g = 0; g < genes->len; g++) {
        size += HS_NUM_HOLDERS * hs_gene_at(genes, g)->num_pairs;
    }
    hs_possible_pairs_t *self = g_malloc0(sizeof *self + size);
    self->catalogue = catalogue;
    for (size_t holders = 0; holders < HS_NUM_HOLDERS; holders++) {
        for (size_t g = 0; g < genes->len; g++) {
            self->pairs[holders][g] = self->block + self->size;
            self->size += hs_gene_at(genes, g)->num_pairs;
        }
    }
    return self;
}

static void
add(hs_possible_pairs_t *self, const hs_gene_t *gene, hs_pair_t pair, bool stallion)
{
    self->pairs[stallion][gene->index][pair] = true;
    self->pairs[HS_OF_EITHER][gene->index][pair] = true;
}

static void
add_drawn(hs_possible_pairs_t *self, const hs_pool_t *pool, const hs_gene_t *gene, bool stallion)
{
    g_autofree double *shares = g_new0(double, gene->num_pairs);
    hs_pool_pair_shares(pool, gene, stallion, shares);
    for (size_t pair = 0; pair < gene->num_pairs; pair++) {
        if (shares[pair] > 0) {
            add(self, gene, (hs_pair_t) pair, stallion);
        }
    }
}

void
hs_possible_add_founders(hs_possible_pairs_t *self, const hs_herd_t *herd)
{
    for (size_t g = 0; g < self->catalogue->genes->len; g++) {
        const hs_gene_t *gene = hs_gene_at(self->catalogue->genes, g);
        if (herd->pool != NULL) {
            add_drawn(self, herd->pool, gene, false);
            add_drawn(self, herd->pool, gene, true);
        }
        for (size_t i = 0; herd->listed != NULL && i < herd->listed->len; i++) {
            const hs_horse_t *horse = &g_array_index(herd->listed, hs_listed_horse_t, i).horse;
            bool stallion = hs_horse_is_stallion(horse, self->catalogue);
            add(self, gene, hs_gene_fit_pair(gene, horse->pairs[g], stallion), stallion);
        }
    }
}

bool
hs_possible_add_foals(hs_possible_pairs_t *self, const hs_allele_set_t *sires,
                      const hs_allele_set_t *dams, bool colt, hs_health_mode_t health,
                      bool even_lethal)
{
    bool every_gene = true;
    HS_FOR_EACH_POINTER (const hs_gene_t, gene, self->catalogue->genes) {
        unsigned placeholder = gene->sex_linked ? gene->placeholder : HS_MAX_ALLELES;
        bool some_pair = false;
        for (unsigned a = 0; a < gene->num_alleles; a++) {
            bool passed = gene->sex_linked && colt ? a == placeholder
                                                   : sires->has[gene->index][a] && a != placeholder;
            for (unsigned b = 0; passed && b < gene->num_alleles; b++) {
                if (dams->has[gene->index][b] && b != placeholder &&
                    (even_lethal || hs_pair_fate(gene, hs_pair(a, b), health) == HS_LIVES)) {
                    add(self, gene, hs_pair(a, b), colt);
                    some_pair = true;
                }
            }
        }
        every_gene &= some_pair;
    }
    return every_gene;
}

static void
add_pair_alleles(hs_allele_set_t *set, const hs_gene_t *gene, hs_pair_t pair)
{
    set->has[gene->index][hs_pair_allele(pair, 0)] = true;
    set->has[gene->index][hs_pair_allele(pair, 1)] = true;
}

void
hs_add_new_alleles(hs_allele_set_t *set, const hs_scenario_t *scenario, const hs_herd_t *herd,
                   uint32_t fed)
{
    for (size_t i = 0; scenario->mutation > 0 && i < scenario->mutable_genes->len; i++) {
        const hs_gene_t *gene = hs_gene_at(scenario->mutable_genes, i);
        for (size_t allele = 0; allele < gene->num_alleles; allele++) {
            set->has[gene->index][allele] |= allele != gene->default_allele;
        }
    }
    while (fed != 0) {
        const GPtrArray *carrots = hs_next_carrots(herd, &fed)->splices;
        HS_FOR_EACH_POINTER (const GArray, splices, carrots) {
            HS_FOR_EACH (const hs_splice_t, splice, splices) {
                add_pair_alleles(set, splice->gene, splice->pair);
            }
        }
    }
}

/* Adds the founders and new alleles of this herd, and of every herd that it takes parents from. */
static void
add_ancestors(hs_possible_pairs_t *self, hs_allele_set_t *alleles, const hs_scenario_t *scenario,
              size_t index, bool *seen)
{
    if (seen[index]) {
        return;
    }
    seen[index] = true;
    const hs_herd_t *herd = hs_scenario_herd(scenario, index);
    hs_possible_add_founders(self, herd);
    hs_add_new_alleles(alleles, scenario, herd, (uint32_t) ((1ULL << herd->feedings->len) - 1));
    HS_FOR_EACH (const hs_regime_t, regime, herd->regimes) {
        add_ancestors(self, alleles, scenario, regime->sires_from, seen);
        add_ancestors(self, alleles, scenario, regime->dams_from, seen);
    }
    for (size_t i = 0; i < herd->migrations->len; i++) {
        add_ancestors(self, alleles, scenario,
                      g_array_index(herd->migrations, hs_migration_t, i).from, seen);
    }
}

hs_possible_pairs_t *
hs_possible_ever(const hs_scenario_t *scenario, int herd, bool even_lethal)
{
    const GPtrArray *genes = scenario->catalogue->genes;
    hs_possible_pairs_t *self = hs_possible_new(scenario->catalogue);
    g_autofree hs_allele_set_t *alleles = g_new0(hs_allele_set_t, 1);
    g_autofree bool *seen = g_new0(bool, scenario->herds->len);
    for (size_t h = 0; h < scenario->herds->len; h++) {
        if (herd == HS_ALL_HERDS || h == (size_t) herd) {
            add_ancestors(self, alleles, scenario, h, seen);
        }
    }
    for (size_t g = 0; g < genes->len; g++) {
        for (size_t pair = 0; pair < hs_gene_at(genes, g)->num_pairs; pair++) {
            if (self->pairs[HS_OF_EITHER][g][pair]) {
                add_pair_alleles(alleles, hs_gene_at(genes, g), (hs_pair_t) pair);
            }
        }
    }
    for (int colt = 0; scenario->generations > 0 && colt <= 1; colt++) {
        hs_possible_add_foals(self, alleles, alleles, colt, scenario->health, even_lethal);
    }
    return self;
}

bool
hs_possible_allows(const hs_possible_pairs_t *self, const hs_rule_t *rule)
{
    return hs_rule_can_hold(rule, self->pairs[HS_OF_MARES]) ||
           hs_rule_can_hold(rule, self->pairs[HS_OF_STALLIONS]);
}

const hs_gene_t *
hs_possible_eye_overwriter(const hs_possible_pairs_t *self)
{
    bool *const *pairs = self->pairs[HS_OF_EITHER];
    for (size_t g = 0; g < self->catalogue->genes->len; g++) {
        const hs_gene_t *gene = hs_gene_at(self->catalogue->genes, g);
        for (size_t pair = 0; gene->kind == HS_KIND_EYE && pair < gene->num_pairs; pair++) {
            if (pairs[g][pair] && pair != hs_gene_default_pair(gene, false)) {
                return hs_eye_overwriter(self->catalogue, pairs);
            }
        }
    }
    return NULL;
}
