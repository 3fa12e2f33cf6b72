#include "core/gene_build.h"

/* Gives way to the reader of the game's gene files. */
__attribute__((weak)) const hs_gene_reader_t hs_gene_file_reader;
