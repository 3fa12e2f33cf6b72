/* The horses that pictures of genes and colours are painted from: core/classes/samples.yaml. */
#pragma once

#include "core/catalogue/registry.h"

/* Whether the catalogue's `samples` name only genes and pairs that it has. */
bool hs_samples_check(const hs_catalogue_t *catalogue, GError **error);

/* A sample maps genes to lists of pairs. This gives the horse their combination with this number,
 * counting through the first gene fastest, and is false past the last. */
bool hs_sample_horse(const hs_catalogue_t *catalogue, const hs_node_t *sample, size_t number,
                     hs_horse_t *horse);
