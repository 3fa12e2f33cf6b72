/* What goes before and after the program's own main. */
#include <herdsim/context.h>
#include <stdio.h>

#include "core/text/node.h"
#include "core/text/words.h"

int hs_program_main(int argc, char **argv);

int
main(int argc, char **argv)
{
    /* web/worker.js reads these whole; emscripten's own streams would pass it a byte at a time. */
    if (freopen("/tmp/stdout", "w", stdout) == NULL ||
        freopen("/tmp/stderr", "w", stderr) == NULL) {
        return HS_MACHINE_FAULT;
    }
    setvbuf(stderr, NULL, _IONBF, 0);
    int status = hs_program_main(argc, argv);
    if (status == HS_MACHINE_FAULT) {
        fputs("That is too much for a browser. With herdsim installed, run:\n  herdsim", stderr);
        for (int i = 1; i < argc; i++) {
            /* The page's own folders for these are not on the reader's disk. */
            bool is_folder = g_strv_contains(HS_NAMES("--game", "--genes"), argv[i - 1]);
            g_autofree char *word = hs_shell_word(is_folder ? "YOUR_FOLDER" : argv[i]);
            if (!g_str_equal(word, "--json")) {
                fprintf(stderr, " %s", word);
            }
        }
        fputc('\n', stderr);
    }
    return status;
}
