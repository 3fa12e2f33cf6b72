/* The page draws the bar, from the shares that web/worker.js passes on. */
#include "cli/progress.h"

#include <emscripten.h>

#include "core/api/context.h"

static void
tell_worker(double done)
{
    static int told;
    int percent = (int) (100 * done);
    if (percent != told) {
        told = percent;
        EM_ASM(Module.onProgress($0), done);
    }
}

void
hs_bar_start(hs_context_t *context)
{
    hs_context_track_progress(context);
    context->progress.moved = tell_worker;
}

void
hs_bar_end(void)
{
}

void
hs_bar_hold(G_GNUC_UNUSED bool wipe)
{
}

void
hs_bar_release(void)
{
}
