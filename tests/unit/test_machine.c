/* Made-up control groups, laid out as the kernel's cgroup-v1 and cgroup-v2 guides describe. */
#include "tests/support/support.h"

#include <ftw.h>
#include <math.h>
#include <stdio.h>

#include "core/system/machine.h"

#define V2_MOUNT "30 24 0:26 / /sys/fs/cgroup rw,nosuid shared:4 - cgroup2 cgroup2 rw,nsdelegate\n"
#define V1_NO_LIMIT "9223372036854771712\n"

typedef struct {
    const char *path, *text;
} file_t;

static int
remove_entry(const char *path, G_GNUC_UNUSED const struct stat *status, G_GNUC_UNUSED int type,
             G_GNUC_UNUSED struct FTW *place)
{
    return remove(path);
}

static void
check_limits(const char *memberships, const char *mounts, const file_t *files,
             hs_cgroup_limits_t expected)
{
    g_autofree char *root = g_dir_make_tmp(NULL, NULL);
    const file_t own[] = { { "cgroup", memberships }, { "mountinfo", mounts }, { 0 } };
    const file_t *sets[] = { own, files };
    const char *folders[] = { "proc/self", "sys/fs/cgroup" };
    for (size_t set = 0; set < G_N_ELEMENTS(sets); set++) {
        for (const file_t *file = sets[set]; file->path != NULL; file++) {
            g_autofree char *path = g_build_filename(root, folders[set], file->path, NULL);
            g_autofree char *folder = g_path_get_dirname(path);
            assert_int_equal(g_mkdir_with_parents(folder, 0700), 0);
            assert_true(g_file_set_contents_full(path, file->text, -1, 0, 0600, NULL));
        }
    }
    hs_cgroup_limits_t limits = hs_cgroup_limits(root);
    assert_int_equal(nftw(root, remove_entry, 8, FTW_DEPTH), 0);
    assert_true(limits.memory_bytes == expected.memory_bytes);
    assert_true(limits.cores == expected.cores);
}

static void
test_the_tightest_v2_group_above_the_process_sets_each_limit(G_GNUC_UNUSED void **state)
{
    const file_t files[] = {
        { "job/memory.max", "2000000\n" },         { "job/cpu.max", "800000 100000\n" },
        { "job/step:0/memory.max", "5000000\n" },  { "job/step:0/cpu.max", "75000 50000\n" },
        { "job/step:0/task/memory.max", "max\n" }, { "job/step:0/task/cpu.max", "max 100000\n" },
        { "job/other/memory.max", "1000\n" },      { 0 }
    };
    check_limits("0::/job/step:0/task\n", V2_MOUNT, files, (hs_cgroup_limits_t){ 2e6, 1.5 });
}

static void
test_a_v2_container_finds_its_limits_at_the_top(G_GNUC_UNUSED void **state)
{
    const file_t files[] = { { "memory.max", "3000000\n" },
                             { "cpu.max", "50000 100000\n" },
                             { 0 } };
    check_limits("0::/\n", V2_MOUNT, files, (hs_cgroup_limits_t){ 3e6, 0.5 });
    check_limits("0::/../outside\n", V2_MOUNT, files, (hs_cgroup_limits_t){ INFINITY, INFINITY });
}

static void
test_each_v1_controller_has_groups_of_its_own(G_GNUC_UNUSED void **state)
{
    const file_t files[] = { { "memory/memory.limit_in_bytes", V1_NO_LIMIT },
                             { "memory/slurm/memory.limit_in_bytes", "4000000\n" },
                             { "memory/slurm/job/memory.limit_in_bytes", V1_NO_LIMIT },
                             { "memory/user/memory.limit_in_bytes", "1000\n" },
                             { "cpu,cpuacct/cpu.cfs_quota_us", "-1\n" },
                             { "cpu,cpuacct/cpu.cfs_period_us", "100000\n" },
                             { "cpu,cpuacct/user/cpu.cfs_quota_us", "300000\n" },
                             { "cpu,cpuacct/user/cpu.cfs_period_us", "100000\n" },
                             { "cpu,cpuacct/pinned/cpu.cfs_quota_us", "1000\n" },
                             { "cpu,cpuacct/pinned/cpu.cfs_period_us", "100000\n" },
                             { 0 } };
    check_limits("4:memory:/slurm/job\n3:cpuset:/pinned\n2:cpu,cpuacct:/user\n0::/user\n",
                 "36 27 0:32 / /sys/fs/cgroup rw - tmpfs tmpfs rw,mode=755\n"
                 "37 36 0:33 / /sys/fs/cgroup/cpu,cpuacct rw - cgroup cgroup rw,cpu,cpuacct\n"
                 "38 36 0:34 / /sys/fs/cgroup/cpuset rw - cgroup cgroup rw,cpuset\n"
                 "39 36 0:35 / /sys/fs/cgroup/memory rw - cgroup cgroup rw,memory\n"
                 "40 36 0:36 / /sys/fs/cgroup/unified rw - cgroup2 cgroup2 rw\n",
                 files, (hs_cgroup_limits_t){ 4e6, 3 });
}

static void
test_a_v1_container_sees_only_its_own_part_of_the_tree(G_GNUC_UNUSED void **state)
{
    const char *mount =
        "39 36 0:35 /pod\\040a/box /sys/fs/cgroup/my\\040memory ro - cgroup cgroup rw,memory\n";
    const file_t files[] = { { "my memory/memory.limit_in_bytes", V1_NO_LIMIT },
                             { "my memory/memory.stat",
                               "cache 0\nhierarchical_memory_limit 7000000\n" },
                             { "my memory/inner/memory.limit_in_bytes", "6000000\n" },
                             { 0 } };
    check_limits("4:memory:/pod a/box\n", mount, files, (hs_cgroup_limits_t){ 7e6, INFINITY });
    check_limits("4:memory:/pod a/box/inner\n", mount, files,
                 (hs_cgroup_limits_t){ 6e6, INFINITY });
    check_limits("4:memory:/pod a/box2\n", mount, files,
                 (hs_cgroup_limits_t){ INFINITY, INFINITY });
}

static void
test_a_system_without_control_groups_sets_no_limit(G_GNUC_UNUSED void **state)
{
    const file_t none[] = { { 0 } };
    check_limits("", "", none, (hs_cgroup_limits_t){ INFINITY, INFINITY });
    check_limits("0::/gone\n", V2_MOUNT, none, (hs_cgroup_limits_t){ INFINITY, INFINITY });
}

int
main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_the_tightest_v2_group_above_the_process_sets_each_limit),
        cmocka_unit_test(test_a_v2_container_finds_its_limits_at_the_top),
        cmocka_unit_test(test_each_v1_controller_has_groups_of_its_own),
        cmocka_unit_test(test_a_v1_container_sees_only_its_own_part_of_the_tree),
        cmocka_unit_test(test_a_system_without_control_groups_sets_no_limit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
