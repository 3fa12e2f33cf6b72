/* Selectors as people type them. Many describe a horse instead: "bay tobiano", "colour is sorrel".
 */
#pragma once

#include "core/catalogue/selector.h"

/* As hs_selector_parse, but its refusal of a look gives the selector for that look. */
hs_selector_t *hs_selector_read(const hs_catalogue_t *catalogue, const char *text, GError **error);
