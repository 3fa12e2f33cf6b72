/* Each kind of off-type foal, painted on a horse on which it can be seen, with its rate and cause.
 */
#pragma once

#include "analysis/breed/off_types.h"
#include "analysis/odds/typical.h"
#include "analysis/report/gallery.h"

/* The first `most` of the hs_off_type_t that some horse of the population is. Returns how many. */
size_t hs_show_off_types(const hs_gallery_t *gallery, hs_page_t *page,
                         const hs_population_t *population, const GArray *kinds, size_t most);
/* The same for what hs_breed_off_types gave for that pool. */
size_t hs_show_breed_off_types(const hs_gallery_t *gallery, hs_page_t *page, const hs_pool_t *pool,
                               const GArray *kinds, size_t most);
