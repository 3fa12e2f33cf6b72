/* The simplest selectors, such as "agouti has A". For selector.c only. */
#pragma once

#include "core/catalogue/registry.h"

/* Reads the NULL-ended words of one term. Its echo, turned round if `negated`, is appended to
 * `echo`; the rule is turned round with it. */
hs_rule_t *hs_selector_term(const hs_catalogue_t *catalogue, char **words, bool negated,
                            GString *echo, GPtrArray *notes, GError **error);

/* Whether a term that starts with this word is about more than the genes that it names. */
bool hs_term_judges_whole_horse(const hs_catalogue_t *catalogue, const char *word);
