/* Texts that last as long as the results that they are about. */
#pragma once

#include "sim/results/results.h"

/* Any thread may call it. */
static inline const char *
hs_results_keep_text(hs_results_t *self, const char *text)
{
    const char *kept = NULL;
#pragma omp critical(hs_kept_texts)
    kept = g_string_chunk_insert_const(self->keys, text);
    return kept;
}
