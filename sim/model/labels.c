#include "sim/model/labels.h"

#include "sim/model/off_type.h"

static hs_label_t *
add_label(hs_labels_t *self, const char *key, const char *name, const hs_gene_t *gene,
          unsigned item)
{
    hs_label_t label = { g_strconcat(key, ":", name, NULL), gene, item, HS_ROW_HORSES, -1, false };
    g_array_append_val(self->labels, label);
    return hs_label_at(self, self->labels->len - 1);
}

static void
add_alleles(hs_labels_t *self, const hs_locus_t *locus)
{
    const hs_gene_t *gene = locus->gene;
    for (unsigned code = 0; code < locus->num_codes; code++) {
        hs_allele_t allele = locus->alleles[code];
        if (!hs_gene_is_placeholder(gene, allele)) {
            add_label(self, gene->key, gene->alleles[allele], gene, allele)->whole =
                gene->sex_linked ? HS_ROW_X_COPIES : HS_ROW_COPIES;
        }
    }
}

static void
add_term(hs_labels_t *self, size_t label, size_t from_row, bool subtract)
{
    hs_row_term_t term = { (uint32_t) (HS_FIRST_LABEL_ROW + label), (uint32_t) from_row,
                           -(uint32_t) subtract };
    bool scanned =
        from_row >= HS_FIRST_LABEL_ROW && hs_label_at(self, from_row - HS_FIRST_LABEL_ROW)->scanned;
    g_array_append_val(scanned ? self->scanned_terms : self->terms, term);
}

/* A gene's labels of one kind. */
typedef struct {
    size_t first, end;
} label_range_t;

/* One pair is not counted, but is the rest of the herd: the plain one if the others are scanned
 * for, and otherwise a heterozygote, since those take most gates. */
static void
count_pairs(hs_labels_t *self, const hs_locus_t *locus, label_range_t pairs, bool scanned)
{
    const hs_gene_t *gene = locus->gene;
    size_t rest = pairs.first;
    for (size_t k = pairs.first; k < pairs.end; k++) {
        hs_pair_t pair = (hs_pair_t) hs_label_at(self, k)->item;
        if (scanned ? pair == hs_gene_default_pair(gene, false)
                    : hs_pair_allele(pair, 0) != hs_pair_allele(pair, 1)) {
            rest = k;
        }
    }
    add_term(self, rest, HS_ROW_HORSES, false);
    g_autofree uint32_t *rows = scanned ? g_new0(uint32_t, gene->num_pairs) : NULL;
    for (size_t k = pairs.first; k < pairs.end; k++) {
        hs_label_t *label = hs_label_at(self, k);
        if (k == rest) {
            continue;
        }
        label->scanned = scanned;
        if (scanned) {
            rows[label->item] = (uint32_t) (HS_FIRST_LABEL_ROW + k);
        } else {
            hs_circuit_count(self->circuit,
                             hs_circuit_pair(self->circuit, gene, (hs_pair_t) label->item),
                             HS_FIRST_LABEL_ROW + k);
        }
        add_term(self, rest, HS_FIRST_LABEL_ROW + k, true);
    }
    if (scanned) {
        hs_circuit_scan(self->circuit, locus, rows);
    }
}

/* An allele is counted by adding up the pairs that hold it. */
static void
count_alleles(hs_labels_t *self, const hs_gene_t *gene, label_range_t alleles, label_range_t pairs)
{
    g_autofree int32_t *label_of = g_new0(int32_t, gene->num_pairs);
    for (size_t k = pairs.first; k < pairs.end; k++) {
        label_of[hs_label_at(self, k)->item] = (int32_t) k;
    }
    for (size_t a = alleles.first; a < alleles.end; a++) {
        hs_label_t *allele = hs_label_at(self, a);
        for (unsigned other = 0; other < gene->num_alleles; other++) {
            int32_t k = label_of[hs_pair(allele->item, other)];
            for (int copy = 0; k > 0 && copy <= (other == allele->item); copy++) {
                add_term(self, a, HS_FIRST_LABEL_ROW + (size_t) k, false);
            }
            allele->homozygote = k > 0 && other == allele->item ? k : allele->homozygote;
        }
    }
}

static size_t
possible_pairs(const hs_labels_t *self, const hs_gene_t *gene)
{
    size_t count = 0;
    for (size_t pair = 0; pair < gene->num_pairs; pair++) {
        count += self->circuit->possible->pairs[HS_OF_EITHER][gene->index][pair];
    }
    return count;
}

/* Selection can make a rare allele common, and scanning slow. Only in a wide genome is the gain
 * worth that risk. No number in the results depends on the choice. */
static bool
is_wide(const hs_labels_t *self)
{
    enum { MOST_NARROW_PAIRS = 1000 };
    size_t pairs = 0;
    HS_FOR_EACH_POINTER (const hs_locus_t, locus, self->loci) {
        pairs += possible_pairs(self, locus->gene);
    }
    return pairs > MOST_NARROW_PAIRS;
}

static bool
has_few_carriers(const hs_labels_t *self, const hs_scenario_t *scenario, const hs_locus_t *locus)
{
    /* Finding a carrier costs as much as so many pairs' gates do for one horse. */
    const double pairs_for_carrier = 1500;
    const hs_gene_t *gene = locus->gene;
    hs_pair_t plain = hs_gene_default_pair(gene, false);
    bool few = !gene->sex_linked && locus->width > 0 &&
               self->circuit->possible->pairs[HS_OF_EITHER][gene->index][plain];
    double most = (double) possible_pairs(self, gene) / pairs_for_carrier;
    g_autofree double *shares = g_new(double, gene->num_pairs);
    for (size_t h = 0; few && h < scenario->num_herds; h++) {
        const hs_pool_t *pool = hs_herd_drawn_from(hs_scenario_herd(scenario, h));
        if (pool != NULL) {
            hs_pool_pair_shares(pool, gene, false, shares);
            few = 1 - shares[plain] < most;
        }
    }
    return few;
}

static label_range_t
add_pairs(hs_labels_t *self, const hs_locus_t *locus, label_range_t alleles, bool scanned)
{
    const hs_gene_t *gene = locus->gene;
    label_range_t pairs = { self->labels->len, 0 };
    for (unsigned a = 0; a < locus->num_codes; a++) {
        for (unsigned b = a; b < locus->num_codes; b++) {
            hs_pair_t pair = hs_pair(locus->alleles[a], locus->alleles[b]);
            if (self->circuit->possible->pairs[HS_OF_EITHER][gene->index][pair]) {
                g_autofree char *text = hs_gene_pair_text(gene, pair);
                add_label(self, gene->key, text, gene, pair);
            }
        }
    }
    pairs.end = self->labels->len;
    if (pairs.end > pairs.first) {
        count_pairs(self, locus, pairs, scanned);
    }
    count_alleles(self, gene, alleles, pairs);
    return pairs;
}

/* `pairs` are the gene's, if it is a gene's outcome. */
static void
add_outcome(hs_labels_t *self, const char *key, const char *id, const hs_gene_t *gene,
            label_range_t pairs, const hs_rule_t *rule)
{
    size_t label = self->labels->len;
    add_label(self, key, id, gene, 0);
    if (gene == NULL || rule->kind != HS_RULE_PAIRS || rule->gene != gene) {
        hs_signal_t signal = hs_circuit_rule(self->circuit, rule);
        if (signal == HS_ALWAYS) {
            add_term(self, label, HS_ROW_HORSES, false);
        } else {
            hs_circuit_count(self->circuit, signal, HS_FIRST_LABEL_ROW + label);
        }
        return;
    }
    for (size_t k = pairs.first; k < pairs.end; k++) {
        if (hs_rule_has_pair(rule, (hs_pair_t) hs_label_at(self, k)->item)) {
            add_term(self, label, HS_FIRST_LABEL_ROW + k, false);
        }
    }
}

static void
add_outcomes(hs_labels_t *self, hs_memo_page_t *known, const char *key, const hs_gene_t *gene,
             label_range_t pairs, const hs_outcome_t *outcomes, size_t count)
{
    for (size_t k = 0; k < count; k++) {
        if (hs_memo_allows(known, outcomes[k].rule)) {
            add_outcome(self, key, outcomes[k].id, gene, pairs, outcomes[k].rule);
        }
    }
}

/* The look's features beyond its colour, and last the horses whose whole look is no founder's. */
static void
add_look(hs_labels_t *self, hs_memo_page_t *known, const hs_scenario_t *scenario)
{
    g_autoptr(GPtrArray) facets = hs_possible_look(self->circuit->possible);
    HS_FOR_EACH_POINTER (const hs_facet_t, facet, facets) {
        for (size_t k = 0; facet->gene != NULL && k < facet->features->len; k++) {
            const hs_feature_t *feature = hs_feature_at(facet, k);
            if (hs_memo_allows(known, feature->rule)) {
                add_outcome(self, HS_LOOK_KEY, feature->id, NULL, (label_range_t){ 0 },
                            feature->rule);
            }
        }
    }
    const hs_rule_t *off_type = hs_scenario_off_type(scenario, known);
    if (off_type != NULL) {
        add_outcome(self, HS_LOOK_KEY, HS_OFF_TYPE_ID, NULL, (label_range_t){ 0 }, off_type);
    }
}

static hs_rule_t *
heterozygous(const hs_gene_t *gene)
{
    hs_rule_t *same = hs_rule_constant(false);
    for (unsigned allele = 0; allele < gene->num_alleles; allele++) {
        same = hs_rule_or(same, hs_rule_is(gene, hs_pair(allele, allele)));
    }
    return hs_rule_not(same);
}

hs_rule_t *
hs_check_rule(const hs_check_t *check, const hs_catalogue_t *catalogue, int counter)
{
    hs_rule_t *among = check->among ? hs_rule_ref(check->among->rule) : hs_rule_constant(true);
    g_autoptr(hs_rule_t) stallion = hs_rule_stallion(catalogue->sex);
    bool of_allele = check->kind == HS_CHECK_ALLELE || check->kind == HS_CHECK_LOST;
    if (check->kind == HS_CHECK_HETEROZYGOSITY && check->gene->sex_linked) {
        /* A stallion has one X, so only mares can be heterozygous. */
        among = hs_rule_and(among, hs_rule_not(hs_rule_ref(stallion)));
    }
    switch (counter) {
    case HS_COUNTER_STALLIONS:
        return hs_rule_and(among, hs_rule_ref(stallion));
    case HS_COUNTER_ONCE:
        return hs_rule_and(among, of_allele              ? hs_rule_has(check->gene, check->allele)
                                  : check->share != NULL ? hs_rule_ref(check->share->rule)
                                                         : heterozygous(check->gene));
    case HS_COUNTER_TWICE:
        return hs_rule_and(
            among, of_allele ? hs_rule_is(check->gene, hs_pair(check->allele, check->allele))
                             : hs_rule_constant(false));
    default:
        return among;
    }
}

/* The loci that do not stay default/default. */
static GPtrArray *
counted_loci(const hs_genome_t *genome)
{
    GPtrArray *loci = g_ptr_array_new();
    HS_FOR_EACH_POINTER (const hs_gene_t, gene, genome->catalogue->code_order) {
        const hs_locus_t *locus = &genome->loci[gene->index];
        if (hs_locus_varies(locus)) {
            g_ptr_array_add(loci, (void *) locus);
        }
    }
    return loci;
}

static int
by_source(const void *a, const void *b)
{
    uint32_t first = ((const hs_row_term_t *) a)->from, second = ((const hs_row_term_t *) b)->from;
    return (first > second) - (first < second);
}

static void
index_rows(hs_labels_t *self)
{
    self->first_term = g_new0(uint32_t, self->num_rows + 1);
    self->scanned = g_new0(uint64_t, hs_row_words(self));
    self->always = g_new0(uint64_t, hs_row_words(self));
    g_array_sort(self->scanned_terms, by_source);
    HS_FOR_EACH (const hs_row_term_t, term, self->scanned_terms) {
        self->first_term[term->from + 1]++;
        hs_mark_row(self->scanned, term->from);
    }
    for (size_t row = 0; row < self->num_rows; row++) {
        self->first_term[row + 1] += self->first_term[row];
    }
    HS_FOR_EACH (const hs_row_term_t, term, self->terms) {
        hs_mark_row(self->always, term->row);
    }
    HS_FOR_EACH (const hs_gate_t, counter, self->circuit->counters) {
        hs_mark_row(self->always, counter->out.plane);
    }
    HS_FOR_EACH (const hs_bit_counters_t, word, self->circuit->bit_counters) {
        HS_FOR_EACH_OF (const hs_bit_counter_t, counter, word->counters, word->count) {
            hs_mark_row(self->always, counter->row);
        }
    }
}

static void
label_clear(void *data)
{
    g_free(((hs_label_t *) data)->text);
}

void
hs_labels_init(hs_labels_t *self, const hs_scenario_t *scenario, const hs_genome_t *genome,
               const hs_possible_pairs_t *living, hs_memo_t *memo)
{
    const hs_catalogue_t *catalogue = scenario->catalogue;
    *self = (hs_labels_t){
        .labels = g_array_new(false, false, sizeof(hs_label_t)),
        .circuit = hs_circuit_new(genome, living),
        .terms = g_array_new(false, false, sizeof(hs_row_term_t)),
        .scanned_terms = g_array_new(false, false, sizeof(hs_row_term_t)),
    };
    g_array_set_clear_func(self->labels, label_clear);
    const GPtrArray *loci = self->loci = counted_loci(genome);
    g_autofree label_range_t *ranges = g_new(label_range_t, loci->len);
    for (size_t i = 0; i < loci->len; i++) {
        ranges[i].first = self->labels->len;
        add_alleles(self, loci->pdata[i]);
        ranges[i].end = self->labels->len;
    }

    self->first[HS_PAIRS] = self->labels->len;
    bool wide = is_wide(self);
    for (size_t i = 0; i < loci->len; i++) {
        ranges[i] = add_pairs(self, loci->pdata[i], ranges[i],
                              wide && has_few_carriers(self, scenario, loci->pdata[i]));
    }

    self->first[HS_OUTCOMES] = self->labels->len;
    hs_memo_page_t *known = hs_memo_page(memo, living);
    for (size_t i = 0; i < loci->len; i++) {
        const hs_gene_t *gene = ((const hs_locus_t *) loci->pdata[i])->gene;
        add_outcomes(self, known, gene->key, gene, ranges[i], gene->outcomes, gene->num_outcomes);
    }
    const hs_classification_t *classes[] = { &catalogue->base, &catalogue->colour };
    for (size_t i = 0; i < G_N_ELEMENTS(classes); i++) {
        add_outcomes(self, known, classes[i]->key, NULL, (label_range_t){ 0 }, classes[i]->outcomes,
                     classes[i]->num_outcomes);
    }
    if (scenario->is_reported) {
        add_look(self, known, scenario);
    }
    HS_FOR_EACH (const hs_trait_t, trait, scenario->traits) {
        add_outcome(self, "trait", trait->name, NULL, (label_range_t){ 0 }, trait->selector->rule);
    }
    self->first[HS_NUM_LABEL_KINDS] = self->labels->len;

    self->first_counter_row = HS_FIRST_LABEL_ROW + self->labels->len;
    self->num_rows = self->first_counter_row + HS_CHECK_COUNTERS * scenario->checks->len;
    for (size_t i = 0; i < scenario->checks->len; i++) {
        for (int counter = 0; counter < HS_CHECK_COUNTERS; counter++) {
            g_autoptr(hs_rule_t) rule =
                hs_check_rule(hs_scenario_check(scenario, i), catalogue, counter);
            hs_circuit_count(self->circuit, hs_circuit_rule(self->circuit, rule),
                             self->first_counter_row + HS_CHECK_COUNTERS * i + counter);
        }
    }
    hs_circuit_finish(self->circuit);
    index_rows(self);
}

void
hs_labels_clear(hs_labels_t *self)
{
    g_clear_pointer(&self->labels, g_array_unref);
    g_clear_pointer(&self->loci, g_ptr_array_unref);
    g_clear_pointer(&self->circuit, hs_circuit_free);
    g_clear_pointer(&self->terms, g_array_unref);
    g_clear_pointer(&self->scanned_terms, g_array_unref);
    g_free(self->first_term);
    g_free(self->scanned);
    g_free(self->always);
}
