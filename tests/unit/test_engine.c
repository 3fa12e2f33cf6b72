/* The packed engine against the plain one-horse path. */
#include "analysis/checks/self_test.h"
#include "core/horse/epigenome.h"
#include "core/horse/phenotype.h"
#include "sim/breed/generation.h"
#include "sim/model/off_type.h"
#include "sim/run/shard.h"
#include "tests/support/catalogue_fixture.h"
#include "tests/support/study.h"

/* Every pair of every gene equally often, so that every outcome turns up. */
static void
draw_all_pairs(const hs_catalogue_t *catalogue, hs_pool_t *pool, bool eyes_only)
{
    for (size_t g = 0; g < catalogue->genes->len; g++) {
        const hs_gene_t *gene = hs_gene_at(catalogue->genes, g);
        if (gene == catalogue->sex || (gene->kind == HS_KIND_EYE) != eyes_only) {
            continue;
        }
        g_autofree hs_pair_share_t *rows = g_new(hs_pair_share_t, gene->num_pairs);
        for (size_t pair = 0; pair < gene->num_pairs; pair++) {
            /* Lethal pairs are few enough for the herd to fill, and plain ones common enough for
             * colours to show. */
            bool plain = pair == hs_gene_default_pair(gene, false);
            rows[pair] =
                (hs_pair_share_t){ (hs_pair_t) pair, plain ? 2.0 * (double) gene->num_pairs : 1 };
        }
        g_autoptr(hs_pair_table_t) table =
            hs_table_new(gene, catalogue->sex, rows, gene->num_pairs);
        hs_pool_set_table(pool, gene, table);
    }
}

static void
count_label(GHashTable *counts, const char *key, const char *name)
{
    char *label = g_strconcat(key, ":", name, NULL);
    size_t count = GPOINTER_TO_SIZE(g_hash_table_lookup(counts, label));
    g_hash_table_insert(counts, label, GSIZE_TO_POINTER(count + 1));
}

static void
count_horse(const hs_model_t *model, const hs_rule_t *off_type, const hs_horse_t *horse,
            GHashTable *counts[HS_NUM_LABEL_KINDS])
{
    const hs_catalogue_t *catalogue = model->scenario->catalogue;
    for (size_t g = 0; g < catalogue->genes->len; g++) {
        const hs_gene_t *gene = hs_gene_at(catalogue->genes, g);
        if (!hs_locus_varies(&model->genome.loci[g])) {
            assert_int_equal(horse->pairs[g],
                             hs_gene_default_pair(gene, hs_horse_is_stallion(horse, catalogue)));
            continue;
        }
        for (int slot = 0; slot < 2; slot++) {
            hs_allele_t allele = hs_pair_allele(horse->pairs[g], slot);
            if (!gene->sex_linked || allele != gene->placeholder) {
                count_label(counts[HS_ALLELES], gene->key, gene->alleles[allele]);
            }
        }
        g_autofree char *pair = hs_gene_pair_text(gene, horse->pairs[g]);
        count_label(counts[HS_PAIRS], gene->key, pair);
        count_label(counts[HS_OUTCOMES], gene->key, hs_horse_outcome(horse, gene)->id);
    }
    count_label(counts[HS_OUTCOMES], "base", hs_test_class(horse, &catalogue->base)->id);
    count_label(counts[HS_OUTCOMES], "colour", hs_test_class(horse, &catalogue->colour)->id);
    for (size_t i = 0; i < catalogue->look->len; i++) {
        const hs_feature_t *feature = hs_horse_feature(horse, hs_facet_at(catalogue->look, i));
        if (feature != NULL && feature->gene != NULL) {
            count_label(counts[HS_OUTCOMES], HS_LOOK_KEY, feature->id);
        }
    }
    if (off_type != NULL && hs_rule_holds(off_type, horse)) {
        count_label(counts[HS_OUTCOMES], HS_LOOK_KEY, HS_OFF_TYPE_ID);
    }
    const hs_trait_t *trait = &g_array_index(model->scenario->traits, hs_trait_t, 0);
    if (hs_rule_holds(trait->selector->rule, horse)) {
        count_label(counts[HS_OUTCOMES], "trait", trait->name);
    }
}

static void
compare_rep(const hs_batch_t *batch, uint32_t rep)
{
    const hs_model_t *model = batch->model;
    GHashTable *counts[HS_NUM_LABEL_KINDS];
    for (int kind = 0; kind < HS_NUM_LABEL_KINDS; kind++) {
        counts[kind] = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    }
    g_autoptr(hs_memo_t) memo = hs_memo_new();
    const hs_rule_t *off_type =
        hs_scenario_off_type(model->scenario, hs_memo_page(memo, model->living));
    hs_headcount_t heads = hs_batch_heads(batch, 0)[rep];
    for (uint32_t place = 0; place < heads.size; place++) {
        hs_horse_t horse;
        hs_genome_unpack(&model->genome, hs_batch_row(batch, 0, rep, place),
                         place < heads.stallions, &horse);
        count_horse(model, off_type, &horse, counts);
        if (batch->next_generation > 1) {
            assert_int_equal(
                hs_horse_fate(&horse, model->scenario->catalogue, model->scenario->health, NULL),
                HS_LIVES);
        }
    }
    for (int kind = 0; kind < HS_NUM_LABEL_KINDS; kind++) {
        for (size_t k = model->labels.first[kind]; k < model->labels.first[kind + 1]; k++) {
            const char *label = hs_label_at(&model->labels, k)->text;
            assert_int_equal(hs_batch_counts(batch, 0, HS_FIRST_LABEL_ROW + k)[rep],
                             GPOINTER_TO_SIZE(g_hash_table_lookup(counts[kind], label)));
            g_hash_table_remove(counts[kind], label);
        }
        /* Whatever a horse had, had a label. */
        assert_int_equal(g_hash_table_size(counts[kind]), 0);
        g_hash_table_unref(counts[kind]);
    }
}

static void
compare_herds(unsigned size, unsigned replicates, const char *sexes, bool eyes_only)
{
    g_autoptr(hs_study_t) study = hs_test_study(
        "{generations: 1, replicates: %u, health: %s, herd: {size: %u, pool: plain, sexes: %s}, "
        "traits: {mixed: 'stallion and not brindle has Brn or (mare and kit has W20)'}}",
        replicates, size % 3 == 2 ? "no_deaths" : "full", size, sexes);
    const hs_scenario_t *scenario = study->points->pdata[0];
    draw_all_pairs(study->catalogue, hs_scenario_herd(scenario, 0)->pool, eyes_only);
    g_autoptr(hs_model_t) model = hs_model_new(scenario, size, NULL);
    size_t forms = 1;
    while (hs_kernel(forms) != NULL) {
        forms++;
    }
    g_autoptr(hs_batch_t) batch = hs_batch_new(model, hs_kernel(size % forms), 2);
    hs_totals_t totals = hs_totals_new(&model->totals);
    hs_batch_start(batch, 0);
    while (!hs_batch_done(batch)) {
        hs_batch_advance(batch, totals);
        compare_rep(batch, 0);
        compare_rep(batch, batch->num_reps - 1);
    }
    assert_int_equal(hs_herd_sum(totals, 0, 0)->horses, size * batch->num_reps);
    hs_totals_clear(&totals);
}

static void
test_fast_counts_are_the_plain_ones_in_one_herd(void **state G_GNUC_UNUSED)
{
    const unsigned sizes[] = { 2, 7, 8, 9, 511, 512, 513, 4097 };
    for (size_t i = 0; i < G_N_ELEMENTS(sizes); i++) {
        compare_herds(sizes[i], 1, i % 2 ? "coin" : "fixed", false);
    }
}

static void
test_fast_counts_are_the_plain_ones_in_herds_side_by_side(void **state G_GNUC_UNUSED)
{
    const unsigned sizes[] = { 3, 63, 64, 65, 127, 128, 129 };
    for (size_t i = 0; i < G_N_ELEMENTS(sizes); i++) {
        compare_herds(sizes[i], 5 + (unsigned) i, i % 2 ? "coin" : "fixed", false);
    }
}

static void
test_fast_counts_are_the_plain_ones_for_eyes(void **state G_GNUC_UNUSED)
{
    compare_herds(513, 1, "fixed", true);
}

/* The genes run from nearly all a/a to nearly all A/A, so that counts reach their highest. */
static void
compare_neutral_genes(unsigned size, unsigned replicates, unsigned num_genes,
                      const hs_kernel_t *kernel)
{
    g_autoptr(GString) genes = g_string_new("");
    for (unsigned g = 0; g < num_genes; g++) {
        g_string_append_printf(genes, "lab.g%u: {A/A: %u, a/a: %u}, ", g, 1 + g * 100,
                               1 + (num_genes - 1 - g) * 100);
    }
    g_autoptr(hs_study_t) study = hs_test_study(
        "{generations: 1, replicates: %u, herd: {size: %u, pool: plain, genes: {%s}}}", replicates,
        size, genes->str);
    g_autoptr(hs_model_t) model = hs_model_new(study->points->pdata[0], size, NULL);
    assert_int_equal(model->labels.circuit->bit_counters->len, model->genome.num_words);
    g_autoptr(hs_batch_t) batch = hs_batch_new(model, kernel, 2);
    hs_totals_t totals = hs_totals_new(&model->totals);
    hs_batch_start(batch, 0);
    while (!hs_batch_done(batch)) {
        hs_batch_advance(batch, totals);
        for (size_t k = model->labels.first[HS_PAIRS]; k < model->labels.first[HS_OUTCOMES]; k++) {
            const hs_label_t *label = hs_label_at(&model->labels, k);
            for (uint32_t rep = 0; rep < model->batch_size; rep++) {
                uint32_t count = 0;
                for (uint32_t place = 0; place < hs_batch_heads(batch, 0)[rep].size; place++) {
                    count +=
                        hs_row_pair(hs_batch_row(batch, 0, rep, place),
                                    &model->genome.loci[label->gene->index], false) == label->item;
                }
                assert_int_equal(hs_batch_counts(batch, 0, HS_FIRST_LABEL_ROW + k)[rep], count);
            }
        }
    }
    hs_totals_clear(&totals);
}

static void
test_neutral_genes_are_counted_like_any_other(void **state G_GNUC_UNUSED)
{
    for (size_t rank = 0; hs_kernel(rank) != NULL; rank++) {
        compare_neutral_genes(63, 1, 64, hs_kernel(rank));
        compare_neutral_genes(7201, 1, 70, hs_kernel(rank));
        compare_neutral_genes(9, 5, 70, hs_kernel(rank));
        compare_neutral_genes(257, 7, 64, hs_kernel(rank));
    }
}

static void
add_plain_numbers(const hs_batch_t *batch, uint32_t rep, uint32_t place, double *sums, double *bays)
{
    const hs_genome_t *genome = &batch->model->genome;
    const hs_word_t *row = hs_batch_row(batch, 0, rep, place);
    hs_horse_t horse;
    hs_genome_unpack(genome, row, place < hs_batch_heads(batch, 0)[rep].stallions, &horse);
    g_autofree char *code = hs_row_epigenome(genome, row, hs_line_salt(batch->model->seed, rep));
    g_autoptr(hs_epigenome_code_t) given =
        hs_epigenome_code_parse(genome->catalogue, code, NULL, NULL);
    hs_epigenome_t values = { .given = given };
    double deltas[HS_NUM_STATS][2];
    for (int copy = 0; copy < 2 * HS_NUM_STATS; copy++) {
        g_autofree hs_gene_copy_t *held =
            hs_epigenome_copy(&values, batch->model->lines.stats[copy / 2]->gene, copy % 2);
        deltas[copy / 2][copy % 2] = held->values[0].numbers[0];
    }
    double numbers[HS_NUM_STATS];
    hs_test_body(&horse, genome->catalogue, deltas, numbers);
    for (int stat = 0; stat < HS_NUM_STATS; stat++) {
        sums[stat] += numbers[stat];
    }
    const hs_gene_t *agouti = hs_catalogue_find(genome->catalogue, "agouti");
    if (hs_horse_outcome(&horse, agouti)->shows) {
        g_autofree hs_gene_copy_t *shown =
            hs_epigenome_shown(&values, agouti, horse.pairs[agouti->index]);
        sums[HS_NUMBER_BAY_SPREAD] +=
            (hs_horse_score(&horse, agouti) + shown->values[0].numbers[0] + 3.75) / 9;
        ++*bays;
    }
}

static void
test_body_numbers_and_bay_spread_are_the_plain_ones(void **state G_GNUC_UNUSED)
{
    enum { SIZE = 600 };
    for (unsigned replicates = 1; replicates <= 5; replicates += 4) {
        g_autoptr(hs_study_t) study = hs_test_study(
            "{generations: 0, replicates: %u, bloodlines: true, herd: {size: %d, pool: plain}}",
            replicates, SIZE);
        const hs_scenario_t *scenario = study->points->pdata[0];
        draw_all_pairs(study->catalogue, hs_scenario_herd(scenario, 0)->pool, false);
        g_autoptr(hs_model_t) model = hs_model_new(scenario, 1, NULL);
        g_autoptr(hs_batch_t) batch = hs_batch_new(model, hs_kernel(0), 1);
        hs_totals_t totals = hs_totals_new(&model->totals);
        hs_batch_start(batch, 0);
        hs_batch_advance(batch, totals);
        hs_totals_clear(&totals);
        double sums[HS_NUMBER_BAY_SPREAD + 1] = { 0 };
        double bays = 0;
        for (uint32_t place = 0; place < SIZE; place++) {
            add_plain_numbers(batch, replicates - 1, place, sums, &bays);
        }
        for (int number = 0; number <= HS_NUMBER_BAY_SPREAD; number++) {
            assert_near(batch->line_counts[replicates - 1].means[number],
                        sums[number] / (number < HS_NUM_STATS ? SIZE : bays), 1e-5);
        }
    }
}

static void
test_the_self_test_catches_founders_that_miss_their_pool(void **state G_GNUC_UNUSED)
{
    g_autoptr(hs_study_t) study = hs_test_study(
        "{generations: 0, replicates: 1, herd: {size: 1000000, stallions: 100000, pool: wild}}");
    g_autoptr(hs_model_t) model = hs_model_new(study->points->pdata[0], 1, NULL);
    hs_totals_t totals = hs_simulate(model, NULL);
    assert_true(hs_self_test(model, totals, 0).p_value > HS_SELF_TEST_ALPHA);

    /* The wild table gives 60 in a million. */
    size_t label = 0;
    while (strcmp(hs_label_at(&model->labels, label)->text, "hued_pangare:Hpa/Hpa") != 0) {
        label++;
    }
    hs_label_sums(totals, 0, 0)[label].sum = 0;
    hs_self_test_t test = hs_self_test(model, totals, 0);
    assert_true(test.p_value < HS_SELF_TEST_ALPHA);
    assert_string_equal(test.label, "hued_pangare:Hpa/Hpa");
    hs_totals_clear(&totals);
}

static void
test_rare_alleles_are_scanned_for_and_summed_like_any_other(void **state G_GNUC_UNUSED)
{
    const unsigned replicates[] = { 1, 7, 256 };
    for (size_t i = 0; i < G_N_ELEMENTS(replicates); i++) {
        g_autoptr(hs_study_t) study = hs_test_study(
            "{generations: 2, replicates: %u, herd: {size: %d, pool: wild, sexes: coin}, "
            "traits: {any: particle shows}, mutation: 30%%}",
            replicates[i], i < 2 ? 70 : 3);
        g_autoptr(hs_model_t) model = hs_model_new(study->points->pdata[0], 1, NULL);
        assert_true(model->labels.circuit->scans->len > 0);
        g_autoptr(hs_batch_t) batch = hs_batch_new(model, hs_kernel(0), 1);
        hs_totals_t totals = hs_totals_new(&model->totals);
        for (hs_batch_start(batch, 0); !hs_batch_done(batch);) {
            hs_batch_advance(batch, totals);
        }
        compare_rep(batch, batch->num_reps - 1);
        for (size_t k = 0; k < model->labels.labels->len; k++) {
            hs_label_sum_t sum = { 0 };
            for (size_t rep = 0; rep < batch->num_reps; rep++) {
                uint64_t count = hs_batch_counts(batch, 0, HS_FIRST_LABEL_ROW + k)[rep];
                uint64_t all =
                    hs_batch_counts(batch, 0, hs_label_at(&model->labels, k)->whole)[rep];
                sum = (hs_label_sum_t){ sum.sum + count, sum.squares + count * count,
                                        sum.held + (count > 0),
                                        sum.fixed + (count > 0 && count == all) };
            }
            assert_memory_equal(&hs_label_sums(totals, 0, 2)[k], &sum, sizeof sum);
        }
        hs_totals_clear(&totals);
    }
}

static void
test_a_goal_bin_holds_its_foals(void **state G_GNUC_UNUSED)
{
    for (uint64_t foals = 0; foals < UINT64_MAX / 4; foals += 1 + foals / 50) {
        size_t bin = hs_foal_bin(foals);
        assert_in_range(foals, hs_foal_bin_start(bin), hs_foal_bin_start(bin + 1) - 1);
        assert_true(hs_foal_bin_start(bin + 1) - hs_foal_bin_start(bin) <= 1 + foals / 64);
    }
    assert_true(hs_foal_bin(UINT64_MAX) < HS_NUM_FOAL_BINS);
}

static void
test_the_timeline_rounds_a_generation_up_to_three_digits(void **state G_GNUC_UNUSED)
{
    const hs_scenario_t scenario = { .generations = 123456 };
    const uint32_t cases[][2] = { { 0, 0 },           { 999, 999 },      { 1000, 1000 },
                                  { 1001, 1010 },     { 9991, 10000 },   { 10001, 10100 },
                                  { 100001, 101000 }, { 123001, 123456 } };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        assert_int_equal(hs_timeline_generation(&scenario, hs_timeline_step(cases[i][0])),
                         cases[i][1]);
    }
}

int
main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_fast_counts_are_the_plain_ones_in_one_herd),
        cmocka_unit_test(test_fast_counts_are_the_plain_ones_in_herds_side_by_side),
        cmocka_unit_test(test_fast_counts_are_the_plain_ones_for_eyes),
        cmocka_unit_test(test_neutral_genes_are_counted_like_any_other),
        cmocka_unit_test(test_body_numbers_and_bay_spread_are_the_plain_ones),
        cmocka_unit_test(test_the_self_test_catches_founders_that_miss_their_pool),
        cmocka_unit_test(test_rare_alleles_are_scanned_for_and_summed_like_any_other),
        cmocka_unit_test(test_a_goal_bin_holds_its_foals),
        cmocka_unit_test(test_the_timeline_rounds_a_generation_up_to_three_digits),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
