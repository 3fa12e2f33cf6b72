#include "core/table/groups.h"

#include "core/horse/pedigree.h"
#include "core/table/cells.h"

hs_groups_t *
hs_groups_new(void)
{
    hs_groups_t self = { g_ptr_array_new_with_free_func(g_free),
                         g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
                         g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL) };
    return g_memdup2(&self, sizeof self);
}

void
hs_groups_free(hs_groups_t *self)
{
    g_ptr_array_unref(self->names);
    g_hash_table_unref(self->by_text);
    g_hash_table_unref(self->by_key);
    g_free(self);
}

unsigned
hs_group_number(hs_groups_t *self, const char *cell)
{
    gpointer number = NULL;
    if (*cell == '\0' || g_hash_table_lookup_extended(self->by_text, cell, NULL, &number)) {
        return GPOINTER_TO_UINT(number);
    }
    g_autofree char *key = hs_horse_name_key(cell);
    number = g_hash_table_lookup(self->by_key, key);
    if (number == NULL && !hs_cell_is_unread(cell)) {
        g_ptr_array_add(self->names, g_strdup(cell));
        number = GUINT_TO_POINTER(self->names->len);
        g_hash_table_insert(self->by_key, g_steal_pointer(&key), number);
    }
    g_hash_table_insert(self->by_text, g_strdup(cell), number);
    return GPOINTER_TO_UINT(number);
}
