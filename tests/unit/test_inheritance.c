/* The packed engine's foals against those of hs_horse_breed, from the same parents. */
#include "core/horse/overwriting.h"
#include "core/horse/values.h"
#include "sim/breed/generation.h"
#include "tests/support/study.h"

enum { NUM_POOLS = 12, NUM_STRAINS = 3, PARENTS = 6, FOALS = 4000, NUM_GENE_PAIRS = 200 };

/* Each strain has a few random pairs of most genes: lethal and impossible ones too. */
static hs_pool_t *
random_pool(const hs_catalogue_t *catalogue, hs_random_t *random)
{
    hs_pool_t *pool = hs_pool_new("random", "Random");
    for (size_t s = 0; s < NUM_STRAINS; s++) {
        hs_strain_t *strain = hs_pool_add_strain(pool, NULL, "strain", 1.0 / NUM_STRAINS);
        for (size_t g = 0; g < catalogue->genes->len; g++) {
            const hs_gene_t *gene = hs_gene_at(catalogue->genes, g);
            bool drawn = gene->sex_linked || hs_random_uniform(random) < 0.6;
            if (gene == catalogue->sex || gene->kind == HS_KIND_EYE || !drawn) {
                continue;
            }
            hs_pair_share_t rows[] = { { hs_gene_default_pair(gene, false), 1 },
                                       { (hs_pair_t) hs_random_below(random, gene->num_pairs),
                                         1 } };
            strain->tables[g] = hs_table_new(gene, catalogue->sex, rows, G_N_ELEMENTS(rows));
        }
    }
    return pool;
}

/* Every pair of every gene by sex, and some genes two at a time, which would show linkage. */
typedef struct {
    const hs_catalogue_t *catalogue;
    size_t genes[NUM_GENE_PAIRS][2];
    GHashTable *counts; /* int[2]: the engine's and the plain way's */
} tally_t;

static void
count(tally_t *self, int way, uint64_t what, hs_pair_t first, hs_pair_t second)
{
    uint64_t key = what << 32 | (uint64_t) first << 16 | second;
    int *counts = g_hash_table_lookup(self->counts, &key);
    if (counts == NULL) {
        counts = g_new0(int, 2);
        g_hash_table_insert(self->counts, g_memdup2(&key, sizeof key), counts);
    }
    counts[way]++;
}

static void
count_foal(tally_t *self, int way, const hs_horse_t *foal)
{
    for (size_t k = 0; k < NUM_GENE_PAIRS; k++) {
        count(self, way, k, foal->pairs[self->genes[k][0]], foal->pairs[self->genes[k][1]]);
    }
    for (size_t g = 0; g < self->catalogue->genes->len; g++) {
        count(self, way, NUM_GENE_PAIRS + g, foal->pairs[g],
              foal->pairs[self->catalogue->sex->index]);
    }
}

static void
unpack(const hs_batch_t *batch, uint32_t rep, uint32_t place, hs_horse_t *horse)
{
    const hs_genome_t *genome = &batch->model->genome;
    const hs_word_t *row = hs_batch_row(batch, 0, rep, place);
    *horse = (hs_horse_t){ .eyes_made = true };
    hs_genome_unpack(genome, row, place < hs_batch_heads(batch, 0)[rep].stallions, horse);
    for (size_t k = genome->num_lines; k < genome->num_lines + genome->num_eye_lines; k++) {
        const hs_locus_t *locus = genome->lines[k].locus;
        hs_allele_t alleles[2];
        hs_eye_copy_t copies[2];
        for (int side = 0; side < 2; side++) {
            hs_word_t word = hs_row_descent(genome, row, k, side);
            alleles[side] = hs_row_allele(row, locus, side);
            copies[side] = (hs_eye_copy_t){ hs_allele_holds_values(locus->gene, alleles[side]),
                                            (uint8_t) (word >> 32), (uint16_t) (word >> 16) };
        }
        hs_horse_inherit_eye_copies(horse, genome->lines[k].value, alleles, copies);
    }
}

static double
conception(const hs_horse_t *parent, const hs_catalogue_t *catalogue)
{
    const hs_gene_t *fertility = hs_catalogue_find(catalogue, "fertility");
    return fertility->effects[parent->pairs[fertility->index]].conception;
}

/* Fills half of the places with each sex. Counts the tries that gave no foal by their fate. */
static void
breed_plainly(tally_t *tally, const hs_horse_t *parents, hs_health_mode_t health,
              hs_random_t *random, double *lost)
{
    const hs_catalogue_t *catalogue = tally->catalogue;
    for (size_t place = 0; place < FOALS;) {
        const hs_horse_t *sire = &parents[hs_random_below(random, PARENTS / 2)];
        const hs_horse_t *dam = &parents[PARENTS / 2 + hs_random_below(random, PARENTS / 2)];
        hs_horse_t foal;
        hs_horse_breed(&foal, catalogue, dam, sire, random);
        if (hs_horse_is_stallion(&foal, catalogue) != (place < FOALS / 2)) {
            continue;
        }
        bool takes =
            hs_random_uniform(random) < conception(sire, catalogue) * conception(dam, catalogue);
        hs_fate_t fate =
            takes ? hs_horse_fate(&foal, catalogue, health, NULL) : HS_LOST_AT_CONCEPTION;
        lost[fate]++;
        if (fate == HS_LIVES) {
            count_foal(tally, 1, &foal);
            place++;
        }
    }
}

/* Some 30,000 counts are compared in all, so each gets 5.5 standard errors. */
static void
assert_alike(double engine, double plain, double variance)
{
    assert_near(engine, plain, 5.5 * sqrt(variance));
}

/* Returns the foals that the engine lost at birth. */
static double
compare_pool(unsigned number)
{
    g_autoptr(hs_study_t) study =
        hs_test_study("{generations: 1, replicates: %d, health: %s, record: {horses: true}, "
                      "herd: {founders: %d, size: %d, pool: plain}}",
                      number % 2 ? 5 : 1, number % 3 ? "full" : "no_deaths", PARENTS, FOALS);
    const hs_scenario_t *scenario = study->points->pdata[0];
    hs_random_t random = hs_random_keyed(number, 0, 0, 0);
    hs_herd_t *herd = hs_scenario_herd(scenario, 0);
    hs_pool_free(herd->pool);
    herd->pool = random_pool(study->catalogue, &random);
    g_autoptr(hs_model_t) model = hs_model_new(scenario, number, NULL);
    g_autoptr(hs_batch_t) batch = hs_batch_new(model, hs_kernel(0), 1);
    hs_totals_t totals = hs_totals_new(&model->totals);
    hs_batch_start(batch, 0);
    uint32_t rep = batch->num_reps - 1;
    hs_batch_advance(batch, totals);
    g_autofree hs_horse_t *parents = g_new(hs_horse_t, PARENTS);
    for (uint32_t place = 0; place < PARENTS; place++) {
        unpack(batch, rep, place, &parents[place]);
    }
    hs_batch_advance(batch, totals);
    hs_totals_clear(&totals);
    assert_int_equal(hs_batch_heads(batch, 0)[rep].size, FOALS);

    g_autoptr(GHashTable) counts =
        g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, g_free);
    tally_t tally = { .catalogue = study->catalogue, .counts = counts };
    for (size_t k = 0; k < 2 * NUM_GENE_PAIRS; k++) {
        tally.genes[k / 2][k % 2] = (size_t) hs_random_below(&random, study->catalogue->genes->len);
    }
    for (uint32_t place = 0; place < FOALS; place++) {
        hs_horse_t foal;
        unpack(batch, rep, place, &foal);
        count_foal(&tally, 0, &foal);
    }
    double lost[HS_LOST_AT_CONCEPTION + 1] = { 0 };
    breed_plainly(&tally, parents, scenario->health, &random, lost);

    GHashTableIter each;
    g_hash_table_iter_init(&each, counts);
    for (void *value; g_hash_table_iter_next(&each, NULL, &value);) {
        const int *both = value;
        double sum = both[0] + both[1];
        assert_alike(both[0], both[1], sum * (1 - sum / (2 * FOALS)));
    }
    const hs_foal_ledger_t *ledger = hs_batch_ledger(batch, 0, rep);
    for (hs_fate_t fate = HS_DIES_AT_BIRTH; fate <= HS_LOST_AT_CONCEPTION; fate++) {
        double engine = (double) hs_ledger_lost(ledger, &model->hazards, fate);
        double sum = engine + lost[fate];
        assert_alike(engine, lost[fate], sum * (1 + sum / (2 * FOALS)));
    }
    return (double) hs_ledger_lost(ledger, &model->hazards, HS_DIES_AT_BIRTH);
}

static void
test_packed_foals_are_those_of_the_one_horse_path(void **state G_GNUC_UNUSED)
{
    double lost = 0;
    for (unsigned number = 0; number < NUM_POOLS; number++) {
        lost += compare_pool(number);
    }
    assert_true(lost > FOALS / 10.0);
}

int
main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_packed_foals_are_those_of_the_one_horse_path),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
