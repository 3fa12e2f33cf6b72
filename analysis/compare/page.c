#include "analysis/compare/compare.h"

GBytes *
hs_difference_page(const hs_difference_t *self, const char *title)
{
    hs_page_t *page = hs_page_new(title);
    hs_page_open(page, "lead");
    hs_page_parts(page, self->answer, 0, self->answer->parts->len);
    hs_page_close(page);
    hs_page_start_contents(page);
    if (self->pictures->len > 0) {
        hs_page_section(page, "pictures", "In pictures");
        HS_FOR_EACH_POINTER (const hs_examples_t, examples, self->pictures) {
            hs_examples_show(examples, page);
        }
        hs_page_close(page);
    }
    for (int seen = 1; seen >= 0; seen--) {
        g_autoptr(hs_answer_t) table = hs_answer_new();
        hs_describe_change_table(self->changes, seen, table);
        if (table->parts->len > 0) {
            hs_page_section(page, seen ? "changes" : "genes", hs_answer_part(table, 0)->text);
            hs_page_parts(page, table, 1, table->parts->len);
            hs_page_close(page);
        }
    }
    hs_page_section(page, "notes", "What was compared");
    hs_page_parts(page, self->notes, 0, self->notes->parts->len);
    return hs_page_finish(page);
}
