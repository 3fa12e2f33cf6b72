/* The processes that share a job and a file system. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

typedef struct {
    int rank, size;
    int neighbours; /* ranks on this machine, this one too */
    /* Gives every rank the bytes of rank 0. */
    void (*broadcast)(void *bytes, size_t size);
    /* Waits for every rank, and tells each whether all were `well`. */
    bool (*agree)(bool well);
    /* Called by every rank at the end, unless one has failed alone. */
    void (*leave)(void);
} hs_communicator_t;
