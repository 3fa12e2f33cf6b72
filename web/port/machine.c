/* What a browser's tab can be asked for, on a phone too. */
#include "core/system/machine.h"

#include <glib.h>
#include <math.h>

hs_machine_t
hs_machine(void)
{
    return (hs_machine_t){
        .memory_bytes = 1e9,
        .address_bytes = 1.5e9,
        /* Files are in memory too, and are copied on their way to the page. */
        .file_bytes = 300e6,
        .slowness = 3,
        .patience = 600,
        .cores = 1,
    };
}

hs_cgroup_limits_t
hs_cgroup_limits(G_GNUC_UNUSED const char *root)
{
    return (hs_cgroup_limits_t){ INFINITY, INFINITY };
}
