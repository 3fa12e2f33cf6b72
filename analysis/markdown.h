/* Text that stays text in Markdown. */
#pragma once

#include <glib.h>

/* Within a line, or a table's cell. */
void hs_append_markdown(GString *out, const char *text);
/* At the start of a line, where "- " or "1. " would open a list. */
void hs_append_markdown_line(GString *out, const char *text);
