#include "sim/model/labels.h"

static hs_label_t *
add_label(hs_labels_t *self, const char *key, const char *name, const hs_gene_t *gene,
          unsigned item)
{
    hs_label_t label = { g_strconcat(key, ":", name, NULL), gene, item, HS_ROW_HORSES, { -1, -1 } };
    g_array_append_val(self->labels, label);
    return hs_label_at(self, self->labels->len - 1);
}

static bool
is_placeholder(const hs_gene_t *gene, hs_allele_t allele)
{
    return gene->sex_linked && allele == gene->placeholder;
}

static void
add_alleles(hs_labels_t *self, const hs_locus_t *locus)
{
    const hs_gene_t *gene = locus->gene;
    for (unsigned code = 0; code < locus->num_codes; code++) {
        hs_allele_t allele = locus->alleles[code];
        if (!is_placeholder(gene, allele)) {
            add_label(self, gene->key, gene->alleles[allele], gene, allele)->whole =
                gene->sex_linked ? HS_ROW_X_COPIES : HS_ROW_COPIES;
        }
    }
}

/* `first_allele` is the label of the gene's first allele; the next gene's is returned. */
static int32_t
add_pairs(hs_labels_t *self, const hs_locus_t *locus, const bool *living, int32_t first_allele)
{
    const hs_gene_t *gene = locus->gene;
    int32_t allele_labels[HS_MAX_ALLELES];
    for (unsigned code = 0; code < locus->num_codes; code++) {
        allele_labels[code] = is_placeholder(gene, locus->alleles[code]) ? -1 : first_allele++;
    }
    for (unsigned a = 0; a < locus->num_codes; a++) {
        for (unsigned b = a; b < locus->num_codes; b++) {
            hs_pair_t pair = hs_pair(locus->alleles[a], locus->alleles[b]);
            if (!living[pair]) {
                continue;
            }
            if (a == b && allele_labels[a] >= 0) {
                hs_label_at(self, allele_labels[a])->parts[0] = (int32_t) self->labels->len;
            }
            g_autofree char *text = hs_gene_pair_text(gene, pair);
            hs_label_t *label = add_label(self, gene->key, text, gene, pair);
            label->parts[0] = MAX(allele_labels[a], allele_labels[b]);
            label->parts[1] = MIN(allele_labels[a], allele_labels[b]);
            hs_circuit_ask_pair(self->circuit, gene, pair);
        }
    }
    return first_allele;
}

static void
add_outcomes(hs_labels_t *self, const char *key, const hs_gene_t *gene,
             const hs_outcome_t *outcomes, size_t count)
{
    for (unsigned k = 0; k < count; k++) {
        if (hs_possible_allows(self->circuit->possible, outcomes[k].rule)) {
            add_label(self, key, outcomes[k].id, gene, k);
            hs_circuit_ask(self->circuit, outcomes[k].rule);
        }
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
hs_check_probe(const hs_check_t *check, const hs_catalogue_t *catalogue, int probe)
{
    hs_rule_t *among = check->among ? hs_rule_ref(check->among->rule) : hs_rule_constant(true);
    g_autoptr(hs_rule_t) stallion = hs_rule_has(catalogue->sex, catalogue->sex->placeholder);
    bool of_allele = check->ask == HS_CHECK_ALLELE || check->ask == HS_CHECK_LOST;
    if (check->ask == HS_CHECK_HETEROZYGOSITY && check->gene->sex_linked) {
        /* A stallion has one X, so only mares can be heterozygous. */
        among = hs_rule_and(among, hs_rule_not(hs_rule_ref(stallion)));
    }
    switch (probe) {
    case HS_PROBE_STALLIONS:
        return hs_rule_and(among, hs_rule_ref(stallion));
    case HS_PROBE_ONCE:
        return hs_rule_and(among, of_allele              ? hs_rule_has(check->gene, check->allele)
                                  : check->share != NULL ? hs_rule_ref(check->share->rule)
                                                         : heterozygous(check->gene));
    case HS_PROBE_TWICE:
        return hs_rule_and(
            among, of_allele ? hs_rule_is(check->gene, hs_pair(check->allele, check->allele))
                             : hs_rule_constant(false));
    default:
        return among;
    }
}

/* The loci that do not stay default/default. */
static GPtrArray *
counted_loci(const hs_genome_t *genome, bool withhold_eyes)
{
    GPtrArray *loci = g_ptr_array_new();
    const GPtrArray *order = genome->catalogue->code_order;
    for (size_t place = 0; place < order->len; place++) {
        const hs_gene_t *gene = hs_gene_at(order, place);
        const hs_locus_t *locus = &genome->loci[gene->index];
        if (hs_locus_varies(locus) && !(withhold_eyes && gene->kind == HS_KIND_EYE)) {
            g_ptr_array_add(loci, (void *) locus);
        }
    }
    return loci;
}

static void
label_clear(void *data)
{
    g_free(((hs_label_t *) data)->text);
}

void
hs_labels_init(hs_labels_t *self, const hs_scenario_t *scenario, const hs_genome_t *genome,
               const hs_possible_t *living, bool withhold_eyes)
{
    const hs_catalogue_t *catalogue = scenario->catalogue;
    *self = (hs_labels_t){
        .labels = g_array_new(false, false, sizeof(hs_label_t)),
        .circuit = hs_circuit_new(genome, living),
    };
    g_array_set_clear_func(self->labels, label_clear);
    g_autoptr(GPtrArray) loci = counted_loci(genome, withhold_eyes);
    for (size_t i = 0; i < loci->len; i++) {
        add_alleles(self, loci->pdata[i]);
    }

    self->first[HS_PAIRS] = self->labels->len;
    int32_t first_allele = 0;
    for (size_t i = 0; i < loci->len; i++) {
        const hs_locus_t *locus = loci->pdata[i];
        first_allele =
            add_pairs(self, locus, living->pairs[HS_OF_EITHER][locus->gene->index], first_allele);
    }

    self->first[HS_OUTCOMES] = self->labels->len;
    for (size_t i = 0; i < loci->len; i++) {
        const hs_gene_t *gene = ((const hs_locus_t *) loci->pdata[i])->gene;
        add_outcomes(self, gene->key, gene, gene->outcomes, gene->num_outcomes);
    }
    const hs_class_t *classes[] = { &catalogue->base, &catalogue->colour };
    for (size_t i = 0; i < G_N_ELEMENTS(classes); i++) {
        add_outcomes(self, classes[i]->key, NULL, classes[i]->outcomes, classes[i]->num_outcomes);
    }
    for (unsigned i = 0; i < scenario->traits->len; i++) {
        const hs_trait_t *trait = &g_array_index(scenario->traits, hs_trait_t, i);
        add_label(self, "trait", trait->name, NULL, i);
        hs_circuit_ask(self->circuit, trait->selector->rule);
    }
    self->first[HS_NUM_LABEL_KINDS] = self->labels->len;

    self->first_probe_row = HS_FIRST_LABEL_ROW + self->labels->len;
    self->num_rows = self->first_probe_row + HS_NUM_PROBES * scenario->checks->len;
    for (size_t i = 0; i < scenario->checks->len; i++) {
        for (int probe = 0; probe < HS_NUM_PROBES; probe++) {
            g_autoptr(hs_rule_t) rule =
                hs_check_probe(hs_scenario_check(scenario, i), catalogue, probe);
            hs_circuit_ask(self->circuit, rule);
        }
    }
}

void
hs_labels_clear(hs_labels_t *self)
{
    g_clear_pointer(&self->labels, g_array_unref);
    g_clear_pointer(&self->circuit, hs_circuit_free);
}

int
hs_labels_find(const hs_labels_t *self, hs_label_kind_t kind, const char *text)
{
    for (size_t i = self->first[kind]; i < self->first[kind + 1]; i++) {
        if (strcmp(hs_label_at(self, i)->text, text) == 0) {
            return (int) i;
        }
    }
    return -1;
}
