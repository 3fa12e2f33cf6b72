/* Reads a gene from our own format: the files in core/genes/. */
#pragma once

#include "core/catalogue/gene_build.h"

extern const hs_gene_reader_t hs_gene_data_reader;
