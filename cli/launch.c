#include "cli/launch.h"

#include <dlfcn.h>
#include <math.h>
#include <omp.h>
#include <sched.h>

#include "core/system/machine.h"

static void (*abort_ranks)(int status);

static bool
environment_sets_threads(void)
{
    const char *threads = g_getenv("OMP_NUM_THREADS");
    return threads != NULL && threads[0] != '\0';
}

void
hs_launch_fit_threads(void)
{
    if (!environment_sets_threads()) {
        omp_set_num_threads(hs_machine().cores);
    }
}

/* 0 without a launcher. */
static int
launched_ranks(void)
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

/* It lies beside the program in a build, and in the libraries' folder once installed. */
static void *
open_module(void)
{
    g_autofree char *program = g_file_read_link("/proc/self/exe", NULL);
    g_autofree char *folder = g_path_get_dirname(program != NULL ? program : "");
    void *module = NULL;
    for (const char *const *place = HS_NAMES(".", HS_MODULE_DIR); module == NULL && *place != NULL;
         place++) {
        g_autofree char *path = g_build_filename(folder, *place, "herdsim-mpi.so", NULL);
        /* Open MPI's own plug-ins look for its symbols. */
        module = dlopen(path, RTLD_NOW | RTLD_GLOBAL);
    }
    return module;
}

bool
hs_launch_join(hs_communicator_t *comm, GError **error)
{
    int ranks = launched_ranks();
    if (ranks <= 1) {
        return true;
    }
    void *module = open_module();
    void (*join)(hs_communicator_t *) = NULL;
    *(void **) &join = module != NULL ? dlsym(module, "hs_mpi_join") : NULL;
    if (join == NULL) {
        return hs_fail_machine(
            error,
            "a launcher started %d ranks, but this herdsim has no MPI, or cannot load "
            "it. Install MPI and build again, or pass --no-mpi to run each by itself.",
            ranks);
    }
    join(comm);
    *(void **) &abort_ranks = dlsym(module, "hs_mpi_abort");
    if (comm->size != ranks) {
        comm->leave();
        *comm = (hs_communicator_t){ .size = 1 };
        return hs_fail_machine(
            error,
            "a launcher started %d ranks, but MPI does not join them. Use the mpirun of the "
            "MPI that herdsim was built with, or 'srun --mpi=pmix'.",
            ranks);
    }
    return true;
}

/* The cores of the whole job on this machine: asked for all, the kernel gives those of the cpuset.
 */
static int
unbound_cores(void)
{
    cpu_set_t own;
    cpu_set_t all;
    memset(&all, 0xff, sizeof all);
    if (sched_getaffinity(0, sizeof own, &own) != 0 ||
        sched_setaffinity(0, sizeof all, &all) != 0) {
        return omp_get_num_procs();
    }
    sched_getaffinity(0, sizeof all, &all);
    sched_setaffinity(0, sizeof own, &own);
    return CPU_COUNT(&all);
}

static int
share_of_cores(const hs_communicator_t *comm)
{
    int cores = (int) fmin(unbound_cores(), ceil(hs_cgroup_limits("/").cores));
    return MAX(cores / comm->neighbours, 1);
}

int
hs_launch_threads(const hs_communicator_t *comm)
{
    if (comm->size == 1 || environment_sets_threads()) {
        return 0;
    }
    int share = share_of_cores(comm);
    return MIN(share, omp_get_max_threads());
}

void
hs_launch_check_binding(const hs_communicator_t *comm, int threads, GPtrArray *findings)
{
    if (launched_ranks() != comm->size) {
        return;
    }
    if (threads == 0) {
        threads = environment_sets_threads() ? omp_get_max_threads() : share_of_cores(comm);
    }
    int bound = omp_get_num_procs();
    int unbound = unbound_cores();
    if (bound < threads && bound < unbound) {
        hs_findings_add(findings, HS_WARNING, "bound-ranks", NULL,
                        "the launcher keeps each rank to %d of the %d cores here, which slows the "
                        "run. Use 'mpirun --bind-to none', or give srun --cpus-per-task.",
                        bound, unbound);
    }
}

void
hs_launch_abort(int status)
{
    if (abort_ranks != NULL) {
        abort_ranks(status);
    }
}

bool
hs_launch_agree(const hs_communicator_t *comm, bool ready, GError **error)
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
