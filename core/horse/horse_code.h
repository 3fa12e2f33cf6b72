/* A horse as text: the game's genotype code and short form. */
#pragma once

#include "core/horse/horse.h"

/* Reads the game's genotype code, with or without prefixes. As in the game, a missing gene is
 * default/default and an unknown one is dropped, here with a warning. */
bool hs_horse_read_code(hs_horse_t *self, const hs_catalogue_t *catalogue, const char *code,
                        GPtrArray *findings, GError **error);
