/* Scenarios for the engine's tests. */
#pragma once

#include "sim/scenario/study.h"
#include "tests/support/support.h"

/* Reads the formatted text as if it were a file in scenarios/. */
hs_study_t *hs_test_study(const char *format, ...) G_GNUC_PRINTF(1, 2);
