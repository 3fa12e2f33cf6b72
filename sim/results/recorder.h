/* Writes what the file keeps of single replicates and horses. Each thread has its own. */
#pragma once

#include "sim/results/sink.h"

typedef struct hs_recorder hs_recorder_t;

hs_recorder_t *hs_recorder_new(hs_sink_t *sink);
void hs_recorder_free(hs_recorder_t *self);

/* Call it after each generation of a batch. */
void hs_recorder_take(hs_recorder_t *self, const hs_batch_t *batch);
/* Call it before leaving a batch, finished or not. */
void hs_recorder_flush(hs_recorder_t *self, const hs_batch_t *batch);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(hs_recorder_t, hs_recorder_free)
