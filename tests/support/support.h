/* What every cmocka suite needs. */
#pragma once

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#include <glib.h>

/* Fails unless `actual` is within `tolerance` of `expected`. NaN is near nothing. */
#define assert_near(actual, expected, tolerance)                                                   \
    hs_assert_near(actual, expected, tolerance, #actual, __FILE__, __LINE__)
void hs_assert_near(double actual, double expected, double tolerance, const char *what,
                    const char *file, int line);

#define assert_contains(text, part) hs_assert_contains(text, part, __FILE__, __LINE__)
void hs_assert_contains(const char *text, const char *part, const char *file, int line);

#define assert_no_error(error) assert_string_equal((error) ? (error)->message : "", "")

/* The path of a file beside the project, such as "samples/breeds". Skips the test if it is absent,
 * so call it before allocating anything. Free with g_free. */
char *hs_test_shared_path(const char *relative);
