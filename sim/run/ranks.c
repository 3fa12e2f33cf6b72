#include "sim/run/ranks.h"

#include <math.h>
#include <omp.h>

#include "core/system/machine.h"
#include "core/system/process.h"

int
hs_rank_threads(const hs_communicator_t *comm, int threads, GPtrArray *findings)
{
    int bound = omp_get_num_procs();
    int unbound = hs_unbound_cores();
    int usual = omp_get_max_threads();
    int share = (int) fmin(unbound, ceil(hs_cgroup_limits("/").cores)) / MAX(comm->neighbours, 1);
    int wanted = threads > 0 || hs_environment_sets_threads() ? usual : MAX(share, 1);
    if (bound < wanted && bound < unbound) {
        hs_findings_add(findings, HS_WARNING, "bound-ranks", NULL,
                        "the launcher keeps each rank to %d of the %d cores here, which slows the "
                        "run. Use 'mpirun --bind-to none', or give srun --cpus-per-task.",
                        bound, unbound);
    }
    return MIN(wanted, usual);
}

bool
hs_ranks_agree(const hs_communicator_t *comm, bool ready, GError **error)
{
    if (comm->size == 1) {
        return ready;
    }
    bool leader_ready = ready;
    comm->broadcast(&leader_ready, sizeof leader_ready);
    if (comm->rank > 0 && !leader_ready) {
        g_clear_error(error);
    }
    return comm->agree(ready);
}
