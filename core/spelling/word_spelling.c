#include "core/spelling/word_spelling.h"

#include "core/text/words.h"

enum { MAX_JOINED_BYTES = 64, MAX_PIECE_BYTES = 12, MAX_LISTED = 8 };

static bool
is_common(const hs_gene_t *gene)
{
    return gene->kind == HS_KIND_SEX || (gene->kind == HS_KIND_COAT && gene->phase == HS_NATURAL);
}

static int
rank(const hs_parsed_pair_t *parsed)
{
    return 2 * is_common(parsed->gene) + parsed->games_own;
}

static gint
best_first(gconstpointer a, gconstpointer b)
{
    return rank(b) - rank(a);
}

static const hs_parsed_pair_t *
candidate_at(const GArray *candidates, size_t index)
{
    return &g_array_index(candidates, hs_parsed_pair_t, index);
}

/* The class genes' hundreds of tokens look like other genes' pairs run together: nPtt, CrnCrn.
 * Words are split among the first release's genes before those are tried. */
typedef enum { FIRST_GENES, ALL_GENES } scope_t;

static bool
is_within(const hs_gene_t *gene, scope_t scope)
{
    return scope == ALL_GENES || gene->since == NULL;
}

/* Every reading of the word as one pair, the best first. */
static GArray *
find_candidates(const hs_catalogue_t *catalogue, const char *word, scope_t scope)
{
    GArray *candidates = g_array_new(false, false, sizeof(hs_parsed_pair_t));
    for (size_t i = 0; i < catalogue->code_order->len; i++) {
        const hs_gene_t *gene = hs_gene_at(catalogue->code_order, i);
        if (is_within(gene, scope)) {
            hs_pair_candidates(gene, word, candidates);
        }
    }
    g_array_sort(candidates, best_first);
    /* "Pp" is some breeder's pangare, and too slight a thing to stretch into a muscle disorder. */
    while (strlen(word) < 4 && candidates->len > 0 &&
           rank(candidate_at(candidates, candidates->len - 1)) == 0) {
        g_array_set_size(candidates, candidates->len - 1);
    }
    return candidates;
}

/* A gene of which the word is one allele, a common gene if there is one. */
static const hs_gene_t *
lone_gene(const hs_catalogue_t *catalogue, const char *word)
{
    const hs_gene_t *found = NULL;
    HS_FOR_EACH_POINTER (const hs_gene_t, gene, catalogue->code_order) {
        if (hs_gene_named_allele(gene, word) >= 0 &&
            (found == NULL || is_common(gene) > is_common(found))) {
            found = gene;
        }
    }
    return found;
}

static char *
code_text(const hs_parsed_pair_t *parsed)
{
    g_autofree char *pair = hs_alleles_text(parsed->gene, parsed->alleles);
    return g_strconcat(parsed->gene->key, "=", pair, NULL);
}

static bool
fail_ambiguous(const char *word, const GArray *candidates, GError **error)
{
    g_autoptr(GPtrArray) codes = g_ptr_array_new_with_free_func(g_free);
    for (size_t i = 0; i < MIN(candidates->len, MAX_LISTED); i++) {
        g_ptr_array_add(codes, code_text(candidate_at(candidates, i)));
    }
    if (candidates->len > MAX_LISTED) {
        g_ptr_array_add(codes, g_strdup_printf("%u more", candidates->len - MAX_LISTED));
    }
    g_ptr_array_add(codes, NULL);
    g_autofree char *list = hs_list_text((const char *const *) codes->pdata, "or");
    return hs_fail(error, "'%s' is ambiguous: it could be %s. Write the one that you mean.", word,
                   list);
}

static void
warn_of_game_reading(const char *word, const GArray *candidates, GPtrArray *findings)
{
    /* The game wrote those genes in its first word. */
    const hs_parsed_pair_t *best = candidate_at(candidates, 0);
    bool ambiguous = !best->games_own || hs_gene_always_written(best->gene);
    for (size_t i = 1; ambiguous && i < candidates->len; i++) {
        if (candidate_at(candidates, i)->games_own) {
            g_autofree char *taken = code_text(best);
            g_autofree char *other = code_text(candidate_at(candidates, i));
            hs_findings_add(findings, HS_WARNING, "doubtful-spelling", NULL,
                            "'%s' is read as %s, as breeders write it. If the game wrote it, put "
                            "%s in its place.",
                            word, taken, other);
            return;
        }
    }
}

static bool
check_best(const hs_catalogue_t *catalogue, const char *word, const GArray *candidates,
           bool short_form, GError **error)
{
    const hs_parsed_pair_t *best = candidate_at(candidates, 0);
    const hs_gene_t *lone = short_form && best->games_own ? NULL : lone_gene(catalogue, word);
    if (lone != NULL && is_common(lone) >= is_common(best->gene)) {
        return hs_fail_lone_allele(lone, word, error);
    }
    if (best->anonymous) {
        g_autofree char *code = code_text(best);
        return hs_fail(error,
                       "'%s' does not say which gene it is about. Name the gene, as in %s, or "
                       "leave it out.",
                       word, code);
    }
    return candidates->len == 1 || rank(candidate_at(candidates, 1)) != rank(best) ||
           fail_ambiguous(word, candidates, error);
}

/* The best splits of the text from each place to its end. */
typedef struct {
    int ways; /* 2 for any more than one */
    size_t next;
    hs_parsed_pair_t first;
} split_t;

static void
split_from(const hs_catalogue_t *catalogue, const char *word, size_t start, scope_t scope,
           split_t *splits)
{
    size_t last = MIN(strlen(word), start + MAX_PIECE_BYTES);
    for (size_t end = start + 2; end <= last; end++) {
        size_t next = word[end] == '/' || word[end] == '-' ? end + 1 : end;
        if (splits[next].ways == 0) {
            continue;
        }
        g_autofree char *piece = g_strndup(word + start, end - start);
        g_autoptr(GArray) candidates = find_candidates(catalogue, piece, scope);
        if (candidates->len > 0 && check_best(catalogue, piece, candidates, false, NULL)) {
            splits[start] = (split_t){ MIN(2, splits[start].ways + splits[next].ways), next,
                                       *candidate_at(candidates, 0) };
        }
    }
}

static bool
fail_unknown(const hs_catalogue_t *catalogue, const char *word, GError **error)
{
    g_autoptr(GString) hint = g_string_new(NULL);
    char initial = word[strspn(word, "nN/")];
    HS_FOR_EACH_POINTER (const hs_gene_t, gene, catalogue->code_order) {
        if (is_common(gene) && gene->num_alleles <= MAX_LISTED && gene->alleles[0][0] == initial) {
            g_autofree char *alleles = g_strjoinv(", ", gene->alleles);
            g_string_append_printf(hint, " The alleles of %s are %s.", gene->key, alleles);
        }
    }
    return hs_fail(error,
                   "'%s' is not a pair of any gene. Write pairs such as Ee, N/Cr or agouti=A/a; "
                   "letter case matters.%s",
                   hs_excerpt(word).text,
                   hint->len > 0 ? hint->str : " 'herdsim genes' lists the alleles.");
}

/* Reads pairs that are run together, as in "EeAa". */
static bool
split_word(const hs_catalogue_t *catalogue, const char *word, scope_t scope, GArray *pairs,
           GError **error)
{
    size_t length = strlen(word);
    split_t splits[MAX_JOINED_BYTES + 1] = { 0 };
    if (length <= MAX_JOINED_BYTES) {
        splits[length].ways = 1;
        for (size_t start = length; start-- > 0;) {
            split_from(catalogue, word, start, scope, splits);
        }
    }
    if (splits[0].ways > 1) {
        return hs_fail(error,
                       "'%s' is ambiguous: it splits into pairs in more than one way. Put a space "
                       "between genes.",
                       word);
    }
    if (splits[0].ways == 0) {
        return error != NULL && fail_unknown(catalogue, word, error);
    }
    for (size_t start = 0; start < length; start = splits[start].next) {
        g_array_append_val(pairs, splits[start].first);
    }
    return true;
}

/* Whether the word is the first genes' pairs run together, unless the game wrote it as one pair. */
static bool
read_as_first_genes(const hs_catalogue_t *catalogue, const char *word, const GArray *candidates,
                    bool short_form, GArray *pairs, GPtrArray *findings)
{
    const hs_parsed_pair_t *games_own = NULL;
    for (size_t i = candidates->len; i-- > 0;) {
        if (is_within(candidate_at(candidates, i)->gene, FIRST_GENES)) {
            return false;
        }
        games_own =
            candidate_at(candidates, i)->games_own ? candidate_at(candidates, i) : games_own;
    }
    const hs_gene_t *lone = lone_gene(catalogue, word);
    if ((short_form && games_own != NULL) || (lone != NULL && is_within(lone, FIRST_GENES)) ||
        !split_word(catalogue, word, FIRST_GENES, pairs, NULL)) {
        return false;
    }
    if (games_own != NULL) {
        g_autofree char *other = code_text(games_own);
        hs_findings_add(findings, HS_WARNING, "doubtful-spelling", NULL,
                        "'%s' is read as pairs that are run together. If the game wrote it, put %s "
                        "in its place.",
                        word, other);
    }
    return true;
}

bool
hs_parse_word(const hs_catalogue_t *catalogue, const char *word, bool short_form, GArray *pairs,
              GPtrArray *findings, GError **error)
{
    g_autoptr(GArray) candidates = find_candidates(catalogue, word, ALL_GENES);
    if (read_as_first_genes(catalogue, word, candidates, short_form, pairs, findings)) {
        return true;
    }
    if (candidates->len == 0) {
        const hs_gene_t *lone = lone_gene(catalogue, word);
        return lone != NULL ? hs_fail_lone_allele(lone, word, error)
                            : split_word(catalogue, word, ALL_GENES, pairs, error);
    }
    if (!check_best(catalogue, word, candidates, short_form, error)) {
        return false;
    }
    if (short_form) {
        warn_of_game_reading(word, candidates, findings);
    }
    g_array_append_vals(pairs, candidates->data, 1);
    return true;
}
