/* What a scenario asks: its traits, checks and goal. */
#pragma once

#include "sim/scenario/reader.h"

bool hs_read_questions(hs_reader_t *self, GError **error);
