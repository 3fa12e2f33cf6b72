#include "core/catalogue/gene_words.h"

#include "core/catalogue/rule.h"
#include "core/text/folding.h"

/* Such as KIT or "LCORL / NCAPG". */
static bool
is_symbol(const char *text, size_t length)
{
    for (size_t i = 0; i < length; i++) {
        if (g_ascii_islower(text[i])) {
            return false;
        }
    }
    return true;
}

/* Symbols and people's names keep their capitals. */
static char *
in_sentence(const char *name, size_t length)
{
    g_autofree char *text = g_strndup(name, length);
    g_auto(GStrv) words = g_strsplit(text, " ", -1);
    for (char **word = words; *word != NULL; word++) {
        if (**word != '\0' && g_ascii_islower((*word)[1]) && !g_str_has_suffix(*word, "ian")) {
            **word = g_ascii_tolower(**word);
        }
    }
    return g_strjoinv(" ", words);
}

/* Of "Shade (ASIP/RALY)" or "EDNRB (frame overo)", the half that is words. */
static char *
without_symbol(const char *name)
{
    const char *aside = strstr(name, " (");
    size_t head = aside != NULL ? (size_t) (aside - name) : strlen(name);
    return aside != NULL && is_symbol(name, head) ? in_sentence(aside + 2, strcspn(aside + 2, ")"))
                                                  : in_sentence(name, head);
}

/* What the fewest copies of it show, if the pair alone decides that. */
static const hs_outcome_t *
shown_outcome(const hs_gene_t *gene, hs_allele_t allele)
{
    const hs_pair_t pairs[] = { hs_pair(allele, gene->default_allele), hs_pair(allele, allele) };
    for (size_t i = 0; i < G_N_ELEMENTS(pairs); i++) {
        HS_FOR_EACH_OF (const hs_outcome_t, outcome, gene->outcomes, gene->num_outcomes) {
            if (outcome->shows && outcome->rule->gene == gene &&
                hs_rule_has_pair(outcome->rule, pairs[i])) {
                return outcome;
            }
        }
    }
    return NULL;
}

char *
hs_gene_words(const hs_gene_t *gene)
{
    /* A disorder that is named by its gene's symbol alone goes by what it causes. */
    const hs_outcome_t *outcome =
        gene->kind == HS_KIND_DISORDER && is_symbol(gene->name, strlen(gene->name))
            ? shown_outcome(gene, (hs_allele_t) (gene->default_allele - (gene->default_allele > 0)))
            : NULL;
    return without_symbol(outcome != NULL ? outcome->name : gene->name);
}

char *
hs_gene_exact_words(const hs_gene_t *gene)
{
    g_autofree char *words = hs_gene_words(gene);
    const char *aside = strstr(gene->name, " (");
    int head = aside != NULL ? (int) (aside - gene->name) : (int) strlen(gene->name);
    if (aside != NULL && !is_symbol(gene->name, (size_t) head) &&
        !is_symbol(aside, strlen(aside))) {
        return g_strconcat(words, aside, NULL);
    }
    return is_symbol(gene->name, (size_t) head) && !g_str_equal(words, gene->name)
               ? g_strdup_printf("%s (%.*s)", words, head, gene->name)
               : g_steal_pointer(&words);
}

char *
hs_gene_title(const hs_gene_t *gene)
{
    char *title = hs_gene_exact_words(gene);
    title[0] = g_ascii_toupper(title[0]);
    return title;
}

char *
hs_allele_name(const hs_gene_t *gene, hs_allele_t allele)
{
    for (const hs_lab_name_t *test = NULL;
         (test = hs_gene_next_lab_name(gene, HS_LAB_TEST, test)) != NULL;) {
        if (g_str_equal(test->meaning, gene->alleles[allele])) {
            return without_symbol(test->name);
        }
    }
    g_autofree char *words = hs_gene_words(gene);
    bool several = gene->num_alleles - gene->sex_linked > 2;
    if (allele == gene->default_allele) {
        return g_strdup_printf(several ? "the ordinary allele of %s" : "non-%s", words);
    }
    const hs_outcome_t *outcome = several ? shown_outcome(gene, allele) : NULL;
    if (outcome == NULL) {
        return g_steal_pointer(&words);
    }
    /* "Weak" and "Red" say little away from a coat. */
    g_autofree char *shown = without_symbol(outcome->name);
    return gene->kind == HS_KIND_COAT || gene->kind == HS_KIND_DISORDER ||
                   strstr(shown, words) != NULL
               ? g_steal_pointer(&shown)
               : g_strdup_printf("%s: %s", words, shown);
}

char *
hs_allele_words(const hs_gene_t *gene, hs_allele_t allele)
{
    g_autofree char *name = hs_allele_name(gene, allele);
    return g_strdup_printf("%s (%s)", name, gene->alleles[allele]);
}

char *
hs_gene_label(const hs_gene_t *gene)
{
    g_autofree char *words = hs_gene_words(gene);
    return hs_same_letters(words, gene->key) ? g_strdup(gene->key)
                                             : g_strdup_printf("%s (%s)", words, gene->key);
}

char *
hs_pair_label(const hs_gene_t *gene, hs_pair_t pair)
{
    g_autofree char *label = hs_gene_label(gene);
    g_autofree char *alleles = hs_gene_pair_text(gene, pair);
    return g_strconcat(label, " ", alleles, NULL);
}

char *
hs_outcome_words(const hs_outcome_t *outcome)
{
    return in_sentence(outcome->name, strlen(outcome->name));
}
