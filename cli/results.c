#include "cli/results.h"

#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

/* Exits with 0 unless the file is damaged. The limit ends the loops that damage can send HDF5 into,
 * and is far above what a sound file of its size takes. */
static G_NORETURN void
try_reading(const char *path)
{
    const rlim_t bytes_a_second = 2 << 20;
    struct stat status;
    rlim_t size = stat(path, &status) == 0 ? (rlim_t) status.st_size : 0;
    rlim_t seconds = 2 + size / bytes_a_second;
    setrlimit(RLIMIT_CPU, &(struct rlimit){ seconds, seconds });
    setrlimit(RLIMIT_CORE, &(struct rlimit){ 0, 0 });
    close(STDERR_FILENO);
    hs_results_t *results = hs_results_load(path, NULL, NULL);
    _exit(results != NULL && !hs_results_readable(results));
}

static bool
can_be_read(const char *path)
{
    pid_t child = fork();
    if (child == 0) {
        try_reading(path);
    }
    int status = 0;
    return child < 0 || waitpid(child, &status, 0) != child || status == 0;
}

hs_results_t *
hs_cli_open_results(hs_cli_t *cli, const char *path, GError **error)
{
    if (!hs_results_has_checksum(path) && !can_be_read(path)) {
        hs_results_fail_damaged(path, error);
        return NULL;
    }
    hs_results_t *results = hs_results_load(path, NULL, error);
    if (results != NULL && !results->trusted && results->fingerprint != NULL) {
        hs_findings_add(cli->findings, HS_WARNING, "no-checksum", path,
                        "another program, such as h5py, has changed this file and dropped its "
                        "checksum. It is read as it is, and damage may go unseen.");
    }
    return results;
}
