/* What a job will take, worked out before it starts. */
#pragma once

#include "core/system/machine.h"
#include "sim/run/job.h"

typedef struct {
    double foals;         /* places filled, founders too */
    double retries;       /* more, that a catch or keep lets go */
    double memory_bytes;  /* in each process */
    double address_bytes; /* the same, with what is mapped or never touched */
    double file_bytes;
    double saved_bytes; /* beside the file, while it runs */
    double seconds;     /* rough */
    hs_machine_t machine;
} hs_forecast_t;

hs_forecast_t hs_forecast(const hs_job_t *job, const hs_thread_options_t *threading, int ranks);

/* An error that says what to change if the job cannot fit on the disk of `output`, or in the
 * memory of a machine that runs so many of its processes, or in the time that the machine allows.
 */
bool hs_forecast_fits(const hs_forecast_t *self, int processes, const char *output, GError **error);
