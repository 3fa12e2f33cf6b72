/* Reads a gene from our own format, but for its outcomes and founders. See docs/genes.md. */
#include "core/catalogue/gene_build.h"
#include "core/catalogue/selector.h"

char *
hs_data_text(const hs_node_t *map, const char *key)
{
    const hs_node_t *node = hs_node_get(map, key);
    return node != NULL ? g_strdup(node->text) : NULL;
}

hs_rule_t *
hs_data_selector(const hs_catalogue_t *catalogue, const hs_node_t *node, const char *text,
                 GError **error)
{
    g_autoptr(hs_selector_t) selector =
        hs_selector_parse(catalogue, text != NULL ? text : "", error);
    if (selector == NULL) {
        hs_node_locate(node, error);
        return NULL;
    }
    return hs_rule_ref(selector->rule);
}

/* The words of a scalar; none for anything else. */
static char **
words_of(const hs_node_t *node)
{
    return g_strsplit(node != NULL && node->text != NULL ? node->text : "", " ", -1);
}

hs_rule_t *
hs_data_pairs(const hs_gene_t *gene, const hs_node_t *node, GError **error)
{
    g_auto(GStrv) patterns = words_of(node);
    g_autoptr(hs_rule_t) any = hs_rule_constant(false);
    for (char **pattern = patterns; *pattern != NULL; pattern++) {
        hs_rule_t *rule = hs_rule_pattern(gene, *pattern, error);
        if (rule == NULL) {
            hs_node_locate(node, error);
            return NULL;
        }
        any = hs_rule_or(any, rule);
    }
    return g_steal_pointer(&any);
}

static bool
read_allele(const hs_gene_t *gene, const hs_node_t *node, hs_allele_t *allele, GError **error)
{
    const char *token = NULL;
    return hs_node_text(node, &token, error) &&
           (token == NULL || hs_gene_parse_allele(gene, token, allele, error) ||
            hs_node_blame(node, error));
}

static bool
read_groups(hs_gene_t *gene, const hs_node_t *groups, GError **error)
{
    if (groups != NULL) {
        gene->groups = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    }
    for (size_t i = 0; i < hs_node_size(groups); i++) {
        const hs_node_t *group = hs_node_at(groups, i);
        g_auto(GStrv) tokens = words_of(group);
        g_autofree bool *members = g_new0(bool, gene->num_alleles);
        for (char **token = tokens; *token != NULL; token++) {
            if (!hs_gene_mark_alleles(gene, *token, members, error)) {
                return hs_node_blame(group, error);
            }
        }
        g_hash_table_insert(gene->groups, g_strdup(group->key), g_steal_pointer(&members));
    }
    return true;
}

static bool
read_alleles(hs_gene_t *gene, const hs_node_t *root, GError **error)
{
    g_auto(GStrv) tokens = words_of(hs_node_get(root, "alleles"));
    size_t count = g_strv_length(tokens);
    if (count < 2 || count > HS_MAX_ALLELES) {
        return hs_node_fail(root, error, "'alleles' should be 2 to %d tokens.", HS_MAX_ALLELES);
    }
    for (size_t i = 0; i < count; i++) {
        gene->default_allele = hs_gene_add_allele(gene, tokens[i]);
    }
    const hs_node_t *placeholder = hs_node_get(root, "placeholder");
    gene->sex_linked = placeholder != NULL;
    return read_allele(gene, hs_node_get(root, "default"), &gene->default_allele, error) &&
           read_allele(gene, placeholder, &gene->placeholder, error) &&
           hs_node_expect(hs_node_get(root, "groups"), HS_NODE_MAP, error) &&
           read_groups(gene, hs_node_get(root, "groups"), error);
}

static hs_gene_t *
declare(const hs_node_t *root, G_GNUC_UNUSED GPtrArray *findings, GError **error)
{
    const char *const *fields = HS_NAMES(
        "key", "name", "symbols", "about", "caveat", "priority", "phase", "kind", "under_stack",
        "short_form", "carrot", "alleles", "default", "placeholder", "groups", "founders",
        "hardy_weinberg", "never_founders", "founders_if", "twin", "score", "outcomes", "effects",
        "values", "default_holds_values", "stat", "fixed_deltas", "look", "seen_if", "white",
        "pattern_of", "side", "splice", "splice_theme", "labs");
    const char *key = NULL;
    const char *name = NULL;
    uint64_t priority = 0;
    int phase = HS_NATURAL;
    int kind = HS_KIND_COAT;
    int short_form = HS_SHORT_USUAL;
    if (!hs_node_fields(root, fields, error) || hs_node_require(root, "key", error) == NULL ||
        hs_node_require(root, "priority", error) == NULL ||
        !hs_node_text(hs_node_get(root, "key"), &key, error) ||
        !hs_node_text(hs_node_get(root, "name"), &name, error) ||
        !hs_node_count(hs_node_get(root, "priority"), 0, INT_MAX, &priority, error) ||
        !hs_node_choice(hs_node_get(root, "phase"), hs_phase_names, &phase, error) ||
        !hs_node_choice(hs_node_get(root, "kind"), hs_gene_kind_names, &kind, error) ||
        !hs_node_choice(hs_node_get(root, "short_form"), HS_NAMES("usual", "both", "always"),
                        &short_form, error)) {
        return NULL;
    }
    g_autoptr(hs_gene_t) gene = hs_gene_new(key, name);
    g_strfreev(gene->symbols);
    gene->symbols = words_of(hs_node_get(root, "symbols"));
    gene->about = hs_data_text(root, "about");
    gene->caveat = hs_data_text(root, "caveat");
    gene->side = hs_data_text(root, "side");
    gene->splice_theme = hs_data_text(root, "splice_theme");
    gene->priority = (int) priority;
    gene->phase = phase;
    gene->kind = kind;
    gene->short_form = short_form;
    gene->has_carrot = true;
    bool read = hs_node_bool(hs_node_get(root, "carrot"), &gene->has_carrot, error) &&
                hs_node_bool(hs_node_get(root, "under_stack"), &gene->under_stack, error) &&
                read_alleles(gene, root, error) &&
                hs_data_labs(gene, hs_node_get(root, "labs"), error);
    return read ? g_steal_pointer(&gene) : NULL;
}

static bool
read_range(const hs_node_t *node, double range[2], GError **error)
{
    if (node != NULL && hs_node_size(node) != 2) {
        return hs_node_fail(node, error, "A range should be two numbers, [low, high].");
    }
    return node == NULL || (hs_node_number(hs_node_at(node, 0), &range[0], error) &&
                            hs_node_number(hs_node_at(node, 1), &range[1], error));
}

static bool
read_described_value(hs_gene_t *gene, const hs_node_t *node, GError **error)
{
    const char *const *fields = HS_NAMES("range", "power", "per_leg", "mean", "deviation",
                                         "categories", "floor", "ceiling");
    double range[2] = { 0, 1 };
    double mean = 0;
    double deviation = 0;
    uint64_t categories = 0;
    if (!hs_node_fields(node, fields, error) ||
        !read_range(hs_node_get(node, "range"), range, error) ||
        !hs_node_number(hs_node_get(node, "mean"), &mean, error) ||
        !hs_node_number(hs_node_get(node, "deviation"), &deviation, error) ||
        !hs_node_count(hs_node_get(node, "categories"), 1, INT_MAX, &categories, error)) {
        return false;
    }
    hs_value_spec_t *value = NULL;
    if (deviation > 0) {
        value = hs_gene_add_value(gene, node->key, mean - 6 * deviation, mean + 6 * deviation);
        value->kind = HS_VALUE_NORMAL;
        value->mean = mean;
        value->deviation = deviation;
    } else if (categories > 0) {
        value = hs_gene_add_value(gene, node->key, 0, (double) (categories - 1));
        value->kind = HS_VALUE_CATEGORY;
        value->floor = value->low;
        value->ceiling = value->high;
    } else {
        value = hs_gene_add_value(gene, node->key, range[0], range[1]);
    }
    return hs_node_number(hs_node_get(node, "power"), &value->power, error) &&
           hs_node_bool(hs_node_get(node, "per_leg"), &value->per_leg, error) &&
           hs_node_number(hs_node_get(node, "floor"), &value->floor, error) &&
           hs_node_number(hs_node_get(node, "ceiling"), &value->ceiling, error);
}

static bool
read_value(hs_gene_t *gene, const hs_node_t *node, GError **error)
{
    if (node->kind == HS_NODE_MAP) {
        return read_described_value(gene, node, error);
    }
    bool seed = g_strcmp0(node->text, "seed") == 0;
    double range[2] = { 0, 0 };
    if (!seed && !read_range(node, range, error)) {
        return false;
    }
    hs_gene_add_value(gene, node->key, range[0], range[1])->kind =
        seed ? HS_VALUE_SEED : HS_VALUE_UNIFORM;
    return true;
}

static bool
read_values(hs_gene_t *gene, const hs_node_t *root, GError **error)
{
    const hs_node_t *values = hs_node_get(root, "values");
    bool read =
        hs_node_expect(values, HS_NODE_MAP, error) &&
        hs_node_bool(hs_node_get(root, "default_holds_values"), &gene->default_holds_values, error);
    for (size_t i = 0; read && i < hs_node_size(values); i++) {
        read = read_value(gene, hs_node_at(values, i), error);
    }
    return read;
}

static bool
read_body_stat(hs_gene_t *gene, const hs_node_t *root, GError **error)
{
    if (gene->kind != HS_KIND_BODY_STAT) {
        return true;
    }
    const hs_node_t *fixed = hs_node_get(root, "fixed_deltas");
    int stat = 0;
    if (hs_node_require(root, "stat", error) == NULL ||
        !hs_node_choice(hs_node_get(root, "stat"), hs_stat_names, &stat, error) ||
        !hs_node_fields(fixed, (const char *const *) gene->alleles, error)) {
        return false;
    }
    gene->stat = stat;
    gene->fixed_deltas = g_new0(double, gene->num_alleles);
    for (size_t i = 0; i < gene->num_alleles; i++) {
        if (!hs_node_number(hs_node_get(fixed, gene->alleles[i]), &gene->fixed_deltas[i], error)) {
            return false;
        }
    }
    return true;
}

static bool
define(hs_gene_t *gene, const hs_node_t *root, hs_catalogue_t *catalogue,
       G_GNUC_UNUSED GPtrArray *findings, GError **error)
{
    const hs_node_t *pattern = hs_node_get(root, "pattern_of");
    if (pattern != NULL &&
        (gene->pattern_of = hs_catalogue_require(catalogue, pattern->text, error)) == NULL) {
        return hs_node_blame(pattern, error);
    }
    /* Outcomes come first, since a founder table leaves out the pairs that they make impossible. */
    return hs_data_outcomes(gene, root, catalogue, error) &&
           hs_data_founders(gene, root, catalogue, error) && read_values(gene, root, error) &&
           read_body_stat(gene, root, error);
}

const hs_gene_reader_t hs_gene_data_reader = { declare, define, HS_YAML };
