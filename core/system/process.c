#include "core/system/process.h"

#include <dlfcn.h>
#include <glib.h>
#include <locale.h>
#include <malloc.h>
#include <omp.h>
#include <sched.h>
#include <signal.h>
#include <sys/ioctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

void *
hs_use_c_locale(void)
{
    return uselocale(newlocale(LC_ALL_MASK, "C", NULL));
}

void
hs_restore_locale(void *locale)
{
    freelocale(uselocale(locale));
}

bool
hs_environment_sets_threads(void)
{
    const char *threads = g_getenv("OMP_NUM_THREADS");
    return threads != NULL && threads[0] != '\0';
}

/* Asked for all cores, the kernel gives those of the cpuset. */
int
hs_unbound_cores(void)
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

bool
hs_try_in_child(bool (*attempt)(const char *path), const char *path, double seconds)
{
    pid_t child = fork();
    if (child == 0) {
        setrlimit(RLIMIT_CPU, &(struct rlimit){ (rlim_t) seconds, (rlim_t) seconds });
        setrlimit(RLIMIT_CORE, &(struct rlimit){ 0, 0 });
        close(STDERR_FILENO);
        _exit(!attempt(path));
    }
    int status = 0;
    return child < 0 || waitpid(child, &status, 0) != child || status == 0;
}

static void
handle_once(int signal, void (*handler)(int))
{
    struct sigaction action = { .sa_handler = handler != NULL ? handler : SIG_DFL,
                                .sa_flags = (int) SA_RESETHAND | SA_RESTART };
    sigaction(signal, &action, NULL);
}

void
hs_catch_interrupts(void (*handler)(int signal))
{
    alarm(0);
    handle_once(SIGINT, handler);
    handle_once(SIGTERM, handler);
}

void
hs_set_alarm(unsigned seconds, void (*handler)(int signal))
{
    handle_once(SIGALRM, handler);
    alarm(seconds);
}

bool
hs_write_unbuffered(const char *message)
{
    return write(STDERR_FILENO, message, strlen(message)) >= 0;
}

void
hs_survive_file_size_limit(void)
{
    signal(SIGXFSZ, SIG_IGN);
}

/* Loading frees small blocks by the thousand, and glibc's fast bins only put off merging them. */
void
hs_tune_allocator(void)
{
#ifdef M_MXFAST
    mallopt(M_MXFAST, 0);
    /* Tables of some megabytes come and go, and fresh pages cost more than filling them. */
    mallopt(M_MMAP_THRESHOLD, 32 << 20);
    mallopt(M_TRIM_THRESHOLD, 64 << 20);
#endif
}

bool
hs_is_terminal(FILE *stream)
{
    return isatty(fileno(stream));
}

int
hs_terminal_width(FILE *stream, int otherwise)
{
    struct winsize size;
    return ioctl(fileno(stream), TIOCGWINSZ, &size) == 0 && size.ws_col > 0 ? size.ws_col
                                                                            : otherwise;
}

void *
hs_plugin_symbol(const char *path, const char *symbol)
{
    g_autofree char *program = g_file_read_link("/proc/self/exe", NULL);
    g_autofree char *folder = g_path_get_dirname(program != NULL ? program : "");
    g_autofree char *whole = g_build_filename(folder, path, NULL);
    /* Open MPI's own plug-ins look for its symbols. */
    void *plugin = dlopen(whole, RTLD_NOW | RTLD_GLOBAL);
    return plugin != NULL ? dlsym(plugin, symbol) : NULL;
}
