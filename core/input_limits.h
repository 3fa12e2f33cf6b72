/* The limits on input, beside those of herdsim/analysis.h; docs/performance.md lists them for
 * users. */
#pragma once

#include <herdsim/analysis.h>

enum {
    HS_MAX_FILE_BYTES = 4 << 20, /* a scenario, breed or gene file */
    HS_MAX_TABLE_BYTES = 256 << 20,
    HS_MAX_JAR_BYTES = 256 << 20,
    HS_MAX_JAR_ENTRIES = 100000,
    HS_MAX_UNPACKED_BYTES = 32 << 20, /* of the entries of a jar that are read */
    HS_MAX_GAME_FILES = 3000,         /* breeds and genes, the jar's and the player's */
    HS_MAX_SAVE_BYTES = 1 << 30,      /* of one file of a save, unpacked */
    HS_MAX_SAVE_RECORDS = 200000,
    HS_MAX_STABLE_HORSES = 20000, /* with their relatives */
    HS_MAX_NESTING = 64,
    HS_MAX_ALIAS_NODES = 100000, /* values that YAML aliases may add to a file */
    HS_MAX_GENES = 1024,
    HS_MAX_ALLELES = 128,
    HS_MAX_EXPRESSIONS = 256, /* in a gene file */
    HS_MAX_NEEDS = 16,        /* genes that one expression needs */
    HS_MAX_KNOBS = 256,
    HS_MAX_STRAINS = 10000,
    HS_MAX_BUNDLE_BREEDS = 2000,
    HS_MAX_SELECTOR_BYTES = 8192,
    HS_MAX_HERDS = 256,
    HS_MAX_REPLICATES = 1000000000,
    HS_MAX_SWEEP_POINTS = 1000,
    HS_MAX_RECORDS = 10000000, /* recorded generations, over all herds and sweep points */
    HS_MAX_CHECKS = 1000,
    HS_MAX_TRAITS = 1000,
    HS_MAX_TRIES = 100000000,       /* max_foals */
    HS_RAREST_MUTATION = 100000000, /* one in so many foals */
};
