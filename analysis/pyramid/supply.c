#include "analysis/pyramid/supply.h"

#include "analysis/odds/diagram.h"
#include "analysis/odds/pool_tables.h"
#include "core/ranking.h"

#include <math.h>

/* A plan counts on an allele, or avoids a lethal, if some horse is this likely to have it. */
static const double LIKELY_CARRIER = 0.25;
/* What an aim is charged, beside -log(the chance that the stable has each allele). */
static const double FOR_SCARCITY = 0.02, FOR_LACKING = 100, FOR_LETHAL = 1e4;

bool
hs_supply_feeds(const hs_supply_t *self, const hs_gene_t *gene)
{
    return self->problem->carrots && gene->has_carrot;
}

hs_pair_t
hs_carrot_pair(const hs_gene_t *gene, hs_allele_t allele)
{
    hs_pair_t doubled = hs_pair(allele, allele);
    return gene->effects[doubled].impossible ? hs_pair(allele, gene->default_allele) : doubled;
}

bool
hs_is_lethal_among(const hs_gene_t *gene, unsigned allele, const bool *present,
                   hs_health_mode_t health)
{
    bool kills = false;
    for (unsigned other = 0; other < gene->num_alleles; other++) {
        kills |= present[other] && !hs_gene_is_placeholder(gene, other) &&
                 hs_pair_fate(gene, hs_pair(allele, other), health) != HS_LIVES;
    }
    return kills && present[allele] && !hs_gene_is_placeholder(gene, allele);
}

static double
carrying(const hs_supply_locus_t *locus, size_t breeder, size_t k)
{
    double sum = 0;
    for (size_t other = 0; other < locus->lumped.num_classes; other++) {
        sum += hs_supply_chances(locus, breeder)[hs_pair((unsigned) k, (unsigned) other)];
    }
    return sum;
}

static hs_supply_locus_t
read_locus(const hs_supply_t *self, const hs_gene_t *gene, const GPtrArray *all_tests, bool read)
{
    hs_supply_locus_t locus = { .read = read };
    bool every[HS_MAX_ALLELES];
    for (size_t allele = 0; allele < HS_MAX_ALLELES; allele++) {
        every[allele] = true;
    }
    g_autoptr(GPtrArray) tests = g_ptr_array_new();
    HS_FOR_EACH_POINTER (hs_rule_t, test, all_tests) {
        if (test->gene == gene) {
            g_ptr_array_add(tests, test);
        }
    }
    hs_lumped_init(&locus.lumped, gene, every, self->problem->health);
    hs_lumped_lump(&locus.lumped, tests);
    locus.chances =
        g_new0(double, MAX(self->breeders->len, 1) * hs_lumped_num_pairs(&locus.lumped));
    for (size_t b = 0; b < self->breeders->len; b++) {
        const double *pairs =
            hs_posterior_pairs(self->problem->posterior, hs_supply_place(self, b), gene);
        for (size_t i = 0; i < gene->num_pairs; i++) {
            hs_pair_t pair = (hs_pair_t) i;
            if (pairs[pair] > 0) {
                hs_supply_chances(&locus, b)[hs_lumped_pair_of(&locus.lumped, pair)] += pairs[pair];
                hs_mark_alleles(pair, locus.possible);
            }
            if (pairs[pair] >= HS_RARE_PAIR) {
                hs_mark_alleles(pair, locus.likely);
            }
        }
    }
    return locus;
}

/* The number of breeders that are likely to carry a lethal allele of the gene. */
static double
lethal_carriers(const hs_supply_t *self, const hs_gene_t *gene)
{
    double carriers[HS_MAX_ALLELES] = { 0 }, sum = 0;
    bool present[HS_MAX_ALLELES] = { 0 };
    for (unsigned allele = 0; allele < gene->num_alleles; allele++) {
        HS_FOR_EACH (size_t, place, self->breeders) {
            const double *pairs = hs_posterior_pairs(self->problem->posterior, *place, gene);
            double chance = 0;
            for (unsigned other = 0; other < gene->num_alleles; other++) {
                chance += pairs[hs_pair(allele, other)];
            }
            carriers[allele] += chance >= LIKELY_CARRIER ? chance : 0;
        }
        present[allele] = carriers[allele] > 0;
    }
    for (unsigned allele = 0; allele < gene->num_alleles; allele++) {
        sum +=
            hs_is_lethal_among(gene, allele, present, self->problem->health) ? carriers[allele] : 0;
    }
    return sum;
}

static void
read_loci(hs_supply_t *self)
{
    const hs_catalogue_t *catalogue = self->problem->catalogue;
    bool reads[HS_MAX_GENES] = { 0 };
    hs_rule_genes(self->problem->want->rule, reads);
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) tests = g_ptr_array_new();
    hs_rule_tests(self->problem->want->rule, seen, tests);

    hs_supply_locus_t locus = read_locus(self, catalogue->sex, tests, true);
    g_array_append_val(self->loci, locus);
    g_autoptr(GArray) lethals = hs_ranking_new();
    HS_FOR_EACH_POINTER (const hs_gene_t, gene, catalogue->code_order) {
        if (!reads[gene->index]) {
            hs_ranking_add(lethals, gene->index, lethal_carriers(self, gene));
        } else if (gene != catalogue->sex) {
            locus = read_locus(self, gene, tests, true);
            g_array_append_val(self->loci, locus);
        }
    }
    hs_ranking_sort(lethals);
    HS_FOR_EACH (hs_ranked_t, lethal, lethals) {
        locus = read_locus(self, hs_gene_at(catalogue->genes, lethal->index), tests, false);
        g_array_append_val(self->loci, locus);
    }
}

/* Of the class's alleles, the one that is easiest to come by. */
static hs_allele_t
handiest_allele(const hs_supply_locus_t *locus, size_t k, const hs_pool_t *wild)
{
    const hs_gene_t *gene = locus->lumped.gene;
    hs_allele_t best = locus->lumped.allele_of[k];
    double best_ease = -1;
    for (size_t allele = 0; allele < gene->num_alleles; allele++) {
        if (locus->lumped.class_of[allele] == k) {
            double ease =
                locus->likely[allele] + hs_pool_carriers(wild, gene, (hs_allele_t) allele);
            best = ease > best_ease ? (hs_allele_t) allele : best;
            best_ease = fmax(ease, best_ease);
        }
    }
    return best;
}

static hs_need_t
likeliest_carrier(const hs_supply_t *self, size_t at, hs_allele_t allele)
{
    const hs_supply_locus_t *locus = hs_supply_locus(self, at);
    hs_need_t need = { at, allele, 0, 0 };
    for (size_t b = 0; b < self->breeders->len; b++) {
        double chance = carrying(locus, b, locus->lumped.class_of[allele]);
        if (chance > need.chance + 1e-12) {
            need = (hs_need_t){ at, allele, b, chance };
        }
    }
    return need;
}

/* By pair of classes, how hard it is to come by in a horse of that sex. */
static double *
pair_costs(const hs_supply_t *self, size_t at, bool stallion, const hs_pool_t *wild)
{
    const hs_supply_locus_t *locus = hs_supply_locus(self, at);
    const hs_lumped_locus_t *lumped = &locus->lumped;
    double once[HS_MAX_ALLELES] = { 0 }, each[HS_MAX_ALLELES] = { 0 };
    for (size_t k = 0; k < lumped->num_classes; k++) {
        hs_allele_t allele = handiest_allele(locus, k, wild);
        if (hs_gene_is_placeholder(lumped->gene, allele)) {
            continue;
        }
        double carriers = 0, chance = likeliest_carrier(self, at, allele).chance;
        for (size_t b = 0; b < self->breeders->len; b++) {
            carriers += carrying(locus, b, k);
        }
        each[k] = -FOR_SCARCITY * log((carriers + 0.5) / (self->breeders->len + 1));
        if (!hs_supply_feeds(self, lumped->gene)) {
            once[k] = chance >= LIKELY_CARRIER
                          ? -log(chance)
                          : FOR_LACKING - log(hs_pool_carriers(wild, lumped->gene, allele) + 1e-12);
        }
        if (self->problem->true_breeding &&
            hs_lumped_lives(lumped, hs_pair((unsigned) k, (unsigned) k)) == 0) {
            once[k] += FOR_LETHAL;
        }
    }
    double *costs = g_new0(double, hs_lumped_num_pairs(lumped));
    for (unsigned b = 0; b < lumped->num_classes; b++) {
        for (unsigned a = 0; a <= b; a++) {
            hs_pair_t example = hs_lumped_example(lumped, hs_pair(a, b));
            bool fits = hs_gene_fit_pair(lumped->gene, example, stallion) == example &&
                        hs_lumped_lives(lumped, hs_pair(a, b)) > 0;
            costs[hs_pair(a, b)] =
                fits ? once[a] + (a != b ? once[b] : 0) + each[a] + each[b] : INFINITY;
        }
    }
    return costs;
}

typedef struct {
    const hs_supply_t *supply;
    const hs_decisions_t *decisions;
    GPtrArray *costs; /* by locus */
    double *known;    /* by node: the cost from its level on, or NaN */
} aiming_t;

/* The least cost of the loci from `level` on, with which the node says yes. */
static double
cheapest(aiming_t *self, const hs_decision_t *node, size_t level, hs_pair_t *choice)
{
    if (node == self->decisions->no || level == self->costs->len) {
        return node == self->decisions->no ? INFINITY : 0;
    }
    bool asks = node->level == level;
    if (asks && choice == NULL && !isnan(self->known[node->index])) {
        return self->known[node->index];
    }
    const double *costs = self->costs->pdata[level];
    double best = INFINITY, rest = asks ? 0 : cheapest(self, node, level + 1, NULL);
    size_t num_pairs = hs_lumped_num_pairs(&hs_supply_locus(self->supply, level)->lumped);
    for (size_t pair = 0; pair < num_pairs; pair++) {
        double cost =
            costs[pair] + (asks ? cheapest(self, node->next[pair], level + 1, NULL) : rest);
        if (cost < best - 1e-9) {
            best = cost;
            if (choice != NULL) {
                *choice = (hs_pair_t) pair;
            }
        }
    }
    if (asks) {
        self->known[node->index] = best;
    }
    return best;
}

/* Aims at the cheapest match of that sex if it costs less than `limit`. Returns its cost. */
static double
aim_at(hs_supply_t *self, const hs_decisions_t *decisions, const hs_decision_t *node, bool stallion,
       double limit)
{
    g_autoptr(hs_pool_t) wild = hs_pool_wild(self->problem->catalogue);
    g_autoptr(GPtrArray) costs = g_ptr_array_new_with_free_func(g_free);
    for (size_t at = 0; at < self->loci->len; at++) {
        g_ptr_array_add(costs, pair_costs(self, at, stallion, wild));
    }
    g_autofree double *known = g_new(double, decisions->nodes->len);
    for (size_t i = 0; i < decisions->nodes->len; i++) {
        known[i] = NAN;
    }
    aiming_t aiming = { self, decisions, costs, known };
    double cost = cheapest(&aiming, node, 0, NULL);
    for (size_t at = 0; cost < limit - 1e-9 && at < self->loci->len; at++) {
        hs_supply_locus_t *locus = hs_supply_locus(self, at);
        hs_pair_t pair = 0;
        cheapest(&aiming, node, at, &pair);
        node = node->level == at ? node->next[pair] : node;
        for (int slot = 0; slot < 2; slot++) {
            locus->aim[slot] =
                handiest_allele(locus, hs_lumped_passes(&locus->lumped, pair, slot), wild);
        }
        self->aims_at_stallion = stallion;
    }
    return cost;
}

static hs_aim_t
take_aim(hs_supply_t *self)
{
    hs_decisions_t *decisions = self->decisions = hs_decisions_new(HS_MOST_WISH_WORK);
    HS_FOR_EACH (hs_supply_locus_t, locus, self->loci) {
        hs_add_lumped_level(decisions, &locus->lumped);
    }
    const hs_decision_t *root = self->wish =
        hs_decisions_of_rule(decisions, self->problem->want->rule);
    if (hs_decisions_gave_up(decisions)) {
        return HS_TOO_TANGLED;
    }
    bool both = self->problem->true_breeding;
    double filly = aim_at(self, decisions, root, false, INFINITY);
    double colt = aim_at(self, decisions, root, true, both ? 0 : filly);
    self->can_match[0] = isfinite(filly);
    self->can_match[1] = isfinite(colt);
    double cost = both ? fmax(filly, colt) : fmin(filly, colt);
    if (isinf(cost)) {
        return HS_NOTHING_MATCHES;
    }
    return cost >= FOR_LETHAL ? HS_AIMED_AT_LETHAL : HS_AIMED;
}

static void
rescale(double *chances, size_t count)
{
    double sum = 0;
    for (size_t i = 0; i < count; i++) {
        sum += chances[i];
    }
    for (size_t i = 0; i < count; i++) {
        chances[i] /= sum;
    }
}

/* Whether a breeder has it in every pair that a plan reckons with. */
static bool
is_in_stock(const hs_supply_t *self, const hs_supply_locus_t *locus, hs_allele_t allele)
{
    uint8_t k = locus->lumped.class_of[allele];
    for (size_t b = 0; b < self->breeders->len; b++) {
        bool has = carrying(locus, b, k) > 0.5;
        for (size_t pair = 0; pair < hs_lumped_num_pairs(&locus->lumped); pair++) {
            has &= hs_supply_chances(locus, b)[pair] < HS_RARE_PAIR ||
                   hs_pair_copies((hs_pair_t) pair, k) > 0;
        }
        if (has) {
            return true;
        }
    }
    return false;
}

static void
secure(hs_supply_t *self, size_t at, hs_allele_t allele)
{
    hs_supply_locus_t *locus = hs_supply_locus(self, at);
    hs_need_t need = likeliest_carrier(self, at, allele);
    if (need.chance < LIKELY_CARRIER) {
        g_array_append_val(self->lacking, need);
    } else if (!is_in_stock(self, locus, allele)) {
        g_array_append_val(self->assumed, need);
        double *chances = hs_supply_chances(locus, need.breeder);
        for (size_t pair = 0; pair < hs_lumped_num_pairs(&locus->lumped); pair++) {
            chances[pair] *= hs_pair_copies((hs_pair_t) pair, locus->lumped.class_of[allele]) > 0;
        }
        rescale(chances, hs_lumped_num_pairs(&locus->lumped));
    }
}

static void
drop_rare_pairs(double *chances, size_t count)
{
    double least = 0;
    for (size_t pair = 0; pair < count; pair++) {
        least = fmin(fmax(least, chances[pair]), HS_RARE_PAIR);
    }
    for (size_t pair = 0; pair < count; pair++) {
        chances[pair] *= chances[pair] >= least;
    }
    rescale(chances, count);
}

static void
clear_locus(void *locus)
{
    g_free(((hs_supply_locus_t *) locus)->chances);
}

hs_supply_t *
hs_supply_new(const hs_pyramid_problem_t *problem)
{
    hs_supply_t *self = g_new0(hs_supply_t, 1);
    self->problem = problem;
    self->breeders = g_array_new(false, false, sizeof(size_t));
    self->loci = hs_owning_array(hs_supply_locus_t, clear_locus);
    self->assumed = g_array_new(false, false, sizeof(hs_need_t));
    self->lacking = g_array_new(false, false, sizeof(hs_need_t));
    for (size_t place = 0; place < problem->stable->horses->len; place++) {
        if (hs_evidence_can_breed(problem->posterior->evidence, place)) {
            g_array_append_val(self->breeders, place);
        }
    }
    read_loci(self);
    self->aim = take_aim(self);
    for (size_t at = 1; self->aim <= HS_AIMED_AT_LETHAL && at < self->loci->len; at++) {
        hs_supply_locus_t *locus = hs_supply_locus(self, at);
        if (locus->read && !hs_supply_feeds(self, locus->lumped.gene)) {
            secure(self, at, locus->aim[0]);
            if (locus->aim[1] != locus->aim[0]) {
                secure(self, at, locus->aim[1]);
            }
        }
        for (size_t b = 0; b < self->breeders->len; b++) {
            drop_rare_pairs(hs_supply_chances(locus, b), hs_lumped_num_pairs(&locus->lumped));
        }
    }
    return self;
}

void
hs_supply_free(hs_supply_t *self)
{
    g_array_unref(self->breeders);
    g_array_unref(self->loci);
    g_array_unref(self->assumed);
    g_array_unref(self->lacking);
    hs_decisions_free(self->decisions);
    g_free(self);
}
