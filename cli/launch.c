#include "cli/launch.h"

#include "core/system/process.h"
#include "core/text/document.h"

static void (*abort_ranks)(int status);

int
hs_launched_ranks(void)
{
    for (const char *const *name =
             HS_NAMES("OMPI_COMM_WORLD_SIZE", "PMI_SIZE", "SLURM_STEP_NUM_TASKS");
         *name != NULL; name++) {
        if (g_getenv(*name) != NULL) {
            return (int) g_ascii_strtoll(g_getenv(*name), NULL, 10);
        }
    }
    return 0;
}

/* The module lies beside the program in a build, and in the libraries' folder once installed. */
static void *
mpi_symbol(const char *name)
{
    void *symbol = hs_plugin_symbol("herdsim-mpi.so", name);
    return symbol != NULL ? symbol : hs_plugin_symbol(HS_MODULE_DIR "/herdsim-mpi.so", name);
}

bool
hs_launch_join(hs_communicator_t *comm, GError **error)
{
    int ranks = hs_launched_ranks();
    *comm = (hs_communicator_t){ .size = 1, .neighbours = 1 };
    if (ranks <= 1) {
        return true;
    }
    void (*join)(hs_communicator_t *) = NULL;
    *(void **) &join = mpi_symbol("hs_mpi_join");
    if (join == NULL) {
        return hs_fail_machine(
            error,
            "a launcher started %d ranks, but this herdsim has no MPI, or cannot load "
            "it. Install MPI and build again, or pass --no-mpi to run each by itself.",
            ranks);
    }
    join(comm);
    *(void **) &abort_ranks = mpi_symbol("hs_mpi_abort");
    if (comm->size != ranks) {
        comm->leave();
        return hs_fail_machine(
            error,
            "a launcher started %d ranks, but MPI does not join them. Use the mpirun of the "
            "MPI that herdsim was built with, or 'srun --mpi=pmix'.",
            ranks);
    }
    return true;
}

void
hs_launch_abort(int status)
{
    if (abort_ranks != NULL) {
        abort_ranks(status);
    }
}
