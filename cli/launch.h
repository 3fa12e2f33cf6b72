/* How the process was started: on which cores, and whether as a rank of mpirun or srun. */
#pragma once

#include "cli/command.h"
#include "sim/run/communicator.h"

/* Makes the cores that the process may use the default number of threads. */
void hs_launch_fit_threads(void);

/* Leaves `comm` alone unless a launcher started several ranks. */
bool hs_launch_join(hs_communicator_t *comm, GError **error);

/* The threads for a rank that was not told: its share of the machine. 0 outside a team. */
int hs_launch_threads(const hs_communicator_t *comm);

/* Warns if a launcher bound the rank to fewer cores than its `threads`, or for 0 than its share. */
void hs_launch_check_binding(const hs_communicator_t *comm, int threads, GPtrArray *findings);

/* Ends every rank with `status`, if this one has joined them and not left: they would wait for it
 * for ever. Otherwise does nothing. */
void hs_launch_abort(int status);

/* Tells whether every rank is ready. Of the errors, only rank 0's is kept, or a rank's own if rank
 * 0 has none, so that bad input is reported once. */
bool hs_launch_agree(const hs_communicator_t *comm, bool ready, GError **error);
