#include "core/stable/game_code.h"

#include "core/text/strings.h"
#include "core/text/words.h"

enum { FEW = 5 };

hs_code_reader_t
hs_code_reader(const hs_catalogue_t *catalogue, bool in_save)
{
    return (hs_code_reader_t){ catalogue, in_save, g_ptr_array_new_with_free_func(g_free),
                               g_ptr_array_new_with_free_func(g_free),
                               g_ptr_array_new_with_free_func(g_free) };
}

void
hs_code_reader_clear(hs_code_reader_t *self)
{
    g_ptr_array_unref(self->unknown);
    g_ptr_array_unref(self->dropped);
    g_ptr_array_unref(self->misfitted);
}

static void
keep_example(GPtrArray *examples, const char *segment)
{
    if (examples->len < FEW) {
        hs_strings_add_once(examples, hs_excerpt(segment + hs_key_prefix_length(segment)).text);
    }
}

/* Whether it is the default pair of nearly every gene file. */
static bool
looks_plain(const char *pair)
{
    return g_ascii_strcasecmp(pair, "n/n") == 0;
}

/* Cuts `segment` for a moment, since a save has millions and copies would be most of its time. */
static bool
read_segment(hs_code_reader_t *self, char *segment, hs_genotype_t *genotype)
{
    char *equals = strchr(segment, '=');
    char *slash = equals != NULL ? strchr(equals, '/') : NULL;
    if (slash == NULL) {
        return false;
    }
    *equals = '\0';
    const hs_gene_t *gene = hs_catalogue_find(self->catalogue, segment);
    if (gene == NULL) {
        if (!looks_plain(equals + 1)) {
            keep_example(self->unknown, segment);
            hs_genotype_note_unknown(genotype, segment);
        }
        return true;
    }
    *slash = '\0';
    int first = hs_gene_allele(gene, equals + 1), second = hs_gene_allele(gene, slash + 1);
    *equals = '=';
    *slash = '/';
    if (first >= 0 && second >= 0) {
        hs_genotype_set(genotype, gene, hs_pair(first, second));
    }
    return first >= 0 && second >= 0;
}

static bool
refuse_segment(const hs_catalogue_t *catalogue, const char *segment, GError **error)
{
    g_auto(GStrv) sides = g_strsplit(segment, "=", 2);
    const hs_gene_t *gene = hs_catalogue_find(catalogue, sides[0]);
    hs_pair_t pair;
    if (gene != NULL && sides[1] != NULL && !hs_gene_parse_pair(gene, sides[1], &pair, error)) {
        return false;
    }
    return hs_fail(error,
                   "'%s' is no gene and pair. The game's code looks like "
                   "horsegenetics.extension=E/e-horsegenetics.agouti=A/a.",
                   hs_excerpt(segment).text);
}

bool
hs_code_reader_read(hs_code_reader_t *self, const char *code, hs_genotype_t *genotype,
                    GError **error)
{
    const hs_gene_t *sex = self->catalogue->sex;
    hs_genotype_set(genotype, sex, hs_gene_default_pair(sex, false));
    genotype->coded = genotype->whole = true;
    g_autofree char *copy = g_strdup(code);
    for (char *segment = copy, *next; segment != NULL; segment = next) {
        next = strchr(segment, '-');
        if (next != NULL) {
            *next++ = '\0';
        }
        if (*segment != '\0' && !read_segment(self, segment, genotype)) {
            if (!self->in_save) {
                return refuse_segment(self->catalogue, segment, error);
            }
            keep_example(self->dropped, segment);
        }
    }
    return true;
}

void
hs_code_reader_fit_sex(hs_code_reader_t *self, hs_genotype_t *genotype)
{
    bool stallion = false;
    hs_genotype_sex(genotype, self->catalogue, &stallion);
    for (size_t i = 0; i < genotype->num_named; i++) {
        const hs_gene_t *gene = genotype->genes[i];
        const hs_allele_t *alleles = genotype->alleles[gene->index];
        hs_pair_t pair = hs_pair(alleles[0], alleles[1]);
        hs_pair_t fitted = hs_gene_fit_pair(gene, pair, stallion);
        if (fitted != pair && fitted != hs_gene_default_pair(gene, stallion)) {
            g_autofree char *written = hs_alleles_text(gene, alleles);
            hs_genotype_set(genotype, gene, fitted);
            g_autofree char *read = hs_alleles_text(gene, alleles);
            keep_example(self->misfitted, hs_phrase("%s %s as %s", gene->key, written, read).text);
        }
    }
}

void
hs_code_reader_report(const hs_code_reader_t *self, const char *path, GPtrArray *findings)
{
    if (self->misfitted->len > 0) {
        g_autofree char *few = hs_few_text(self->misfitted, FEW);
        hs_findings_add(findings, HS_NOTE, "pair-of-other-sex", path,
                        "The game gives some wild horses an X-linked pair of the other sex, and "
                        "their foals may then seem not to fit. herdsim reads %s.",
                        few);
    }
    if (self->unknown->len > 0) {
        g_autofree char *few = hs_few_text(self->unknown, FEW);
        hs_findings_add(findings, HS_WARNING, "unknown-gene", path,
                        "Genes that herdsim does not know are left out, such as %s. %s", few,
                        self->catalogue->game == NULL ? "--game PATH reads the game's own."
                                                      : "--genes loads more gene files.");
    }
    if (self->dropped->len > 0) {
        g_autofree char *few = hs_few_text(self->dropped, FEW);
        hs_findings_add(findings, HS_WARNING, "dropped-segment", path,
                        "Pairs that are malformed or hold an unknown allele are taken as plain, as "
                        "in the game, such as %s.",
                        few);
    }
}

bool
hs_horse_read_code(hs_horse_t *self, const hs_catalogue_t *catalogue, const char *code,
                   GPtrArray *findings, GError **error)
{
    g_auto(hs_code_reader_t) reader = hs_code_reader(catalogue, false);
    hs_genotype_t genotype = { 0 };
    if (!hs_code_reader_read(&reader, code, &genotype, error)) {
        return false;
    }
    hs_code_reader_fit_sex(&reader, &genotype);
    hs_code_reader_report(&reader, NULL, findings);
    return hs_genotype_horse(&genotype, catalogue, false, self, error);
}
