#include <math.h>

#include "analysis/tally/diversity_answer.h"
#include "analysis/tally/partly_read.h"
#include "analysis/tally/table_data.h"
#include "analysis/tally/wording.h"
#include "core/catalogue/eyes.h"
#include "core/game/game.h"

/* A pair that no horse has gets a row only if this many were expected. */
#define WORTH_A_ROW 0.5
/* This much text takes about as long to read as a table's genes may to test. */
#define BYTES_AS_SLOW_AS_TESTS 2e7
/* A file of markers may have hundreds of loci, each with a hundred pairs. */
enum { MOST_OWN_LOCI_IN_BRIEF = 4, BRIEF_PAIRS = 10, MOST_GENES_LISTED = 40 };

typedef struct {
    hs_answer_t *answer;
    const hs_table_counts_t *counts;
    const hs_tally_request_t *options;
    const GArray *genes;
    size_t num_tests;
    hs_health_mode_t health;
    size_t num_own; /* loci that only the file has */
} report_t;

static bool
is_significant(const report_t *self, double adjusted_p)
{
    return adjusted_p < 1 - self->options->confidence;
}

enum {
    UNREAD = 1,
    UNTESTABLE = 2,
    TESTED = 4,
    UNBALANCED = 8,
    OFF_POOL = 16,
    MONOMORPHIC = 32,
    UNSEXED = 64
};

static int
gene_flags(const report_t *self, const hs_gene_tests_t *tests)
{
    if (tests->count->lacks_sexes && tests->num_seen > 1) {
        return UNSEXED;
    }
    bool monomorphic = tests->num_seen == 1 && tests->count->partial == 0;
    return (tests->num_seen == 0      ? UNREAD
            : isnan(tests->pairing_p) ? UNTESTABLE
                                      : TESTED) |
           (is_significant(self, tests->hwe_adjusted) ? UNBALANCED : 0) |
           (is_significant(self, tests->pool_adjusted) ? OFF_POOL
            : monomorphic                              ? MONOMORPHIC
                                                       : 0);
}

/* The keys of the genes with that flag as a list in words, or NULL. */
static char *
list_genes(const report_t *self, int flag)
{
    g_autoptr(GPtrArray) keys = g_ptr_array_new();
    HS_FOR_EACH (const hs_gene_tests_t, tests, self->genes) {
        if (gene_flags(self, tests) & flag) {
            g_ptr_array_add(keys, tests->count->gene->key);
        }
    }
    if (keys->len > MOST_GENES_LISTED && self->num_own > 0) {
        return hs_answer_few_text(self->answer, keys, MOST_GENES_LISTED);
    }
    g_ptr_array_add(keys, NULL);
    return keys->len > 1 ? hs_list_text((const char *const *) keys->pdata, "and") : NULL;
}

static void
say_overview(const report_t *self)
{
    const hs_table_counts_t *counts = self->counts;
    g_autofree char *sexes =
        counts->mares + counts->stallions == 0
            ? g_strdup("")
            : g_strdup_printf(" (%s mare%s, %s stallion%s)", hs_count_text(counts->mares).text,
                              hs_plural(counts->mares), hs_count_text(counts->stallions).text,
                              hs_plural(counts->stallions));
    if (counts->num_genes == 0) {
        hs_answer_say(self->answer, "Counted %s horse%s%s, with %u look%s.",
                      hs_count_text(counts->horses).text, hs_plural(counts->horses), sexes,
                      counts->looks->len, hs_plural(counts->looks->len));
        return;
    }
    hs_answer_say(self->answer, "Counted %s horse%s%s at %zu gene%s.",
                  hs_count_text(counts->horses).text, hs_plural(counts->horses), sexes,
                  counts->num_genes, hs_plural(counts->num_genes));
    g_autofree char *untestable = list_genes(self, UNTESTABLE);
    g_autofree char *tested = list_genes(self, TESTED);
    if (untestable != NULL) {
        hs_answer_item(self->answer,
                       "Too few horses are read in full to test random pairing at %s.", untestable);
    }
    g_autofree char *unsexed = list_genes(self, UNSEXED);
    if (unsexed != NULL) {
        hs_answer_item(self->answer,
                       "Cannot tell at %s, where a stallion has one copy and a mare two. Give each "
                       "horse's sex in a 'sex' column.",
                       unsexed);
    }
    const char *other = untestable != NULL || unsexed != NULL ? "other " : "";
    g_autofree char *unbalanced = list_genes(self, UNBALANCED);
    if (unbalanced != NULL) {
        hs_answer_item(
            self->answer,
            "Further from random pairing (Hardy-Weinberg balance) than luck explains: %s.",
            unbalanced);
    } else if (tested != NULL) {
        hs_answer_item(self->answer,
                       "No %sgene is further from random pairing (Hardy-Weinberg "
                       "balance) than luck explains.",
                       other);
    }
    g_autofree char *off_pool = list_genes(self, OFF_POOL);
    if (off_pool != NULL) {
        hs_answer_item(self->answer, "Further from the founders of %s than luck explains: %s.",
                       self->options->pool->name, off_pool);
    } else if (self->options->pool != NULL &&
               self->num_own + (unsexed != NULL) < counts->num_genes) {
        hs_answer_item(self->answer,
                       "No %sgene is further from the founders of %s than luck explains.",
                       unsexed != NULL ? "other " : "", self->options->pool->name);
    }
    if (self->options->pool != NULL && self->num_own > 0) {
        hs_answer_item(self->answer, "The file's own loci cannot be tested against %s.",
                       self->options->pool->name);
    }
}

static void
say_partly_read(const report_t *self, const hs_gene_tests_t *tests)
{
    const hs_gene_count_t *count = tests->count;
    bool starred = false;
    for (size_t i = 0; i < count->partials->len; i++) {
        starred |= hs_alleles_any(g_array_index(count->partials, hs_partial_t, i).untested);
    }
    hs_answer_say(
        self->answer,
        "Read only in part: %s. The shares are those that best explain all the horses, if "
        "copies pair at random and the partly read are like the others that show the same. %s%s",
        hs_count_text(count->partial).text,
        tests->partial_in_classes > 0 ? "Pairs that they could hold are counted together."
                                      : "The pairs below are those of the other horses.",
        starred && tests->partial_in_classes > 0
            ? " A * marks horses that missed one of the gene's tests."
            : "");
}

static void
say_coverage(const report_t *self, const hs_gene_tests_t *tests)
{
    const hs_table_counts_t *counts = self->counts;
    const hs_gene_count_t *count = tests->count;
    const hs_gene_t *gene = count->gene;
    uint64_t unread = counts->horses - count->horses - count->partial;
    if (unread > 0) {
        hs_answer_say(self->answer, "Left out, with no allele read: %s.",
                      hs_count_text(unread).text);
    }
    if (count->partial > 0) {
        say_partly_read(self, tests);
    }
    if (count->assumed > 0) {
        hs_answer_say(self->answer, "Counted as plain, since the gene is not written: %s.",
                      hs_count_text(count->assumed).text);
    }
    bool as_plain = false;
    for (size_t a = 0; a < gene->num_alleles; a++) {
        as_plain |= count->shown_as[a] != a && count->shown_as[a] == gene->default_allele;
        if (count->shown_as[a] != a && count->shown_as[a] != gene->default_allele) {
            hs_answer_say(self->answer,
                          "%s stands for %s too, which such a test does not tell from it.",
                          gene->alleles[count->shown_as[a]], gene->alleles[a]);
        }
    }
    if (as_plain) {
        hs_answer_say(self->answer,
                      "The table tests for only some of this gene's alleles, so %s stands for all "
                      "the others.",
                      gene->alleles[gene->default_allele]);
    }
    if (count->gene->sex_linked && counts->mares + counts->stallions < counts->horses) {
        hs_answer_say(self->answer, "This gene is on the X chromosome, and horses of no stated sex "
                                    "are counted as mares. A 'sex' column would settle it.");
    }
}

static void
show_alleles(const report_t *self, const hs_gene_tests_t *tests)
{
    const hs_gene_t *gene = tests->count->gene;
    g_autofree char *range = g_strdup_printf("%.10g%% range", 100 * self->options->confidence);
    hs_answer_table(
        self->answer,
        HS_NAMES("Allele", tests->count->partial > 0 ? "Copies seen" : "Copies", "Share", range));
    for (size_t a = 0; a < gene->num_alleles; a++) {
        const hs_allele_tally_t *allele = &tests->alleles[a];
        if (allele->copies > 0) {
            hs_phrase_t interval =
                hs_span_text(allele->interval.low, " to ", allele->interval.high);
            hs_answer_row(self->answer,
                          HS_NAMES(gene->alleles[a], hs_count_text(allele->copies).text,
                                   hs_percent_text(allele->frequency).text, interval.text));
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
        double by_pool = pooled ? hs_class_sum(tests, tests->by_pool, i) : 0;
        double by_pairing = hs_class_sum(tests, tests->by_pairing, i);
        if (tests->by_class[i] > 0 || fmax(by_pairing, by_pool) >= WORTH_A_ROW) {
            g_autofree char *pair = hs_class_text(tests, i);
            hs_phrase_t expected = hs_expected_text(by_pool);
            hs_answer_row(self->answer, HS_NAMES(pair, hs_count_text(tests->by_class[i]).text,
                                                 hs_expected_text(by_pairing).text,
                                                 pooled ? expected.text : NULL));
        }
    }
}

static void
say_what_classes_hold(const report_t *self, const hs_gene_tests_t *tests)
{
    const hs_gene_count_t *count = tests->count;
    g_autoptr(GString) list = g_string_new(NULL);
    for (size_t i = 0; i < count->gene->num_pairs; i++) {
        if (count->pairs[i] > 0 && count->pairs[i] < tests->by_class[tests->class_of[i]]) {
            g_autofree char *pair = hs_gene_pair_text(count->gene, (hs_pair_t) i);
            g_string_append_printf(list, "%s%s %s", list->len > 0 ? ", " : "",
                                   hs_count_text(count->pairs[i]).text, pair);
        }
    }
    if (list->len > 0) {
        hs_answer_item(self->answer, "Read in full, among those counted together: %s.", list->str);
    }
}

static const char *
likely_cause(const report_t *self, const hs_gene_tests_t *tests)
{
    const hs_gene_t *gene = tests->count->gene;
    double extra_homozygotes = 0;
    double fully_read =
        (double) tests->count->horses / (double) (tests->count->horses + tests->partial_in_classes);
    bool lethal = false;
    for (unsigned a = 0; a < gene->num_alleles; a++) {
        hs_pair_t pair = hs_pair(a, a);
        extra_homozygotes +=
            (double) tests->count->pairs[pair] - tests->by_pairing[pair] * fully_read;
        lethal |= tests->by_pairing[pair] >= WORTH_A_ROW &&
                  hs_pair_fate(gene, pair, self->health) != HS_LIVES;
    }
    if (is_significant(self, tests->sexes_p)) {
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
say_significance(const report_t *self, const char *test, double p, double adjusted,
                 const char *cause)
{
    g_autofree char *corrected =
        adjusted > p ? g_strdup_printf("; corrected, %s", hs_p_value_text(log(adjusted)).text)
                     : g_strdup("");
    bool significant = is_significant(self, adjusted);
    hs_answer_item(self->answer, "%s: %s (%s%s).%s%s", test,
                   significant ? "the gap is hard to put down to luck" : "the gap could be luck",
                   hs_p_value_text(log(p)).text, corrected, significant ? " " : "",
                   significant ? cause : "");
}

static void
say_pool_test(const report_t *self, const hs_gene_tests_t *tests)
{
    const hs_gene_count_t *count = tests->count;
    size_t worst = 0;
    double worst_gap = -1;
    bool impossible = false;
    for (size_t i = 0; i < count->gene->num_pairs && !impossible; i++) {
        double expected = hs_class_sum(tests, tests->by_pool, i);
        double gap = fabs((double) tests->by_class[i] - expected) / sqrt(expected);
        impossible = count->pairs[i] > 0 && tests->by_pool[i] == 0;
        if (gap > worst_gap || impossible) {
            worst = i;
            worst_gap = gap;
        }
    }
    g_autofree char *pair = impossible ? hs_gene_pair_text(count->gene, (hs_pair_t) worst)
                                       : hs_class_text(tests, worst);
    if (impossible || isinf(worst_gap)) {
        hs_answer_item(self->answer,
                       "Against the pool: it has no %s founder, so these are not all its founders.",
                       pair);
        return;
    }
    bool many = (double) tests->by_class[worst] > hs_class_sum(tests, tests->by_pool, worst);
    g_autofree char *cause =
        g_strdup_printf("Most of all, there are too %s %s.", many ? "many" : "few", pair);
    say_significance(self, "Against the pool", tests->pool_p, tests->pool_adjusted, cause);
}

static void
show_gene(const report_t *self, const hs_gene_tests_t *tests)
{
    const hs_gene_count_t *count = tests->count;
    uint64_t horses = count->horses + count->partial;
    hs_answer_heading(self->answer, "%s: %s horse%s", count->gene->name, hs_count_text(horses).text,
                      hs_plural(horses));
    say_coverage(self, tests);
    show_alleles(self, tests);
    show_pairs(self, tests);
    if (count->is_own) {
        hs_answer_shorten(self->answer, BRIEF_PAIRS);
    }
    say_what_classes_hold(self, tests);
    if (tests->num_seen > 1 && !isnan(tests->pairing_p)) {
        say_significance(self, "Against random pairing", tests->pairing_p, tests->hwe_adjusted,
                         likely_cause(self, tests));
        if (hs_eye_locus(self->options->catalogue->eyes, tests->count->gene) != 0) {
            hs_answer_item(
                self->answer,
                "Coat genes such as cream and splash overwrite this locus with a matched pair, so "
                "in a herd with those its alleles do not pair at random.");
        }
    }
    if (tests->hwe.sampled) {
        hs_answer_item(
            self->answer,
            "That p-value is estimated from up to %s random tables (seed %" G_GUINT64_FORMAT
            "), so it cannot fall below 1 in that many.",
            hs_count_text(HS_HWE_MAX_DRAWS).text, self->options->seed);
    }
    if (tests->by_pool != NULL) {
        say_pool_test(self, tests);
    }
}

static void
show_genes(const report_t *self)
{
    bool many = self->num_own > MOST_OWN_LOCI_IN_BRIEF;
    HS_FOR_EACH (const hs_gene_tests_t, tests, self->genes) {
        size_t first = self->answer->parts->len;
        if (!(gene_flags(self, tests) & (UNREAD | MONOMORPHIC))) {
            show_gene(self, tests);
        }
        if (many && tests->count->is_own) {
            hs_answer_mark_details(self->answer, first);
        }
    }
}

static void
say_notes(const report_t *self)
{
    hs_answer_t *answer = self->answer;
    hs_answer_heading(answer, "Notes");
    if (self->num_own > MOST_OWN_LOCI_IN_BRIEF) {
        size_t first = answer->parts->len;
        hs_answer_item(answer, "--all gives the alleles and pairs of the file's %zu own loci.",
                       self->num_own);
        hs_answer_mark_brief(answer, first);
    }
    g_autofree char *monomorphic = list_genes(self, MONOMORPHIC);
    if (monomorphic != NULL) {
        hs_answer_item(answer, "Only one allele was seen at %s.", monomorphic);
    }
    g_autofree char *unread = list_genes(self, UNREAD);
    if (unread != NULL) {
        hs_answer_item(answer, "No horse has an allele read at %s.", unread);
    }
    if (self->counts->ignored_columns[0] != NULL) {
        g_autofree char *ignored = g_strjoinv(", ", self->counts->ignored_columns);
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
hs_describe_table(hs_answer_t *answer, const hs_horse_table_t *table,
                  const hs_tally_request_t *options, GError **error)
{
    double bytes = (double) strlen(table->text);
    hs_progress_t reading =
        hs_progress_step(table->options.progress, bytes / (bytes + BYTES_AS_SLOW_AS_TESTS));
    hs_progress_t testing = hs_progress_step(table->options.progress, 0.8 * (1 - reading.share));
    hs_progress_t comparing = hs_progress_step(table->options.progress, 0.2 * (1 - reading.share));
    hs_horse_table_t with_progress = *table;
    with_progress.options.progress = &reading;
    with_progress.needs_groups = true;
    g_autoptr(hs_table_counts_t) counts = hs_table_counts_read(&with_progress, error);
    if (counts == NULL) {
        return false;
    }
    size_t num_tests;
    g_autoptr(GArray) looks = hs_test_looks(counts, table->catalogue, options->pool);
    g_autoptr(GArray) genes = hs_test_genes(counts, looks, options, &testing, &num_tests);
    report_t report = { answer, counts, options, genes, num_tests, hs_game_health(table->catalogue),
                        0 };
    HS_FOR_EACH_OF (const hs_gene_count_t, count, counts->genes, counts->num_genes) {
        report.num_own += count->is_own;
    }
    g_autoptr(hs_table_diversity_t) diversity = hs_table_diversity_new(counts, options, &comparing);
    say_overview(&report);
    hs_say_looks_verdict(answer, looks, options);
    hs_describe_looks(answer, counts, looks, options);
    show_genes(&report);
    hs_describe_table_diversity(answer, diversity, options->confidence);
    say_notes(&report);
    hs_tally_add_data(answer->data, counts, genes, num_tests, options);
    return true;
}
