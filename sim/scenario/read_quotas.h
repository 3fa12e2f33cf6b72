/* What is done to some of a herd's parents: migration, fresh stock and carrots. */
#pragma once

#include "sim/scenario/reader.h"

bool hs_read_feedings(hs_reader_t *self, const hs_node_t *list, hs_herd_t *herd, GError **error);
bool hs_read_fresh_stock(hs_reader_t *self, GError **error);
bool hs_read_migrations(hs_reader_t *self, GError **error);
