#include "tests/support/support.h"

#include <math.h>

void
hs_assert_near(double actual, double expected, double tolerance, const char *what, const char *file,
               int line)
{
    if (!(fabs(actual - expected) <= tolerance)) {
        print_error("%s is %.17g, not %.17g +- %g\n", what, actual, expected, tolerance);
        _fail(file, line);
    }
}

void
hs_assert_contains(const char *text, const char *part, const char *file, int line)
{
    if (text == NULL || strstr(text, part) == NULL) {
        print_error("\"%s\" is not in \"%s\"\n", part, text != NULL ? text : "(null)");
        _fail(file, line);
    }
}

char *
hs_test_shared_path(const char *relative)
{
    if (!g_file_test(HS_SHARED_DIR, G_FILE_TEST_IS_DIR)) {
        skip();
    }
    return g_build_filename(HS_SHARED_DIR, relative, NULL);
}
