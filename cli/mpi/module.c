/* An hs_communicator_t on MPI. */
#include <mpi.h>
#include <time.h>

#include <herdsim/run.h>

static void
broadcast(void *bytes, size_t size)
{
    MPI_Bcast(bytes, (int) size, MPI_BYTE, 0, MPI_COMM_WORLD);
}

/* MPI waits by spinning, which would take a core from the ranks that are still breeding. */
static bool
agree(bool well)
{
    int all = well;
    MPI_Request request;
    MPI_Iallreduce(MPI_IN_PLACE, &all, 1, MPI_INT, MPI_LAND, MPI_COMM_WORLD, &request);
    for (int done = 0;
         MPI_Request_get_status(request, &done, MPI_STATUS_IGNORE) == MPI_SUCCESS && !done;) {
        nanosleep(&(struct timespec){ .tv_nsec = 1000000 }, NULL);
    }
    MPI_Wait(&request, MPI_STATUS_IGNORE);
    return all;
}

static void
leave(void)
{
    MPI_Finalize();
}

void hs_mpi_abort(int status);
void hs_mpi_join(hs_communicator_t *comm);

void
hs_mpi_abort(int status)
{
    int left = 0;
    MPI_Finalized(&left);
    if (!left) {
        MPI_Abort(MPI_COMM_WORLD, status);
    }
}

void
hs_mpi_join(hs_communicator_t *comm)
{
    int provided = 0;
    MPI_Init_thread(NULL, NULL, MPI_THREAD_FUNNELED, &provided);
    *comm = (hs_communicator_t){ .broadcast = broadcast, .agree = agree, .leave = leave };
    MPI_Comm_rank(MPI_COMM_WORLD, &comm->rank);
    MPI_Comm_size(MPI_COMM_WORLD, &comm->size);
    MPI_Comm machine;
    MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &machine);
    MPI_Comm_size(machine, &comm->neighbours);
    MPI_Comm_free(&machine);
}
