#include "cli/terminal.h"

#include "cli/progress.h"
#include "core/system/process.h"
#include "core/text/words.h"

bool
hs_write(FILE *stream, const char *text, size_t length)
{
    bool seen = hs_is_terminal(stream);
    /* An answer that scrolls by is its own sign of progress, and may stop within a line. */
    if (seen && stream == stdout) {
        hs_bar_end();
    }
    g_autofree char *safe = seen ? hs_printable(text, (gssize) length, true) : NULL;
    length = seen ? strlen(safe) : length;
    hs_bar_hold(seen);
    bool written = fwrite(seen ? safe : text, 1, length, stream) == length;
    hs_bar_release();
    return written;
}

void
hs_print(FILE *stream, const char *format, ...)
{
    HS_FORMAT_ARGUMENTS(text, format);
    g_autofree char *safe = hs_printable(text, -1, true);
    hs_write(stream, safe, strlen(safe));
}
