#include "core/layers/element.h"

#include "core/catalogue/fields.h"
#include "core/text/words.h"

static hs_operand_t
constant(float number)
{
    return (hs_operand_t){ -1, { number, number, number } };
}

static size_t
count_parameters(const hs_element_type_t *type)
{
    size_t count = 0;
    while (type->parameters[count].name != NULL) {
        count++;
    }
    return count;
}

static hs_element_t *
element_new(const hs_element_type_t *type)
{
    size_t count = count_parameters(type);
    hs_element_t *self = g_malloc0(sizeof *self + count * sizeof(hs_operand_t));
    self->type = type;
    for (size_t i = 0; i < count; i++) {
        self->operands[i] = constant(type->parameters[i].usual);
    }
    return self;
}

void
hs_element_free(hs_element_t *self)
{
    if (self != NULL) {
        g_clear_pointer(&self->colours, g_array_unref);
        g_clear_pointer(&self->points, g_array_unref);
        g_clear_pointer(&self->least_points, g_array_unref);
        g_clear_pointer(&self->regions, g_ptr_array_unref);
        hs_outline_free(self->outline);
        g_free(self);
    }
}

static bool
read_per_dose(const hs_node_t *node, hs_operand_t *operand, GError **error)
{
    const hs_node_t *list = hs_node_get(node, "perDose");
    bool read = hs_node_fields(node, HS_NAMES("perDose"), error) &&
                ((list->kind == HS_NODE_LIST && hs_node_size(list) == 3) ||
                 hs_node_fail(list, error,
                              "'perDose' should list three numbers: for 0, 1 and 2 copies of the "
                              "first allele."));
    for (size_t dose = 0; read && dose < 3; dose++) {
        double number = 0;
        read = hs_node_number(hs_node_at(list, dose), &number, error);
        operand->by_dose[dose] = (float) number;
    }
    return read;
}

bool
hs_operand_read(const hs_layer_reader_t *reader, const hs_node_t *node, hs_takes_t takes,
                hs_operand_t *operand)
{
    GError **error = reader->error;
    if (node == NULL) {
        return true;
    }
    *operand = constant(0);
    if (hs_node_get(node, "perDose") != NULL) {
        return read_per_dose(node, operand, error);
    }
    if (node->kind == HS_NODE_MAP || (node->text != NULL && node->text[0] == '$')) {
        operand->knob = hs_knobs_find(reader->knobs, reader->gene, node, error);
        if (operand->knob < 0) {
            return false;
        }
        const hs_value_spec_t *value = &reader->gene->values[operand->knob];
        if (takes == HS_TAKES_SEED) {
            operand->knob = value->kind == HS_VALUE_SEED ? operand->knob : -1;
            return true;
        }
        return value->kind != HS_VALUE_SEED ||
               hs_node_fail(node, error,
                            "The knob '%s' is a seed, and '%s' needs a number. Use a knob with a "
                            "'min' and a 'max'.",
                            value->name, node->key);
    }
    if (node->quoted && hs_gene_value(reader->gene, node->text) >= 0) {
        return hs_node_fail(node, error, "A knob needs a $ before its name. Write \"$%s\".",
                            node->text);
    }
    double number = 0;
    bool read = hs_node_number(node, &number, error);
    *operand = constant((float) number);
    return read;
}

static bool
read_parameter(const hs_layer_reader_t *reader, const hs_node_t *node,
               const hs_layer_parameter_t *parameter, hs_operand_t *operand)
{
    int word = 0;
    bool flag = false;
    switch (parameter->takes) {
    case HS_TAKES_WORD:
    case HS_TAKES_FLAG:
        if (!(parameter->words != NULL
                  ? hs_node_choice(node, parameter->words, &word, reader->error)
                  : hs_node_bool(node, &flag, reader->error))) {
            return false;
        }
        *operand = constant((float) (parameter->first_word + word + flag));
        return true;
    case HS_TAKES_OTHER:
        return true;
    default:
        return hs_operand_read(reader, node, parameter->takes, operand);
    }
}

static bool
read_parameters(hs_element_t *self, const hs_layer_reader_t *reader, const hs_node_t *node)
{
    HS_FOR_EACH_CHILD (field, node) {
        int place = hs_parameter_place(self->type, field->key);
        if (place >= 0 && !read_parameter(reader, field, &self->type->parameters[place],
                                          &self->operands[place])) {
            return false;
        }
        self->reads_dose |= hs_node_get(field, "perDose") != NULL;
    }
    return hs_element_read_parts(self, node, reader->error) &&
           hs_element_read_colours(self, node, reader->error);
}

/* It keeps all of the op but its colour. */
static hs_element_t *
read_region(const hs_element_t *op, const hs_layer_reader_t *reader, const hs_node_t *node)
{
    const char *fields[HS_MAX_PARAMETERS] = { "parts", "color" };
    size_t count = 2;
    for (const char *const *name =
             HS_NAMES("colors", "hue", "hueSpan", "hueSpread", "saturation", "lightness");
         *name != NULL; name++) {
        if (hs_parameter_place(op->type, *name) >= 0) {
            fields[count++] = *name;
        }
    }
    g_autoptr(hs_element_t) self = element_new(op->type);
    memcpy(self->operands, op->operands, count_parameters(op->type) * sizeof(hs_operand_t));
    self->operands[hs_parameter_place(op->type, "hue")] = constant(-1);
    if (!hs_node_fields(node, fields, reader->error) || !read_parameters(self, reader, node)) {
        return NULL;
    }
    int sources = (hs_node_get(node, "color") != NULL) + (hs_node_get(node, "colors") != NULL) +
                  (hs_node_get(node, "hue") != NULL);
    return (self->boxes != 0 && sources == 1) ||
                   hs_node_fail(node, reader->error,
                                "A region needs 'parts', and one colour: by 'color'%s or 'hue'.",
                                g_strv_contains(fields, "colors") ? ", 'colors'" : "")
               ? g_steal_pointer(&self)
               : NULL;
}

static bool
read_regions(hs_element_t *self, const hs_layer_reader_t *reader, const hs_node_t *list)
{
    if (list == NULL || !hs_node_expect(list, HS_NODE_LIST, reader->error)) {
        return list == NULL;
    }
    self->regions = g_ptr_array_new_with_free_func((GDestroyNotify) hs_element_free);
    unsigned taken = 0;
    HS_FOR_EACH_CHILD (node, list) {
        hs_element_t *region = read_region(self, reader, node);
        if (region == NULL) {
            return false;
        }
        g_ptr_array_add(self->regions, region);
        if ((taken & region->boxes) != 0) {
            return hs_node_fail(node, reader->error,
                                "An earlier region has one of these parts. Keep it in one.");
        }
        taken |= region->boxes;
    }
    return true;
}

static const hs_element_type_t *
read_type(const hs_node_t *node, const hs_element_type_t *types, GError **error)
{
    const char *name = hs_field_required(node, "type", error);
    const hs_element_type_t *type = name != NULL ? hs_element_type(types, name) : NULL;
    if (name != NULL && type == NULL) {
        g_autoptr(GPtrArray) names = g_ptr_array_new();
        for (const hs_element_type_t *known = types; known->name != NULL; known++) {
            g_ptr_array_add(names, (void *) known->name);
        }
        g_ptr_array_add(names, NULL);
        g_autofree char *fix = hs_suggestion(name, (const char *const *) names->pdata);
        (void) hs_node_fail(hs_node_get(node, "type"), error, "there is no %s '%s'. %s",
                            types->mask != NULL ? "mask" : "op", hs_excerpt(name).text, fix);
    }
    return type;
}

static bool
check_fields(const hs_element_type_t *type, const hs_node_t *node, GError **error)
{
    const hs_node_t *parts = hs_node_get(node, "parts");
    if (parts != NULL && type->traits & HS_TAKES_NO_PARTS) {
        return hs_node_fail(parts, error, "%s takes no 'parts'. Use a mask of the type PARTS.",
                            type->name);
    }
    hs_field_names_t fields = hs_element_fields(type);
    return hs_node_fields(node, fields.names, error);
}

hs_element_t *
hs_element_read(const hs_layer_reader_t *reader, const hs_node_t *node,
                const hs_element_type_t *types)
{
    GError **error = reader->error;
    const hs_element_type_t *type = read_type(node, types, error);
    if (type == NULL || !check_fields(type, node, error)) {
        return NULL;
    }
    g_autoptr(hs_element_t) self = element_new(type);
    bool read = hs_node_choice(hs_node_get(node, "combine"),
                               HS_NAMES("MULTIPLY", "MAX", "MIN", "ADD", "SUBTRACT"),
                               &self->combine, error) &&
                hs_node_bool(hs_node_get(node, "invert"), &self->invert, error) &&
                read_parameters(self, reader, node) && hs_element_read_points(self, node, error) &&
                (type->mask != hs_mask_svg || hs_element_read_svg(self, node, error)) &&
                read_regions(self, reader, hs_node_get(node, "regions"));
    return read ? g_steal_pointer(&self) : NULL;
}

double
hs_element_bound(const hs_element_t *self, const hs_knobs_t *knobs, const char *name, int dose,
                 int end)
{
    const hs_operand_t *operand = &self->operands[hs_parameter_place(self->type, name)];
    return operand->knob >= 0 ? (float) knobs->ranges[operand->knob][end] : operand->by_dose[dose];
}
