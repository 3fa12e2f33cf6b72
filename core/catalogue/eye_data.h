/* Reads the `eyes` of our gene files. */
#pragma once

#include "core/catalogue/eyes.h"

/* Fills the catalogue's `eyes`, once it has its genes. */
bool hs_catalogue_read_eyes(hs_catalogue_t *self, GError **error);
void hs_eyes_free(hs_eyes_t *self);
