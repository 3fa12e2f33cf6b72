/* What listed founders have in every replicate, though some of their genes are drawn. */
#pragma once

#include "analysis/summary/view.h"

/* Whether no luck decides the label's count at that record. */
bool hs_label_is_given(const hs_herd_view_t *view, hs_label_kind_t kind, size_t record,
                       size_t label);
