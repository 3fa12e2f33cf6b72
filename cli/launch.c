#include "cli/launch.h"

#include <dlfcn.h>
#include <omp.h>
#include <unistd.h>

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
    return 1;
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
hs_launch_join(hs_team_t *team, GError **error)
{
    int ranks = launched_ranks();
    if (ranks <= 1) {
        return true;
    }
    void *module = open_module();
    void (*join)(hs_team_t *) = NULL;
    *(void **) &join = module != NULL ? dlsym(module, "hs_mpi_join") : NULL;
    if (join == NULL) {
        return hs_fail_machine(
            error,
            "a launcher started %d ranks, but this herdsim has no MPI, or cannot load "
            "it. Install MPI and build again, or pass --no-mpi to run each by itself.",
            ranks);
    }
    join(team);
    if (team->size != ranks) {
        team->leave();
        *team = (hs_team_t){ .size = 1 };
        return hs_fail_machine(
            error,
            "a launcher started %d ranks, but MPI does not join them. Use the mpirun of the "
            "MPI that herdsim was built with, or 'srun --mpi=pmix'.",
            ranks);
    }
    return true;
}

int
hs_launch_threads(const hs_team_t *team)
{
    if (team->size == 1 || g_getenv("OMP_NUM_THREADS") != NULL) {
        return 0;
    }
    int share = (int) sysconf(_SC_NPROCESSORS_ONLN) / team->neighbours;
    return CLAMP(share, 1, omp_get_max_threads());
}

bool
hs_launch_agree(const hs_team_t *team, bool ready, GError **error)
{
    if (team->size == 1) {
        return ready;
    }
    bool leader_ready = ready;
    team->broadcast(&leader_ready, sizeof leader_ready);
    if (team->rank > 0 && !leader_ready) {
        g_clear_error(error);
    }
    return team->agree(ready);
}
