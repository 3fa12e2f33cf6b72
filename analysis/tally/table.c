#include <math.h>

#include "analysis/tally/table_data.h"
#include "analysis/tally/wording.h"

/* A pair that no horse has gets a row only if this many were expected. */
#define WORTH_A_ROW 0.5

typedef struct {
    hs_answer_t *answer;
    const hs_census_t *census;
    const hs_tally_options_t *options;
    const GArray *genes;
    size_t num_tests;
} report_t;

static bool
stands_out(const report_t *self, double adjusted_p)
{
    return adjusted_p < 1 - self->options->confidence;
}

static bool
is_unbalanced(const report_t *self, const hs_gene_tests_t *tests)
{
    return stands_out(self, tests->hwe_adjusted);
}

static bool
is_off_pool(const report_t *self, const hs_gene_tests_t *tests)
{
    return stands_out(self, tests->pool_adjusted);
}

static bool
is_unread(const report_t *self, const hs_gene_tests_t *tests)
{
    (void) self;
    return tests->count->horses == 0;
}

static bool
is_uniform(const report_t *self, const hs_gene_tests_t *tests)
{
    return tests->num_seen == 1 && !is_off_pool(self, tests);
}

/* The keys of the genes that it picks as a list in words, or NULL. */
static char *
list_genes(const report_t *self, bool (*picks)(const report_t *, const hs_gene_tests_t *))
{
    g_autoptr(GPtrArray) keys = g_ptr_array_new();
    for (size_t i = 0; i < self->genes->len; i++) {
        const hs_gene_tests_t *tests = &g_array_index(self->genes, hs_gene_tests_t, i);
        if (picks(self, tests)) {
            g_ptr_array_add(keys, tests->count->gene->key);
        }
    }
    g_ptr_array_add(keys, NULL);
    return keys->len > 1 ? hs_list_text((const char *const *) keys->pdata, "and") : NULL;
}

static void
say_overview(const report_t *self)
{
    const hs_census_t *census = self->census;
    g_autofree char *sexes =
        census->mares + census->stallions == 0
            ? g_strdup("")
            : g_strdup_printf(" (%s mare%s, %s stallion%s)", hs_count_text(census->mares).text,
                              hs_plural(census->mares), hs_count_text(census->stallions).text,
                              hs_plural(census->stallions));
    hs_answer_say(self->answer, "Counted %s horse%s%s at %zu gene%s.",
                  hs_count_text(census->horses).text, hs_plural(census->horses), sexes,
                  census->num_genes, hs_plural(census->num_genes));
    g_autofree char *unbalanced = list_genes(self, is_unbalanced);
    if (unbalanced != NULL) {
        hs_answer_item(
            self->answer,
            "Further from random pairing (Hardy-Weinberg balance) than luck explains: %s.",
            unbalanced);
    } else {
        hs_answer_item(self->answer, "No gene is further from random pairing (Hardy-Weinberg "
                                     "balance) than luck explains.");
    }
    g_autofree char *off_pool = list_genes(self, is_off_pool);
    if (off_pool != NULL) {
        hs_answer_item(self->answer, "Further from the founders of %s than luck explains: %s.",
                       self->options->pool->name, off_pool);
    } else if (self->options->pool != NULL) {
        hs_answer_item(self->answer,
                       "No gene is further from the founders of %s than luck explains.",
                       self->options->pool->name);
    }
}

static void
say_coverage(const report_t *self, const hs_gene_count_t *count)
{
    const hs_census_t *census = self->census;
    uint64_t unread = census->horses - count->horses - count->partial;
    if (count->partial + unread > 0) {
        hs_answer_say(self->answer, "Left out: %s with one allele unread and %s with none read.%s",
                      hs_count_text(count->partial).text, hs_count_text(unread).text,
                      count->partial > 0 ? " If an allele is unread because a dominant one hides "
                                           "it, what follows is biased against the dominant one."
                                         : "");
    }
    if (count->assumed > 0) {
        hs_answer_say(self->answer, "Counted as plain, since the gene is not written: %s.",
                      hs_count_text(count->assumed).text);
    }
    if (memchr(count->untested, true, sizeof count->untested) != NULL) {
        hs_answer_say(self->answer,
                      "The table tests for only some of this gene's alleles, so %s stands for all "
                      "the others.",
                      count->gene->alleles[count->gene->default_allele]);
    }
    if (count->gene->sex_linked && census->mares + census->stallions < census->horses) {
        hs_answer_say(self->answer, "This gene is on the X chromosome, and horses of no stated sex "
                                    "are counted as mares. A 'sex' column would settle it.");
    }
}

static void
show_alleles(const report_t *self, const hs_gene_tests_t *tests)
{
    const hs_gene_t *gene = tests->count->gene;
    g_autofree char *range = g_strdup_printf("%.10g%% range", 100 * self->options->confidence);
    hs_answer_table(self->answer, HS_NAMES("Allele", "Copies", "Share", range));
    for (size_t a = 0; a < gene->num_alleles; a++) {
        const hs_allele_tally_t *allele = &tests->alleles[a];
        if (allele->copies > 0) {
            g_autofree char *interval =
                g_strdup_printf("%s to %s", hs_percent_text(allele->interval.low).text,
                                hs_percent_text(allele->interval.high).text);
            hs_answer_row(self->answer,
                          HS_NAMES(gene->alleles[a], hs_count_text(allele->copies).text,
                                   hs_percent_text(allele->frequency).text, interval));
        }
    }
}

static void
show_pairs(const report_t *self, const hs_gene_tests_t *tests)
{
    const hs_gene_count_t *count = tests->count;
    bool pooled = tests->by_pool != NULL;
    hs_answer_table(self->answer, HS_NAMES("Pair", "Horses", "If paired at random",
                                           pooled ? "From the pool" : NULL));
    for (size_t i = 0; i < count->gene->num_pairs; i++) {
        double by_pool = pooled ? tests->by_pool[i] : 0;
        if (count->pairs[i] > 0 || fmax(tests->by_pairing[i], by_pool) >= WORTH_A_ROW) {
            g_autofree char *pair = hs_gene_pair_text(count->gene, (hs_pair_t) i);
            hs_phrase_t expected = hs_expected_text(by_pool);
            hs_answer_row(self->answer, HS_NAMES(pair, hs_count_text(count->pairs[i]).text,
                                                 hs_expected_text(tests->by_pairing[i]).text,
                                                 pooled ? expected.text : NULL));
        }
    }
}

static const char *
likely_cause(const report_t *self, const hs_gene_tests_t *tests)
{
    const hs_gene_t *gene = tests->count->gene;
    double extra_homozygotes = 0;
    bool lethal = false;
    for (unsigned a = 0; a < gene->num_alleles; a++) {
        hs_pair_t pair = hs_pair(a, a);
        extra_homozygotes += (double) tests->count->pairs[pair] - tests->by_pairing[pair];
        lethal |= tests->by_pairing[pair] >= WORTH_A_ROW && gene->facts[pair].fate != HS_LIVES;
    }
    if (stands_out(self, tests->sexes_p)) {
        return "Mares and stallions differ in their alleles, as the foals of unlike parents do.";
    }
    if (extra_homozygotes > 0) {
        return "Too many horses have two like copies, as with inbreeding, a mix of herds, or "
               "founders whose table weights those pairs.";
    }
    return lethal ? "Too few horses have two like copies, as is to be expected when such a pair is "
                    "lethal."
                  : "Too few horses have two like copies, as in a first cross, or among founders "
                    "whose table favours carriers.";
}

static void
say_verdict(const report_t *self, const char *test, double p, double adjusted, const char *cause)
{
    g_autofree char *corrected =
        adjusted > p ? g_strdup_printf("; corrected, %s", hs_p_value_text(log(adjusted)).text)
                     : g_strdup("");
    bool odd = stands_out(self, adjusted);
    hs_answer_item(self->answer, "%s: %s (%s%s).%s%s", test,
                   odd ? "the gap is hard to put down to luck" : "the gap could be luck",
                   hs_p_value_text(log(p)).text, corrected, odd ? " " : "", odd ? cause : "");
}

static void
say_pool_verdict(const report_t *self, const hs_gene_tests_t *tests)
{
    const hs_gene_count_t *count = tests->count;
    size_t worst = 0;
    double worst_gap = -1;
    for (size_t i = 0; i < count->gene->num_pairs; i++) {
        double gap = fabs((double) count->pairs[i] - tests->by_pool[i]) / sqrt(tests->by_pool[i]);
        if (gap > worst_gap) {
            worst = i;
            worst_gap = gap;
        }
    }
    g_autofree char *pair = hs_gene_pair_text(count->gene, (hs_pair_t) worst);
    if (isinf(worst_gap)) {
        hs_answer_item(self->answer,
                       "Against the pool: it has no %s founder, so these are not all its founders.",
                       pair);
        return;
    }
    g_autofree char *cause = g_strdup_printf(
        "Most of all, there are too %s %s.",
        (double) count->pairs[worst] > tests->by_pool[worst] ? "many" : "few", pair);
    say_verdict(self, "Against the pool", tests->pool_p, tests->pool_adjusted, cause);
}

static void
show_gene(const report_t *self, const hs_gene_tests_t *tests)
{
    const hs_gene_count_t *count = tests->count;
    hs_answer_heading(self->answer, "%s: %s horse%s", count->gene->name,
                      hs_count_text(count->horses).text, hs_plural(count->horses));
    say_coverage(self, count);
    show_alleles(self, tests);
    show_pairs(self, tests);
    if (tests->num_seen > 1) {
        say_verdict(self, "Against random pairing", tests->hwe_p, tests->hwe_adjusted,
                    likely_cause(self, tests));
    }
    if (tests->hwe.sampled) {
        hs_answer_item(
            self->answer,
            "That p-value is estimated from up to %s random tables (seed %" G_GUINT64_FORMAT
            "), so it cannot fall below 1 in that many.",
            hs_count_text(HS_HWE_MAX_DRAWS).text, self->options->seed);
    }
    if (tests->by_pool != NULL) {
        say_pool_verdict(self, tests);
    }
}

static void
say_notes(const report_t *self)
{
    hs_answer_t *answer = self->answer;
    hs_answer_heading(answer, "Notes");
    g_autofree char *uniform = list_genes(self, is_uniform);
    if (uniform != NULL) {
        hs_answer_item(answer, "Only one allele was seen at %s.", uniform);
    }
    g_autofree char *unread = list_genes(self, is_unread);
    if (unread != NULL) {
        hs_answer_item(answer, "No horse has both alleles read at %s.", unread);
    }
    if (self->census->ignored_columns[0] != NULL) {
        g_autofree char *ignored = g_strjoinv(", ", self->census->ignored_columns);
        hs_answer_item(answer, "Columns ignored: %s.", ignored);
    }
    if (self->num_tests > 1) {
        hs_answer_item(answer, "Verdicts are corrected for making %zu tests (%s).", self->num_tests,
                       self->options->adjustment == HS_HOLM ? "Holm" : "Benjamini-Hochberg");
    }
    hs_answer_item(answer, "The tests and ranges take the horses to be independent. Relatives are "
                           "not: a family or a closed stud strays further by luck alone.");
    if (self->options->pool != NULL) {
        hs_answer_item(answer,
                       "A pool describes founders. Their foals can hold pairs that it lacks.%s",
                       self->options->pool->wild
                           ? " In the game, only Feral Mixed horses draw from the wild tables."
                           : "");
    }
}

bool
hs_tally_table(hs_answer_t *answer, const hs_catalogue_t *catalogue, const char *text,
               const char *path, const hs_tally_options_t *options, GPtrArray *findings,
               GError **error)
{
    g_autoptr(hs_census_t) census = hs_census_read(catalogue, text, path, findings, error);
    if (census == NULL) {
        return false;
    }
    size_t num_tests;
    g_autoptr(GArray) genes = hs_test_genes(census, catalogue, options, &num_tests);
    report_t report = { answer, census, options, genes, num_tests };
    say_overview(&report);
    for (size_t i = 0; i < genes->len; i++) {
        const hs_gene_tests_t *tests = &g_array_index(genes, hs_gene_tests_t, i);
        if (!is_unread(&report, tests) && !is_uniform(&report, tests)) {
            show_gene(&report, tests);
        }
    }
    say_notes(&report);
    hs_tally_add_data(answer->data, census, genes, num_tests, options);
    return true;
}
