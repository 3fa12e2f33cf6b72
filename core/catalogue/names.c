#include "core/catalogue/names.h"

enum { MAX_NAME_BYTES = 200 };

/* Words that a lab adds to a test's name without changing what is tested. */
#define STOP_WORDS                                                                                 \
    HS_NAMES("coat", "colour", "equine", "test", "result", "results", "genotype", "gene", "locus", \
             "status", "dilution", "factor", "spotting", "pattern", "syndrome", "mutation",        \
             "variant", "dna", "and")

static hs_named_gene_t
whole_gene(const hs_gene_t *gene)
{
    bool one_variant = gene->num_alleles == 2 && !gene->sex_linked && !hs_gene_always_written(gene);
    const hs_lab_name_t *positive = hs_gene_next_lab_name(gene, HS_LAB_POSITIVE, NULL);
    return (hs_named_gene_t){ .gene = gene,
                              .variant = positive != NULL ? hs_gene_allele(gene, positive->name)
                                         : one_variant    ? 1 - gene->default_allele
                                                          : -1 };
}

static hs_named_gene_t
test_for(const hs_gene_t *gene, hs_allele_bits_t tested)
{
    hs_named_gene_t named = { .gene = gene, .variant = -1 };
    size_t count = 0;
    for (size_t i = 0; i < gene->num_alleles; i++) {
        if (hs_alleles_hold(tested, i)) {
            named.variant = count++ == 0 ? (int) i : -1;
        } else if (i != gene->default_allele && gene->num_alleles > 2 && !gene->sex_linked) {
            hs_alleles_add(&named.untested, i);
        }
    }
    return named;
}

static hs_named_gene_t
by_key(const hs_gene_t *gene, const char *name)
{
    bool named = hs_same_name(name, gene->key) || hs_same_letters(name, gene->key) ||
                 hs_same_letters(name, gene->name) ||
                 hs_among_names(name, (const char *const *) gene->symbols);
    return named ? whole_gene(gene) : (hs_named_gene_t){ 0 };
}

static hs_named_gene_t
by_lab_name(const hs_gene_t *gene, const char *name)
{
    const hs_lab_name_t *row = NULL;
    while ((row = hs_gene_next_lab_name(gene, HS_LAB_NAME, row)) != NULL) {
        if (hs_same_letters(name, row->name)) {
            return whole_gene(gene);
        }
    }
    while ((row = hs_gene_next_lab_name(gene, HS_LAB_TEST, row)) != NULL) {
        if (hs_same_letters(name, row->name)) {
            g_auto(GStrv) tokens = g_strsplit(row->meaning, " ", -1);
            hs_allele_bits_t tested = { 0 };
            for (char **token = tokens; *token != NULL; token++) {
                hs_alleles_add(&tested, (size_t) hs_gene_allele(gene, *token));
            }
            return test_for(gene, tested);
        }
    }
    return (hs_named_gene_t){ 0 };
}

/* Labs name a test of one variant after it: W20, SW1. */
static hs_named_gene_t
by_variant(const hs_gene_t *gene, const char *name)
{
    bool tested = gene->phase == HS_NATURAL && gene->kind == HS_KIND_COAT && strlen(name) > 2;
    for (size_t i = 0; tested && i < gene->num_alleles; i++) {
        if (i != gene->default_allele && g_ascii_strcasecmp(name, gene->alleles[i]) == 0) {
            hs_allele_bits_t only = { 0 };
            hs_alleles_add(&only, i);
            return test_for(gene, only);
        }
    }
    return (hs_named_gene_t){ 0 };
}

static hs_named_genes_t
find_by(const hs_catalogue_t *catalogue, hs_named_gene_t (*match)(const hs_gene_t *, const char *),
        const char *name, size_t most)
{
    hs_named_genes_t found = { 0 };
    for (size_t i = 0; i < catalogue->genes->len && found.count < most; i++) {
        found.of[found.count] = match(hs_gene_at(catalogue->genes, i), name);
        found.count += found.of[found.count].gene != NULL;
    }
    return found;
}

static hs_named_genes_t
find_whole_name(const hs_catalogue_t *catalogue, const char *name)
{
    if (hs_same_letters(name, "")) {
        return (hs_named_genes_t){ 0 };
    }
    hs_named_genes_t found = find_by(catalogue, by_key, name, 1);
    found = found.count > 0 ? found : find_by(catalogue, by_lab_name, name, HS_MAX_NAMED_GENES);
    return found.count > 0 ? found : find_by(catalogue, by_variant, name, 1);
}

/* The variant that a word after a test's name picks out: "W20", or just "20". A number goes with
 * the letters of an allele that the test looks for, so "Sabino 1" is SB1 and not W1. */
static int
picked_variant(const hs_named_gene_t *named, const char *word)
{
    const hs_gene_t *gene = named->gene;
    bool number = g_ascii_isdigit(*word);
    for (int i = 0; i < (int) gene->num_alleles; i++) {
        const char *token = gene->alleles[i];
        if (i == gene->default_allele || (number && hs_alleles_hold(named->untested, (size_t) i))) {
            continue;
        }
        g_autofree char *numbered =
            g_strdup_printf("%.*s%s", (int) strcspn(token, G_CSET_DIGITS), token, word);
        int found = number                                 ? hs_gene_allele(gene, numbered)
                    : g_ascii_strcasecmp(word, token) == 0 ? i
                                                           : -1;
        if (found >= 0) {
            return found;
        }
    }
    return -1;
}

/* Applies the words that follow a test's name. Those from `aside` on were in brackets, where
 * anything may stand; any other that is not about the same gene makes it another name. */
static hs_named_genes_t
qualify(const hs_catalogue_t *catalogue, hs_named_genes_t candidates, char **words, char **aside)
{
    hs_allele_bits_t picked[HS_MAX_NAMED_GENES] = { 0 };
    bool chosen[HS_MAX_NAMED_GENES] = { false };
    for (; *words != NULL; words++) {
        hs_named_genes_t other = find_whole_name(catalogue, *words);
        bool fits = words >= aside || hs_among_names(*words, STOP_WORDS);
        for (size_t i = 0; i < candidates.count; i++) {
            hs_named_gene_t *named = &candidates.of[i];
            int variant = picked_variant(named, *words);
            bool same_gene = other.count == 1 && other.of[0].gene == named->gene;
            if (variant >= 0 && named->gene->num_alleles > 2) {
                hs_alleles_add(&picked[i], (size_t) variant);
            } else if (same_gene && other.of[0].variant >= 0 &&
                       other.of[0].variant != named->variant) {
                /* Two tests in one, as in "Cream/Pearl". */
                named->untested = hs_alleles_shared(named->untested, other.of[0].untested);
                named->variant = -1;
            }
            chosen[i] |= variant >= 0 || same_gene;
            fits |= variant >= 0 || same_gene;
        }
        if (!fits) {
            return (hs_named_genes_t){ 0 };
        }
    }
    hs_named_genes_t kept = { 0 };
    for (size_t i = 0; i < candidates.count; i++) {
        if (chosen[i] || memchr(chosen, true, sizeof chosen) == NULL) {
            kept.of[kept.count++] = hs_alleles_any(picked[i])
                                        ? test_for(candidates.of[i].gene, picked[i])
                                        : candidates.of[i];
        }
    }
    return kept;
}

static size_t
add_words(GPtrArray *words, char *text)
{
    char *rest;
    g_strcanon(text, G_CSET_a_2_z G_CSET_DIGITS, ' ');
    for (char *word = strtok_r(text, " ", &rest); word != NULL; word = strtok_r(NULL, " ", &rest)) {
        g_ptr_array_add(words, word);
    }
    return words->len;
}

/* The longest run of opening words that is a name, qualified by the rest. */
static hs_named_genes_t
find_in_words(const hs_catalogue_t *catalogue, char **words, char **aside)
{
    for (char **end = aside; end > words; end--) {
        char *next = g_steal_pointer(end);
        g_autofree char *name = g_strjoinv(" ", words);
        *end = next;
        hs_named_genes_t found = find_whole_name(catalogue, name);
        if (found.count > 0) {
            return qualify(catalogue, found, end, aside);
        }
    }
    return words < aside && hs_among_names(*words, STOP_WORDS)
               ? find_in_words(catalogue, words + 1, aside)
               : (hs_named_genes_t){ 0 };
}

hs_named_genes_t
hs_catalogue_resolve(const hs_catalogue_t *self, const char *name)
{
    const hs_gene_t *keyed = hs_catalogue_find(self, name);
    if (keyed != NULL) {
        return (hs_named_genes_t){ 1, { whole_gene(keyed) } };
    }
    /* A full key is the game's, which may have a gene of its own with a lab test's name. */
    if (hs_key_without_prefix(name) != name) {
        return find_by(self, by_key, hs_key_without_prefix(name), 1);
    }
    if (strlen(name) > MAX_NAME_BYTES || !g_utf8_validate(name, -1, NULL)) {
        return (hs_named_genes_t){ 0 };
    }
    hs_named_genes_t found = find_whole_name(self, name);
    if (found.count > 0) {
        return found;
    }
    g_autofree char *ascii = g_str_to_ascii(name, "C");
    g_autofree char *text = hs_folded_name(ascii);
    char *bracket = strpbrk(text, "([");
    char *closing = bracket != NULL ? strpbrk(bracket, ")]") : NULL;
    g_autoptr(GPtrArray) list = g_ptr_array_new();
    if (closing != NULL) {
        *bracket = *closing = '\0';
    }
    size_t outside = add_words(list, text);
    outside = closing != NULL ? add_words(list, closing + 1) : outside;
    size_t all = closing != NULL ? add_words(list, bracket + 1) : outside;
    g_ptr_array_add(list, NULL);
    char **words = (char **) list->pdata;
    found = find_in_words(self, words, words + outside);
    return found.count > 0 ? found : find_in_words(self, words + outside, words + all);
}
