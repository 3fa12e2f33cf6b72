#include "cli/progress.h"

#include <math.h>
#include <unistd.h>

bool
hs_progress_wanted(void)
{
    return isatty(STDERR_FILENO);
}

hs_progress_t
hs_progress_start(double total)
{
    return (hs_progress_t){ .total = total, .start = g_get_monotonic_time() };
}

hs_phrase_t
hs_duration_text(double seconds)
{
    static const struct {
        const char *name;
        double seconds;
    } units[] = { { "day", 86400 }, { "hour", 3600 }, { "minute", 60 }, { "second", 1 } };
    size_t unit = 0;
    while (unit + 1 < G_N_ELEMENTS(units) && seconds < 2 * units[unit].seconds) {
        unit++;
    }
    uint64_t count = (uint64_t) MAX(round(seconds / units[unit].seconds), 1);
    hs_phrase_t phrase;
    g_snprintf(phrase.text, sizeof phrase.text, "%s %s%s", hs_count_text(count).text,
               units[unit].name, hs_plural(count));
    return phrase;
}

void
hs_progress_add(double work, bool skipped, void *context)
{
    enum { WIDTH = 30 };
    hs_progress_t *self = context;
    *(skipped ? &self->skipped : &self->done) += work;
    double seconds = (double) (g_get_monotonic_time() - self->start) / G_USEC_PER_SEC;
    /* A quick run shows no bar at all. */
    if (seconds < 0.3 || self->done == 0) {
        return;
    }
    double share = MIN((self->done + self->skipped) / self->total, 1);
    char bar[WIDTH + 1] = { 0 };
    memset(bar, '#', (size_t) (share * WIDTH));
    g_printerr("\r[%-*s] %3.0f%%  about %s left\033[K", WIDTH, bar, floor(100 * share),
               hs_duration_text(seconds * (1 - share) * self->total / self->done).text);
    self->shown = true;
}

void
hs_progress_end(const hs_progress_t *self)
{
    if (self->shown) {
        g_printerr("\r\033[K");
    }
}
