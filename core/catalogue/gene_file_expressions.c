#include "core/catalogue/gene_file_expressions.h"

#include "core/catalogue/fields.h"
#include "core/catalogue/rule_search.h"
#include "core/layers/recipe.h"

#define EXPRESSION_FIELDS                                                                          \
    HS_NAMES("id", "name", "description", "notes", "when", "needs", "wildType", "masks", "varies", \
             "layers", "effects")

typedef struct {
    hs_gene_t *gene;
    hs_catalogue_t *catalogue;
    const char **owners; /* by pair: the id of the entry without `needs` that covers it */
    GPtrArray *earlier;  /* the conditions of the entries with `needs` so far */
    GError **error;
    hs_knobs_t knobs;
} reader_t;

static bool
read_listed_pairs(reader_t *self, const hs_node_t *list, bool *pairs)
{
    for (size_t i = 0; i < hs_node_size(list); i++) {
        const char *text = "";
        hs_pair_t pair = 0;
        if (!hs_node_text(hs_node_at(list, i), &text, self->error) ||
            !hs_field_pair(self->gene, hs_node_at(list, i), text, &pair, self->error)) {
            return false;
        }
        pairs[pair] = true;
    }
    return true;
}

static bool
read_counted_pairs(reader_t *self, const hs_node_t *map, bool *pairs)
{
    memset(pairs, true, self->gene->num_pairs);
    HS_FOR_EACH_CHILD (node, map) {
        hs_allele_t allele = 0;
        uint64_t count = 0;
        if (!hs_field_allele(self->gene, node, node->key, &allele, self->error) ||
            !hs_node_count(node, 0, 2, &count, self->error)) {
            return false;
        }
        for (size_t pair = 0; pair < self->gene->num_pairs; pair++) {
            pairs[pair] = pairs[pair] && hs_pair_copies((hs_pair_t) pair, allele) == count;
        }
    }
    return true;
}

/* The pairs of the entry's `when`, or all that are left for a catch-all. */
static bool
read_pairs(reader_t *self, const hs_node_t *entry, bool *pairs)
{
    const hs_node_t *when = hs_node_get(entry, "when");
    if (when == NULL) {
        for (size_t pair = 0; pair < self->gene->num_pairs; pair++) {
            pairs[pair] = self->owners[pair] == NULL;
        }
    } else if (hs_node_size(when) == 0) {
        return hs_node_fail(when, self->error,
                            "'when' should list pairs or count copies. Leave it "
                            "out for a catch-all.");
    } else if (!(when->kind == HS_NODE_LIST ? read_listed_pairs : read_counted_pairs)(self, when,
                                                                                      pairs)) {
        return false;
    }
    return memchr(pairs, true, self->gene->num_pairs) != NULL ||
           hs_node_fail(
               entry, self->error, "%s",
               when != NULL
                   ? "This 'when' matches no pair. Check its counts."
                   : "No pair is left for this catch-all. Remove it, or give it a 'when'.");
}

static bool
claim_pairs(reader_t *self, const hs_node_t *entry, const char *id, const bool *pairs)
{
    for (size_t pair = 0; pair < self->gene->num_pairs; pair++) {
        if (pairs[pair] && self->owners[pair] != NULL) {
            g_autofree char *text = hs_gene_pair_text(self->gene, (hs_pair_t) pair);
            return hs_node_fail(entry, self->error, "%s is in both '%s' and '%s'. Keep it in one.",
                                text, self->owners[pair], id);
        }
        if (pairs[pair]) {
            self->owners[pair] = id;
        }
    }
    return true;
}

/* Narrows `rule` by what it needs of one gene. An unknown gene or token never matches. */
static bool
read_need(reader_t *self, const hs_node_t *need, hs_rule_t **rule)
{
    const hs_gene_t *known = hs_catalogue_find(self->catalogue, need->key);
    hs_gene_t *other =
        known != NULL ? g_ptr_array_index(self->catalogue->genes, known->index) : NULL;
    g_autoptr(hs_rule_t) met = hs_rule_constant(other != NULL);
    if (!hs_node_expect(need, HS_NODE_MAP, self->error)) {
        return false;
    }
    for (size_t i = 0; i < hs_node_size(need); i++) {
        uint64_t copies = 1;
        if (!hs_node_count(hs_node_at(need, i), 1, 2, &copies, self->error)) {
            return false;
        }
        int allele = other != NULL ? hs_gene_allele(other, hs_node_at(need, i)->key) : -1;
        met = hs_rule_and(met, allele < 0    ? hs_rule_constant(false)
                               : copies == 1 ? hs_rule_has(other, (hs_allele_t) allele)
                                             : hs_rule_is(other, hs_pair(allele, allele)));
    }
    /* It now counts as read by a coat gene, so a breed that does not name it fixes it. */
    if (other != NULL && (other->kind == HS_KIND_OTHER || other->kind == HS_KIND_PERFORMANCE ||
                          other->kind == HS_KIND_FERTILITY)) {
        other->kind = HS_KIND_COAT;
    }
    *rule = hs_rule_and(*rule, g_steal_pointer(&met));
    return true;
}

static bool
read_needs(reader_t *self, const hs_node_t *entry, hs_rule_t **rule)
{
    const hs_node_t *needs = hs_node_get(entry, "needs");
    if (hs_node_get(entry, "when") == NULL) {
        return hs_node_fail(needs, self->error,
                            "An expression with 'needs' must have a 'when' too.");
    }
    if (hs_node_size(needs) > HS_MAX_NEEDS) {
        return hs_node_fail(needs, self->error,
                            "'needs' names more than %d genes, which is the limit.", HS_MAX_NEEDS);
    }
    bool read = true;
    for (size_t i = 0; read && i < hs_node_size(needs); i++) {
        read = read_need(self, hs_node_at(needs, i), rule);
    }
    return read;
}

/* Whether a `when` leaves the first allele's dose no room to vary. */
static bool
has_one_dose(const hs_gene_t *gene, const hs_node_t *entry, const bool *pairs)
{
    bool found[3] = { false };
    for (size_t pair = 0; pair < gene->num_pairs; pair++) {
        if (pairs[pair]) {
            found[hs_pair_copies((hs_pair_t) pair, 0)] = true;
        }
    }
    return hs_node_get(entry, "when") != NULL && found[0] + found[1] + found[2] == 1;
}

static bool
describe(reader_t *self, const hs_node_t *entry, const bool *pairs, hs_outcome_t *outcome)
{
    const hs_node_t *layers = hs_node_get(entry, "layers");
    const hs_node_t *effects = hs_node_get(entry, "effects");
    const char *name = outcome->id;
    const char *description = NULL;
    bool wild = false;
    bool varies = false;
    GError **error = self->error;
    if (!hs_node_text(hs_node_get(entry, "name"), &name, error) ||
        !hs_node_text(hs_node_get(entry, "description"), &description, error) ||
        !hs_field_texts(hs_node_get(entry, "notes"), error) ||
        !hs_node_bool(hs_node_get(entry, "wildType"), &wild, error) ||
        !hs_node_bool(hs_node_get(entry, "masks"), &outcome->masks, error) ||
        !hs_node_bool(hs_node_get(entry, "varies"), &varies, error) ||
        !hs_node_expect(layers, HS_NODE_LIST, error) ||
        !hs_node_expect(effects, HS_NODE_LIST, error)) {
        return false;
    }
    /* The jar's may do something in a field that herdsim does not know. */
    if (!self->gene->from_jar && wild != (hs_node_size(layers) + hs_node_size(effects) == 0)) {
        return hs_node_fail(
            entry, error,
            "'%s' should have either \"wildType\": true, or some 'layers' or 'effects'.",
            outcome->id);
    }
    outcome->name = g_strdup(name);
    outcome->shows = !wild;
    outcome->paints = hs_node_size(layers) > 0;
    if (outcome->paints) {
        self->gene->kind = HS_KIND_COAT;
    }
    return hs_recipe_read(&(hs_layer_reader_t){ self->gene, &self->knobs, error }, layers,
                          has_one_dose(self->gene, entry, pairs), outcome);
}

/* The order in which the game tries them. */
typedef enum { WITH_NEEDS, WITH_PAIRS, CATCH_ALL, NUM_RANKS } rank_t;

static rank_t
rank_of(const hs_node_t *entry)
{
    return hs_node_size(hs_node_get(entry, "needs")) > 0 ? WITH_NEEDS
           : hs_node_get(entry, "when") != NULL          ? WITH_PAIRS
                                                         : CATCH_ALL;
}

static bool
read_expression(reader_t *self, const hs_node_t *entry)
{
    hs_gene_t *gene = self->gene;
    const char *id = hs_node_fields(entry, EXPRESSION_FIELDS, self->error)
                         ? hs_field_required(entry, "id", self->error)
                         : NULL;
    g_autofree bool *pairs = g_new0(bool, gene->num_pairs);
    if (id == NULL || !hs_node_expect(hs_node_get(entry, "needs"), HS_NODE_MAP, self->error) ||
        !read_pairs(self, entry, pairs)) {
        return false;
    }
    if (hs_gene_outcome(gene, id) >= 0) {
        return hs_node_fail(entry, self->error, "Two expressions have the id '%s'. Rename one.",
                            id);
    }
    hs_outcome_t *outcome = &gene->outcomes[gene->num_outcomes++];
    *outcome = (hs_outcome_t){ .id = g_strdup(id), .when = hs_rule_pairs(gene, pairs) };
    bool needs = rank_of(entry) == WITH_NEEDS;
    if (!(needs ? read_needs(self, entry, &outcome->when) : claim_pairs(self, entry, id, pairs))) {
        return false;
    }
    outcome->rule = hs_rule_first_match(outcome->when, self->earlier);
    if (needs) {
        g_ptr_array_add(self->earlier, hs_rule_ref(outcome->when));
    }
    return describe(self, entry, pairs, outcome);
}

/* In a gene of the jar, pairs are left over only where an expression was not understood. */
static void
cover_the_rest(reader_t *self)
{
    hs_gene_t *gene = self->gene;
    g_autofree bool *pairs = g_new0(bool, gene->num_pairs);
    for (size_t pair = 0; pair < gene->num_pairs; pair++) {
        pairs[pair] = self->owners[pair] == NULL;
    }
    if (memchr(pairs, true, gene->num_pairs) != NULL) {
        hs_outcome_t *outcome = &gene->outcomes[gene->num_outcomes++];
        *outcome = (hs_outcome_t){ .id = g_strdup("unknown"),
                                   .name = g_strdup("Not known"),
                                   .when = hs_rule_pairs(gene, pairs) };
        outcome->rule = hs_rule_first_match(outcome->when, self->earlier);
        gene->outcomes_unknown = true;
        gene->unread = gene->unread != NULL ? gene->unread : g_strdup("a form of 'expressions'");
    }
}

bool
hs_gene_file_expressions(hs_gene_t *gene, hs_catalogue_t *catalogue, GError **error)
{
    const hs_node_t *list =
        hs_node_require(gene->source, "expressions", gene->from_jar ? NULL : error);
    if ((list == NULL && !gene->from_jar) || !hs_node_expect(list, HS_NODE_LIST, error)) {
        return false;
    }
    if (hs_node_size(list) > HS_MAX_EXPRESSIONS) {
        return hs_node_fail(list, error, "There are more than %d expressions, which is the limit.",
                            HS_MAX_EXPRESSIONS);
    }
    g_autofree const char **owners = g_new0(const char *, gene->num_pairs);
    g_autoptr(GPtrArray) earlier = hs_rules_new();
    reader_t reader = { gene, catalogue, owners, earlier, .error = error };
    for (size_t i = 0; i < hs_node_size(list); i++) {
        hs_field_drop_nulls(hs_node_at(list, i), EXPRESSION_FIELDS);
    }
    if (!hs_knobs_read(&reader.knobs, gene, error)) {
        return false;
    }
    gene->outcomes = g_new0(hs_outcome_t, hs_node_size(list) + 1);
    for (rank_t rank = 0; rank < NUM_RANKS; rank++) {
        for (size_t i = 0; i < hs_node_size(list); i++) {
            if (rank_of(hs_node_at(list, i)) == rank &&
                !read_expression(&reader, hs_node_at(list, i))) {
                return false;
            }
        }
    }
    if (gene->from_jar) {
        cover_the_rest(&reader);
        return true;
    }
    for (size_t pair = 0; pair < gene->num_pairs; pair++) {
        if (owners[pair] == NULL) {
            g_autofree char *text = hs_gene_pair_text(gene, (hs_pair_t) pair);
            return hs_node_fail(list, error,
                                "No expression covers %s. Add it to a 'when', or add a "
                                "catch-all: an expression without one.",
                                text);
        }
    }
    return true;
}
