/* Horses whose tests each have a row, kept until the table ends. */
#pragma once

#include "core/table/table.h"

typedef struct hs_long_table hs_long_table_t;

hs_long_table_t *hs_long_table_new(void);
void hs_long_table_free(hs_long_table_t *self);

/* Gives a horse that has only its line and names all that its earlier rows said. It is known by its
 * ID, or else its name; with neither it is the horse of the row above. */
bool hs_long_table_recall(hs_long_table_t *self, hs_horse_row_t *horse, GError **error);
/* Whether an earlier horse, with another ID, has the recalled one's name. */
bool hs_long_table_has_namesake(const hs_long_table_t *self);
/* Keeps what the recalled horse has become. False if it has had that test before. */
bool hs_long_table_keep(hs_long_table_t *self, const hs_horse_row_t *horse, const char *test);

/* Fills `horse` with the one in that place, in the table's order; false past the last. */
bool hs_long_table_at(const hs_long_table_t *self, size_t place, hs_horse_row_t *horse);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(hs_long_table_t, hs_long_table_free)
