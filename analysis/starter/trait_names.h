/* A default scenario's traits have names that programs rely on, and words for readers. */
#pragma once

#include "core/catalogue/catalogue.h"

/* "showing white spotting (KIT)" for "showing-kit". Any other kind of name is its own words. Free
 * with g_free. */
char *hs_trait_name_words(const hs_catalogue_t *catalogue, const char *name);
