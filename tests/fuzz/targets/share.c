/* Shares and counts. */
#include <math.h>

#include "core/text/share.h"
#include "tests/fuzz/fuzz.h"

static void
check_share(double share)
{
    g_assert_true(share >= 0 && share <= 1);
    double again = NAN;
    hs_phrase_t percent = hs_percent_text(share);
    if (hs_parse_share(percent.text, &again, NULL)) {
        g_assert_cmpfloat_with_epsilon(again, share, 0.001);
        g_assert_true((again == 0) == (share == 0) && (again == 1) == (share == 1));
    }
    g_assert_null(strstr(hs_share_text(share).text, "inf"));
}

void
hs_fuzz(const char *text)
{
    g_autoptr(GError) error = NULL;
    double share = NAN;
    if (hs_fuzz_outcome(hs_parse_share(text, &share, &error), &error)) {
        check_share(share);
    }
    uint64_t count = 0;
    uint64_t again = 0;
    if (hs_fuzz_outcome(hs_parse_count(text, 0, UINT64_MAX, &count, &error), &error)) {
        g_assert_true(hs_parse_count(hs_count_text(count).text, 0, UINT64_MAX, &again, NULL));
        g_assert_cmpuint(again, ==, count);
    }
}
