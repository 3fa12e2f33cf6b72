#include "core/layers/brush.h"

#include "core/layers/binding.h"

typedef struct {
    hs_canvas_t *canvas; /* its field is the layer's coverage */
    const hs_layer_t *turn;
    const hs_paint_t *before; /* the gene; NULL for a natural one */
    const hs_recipe_layer_t *layer;
    size_t place; /* of the layer */
    bool at_most;
} job_t;

static hs_site_t
site_of(const job_t *job, size_t i)
{
    hs_canvas_t *canvas = job->canvas;
    hs_site_t site = { &canvas->texels[i], &canvas->pigments[i], .paint = &canvas->paints[i] };
    if (job->before != NULL) {
        site.under = job->layer->over ? canvas->paints[i] : job->before[i];
    }
    return site;
}

static bool
is_on(const hs_element_t *element, const hs_texel_t *texel)
{
    return element->boxes >> texel->box & 1;
}

static float
mask_value(const job_t *job, const hs_binding_t *mask, size_t i)
{
    const hs_element_t *element = mask->element;
    hs_site_t site = site_of(job, i);
    float value = element->type->traits & HS_IS_ITS_PARTS && !is_on(element, site.texel)
                      ? 0
                      : hs_clamp(element->type->mask(hs_binding_at(mask, site.texel), &site));
    return element->invert ? 1 - value : value;
}

static bool
lies_that_way(hs_point_t offset, int side)
{
    return (bool[]){ [HS_FROM_ANY] = true,
                     [HS_FROM_ABOVE] = offset.y > 0,
                     [HS_FROM_BELOW] = offset.y<0, [HS_FROM_AHEAD] = offset.x> 0,
                     [HS_FROM_BEHIND] = offset.x < 0 }[side];
}

/* The largest of `values` within the mask's spread, among the texel's neighbours on the sheet. */
static float
spread_value(const job_t *job, const hs_arguments_t *given, const float *values, size_t i)
{
    const hs_mesh_t *body = job->canvas->body;
    const hs_texel_t *texel = &body->texels[i];
    /* A horse's own number may be far outside its knob's range, by which the cost was judged. */
    int window = hs_spread_window(hs_min(given->spread, job->turn->outcome->recipe->widest_spread));
    int last_row = MIN(texel->row + window, HS_SHEET_SIDE - 1);
    int last_column = MIN(texel->column + window, HS_SHEET_SIDE - 1);
    float most = values[i];
    for (int row = MAX(texel->row - window, 0); row <= last_row && most < 1; row++) {
        for (int column = MAX(texel->column - window, 0); column <= last_column; column++) {
            int other = body->on_sheet[row][column];
            if (other < 0 || values[other] <= most) {
                continue;
            }
            hs_point_t at = body->texels[other].at;
            hs_point_t offset = { at.x - texel->at.x, at.y - texel->at.y, at.z - texel->at.z };
            if (offset.x * offset.x + offset.y * offset.y + offset.z * offset.z <=
                    given->spread * given->spread &&
                lies_that_way(offset, given->spreadFrom)) {
                most = values[other];
            }
        }
    }
    return most;
}

static float
combine(hs_combine_t how, float coverage, float value)
{
    switch (how) {
    case HS_MULTIPLY:
        return coverage * value;
    case HS_LARGER:
        return hs_max(coverage, value);
    case HS_SMALLER:
        return hs_min(coverage, value);
    default:
        return hs_clamp(how == HS_ADD ? coverage + value : coverage - value);
    }
}

/* The value, the same on every texel, by which the mask lets the layer cover most; or NaN if it
 * leaves no such choice. */
static float
value_at_most(const job_t *job, const hs_binding_t *mask)
{
    bool subtracts = mask->element->combine == HS_SUBTRACT;
    if (!(mask->element->type->traits & (HS_READS_COAT | HS_IS_ITS_PARTS))) {
        return subtracts ? 0 : 1;
    }
    float most = NAN;
    for (size_t i = 0; mask->by_leg[0].spread > 0 && !subtracts && i < job->canvas->count; i++) {
        most = fmaxf(most, mask_value(job, mask, i));
    }
    return most;
}

static void
apply_mask(const job_t *job, size_t place)
{
    hs_canvas_t *canvas = job->canvas;
    const hs_element_t *element = job->layer->masks->pdata[place];
    g_auto(hs_binding_t) mask = { 0 };
    mask.element = element;
    if (!job->at_most || element->type->traits & HS_READS_COAT) {
        hs_binding_init(&mask, element, job->turn, job->place, place);
    }
    bool spreads = mask.by_leg[0].spread > 0 && job->turn->outcome->recipe->widest_spread > 0 &&
                   canvas->count == HS_NUM_TEXELS;
    g_autofree float *values = spreads ? g_new(float, HS_NUM_TEXELS) : NULL;
    for (size_t i = 0; spreads && i < HS_NUM_TEXELS; i++) {
        values[i] = mask_value(job, &mask, i);
    }
    float most = job->at_most ? value_at_most(job, &mask) : NAN;
    bool confined = element->boxes != 0 && !(element->type->traits & HS_IS_ITS_PARTS);
    bool revives = element->combine == HS_LARGER || element->combine == HS_ADD;
    for (size_t i = 0; i < canvas->count; i++) {
        const hs_texel_t *texel = &canvas->texels[i];
        float *coverage = &canvas->field[i];
        if (confined && !is_on(element, texel)) {
            *coverage = place == 0 ? 0 : *coverage;
        } else if (*coverage > 0 || revives) {
            *coverage =
                combine(element->combine, *coverage,
                        !isnan(most) ? most
                        : spreads    ? spread_value(job, hs_binding_at(&mask, texel), values, i)
                                     : mask_value(job, &mask, i));
        }
    }
}

static void
apply_op(const job_t *job, const hs_element_t *element, unsigned boxes)
{
    const hs_canvas_t *canvas = job->canvas;
    bool guards_white = job->before != NULL && canvas->white_is_final;
    g_auto(hs_binding_t) op = { 0 };
    hs_binding_init(&op, element, job->turn, job->place, 0);
    for (size_t i = 0; i < canvas->count; i++) {
        if (canvas->field[i] > 0 && boxes >> canvas->texels[i].box & 1 &&
            !(guards_white && hs_is_white(job->before[i]))) {
            hs_site_t site = site_of(job, i);
            element->type->op(hs_binding_at(&op, site.texel), &site, canvas->field[i]);
        }
    }
}

static void
paint_layer(const job_t *job)
{
    for (size_t i = 0; i < job->canvas->count; i++) {
        job->canvas->field[i] = 1;
    }
    for (size_t place = 0; place < job->layer->masks->len; place++) {
        apply_mask(job, place);
    }
    const hs_element_t *op = job->layer->op;
    unsigned boxes = ~0U;
    for (guint i = 0; op->regions != NULL && i < op->regions->len; i++) {
        const hs_element_t *region = op->regions->pdata[i];
        apply_op(job, region, region->boxes);
        boxes &= ~region->boxes;
    }
    apply_op(job, op, boxes);
}

static void
paint_layers(hs_canvas_t *canvas, const hs_layer_t *turn, size_t first, size_t end, bool at_most)
{
    g_autofree hs_paint_t *before =
        turn->gene->phase == HS_MAGICAL
            ? g_memdup2(canvas->paints, canvas->count * sizeof(hs_paint_t))
            : NULL;
    for (size_t place = first; place < end; place++) {
        paint_layer(
            &(job_t){ canvas, turn, before,
                      &g_array_index(turn->outcome->recipe->layers, hs_recipe_layer_t, place),
                      place, at_most });
    }
}

void
hs_paint_recipe(hs_canvas_t *canvas, const hs_layer_t *layer)
{
    if (layer->outcome->recipe != NULL) {
        paint_layers(canvas, layer, 0, layer->outcome->recipe->layers->len, false);
    }
}

void
hs_paint_layer_at_most(hs_canvas_t *canvas, const hs_layer_t *turn, size_t place)
{
    paint_layers(canvas, turn, place, place + 1, true);
}
