#include "core/table/headings.h"

/* Patterns for a whole heading, in lower case and with only its letters. */
#define SIRE "(sire|father)"
#define DAM "(dam|mother)"
#define LABEL "s?(name)?"
#define NUMBER "s?(id|no|number|reg(istration)?(no|number)?|reg(istered)?name)"

static const struct {
    int role;
    bool tentative;
    const char *pattern;
} headings[] = {
    { HS_COLUMN_CODES, false,
      "codes?|genes|genetics|(colour|coat|full)?(genotypes?|genetic)(code)?" },
    { HS_COLUMN_CODES, true, "(test|dna|lab)?results?|dna|alleles" },
    { HS_COLUMN_LOOK, false, "looks?" },
    { HS_COLUMN_LOOK, true, "(coat)?colour|coat|phenotype|appearance" },
    { HS_COLUMN_BREED, true, "breed" },
    { HS_COLUMN_GROUP, false, "(herd|(sub)?pop(ulation)?)(name|id|code|no)?" },
    { HS_COLUMN_GROUP, true, "(stud|(stud)?farm|group|strain)(name)?" },
    { HS_COLUMN_TEST, true, "(test|gene|marker|locus|trait|assay|disorder|disease)(name)?" },
    { HS_COLUMN_COUNT, false,
      "(horse|head)?counts?|quantity|qty|(n|no|num|number)(of)?(horses|animals|head)|howmany" },
    { HS_COLUMN_COUNT, true, "n|num|number|horses|animals|head|total|observed|freq|frequency" },
    { HS_COLUMN_NAME, false,
      "(horses?|animal|registered|reg|show|barn|stable)?name|nameofhorse|horse|pony|animal|"
      "individual" },
    { HS_COLUMN_ID, false, "sample(name)?|(horse|animal|sample)?id|reg(istration)?(no|number)?" },
    { HS_COLUMN_ANCESTOR + HS_SIRE, false, SIRE LABEL },
    { HS_COLUMN_ANCESTOR + HS_DAM, false, DAM LABEL },
    { HS_COLUMN_ANCESTOR + HS_SIRE, true, SIRE NUMBER },
    { HS_COLUMN_ANCESTOR + HS_DAM, true, DAM NUMBER },
    { HS_COLUMN_ANCESTOR + HS_SIRES_SIRE, false, SIRE "(s|of)?" SIRE "|paternalgrand" SIRE },
    { HS_COLUMN_ANCESTOR + HS_SIRES_DAM, false,
      SIRE "s?" DAM "|" DAM "of" SIRE "|paternalgrand?" DAM },
    { HS_COLUMN_ANCESTOR + HS_DAMS_SIRE, false,
      DAM "s?" SIRE "|" SIRE "of" DAM "|(maternalgrand|broodmare)" SIRE },
    { HS_COLUMN_ANCESTOR + HS_DAMS_DAM, false, DAM "(s|of)?" DAM "|(maternalgrand?|second)" DAM },
};

/* Whether the text has that pattern between the two others. */
static bool
matches(const char *before, const char *pattern, const char *after, const char *text)
{
    g_autofree char *whole = g_strconcat(before, "(", pattern, ")", after, NULL);
    return g_regex_match_simple(whole, text, 0, 0);
}

/* Owners head a column with its variant alone: E, Cr, Z. */
static hs_named_genes_t
by_symbol(const hs_catalogue_t *catalogue, const char *word)
{
    for (size_t i = 0;
         strlen(word) < 4 && g_ascii_isupper(*word) && i < catalogue->paint_order->len; i++) {
        const hs_gene_t *gene = hs_gene_at(catalogue->paint_order, i);
        int allele = gene->phase == HS_NATURAL && gene->kind == HS_KIND_COAT
                         ? hs_gene_named_allele(gene, word)
                         : -1;
        if (allele >= 0 && !hs_gene_is_placeholder(gene, (size_t) allele) &&
            (allele != gene->default_allele || hs_gene_always_written(gene))) {
            g_autofree char *name = g_strconcat(gene->key, " ", gene->alleles[allele], NULL);
            return hs_catalogue_resolve(catalogue, name);
        }
    }
    return (hs_named_genes_t){ 0 };
}

void
hs_read_heading(const hs_catalogue_t *catalogue, const char *words, hs_table_column_t *column)
{
    g_autoptr(GString) letters = g_string_new(NULL);
    g_autofree char *folded = hs_folded_name(words);
    g_string_replace(g_string_assign(letters, folded), "\u2019", "", 0);
    g_string_replace(letters, "#", "no", 0);
    g_strdelimit(letters->str, "'.:()*/", '-');
    g_string_replace(letters, "-", "", 0);
    bool wordy = letters->len > 0 && letters->str[strspn(letters->str, G_CSET_a_2_z)] == '\0';
    /* "Sire/Dam" is not the sire's dam. */
    int last_role = HS_COLUMN_ANCESTOR + (strchr(words, '/') != NULL ? HS_DAM : HS_DAMS_DAM);
    for (size_t i = 0; wordy && i < G_N_ELEMENTS(headings); i++) {
        if (headings[i].role <= last_role && matches("^", headings[i].pattern, "$", letters->str)) {
            column->role = (hs_column_role_t) headings[i].role;
            column->tentative = headings[i].tentative;
            return;
        }
    }
    if (strchr(words, '=') == NULL) {
        column->genes = hs_catalogue_resolve(catalogue, words);
    }
    /* Owners keep columns such as "Mane colour", "Guardian" and "Aggression" that are no genes. */
    column->tentative = column->genes.count > 0 && column->genes.of[0].gene->since != NULL;
    if (column->genes.count == 0) {
        column->genes = by_symbol(catalogue, words);
        column->tentative = column->genes.count > 0;
    }
    column->role = column->genes.count > 0 ? HS_COLUMN_GENE : HS_COLUMN_OTHER;
}

static char *
plain_words(const char *heading)
{
    return g_strcanon(g_ascii_strdown(heading, -1), G_CSET_a_2_z, ' ');
}

bool
hs_heading_is_of_parents(const char *heading)
{
    g_autofree char *words = plain_words(heading);
    return matches("\\b", SIRE "[ds]?|" DAM "s?|parent(s|age)?|pedigree|^by *$|out +of", "\\b",
                   words);
}

hs_numbers_t
hs_heading_numbers(const char *heading)
{
    /* Spreadsheets may save thousands of empty columns. */
    if (*heading == '\0') {
        return HS_NUMBERS_UNKNOWN;
    }
    g_autofree char *words = plain_words(heading);
    if (matches("\\b",
                "age|aged|years?|yr|yob|dob|born|birth\\w*|foaled|died|date|height|hands|hh|cm|"
                "weight|kg|price|generation|reg|registration|id|case|passport|microchip|chip|ueln|"
                "row|index|stall|box|phone|speed|jump|health|pull|size|place|replicate",
                "\\b", words)) {
        /* "Foals born" is no date. */
        return matches("\\b",
                       "horses|animals|foals|head|counts?|total|many|number +(of|born|foaled|died)",
                       "\\b", words)
                   ? HS_NUMBERS_UNKNOWN
                   : HS_NUMBERS_MEASURE;
    }
    return matches("\\b",
                   "n|num|number|counts?|qty|many|total|head(?! +mark)|horses|animals|individuals|"
                   "observed|freq|frequency|amount|tally|copies",
                   "\\b", words)
               ? HS_NUMBERS_MAY_COUNT
               : HS_NUMBERS_UNKNOWN;
}
