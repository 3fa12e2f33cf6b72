/* What this process may use of the machine. Containers and batch systems give it less than all. */
#pragma once

typedef struct {
    double memory_bytes;  /* which it shares with other processes */
    double address_bytes; /* the most that it can allocate and map, used or not */
    double file_bytes;    /* the largest file that it may write */
    double slowness;      /* against one core of a desktop computer */
    double patience;      /* the seconds of the longest run that it takes on */
    int cores;            /* that it may run on and has time for; at least 1 */
} hs_machine_t;

/* It reads several files, so ask once and pass the answer on. */
hs_machine_t hs_machine(void);

typedef struct {
    double memory_bytes, cores; /* INFINITY where there is no limit */
} hs_cgroup_limits_t;

/* The tightest limits of its control groups, v1 or v2, and of the groups above them. `root` holds
 * proc/ and sys/, and is "/" outside tests. */
hs_cgroup_limits_t hs_cgroup_limits(const char *root);
