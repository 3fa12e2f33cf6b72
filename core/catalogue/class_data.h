/* Builds `base` and `colour` from core/classes/. */
#pragma once

#include "core/catalogue/registry.h"

/* Fills `self`, which is zeroed but for its `source`. Clear it either way. */
bool hs_class_read(hs_classification_t *self, const hs_catalogue_t *catalogue, GError **error);
void hs_class_clear(hs_classification_t *self);
