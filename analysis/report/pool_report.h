/* The page of what hs_validate_pools gave, with painted founders of the pools that loaded. */
#pragma once

#include "analysis/validate/validate.h"

bool hs_pool_report_write(const hs_catalogue_t *catalogue, hs_sources_t *sources,
                          const char *const *gene_paths, const hs_validation_t *validation,
                          const char *path, bool replace, GError **error);
