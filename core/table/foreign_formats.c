#include "core/table/foreign_formats.h"

#include "core/table/marker_file.h"

enum { HEAD_BYTES = 1 << 20 };

/* The first that fits is taken. The last is only a shape, which a table may have too. */
static const struct {
    const char *name, *endings, *start;
} formats[] = {
    { "VCF", "vcf|bcf", "^(##fileformat=VCF|#CHROM\\hPOS\\h)" },
    /* Family, horse, sire, dam, sex and phenotype; or their headings; or a map of sites. */
    { "PLINK", "ped|tped|bed|bim|fam|map|pgen|pvar|psam",
      "\\A\\s*(([^\\s,;]+\\h+){4}[012]\\h+-?[\\d.]+(\\h+[a-z0]\\w*\\h+\\w+)(\\h+\\w+\\h+\\w+)*+\\h*"
      "$|#?FID\\h+IID\\h|(\\d+|X)\\h+[a-z]\\S*\\h+[\\d.]+\\h+\\d{3,}(\\h|$))" },
    { "PLINK", "ped",
      "\\A\\s*(([^\\s,;]+\\h+){2}0\\h+0\\h+[012]\\h+(-9|[012])(\\h+\\d\\h+\\d)*+\\h*$)" },
    /* Perhaps a row of loci, then rows of a label and whole numbers. */
    { "STRUCTURE", "str|stru|structure",
      "\\A\\s*([^,;\\r\\n]*\\R){0,2}?(\\h*[^\\s,;]+(\\h+-?\\d+){2,}+\\h*(\\R|\\z)){2}" },
};

static const char *
format_name(const char *text, const char *path, hs_header_found_t header)
{
    g_autofree char *head = g_utf8_make_valid(text, (gssize) strnlen(text, HEAD_BYTES));
    for (int by_start = header != HS_NO_HEADER; by_start < 2; by_start++) {
        for (size_t i = 0; i < G_N_ELEMENTS(formats) - (header == HS_WHOLE_HEADER); i++) {
            g_autofree char *ending = g_strdup_printf("\\.(%s)(\\.b?gz)?$", formats[i].endings);
            if (g_regex_match_simple(by_start ? formats[i].start : ending, by_start ? head : path,
                                     G_REGEX_CASELESS | G_REGEX_MULTILINE, 0)) {
                return formats[i].name;
            }
        }
    }
    return NULL;
}

/* One that `tally` would read comes here only from another command. */
static bool
explain_marker_file(const char *text, const char *path, hs_header_found_t header, GError **error)
{
    const char *name = hs_is_genepop(text) ? "Genepop" : hs_is_genalex(text) ? "GenAlEx" : NULL;
    if (name != NULL) {
        g_clear_error(error);
        return !hs_fail(error,
                        "%s: This is a %s file, which only `tally` and a scenario's 'founders' "
                        "read. Save the horses as CSV, with a column of pairs for each gene.",
                        path, name);
    }
    if (header == HS_NO_HEADER &&
        g_regex_match_simple("\\.gen(epop)?$", path, G_REGEX_CASELESS, 0)) {
        g_clear_error(error);
        return !hs_fail(error,
                        "%s: This is named as a Genepop file, but has no line 'Pop' under its "
                        "title and loci. Put one above the horses of each population.",
                        path);
    }
    return false;
}

void
hs_explain_foreign_format(const char *text, const char *path, hs_header_found_t header,
                          GError **error)
{
    g_autofree char *shown = g_utf8_make_valid(path, -1);
    if (text != NULL && explain_marker_file(text, shown, header, error)) {
        return;
    }
    const char *name = text != NULL || g_file_test(path, G_FILE_TEST_IS_REGULAR)
                           ? format_name(text != NULL ? text : "", shown, header)
                           : NULL;
    if (name != NULL) {
        g_clear_error(error);
        (void) hs_fail(error,
                       "%s: This is a %s file, which herdsim does not read. Save the horses as "
                       "CSV, with a row for each horse and a column of pairs such as A/a for each "
                       "gene.",
                       path, name);
    }
}
