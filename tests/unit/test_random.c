#include "tests/support/support.h"

#include <math.h>

#include "core/random.h"
#include "sim/kernel/kernel.h"

enum { DRAWS = 200000 };

/* The known answer that Random123 publishes for threefry4x64-20 with a key and counter of 0. */
static void
test_the_same_seed_breeds_from_the_same_words_everywhere(G_GNUC_UNUSED void **state)
{
    static const uint64_t known[] = { 0x09218ebde6c85537, 0x55941f5266d86105, 0x4bd25e16282434dc,
                                      0xee29ec846bd2e40b };
    hs_random_t random = hs_random_keyed(0, 0, 0, 0);
    for (size_t i = 0; i < G_N_ELEMENTS(known); i++) {
        assert_true(hs_random_word(&random) == known[i]);
    }
    assert_true(hs_random_word(&random) != known[0]);
    hs_random_t high = hs_random_keyed(1ULL << 40, 0, 0, 0);
    assert_true(hs_random_word(&high) != known[0]);
}

static void
test_streams_that_start_together_give_what_each_would_alone(G_GNUC_UNUSED void **state)
{
    enum { STREAMS = 21, WORDS = 9 };
    for (size_t form = 0; hs_kernel(form) != NULL; form++) {
        hs_random_t streams[STREAMS];
        for (uint64_t i = 0; i < STREAMS; i++) {
            streams[i] = hs_random_keyed(i, ~i, i << 40, 3 * i);
        }
        hs_kernel(form)->start_streams(streams, STREAMS);
        for (uint64_t i = 0; i < STREAMS; i++) {
            hs_random_t alone = hs_random_keyed(i, ~i, i << 40, 3 * i);
            for (int word = 0; word < WORDS; word++) {
                assert_true(hs_random_word(&streams[i]) == hs_random_word(&alone));
            }
        }
    }
}

static void
test_no_sire_is_favoured_by_the_draw(G_GNUC_UNUSED void **state)
{
    /* Without redrawing, this count would give multiples of three half of the time. */
    const uint64_t count = 3ULL << 62;
    hs_random_t random = hs_random_keyed(1, 0, 0, 0);
    double thirds = 0;
    for (int i = 0; i < DRAWS; i++) {
        uint64_t sire = hs_random_below(&random, count);
        assert_true(sire < count);
        thirds += sire % 3 == 0;
    }
    assert_near(thirds / DRAWS, 1.0 / 3, 5 * sqrt(2.0 / 9 / DRAWS));
}

static void
test_founders_values_have_the_stated_mean_and_spread(G_GNUC_UNUSED void **state)
{
    hs_random_t random = hs_random_keyed(1, 0, 0, 0);
    double uniform = 0;
    double sum = 0;
    double squares = 0;
    for (int i = 0; i < DRAWS; i++) {
        double value = hs_random_normal(&random);
        uniform += hs_random_uniform(&random);
        sum += value;
        squares += value * value;
    }
    assert_near(uniform / DRAWS, 0.5, 5 * sqrt(1.0 / 12 / DRAWS));
    assert_near(sum / DRAWS, 0, 5 * sqrt(1.0 / DRAWS));
    assert_near(squares / DRAWS, 1, 5 * sqrt(2.0 / DRAWS));
}

int
main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_the_same_seed_breeds_from_the_same_words_everywhere),
        cmocka_unit_test(test_streams_that_start_together_give_what_each_would_alone),
        cmocka_unit_test(test_no_sire_is_favoured_by_the_draw),
        cmocka_unit_test(test_founders_values_have_the_stated_mean_and_spread),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
