/* herdsim: population genetics for the horses of the game Horse Genetics.
 *
 * These rules hold for every function, unless its own comment says otherwise.
 * - No pointer may be NULL, but each `_free` takes NULL.
 * - Arguments are only borrowed until the call returns.
 * - Text is UTF-8. A returned `char *` is yours: give it to hs_free. A `const char *` is borrowed.
 * - A list of texts ends with NULL.
 * - Shares and chances are fractions of 1.
 * - `options` may be NULL, and each of its fields may be left at zero, for the defaults. A field
 *   means what the program's option of that name does, and messages name it as `--option`.
 * - Nothing is printed. The process ends only if it runs out of memory or cannot start a thread. */
#pragma once

#include "analysis.h"
#include "context.h"
#include "horse.h"
#include "run.h"
#include "stats.h"
