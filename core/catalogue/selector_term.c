#include "core/catalogue/selector_term.h"

#include "core/catalogue/gene_words.h"
#include "core/catalogue/lookup.h"
#include "core/catalogue/names.h"
#include "core/text/words.h"

typedef struct {
    const hs_catalogue_t *catalogue;
    bool negated;
    GString *echo;
    GPtrArray *notes;
    GError **error;
} term_t;

/* As hs_fail, for a function that returns a rule. */
#define refuse(self, ...) ((void) hs_fail((self)->error, __VA_ARGS__), NULL)

static bool
is_one_of(const char *word, const char *const *keywords)
{
    for (; word != NULL && *keywords != NULL; keywords++) {
        if (g_ascii_strcasecmp(word, *keywords) == 0) {
            return true;
        }
    }
    return false;
}

/* Takes `sentence`, which may be NULL. */
static void
add_note(term_t *self, char *sentence)
{
    if (sentence == NULL ||
        g_ptr_array_find_with_equal_func(self->notes, sentence, g_str_equal, NULL)) {
        g_free(sentence);
    } else {
        g_ptr_array_add(self->notes, sentence);
    }
}

static void
note_caveat(term_t *self, const hs_gene_t *gene)
{
    if (gene->caveat != NULL) {
        add_note(self, g_strconcat("Expressed is not always visible. ", gene->caveat, NULL));
    }
}

static const char *
are(const term_t *self)
{
    return self->negated ? "are not" : "are";
}

static const hs_outcome_t *
find_outcome(const hs_outcome_t *outcomes, size_t count, const char *id)
{
    const hs_outcome_t *found = NULL;
    for (size_t i = 0; i < count; i++) {
        if (strcmp(id, outcomes[i].id) == 0) {
            return &outcomes[i];
        }
        if (found == NULL && hs_same_name(id, outcomes[i].id)) {
            found = &outcomes[i];
        }
    }
    return found;
}

/* The selector that someone who typed only this outcome may have meant, or NULL. */
static char *
selector_for_outcome(const hs_catalogue_t *catalogue, const char *id)
{
    const hs_classification_t *classes[] = { &catalogue->base, &catalogue->colour };
    for (size_t i = 0; i < G_N_ELEMENTS(classes); i++) {
        const hs_outcome_t *found =
            find_outcome(classes[i]->outcomes, classes[i]->num_outcomes, id);
        if (found != NULL) {
            return g_strdup_printf("%s is %s", classes[i]->key, found->id);
        }
    }
    HS_FOR_EACH_POINTER (const hs_gene_t, gene, catalogue->genes) {
        const hs_outcome_t *found = find_outcome(gene->outcomes, gene->num_outcomes, id);
        if (found != NULL && found->shows) {
            return g_strdup_printf("%s is %s", gene->key, found->id);
        }
    }
    return NULL;
}

static const hs_outcome_t *
require_outcome(term_t *self, const char *key, const hs_outcome_t *outcomes, size_t count,
                const char *id)
{
    const hs_outcome_t *found = find_outcome(outcomes, count, id);
    if (found != NULL) {
        return found;
    }
    g_autofree char *elsewhere = selector_for_outcome(self->catalogue, id);
    if (elsewhere != NULL) {
        return refuse(self, "%s has no outcome '%s'. Did you mean '%s'?", key, id, elsewhere);
    }
    g_autofree const char **ids = g_new0(const char *, count + 1);
    for (size_t i = 0; i < count; i++) {
        ids[i] = outcomes[i].id;
    }
    g_autofree char *fix = hs_suggestion(id, ids);
    return refuse(self, "%s has no outcome '%s'. %s", key, id, fix);
}

static hs_rule_t *
class_term(term_t *self, const hs_classification_t *classification, const char *id)
{
    const hs_outcome_t *outcome = require_outcome(
        self, classification->key, classification->outcomes, classification->num_outcomes, id);
    if (outcome == NULL) {
        return NULL;
    }
    g_autofree char *name = g_ascii_strdown(outcome->name, -1);
    g_autofree char *words = hs_class_fill(classification->words, name);
    g_string_append_printf(self->echo, "%s %s", are(self), words);
    return hs_rule_ref(outcome->rule);
}

static hs_rule_t *
refuse_plain(term_t *self, const hs_gene_t *gene)
{
    return refuse(self,
                  "The outcomes of %s are not known. Ask about its alleles ('%s has %s'), or load "
                  "its gene file with --game or --genes.",
                  gene->key, gene->key, gene->alleles[gene->num_alleles - 1]);
}

/* "cream shows" is not about the gene's other variants, such as pearl. Takes `rule`. */
static hs_rule_t *
only_tested(term_t *self, hs_named_gene_t named, hs_rule_t *rule)
{
    const hs_gene_t *gene = named.gene;
    hs_rule_t *carries = hs_rule_constant(false);
    g_autoptr(GPtrArray) tokens = g_ptr_array_new();
    for (size_t i = 0; i < gene->num_alleles; i++) {
        if (i != gene->default_allele && !hs_alleles_hold(named.untested, i)) {
            carries = hs_rule_or(carries, hs_rule_has(gene, (hs_allele_t) i));
            g_ptr_array_add(tokens, gene->alleles[i]);
        }
    }
    g_ptr_array_add(tokens, NULL);
    g_autofree char *list = hs_list_text((const char *const *) tokens->pdata, "or");
    g_string_append_printf(self->echo, " with %s", list);
    return hs_rule_and(rule, carries);
}

static hs_rule_t *
shows_term(term_t *self, hs_named_gene_t named)
{
    const hs_gene_t *gene = named.gene;
    if (gene->kind == HS_KIND_PLAIN) {
        return refuse_plain(self, gene);
    }
    hs_rule_t *rule = hs_rule_shows(gene);
    if (rule->kind == HS_RULE_FALSE) {
        add_note(self, g_strdup_printf("%s never shows by itself. Ask about its alleles instead: "
                                       "'%s has %s'.",
                                       gene->name, gene->key, gene->alleles[0]));
    }
    note_caveat(self, gene);
    g_autofree char *words = hs_gene_exact_words(gene);
    g_string_append_printf(self->echo, "%sshow %s", self->negated ? "do not " : "", words);
    return hs_alleles_any(named.untested) ? only_tested(self, named, rule) : rule;
}

static hs_rule_t *
has_term(term_t *self, const hs_gene_t *gene, const char *token)
{
    if (strchr(token, '/') != NULL) {
        return refuse(self, "'has' takes one allele. For a pair, write '%s is %s'.", gene->key,
                      token);
    }
    int allele = hs_gene_allele(gene, token);
    bool named = allele >= 0 && gene != self->catalogue->sex &&
                 !hs_gene_is_placeholder(gene, (size_t) allele);
    g_autofree char *name = hs_gene_exact_words(gene);
    g_autofree char *words = named ? hs_allele_words(gene, (hs_allele_t) allele)
                                   : g_strdup_printf("%s at %s", token, name);
    g_string_append_printf(self->echo, "%scarry %s", self->negated ? "do not " : "", words);
    g_autofree char *pattern = g_strconcat(token, "/_", NULL);
    return hs_rule_pattern(gene, pattern, self->error);
}

static hs_rule_t *
pair_term(term_t *self, const hs_gene_t *gene, const char *pattern)
{
    hs_rule_t *rule = hs_rule_pattern(gene, pattern, self->error);
    if (rule != NULL && gene->sex_linked && gene != self->catalogue->sex) {
        add_note(self, g_strdup_printf("%s is on the X, so a stallion has one copy: his pair is "
                                       "written like %s/%s.",
                                       gene->name, gene->alleles[gene->default_allele],
                                       gene->alleles[gene->placeholder]));
    }
    g_autofree char *words = hs_gene_exact_words(gene);
    g_string_append_printf(self->echo, "%s %s at %s", are(self), pattern, words);
    return rule;
}

/* Where `text` is two alleles run together, as in "Aa", the length of the first; else 0. */
static int
run_together(const hs_gene_t *gene, const char *text)
{
    for (char **allele = gene->alleles; *allele != NULL; allele++) {
        const char *rest = g_str_has_prefix(text, *allele) ? text + strlen(*allele) : "";
        if (strcmp(rest, "_") == 0 || hs_gene_allele(gene, rest) >= 0) {
            return (int) strlen(*allele);
        }
    }
    return 0;
}

static hs_rule_t *
outcome_term(term_t *self, const hs_gene_t *gene, const char *id)
{
    if (find_outcome(gene->outcomes, gene->num_outcomes, id) == NULL) {
        int split = run_together(gene, id);
        if (hs_gene_named_allele(gene, id) >= 0) {
            return refuse(self,
                          "%s is one allele. Write '%s has %s' for at least one copy, or "
                          "'%s is %s/%s' for two.",
                          id, gene->key, id, gene->key, id, id);
        }
        if (split > 0) {
            return refuse(self, "Write a pair with a /: '%s is %.*s/%s'.", gene->key, split, id,
                          id + split);
        }
        if (gene->kind == HS_KIND_PLAIN) {
            return refuse_plain(self, gene);
        }
    }
    const hs_outcome_t *outcome =
        require_outcome(self, gene->key, gene->outcomes, gene->num_outcomes, id);
    if (outcome == NULL) {
        return NULL;
    }
    add_note(self, g_strdup(outcome->note));
    /* A caveat may itself advise this very term. */
    g_autofree char *term = g_strdup_printf("'%s is %s'", gene->key, outcome->id);
    if (outcome->shows && gene->caveat != NULL && strstr(gene->caveat, term) == NULL) {
        note_caveat(self, gene);
    }
    g_autofree char *words = hs_outcome_words(outcome);
    if (outcome->shows && (outcome->needs != NULL || gene->part_of != NULL)) {
        g_string_append_printf(self->echo, "%shave the genes for %s",
                               self->negated ? "do not " : "", words);
        add_note(self, g_strdup_printf("Not every horse with those genes shows them. For those "
                                       "that do, add 'and %s shows'.",
                                       gene->key));
    } else {
        g_string_append_printf(self->echo, "%s %s", are(self), words);
    }
    if (strstr(outcome->name, gene->name) == NULL) {
        g_string_append_printf(self->echo, " (%s)", gene->key);
    }
    return hs_rule_ref(outcome->rule);
}

static hs_rule_t *
refuse_name(term_t *self, char **words, const char *name, const char *verb)
{
    g_autofree char *whole = g_strjoinv("-", words);
    g_autofree char *meant = selector_for_outcome(self->catalogue, whole);
    if (meant != NULL) {
        return refuse(self, "'%s' is an outcome, not a gene. Did you mean '%s'?", whole, meant);
    }
    const char *keyword = is_one_of(name, HS_NAMES("horn", "horns"))
                              ? "horned"
                              : hs_nearest_name(name, HS_NAMES("base", "colour", "mare", "stallion",
                                                               "healthy", "horned"));
    if (keyword != NULL) {
        return refuse(self, "There is no gene '%s'. Did you mean '%s'?", name, keyword);
    }
    if (!is_one_of(verb, HS_NAMES("shows", "has", "is")) &&
        hs_catalogue_near_miss(self->catalogue, name) == NULL) {
        return refuse(self,
                      "There is no gene '%s'. Start with a gene or 'colour', as in 'agouti shows', "
                      "'agouti has A', 'agouti is A/a' or 'colour is bay'.",
                      name);
    }
    hs_catalogue_require(self->catalogue, name, self->error);
    return NULL;
}

static hs_rule_t *
gene_term(term_t *self, hs_named_gene_t named, const char *verb, char **object)
{
    const hs_gene_t *gene = named.gene;
    size_t count = g_strv_length(object);
    bool of_alleles = is_one_of(verb, HS_NAMES("has")) || (count == 1 && strchr(object[0], '/'));
    if (gene->outcomes_unknown && !of_alleles) {
        return refuse(self,
                      "Cannot tell which horses show %s: the game's file of it has a rule that "
                      "herdsim does not know. Ask about its alleles ('%s has %s').",
                      gene->key, gene->key, gene->alleles[0]);
    }
    if (gene->unread != NULL) {
        add_note(self, g_strdup_printf("herdsim does not know %s in the game's file of %s, and "
                                       "that could change this answer.",
                                       gene->unread, gene->key));
    }
    if (is_one_of(verb, HS_NAMES("shows")) && count == 0) {
        return shows_term(self, named);
    }
    if (is_one_of(verb, HS_NAMES("has")) && count == 1) {
        return has_term(self, gene, object[0]);
    }
    if (is_one_of(verb, HS_NAMES("is")) && count == 1 && strchr(object[0], '/') != NULL) {
        return pair_term(self, gene, object[0]);
    }
    if (is_one_of(verb, HS_NAMES("is")) && count > 0 && strchr(object[0], '/') == NULL) {
        g_autofree char *id = g_strjoinv("-", object);
        return outcome_term(self, gene, id);
    }
    if (count > 0 && is_one_of(verb, HS_NAMES("shows", "has", "is"))) {
        return refuse(self, "Put 'and' or 'or' before '%s'.",
                      object[!is_one_of(verb, HS_NAMES("shows"))]);
    }
    return refuse(self,
                  "Say what about %s: '%s shows', '%s has %s', '%s is %s/%s' or '%s is' and an "
                  "outcome.",
                  gene->key, gene->key, gene->key, gene->alleles[0], gene->key, gene->alleles[0],
                  gene->alleles[gene->num_alleles - 1], gene->key);
}

static hs_rule_t *
named_term(term_t *self, char **words, const char *name, const char *verb, char **object)
{
    hs_named_genes_t found = hs_catalogue_resolve(self->catalogue, name);
    if (found.count != 1) {
        return refuse_name(self, words, name, verb);
    }
    /* "black" and "dominant white" are labs' tests, but to a designer they are also coats. */
    const hs_gene_t *gene = found.of[0].gene;
    g_autofree char *coat =
        hs_same_name(name, gene->key) ? NULL : selector_for_outcome(self->catalogue, name);
    bool shows = is_one_of(verb, HS_NAMES("shows"));
    if (coat != NULL &&
        (verb == NULL ||
         (shows && (hs_gene_always_written(gene) ||
                    (hs_alleles_any(found.of[0].untested) && found.of[0].variant < 0))))) {
        return refuse(self, "'%s' is an outcome, not a gene. Did you mean '%s'?", name, coat);
    }
    return gene_term(self, found.of[0], verb, object);
}

static hs_rule_t *
horned_term(term_t *self)
{
    hs_rule_t *any = hs_rule_constant(false);
    for (size_t g = 0; g < self->catalogue->genes->len; g++) {
        const hs_gene_t *gene = hs_gene_at(self->catalogue->genes, g);
        for (size_t i = 0; i < gene->num_outcomes; i++) {
            if (gene->outcomes[i].horn) {
                any = hs_rule_or(any, hs_rule_shows_outcome(gene, &gene->outcomes[i]));
            }
        }
    }
    g_string_append(self->echo,
                    self->negated ? "grow no horn or antlers" : "grow a horn or antlers");
    return any;
}

static hs_rule_t *
read_term(term_t *self, char **words)
{
    bool stallion = is_one_of(words[0], HS_NAMES("stallion", "stallions", "colt", "colts"));
    bool sex = stallion || is_one_of(words[0], HS_NAMES("mare", "mares", "filly", "fillies"));
    bool health = is_one_of(words[0], HS_NAMES("healthy", "unhealthy"));
    if ((sex || health) && words[1] != NULL) {
        return refuse(self, "Put 'and' or 'or' before '%s'.", words[1]);
    }
    if (sex) {
        self->negated ^= !stallion;
        g_string_append(self->echo, self->negated ? "are mares" : "are stallions");
        return hs_rule_stallion(self->catalogue->sex);
    }
    if (health) {
        self->negated ^= !is_one_of(words[0], HS_NAMES("healthy"));
        g_string_append_printf(self->echo, "have %s harmful condition", self->negated ? "a" : "no");
        return hs_rule_ref(self->catalogue->healthy);
    }
    if (is_one_of(words[0], HS_NAMES("horned", "hornless")) && words[1] == NULL) {
        self->negated ^= is_one_of(words[0], HS_NAMES("hornless"));
        return horned_term(self);
    }
    if (is_one_of(words[0], HS_NAMES("white")) && is_one_of(words[1], HS_NAMES("shows")) &&
        words[2] == NULL) {
        g_string_append_printf(self->echo, "have %s white markings", self->negated ? "no" : "some");
        return hs_rule_ref(self->catalogue->white);
    }
    /* A gene's name may be several words, as in "red factor has e". */
    size_t length = 1;
    while (words[length] != NULL && !is_one_of(words[length], HS_NAMES("shows", "has", "is"))) {
        length++;
    }
    length = words[length] != NULL ? length : 1;
    g_autoptr(GString) name = g_string_new(words[0]);
    for (size_t i = 1; i < length; i++) {
        g_string_append_printf(name, " %s", words[i]);
    }
    const char *verb = words[length];
    char **object = words + length + (verb != NULL);
    if (is_one_of(object[0], HS_NAMES("not", "no")) && object[1] != NULL) {
        self->negated = !self->negated;
        object++;
    }
    const hs_classification_t *classification = hs_catalogue_class(self->catalogue, name->str);
    if (classification == NULL) {
        return named_term(self, words, name->str, verb, object);
    }
    if (!is_one_of(verb, HS_NAMES("is")) || object[0] == NULL) {
        return refuse(self, "%s takes 'is' and a name, as in '%s is %s'.", classification->key,
                      classification->key, self->catalogue->base.outcomes[0].id);
    }
    g_autofree char *id = g_strjoinv("-", object);
    return class_term(self, classification, id);
}

hs_rule_t *
hs_selector_term(const hs_catalogue_t *catalogue, char **words, bool negated, GString *echo,
                 GPtrArray *notes, GError **error)
{
    term_t term = { catalogue, negated, echo, notes, error };
    hs_rule_t *rule = read_term(&term, words);
    return rule != NULL && term.negated ? hs_rule_not(rule) : rule;
}

bool
hs_term_judges_whole_horse(const hs_catalogue_t *catalogue, const char *word)
{
    return hs_catalogue_class(catalogue, word) == &catalogue->colour ||
           is_one_of(word, HS_NAMES("healthy", "unhealthy", "white"));
}
