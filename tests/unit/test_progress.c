#include "tests/support/support.h"

#include <math.h>

#include "core/progress.h"

static void
hs_test_a_step_fills_its_own_part_and_no_more(G_GNUC_UNUSED void **state)
{
    hs_progress_t whole = { 0 };
    hs_progress_t half = hs_progress_step(&whole, 0.5), eighth = hs_progress_step(&half, 0.25);
    hs_progress_add(&eighth, 0.5);
    assert_true(hs_progress_done(&whole) == 0.0625);
    hs_progress_add(&eighth, 7);
    assert_true(hs_progress_done(&whole) == 0.125);
    hs_progress_reach(&half, 1);
    assert_true(hs_progress_done(&whole) == 0.5);
}

static void
hs_test_progress_never_goes_back(G_GNUC_UNUSED void **state)
{
    hs_progress_t whole = { 0 };
    hs_progress_reach(&whole, 0.5);
    hs_progress_reach(&whole, 0.25);
    hs_progress_add(&whole, -1);
    hs_progress_add(&whole, NAN);
    assert_true(hs_progress_done(&whole) == 0.5);
}

static void
hs_test_skipped_work_is_done_but_told_apart(G_GNUC_UNUSED void **state)
{
    hs_progress_t whole = { 0 };
    hs_progress_t half = hs_progress_step(&whole, 0.5);
    hs_progress_skip(&half, 0.5);
    hs_progress_add(&half, 0.25);
    assert_true(hs_progress_done(&whole) == 0.375);
    assert_true(hs_progress_skipped(&whole) == 0.25);
}

static void
hs_test_a_job_longer_than_guessed_never_fills_up(G_GNUC_UNUSED void **state)
{
    hs_progress_t whole = { 0 };
    for (int i = 0; i < 3; i++) {
        hs_progress_t step = hs_progress_next(&whole, 5, 5);
        hs_progress_reach(&step, 1);
    }
    assert_true(hs_progress_done(&whole) == 0.875);
}

static void *
add_a_quarter(void *progress)
{
    for (int i = 0; i < 1 << 16; i++) {
        hs_progress_add(progress, 0x1p-18);
    }
    return NULL;
}

static void
hs_test_threads_lose_none_of_each_others_progress(G_GNUC_UNUSED void **state)
{
    hs_progress_t whole = { 0 };
    hs_progress_t half = hs_progress_step(&whole, 0.5);
    GThread *other = g_thread_new(NULL, add_a_quarter, &half);
    add_a_quarter(&half);
    g_thread_join(other);
    assert_true(hs_progress_done(&whole) == 0.25);
}

int
main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(hs_test_a_step_fills_its_own_part_and_no_more),
        cmocka_unit_test(hs_test_progress_never_goes_back),
        cmocka_unit_test(hs_test_skipped_work_is_done_but_told_apart),
        cmocka_unit_test(hs_test_a_job_longer_than_guessed_never_fills_up),
        cmocka_unit_test(hs_test_threads_lose_none_of_each_others_progress),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
