#include "core/coat/layer_visibility.h"

bool
hs_texel_moved(hs_rgb_t a, hs_rgb_t b)
{
    return abs(a.red - b.red) >= HS_CHANNEL_STEP || abs(a.green - b.green) >= HS_CHANNEL_STEP ||
           abs(a.blue - b.blue) >= HS_CHANNEL_STEP;
}

typedef enum { SAME, FAINT, CLEAR } difference_t;

/* Pigments this close cannot move a texel, since no channel changes by 700 over a whole pigment. */
static bool
barely_differ(hs_pigment_t a, hs_pigment_t b)
{
    float apart = fabsf(a.red - b.red) + fabsf(a.black - b.black) + fabsf(a.white - b.white);
    return 700 * apart < HS_CHANNEL_STEP - 3;
}

static difference_t
compare(const hs_canvas_pair_t *canvases)
{
    const hs_canvas_t *a = &canvases->with, *b = &canvases->without;
    difference_t difference = SAME;
    int moved = 0;
    for (size_t i = 0; i < a->count; i++) {
        if (hs_same_pigment(a->pigments[i], b->pigments[i]) &&
            (!a->resolved || memcmp(&a->paints[i], &b->paints[i], sizeof(hs_paint_t)) == 0)) {
            continue;
        }
        difference = FAINT;
        moved += !hs_is_eye(&a->texels[i]) &&
                 (a->resolved || !barely_differ(a->pigments[i], b->pigments[i])) &&
                 hs_texel_moved(hs_canvas_finish(a, i), hs_canvas_finish(b, i));
        if (moved == HS_ENOUGH_TEXELS) {
            return CLEAR;
        }
    }
    return difference;
}

/* Paints the stack with and without its own layer. The last layer to take the difference out of
 * sight is the one that hides it. */
static hs_layer_visibility_t
follow(const hs_stack_t *stack, size_t own, const hs_mesh_t *body, size_t count,
       hs_canvas_pair_t *canvases)
{
    hs_stack_prime(stack, body, count, &canvases->with);
    hs_stack_paint(stack, 0, own, &canvases->with);
    if (stack->layers[own].gene->phase == HS_MAGICAL) {
        hs_canvas_resolve(&canvases->with);
    }
    hs_canvas_copy(&canvases->without, &canvases->with);
    hs_stack_paint(stack, own, own + 1, &canvases->with);
    difference_t difference = compare(canvases);
    const hs_gene_t *hidden_by = NULL;
    for (size_t next = own + 1; next < stack->num_layers && difference != SAME; next++) {
        hs_stack_paint(stack, next, next + 1, &canvases->with);
        hs_stack_paint(stack, next, next + 1, &canvases->without);
        hidden_by = difference == CLEAR ? stack->layers[next].gene : hidden_by;
        difference = compare(canvases);
    }
    return (hs_layer_visibility_t){ difference == CLEAR, difference == CLEAR ? NULL : hidden_by };
}

/* A gene painted earlier may have left nothing to work on, as lethal white does for KIT. */
static const hs_gene_t *
mask_under(const hs_stack_t *stack, size_t own)
{
    for (size_t i = own; i-- > 0;) {
        if (stack->layers[i].outcome->masks) {
            return stack->layers[i].gene;
        }
    }
    return NULL;
}

hs_layer_visibility_t
hs_layer_visibility(const hs_painter_t *painter, const hs_subject_t *subject, const hs_gene_t *gene,
                    hs_canvas_pair_t *canvases)
{
    const hs_mesh_t *body = &painter->mesh;
    g_auto(hs_stack_t) stack = { 0 };
    hs_stack_init(&stack, painter, subject);
    size_t own = 0;
    while (own < stack.num_layers && stack.layers[own].gene != gene) {
        own++;
    }
    if (own == stack.num_layers) {
        return (hs_layer_visibility_t){ false, NULL };
    }
    /* Most genes move enough of the sample alone, at a sixteenth of the cost. */
    hs_layer_visibility_t trace = follow(&stack, own, body, HS_SAMPLE_TEXELS, canvases);
    if (!trace.seen && !stack.needs_whole) {
        trace = follow(&stack, own, body, HS_NUM_TEXELS, canvases);
    }
    if (!trace.seen && stack.white_lock != NULL && gene->phase == HS_MAGICAL) {
        const hs_gene_t *lock = g_steal_pointer(&stack.white_lock);
        if (follow(&stack, own, body, HS_NUM_TEXELS, canvases).seen) {
            trace.hidden_by = lock;
        }
    }
    if (!trace.seen && trace.hidden_by == NULL && gene->phase == HS_NATURAL) {
        trace.hidden_by = mask_under(&stack, own);
    }
    return trace;
}
