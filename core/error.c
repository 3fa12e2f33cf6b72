#include "core/error.h"

static void
finding_free(void *data)
{
    hs_finding_t *self = data;
    g_free((char *) self->where);
    g_free((char *) self->message);
    g_free(self);
}

static gboolean
same_finding(const void *left, const void *right)
{
    const hs_finding_t *a = left;
    const hs_finding_t *b = right;
    return g_strcmp0(a->where, b->where) == 0 && strcmp(a->message, b->message) == 0;
}

GPtrArray *
hs_findings_new(void)
{
    return g_ptr_array_new_with_free_func(finding_free);
}

void
hs_findings_add(GPtrArray *findings, hs_severity_t severity, const char *code, const char *where,
                const char *format, ...)
{
    if (findings == NULL) {
        return;
    }
    hs_finding_t *finding = g_new(hs_finding_t, 1);
    HS_FORMAT_ARGUMENTS(message, format);
    *finding = (hs_finding_t){ severity, code, g_strdup(where), g_steal_pointer(&message) };
    if (g_ptr_array_find_with_equal_func(findings, finding, same_finding, NULL)) {
        finding_free(finding);
    } else {
        g_ptr_array_add(findings, finding);
    }
}

void
hs_findings_remove(GPtrArray *findings, const char *code)
{
    for (unsigned i = findings != NULL ? findings->len : 0; i-- > 0;) {
        if (g_str_equal(((hs_finding_t *) findings->pdata[i])->code, code)) {
            g_ptr_array_remove_index(findings, i);
        }
    }
}
