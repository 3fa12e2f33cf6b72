/* What sim/mating.h asks of every row, so that a new mating system is tested by being added. */
#include "sim/kernel/kernel.h"
#include "tests/support/support.h"

enum { MOST_OF_A_SEX = 9, HAREM_MARES = 4 };

/* Stallions have the first rows and mares the next. They are the foals of three couples. */
static void
check_couples(const hs_mating_system_t *system, uint32_t sires, uint32_t dams,
              hs_bulk_random_t *random)
{
    uint64_t ids[2 * MOST_OF_A_SEX][HS_NUM_ID_WORDS];
    uint32_t parents[2][MOST_OF_A_SEX];
    for (uint32_t row = 0; row < sires + dams; row++) {
        ids[row][HS_LOW_HALVES] = (1 + row % 3) | (uint64_t) (4 + row % 3) << 32;
        ids[row][HS_OWN_WORD] = 7 + row;
        parents[row >= sires][row >= sires ? row - sires : row] = row;
    }
    hs_breeders_t breeders = {
        { parents[0], parents[1] }, { sires, dams }, HAREM_MARES, (uint64_t *) ids, HS_NUM_ID_WORDS
    };
    if (system->choose != NULL) {
        system->choose(&breeders, random);
    }
    if (system->couple != NULL) {
        system->couple(&breeders, random);
        assert_int_equal(breeders.count[HS_FROM_SIRE], breeders.count[HS_FROM_DAM]);
    }
    double bound = system->parent_share(sires, dams, HAREM_MARES);
    uint32_t slots[2 * MOST_OF_A_SEX] = { 0 };
    for (int side = 0; side < 2; side++) {
        assert_in_range(breeders.count[side], 1, MAX(sires, dams));
        for (uint32_t slot = 0; slot < breeders.count[side]; slot++) {
            uint32_t row = parents[side][slot];
            assert_in_range(row, side == HS_FROM_SIRE ? 0 : sires,
                            side == HS_FROM_SIRE ? sires - 1 : sires + dams - 1);
            slots[row]++;
            assert_true(slots[row] <= bound * breeders.count[side] + 1e-9);
        }
    }
}

static void
test_every_system_leaves_a_couple_and_no_parent_passes_its_bound(void **state G_GNUC_UNUSED)
{
    hs_bulk_random_t random = { .draw_words = hs_kernel(0)->draw_words, .seed = 1 };
    for (const hs_mating_system_t *system = hs_mating_systems; system->name != NULL; system++) {
        for (uint32_t sires = 1; sires <= MOST_OF_A_SEX; sires++) {
            for (uint32_t dams = 1; dams <= MOST_OF_A_SEX; dams++) {
                check_couples(system, sires, dams, &random);
            }
        }
    }
}

static void
test_only_a_system_with_no_steps_is_panmictic(void **state G_GNUC_UNUSED)
{
    for (const hs_mating_system_t *system = hs_mating_systems; system->name != NULL; system++) {
        bool has_steps = system->by_kinship || system->choose != NULL || system->couple != NULL ||
                         system->first_barred != NULL;
        assert_int_equal(system->panmictic, !has_steps);
    }
}

int
main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_every_system_leaves_a_couple_and_no_parent_passes_its_bound),
        cmocka_unit_test(test_only_a_system_with_no_steps_is_panmictic),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
