/* Commands that a page prints, quoted so that they can be pasted into a shell. */
#pragma once

#include "analysis/report/page.h"
#include "core/text/sources.h"

/* `words` follow "herdsim". Then come the options that load the same genes and game, if `sources`
 * is not NULL. */
void hs_page_command(hs_page_t *page, const char *const *words, const char *const *gene_paths,
                     const hs_sources_t *sources);
