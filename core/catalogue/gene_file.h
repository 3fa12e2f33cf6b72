/* Reads the game's gene files, formats 2 and 3. */
#pragma once

#include "core/catalogue/gene_build.h"

extern const hs_gene_reader_t hs_gene_file_reader;
