#include "analysis/tally/gene_tests.h"

#include "analysis/odds/odds.h"

#include <math.h>

#include "analysis/stats/fit.h"
#include "analysis/tally/partly_read.h"

/* A gene's counts, by whether a horse has two copies or one. */
typedef struct {
    uint64_t *pairs[2]; /* by pair */
    uint64_t horses[2];
    uint64_t single[HS_MAX_ALLELES]; /* by allele: stallions at an X-linked gene */
} split_t;

static bool
is_single(const hs_gene_t *gene, hs_pair_t pair)
{
    return gene->sex_linked && (hs_pair_allele(pair, 0) == gene->placeholder ||
                                hs_pair_allele(pair, 1) == gene->placeholder);
}

static void
count_copies(hs_gene_tests_t *self, split_t *split)
{
    const hs_gene_t *gene = self->count->gene;
    for (size_t i = 0; i < gene->num_pairs; i++) {
        hs_pair_t pair = (hs_pair_t) i;
        uint64_t horses = self->count->pairs[pair];
        bool single = is_single(gene, pair);
        split->pairs[single][pair] = horses;
        split->horses[single] += horses;
        for (int slot = 0; slot < 2; slot++) {
            hs_allele_t allele = hs_pair_allele(pair, slot);
            if (!single || allele != gene->placeholder) {
                self->alleles[allele].copies += horses;
                split->single[allele] += single ? horses : 0;
            }
        }
    }
}

/* A horse's two copies are not independent when homozygotes are too common, so the interval takes
 * the number of independent copies that would give the same variance. */
static double
effective_copies(const hs_gene_tests_t *self, const split_t *split, unsigned allele)
{
    double doubles = 2 * (double) split->horses[0];
    double singles = (double) split->horses[1];
    double paired = (double) (self->alleles[allele].copies - split->single[allele]);
    double inbreeding = 0;
    if (paired > 0 && paired < doubles) {
        double heterozygotes = paired - 2 * (double) split->pairs[0][hs_pair(allele, allele)];
        inbreeding = fmax(0, 1 - heterozygotes / (paired * (1 - paired / doubles)));
    }
    return (doubles + singles) * (doubles + singles) / (doubles * (1 + inbreeding) + singles);
}

static void
estimate_frequencies(hs_gene_tests_t *self, const split_t *split, double confidence)
{
    const hs_gene_t *gene = self->count->gene;
    double all_copies = (double) (2 * split->horses[0] + split->horses[1]);
    for (unsigned a = 0; a < gene->num_alleles; a++) {
        hs_allele_tally_t *allele = &self->alleles[a];
        double copies = effective_copies(self, split, a);
        allele->frequency = (double) allele->copies / all_copies;
        allele->interval = hs_clopper_pearson(allele->frequency * copies, copies, 1 - confidence);
        self->num_seen += allele->copies > 0;
    }
}

static void
expect_by_pairing(hs_gene_tests_t *self, const split_t *split)
{
    const hs_gene_t *gene = self->count->gene;
    for (unsigned a = 0; a < gene->num_alleles; a++) {
        for (unsigned b = 0; b <= a; b++) {
            double first = self->alleles[a].frequency;
            double second = self->alleles[b].frequency;
            /* The placeholder's frequency is 0, so the sum is the real allele's. */
            self->by_pairing[hs_pair(a, b)] =
                is_single(gene, hs_pair(a, b))
                    ? (double) split->horses[1] * (first + second)
                    : (double) split->horses[0] * first * second * (a == b ? 1 : 2);
        }
    }
}

static double
compare_sexes(const hs_gene_tests_t *self, const split_t *split)
{
    size_t commonest = 0;
    for (size_t a = 1; a < self->count->gene->num_alleles; a++) {
        commonest = self->alleles[a].copies > self->alleles[commonest].copies ? a : commonest;
    }
    uint64_t in_stallions = split->single[commonest];
    uint64_t in_mares = self->alleles[commonest].copies - in_stallions;
    return exp(hs_fisher_exact(in_mares, 2 * split->horses[0] - in_mares, in_stallions,
                               split->horses[1] - in_stallions)
                   .log_p);
}

/* Moves each pair's share to the pair that the table's tests would report for it. */
static void
hide_untested(const hs_gene_count_t *count, double *shares)
{
    for (size_t pair = 0; pair < count->gene->num_pairs; pair++) {
        double share = shares[pair];
        shares[pair] = 0;
        shares[hs_pair(count->shown_as[hs_pair_allele((hs_pair_t) pair, 0)],
                       count->shown_as[hs_pair_allele((hs_pair_t) pair, 1)])] += share;
    }
}

/* The numbers of mares and stallions are taken as given, so an X-linked gene is two tests. */
static void
test_pool(hs_gene_tests_t *self, const split_t *split, const hs_tally_request_t *options)
{
    const hs_gene_t *gene = self->count->gene;
    g_autofree double *both = g_new0(double, 2 * gene->num_pairs);
    double *shares[2] = { both, both + gene->num_pairs };
    g_autoptr(hs_odds_t) founders =
        gene->kind == HS_KIND_EYE ? hs_odds_new(options->catalogue, options->pool, 0) : NULL;
    for (int sex = 0; sex < 2; sex++) {
        if (founders != NULL) { /* coat genes may overwrite it */
            hs_odds_pair_shares(founders, gene, sex, shares[sex]);
        } else {
            hs_pool_pair_shares(options->pool, gene, sex, shares[sex]);
        }
    }
    for (size_t pair = 0; !gene->sex_linked && pair < gene->num_pairs; pair++) {
        shares[0][pair] = (shares[0][pair] + shares[1][pair]) / 2;
    }
    hide_untested(self->count, shares[0]);
    self->by_pool = g_new0(double, gene->num_pairs);
    double smallest = 1;
    for (int single = 0; single < 2; single++) {
        g_autofree uint64_t *horses = g_new0(uint64_t, gene->num_pairs);
        g_autofree double *class_shares = g_new0(double, gene->num_pairs);
        for (size_t pair = 0; pair < gene->num_pairs; pair++) {
            horses[pair] = is_single(gene, (hs_pair_t) pair) == single ? self->by_class[pair] : 0;
            class_shares[self->class_of[pair]] += shares[single][pair];
            self->by_pool[pair] += (double) split->horses[single] * shares[single][pair];
            /* A class must not hide a horse that the pool cannot give. */
            smallest = split->pairs[single][pair] > 0 && shares[single][pair] == 0 ? 0 : smallest;
        }
        smallest = fmin(smallest, hs_fit_test(horses, class_shares, gene->num_pairs));
    }
    self->pool_p = fmin(1, smallest * ((split->horses[0] > 0) + (split->horses[1] > 0)));
}

static void
test_gene(hs_gene_tests_t *self, const hs_tally_request_t *options)
{
    const hs_gene_t *gene = self->count->gene;
    g_autofree uint64_t *both = g_new0(uint64_t, 2 * gene->num_pairs);
    split_t split = { .pairs = { both, both + gene->num_pairs } };
    count_copies(self, &split);
    if (self->count->horses > 0) {
        estimate_frequencies(self, &split, options->confidence);
        hs_pair_sample_t genotypes = { gene->num_alleles, split.pairs[0], split.single };
        self->hwe = hs_hardy_weinberg(&genotypes, HS_HWE_MAX_STEPS, options->seed);
        self->pairing_p = self->hwe_p = exp(self->hwe.log_p);
    }
    if (split.horses[0] > 0 && split.horses[1] > 0) {
        self->sexes_p = compare_sexes(self, &split);
    }
    if (self->count->partial > 0) {
        hs_estimate_with_partly_read(self, options->confidence);
        self->hwe_p = isnan(self->classes_p) ? NAN : self->hwe_p;
        self->pairing_p = fmax(self->hwe_p, self->classes_p);
    }
    hs_sort_into_classes(self);
    split.horses[0] += self->partial_in_classes;
    expect_by_pairing(self, &split);
    if (self->count->lacks_sexes && self->num_seen > 1) {
        self->hwe = (hs_hwe_t){ NAN, NAN, NAN, NAN, NAN, false };
        self->pairing_p = self->hwe_p = self->classes_p = self->sexes_p = NAN;
    } else if (options->pool != NULL && !self->count->is_own) {
        test_pool(self, &split, options);
    }
}

/* Whether the pool could have given any other counts, or did not give these. */
static bool
pool_is_tested(const hs_gene_tests_t *self)
{
    for (size_t pair = 0; self->by_pool != NULL && pair < self->count->gene->num_pairs; pair++) {
        if (self->by_pool[pair] != (double) self->count->pairs[pair]) {
            return true;
        }
    }
    return self->by_pool != NULL && self->num_seen > 1;
}

/* A test that could only give 1 is no test, and costs the others nothing. */
static size_t
adjust_together(GArray *genes, GArray *looks, hs_adjustment_t method)
{
    size_t most = 2 * (size_t) genes->len + looks->len, count = 0;
    g_autofree double **places = g_new(double *, most);
    g_autofree double *p_values = g_new(double, most);
    HS_FOR_EACH (hs_look_test_t, test, looks) {
        p_values[count] = test->p;
        places[count++] = &test->adjusted;
    }
    HS_FOR_EACH (hs_gene_tests_t, tests, genes) {
        tests->hwe_adjusted = tests->pairing_p;
        tests->pool_adjusted = tests->pool_p;
        if (tests->num_seen > 1 && !isnan(tests->pairing_p)) {
            p_values[count] = tests->pairing_p;
            places[count++] = &tests->hwe_adjusted;
        }
        if (pool_is_tested(tests)) {
            p_values[count] = tests->pool_p;
            places[count++] = &tests->pool_adjusted;
        }
    }
    hs_adjust_p_values(p_values, count, method);
    for (size_t i = 0; i < count; i++) {
        *places[i] = p_values[i];
    }
    return count;
}

static void
clear_tests(gpointer data)
{
    hs_gene_tests_t *self = data;
    g_free(self->by_pairing);
    g_free(self->by_pool);
    g_free(self->class_of);
    g_free(self->by_class);
}

GArray *
hs_test_genes(const hs_table_counts_t *counts, GArray *looks, const hs_tally_request_t *options,
              hs_progress_t *progress, size_t *num_tests)
{
    GArray *genes = hs_owning_array(hs_gene_tests_t, clear_tests);
    g_array_set_size(genes, (unsigned) counts->num_genes);
#pragma omp parallel for schedule(dynamic)
    for (size_t i = 0; i < counts->num_genes; i++) {
        hs_gene_tests_t *tests = &g_array_index(genes, hs_gene_tests_t, i);
        *tests = (hs_gene_tests_t){
            .count = &counts->genes[i],
            .by_pairing = g_new0(double, counts->genes[i].gene->num_pairs),
            .class_of = g_new0(hs_pair_t, counts->genes[i].gene->num_pairs),
            .by_class = g_new0(uint64_t, counts->genes[i].gene->num_pairs),
            .classes_p = NAN,
            .pairing_p = NAN,
            .hwe = { NAN, NAN, NAN, NAN, NAN, false },
            .hwe_p = NAN,
            .pool_p = NAN,
            .sexes_p = NAN,
        };
        if (tests->count->horses + tests->count->partial > 0) {
            test_gene(tests, options);
        }
        hs_progress_add(progress, 1 / (double) counts->num_genes);
    }
    *num_tests = adjust_together(genes, looks, options->adjustment);
    return genes;
}
