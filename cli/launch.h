/* Running as one of the ranks that mpirun or srun started. */
#pragma once

#include "cli/command.h"
#include "sim/run/team.h"

/* Leaves `team` alone unless a launcher started several ranks. */
bool hs_launch_join(hs_team_t *team, GError **error);

/* The threads for a rank that was not told: its share of the machine. 0 outside a team. */
int hs_launch_threads(const hs_team_t *team);

/* Tells whether every rank is ready. Of the errors, only rank 0's is kept, or a rank's own if rank
 * 0 has none, so that bad input is reported once. */
bool hs_launch_agree(const hs_team_t *team, bool ready, GError **error);
