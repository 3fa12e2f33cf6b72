/* Data files that the build turns into C arrays. */
#pragma once

typedef struct {
    const char *name; /* without its folder; NULL ends the array */
    const char *text;
} hs_embedded_t;

extern const hs_embedded_t hs_gene_files[];
extern const hs_embedded_t hs_shared_gene_files[];
extern const hs_embedded_t hs_class_files[];
