#include "sim/model/memo.h"

#include "core/arrays.h"
#include "core/pool/off_type.h"

struct hs_memo_page {
    const hs_possible_pairs_t *living;
    GHashTable *allowed;             /* whether, by rule */
    GPtrArray *founders, *off_types; /* hs_rule_t, in step */
};

static void
page_free(void *data)
{
    hs_memo_page_t *self = data;
    g_hash_table_unref(self->allowed);
    g_ptr_array_unref(self->founders);
    g_ptr_array_unref(self->off_types);
    g_free(self);
}

hs_memo_t *
hs_memo_new(void)
{
    return g_hash_table_new_full(g_bytes_hash, g_bytes_equal, (GDestroyNotify) g_bytes_unref,
                                 page_free);
}

hs_memo_page_t *
hs_memo_page(hs_memo_t *self, const hs_possible_pairs_t *living)
{
    const hs_eye_loci_t eyes[] = { living->overwritten, living->own_eyes };
    GByteArray *bytes = g_byte_array_append(g_byte_array_new(), (const void *) eyes, sizeof eyes);
    g_byte_array_append(bytes, (const void *) living->block, (guint) living->size);
    g_autoptr(GBytes) key = g_byte_array_free_to_bytes(bytes);
    hs_memo_page_t *page = g_hash_table_lookup(self, key);
    if (page == NULL) {
        page = g_new(hs_memo_page_t, 1);
        *page =
            (hs_memo_page_t){ NULL, g_hash_table_new(NULL, NULL), hs_rules_new(), hs_rules_new() };
        g_hash_table_insert(self, g_steal_pointer(&key), page);
    }
    page->living = living;
    return page;
}

bool
hs_memo_allows(hs_memo_page_t *self, const hs_rule_t *rule)
{
    void *allowed = NULL;
    if (!g_hash_table_lookup_extended(self->allowed, rule, NULL, &allowed)) {
        allowed = hs_possible_allows(self->living, rule) ? self : NULL;
        g_hash_table_insert(self->allowed, (void *) rule, allowed);
    }
    return allowed != NULL;
}

/* Rules share their parts, so `matched` holds the pairs of parts that have been compared. */
static bool
built_alike(const hs_rule_t *a, const hs_rule_t *b, GHashTable *matched)
{
    if (a == b || g_hash_table_lookup(matched, a) == b) {
        return true;
    }
    if (a->kind != b->kind || a->gene != b->gene || a->num_pairs != b->num_pairs) {
        return false;
    }
    if (a->kind == HS_RULE_PAIRS) {
        return memcmp(a->pairs, b->pairs, a->num_pairs) == 0;
    }
    g_hash_table_insert(matched, (void *) a, (void *) b);
    return built_alike(a->left, b->left, matched) && built_alike(a->right, b->right, matched);
}

const hs_rule_t *
hs_memo_off_type(hs_memo_page_t *self, const hs_rule_t *founders)
{
    for (size_t i = self->founders->len; i-- > 0;) {
        g_autoptr(GHashTable) matched = g_hash_table_new(NULL, NULL);
        if (built_alike(self->founders->pdata[i], founders, matched)) {
            return self->off_types->pdata[i];
        }
    }
    g_autoptr(GPtrArray) facets = hs_possible_look(self->living);
    hs_rule_t *off_type = hs_unlike_founders(facets, founders, self->living->pairs[HS_OF_EITHER]);
    g_ptr_array_add(self->founders, hs_rule_ref(founders));
    g_ptr_array_add(self->off_types, off_type);
    return off_type;
}
