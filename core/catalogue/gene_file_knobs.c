/* The per-copy values of the game's gene files. */
#include "core/catalogue/gene_build.h"

static bool
add_knob(hs_gene_t *gene, const char *name, const hs_node_t *node, double spread, GError **error)
{
    double min = 0;
    double max = 1;
    if (gene->num_values == HS_MAX_KNOBS) {
        return hs_node_fail(node, error, "There are more than %d knobs, which is the limit.",
                            HS_MAX_KNOBS);
    }
    if (!hs_node_number(hs_node_get(node, "min"), &min, error) ||
        !hs_node_number(hs_node_get(node, "max"), &max, error)) {
        return false;
    }
    min *= 1 - spread;
    max *= 1 + spread;
    hs_gene_add_value(gene, name, MIN(min, max), MAX(min, max));
    return true;
}

static bool
read_knob(hs_gene_t *gene, const hs_node_t *node, int *num_dials, GError **error)
{
    const char *const *fields = HS_NAMES("name", "type", "min", "max", "per", "spread", "dial");
    const char *name =
        hs_node_fields(node, fields, error) ? hs_file_text(node, "name", error) : NULL;
    int seed = 0;
    int per_leg = 0;
    double spread = 0;
    bool dial = false;
    if (name == NULL ||
        !hs_node_choice(hs_node_get(node, "type"), HS_NAMES("range", "seed"), &seed, error) ||
        !hs_node_choice(hs_node_get(node, "per"), HS_NAMES("horse", "leg"), &per_leg, error) ||
        !hs_node_number(hs_node_get(node, "spread"), &spread, error) ||
        !hs_node_bool(hs_node_get(node, "dial"), &dial, error)) {
        return false;
    }
    if (hs_gene_value(gene, name) >= 0) {
        return hs_node_fail(node, error, "The knob '%s' is declared twice. Rename one.", name);
    }
    if (dial && (++*num_dials > 1 || seed || per_leg)) {
        return hs_node_fail(node, error,
                            "Only one knob may be the dial, and not a seed or a per-leg one.");
    }
    if (!add_knob(gene, name, node, per_leg ? spread : 0, error)) {
        return false;
    }
    hs_value_t *value = &gene->values[gene->num_values - 1];
    value->kind = seed ? HS_VALUE_SEED : HS_VALUE_UNIFORM;
    value->per_leg = per_leg && !seed;
    return true;
}

static bool
read_unnamed_knobs(hs_gene_t *gene, const hs_node_t *node, GError **error)
{
    if (hs_node_size(node) == 2 && hs_node_get(node, "min") != NULL &&
        hs_node_get(node, "max") != NULL) {
        g_autofree char *name = g_strdup_printf("unnamed_%zu", gene->num_values + 1);
        return add_knob(gene, name, node, 0, error);
    }
    bool read = true;
    for (size_t i = 0; read && i < hs_node_size(node); i++) {
        read = read_unnamed_knobs(gene, hs_node_at(node, i), error);
    }
    return read;
}

bool
hs_file_knobs(hs_gene_t *gene, const hs_node_t *root, GError **error)
{
    const hs_node_t *knobs = hs_node_get(root, "knobs");
    const hs_node_t *expressions = hs_node_get(root, "expressions");
    int num_dials = 0;
    bool read = hs_node_expect(knobs, HS_NODE_LIST, error);
    for (size_t i = 0; read && i < hs_node_size(knobs); i++) {
        read = read_knob(gene, hs_node_at(knobs, i), &num_dials, error);
    }
    for (size_t i = 0; read && i < hs_node_size(expressions); i++) {
        read = read_unnamed_knobs(gene, hs_node_get(hs_node_at(expressions, i), "layers"), error);
    }
    return read;
}
