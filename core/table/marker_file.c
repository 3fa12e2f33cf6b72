#include "core/table/marker_file.h"

#include "core/table/cells.h"
#include "core/text/words.h"

enum { MAX_ALLELE_BYTES = HS_MAX_PAIR_BYTES / 2 - 1, MAX_LOCUS_BYTES = 200 };

static void
clear_locus(gpointer data)
{
    hs_marker_locus_t *locus = data;
    g_ptr_array_unref(locus->alleles);
    g_hash_table_unref(locus->copies);
}

hs_marker_file_t
hs_marker_file_empty(const hs_horse_table_t *table)
{
    return (hs_marker_file_t){ .table = table,
                               .title = "",
                               .loci = hs_owning_array(hs_marker_locus_t, clear_locus),
                               .horses = g_array_new(false, false, sizeof(hs_marker_horse_t)),
                               .copies = g_byte_array_new(),
                               .texts = g_string_chunk_new(1 << 16) };
}

void
hs_marker_file_clear(hs_marker_file_t *self)
{
    g_array_unref(self->loci);
    g_array_unref(self->horses);
    g_byte_array_unref(self->copies);
    g_string_chunk_free(self->texts);
}

bool
hs_marker_add_locus(hs_marker_file_t *self, const char *name, int line, GError **error)
{
    if (self->loci->len == HS_MAX_GENES) {
        return hs_fail(error,
                       "The file has more than %d loci, which with herdsim's own genes is the "
                       "limit. Save a part of them.",
                       HS_MAX_GENES);
    }
    if (strlen(name) > MAX_LOCUS_BYTES) {
        return hs_fail(error, "A locus has a name of more than %d bytes, which is the limit.",
                       MAX_LOCUS_BYTES);
    }
    size_t place = 2 + self->loci->len * self->columns_a_locus;
    hs_marker_locus_t locus = { g_string_chunk_insert(self->texts, name),
                                line,
                                place,
                                hs_option_ignores_column(&self->table->options, name, place),
                                g_ptr_array_new(),
                                g_hash_table_new(g_str_hash, g_str_equal),
                                .digits = 0 };
    g_array_append_val(self->loci, locus);
    return true;
}

bool
hs_marker_check_allele(const hs_marker_locus_t *locus, const char *allele, GError **error)
{
    return (*allele != '\0' && strlen(allele) <= MAX_ALLELE_BYTES &&
            strpbrk(allele, "/|=:^,#- \t\r\n") == NULL) ||
           hs_fail(error,
                   "'%s' is not one allele of %s. Write a number or a word of up to %d letters, "
                   "with no space, comma, dash or slash in it.",
                   hs_excerpt(allele).text, locus->name, MAX_ALLELE_BYTES);
}

/* NULL if it stands for an allele that was not read. Spreadsheets write 148 as 148.0 too. */
static char *
plain_allele(const char *text)
{
    double number;
    g_autofree char *plain = g_utf8_normalize(text, -1, G_NORMALIZE_ALL_COMPOSE);
    char *comma = strchr(plain, ',');
    /* 9,3 is one allele, but 148,150 is two. */
    if (comma != NULL && strlen(comma) == 2) {
        *comma = '.';
    }
    if (!hs_parse_decimal(plain, &number)) {
        return hs_cell_is_unread(plain) ? NULL : g_steal_pointer(&plain);
    }
    char digits[G_ASCII_DTOSTR_BUF_SIZE];
    return number > 0 ? g_strdup(g_ascii_formatd(digits, sizeof digits, "%.15g", number)) : NULL;
}

static bool
find_copy(hs_marker_file_t *self, hs_marker_locus_t *locus, const char *text, gpointer *copy,
          GError **error)
{
    g_autofree char *allele = plain_allele(text);
    guint place = 0;
    if (allele != NULL &&
        !g_ptr_array_find_with_equal_func(locus->alleles, allele, g_str_equal, &place)) {
        if (!hs_marker_check_allele(locus, allele, error)) {
            return false;
        }
        if (locus->alleles->len == HS_MAX_ALLELES) {
            g_autofree char *advice = hs_ignore_advice(&self->table->options, locus->name);
            return hs_fail(error, "%s has more than %d alleles, which is the limit. %s",
                           locus->name, HS_MAX_ALLELES - 1, advice);
        }
        place = locus->alleles->len;
        g_ptr_array_add(locus->alleles, g_string_chunk_insert(self->texts, allele));
    }
    *copy = GUINT_TO_POINTER(allele != NULL ? place + 1 : HS_COPY_UNREAD);
    g_hash_table_insert(locus->copies, g_string_chunk_insert(self->texts, text), *copy);
    return true;
}

bool
hs_marker_add_copy(hs_marker_file_t *self, hs_marker_locus_t *locus, const char *allele,
                   GError **error)
{
    gpointer found = GUINT_TO_POINTER(allele != NULL ? HS_COPY_UNREAD : HS_COPY_ABSENT);
    if (allele != NULL && !locus->ignored &&
        !g_hash_table_lookup_extended(locus->copies, allele, NULL, &found) &&
        !find_copy(self, locus, allele, &found, error)) {
        return false;
    }
    g_byte_array_append(self->copies, &(uint8_t){ (uint8_t) GPOINTER_TO_UINT(found) }, 1);
    return true;
}

void
hs_append_cell(GString *row, const char *cell)
{
    g_string_append_c(row, '\t');
    if (strpbrk(cell, "\"\t\r\n") == NULL) {
        g_string_append(row, cell);
        return;
    }
    /* A line break would move every later row off its line. */
    g_autoptr(GString) quoted = g_string_new(cell);
    g_strdelimit(quoted->str, "\t\r\n", ' ');
    g_string_replace(quoted, "\"", "\"\"", 0);
    g_string_append_printf(row, "\"%s\"", quoted->str);
}
