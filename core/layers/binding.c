#include "core/layers/binding.h"

#include "core/layers/space.h"

static float
number_of(const hs_operand_t *operand, const hs_layer_t *turn, int leg)
{
    if (operand->knob < 0) {
        return operand->by_dose[hs_pair_copies(turn->horse->pairs[turn->gene->index], 0)];
    }
    bool per_leg = turn->gene->values[operand->knob].per_leg;
    return (float) turn->copy->values[operand->knob].numbers[per_leg ? leg : 0];
}

static hs_arguments_t
arguments_of(const hs_element_t *element, const hs_layer_t *turn, uint32_t seed, int leg)
{
    hs_arguments_t given = { .seed = seed,
                             .outline = element->outline,
                             .view_low = element->view_low,
                             .view_size = element->view_size };
    if (element->colours != NULL) {
        given.colours = (const hs_tint_t *) element->colours->data;
        given.num_colours = element->colours->len;
    }
    for (size_t i = 0; element->type->parameters[i].name != NULL; i++) {
        const hs_layer_parameter_t *parameter = &element->type->parameters[i];
        const hs_operand_t *operand = &element->operands[i];
        if (parameter->takes == HS_TAKES_NUMBER) {
            float number = number_of(operand, turn, leg);
            G_STRUCT_MEMBER(float, &given, parameter->offset) =
                isnan(number) && operand->knob < 0
                    ? number
                    : hs_min(hs_max(number, parameter->least), parameter->most);
        } else if (parameter->takes == HS_TAKES_WORD || parameter->takes == HS_TAKES_FLAG) {
            G_STRUCT_MEMBER(int, &given, parameter->offset) = (int) operand->by_dose[0];
        } else if (parameter->takes == HS_TAKES_SEED && operand->knob >= 0) {
            given.seed = hs_layer_seed(turn, turn->gene->values[operand->knob].name);
        }
    }
    return given;
}

static float
dial_of(const hs_layer_t *turn)
{
    int dial = turn->gene->dial;
    const hs_value_spec_t *value = dial >= 0 ? &turn->gene->values[dial] : NULL;
    return value == NULL || value->low == value->high
               ? 1
               : hs_clamp((float) ((turn->copy->values[dial].numbers[0] - value->low) /
                                   (value->high - value->low)));
}

static hs_outline_t *
path_of(const hs_element_t *element, const hs_arguments_t *given, float dial)
{
    const GArray *most = element->points;
    const GArray *least = element->least_points != NULL ? element->least_points : most;
    g_autofree hs_flat_t *points = g_new(hs_flat_t, most->len);
    for (guint i = 0; i < most->len; i++) {
        hs_flat_t from = g_array_index(least, hs_flat_t, i), to = g_array_index(most, hs_flat_t, i);
        points[i] = hs_flat_units(
            given, (hs_flat_t){ hs_mix(from.u, to.u, dial), hs_mix(from.v, to.v, dial) });
    }
    return hs_outline_through(points, (int) most->len, given->curve, given->closed || given->fill);
}

void
hs_binding_init(hs_binding_t *self, const hs_element_t *element, const hs_layer_t *turn,
                size_t layer_place, size_t mask_place)
{
    uint32_t seed = g_str_hash(turn->gene->key) + (uint32_t) layer_place * HS_STEP_X +
                    (uint32_t) mask_place * HS_STEP_Z;
    self->element = element;
    bool per_leg = false;
    for (size_t i = 0; i < turn->gene->num_values; i++) {
        per_leg |= turn->gene->values[i].per_leg;
    }
    for (int leg = 0; leg < HS_NUM_LEGS; leg++) {
        self->by_leg[leg] =
            leg == 0 || per_leg ? arguments_of(element, turn, seed, leg) : self->by_leg[0];
    }
    self->path = element->points != NULL ? path_of(element, self->by_leg, dial_of(turn)) : NULL;
    for (int leg = 0; self->path != NULL && leg < HS_NUM_LEGS; leg++) {
        self->by_leg[leg].outline = self->path;
    }
}

void
hs_binding_clear(hs_binding_t *self)
{
    g_clear_pointer(&self->path, hs_outline_free);
}
