#include "sim/model/possible.h"

#include "core/arrays.h"
#include "core/catalogue/facet.h"
#include "core/catalogue/rule_search.h"
#include "sim/scenario/mutations.h"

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

static void
add_founders(hs_possible_pairs_t *self, const hs_herd_t *herd)
{
    for (size_t g = 0; g < self->catalogue->genes->len; g++) {
        const hs_gene_t *gene = hs_gene_at(self->catalogue->genes, g);
        if (herd->pool != NULL) {
            add_drawn(self, herd->pool, gene, false);
            add_drawn(self, herd->pool, gene, true);
        }
        for (size_t i = 0; herd->listed != NULL && i < herd->listed->len; i++) {
            const hs_listed_horse_t *listed = &g_array_index(herd->listed, hs_listed_horse_t, i);
            bool stallion = hs_horse_is_stallion(&listed->horse, self->catalogue);
            if (listed->partly_known == NULL) {
                add(self, gene, hs_gene_fit_pair(gene, listed->horse.pairs[g], stallion), stallion);
            } else if (listed->partly_known->first == i) {
                add_drawn(self, listed->partly_known->pool, gene, stallion);
            }
        }
    }
}

static void
note_request(hs_eye_request_t request, bool certain, bool (*asked)[HS_MAX_ALLELES])
{
    for (size_t k = 0; k < HS_NUM_EYE_LOCI; k++) {
        if (hs_eye_allele(request, k) >= 0) {
            memset(asked[k], 0, certain ? sizeof asked[k] : 0);
            asked[k][hs_eye_allele(request, k)] = true;
        }
    }
}

void
hs_possible_overwrite_eyes(hs_possible_pairs_t *self)
{
    const hs_eyes_t *eyes = self->catalogue->eyes;
    bool asked[HS_NUM_EYE_LOCI][HS_MAX_ALLELES] = { 0 };
    for (const hs_eye_asker_t *asker = eyes->askers; asker < eyes->askers + eyes->num_askers;
         asker++) {
        if (!hs_rule_can_hold(asker->when, self->pairs[HS_OF_EITHER])) {
            continue;
        }
        /* What every horse asks for leaves nothing of earlier requests. */
        g_autoptr(hs_rule_t) silent = hs_rule_not(hs_rule_ref(asker->when));
        bool certain =
            asker->num_inputs == 0 && !hs_rule_can_hold(silent, self->pairs[HS_OF_EITHER]);
        HS_FOR_EACH (const hs_eye_choice_t, choice, asker->choices) {
            note_request(choice->request, certain, asked);
        }
    }
    for (size_t k = 0; k < HS_NUM_EYE_LOCI; k++) {
        const hs_gene_t *gene = eyes->loci[k];
        bool is_asked = memchr(asked[k], true, sizeof asked[k]) != NULL;
        bool *alleles = asked[k];
        for (hs_pair_t pair = 0; pair < gene->num_pairs; pair++) {
            if (self->pairs[HS_OF_EITHER][gene->index][pair]) {
                alleles[hs_pair_allele(pair, 0)] = alleles[hs_pair_allele(pair, 1)] = true;
                self->own_eyes |= (hs_eye_loci_t) !hs_pair_is_default(gene, pair) << k;
            }
        }
        size_t count = 0;
        for (hs_pair_t pair = 0; is_asked && pair < gene->num_pairs; pair++) {
            if (alleles[hs_pair_allele(pair, 0)] && alleles[hs_pair_allele(pair, 1)]) {
                add(self, gene, pair, false);
                add(self, gene, pair, true);
                count++;
            }
        }
        self->overwritten |= (hs_eye_loci_t) (count > 1) << k;
    }
}

void
hs_possible_add_founders(hs_possible_pairs_t *self, const hs_herd_t *herd)
{
    add_founders(self, herd);
    hs_possible_overwrite_eyes(self);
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

/* What the set's alleles can become, in any number of steps. Coat genes may yet write any allele
 * into an eye locus. */
static void
add_named_mutants(hs_allele_set_t *set, const hs_scenario_t *scenario)
{
    HS_FOR_EACH (const hs_mutating_gene_t, entry, scenario->named_mutations->genes) {
        bool *has = set->has[entry->gene->index];
        bool is_eye = hs_eye_locus(scenario->catalogue->eyes, entry->gene) != 0;
        for (bool grew = true; grew;) {
            grew = false;
            HS_FOR_EACH (const hs_mutation_t, mutation, entry->mutations) {
                if (!has[mutation->to] && (is_eye || has[mutation->from])) {
                    grew = has[mutation->to] = true;
                }
            }
        }
    }
}

void
hs_add_new_alleles(hs_allele_set_t *set, const hs_scenario_t *scenario, const hs_herd_t *herd,
                   uint32_t fed)
{
    for (size_t i = 0; scenario->shared_mutation > 0 && i < scenario->mutable_genes->len; i++) {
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
    add_named_mutants(set, scenario);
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
    add_founders(self, herd);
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

static hs_possible_pairs_t *
before_overwriting(const hs_scenario_t *scenario, int herd, bool even_lethal)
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
    add_named_mutants(alleles, scenario);
    for (int colt = 0; scenario->generations > 0 && colt <= 1; colt++) {
        hs_possible_add_foals(self, alleles, alleles, colt, scenario->health, even_lethal);
    }
    return self;
}

hs_possible_pairs_t *
hs_possible_ever(const hs_scenario_t *scenario, int herd, bool even_lethal)
{
    hs_possible_pairs_t *self = before_overwriting(scenario, herd, even_lethal);
    hs_possible_overwrite_eyes(self);
    return self;
}

/* The eye loci that the scenario selects on or asks about. */
static hs_eye_loci_t
eyes_in_question(const hs_scenario_t *scenario)
{
    const hs_eyes_t *eyes = scenario->catalogue->eyes;
    hs_eye_loci_t loci = 0;
    GHashTableIter selectors;
    g_hash_table_iter_init(&selectors, scenario->selectors);
    for (void *selector; g_hash_table_iter_next(&selectors, NULL, &selector);) {
        loci |= hs_eye_loci_read(eyes, ((hs_selector_t *) selector)->rule);
    }
    HS_FOR_EACH (const hs_check_t, check, scenario->checks) {
        loci |= hs_eye_locus(eyes, check->gene) |
                hs_eye_loci_read(eyes, check->share != NULL ? check->share->rule : NULL) |
                hs_eye_loci_read(eyes, check->among != NULL ? check->among->rule : NULL);
    }
    return loci;
}

bool
hs_scenario_follows_eyes(const hs_scenario_t *scenario, const hs_possible_pairs_t *ever)
{
    hs_eye_loci_t wanted = scenario->record_horses ? ever->overwritten
                           : scenario->is_reported ? ever->own_eyes
                                                   : 0;
    return (ever->overwritten & (wanted | eyes_in_question(scenario))) != 0;
}

void
hs_possible_bred(const hs_scenario_t *scenario, hs_possible_pairs_t **conceived,
                 hs_possible_pairs_t **living)
{
    g_autoptr(hs_possible_pairs_t) ever = hs_possible_ever(scenario, HS_ALL_HERDS, true);
    bool follows = hs_scenario_follows_eyes(scenario, ever);
    *conceived = follows || ever->overwritten == 0
                     ? g_steal_pointer(&ever)
                     : before_overwriting(scenario, HS_ALL_HERDS, true);
    *living = (follows ? hs_possible_ever : before_overwriting)(scenario, HS_ALL_HERDS, false);
}

bool
hs_possible_allows(const hs_possible_pairs_t *self, const hs_rule_t *rule)
{
    return hs_rule_can_hold(rule, self->pairs[HS_OF_MARES]) ||
           hs_rule_can_hold(rule, self->pairs[HS_OF_STALLIONS]);
}

GPtrArray *
hs_possible_look(const hs_possible_pairs_t *self)
{
    return hs_look_facets(self->catalogue, self->overwritten & ~self->own_eyes);
}
