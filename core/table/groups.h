/* Numbers the breeds, herds or populations that a table names, as they come. */
#pragma once

#include "core/error.h"

typedef struct {
    GPtrArray *names; /* each as it was first written */
    GHashTable *by_text, *by_key;
} hs_groups_t;

hs_groups_t *hs_groups_new(void);
void hs_groups_free(hs_groups_t *self);

/* From 1, whatever the letter case and spaces; 0 for a cell that names none. */
unsigned hs_group_number(hs_groups_t *self, const char *cell);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(hs_groups_t, hs_groups_free)
