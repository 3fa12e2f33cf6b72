/* The flat white under the magical markings, and the four modifiers that read what is there. */
#include "core/coat/layer.h"

enum { WHITE = 0xFFFFFF, VOID = 0x050505 };

/* No modifier reaches further from white than this, in units. */
static const float FURTHEST = 3.5F;

void
hs_paint_flat_white(hs_canvas_t *canvas, const hs_layer_t *layer)
{
    if (hs_layer_is(layer, "dhampir-trace")) {
        return;
    }
    for (size_t i = 0; i < canvas->count; i++) {
        hs_canvas_toward(canvas, i, hs_hex(WHITE), 1);
    }
}

void
hs_paint_voided(hs_canvas_t *canvas, G_GNUC_UNUSED const hs_layer_t *layer)
{
    for (size_t i = 0; i < canvas->count; i++) {
        float marking = hs_fade(1 - canvas->pigments[i].white, 0.02F, 0.22F);
        hs_canvas_toward(canvas, i, hs_hex(VOID), 0.99F * marking);
    }
}

static float
whiteness(hs_paint_t paint)
{
    hs_tint_t seen = hs_visible(paint);
    return hs_min(seen.red, hs_min(seen.green, seen.blue)) / 255;
}

void
hs_paint_opalized(hs_canvas_t *canvas, const hs_layer_t *layer)
{
    bool on_black = hs_layer_is(layer, "opalized-black");
    uint32_t seed = hs_layer_seed(layer, "cellSeed");
    float hue = hs_layer_value(layer, "hue"), spread = hs_layer_value(layer, "spread");
    float chroma = hs_layer_value(layer, "chroma");
    hs_tint_t rim = hs_hex(on_black ? 0xCDD6DC : 0xF2F6F8);
    for (size_t i = 0; i < canvas->count; i++) {
        hs_pigment_t pigment = canvas->pigments[i];
        float base = on_black ? hs_smooth((pigment.black * (1 - pigment.white) - 0.70F) / 0.18F)
                              : hs_smooth((whiteness(canvas->paints[i]) - 0.80F) / 0.14F);
        if (base <= 0) {
            continue;
        }
        hs_cell_t cell = hs_cell(seed, &canvas->texels[i], 3.2F);
        hs_tint_t fill = hs_hsl(hue + spread * (cell.lot - 0.5F), chroma, on_black ? 0.42F : 0.68F);
        float on_rim = hs_fade(cell.next_distance - cell.distance, 0.05F, 0.22F);
        hs_canvas_toward(canvas, i, hs_tint_mix(fill, rim, 0.55F * on_rim), 0.92F * base);
    }
}

/* Shortens a texel's distance by way of the neighbours that a sweep has already passed. */
static void
relax(hs_canvas_t *canvas, int row, int column, int direction)
{
    static const int STEPS[4][2] = { { 0, -1 }, { -1, -1 }, { -1, 0 }, { -1, 1 } };
    int here = canvas->body->on_sheet[row][column];
    for (int i = 0; i < 4 && here >= 0 && canvas->field[here] > 0; i++) {
        int r = row + direction * STEPS[i][0], c = column + direction * STEPS[i][1];
        if (r < 0 || r >= HS_SHEET_SIDE || c < 0 || c >= HS_SHEET_SIDE) {
            continue;
        }
        int there = canvas->body->on_sheet[r][c];
        if (there >= 0 && canvas->field[there] < hs_min(canvas->field[here], FURTHEST)) {
            /* Neighbours on the sheet may be far apart on the horse. */
            hs_point_t a = canvas->texels[here].drawn, b = canvas->texels[there].drawn;
            float step = hs_length(hs_length(a.x - b.x, a.y - b.y), a.z - b.z);
            canvas->field[here] = hs_min(canvas->field[here], canvas->field[there] + step);
        }
    }
}

/* Sets the field to the distance from white, in units, as far as FURTHEST. */
static void
measure_from_white(hs_canvas_t *canvas)
{
    enum { CELLS = HS_SHEET_SIDE * HS_SHEET_SIDE };
    for (size_t i = 0; i < HS_NUM_TEXELS; i++) {
        canvas->field[i] = hs_is_white(canvas->paints[i]) ? 0 : HS_SHEET_SIDE;
    }
    for (int cell = 0; cell < CELLS; cell++) {
        relax(canvas, cell / HS_SHEET_SIDE, cell % HS_SHEET_SIDE, 1);
    }
    for (int cell = CELLS - 1; cell >= 0; cell--) {
        relax(canvas, cell / HS_SHEET_SIDE, cell % HS_SHEET_SIDE, -1);
    }
}

/* Fielded and Yalia each have a white, a black and a coloured form. */
static hs_tint_t
form_colour(const hs_layer_t *layer, const char *hue)
{
    if (hs_layer_is(layer, "coloured")) {
        return hs_hsl(hs_layer_value(layer, hue), 0.8F, 0.55F);
    }
    return hs_hex(hs_layer_is(layer, "black") ? VOID : WHITE);
}

void
hs_paint_fielded(hs_canvas_t *canvas, const hs_layer_t *layer)
{
    uint32_t seed = hs_layer_seed(layer, "wispSeed");
    float density = hs_layer_value(layer, "density");
    hs_tint_t colour = form_colour(layer, "hue");
    measure_from_white(canvas);
    for (size_t i = 0; i < canvas->count; i++) {
        const hs_texel_t *texel = &canvas->texels[i];
        bool hair = hs_is_long_hair(texel);
        float reach = hair ? FURTHEST : 2.5F, distance = canvas->field[i];
        if (distance <= 0 || distance >= reach) {
            continue;
        }
        float phase =
            (texel->drawn.y + texel->drawn.z) / 2.4F + 2 * hs_noise(seed, texel->drawn, 0.2F);
        float wisp =
            hs_stripe(phase, 0.15F + 0.15F * density) * hs_fade(distance, 0.7F * reach, reach);
        hs_canvas_toward(canvas, i, colour, (hair ? 0.88F : 0.92F) * wisp);
    }
}

void
hs_paint_yalia(hs_canvas_t *canvas, const hs_layer_t *layer)
{
    hs_tint_t fill = form_colour(layer, "fillHue");
    hs_tint_t outline = hs_hsl(hs_layer_value(layer, "hue"), 0.9F, 0.45F);
    float filling = hs_layer_is(layer, "outline") ? 0 : 0.97F;
    measure_from_white(canvas);
    for (size_t i = 0; i < canvas->count; i++) {
        if (canvas->field[i] <= 0) {
            hs_canvas_toward(canvas, i, fill, filling);
        } else if (canvas->field[i] < 0.75F) {
            hs_canvas_toward(canvas, i, outline, 0.96F);
        }
    }
}
