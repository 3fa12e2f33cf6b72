#include "analysis/tally/partly_read.h"

#include <math.h>

#include "analysis/stats/fit.h"
#include "analysis/stats/gene_counting.h"
#include "analysis/stats/rmath.h"
#include "core/text/strings.h"

static const hs_partial_t *
partial_at(const hs_gene_count_t *count, size_t place)
{
    return &g_array_index(count->partials, hs_partial_t, place);
}

static bool
could_be(const hs_gene_t *gene, const hs_partial_t *partial, int slot, hs_allele_t allele)
{
    hs_allele_t written = partial->alleles[slot];
    return written == HS_UNREAD ? !hs_gene_is_placeholder(gene, allele)
                                : written == allele || (written == gene->default_allele &&
                                                        hs_alleles_hold(partial->untested, allele));
}

static bool
allows(const hs_gene_t *gene, const hs_partial_t *partial, hs_pair_t pair)
{
    hs_allele_t a = hs_pair_allele(pair, 0), b = hs_pair_allele(pair, 1);
    return (could_be(gene, partial, 0, a) && could_be(gene, partial, 1, b)) ||
           (could_be(gene, partial, 0, b) && could_be(gene, partial, 1, a));
}

/* Horses that may have any pair that `known` allows. Free with g_free. */
static hs_observation_t *
observation_new(const hs_gene_t *gene, const hs_partial_t *known)
{
    hs_observation_t *self = g_malloc(sizeof *self + gene->num_pairs * sizeof *self->options);
    *self = (hs_observation_t){ .horses = (double) known->horses };
    for (size_t i = 0; i < gene->num_pairs; i++) {
        hs_pair_t pair = (hs_pair_t) i;
        if (allows(gene, known, pair)) {
            int first = hs_gene_is_placeholder(gene, hs_pair_allele(pair, 0));
            hs_candidate_pair_t option = { hs_pair_allele(pair, first),
                                           hs_pair_allele(pair, !first) };
            option.b = hs_gene_is_placeholder(gene, (size_t) option.b) ? HS_NO_COPY : option.b;
            self->options[self->num_options++] = option;
        }
    }
    return g_realloc(self, sizeof *self + self->num_options * sizeof *self->options);
}

static GPtrArray *
list_observations(const hs_gene_count_t *count)
{
    GPtrArray *list = g_ptr_array_new_with_free_func(g_free);
    for (size_t i = 0; i < count->gene->num_pairs; i++) {
        hs_pair_t pair = (hs_pair_t) i;
        hs_partial_t whole = { { hs_pair_allele(pair, 0), hs_pair_allele(pair, 1) },
                               .horses = count->pairs[pair] };
        if (whole.horses > 0) {
            g_ptr_array_add(list, observation_new(count->gene, &whole));
        }
    }
    for (size_t i = 0; i < count->partials->len; i++) {
        g_ptr_array_add(list, observation_new(count->gene, partial_at(count, i)));
    }
    return list;
}

/* An allele that no horse shows gets no share: one that some horse does explains as much. */
static void
count_seen_copies(hs_gene_tests_t *self, double *shares)
{
    const hs_gene_count_t *count = self->count;
    for (size_t i = 0; i < count->partials->len; i++) {
        for (int slot = 0; slot < 2; slot++) {
            hs_allele_t allele = partial_at(count, i)->alleles[slot];
            if (allele != HS_UNREAD) {
                self->alleles[allele].copies += partial_at(count, i)->horses;
            }
        }
    }
    self->num_seen = 0;
    for (size_t a = 0; a < count->gene->num_alleles; a++) {
        shares[a] = self->alleles[a].copies > 0;
        self->num_seen += self->alleles[a].copies > 0;
    }
}

void
hs_estimate_with_partly_read(hs_gene_tests_t *self, double confidence)
{
    const hs_gene_t *gene = self->count->gene;
    /* Otherwise the shares explain the classes exactly, and nothing is left over to test. */
    bool testable = self->num_seen > 1;
    g_autoptr(GPtrArray) list = list_observations(self->count);
    hs_observations_t observations = { gene->num_alleles, list };
    double shares[HS_MAX_ALLELES], heterozygous[HS_MAX_ALLELES];
    count_seen_copies(self, shares);
    double likelihood = hs_count_genes(&observations, shares);
    if (testable) {
        double seen = (double) self->num_seen;
        double freedom = seen * (seen - 1) / 2 + (isnan(self->sexes_p) ? 0 : seen - 1);
        double gain = fmax(0, hs_count_pairs(&observations, heterozygous) - likelihood);
        self->classes_p = exp(hs_chi_square_log_tail(2 * gain, freedom));
    }
    double drop = qchisq(1 - confidence, 1, UPPER_TAIL, PLAIN_SCALE) / 2;
    for (size_t a = 0; a < gene->num_alleles; a++) {
        hs_allele_tally_t *allele = &self->alleles[a];
        allele->frequency = shares[a];
        if (allele->copies > 0) {
            /* As for fully read horses, too many homozygotes widen the range. */
            double at_random = 2 * shares[a] * (1 - shares[a]);
            double inbreeding =
                testable && at_random > 0 ? fmax(0, 1 - heterozygous[a] / at_random) : 0;
            allele->interval =
                hs_profile_interval(&observations, shares, (int) a, drop * (1 + inbreeding));
        }
    }
    /* An allele that none shows may hide behind any that one does. */
    double room = 0;
    for (size_t a = 0; a < gene->num_alleles; a++) {
        room = fmax(room, shares[a] - self->alleles[a].interval.low * (shares[a] > 0));
    }
    for (size_t a = 0; a < gene->num_alleles; a++) {
        if (self->alleles[a].copies == 0) {
            self->alleles[a].interval = (hs_interval_t){ 0, room };
        }
    }
}

/* A class goes by its first pair. */
static void
join_pairs(hs_gene_tests_t *self, const hs_partial_t *partial)
{
    const hs_gene_t *gene = self->count->gene;
    g_autofree bool *joined = g_new0(bool, gene->num_pairs);
    size_t first = gene->num_pairs;
    for (size_t pair = 0; pair < gene->num_pairs; pair++) {
        if (allows(gene, partial, (hs_pair_t) pair)) {
            joined[self->class_of[pair]] = true;
            first = MIN(first, self->class_of[pair]);
        }
    }
    for (size_t pair = 0; pair < gene->num_pairs; pair++) {
        self->class_of[pair] =
            joined[self->class_of[pair]] ? (hs_pair_t) first : self->class_of[pair];
    }
}

static size_t
class_of_partial(const hs_gene_tests_t *self, const hs_partial_t *partial)
{
    hs_allele_t known = partial->alleles[0];
    return self
        ->class_of[hs_pair(known, partial->alleles[1] != HS_UNREAD ? partial->alleles[1] : known)];
}

/* As when both A/? and a/? are there. */
static bool
is_one_class(const hs_gene_tests_t *self)
{
    const hs_gene_t *gene = self->count->gene;
    size_t only = class_of_partial(self, partial_at(self->count, 0));
    for (unsigned a = 0; a < gene->num_alleles; a++) {
        if (self->alleles[a].copies > 0 && self->class_of[hs_pair(a, a)] != only) {
            return false;
        }
    }
    return self->num_seen > 1;
}

static void
fill_classes(hs_gene_tests_t *self, bool with_partial)
{
    const hs_gene_count_t *count = self->count;
    for (size_t pair = 0; pair < count->gene->num_pairs; pair++) {
        self->class_of[pair] = (hs_pair_t) pair;
        self->by_class[pair] = 0;
    }
    size_t num_partials = with_partial ? count->partials->len : 0;
    for (size_t i = 0; i < num_partials; i++) {
        join_pairs(self, partial_at(count, i));
    }
    for (size_t i = 0; i < num_partials; i++) {
        self->by_class[class_of_partial(self, partial_at(count, i))] +=
            partial_at(count, i)->horses;
    }
    for (size_t pair = 0; pair < count->gene->num_pairs; pair++) {
        self->by_class[self->class_of[pair]] += count->pairs[pair];
    }
    self->partial_in_classes = with_partial ? count->partial : 0;
}

void
hs_sort_into_classes(hs_gene_tests_t *self)
{
    fill_classes(self, true);
    if (self->count->partial > 0 && self->count->horses > 0 && is_one_class(self)) {
        fill_classes(self, false);
    }
}

char *
hs_class_text(const hs_gene_tests_t *self, size_t class)
{
    const hs_gene_count_t *count = self->count;
    g_autoptr(GPtrArray) texts = g_ptr_array_new_with_free_func(g_free);
    for (size_t i = 0; self->partial_in_classes > 0 && i < count->partials->len; i++) {
        const hs_partial_t *partial = partial_at(count, i);
        g_autofree char *pair = hs_alleles_text(count->gene, partial->alleles);
        g_autofree char *text =
            g_strconcat(pair, hs_alleles_any(partial->untested) ? "*" : "", NULL);
        if (class_of_partial(self, partial) == class) {
            hs_strings_add_once(texts, text);
        }
    }
    g_ptr_array_add(texts, NULL);
    return texts->len > 1 ? g_strjoinv(" or ", (char **) texts->pdata)
                          : hs_gene_pair_text(count->gene, (hs_pair_t) class);
}

double
hs_class_sum(const hs_gene_tests_t *self, const double *by_pair, size_t class)
{
    if (self->partial_in_classes == 0) {
        return by_pair[class];
    }
    double sum = 0;
    for (size_t pair = class; self->class_of[class] == class && pair < self->count->gene->num_pairs;
         pair++) {
        sum += self->class_of[pair] == class ? by_pair[pair] : 0;
    }
    return sum;
}
