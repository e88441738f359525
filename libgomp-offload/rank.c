/* Reads the rank from what launchers put in the environment, so that the runtime needs no MPI
   library, and a loop may run before MPI_Init. */
#include "libgomp-offload/rank.h"

#include "libgomp-offload/support.h"

#include <limits.h>
#include <pthread.h>
#include <stdlib.h>

/* Batch systems come last: the ranks of an mpirun inside a job all inherit one value from them. */
static const char *const variables[] = {
    "OMPI_COMM_WORLD_LOCAL_RANK", /* Open MPI */
    "MPI_LOCALRANKID",            /* MPICH and Intel MPI */
    "MVP_COMM_WORLD_LOCAL_RANK",  /* MVAPICH */
    "MV2_COMM_WORLD_LOCAL_RANK",  /* MVAPICH2 */
    "PALS_LOCAL_RANKID",          /* Cray's launcher */
    "PMI_LOCAL_RANK",             /* Cray MPICH */
    "FLUX_TASK_LOCAL_ID",         /* Flux, which may itself run under Slurm */
    "SLURM_LOCALID",
};

static unsigned rank;

static void read_rank(void)
{
    for (size_t i = 0; i < COUNT_OF(variables); i++) {
        const char *value = secure_getenv(variables[i]);
        if (value && is_numeral(value) && strtoul(value, NULL, 10) <= UINT_MAX) {
            rank = (unsigned)strtoul(value, NULL, 10);
            return;
        }
    }
}

unsigned rank_on_node(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, read_rank);
    return rank;
}
