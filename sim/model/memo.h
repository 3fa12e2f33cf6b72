/* What is slow to work out for a model's labels, kept for the other points of a sweep, which mostly
 * breed the same horses. One thread uses it at a time. */
#pragma once

#include "sim/model/possible.h"

typedef GHashTable hs_memo_t;
/* The part of a memo that is about one set of possible pairs. */
typedef struct hs_memo_page hs_memo_page_t;

hs_memo_t *hs_memo_new(void);
/* The page is borrowed, and itself borrows `living` until the next call. */
hs_memo_page_t *hs_memo_page(hs_memo_t *self, const hs_possible_pairs_t *living);

/* As hs_possible_allows, for a rule of the catalogue's. */
bool hs_memo_allows(hs_memo_page_t *self, const hs_rule_t *rule);
/* As hs_unlike_founders, for the look of the living. Borrowed. */
const hs_rule_t *hs_memo_off_type(hs_memo_page_t *self, const hs_rule_t *founders);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(hs_memo_t, g_hash_table_unref)
