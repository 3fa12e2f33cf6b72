/* How the ranks of a launcher share a machine, and report bad input once. */
#pragma once

#include <herdsim/run.h>

#include "core/error.h"

/* The threads for this rank: `threads`, or for 0 its share of the machine. Warns if the launcher
 * bound it to fewer cores. */
int hs_rank_threads(const hs_communicator_t *comm, int threads, GPtrArray *findings);
/* Whether every rank is ready. Of the errors, only rank 0's is kept, or a rank's own if rank 0 has
 * none. */
bool hs_ranks_agree(const hs_communicator_t *comm, bool ready, GError **error);
