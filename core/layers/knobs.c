#include "core/layers/knobs.h"

#include "core/catalogue/fields.h"
#include "core/catalogue/gene_build.h"
#include "core/layers/language.h"
#include "core/text/words.h"

typedef struct {
    hs_knobs_t *knobs;
    hs_gene_t *gene;
    GError **error;
} reader_t;

static bool
read_range(const reader_t *self, const hs_node_t *node, const char *name)
{
    GError **error = self->error;
    double *range = self->knobs->ranges[self->gene->num_values];
    double spread = 0;
    int per_leg = 0;
    range[1] = 1;
    if (!hs_node_choice(hs_node_get(node, "per"), HS_NAMES("horse", "leg"), &per_leg, error) ||
        !hs_node_number(hs_node_get(node, "spread"), &spread, error) ||
        !hs_node_number(hs_node_get(node, "min"), &range[0], error) ||
        !hs_node_number(hs_node_get(node, "max"), &range[1], error)) {
        return false;
    }
    double min = range[0] * (per_leg ? 1 - spread : 1), max = range[1] * (per_leg ? 1 + spread : 1);
    hs_gene_add_value(self->gene, name, MIN(min, max), MAX(min, max))->per_leg = per_leg;
    return min <= max || self->gene->forgiven ||
           hs_node_fail(node, error, "The knob '%s' runs from %g down to %g. Swap 'min' and 'max'.",
                        name, min, max);
}

/* `unnamed` is the name of an inline knob that gives none; NULL for a declared knob. */
static bool
read_knob(const reader_t *self, const hs_node_t *node, const char *unnamed)
{
    hs_gene_t *gene = self->gene;
    GError **error = self->error;
    const char *const *fields = HS_NAMES("name", "type", "min", "max", "per", "spread", "dial");
    hs_field_drop_nulls(node, fields);
    if (!hs_node_fields(node, fields, error)) {
        return false;
    }
    const char *name = unnamed == NULL || hs_node_get(node, "name") != NULL
                           ? hs_field_required(node, "name", error)
                           : unnamed;
    int seed = 0;
    bool dial = false;
    if (name == NULL ||
        !hs_node_choice(hs_node_get(node, "type"), HS_NAMES("range", "seed"), &seed, error) ||
        !hs_node_bool(hs_node_get(node, "dial"), &dial, error)) {
        return false;
    }
    if (*name == '\0' && !gene->forgiven) {
        return hs_node_fail(node, error, "This knob's name is empty. Give it one.");
    }
    if (hs_gene_value(gene, name) >= 0) {
        return hs_node_fail(node, error, "The knob '%s' is declared twice. Rename one.", name);
    }
    int place = (int) gene->num_values;
    if (place == HS_MAX_KNOBS) {
        return hs_node_fail(node, error, "There are more than %d knobs, which is the limit.",
                            HS_MAX_KNOBS);
    }
    self->knobs->nodes[place] = node;
    if (seed) {
        hs_gene_add_value(gene, name, 0, 1)->kind = HS_VALUE_SEED;
    } else if (!read_range(self, node, name)) {
        return false;
    }
    /* The game does not count inline dials. */
    if (dial && (seed || gene->values[place].per_leg || (unnamed == NULL && gene->dial >= 0))) {
        return hs_node_fail(node, error,
                            "Only one knob may be the dial, and not a seed or a per-leg one.");
    }
    gene->dial = dial && gene->dial < 0 ? place : gene->dial;
    return true;
}

/* Where a layer wants a number, any object but a `perDose` is a knob of its own. */
static bool
is_inline_knob(const hs_node_t *node)
{
    return node != NULL && node->kind == HS_NODE_MAP && hs_node_get(node, "perDose") == NULL;
}

static bool
read_inline_knob(const reader_t *self, const hs_node_t *node)
{
    return !is_inline_knob(node) ||
           read_knob(self, node, hs_phrase("inline#%zu", self->gene->num_values).text);
}

/* The game numbers them in the order of the type's parameters. A forgiven file may have others,
 * which come last. */
static bool
read_inline_knobs(const reader_t *self, const hs_node_t *element, const hs_element_type_t *type)
{
    bool read = true;
    for (size_t i = 0; read && type != NULL && type->parameters[i].name != NULL; i++) {
        read = read_inline_knob(self, hs_node_get(element, type->parameters[i].name));
    }
    HS_FOR_EACH_CHILD (field, element) {
        if (read && self->gene->forgiven && field->key != NULL && is_inline_knob(field) &&
            (type == NULL || hs_parameter_place(type, field->key) < 0)) {
            read = read_inline_knob(self, field);
        }
    }
    return read;
}

static bool
read_element(const reader_t *self, const hs_node_t *element, const hs_element_type_t *types)
{
    const char *name = hs_field_text(element, "type");
    const hs_element_type_t *type = name != NULL ? hs_element_type(types, name) : NULL;
    hs_field_names_t fields = type != NULL ? hs_element_fields(type) : (hs_field_names_t){ 0 };
    hs_field_drop_nulls(element, fields.names);
    const hs_node_t *least_points = hs_node_get(element, "pointsMin");
    if (least_points != NULL && self->gene->dial < 0 && !self->gene->forgiven) {
        return hs_node_fail(least_points, self->error,
                            "'pointsMin' needs a dial. Give one of the 'knobs' \"dial\": true.");
    }
    bool read = read_inline_knobs(self, element, type);
    const hs_node_t *regions = hs_node_get(element, "regions");
    HS_FOR_EACH_CHILD (region, regions) {
        hs_field_drop_nulls(region, fields.names);
        read = read && read_inline_knobs(self, region, type);
    }
    return read;
}

static bool
read_layer(const reader_t *self, const hs_node_t *layer)
{
    hs_field_drop_nulls(layer, HS_LAYER_FIELDS);
    const hs_node_t *masks = hs_node_get(layer, "masks");
    bool read = read_inline_knob(self, hs_node_get(layer, "emissive"));
    HS_FOR_EACH_CHILD (mask, masks) {
        read = read && read_element(self, mask, hs_mask_types);
    }
    return read && read_element(self, hs_node_get(layer, "op"), hs_op_types);
}

bool
hs_knobs_read(hs_knobs_t *self, hs_gene_t *gene, GError **error)
{
    const reader_t reader = { self, gene, error };
    const hs_node_t *knobs = hs_node_get(gene->source, "knobs");
    const hs_node_t *expressions = hs_node_get(gene->source, "expressions");
    *self = (hs_knobs_t){ .num_named = hs_node_size(knobs) };
    bool read = hs_node_expect(knobs, HS_NODE_LIST, error);
    HS_FOR_EACH_CHILD (knob, knobs) {
        read = read && read_knob(&reader, knob, NULL);
    }
    HS_FOR_EACH_CHILD (expression, expressions) {
        const hs_node_t *layers = hs_node_get(expression, "layers");
        HS_FOR_EACH_CHILD (layer, layers) {
            read = read && read_layer(&reader, layer);
        }
    }
    return read;
}

void
hs_knobs_of_values(hs_knobs_t *self, const hs_gene_t *gene)
{
    *self = (hs_knobs_t){ .num_named = MIN(gene->num_values, HS_MAX_KNOBS) };
    for (size_t i = 0; i < self->num_named; i++) {
        self->ranges[i][0] = gene->values[i].low;
        self->ranges[i][1] = gene->values[i].high;
    }
}

int
hs_knobs_find(const hs_knobs_t *self, const hs_gene_t *gene, const hs_node_t *node, GError **error)
{
    const char *name = node->text != NULL ? node->text + 1 : "";
    const char *names[HS_MAX_KNOBS + 1];
    for (size_t i = 0; i < MIN(gene->num_values, HS_MAX_KNOBS); i++) {
        names[i] = gene->values[i].name;
        if (i < self->num_named ? node->text != NULL && strcmp(names[i], name) == 0
                                : self->nodes[i] == node) {
            return (int) i;
        }
    }
    names[self->num_named] = NULL;
    g_autofree char *fix = self->num_named > 0 ? hs_suggestion(name, names)
                                               : g_strdup("Declare it in the file's 'knobs'.");
    (void) hs_node_fail(node, error, "there is no knob '%s'. %s", hs_excerpt(name).text, fix);
    return -1;
}
