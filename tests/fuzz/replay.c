/* Stands in for libFuzzer: runs a target on each file named, whole and cut short. */
#include <stdio.h>

#include "tests/fuzz/fuzz.h"

enum { MAX_CUTS = 8 };

int
main(int argc, char **argv)
{
    for (int i = 1; i < argc; i++) {
        g_autofree char *bytes = NULL;
        g_autoptr(GError) error = NULL;
        size_t size = 0;
        g_file_get_contents(argv[i], &bytes, &size, &error);
        g_assert_no_error(error);
        fprintf(stderr, "%s\n", argv[i]);
        for (size_t cut = 0; cut <= MAX_CUTS; cut++) {
            LLVMFuzzerTestOneInput((const uint8_t *) bytes, size * cut / MAX_CUTS);
        }
    }
    return argc < 2;
}
