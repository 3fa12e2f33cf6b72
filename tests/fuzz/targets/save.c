/* A world's save, before it is packed. A line "==" parts its three files, and "%" with two hex
 * digits is that byte. */
#include <glib/gstdio.h>

#include "core/stable/stable.h"
#include "tests/fuzz/fuzz.h"

static void
write_bytes(const char *path, const char *text)
{
    g_autoptr(GString) bytes = g_string_new(NULL);
    for (; *text != '\0'; text++) {
        bool escaped = *text == '%' && g_ascii_isxdigit(text[1]) && g_ascii_isxdigit(text[2]);
        g_string_append_c(bytes, escaped ? (char) (g_ascii_xdigit_value(text[1]) << 4 |
                                                   g_ascii_xdigit_value(text[2]))
                                         : *text);
        text += escaped ? 2 : 0;
    }
    g_assert_true(g_file_set_contents_full(path, bytes->str, (gssize) bytes->len,
                                           G_FILE_SET_CONTENTS_NONE, 0600, NULL));
}

static void
check_stable(const hs_stable_t *stable, const hs_catalogue_t *catalogue)
{
    g_autoptr(GHashTable) names = g_hash_table_new(g_str_hash, g_str_equal);
    for (int32_t place = 0; place < (int32_t) stable->horses->len; place++) {
        const hs_stable_horse_t *horse = hs_stable_horse(stable, (size_t) place);
        g_assert_true(g_utf8_validate(horse->name, -1, NULL) &&
                      g_hash_table_add(names, horse->name));
        for (int side = HS_SIRE; side <= HS_DAM; side++) {
            int32_t parent = horse->parents[side];
            g_assert_true(parent == HS_NO_PARENT ||
                          (parent < place && hs_stable_horse(stable, (size_t) parent)->stallion ==
                                                 (side == HS_SIRE)));
        }
        hs_horse_t whole;
        g_assert_true(
            hs_genotype_horse(&horse->description.genotype, catalogue, false, &whole, NULL));
        g_assert_true(hs_horse_is_stallion(&whole, catalogue) == horse->stallion);
    }
}

void
hs_fuzz(const char *text)
{
    const char *const *names =
        HS_NAMES("horse_ancestry.dat", "horse_whereabouts.dat", "horse_afterlife.dat");
    g_autofree char *folder = g_dir_make_tmp("herdsim-fuzz-XXXXXX", NULL);
    g_auto(GStrv) files = g_strsplit(text, "\n==\n", 3);
    g_autoptr(GPtrArray) paths = g_ptr_array_new_with_free_func(g_free);
    for (size_t i = 0; files[i] != NULL; i++) {
        g_ptr_array_add(paths, g_build_filename(folder, names[i], NULL));
        write_bytes(paths->pdata[i], files[i]);
    }
    g_autoptr(hs_pool_t) pool = hs_pool_plain();
    for (int picked = 0; picked < 2; picked++) {
        hs_stable_reading_t reading = { .pool = pool, .owner = picked ? "Ada" : NULL };
        g_autoptr(hs_sources_t) sources = hs_sources_new();
        g_autoptr(GPtrArray) findings = hs_findings_new();
        GError *error = NULL;
        g_autoptr(hs_stable_t) stable = hs_stable_read(hs_fuzz_catalogue(), HS_NAMES(folder),
                                                       &reading, sources, findings, &error);
        if (hs_fuzz_outcome(stable != NULL, &error)) {
            check_stable(stable, hs_fuzz_catalogue());
        }
    }
    HS_FOR_EACH_POINTER (const char, path, paths) {
        g_remove(path);
    }
    g_remove(folder);
}
