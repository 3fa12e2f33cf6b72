#include "analysis/tally/table_data.h"

#include "analysis/tally/partly_read.h"

static void
add_alleles(hs_node_t *map, const hs_gene_tests_t *tests)
{
    const hs_gene_t *gene = tests->count->gene;
    for (size_t a = 0; a < gene->num_alleles && tests->num_seen > 0; a++) {
        bool unused = tests->count->is_own && a == gene->default_allele;
        if (hs_gene_is_placeholder(gene, a) || (unused && tests->alleles[a].copies == 0)) {
            continue;
        }
        hs_node_t *allele = hs_json_map(map, gene->alleles[a]);
        hs_json_count(allele, "copies", tests->alleles[a].copies);
        hs_json_number(allele, "frequency", tests->alleles[a].frequency);
        hs_json_number(allele, "low", tests->alleles[a].interval.low);
        hs_json_number(allele, "high", tests->alleles[a].interval.high);
    }
}

/* By pair, with the fully read horses; or by class, with all. */
static void
add_pairs(hs_node_t *map, const hs_gene_tests_t *tests, bool classes)
{
    const hs_gene_count_t *count = tests->count;
    for (size_t i = 0; i < count->gene->num_pairs; i++) {
        double expected[2] = { 0, 0 };
        for (size_t k = 0; k < (tests->by_pool != NULL ? 2U : 1U); k++) {
            const double *by_pair = k == 0 ? tests->by_pairing : tests->by_pool;
            expected[k] = classes ? hs_class_sum(tests, by_pair, i) : by_pair[i];
        }
        if (expected[0] == 0 && expected[1] == 0) {
            continue;
        }
        g_autofree char *name =
            classes ? hs_class_text(tests, i) : hs_gene_pair_text(count->gene, (hs_pair_t) i);
        hs_node_t *pair = hs_json_map(map, name);
        hs_json_count(pair, "horses", classes ? tests->by_class[i] : count->pairs[i]);
        hs_json_number(pair, "hwe_expected", expected[0]);
        if (tests->by_pool != NULL) {
            hs_json_number(pair, "pool_expected", expected[1]);
        }
    }
}

static void
add_gene(hs_node_t *map, const hs_gene_tests_t *tests, uint64_t all_horses)
{
    const hs_gene_count_t *count = tests->count;
    hs_json_count(map, "horses", count->horses);
    hs_json_count(map, "partly_read", count->partial);
    hs_json_count(map, "unread", all_horses - count->horses - count->partial);
    hs_json_count(map, "assumed_plain", count->assumed);
    hs_json_number(map, "hwe_p", tests->hwe_p);
    hs_json_number(map, "hwe_p_classes", tests->classes_p);
    hs_json_number(map, "hwe_p_adjusted", tests->hwe_adjusted);
    hs_json_bool(map, "hwe_exact", !tests->hwe.sampled);
    hs_json_number(map, "hwe_mid_p", tests->hwe.mid_p);
    hs_json_number(map, "hwe_p_deficit", tests->hwe.p_deficit);
    hs_json_number(map, "hwe_p_excess", tests->hwe.p_excess);
    hs_json_number(map, "sexes_p", tests->sexes_p);
    hs_json_number(map, "pool_p", tests->pool_p);
    hs_json_number(map, "pool_p_adjusted", tests->pool_adjusted);
    add_alleles(hs_json_map(map, "alleles"), tests);
    add_pairs(hs_json_map(map, "pairs"), tests, false);
    if (tests->partial_in_classes > 0) {
        add_pairs(hs_json_map(map, "classes"), tests, true);
    }
}

void
hs_tally_add_data(hs_node_t *data, const hs_table_counts_t *counts, const GArray *genes,
                  size_t num_tests, const hs_tally_request_t *options)
{
    hs_json_count(data, "horses", counts->horses);
    hs_json_count(data, "mares", counts->mares);
    hs_json_count(data, "stallions", counts->stallions);
    hs_json_text(data, "pool", options->pool != NULL ? options->pool->name : NULL);
    hs_json_number(data, "confidence", options->confidence);
    hs_json_count(data, "tests", num_tests);
    hs_json_count(data, "seed", options->seed);
    hs_json_texts(data, "ignored_columns", counts->ignored_columns);
    hs_node_t *by_key = hs_json_map(data, "genes");
    HS_FOR_EACH (const hs_gene_tests_t, tests, genes) {
        add_gene(hs_json_map(by_key, tests->count->gene->key), tests, counts->horses);
    }
}
