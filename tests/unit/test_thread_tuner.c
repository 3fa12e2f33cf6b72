#include "sim/run/thread_tuner.h"
#include "tests/support/support.h"

enum { GENERATIONS = 10000, ALONE = 400 };

/* The time for all generations, on a made-up clock. Two threads take `busy` for the first half of
 * them, and `idle` for the rest. */
static double
run_time(int64_t busy, int64_t idle)
{
    hs_thread_tuner_t tuner = { 0 };
    int64_t now = 0;
    for (int generation = 0, used = 2; generation < GENERATIONS; generation++) {
        int64_t together = generation < GENERATIONS / 2 ? busy : idle;
        int64_t took = used == 1 ? ALONE : together;
        now += took;
        used = hs_thread_tuner_threads(&tuner, 2, used, took, now);
    }
    return (double) now;
}

static void
test_threads_that_help_are_used(void **state G_GNUC_UNUSED)
{
    assert_true(run_time(250, 250) < 1.01 * 250 * GENERATIONS);
}

static void
test_one_thread_breeds_while_the_machine_is_busy_and_no_longer(void **state G_GNUC_UNUSED)
{
    assert_true(run_time(4000, 250) < 1.2 * (ALONE + 250) * GENERATIONS / 2);
}

int
main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_threads_that_help_are_used),
        cmocka_unit_test(test_one_thread_breeds_while_the_machine_is_busy_and_no_longer),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
