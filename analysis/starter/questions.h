/* The traits and checks that suit a breed, as the entries of a scenario's two lists. */
#pragma once

#include "core/pool/pool.h"

enum { HS_STARTER_SIZE = 100, HS_STARTER_GENERATIONS = 50, HS_STARTER_REPLICATES = 4000 };

/* Each entry starts with a line break. */
void hs_suggest_questions(const hs_catalogue_t *catalogue, const hs_pool_t *pool, GString *traits,
                          GString *checks);

/* The text in double quotes, so that YAML takes any of it literally. Free with g_free. */
char *hs_yaml_quote(const char *text);
