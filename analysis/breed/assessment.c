#include "analysis/breed/assessment.h"

#include "analysis/odds/associations.h"
#include "analysis/odds/pool_tables.h"
#include "core/catalogue/gene_words.h"
#include "core/horse/body.h"
#include "core/horse/phenotype.h"
#include "core/horse/values.h"
#include "core/pool/off_type.h"

static const hs_chance_t NEVER = { .exact = true };

bool
hs_breed_holds(const hs_assessment_t *self, const hs_gene_t *gene)
{
    bool held = false;
    for (size_t pair = 0; gene->kind != HS_KIND_SEX && pair < gene->num_pairs; pair++) {
        held |= self->founder_shares[gene->index][pair] > 0 &&
                !hs_pair_is_default(gene, (hs_pair_t) pair);
    }
    return held;
}

hs_chance_t
hs_first_foals(const hs_assessment_t *self, const hs_rule_t *rule)
{
    return hs_odds_dies_out(self->foals) ? NEVER : hs_odds_chance(self->foals, rule, NULL);
}

static void
find_genes(hs_assessment_t *self)
{
    const hs_catalogue_t *catalogue = self->catalogue;
    g_autoptr(hs_scenario_t) scenario = hs_scenario_of_pool(catalogue, self->pool, 2, 1, 1);
    scenario->health = self->mode;
    self->living = hs_possible_ever(scenario, 0, false);
    self->conceived = hs_possible_ever(scenario, 0, true);

    self->unknown = hs_unknown_genes(catalogue, self->pool);

    HS_FOR_EACH_POINTER (const hs_gene_t, gene, catalogue->code_order) {
        self->founder_shares[gene->index] = hs_pool_mean_pair_shares(self->pool, gene);
    }
}

static void
feature_clear(void *data)
{
    g_free(((hs_feature_shares_t *) data)->name);
    hs_rule_unref(((hs_feature_shares_t *) data)->rule);
}

/* Takes the name and the rule. */
static void
add_feature(const hs_assessment_t *self, GArray *features, const hs_facet_t *facet,
            const hs_feature_t *feature, char *name, hs_rule_t *rule)
{
    hs_feature_shares_t shares = { facet, feature, .rule = rule };
    shares.name = name;
    shares.founders = hs_odds_chance(self->founders, rule, NULL);
    shares.foals = shares.founders.high == 0 ? hs_first_foals(self, rule) : HS_UNKNOWN_CHANCE;
    shares.is_new = shares.founders.high == 0 && !hs_odds_dies_out(self->foals) &&
                    (shares.foals.probability > 0 || hs_possible_allows(self->living, rule));
    g_array_append_val(features, shares);
}

static char *
lack_name(const hs_facet_t *facet, const hs_feature_shares_t *only)
{
    if (facet->kind == HS_FACET_SIZE) {
        return g_strdup("of ordinary size");
    }
    g_autofree char *words = hs_gene_words(facet->gene);
    if (hs_facet_describes_part(facet)) {
        g_autofree char *part = g_ascii_strdown(facet->gene->part_of->name, -1);
        return g_strdup_printf("%s without %s", part, words);
    }
    return facet->gene->kind == HS_KIND_EYE
               ? g_strconcat("the ordinary ", words, NULL)
               : g_strconcat("a horse without ", only != NULL ? only->name : words, NULL);
}

/* What no horse of the breed can ever be is left out. */
static GArray *
find_features(const hs_assessment_t *self, const GPtrArray *facets)
{
    GArray *features = hs_owning_array(hs_feature_shares_t, feature_clear);
    HS_FOR_EACH_POINTER (const hs_facet_t, facet, facets) {
        size_t first = features->len;
        HS_FOR_EACH (const hs_feature_t, feature, facet->features) {
            if (hs_possible_allows(self->living, feature->rule)) {
                const char *name =
                    hs_feature_name(feature, self->catalogue->eyes, self->living->overwritten);
                add_feature(self, features, facet, feature, g_strdup(name),
                            hs_rule_ref(feature->rule));
            }
        }
        /* A horse without a shade or a birth colour has another colour, which says more. */
        if (features->len > first && facet->kind >= HS_FACET_MARKING) {
            const hs_feature_shares_t *only =
                features->len == first + 1 ? &g_array_index(features, hs_feature_shares_t, first)
                                           : NULL;
            add_feature(self, features, facet, NULL, lack_name(facet, only), hs_facet_none(facet));
        }
    }
    return features;
}

static void
mark_implied(hs_assessment_t *self)
{
    g_autoptr(hs_rule_t) colours = hs_rule_constant(false);
    HS_FOR_EACH (hs_feature_shares_t, shares, self->looks) {
        if (!shares->is_new || shares->foals.probability == 0) {
            continue;
        }
        if (shares->facet->gene == NULL) {
            colours = hs_rule_or(colours, hs_rule_ref(shares->rule));
        } else {
            const hs_gene_t *part = shares->facet->gene->part_of;
            g_autoptr(hs_rule_t) has_part = part != NULL ? hs_rule_shows(part) : NULL;
            shares->implied =
                (part != NULL && hs_odds_chance(self->founders, has_part, NULL).high == 0) ||
                hs_odds_chance(self->foals, colours, shares->rule).probability >= 1 - 1e-12;
        }
    }
}

static void
find_off_types(hs_assessment_t *self)
{
    const hs_catalogue_t *catalogue = self->catalogue;
    g_autoptr(hs_rule_t) founders = hs_pool_rule(self->pool, catalogue, NULL);
    self->off_type_rule =
        hs_unlike_founders(self->facets, founders, self->living->pairs[HS_OF_EITHER]);
    if (self->off_type_rule == NULL) {
        self->off_type = self->later_off_type = HS_UNKNOWN_CHANCE;
        return;
    }
    g_autoptr(hs_odds_t) later =
        hs_odds_new_in_mode(catalogue, self->pool, HS_LATER_GENERATION, self->mode);
    self->off_type = hs_first_foals(self, self->off_type_rule);
    self->later_off_type =
        hs_odds_dies_out(self->foals) ? NEVER : hs_odds_chance(later, self->off_type_rule, NULL);
    g_autoptr(hs_rule_t) sure = hs_rule_ref(self->off_type_rule);
    HS_FOR_EACH_POINTER (const char, key, self->unknown) {
        const hs_gene_t *gene = hs_catalogue_find(catalogue, key);
        sure = hs_rule_and(sure, hs_rule_is(gene, hs_gene_default_pair(gene, false)));
    }
    self->surely_off_type =
        self->unknown->len > 0 ? hs_first_foals(self, sure).low : self->off_type.low;
}

enum { DRAWS = 40000, SIZE_STREAM = 0x53495A45 };

static hs_range_t
strain_sizes(const hs_strain_t *strain, const hs_gene_t *gene)
{
    bool ordinary = hs_strain_origin(strain, gene).table == NULL;
    double baseline = hs_stat_baseline(gene->stat);
    return ordinary ? (hs_range_t){ true, baseline, baseline } : strain->stats[gene->stat];
}

hs_range_t
hs_founders_sizes(const hs_pool_t *pool, const hs_gene_t *size_gene)
{
    hs_range_t all = { true, INFINITY, 0 };
    for (size_t s = 0; s < pool->strains->len; s++) {
        hs_range_t own = strain_sizes(hs_pool_strain(pool, s), size_gene);
        all = (hs_range_t){ all.given && own.given, fmin(all.low, own.low),
                            fmax(all.high, own.high) };
    }
    return all;
}

static bool
is_a_founders_size(const hs_pool_t *pool, const hs_gene_t *gene, double size)
{
    for (size_t s = 0; s < pool->strains->len; s++) {
        hs_range_t own = strain_sizes(hs_pool_strain(pool, s), gene);
        if (own.low <= size && size <= own.high) {
            return true;
        }
    }
    return false;
}

/* What the founders' copies of the allele add to size, in their proportions. */
static GArray *
draw_copies(const hs_pool_t *pool, const hs_gene_t *gene, hs_allele_t allele, hs_random_t *random)
{
    GArray *copies = g_array_new(false, false, sizeof(double));
    HS_FOR_EACH_POINTER (const hs_strain_t, strain, pool->strains) {
        const hs_pair_table_t *table = strain->tables[gene->index];
        const GArray *rows = table != NULL ? hs_table_rows(table, 0) : NULL;
        for (size_t r = 0; rows != NULL && r < rows->len; r++) {
            hs_pair_share_t row = g_array_index(rows, hs_pair_share_t, r);
            unsigned held = allele != gene->default_allele ? hs_pair_copies(row.pair, allele) : 0;
            for (size_t i = 0; held > 0 && (double) i < DRAWS * strain->share * row.share; i++) {
                double deltas[2];
                hs_founder_deltas(gene, row.pair, strain, random, deltas);
                double adds[] = { hs_body_copy(gene, allele, deltas[0]),
                                  hs_body_copy(gene, allele, deltas[1]) };
                g_array_append_vals(copies, &adds[hs_pair_allele(row.pair, 0) != allele], held);
            }
        }
    }
    return g_array_append_vals(copies, &(double){ 0 }, copies->len == 0);
}

/* The share of foals with the pair whose size no founder has, and the sizes of those. */
static hs_estimate_t
share_outside_sizes(const hs_pool_t *pool, const hs_gene_t *gene, hs_pair_t pair, hs_range_t *sizes)
{
    hs_random_t random = hs_random_keyed(1, SIZE_STREAM, pair, 0);
    g_autoptr(GArray) first = draw_copies(pool, gene, hs_pair_allele(pair, 0), &random);
    g_autoptr(GArray) second = draw_copies(pool, gene, hs_pair_allele(pair, 1), &random);
    size_t draws = first->len * second->len == 1 ? 1 : DRAWS, outside = 0;
    *sizes = (hs_range_t){ true, INFINITY, 0 };
    for (size_t i = 0; i < draws; i++) {
        double sum = g_array_index(first, double, hs_random_below(&random, first->len)) +
                     g_array_index(second, double, hs_random_below(&random, second->len));
        double size = hs_body_value(HS_SIZE, 0, 1, 1, sum);
        if (!is_a_founders_size(pool, gene, size)) {
            outside++;
            *sizes = (hs_range_t){ true, fmin(sizes->low, size), fmax(sizes->high, size) };
        }
    }
    /* Draws that all agree are of sizes that lie wholly inside or outside. */
    if (outside % draws == 0) {
        return (hs_estimate_t){ outside > 0, 0 };
    }
    /* The copies are a sample too, whose luck is at most that of as many foals. */
    double copies = MIN(first->len, second->len) > 1 ? MIN(first->len, second->len)
                                                     : MAX(first->len, second->len);
    double worth = 1 / (1.0 / DRAWS + 1 / copies);
    return hs_binomial_estimate((double) outside / DRAWS * worth, worth);
}

static hs_pair_t
pair_of_class(const hs_feature_shares_t *shares)
{
    hs_pair_t pair = 0;
    while (!hs_rule_has_pair(shares->rule, pair)) {
        pair++;
    }
    return pair;
}

static void
find_off_sizes(hs_assessment_t *self)
{
    const GPtrArray *facets = self->catalogue->size_class;
    bool reads[HS_MAX_GENES] = { false };
    g_autoptr(hs_rule_t) no_dwarf = hs_rule_constant(true);
    HS_FOR_EACH_POINTER (const hs_facet_t, facet, facets) {
        reads[facet->gene->index] = true;
        if (facet->gene->kind == HS_KIND_DISORDER) {
            no_dwarf = hs_rule_and(no_dwarf, hs_facet_none(facet));
        }
    }
    g_autoptr(hs_rule_t) founders = hs_pool_rule(self->pool, self->catalogue, reads);
    g_autoptr(hs_rule_t) unlike =
        hs_unlike_founders(facets, founders, self->living->pairs[HS_OF_EITHER]);
    self->off_size = unlike != NULL ? hs_first_foals(self, unlike) : HS_UNKNOWN_CHANCE;
    self->off_sizes = g_array_new(false, false, sizeof(hs_off_size_t));
    HS_FOR_EACH (const hs_feature_shares_t, shares, self->sizes) {
        const hs_gene_t *gene = shares->facet->gene;
        if (!shares->is_new || shares->foals.probability == 0) {
            continue;
        }
        hs_off_size_t kind = { shares, shares->foals, { 0 } };
        if (gene->kind == HS_KIND_BODY_STAT && hs_founders_sizes(self->pool, gene).given) {
            hs_estimate_t outside =
                share_outside_sizes(self->pool, gene, pair_of_class(shares), &kind.sizes);
            g_autoptr(hs_rule_t) only =
                hs_rule_and(hs_rule_ref(no_dwarf), hs_rule_ref(shares->rule));
            double in_class = hs_first_foals(self, only).probability;
            double left = self->off_size.probability - (1 - outside.value) * in_class;
            self->off_size.probability = left < 1e-12 ? 0 : left;
            self->off_size.error = hypot(self->off_size.error, outside.error * in_class);
            kind.share.error =
                hypot(kind.share.error * outside.value, kind.share.probability * outside.error);
            kind.share.probability *= outside.value;
            kind.share.exact &= outside.error == 0;
            self->off_size.exact &= kind.share.exact;
        }
        g_array_append_vals(self->off_sizes, &kind, kind.share.probability > 0);
    }
}

static hs_grade_t
grade_of(double off_type)
{
    return off_type < 0.01  ? HS_NEARLY_TRUE
           : off_type < 0.1 ? HS_MOSTLY_TRUE
           : off_type < 0.5 ? HS_NOT_TRUE
                            : HS_FAR_FROM_TRUE;
}

static void
give_grade(hs_assessment_t *self)
{
    /* A share that lies on a bound must not slip under it by rounding. */
    double worst = fmax(self->off_type.probability, self->later_off_type.probability) + 1e-12;
    self->known_grade = hs_odds_dies_out(self->foals)                          ? HS_NO_FOALS
                        : isnan(worst)                                         ? HS_CANNOT_TELL
                        : self->off_type.high + self->later_off_type.high == 0 ? HS_BREEDS_TRUE
                                                                               : grade_of(worst);
    /* What is not known can only add off-types to the sure ones. */
    bool decided = self->unknown->len == 0 || self->known_grade == HS_NO_FOALS ||
                   grade_of(self->surely_off_type + 1e-12) == HS_FAR_FROM_TRUE;
    self->grade = decided ? self->known_grade : HS_CANNOT_TELL;
}

hs_assessment_t *
hs_assessment_new(const hs_catalogue_t *catalogue, const hs_pool_t *pool, hs_health_mode_t mode)
{
    hs_assessment_t *self = g_new(hs_assessment_t, 1);
    *self = (hs_assessment_t){ .catalogue = catalogue, .pool = pool, .mode = mode };
    self->founders = hs_odds_new_in_mode(catalogue, pool, 0, mode);
    self->foals = hs_odds_new_in_mode(catalogue, pool, 1, mode);
    find_genes(self);
    self->facets = hs_possible_look(self->living);
    self->looks = find_features(self, self->facets);
    self->sizes = find_features(self, catalogue->size_class);
    mark_implied(self);

    find_off_types(self);
    find_off_sizes(self);
    g_autoptr(hs_rule_t) harmed = hs_rule_not(hs_rule_ref(catalogue->healthy));
    self->unhealthy = hs_first_foals(self, harmed);
    self->unhealthy_founders = hs_odds_chance(self->founders, harmed, NULL);
    hs_odds_losses(self->foals, &self->losses);
    self->lost = hs_lost_foals_expected(catalogue, &self->losses);
    give_grade(self);
    return self;
}

void
hs_assessment_free(hs_assessment_t *self)
{
    for (size_t g = 0; g < HS_MAX_GENES; g++) {
        g_free(self->founder_shares[g]);
    }
    g_free(self->living);
    g_free(self->conceived);
    hs_odds_free(self->founders);
    hs_odds_free(self->foals);
    g_ptr_array_unref(self->unknown);

    g_ptr_array_unref(self->facets);
    g_array_unref(self->looks);
    g_array_unref(self->sizes);
    g_array_unref(self->off_sizes);
    hs_lost_foals_clear(&self->lost);
    hs_rule_unref(self->off_type_rule);
    g_free(self);
}
