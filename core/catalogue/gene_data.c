#include "core/catalogue/gene_data.h"

#include "core/catalogue/allele_names.h"
#include "core/catalogue/fields.h"
#include "core/catalogue/gene_founders.h"
#include "core/catalogue/gene_outcomes.h"
#include "core/catalogue/gene_patterns.h"

static bool
read_allele(const hs_gene_t *gene, const hs_node_t *node, hs_allele_t *allele, GError **error)
{
    const char *token = NULL;
    return hs_node_text(node, &token, error) &&
           (token == NULL || hs_field_allele(gene, node, token, allele, error));
}

static bool
read_groups(hs_gene_t *gene, const hs_node_t *groups, GError **error)
{
    HS_FOR_EACH_CHILD (group, groups) {
        g_auto(GStrv) tokens = hs_field_words(group);
        g_autofree bool *members = g_new0(bool, gene->num_alleles);
        for (char **token = tokens; *token != NULL; token++) {
            if (!hs_gene_mark_alleles(gene, *token, members, error)) {
                return hs_node_propagate(group, error);
            }
        }
        g_hash_table_insert(gene->groups, group->key, g_steal_pointer(&members));
    }
    return true;
}

static bool
read_alleles(hs_gene_t *gene, const hs_node_t *root, GError **error)
{
    g_auto(GStrv) tokens = hs_field_words(hs_node_get(root, "alleles"));
    size_t count = g_strv_length(tokens);
    if (count < 2 || count > HS_MAX_ALLELES) {
        return hs_node_fail(root, error, "'alleles' should be 2 to %d tokens.", HS_MAX_ALLELES);
    }
    for (size_t i = 0; i < count; i++) {
        gene->default_allele = hs_gene_add_allele(gene, tokens[i]);
    }
    const hs_node_t *placeholder = hs_node_get(root, "placeholder");
    gene->sex_linked = placeholder != NULL;
    if (!read_allele(gene, hs_node_get(root, "default"), &gene->default_allele, error) ||
        !read_allele(gene, placeholder, &gene->placeholder, error)) {
        return false;
    }
    bool *variants = g_new(bool, count);
    for (size_t i = 0; i < count; i++) {
        variants[i] = i != gene->default_allele && !hs_gene_is_placeholder(gene, i);
    }
    g_hash_table_insert(gene->groups, "variant", variants);
    return hs_node_expect(hs_node_get(root, "groups"), HS_NODE_MAP, error) &&
           read_groups(gene, hs_node_get(root, "groups"), error);
}

static bool
add_lab_name(hs_gene_t *gene, hs_lab_kind_t kind, const hs_node_t *node, GError **error)
{
    const char *text = NULL;
    bool read = hs_node_text(node, &text, error);
    g_auto(GStrv) tokens =
        hs_field_words(kind != HS_LAB_NAME && kind != HS_LAB_CAUTION ? node : NULL);
    for (char **token = tokens; read && *token != NULL; token++) {
        read = hs_field_allele(gene, node, *token, &(hs_allele_t){ 0 }, error);
    }
    bool alone = kind == HS_LAB_NAME || kind == HS_LAB_POSITIVE;
    gene->lab_names = g_renew(hs_lab_name_t, gene->lab_names, gene->num_lab_names + 1);
    gene->lab_names[gene->num_lab_names++] =
        (hs_lab_name_t){ kind, alone ? text : node->key, alone ? NULL : text };
    return read;
}

static bool
read_labs(hs_gene_t *gene, const hs_node_t *labs, GError **error)
{
    /* By hs_lab_kind_t. */
    const char *const *fields =
        HS_NAMES("names", "positive", "tests", "alleles", "superscripts", "mistaken", "cautions");
    bool read = hs_node_fields(labs, fields, error);
    for (hs_lab_kind_t kind = 0; read && labs != NULL && fields[kind] != NULL; kind++) {
        const hs_node_t *node = hs_node_get(labs, fields[kind]);
        if (kind == HS_LAB_POSITIVE) {
            read = node == NULL || add_lab_name(gene, kind, node, error);
            continue;
        }
        read = hs_node_expect(node, kind == HS_LAB_NAME ? HS_NODE_LIST : HS_NODE_MAP, error);
        for (size_t i = 0; read && i < hs_node_size(node); i++) {
            read = add_lab_name(gene, kind, hs_node_at(node, i), error);
        }
    }
    return read;
}

static hs_gene_t *
declare(hs_node_t *root, G_GNUC_UNUSED GPtrArray *findings, GError **error)
{
    const char *const *fields = HS_NAMES(
        "key", "name", "symbols", "about", "caveat", "priority", "phase", "kind", "under_stack",
        "short_form", "carrot", "alleles", "default", "placeholder", "groups", "founders",
        "hardy_weinberg", "never_founders", "founders_if", "twin", "score", "outcomes", "effects",
        "values", "default_holds_values", "up", "down", "fixed_deltas", "twin_births", "look",
        "seen_if", "white", "pattern_of", "side", "splice", "splice_theme", "labs", "include",
        "labels", "words", "part_of", "since", "horn", "eyes", "removable");
    const char *key = NULL;
    const char *name = NULL;
    uint64_t priority = 0;
    int phase = HS_NATURAL;
    int kind = HS_KIND_COAT;
    int short_form = HS_SHORT_USUAL;
    if (!hs_gene_include(root, error) || !hs_node_fields(root, fields, error) ||
        hs_node_require(root, "key", error) == NULL ||
        hs_node_require(root, "priority", error) == NULL ||
        !hs_node_text(hs_node_get(root, "key"), &key, error) ||
        !hs_node_text(hs_node_get(root, "name"), &name, error) ||
        !hs_node_count(hs_node_get(root, "priority"), 0, INT_MAX, &priority, error) ||
        !hs_node_choice(hs_node_get(root, "phase"), hs_phase_names, &phase, error) ||
        !hs_node_choice(hs_node_get(root, "kind"), hs_gene_kind_names, &kind, error) ||
        !hs_node_choice(hs_node_get(root, "short_form"),
                        HS_NAMES("usual", "both", "always", "if-shown"), &short_form, error)) {
        return NULL;
    }
    g_autoptr(hs_gene_t) gene = hs_gene_new(key, name);
    g_strfreev(gene->symbols);
    gene->symbols = hs_field_words(hs_node_get(root, "symbols"));
    gene->about = hs_field_text(root, "about");
    gene->caveat = hs_field_text(root, "caveat");
    gene->side = hs_field_text(root, "side");
    gene->splice_theme = hs_field_text(root, "splice_theme");
    gene->priority = (int) priority;
    gene->built_in = true;
    gene->since = hs_field_text(root, "since");
    gene->phase = phase;
    gene->kind = kind;
    gene->short_form = short_form;
    bool read = hs_node_bool(hs_node_get(root, "carrot"), &gene->has_carrot, error) &&
                hs_node_bool(hs_node_get(root, "removable"), &gene->removable, error) &&
                hs_node_bool(hs_node_get(root, "under_stack"), &gene->under_stack, error) &&
                read_alleles(gene, root, error) &&
                read_labs(gene, hs_node_get(root, "labs"), error);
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

/* NAME_r, NAME_g and NAME_b. */
static bool
read_colour(hs_gene_t *gene, const hs_node_t *node, GError **error)
{
    for (const char *channel = "rgb"; *channel != '\0'; channel++) {
        g_autofree char *name = g_strdup_printf("%s_%c", node->key, *channel);
        hs_value_spec_t *value = hs_gene_add_value(gene, name, 0, 255);
        value->floor = value->low;
        value->ceiling = value->high;
    }
    hs_value_spec_t *red = &gene->values[gene->num_values - 3];
    red->starts_colour = true;
    return hs_node_fields(node, HS_NAMES("saturation", "brightness"), error) &&
           hs_node_require(node, "brightness", error) != NULL &&
           read_range(hs_node_get(node, "saturation"), red->saturation, error) &&
           read_range(hs_node_get(node, "brightness"), red->brightness, error);
}

/* `seed`, a range, or a map of fields. */
static bool
read_value(hs_gene_t *gene, const hs_node_t *node, GError **error)
{
    const char *const *fields = HS_NAMES("range", "power", "per_leg", "mean", "deviation",
                                         "categories", "floor", "ceiling", "tracked");
    bool seed = g_strcmp0(node->text, "seed") == 0, map = node->kind == HS_NODE_MAP;
    double range[2] = { 0, !seed }, mean = 0, deviation = 0;
    uint64_t categories = 0;
    if (!hs_node_fields(map ? node : NULL, fields, error) ||
        !read_range(map || seed ? hs_node_get(node, "range") : node, range, error) ||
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
        value->kind = seed ? HS_VALUE_SEED : HS_VALUE_UNIFORM;
    }
    return hs_node_number(hs_node_get(node, "power"), &value->power, error) &&
           hs_node_bool(hs_node_get(node, "per_leg"), &value->per_leg, error) &&
           hs_node_number(hs_node_get(node, "floor"), &value->floor, error) &&
           hs_node_number(hs_node_get(node, "ceiling"), &value->ceiling, error);
}

/* The `tracked` field of the gene's last value. */
static bool
read_tracked(hs_gene_t *gene, const hs_node_t *node, hs_catalogue_t *catalogue, GError **error)
{
    const char *const *statistics =
        HS_NAMES("speed", "jump", "health", "size", "pull", "bay-spread", "hue");
    const hs_value_spec_t *value = &gene->values[gene->num_values - 1];
    int statistic = 0;
    if (node == NULL || !hs_node_choice(node, statistics, &statistic, error)) {
        return node == NULL;
    }
    bool is_stat = statistic < HS_NUM_STATS;
    if (gene->tracked_value >= 0 || catalogue->tracked[statistic] != NULL) {
        return hs_node_fail(
            node, error, "Bloodlines track one value of a gene, and one gene for each statistic.");
    }
    if (value->per_leg || value->kind == HS_VALUE_CATEGORY) {
        return hs_node_fail(node, error,
                            "A tracked value cannot be 'per_leg' or have 'categories'.");
    }
    if (is_stat != (gene->kind == HS_KIND_BODY_STAT)) {
        return hs_node_fail(node, error, "A body-stat gene tracks a stat, and no other gene does.");
    }
    /* A heterozygote shows its earlier allele's value, and the default allele has none. */
    if (!is_stat && (gene->default_allele != gene->num_alleles - 1 || gene->default_holds_values)) {
        return hs_node_fail(node, error,
                            "The default allele should come last, and hold no values.");
    }
    gene->tracked_value = (int) gene->num_values - 1;
    gene->stat = is_stat ? statistic : 0;
    catalogue->tracked[statistic] = gene;
    return true;
}

static bool
read_values(hs_gene_t *gene, const hs_node_t *root, hs_catalogue_t *catalogue, GError **error)
{
    const hs_node_t *values = hs_node_get(root, "values");
    bool read =
        hs_node_expect(values, HS_NODE_MAP, error) &&
        hs_node_bool(hs_node_get(root, "default_holds_values"), &gene->default_holds_values, error);
    for (size_t i = 0; read && i < hs_node_size(values); i++) {
        const hs_node_t *node = hs_node_at(values, i);
        read = (hs_node_get(node, "saturation") != NULL ? read_colour : read_value)(gene, node,
                                                                                    error) &&
               read_tracked(gene, hs_node_get(node, "tracked"), catalogue, error);
    }
    return read;
}

static bool
read_body_stat(hs_gene_t *gene, const hs_node_t *root, GError **error)
{
    const hs_node_t *up = hs_node_get(root, "up"), *down = hs_node_get(root, "down");
    const hs_node_t *fixed = hs_node_get(root, "fixed_deltas");
    if (gene->kind != HS_KIND_BODY_STAT) {
        return (up == NULL && down == NULL && fixed == NULL) ||
               hs_node_fail(root, error,
                            "Only a body-stat gene has 'up', 'down' or 'fixed_deltas'.");
    }
    gene->up = gene->down = gene->default_allele;
    gene->fixed_deltas = g_new0(double, gene->num_alleles);
    bool read = read_allele(gene, up, &gene->up, error) &&
                read_allele(gene, down, &gene->down, error) &&
                hs_node_fields(fixed, (const char *const *) gene->alleles, error);
    for (size_t i = 0; read && i < gene->num_alleles; i++) {
        read = hs_node_number(hs_node_get(fixed, gene->alleles[i]), &gene->fixed_deltas[i], error);
    }
    bool whole = gene->tracked_value >= 0 && gene->up != gene->down &&
                 gene->up != gene->default_allele && gene->down != gene->default_allele;
    return read && (whole || hs_node_fail(root, error,
                                          "A body-stat gene needs a 'tracked' value, and two "
                                          "alleles other than the default for 'up' and 'down'."));
}

static bool
read_twin_births(hs_gene_t *gene, const hs_node_t *root, GError **error)
{
    const char *const *fields = HS_NAMES("identical", "both_live", "one_lives");
    double *chances[] = { &gene->twin_births.identical, &gene->twin_births.both_live,
                          &gene->twin_births.one_lives };
    const hs_node_t *map = hs_node_get(root, "twin_births");
    bool gives_twins = false;
    for (size_t pair = 0; pair < gene->num_pairs; pair++) {
        gives_twins |= gene->effects[pair].twins > 0;
    }
    if (gives_twins != (map != NULL)) {
        return hs_node_fail(root, error, "A gene has both 'twins' and 'twin_births', or neither.");
    }
    bool read = hs_node_fields(map, fields, error);
    for (size_t i = 0; read && gives_twins && i < G_N_ELEMENTS(chances); i++) {
        const hs_node_t *node = hs_node_require(map, fields[i], error);
        read = node != NULL && hs_node_share(node, chances[i], error);
    }
    return read && (gene->twin_births.both_live + gene->twin_births.one_lives <= 1 ||
                    hs_node_fail(map, error, "'both_live' and 'one_lives' add up to more than 1."));
}

static bool
define(hs_gene_t *gene, hs_catalogue_t *catalogue, G_GNUC_UNUSED GPtrArray *findings,
       GError **error)
{
    const hs_node_t *root = gene->source;
    const hs_node_t *pattern = hs_node_get(root, "pattern_of");
    if (pattern != NULL &&
        (gene->pattern_of = hs_field_gene(catalogue, pattern, pattern->text, error)) == NULL) {
        return false;
    }
    const hs_node_t *part = hs_node_get(root, "part_of");
    if (part != NULL &&
        (gene->part_of = hs_field_gene(catalogue, part, part->text, error)) == NULL) {
        return false;
    }
    /* Outcomes' layers read the values, and a founder table leaves out the pairs that outcomes make
     * impossible. */
    return read_values(gene, root, catalogue, error) &&
           hs_gene_read_outcomes(gene, catalogue, error) &&
           hs_gene_read_founders(gene, catalogue, error) && read_body_stat(gene, root, error) &&
           read_twin_births(gene, root, error);
}

const hs_gene_reader_t hs_gene_data_reader = { declare, define, HS_YAML };
