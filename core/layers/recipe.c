#include "core/layers/recipe.h"

#include "core/text/fields.h"

/* About a second for a whole horse, and many times what the game's own genes take. */
enum { MOST_COST = 80000, COST_OF_A_LINE = 12, COST_OF_A_NEIGHBOUR = 2 };

static void
layer_clear(void *data)
{
    hs_recipe_layer_t *self = data;
    g_ptr_array_unref(self->masks);
    hs_element_free(self->op);
}

void
hs_recipe_free(hs_recipe_t *self)
{
    if (self != NULL) {
        g_array_unref(self->layers);
        g_free(self);
    }
}

double
hs_gene_paint_cost(const hs_gene_t *gene)
{
    double cost = 0;
    HS_FOR_EACH_OF (const hs_outcome_t, outcome, gene->outcomes, gene->num_outcomes) {
        cost += outcome->recipe != NULL ? outcome->recipe->cost : 0;
    }
    return cost;
}

typedef struct {
    const hs_layer_reader_t *reader;
    hs_recipe_t *recipe;
    bool one_dose;
    GError **error;
} job_t;

/* These two faults paint well enough, and older versions of the game let them pass. */
static bool
check_numbers(const job_t *job, const hs_element_t *element, const hs_node_t *node)
{
    if (job->reader->gene->forgiven) {
        return true;
    }
    for (int dose = 0; element->type->traits & HS_IS_BAND && dose < 3; dose++) {
        double from = hs_element_bound(element, job->reader->knobs, "from", dose, 1);
        double to = hs_element_bound(element, job->reader->knobs, "to", dose, 0);
        if (to < from) {
            return hs_node_fail(node, job->error,
                                "This %s can run backwards: 'from' can be %g, and 'to' %g. Keep "
                                "'to' at or above 'from'; \"invert\": true gives the opposite.",
                                element->type->name, from, to);
        }
    }
    return !(element->reads_dose && job->one_dose) ||
           hs_node_fail(node, job->error,
                        "'perDose' never varies here: each pair of this expression has as many "
                        "copies of %s. Write the number itself.",
                        job->reader->gene->alleles[0]);
}

static void
add_cost(const job_t *job, const hs_element_t *element)
{
    hs_recipe_t *recipe = job->recipe;
    guint lines = element->outline != NULL  ? element->outline->points->len
                  : element->points != NULL ? element->points->len * HS_SPLINE_STEPS
                                            : 0;
    recipe->cost += element->type->cost + COST_OF_A_LINE * lines;
    float spread = 0;
    for (int dose = 0; element->type->traits & HS_READS_COAT && dose < 3; dose++) {
        spread = hs_max(spread,
                        (float) hs_element_bound(element, job->reader->knobs, "spread", dose, 1));
    }
    recipe->widest_spread = hs_max(recipe->widest_spread, spread);
    int side = spread > 0 ? MIN(2 * hs_spread_window(spread) + 1, HS_SHEET_SIDE) : 0;
    recipe->cost += COST_OF_A_NEIGHBOUR * side * side;
}

static bool
read_mask(const job_t *job, const hs_node_t *node, bool glows, hs_recipe_layer_t *layer)
{
    hs_element_t *mask = hs_element_read(job->reader, node, hs_mask_types);
    if (mask == NULL) {
        return false;
    }
    g_ptr_array_add(layer->masks, mask);
    add_cost(job, mask);
    if (layer->masks->len == 1 && (mask->combine == HS_LARGER || mask->combine == HS_ADD)) {
        return hs_node_fail(hs_node_get(node, "combine"), job->error,
                            "The first mask cannot combine by MAX or ADD, which would cover the "
                            "whole horse. Remove its 'combine'.");
    }
    if (mask->type->traits & HS_READS_COLOUR && job->reader->gene->phase == HS_NATURAL) {
        return hs_node_fail(node, job->error,
                            "%s reads colour, which only magical genes see. Use PIGMENT.",
                            mask->type->name);
    }
    if (mask->type->traits & HS_READS_COAT && glows) {
        return hs_node_fail(node, job->error,
                            "A layer that glows cannot have a %s mask. Remove it, or 'emissive'.",
                            mask->type->name);
    }
    return check_numbers(job, mask, node);
}

/* Whether, at its strongest, the op leaves no pigment. */
static bool
can_whiten(const hs_element_t *op, const hs_knobs_t *knobs, int dose)
{
#define LEAST(name) hs_element_bound(op, knobs, name, dose, 0)
#define MOST(name) hs_element_bound(op, knobs, name, dose, 1)
    hs_layer_op_t *kind = op->type->op;
    return (kind == hs_op_whiten && MOST("amount") >= 1) ||
           (kind == hs_op_restrict && MOST("red") >= 1 && MOST("black") >= 1) ||
           (kind == hs_op_set_pigment && LEAST("red") <= 0 && LEAST("black") <= 0) ||
           (kind == hs_op_dilute && LEAST("keepRed") <= 0 && LEAST("keepBlack") <= 0 &&
            LEAST("blackTint") <= 0);
#undef LEAST
#undef MOST
}

static bool
read_op(const job_t *job, const hs_node_t *entry, hs_recipe_layer_t *layer)
{
    const hs_node_t *node = hs_node_require(entry, "op", job->error);
    const hs_node_t *over = hs_node_get(entry, "over");
    if (node == NULL || (layer->op = hs_element_read(job->reader, node, hs_op_types)) == NULL ||
        !hs_node_bool(over, &layer->over, job->error)) {
        return false;
    }
    const hs_element_type_t *type = layer->op->type;
    add_cost(job, layer->op);
    for (int dose = 0; dose < 3; dose++) {
        job->recipe->whitens |= can_whiten(layer->op, job->reader->knobs, dose);
    }
    if (type->phase != job->reader->gene->phase) {
        return hs_node_fail(hs_node_get(node, "type"), job->error,
                            "%s is an op for %s genes. Change it, or the gene's 'phase'.",
                            type->name, hs_phase_names[type->phase]);
    }
    if (layer->over && (type->phase == HS_NATURAL || type->traits & HS_SETS_PAINT)) {
        return hs_node_fail(over, job->error,
                            "%s already paints over the layers before it. Remove 'over'.",
                            type->name);
    }
    return check_numbers(job, layer->op, node);
}

/* A glow changes no colour, so it is only checked. */
static bool
check_emissive(const job_t *job, const hs_node_t *node, bool *glows)
{
    hs_operand_t glow = { .knob = -1 };
    if (!hs_node_bool(node, glows, NULL)) {
        *glows = true;
        if (!hs_operand_read(job->reader, node, HS_TAKES_NUMBER, &glow)) {
            return false;
        }
        if (node->kind == HS_NODE_SCALAR && hs_clamp(glow.by_dose[0]) != glow.by_dose[0]) {
            return hs_node_fail(node, job->error, "'emissive' should be from 0 to 1.");
        }
    }
    return !*glows || job->reader->gene->phase == HS_MAGICAL ||
           hs_node_fail(node, job->error,
                        "Only magical genes glow. Remove 'emissive', or change the 'phase'.");
}

static bool
read_layer(const job_t *job, const hs_node_t *entry)
{
    GArray *layers = job->recipe->layers;
    g_array_append_vals(layers,
                        &(hs_recipe_layer_t){ .masks = g_ptr_array_new_with_free_func(
                                                  (GDestroyNotify) hs_element_free) },
                        1);
    hs_recipe_layer_t *layer = &g_array_index(layers, hs_recipe_layer_t, layers->len - 1);
    const hs_node_t *masks = hs_node_get(entry, "masks");
    const char *name = NULL;
    bool glows = false;
    bool read = hs_node_fields(entry, HS_LAYER_FIELDS, job->error) &&
                hs_node_text(hs_node_get(entry, "name"), &name, job->error) &&
                check_emissive(job, hs_node_get(entry, "emissive"), &glows) &&
                hs_node_expect(masks, HS_NODE_LIST, job->error);
    HS_FOR_EACH_CHILD (mask, masks) {
        read = read && read_mask(job, mask, glows, layer);
    }
    return read && read_op(job, entry, layer);
}

bool
hs_recipe_read(const hs_layer_reader_t *reader, const hs_node_t *layers, bool one_dose,
               hs_outcome_t *outcome)
{
    bool forgiven = reader->gene->forgiven;
    hs_layer_reader_t own = { reader->gene, reader->knobs, forgiven ? NULL : reader->error };
    g_autoptr(hs_recipe_t) recipe = g_new0(hs_recipe_t, 1);
    recipe->layers = hs_owning_array(hs_recipe_layer_t, layer_clear);
    job_t job = { &own, recipe, one_dose, own.error };
    HS_FOR_EACH_CHILD (entry, layers) {
        if (!read_layer(&job, entry)) {
            return forgiven;
        }
    }
    if (recipe->layers->len > 0 && recipe->cost <= MOST_COST) {
        outcome->white |= recipe->whitens;
        outcome->recipe = g_steal_pointer(&recipe);
    }
    return true;
}
