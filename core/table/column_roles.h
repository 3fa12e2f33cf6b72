/* Corrects the roles that a table's headings suggest by what its first cells hold. */
#pragma once

#include "core/table/table.h"

void hs_confirm_roles(hs_table_layout_t *layout);
