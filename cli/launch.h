/* Whether the process was started as a rank of mpirun or srun. */
#pragma once

#include <herdsim/run.h>

#include "core/error.h"

/* 0 without a launcher. */
int hs_launched_ranks(void);
/* Fills `comm` for a process that a launcher started. */
bool hs_launch_join(hs_communicator_t *comm, GError **error);
/* Ends every rank with `status`, if this one has joined them and not left: they would wait for it
 * for ever. Otherwise does nothing. */
void hs_launch_abort(int status);
