/* On which coats a gene file's outcomes can be seen, for the look. */
#pragma once

#include "core/catalogue/registry.h"

/* Sets `seen_on` where an outcome only works on what is there: it is natural, or each of its layers
 * reads the coat. The catalogue needs its classes and `white`. */
void hs_catalogue_find_coats(hs_catalogue_t *catalogue);
