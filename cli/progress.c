#include "cli/progress.h"

#include <math.h>

#include "core/progress.h"
#include "core/system/process.h"

enum { USUAL_WIDTH = 80, WIDEST = 64, LONGEST_WORDS = 30, FEWEST_CELLS = 5 };
/* In microseconds. A quick command shows no bar at all. */
enum { FIRST_DRAWN = 500000, TICK = 100000 };

typedef struct {
    int64_t time;
    double worked; /* the share done by then, less what was skipped */
} mark_t;

static struct {
    const hs_context_t *context;
    GThread *painter;
    GMutex lock; /* over the screen and what follows */
    GCond ended;
    bool ending;
    int64_t start;
    mark_t earlier, later; /* the pace is taken from the earlier one */
    char shown[WIDEST + 1];
} bar;

static double
seconds_between(int64_t from, int64_t to)
{
    return (double) (to - from) / G_USEC_PER_SEC;
}

/* Spaces cover what is left of the last line, so any terminal will do. */
static void
show(const char *line)
{
    if (strcmp(line, bar.shown) != 0) {
        int covered = MIN((int) strlen(bar.shown), hs_terminal_width(stderr, USUAL_WIDTH) - 1);
        fprintf(stderr, "\r%-*s%s", covered, line, line[0] == '\0' ? "\r" : "");
        g_strlcpy(bar.shown, line, sizeof bar.shown);
    }
}

static char *
status_text(double done, double worked, int64_t now)
{
    if (done > 1 - 1e-6) {
        return g_strdup(" 99%  finishing");
    }
    int percent = (int) (100 * done);
    double seconds = seconds_between(bar.earlier.time, now), gained = worked - bar.earlier.worked;
    if (gained <= 0 || seconds < 0.3) {
        return g_strdup_printf("%3d%%  %s so far", percent,
                               hs_duration_text(seconds_between(bar.start, now)).text);
    }
    /* A pause between two steps says little about the pace. */
    double pace = fmax(gained / seconds, worked / seconds_between(bar.start, now) / 3);
    return g_strdup_printf("%3d%%  about %s left", percent,
                           hs_duration_text(fmin((1 - done) / pace, 1e10)).text);
}

/* The pace is that of the last third or so of the time, since steps differ in how well their shares
 * were guessed. */
static void
move_marks(mark_t now)
{
    if (now.worked <= 0) {
        bar.earlier = bar.later = now;
    } else if (now.worked > bar.later.worked &&
               now.time - bar.later.time > MAX((now.time - bar.start) / 4, G_USEC_PER_SEC)) {
        bar.earlier = bar.later;
        bar.later = now;
    }
}

static void
tick(int64_t now)
{
    double skipped = 0;
    double done = hs_context_progress(bar.context, &skipped);
    double worked = done - skipped;
    move_marks((mark_t){ now, worked });
    if (now - bar.start < FIRST_DRAWN) {
        return;
    }
    /* Some terminals start a new line as soon as the last column is filled. */
    int width = MIN(hs_terminal_width(stderr, USUAL_WIDTH) - 1, WIDEST);
    int cells = width - LONGEST_WORDS - (int) strlen("[] ");
    g_autofree char *status = status_text(done, worked, now);
    g_autoptr(GString) line = g_string_new(NULL);
    if (cells >= FEWEST_CELLS) {
        g_autofree char *filled = g_strnfill((size_t) (done * cells), '#');
        g_string_printf(line, "[%-*s] ", cells, filled);
    }
    show(g_string_truncate(g_string_append(line, status), (size_t) width)->str);
}

static void *
paint(G_GNUC_UNUSED void *unused)
{
    g_mutex_lock(&bar.lock);
    while (!bar.ending) {
        tick(g_get_monotonic_time());
        g_cond_wait_until(&bar.ended, &bar.lock, g_get_monotonic_time() + TICK);
    }
    show("");
    g_mutex_unlock(&bar.lock);
    return NULL;
}

void
hs_bar_start(hs_context_t *context)
{
    if (hs_is_terminal(stderr)) {
        hs_context_track_progress(context);
        bar.context = context;
        bar.start = bar.earlier.time = bar.later.time = g_get_monotonic_time();
        bar.painter = g_thread_try_new("bar", paint, NULL, NULL);
    }
}

void
hs_bar_end(void)
{
    if (bar.painter != NULL) {
        g_mutex_lock(&bar.lock);
        bar.ending = true;
        g_cond_signal(&bar.ended);
        g_mutex_unlock(&bar.lock);
        g_thread_join(g_steal_pointer(&bar.painter));
    }
}

void
hs_bar_hold(bool wipe)
{
    g_mutex_lock(&bar.lock);
    if (wipe) {
        show("");
    }
}

void
hs_bar_release(void)
{
    g_mutex_unlock(&bar.lock);
}
