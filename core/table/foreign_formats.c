#include "core/table/foreign_formats.h"

enum { HEAD_BYTES = 1 << 20 };

/* The first that fits is taken. The last is only a shape, which a table may have too. */
static const struct {
    const char *name, *endings, *start;
} formats[] = {
    { "VCF", "vcf|bcf", "^(##fileformat=VCF|#CHROM\\hPOS\\h)" },
    /* Numbers of loci, samples and populations; a title; then headings. */
    { "GenAlEx", "genalex",
      "\\A\\s*(\"?\\d+\"?[,;\\t]){2}\"?\\d+\"?([,;\\t].*)?\\R.*\\R[^,;\\t]*[,;\\t]\"?(pop|site|"
      "region)" },
    { "GenAlEx", "genalex",
      "\\A\\s*(\\d+[,;\\t]){3}\\d+([,;\\t].*)?\\R.*[a-z].*\\R.*[a-z][,;\\t]{2}" },
    { "Genepop", "gen|genepop", "^\\h*pop\\h*\\R.*,\\h*\\d{2,6}(\\h|$)" },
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

void
hs_explain_foreign_format(const char *text, const char *path, hs_header_found_t header,
                          GError **error)
{
    g_autofree char *shown = g_utf8_make_valid(path, -1);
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
