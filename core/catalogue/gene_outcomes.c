#include "core/catalogue/gene_outcomes.h"

#include "core/catalogue/fields.h"
#include "core/catalogue/gene_patterns.h"
#include "core/catalogue/rule_search.h"
#include "core/layers/recipe.h"

#include <math.h>

#define EFFECT_FIELDS "fate", "condition", "conception", "twins", "adds", "size_factor", "magic"

/* An allele counts for each copy, and a pair once. */
static bool
read_score_entry(hs_score_term_t *term, const hs_node_t *node, GError **error)
{
    const hs_gene_t *gene = term->gene;
    double points = 0;
    hs_pair_t pair = 0;
    hs_allele_t allele = 0;
    bool is_pair = strchr(node->key, '/') != NULL;
    if (!hs_node_number(node, &points, error) ||
        !(is_pair ? hs_field_pair(gene, node, node->key, &pair, error)
                  : hs_field_allele(gene, node, node->key, &allele, error))) {
        return false;
    }
    if (is_pair) {
        term->by_pair[pair] += points;
    }
    for (unsigned other = 0; !is_pair && other < gene->num_alleles; other++) {
        term->by_pair[hs_pair(allele, other)] += other == allele ? 2 * points : points;
    }
    return true;
}

static bool
read_score(hs_gene_t *gene, const hs_node_t *score, const hs_catalogue_t *catalogue, GError **error)
{
    bool read = hs_node_expect(score, HS_NODE_MAP, error);
    gene->num_score_terms = hs_node_size(score);
    gene->score_terms = g_new0(hs_score_term_t, gene->num_score_terms);
    for (size_t i = 0; read && i < gene->num_score_terms; i++) {
        const hs_node_t *entries = hs_node_at(score, i);
        hs_score_term_t *term = &gene->score_terms[i];
        term->gene = hs_field_gene(catalogue, entries, entries->key, error);
        if (term->gene == NULL) {
            return false;
        }
        term->by_pair = g_new0(double, term->gene->num_pairs);
        read = hs_node_expect(entries, HS_NODE_MAP, error);
        for (size_t j = 0; read && j < hs_node_size(entries); j++) {
            read = read_score_entry(term, hs_node_at(entries, j), error);
        }
    }
    return read;
}

/* Holds where the terms from `first` on add up to more than `above` and at most `up_to`. */
static hs_rule_t *
score_rule(const hs_gene_t *gene, size_t first, double above, double up_to)
{
    if (first == gene->num_score_terms) {
        return hs_rule_constant(above < 0 && 0 <= up_to);
    }
    const hs_score_term_t *term = &gene->score_terms[first];
    size_t num_pairs = term->gene->num_pairs;
    g_autofree bool *done = g_new0(bool, num_pairs);
    g_autofree bool *alike = g_new(bool, num_pairs);
    hs_rule_t *any = hs_rule_constant(false);
    for (size_t pair = 0; pair < num_pairs; pair++) {
        if (done[pair]) {
            continue;
        }
        double points = term->by_pair[pair];
        for (size_t other = 0; other < num_pairs; other++) {
            alike[other] = term->by_pair[other] == points;
            done[other] |= alike[other];
        }
        hs_rule_t *rest = score_rule(gene, first + 1, above - points, up_to - points);
        any = hs_rule_or(any, hs_rule_and(hs_rule_pairs(term->gene, alike), rest));
    }
    return any;
}

/* All of the row's conditions. */
static hs_rule_t *
read_when(const hs_gene_t *gene, const hs_node_t *row, const hs_catalogue_t *catalogue,
          GError **error)
{
    const double slack = 1e-9;
    const hs_node_t *pairs = hs_node_get(row, "pairs");
    const hs_node_t *when = hs_node_get(row, "when");
    double score = NAN;
    double above = -INFINITY;
    double up_to = INFINITY;
    if (!hs_node_number(hs_node_get(row, "score"), &score, error) ||
        !hs_node_number(hs_node_get(row, "above"), &above, error) ||
        !hs_node_number(hs_node_get(row, "up_to"), &up_to, error)) {
        return NULL;
    }
    g_autoptr(hs_rule_t) own =
        pairs != NULL ? hs_field_pairs(gene, pairs, error) : hs_rule_constant(true);
    hs_rule_t *others = own == NULL    ? NULL
                        : when != NULL ? hs_field_selector(catalogue, when, when->text, error)
                                       : hs_rule_constant(true);
    if (others == NULL) {
        return NULL;
    }
    hs_rule_t *scored = isnan(score) ? score_rule(gene, 0, above + slack, up_to + slack)
                                     : score_rule(gene, 0, score - slack, score + slack);
    return hs_rule_and(hs_rule_and(g_steal_pointer(&own), scored), others);
}

static bool
read_stats(const hs_node_t *map, double *numbers, GError **error)
{
    bool read = hs_node_fields(map, hs_stat_names, error);
    for (int stat = 0; read && map != NULL && stat < HS_NUM_STATS; stat++) {
        read = hs_node_number(hs_node_get(map, hs_stat_names[stat]), &numbers[stat], error);
    }
    return read;
}

static bool
read_pair_effects(hs_pair_effects_t *effects, const hs_node_t *row, GError **error)
{
    enum { IMPOSSIBLE = HS_LOST_AT_CONCEPTION + 1 };
    const char *const *fates =
        HS_NAMES("lives", "dies-at-birth", "lost-at-conception", "impossible");
    int fate = effects->impossible ? IMPOSSIBLE : (int) effects->fate;
    const char *condition = effects->condition;
    if (!hs_node_choice(hs_node_get(row, "fate"), fates, &fate, error) ||
        !hs_node_text(hs_node_get(row, "condition"), &condition, error)) {
        return false;
    }
    effects->impossible = fate == IMPOSSIBLE;
    effects->fate = MIN(fate, HS_LOST_AT_CONCEPTION);
    effects->condition = g_intern_string(condition);
    return hs_node_number(hs_node_get(row, "conception"), &effects->conception, error) &&
           hs_node_number(hs_node_get(row, "twins"), &effects->twins, error) &&
           hs_node_number(hs_node_get(row, "size_factor"), &effects->size_factor, error) &&
           read_stats(hs_node_get(row, "adds"), effects->adds, error) &&
           read_stats(hs_node_get(row, "magic"), effects->magic, error);
}

/* Gives the row's effects to the pairs for which `rule` holds. */
static bool
apply_effects(hs_gene_t *gene, const hs_node_t *row, const hs_rule_t *rule, GError **error)
{
    const char *const *field = HS_NAMES(EFFECT_FIELDS);
    while (*field != NULL && hs_node_get(row, *field) == NULL) {
        field++;
    }
    if (*field == NULL) {
        return true;
    }
    if (rule->gene != gene) {
        return hs_node_fail(row, error,
                            "An effect should follow from some of the gene's pairs alone.");
    }
    for (size_t pair = 0; pair < gene->num_pairs; pair++) {
        if (rule->pairs[pair] && !read_pair_effects(&gene->effects[pair], row, error)) {
            return false;
        }
    }
    return true;
}

/* From the gene's own fields, and then from its row. */
static bool
read_look(hs_outcome_t *outcome, const hs_node_t *node, GError **error)
{
    int look = (int) outcome->look;
    const char *seen_if = hs_field_text(node, "seen_if");
    outcome->seen_if = seen_if != NULL ? seen_if : outcome->seen_if;
    bool read =
        hs_node_choice(hs_node_get(node, "look"),
                       HS_NAMES("marking", "colour", "shade", "cover", "hide", "eyes", "part"),
                       &look, error) &&
        hs_node_bool(hs_node_get(node, "white"), &outcome->white, error) &&
        hs_node_bool(hs_node_get(node, "horn"), &outcome->horn, error);
    outcome->look = look;
    return read;
}

/* `pair` is one of the outcome's, to fill its texts from. */
static bool
name_outcome(hs_outcome_t *outcome, const hs_gene_t *gene, const hs_node_t *row, hs_pair_t pair,
             GError **error)
{
    const hs_node_t *name = hs_node_get(row, "name"), *called = hs_node_get(row, "called");
    outcome->name = name != NULL
                        ? hs_gene_fill(gene, name, pair, error)
                        : g_strdup(strcmp(outcome->id, "wild") == 0 ? "Wild type" : outcome->id);
    if (name != NULL && outcome->name != NULL && name->text[0] == '<') {
        outcome->name[0] = g_ascii_toupper(outcome->name[0]);
    }
    return outcome->name != NULL &&
           (called == NULL || (outcome->called = hs_gene_fill(gene, called, pair, error)) != NULL);
}

static hs_look_part_t
usual_look(const hs_gene_t *gene)
{
    return gene->kind == HS_KIND_EYE                                   ? HS_LOOK_EYES
           : gene->kind == HS_KIND_PART || gene->kind == HS_KIND_TRAIL ? HS_LOOK_PART
                                                                       : HS_LOOK_MARKING;
}

static bool
read_layers(hs_outcome_t *outcome, const hs_gene_t *gene, const hs_node_t *layers, GError **error)
{
    if (layers == NULL) {
        return true;
    }
    hs_knobs_t knobs;
    hs_knobs_of_values(&knobs, gene);
    return hs_node_expect(layers, HS_NODE_LIST, error) &&
           hs_recipe_read(&(hs_layer_reader_t){ gene, &knobs, error }, layers, false, outcome);
}

static bool
describe_outcome(hs_outcome_t *outcome, const hs_gene_t *gene, const hs_node_t *row,
                 const hs_catalogue_t *catalogue, GError **error)
{
    const hs_node_t *root = gene->source, *needs = hs_node_get(row, "needs");
    outcome->shows = strcmp(outcome->id, "wild") != 0;
    if (!hs_node_bool(hs_node_get(row, "shows"), &outcome->shows, error) ||
        (needs != NULL &&
         (outcome->needs = hs_field_selector(catalogue, needs, needs->text, error)) == NULL)) {
        return false;
    }
    if (gene->part_of != NULL && outcome->shows && outcome->called == NULL) {
        return hs_node_fail(row, error,
                            "This needs 'called', with a * for its part, as in 'glowing *'.");
    }
    outcome->note = hs_field_text(row, "note");
    outcome->look = outcome->shows ? usual_look(gene) : HS_LOOK_MARKING;
    if (outcome->shows && !(read_look(outcome, root, error) && read_look(outcome, row, error))) {
        return false;
    }
    outcome->paints = outcome->shows && gene->kind == HS_KIND_COAT && outcome->look != HS_LOOK_EYES;
    return hs_node_share(hs_node_get(row, "white_score"), &outcome->white_score, error) &&
           hs_node_bool(hs_node_get(row, "paints"), &outcome->paints, error) &&
           hs_node_bool(hs_node_get(row, "masks"), &outcome->masks, error) &&
           read_layers(outcome, gene, hs_node_get(row, "layers"), error);
}

/* Takes `id`. `rule` holds for the horses that reach the row and meet `when`. */
static bool
add_outcome(hs_gene_t *gene, const hs_node_t *row, char *id, hs_pair_t pair, const hs_rule_t *when,
            const hs_rule_t *rule, const hs_catalogue_t *catalogue, GError **error)
{
    int known = hs_gene_outcome(gene, id);
    if (known >= 0) {
        /* This row moves up to the outcome's first, so it brings only the horses that reach it. */
        hs_outcome_t *outcome = &gene->outcomes[known];
        outcome->when = hs_rule_or(outcome->when, hs_rule_ref(rule));
        outcome->rule = hs_rule_or(outcome->rule, hs_rule_ref(rule));
        g_free(id);
        return true;
    }
    gene->outcomes = g_renew(hs_outcome_t, gene->outcomes, gene->num_outcomes + 1);
    hs_outcome_t *outcome = &gene->outcomes[gene->num_outcomes++];
    *outcome = (hs_outcome_t){ .id = id, .when = hs_rule_ref(when), .rule = hs_rule_ref(rule) };
    return name_outcome(outcome, gene, row, pair, error) &&
           describe_outcome(outcome, gene, row, catalogue, error);
}

/* A row whose id has blanks is an outcome for each id that its pairs make of it. */
static bool
add_outcome_for_each(hs_gene_t *gene, const hs_node_t *row, const hs_rule_t *rule,
                     const hs_catalogue_t *catalogue, GError **error)
{
    if (rule->gene != gene) {
        return hs_node_fail(row, error,
                            "An id with blanks should follow from the gene's pairs alone.");
    }
    const hs_node_t *pattern = hs_node_get(row, "id");
    bool reads_later = strstr(pattern->text, "2>") != NULL;
    g_autoptr(GArray) pairs = hs_gene_pairs_of(gene, rule);
    const hs_pair_t *of = (hs_pair_t *) pairs->data;
    bool read = true;
    for (guint first = 0, end = 0; read && first < pairs->len; first = end) {
        g_autofree bool *alike = g_new0(bool, gene->num_pairs);
        do {
            alike[of[end++]] = true;
        } while (end < pairs->len && !reads_later &&
                 hs_pair_allele(of[end], 0) == hs_pair_allele(of[first], 0));
        g_autoptr(hs_rule_t) own = hs_rule_pairs(gene, alike);
        char *id = hs_gene_fill(gene, pattern, of[first], error);
        read = id != NULL && add_outcome(gene, row, id, of[first], own, own, catalogue, error);
    }
    return read;
}

/* `earlier` holds the conditions of the rows above, and gains this row's. */
static bool
read_outcome(hs_gene_t *gene, const hs_node_t *row, GPtrArray *earlier,
             const hs_catalogue_t *catalogue, GError **error)
{
    const char *const *fields =
        HS_NAMES("id", "name", "note", "shows", "paints", "masks", "look", "called", "seen_if",
                 "needs", "horn", "white", "white_score", "when", "score", "above", "up_to",
                 "pairs", "layers", EFFECT_FIELDS);
    const char *id =
        hs_node_fields(row, fields, error) ? hs_field_required(row, "id", error) : NULL;
    hs_rule_t *when = id != NULL ? read_when(gene, row, catalogue, error) : NULL;
    if (when == NULL) {
        return false;
    }
    g_autoptr(hs_rule_t) rule = hs_rule_first_match(when, earlier);
    g_ptr_array_add(earlier, when);
    return (strchr(id, '<') != NULL
                ? add_outcome_for_each(gene, row, rule, catalogue, error)
                : add_outcome(gene, row, g_strdup(id), 0, when, rule, catalogue, error)) &&
           apply_effects(gene, row, rule, error);
}

static bool
read_outcomes(hs_gene_t *gene, const hs_node_t *rows, const hs_catalogue_t *catalogue,
              GError **error)
{
    g_autoptr(GPtrArray) earlier = hs_rules_new();
    g_autoptr(hs_rule_t) left_over = hs_rule_constant(true);
    for (size_t i = 0; i < hs_node_size(rows); i++) {
        if (!read_outcome(gene, hs_node_at(rows, i), earlier, catalogue, error)) {
            return false;
        }
        left_over = hs_rule_and(left_over, hs_rule_not(hs_rule_ref(earlier->pdata[i])));
    }
    return !hs_rule_can_hold(left_over, NULL) ||
           hs_node_fail(rows, error, "Some horses have no outcome. End the list with {id: wild}.");
}

bool
hs_gene_read_outcomes(hs_gene_t *gene, const hs_catalogue_t *catalogue, GError **error)
{
    const hs_node_t *root = gene->source;
    const hs_node_t *outcomes = hs_node_require(root, "outcomes", error);
    const hs_node_t *effects = hs_node_get(root, "effects");
    bool read = outcomes != NULL && hs_node_expect(effects, HS_NODE_LIST, error) &&
                read_score(gene, hs_node_get(root, "score"), catalogue, error) &&
                read_outcomes(gene, outcomes, catalogue, error);
    for (size_t i = 0; read && i < hs_node_size(effects); i++) {
        const hs_node_t *row = hs_node_at(effects, i);
        read = hs_node_fields(row, HS_NAMES("pairs", EFFECT_FIELDS), error);
        g_autoptr(hs_rule_t) rule =
            read ? hs_field_pairs(gene, hs_node_get(row, "pairs"), error) : NULL;
        read = rule != NULL && apply_effects(gene, row, rule, error);
    }
    return read;
}
