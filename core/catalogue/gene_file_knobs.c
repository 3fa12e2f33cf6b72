#include "core/catalogue/gene_file_knobs.h"

#include "core/catalogue/fields.h"
#include "core/catalogue/gene_build.h"

/* `name` stands in for one that the knob does not give; if it is NULL, the knob must. */
static bool
read_knob(hs_gene_t *gene, const hs_node_t *node, const char *name, int *num_dials, GError **error)
{
    const char *const *fields = HS_NAMES("name", "type", "min", "max", "per", "spread", "dial");
    if (!hs_node_fields(node, fields, error)) {
        return false;
    }
    if (name == NULL || hs_node_get(node, "name") != NULL) {
        name = hs_field_required(node, "name", error);
    }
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
    if (gene->num_values == HS_MAX_KNOBS) {
        return hs_node_fail(node, error, "There are more than %d knobs, which is the limit.",
                            HS_MAX_KNOBS);
    }
    double min = 0, max = 1;
    if (!hs_node_number(hs_node_get(node, "min"), &min, error) ||
        !hs_node_number(hs_node_get(node, "max"), &max, error)) {
        return false;
    }
    min *= per_leg ? 1 - spread : 1;
    max *= per_leg ? 1 + spread : 1;
    hs_value_spec_t *value = hs_gene_add_value(gene, name, MIN(min, max), MAX(min, max));
    value->kind = seed ? HS_VALUE_SEED : HS_VALUE_UNIFORM;
    value->per_leg = per_leg && !seed;
    return true;
}

/* Where a layer wants a number, any object but a `perDose` is a knob of its own. */
static bool
read_inline_knob(hs_gene_t *gene, const hs_node_t *node, GError **error)
{
    if (node == NULL || node->kind != HS_NODE_MAP || hs_node_get(node, "perDose") != NULL) {
        return true;
    }
    g_autofree char *name = g_strdup_printf("inline#%zu", gene->num_values);
    int num_dials = 0; /* the game does not count these */
    return read_knob(gene, node, name, &num_dials, error);
}

/* The game numbers inline knobs in the order that it reads a mask's or op's parameters. */
static const char *const parameter_orders[][2] = {
    { "AXIS", "from to softness" },
    { "CENTERLINE", "halfWidth softness offset" },
    { "CHOICE", "seed options is" },
    { "CRACKLE", "seed scale gap warp chance softness vertexWeight" },
    { "DAPPLES", "seed spacing warp edge0 edge1" },
    { "DILUTE", "keepRed keepBlack blackTint" },
    { "EDGE", "width softness" },
    { "FAN", "originU originV spacing duty twist inner outer softness" },
    { "FLAT", "hue saturation lightness opacity" },
    { "FRACTAL", "seed scale octaves lacunarity gain warp threshold softness" },
    { "GOO", "seed from to spacing drop width bulb vary chance wobble sag softness" },
    { "INVERT", "amount opacity" },
    { "LUMA", "from to spread" },
    { "NOISE", "seed scale low high" },
    { "NORMAL", "round from to" },
    { "PALETTE", "hue hueSpread saturation lightness seed scale strength opacity" },
    { "PATCHES", "seed scale threshold softness" },
    { "PATH", "width softness" },
    { "PIGMENT", "from to spread" },
    { "RAMP", "hue hueSpan saturation lightness from to seed scale strength opacity" },
    { "RESTRICT", "red black" },
    { "RINGS", "seed spacing radius thickness vary chance arc offsetX offsetY offsetZ softness" },
    { "SET_PIGMENT", "red black" },
    { "SPECKLE", "seed spacing size density clumping clumpScale softness" },
    { "SPIRAL", "seed radius turns width offset softness" },
    { "SPOTS",
      "seed spacing radius vary chance stretch arc angle offsetX offsetY offsetZ softness" },
    { "STRIPES", "seed spacing duty warp" },
    { "STROKES", "seed spacing length width curl softness" },
    { "SVG", "originU originV sizeU sizeV width miterLimit dash gap dashOffset softness" },
    { "TINT", "red green blue opacity" },
    { "TOWARD", "hue saturation lightness strength opacity" },
    { "WAVES", "seed from to wavelength amplitude spacing phase softness" },
};

/* Parameters that are not listed above come last, in the file's order. */
static bool
read_parameters(hs_gene_t *gene, const hs_node_t *mask_or_op, GError **error)
{
    const char *type = "", *order = "";
    hs_node_text(hs_node_get(mask_or_op, "type"), &type, NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(parameter_orders); i++) {
        order =
            g_ascii_strcasecmp(type, parameter_orders[i][0]) == 0 ? parameter_orders[i][1] : order;
    }
    g_auto(GStrv) names = g_strsplit(order, " ", -1);
    bool read = true;
    for (char **name = names; read && *name != NULL; name++) {
        read = read_inline_knob(gene, hs_node_get(mask_or_op, *name), error);
    }
    for (size_t i = 0; read && i < hs_node_size(mask_or_op); i++) {
        const hs_node_t *field = hs_node_at(mask_or_op, i);
        read = field->key == NULL || g_strv_contains((const char *const *) names, field->key) ||
               read_inline_knob(gene, field, error);
    }
    return read;
}

static bool
read_layer(hs_gene_t *gene, const hs_node_t *layer, GError **error)
{
    const hs_node_t *masks = hs_node_get(layer, "masks");
    bool read = read_inline_knob(gene, hs_node_get(layer, "emissive"), error);
    for (size_t i = 0; read && i < hs_node_size(masks); i++) {
        read = read_parameters(gene, hs_node_at(masks, i), error);
    }
    return read && read_parameters(gene, hs_node_get(layer, "op"), error);
}

bool
hs_gene_file_knobs(hs_gene_t *gene, GError **error)
{
    const hs_node_t *root = gene->source;
    const hs_node_t *knobs = hs_node_get(root, "knobs");
    const hs_node_t *expressions = hs_node_get(root, "expressions");
    int num_dials = 0;
    bool read = hs_node_expect(knobs, HS_NODE_LIST, error);
    for (size_t i = 0; read && i < hs_node_size(knobs); i++) {
        read = read_knob(gene, hs_node_at(knobs, i), NULL, &num_dials, error);
    }
    for (size_t i = 0; read && i < hs_node_size(expressions); i++) {
        const hs_node_t *layers = hs_node_get(hs_node_at(expressions, i), "layers");
        for (size_t k = 0; read && k < hs_node_size(layers); k++) {
            read = read_layer(gene, hs_node_at(layers, k), error);
        }
    }
    return read;
}
