/* What a cell's text looks like, whatever its column. */
#pragma once

#include "core/catalogue/catalogue.h"

/* Whether it says that nothing was read: "", "?", "N/A" and the like. */
bool hs_cell_is_unread(const char *cell);
/* Whether it labels a row of totals. */
bool hs_cell_is_total(const char *cell);
/* Whether it gives a pair of a known gene other than sex; if `wholly`, with no unknown word. */
bool hs_cell_has_genotype(const hs_catalogue_t *catalogue, const char *cell, bool wholly);
/* Whether it is a pair of some gene, known or not, or a whole genotype. */
bool hs_looks_like_pairs(const hs_catalogue_t *catalogue, const char *cell);
/* The last word of a name such as "cob_3_mare", if it is a sex; otherwise the name's end. */
const char *hs_sex_ending(const char *name, bool *stallion);
/* Whether a horse's text has that word, which its genotype keeps only as "stallion". */
bool hs_says_gelding(const char *text);
/* "about 45", "45 (45%)", "ten mares". Quick enough for every cell of a table. */
bool hs_cell_is_worded_count(const char *cell);
