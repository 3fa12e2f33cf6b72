#include "analysis/validate/findings.h"

#include "core/text/words.h"

static int
line_of(const hs_finding_t *finding, const char *path)
{
    bool placed = finding->where != NULL && g_str_has_prefix(finding->where, path) &&
                  finding->where[strlen(path)] == ':';
    return placed ? (int) g_ascii_strtoll(finding->where + strlen(path) + 1, NULL, 10) : 0;
}

static int
gravest_first(const void *left, const void *right, void *path)
{
    const hs_finding_t *a = *(hs_finding_t *const *) left;
    const hs_finding_t *b = *(hs_finding_t *const *) right;
    return a->severity != b->severity ? (int) b->severity - (int) a->severity
                                      : line_of(a, path) - line_of(b, path);
}

void
hs_sort_findings(const char *path, GPtrArray *findings)
{
    g_ptr_array_sort_with_data(findings, gravest_first, (void *) path);
}

size_t
hs_count_problems(const GPtrArray *findings)
{
    size_t count = 0;
    for (size_t i = 0; i < findings->len; i++) {
        count += ((hs_finding_t *) findings->pdata[i])->severity != HS_NOTE;
    }
    return count;
}

void
hs_list_findings(const char *path, const GPtrArray *findings, size_t count, hs_answer_t *answer)
{
    if (count > 0) {
        hs_answer_heading(answer, "Findings in %s", path);
    }
    for (size_t i = 0; i < count; i++) {
        const hs_finding_t *finding = g_ptr_array_index(findings, i);
        int line = line_of(finding, path);
        hs_phrase_t place = hs_phrase(", line %d", line);
        hs_answer_item(answer, "%s%s: %s",
                       g_str_equal(finding->code, "rejected") ? "rejected"
                                                              : hs_severity_word(finding->severity),
                       line > 0 ? place.text : "", finding->message);
    }
}
