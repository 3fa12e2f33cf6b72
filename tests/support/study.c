#include "tests/support/study.h"

hs_study_t *
hs_test_study(const char *format, ...)
{
    static const char path[] = HS_SOURCE_DIR "/scenarios/test.yaml";
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autoptr(hs_sources_t) sources = hs_sources_new();
    hs_sources_add(sources, path, text);
    g_autoptr(GError) error = NULL;
    hs_study_t *study = hs_study_load(path, NULL, sources, NULL, &error);
    assert_no_error(error);
    return study;
}
