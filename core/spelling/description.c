#include "core/spelling/description.h"

void
hs_description_clear(hs_description_t *self)
{
    g_clear_pointer(&self->look, hs_rule_unref);
    g_clear_pointer(&self->look_name, g_free);
}
