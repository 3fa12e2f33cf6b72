#include "core/system/machine.h"

#include <glib.h>
#include <math.h>
#include <omp.h>
#include <stdbool.h>
#include <stdint.h>
#include <sys/resource.h>
#include <unistd.h>

/* Empty if there is no such file. */
static char *
read_file(const char *folder, const char *name)
{
    g_autofree char *path = g_build_filename(folder, name, NULL);
    char *text = NULL;
    return g_file_get_contents(path, &text, NULL, NULL) ? text : g_strdup("");
}

/* The number after the first `label` in a file. No limit is written as "max" or -1. */
static double
read_limit(const char *folder, const char *name, const char *label)
{
    g_autofree char *text = read_file(folder, name);
    const char *found = strstr(text, label);
    double limit = found != NULL ? g_ascii_strtod(found + strlen(label), NULL) : 0;
    return limit > 0 ? limit : INFINITY;
}

/* Each folder has the files of one version only, and fmin passes over the NaN of the other. */
static void
apply_group(hs_cgroup_limits_t *self, const char *folder)
{
    double v2_memory = read_limit(folder, "memory.max", "");
    /* memory.stat also counts the groups above, which a container cannot see. */
    double v1_memory = fmin(read_limit(folder, "memory.stat", "hierarchical_memory_limit "),
                            read_limit(folder, "memory.limit_in_bytes", ""));
    double v2_cores = read_limit(folder, "cpu.max", "") / read_limit(folder, "cpu.max", " ");
    double v1_cores =
        read_limit(folder, "cpu.cfs_quota_us", "") / read_limit(folder, "cpu.cfs_period_us", "");
    self->memory_bytes = fmin(self->memory_bytes, fmin(v1_memory, v2_memory));
    self->cores = fmin(self->cores, fmin(v1_cores, v2_cores));
}

/* A mount shows the groups from `top` down, which in a container is not all of them. */
static void
apply_ancestry(hs_cgroup_limits_t *self, const char *mount_point, const char *top,
               const char *group)
{
    size_t skipped = g_str_equal(top, "/") ? 0 : strlen(top);
    if (!g_str_has_prefix(group, top) || (group[skipped] != '/' && group[skipped] != '\0')) {
        return;
    }
    g_auto(GStrv) names = g_strsplit(group + skipped, "/", -1);
    if (g_strv_contains((const char *const *) names, "..")) {
        return;
    }
    g_autoptr(GString) folder = g_string_new(mount_point);
    apply_group(self, folder->str);
    for (char **name = names; *name != NULL; name++) {
        if (**name != '\0') {
            g_string_append_printf(folder, "/%s", *name);
            apply_group(self, folder->str);
        }
    }
}

static bool
lists(const char *commas, const char *item)
{
    g_auto(GStrv) items = g_strsplit(commas, ",", -1);
    return g_strv_contains((const char *const *) items, item);
}

/* Whether a mount is of the hierarchy with these controllers. That of v2 names none. */
static bool
is_hierarchy(const char *type, const char *options, const char *controllers)
{
    if (g_str_equal(type, "cgroup2")) {
        return controllers[0] == '\0';
    }
    return (lists(options, "memory") && lists(controllers, "memory")) ||
           (lists(options, "cpu") && lists(controllers, "cpu"));
}

/* A mount is "ID PARENT DEVICE TOP MOUNT_POINT ... - TYPE SOURCE OPTIONS", with spaces in octal,
 * and a membership is "ID:CONTROLLERS:GROUP". See proc(5) and cgroups(7). */
static void
apply_mount(hs_cgroup_limits_t *self, const char *root, const char *mount, char **memberships)
{
    enum { TOP = 3, MOUNT_POINT = 4, MIN_FIELDS = 10 };
    g_auto(GStrv) fields = g_strsplit(mount, " ", -1);
    size_t count = g_strv_length(fields);
    if (count < MIN_FIELDS) {
        return;
    }
    g_autofree char *top = g_strcompress(fields[TOP]);
    g_autofree char *mount_point = g_strcompress(fields[MOUNT_POINT]);
    g_autofree char *folder = g_build_filename(root, mount_point, NULL);
    for (char **membership = memberships; *membership != NULL; membership++) {
        g_auto(GStrv) parts = g_strsplit(*membership, ":", 3);
        if (g_strv_length(parts) == 3 &&
            is_hierarchy(fields[count - 3], fields[count - 1], parts[1])) {
            apply_ancestry(self, folder, top, parts[2]);
        }
    }
}

hs_cgroup_limits_t
hs_cgroup_limits(const char *root)
{
    hs_cgroup_limits_t self = { INFINITY, INFINITY };
    g_autofree char *membership_text = read_file(root, "proc/self/cgroup");
    g_autofree char *mount_text = read_file(root, "proc/self/mountinfo");
    g_auto(GStrv) memberships = g_strsplit(membership_text, "\n", -1);
    g_auto(GStrv) mounts = g_strsplit(mount_text, "\n", -1);
    for (char **mount = mounts; *mount != NULL; mount++) {
        if (strstr(*mount, " - cgroup") != NULL) {
            apply_mount(&self, root, *mount, memberships);
        }
    }
    return self;
}

static double
resource_limit(int resource)
{
    struct rlimit limit;
    return getrlimit(resource, &limit) == 0 ? (double) limit.rlim_cur : INFINITY;
}

hs_machine_t
hs_machine(void)
{
    hs_cgroup_limits_t limits = hs_cgroup_limits("/");
    double installed = (double) sysconf(_SC_PHYS_PAGES) * (double) sysconf(_SC_PAGESIZE);
    return (hs_machine_t){
        .memory_bytes = fmin(installed, limits.memory_bytes),
        .address_bytes = fmin(resource_limit(RLIMIT_AS), (double) PTRDIFF_MAX),
        .file_bytes = resource_limit(RLIMIT_FSIZE),
        .slowness = 1,
        .patience = INFINITY,
        /* OpenMP counts the cores of the affinity mask, which a cpuset narrows too. */
        .cores = (int) fmin(omp_get_num_procs(), ceil(limits.cores)),
    };
}
