/* What this process may use of the machine. Containers and batch systems give it less than all. */
#pragma once

/* Bytes: the machine's memory, or the limit of its control groups if that is less. */
double hs_machine_memory(void);

/* The cores that it may run on, or as many as its control groups give it time for. At least 1. */
int hs_machine_cores(void);

typedef struct {
    double memory_bytes, cores; /* INFINITY where there is no limit */
} hs_cgroup_limits_t;

/* The tightest limits of its control groups, v1 or v2, and of the groups above them. `root` holds
 * proc/ and sys/, and is "/" outside tests. */
hs_cgroup_limits_t hs_cgroup_limits(const char *root);
