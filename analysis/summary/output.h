/* Where a topic puts what it finds in a results file. A topic that does not apply adds nothing. */
#pragma once

#include "analysis/answer.h"
#include "analysis/summary/estimates.h"
#include "core/ranking.h"
#include "core/text/share.h"

typedef struct {
    hs_answer_t *answer; /* for sentences and tables */
    hs_node_t *data;     /* a JSON map, for numbers */
    size_t most_rows;    /* in a table; only a page of many variants has a limit */
} hs_output_t;

/* "Founders" or "Generation 50". */
static inline hs_phrase_t
hs_generation_title(const hs_herd_view_t *view, size_t record)
{
    uint32_t generation = hs_view_generation(view, record);
    return generation == 0 ? hs_phrase("Founders")
                           : hs_phrase("Generation %s", hs_count_text(generation).text);
}

/* Adds those of the first and, if it is another, the last generation to a table's header. */
static inline void
hs_describe_generation_titles(const hs_herd_view_t *view, hs_answer_t *answer)
{
    hs_phrase_t first = hs_generation_title(view, view->first),
                last = hs_generation_title(view, view->last);
    hs_answer_more_cells(answer, HS_NAMES(first.text, view->last > view->first ? last.text : NULL));
}
