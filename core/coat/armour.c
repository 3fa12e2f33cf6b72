/* Spines, sail, crystals, plates, fins, spikes and ridge, and the emblem on the flank. */
#include "core/coat/growth.h"

static const float BACK = 20.8F, WITHERS = 20.5F, CROUP = 8.6F, FLANK = 5;

/* Where piece `number` of a row stands, from 0 at its front to 1 at its rear. */
static float
place_in_row(int number, float count)
{
    return count > 1 ? (float) number / (ceilf(count) - 1) : 0.5F;
}

static hs_point_t
on_back(float place)
{
    return (hs_point_t){ hs_mix(WITHERS, CROUP, place), BACK, 0 };
}

void
hs_grow_spines(hs_pen_t pen, const hs_layer_t *layer)
{
    float count = hs_layer_value(layer, "count"), taper = hs_layer_value(layer, "taper");
    for (int i = 0; hs_grown(count, i) > 0; i++) {
        float place = place_in_row(i, count);
        /* Uniform, graduated and alternating. */
        float forms[] = { 1, 0.45F + 0.55F * hs_hump(place, 0.4F, 0.7F), i % 2 == 0 ? 1 : 0.55F };
        float height = hs_mix(2.5F, 8, hs_layer_value(layer, "length")) * hs_grown(count, i) *
                       forms[hs_layer_category(layer, "form")] * (1 - 0.5F * taper * place);
        hs_pen_spike(&pen, on_back(place), (hs_point_t){ -0.2F * height, height, 0 },
                     0.85F * hs_layer_value(layer, "girth"));
    }
}

/* Skin between two rays, whose edge sags to the share `hem` of their length. */
static void
stretch_skin(const hs_pen_t *pen, const hs_horn_t *ray, const hs_horn_t *next, float hem)
{
    hs_point_t sag = hs_scaled(hs_moved(hs_horn_at(ray, hem), hs_horn_at(next, hem), 1), 0.5F);
    hs_pen_triangle(pen, ray->root, hs_horn_at(ray, 0.92F), sag, 0);
    hs_pen_triangle(pen, next->root, hs_horn_at(next, 0.92F), sag, 0);
    hs_pen_triangle(pen, ray->root, next->root, sag, 0);
}

void
hs_grow_sail(hs_pen_t pen, const hs_layer_t *layer)
{
    enum { TALL, LOW, SCALLOPED };
    int form = hs_layer_category(layer, "form");
    float count = hs_layer_value(layer, "count"), curve = hs_layer_value(layer, "curve");
    float height = hs_mix(5, 13, hs_layer_value(layer, "length")) * (form == LOW ? 0.55F : 1);
    bool bare = hs_layer_copies(layer, "back_sail_colour", "Bon") == 2;
    hs_pen_t skin = pen;
    skin.clearness = 1 - hs_layer_value(layer, "opacity");
    pen.base = pen.tip;
    hs_horn_t last = { 0 };
    for (int i = 0; hs_grown(count, i) > 0; i++) {
        float place = place_in_row(i, count), arch = 4 * place * (1 - place);
        float own = height * hs_grown(count, i) * hs_mix(1, arch, 0.3F + 0.4F * curve);
        hs_horn_t ray = { on_back(place * hs_layer_value(layer, "coverage")),
                          { -0.3F * place * own, own, 0 },
                          .radius = 0.22F };
        hs_pen_horn(&pen, &ray);
        if (i > 0 && !bare) {
            stretch_skin(&skin, &last, &ray, form == SCALLOPED ? 0.65F : 0.92F);
        }
        last = ray;
    }
}

void
hs_grow_crystals(hs_pen_t pen, const hs_layer_t *layer)
{
    uint32_t seed = hs_layer_seed(layer, "seed");
    float count = hs_layer_value(layer, "count");
    float splay = hs_mix(0.3F, 0.8F, hs_layer_value(layer, "spread"));
    pen.clearness = 0.25F;
    for (int i = 0; hs_grown(count, i) > 0; i++) {
        float size = hs_mix(3, 8, hs_layer_value(layer, "size")) * hs_grown(count, i);
        int prisms = 5 + (int) lroundf(2 * hs_jitter(seed, i));
        for (int prism = 0; prism < prisms; prism++) {
            float angle = 2.4F * (float) (prism + i), lean = prism > 0 ? splay : 0;
            float length = size * (prism > 0 ? 0.7F + 0.2F * hs_jitter(~seed, 8 * i + prism) : 1);
            hs_point_t direction =
                hs_unit((hs_point_t){ lean * cosf(angle), 1, lean * sinf(angle) });
            hs_pen_horn(&pen,
                        &(hs_horn_t){ on_back(place_in_row(i, count)), hs_scaled(direction, length),
                                      .radius = 0.3F + 0.08F * length, .bluntness = 1 });
        }
    }
}

/* Hangs from `top`, and stands off the flank at its lower edge. */
static void
hang_plate(const hs_pen_t *pen, const hs_layer_t *layer, hs_point_t top, float width, float drop)
{
    enum { SMOOTH, RIDGED, SPIKED };
    hs_point_t down = { 0, -drop, 0.9F }, along = { width / 2, 0, 0 };
    const float edges[] = { 0, 0.72F, 1 };
    for (int band = 0; band < 2; band++) {
        hs_point_t upper = hs_moved(top, down, edges[band]);
        hs_point_t lower = hs_moved(top, down, edges[band + 1]);
        hs_pen_t shaded = *pen;
        shaded.tip = hs_tint_mix(pen->tip, hs_hex(0), 0.2F);
        hs_pen_quad(&shaded,
                    (hs_point_t[]){ hs_moved(upper, along, -1), hs_moved(upper, along, 1),
                                    hs_moved(lower, along, 1), hs_moved(lower, along, -1) },
                    (float) band);
    }
    hs_pen_t trim = *pen;
    trim.base = pen->tip;
    if (hs_layer_category(layer, "form") == RIDGED) {
        hs_pen_horn(&trim, &(hs_horn_t){ top, down, .radius = 0.5F, .bluntness = 1 });
    } else if (hs_layer_category(layer, "form") == SPIKED) {
        float length = hs_mix(1.5F, 3.5F, hs_layer_value(layer, "spikiness"));
        hs_pen_spike(&trim, hs_moved(top, down, 0.5F),
                     hs_scaled((hs_point_t){ -0.5F, 0.4F, 0.8F }, length), 0.6F);
    }
}

void
hs_grow_plates(hs_pen_t pen, const hs_layer_t *layer)
{
    static const float HIP_AND_SHOULDER[] = { 11.6F, 25.3F };
    float count = hs_layer_value(layer, "count"), size = hs_layer_value(layer, "size");
    float drop = hs_mix(2, 3, size);
    float step = drop * hs_mix(0.85F, 0.6F, hs_layer_value(layer, "overlap"));
    for (int i = 0; hs_grown(count, i) > 0; i++) {
        float width = hs_mix(4.5F, 8, size) * (1 - 0.08F * (float) i) * hs_grown(count, i);
        HS_FOR_EACH_OF (const float, x, HIP_AND_SHOULDER, 2) {
            hang_plate(&pen, layer, (hs_point_t){ *x, BACK - step * (float) i, FLANK + 0.1F },
                       width, drop);
        }
    }
}

void
hs_grow_ear_fin(hs_pen_t pen, const hs_layer_t *layer)
{
    enum { BLADE, FAN, FRILL };
    int form = hs_layer_category(layer, "form");
    float count = hs_layer_value(layer, "rays"), size = hs_layer_value(layer, "size");
    float opening =
        hs_mix(0.8F, 1.6F, hs_layer_value(layer, "spread")) * (form == BLADE ? 0.45F : 1);
    hs_horn_t last = { 0 };
    for (int i = 0; hs_grown(count, i) > 0; i++) {
        float place = place_in_row(i, count), rise = 0.2F + opening * (0.5F - place);
        float length = hs_mix(3.5F, 7.5F, size) * (form == BLADE ? 1.2F - 0.5F * place : 1);
        hs_horn_t ray = { { -2.4F, 1.6F, 3 },
                          hs_scaled((hs_point_t){ -cosf(rise), sinf(rise), 0.45F },
                                    length * hs_grown(count, i)),
                          .radius = 0.35F };
        hs_pen_horn(&pen, &ray);
        if (i > 0) {
            stretch_skin(&pen, &last, &ray, form == FRILL ? 0.6F : 0.92F);
        }
        last = ray;
    }
}

void
hs_grow_cheek_spikes(hs_pen_t pen, const hs_layer_t *layer)
{
    float count = hs_layer_value(layer, "count");
    for (int i = 0; hs_grown(count, i) > 0; i++) {
        float length = hs_mix(2.5F, 6, hs_layer_value(layer, "length")) * hs_grown(count, i) *
                       (1 - 0.18F * (float) i);
        hs_pen_spike(&pen, (hs_point_t){ -2.5F + 1.5F * (float) i, -1.2F, 2.8F },
                     hs_scaled((hs_point_t){ -0.4F, -0.2F, 0.9F }, length),
                     0.65F * hs_layer_value(layer, "girth"));
    }
}

/* Its right half. */
void
hs_grow_brow_ridge(hs_pen_t pen, const hs_layer_t *layer)
{
    enum { PLAIN, NOTCHED, SPINED };
    int form = hs_layer_category(layer, "form");
    float height = hs_mix(0.7F, 1.4F, hs_layer_value(layer, "height"));
    float width = 3.4F * hs_layer_value(layer, "width");
    float bump = hs_mix(0.6F, 1.2F, hs_layer_value(layer, "bump"));
    hs_pen_t bar = pen;
    bar.tip = pen.base;
    pen.base = pen.tip;
    hs_pen_horn(
        &bar, &(hs_horn_t){ { 0.8F, 2.6F, 0 }, { 0, 0, width }, .radius = height, .bluntness = 1 });
    for (int i = 0; form != PLAIN && i < 2; i++) {
        hs_point_t root = { 0.8F, 2.4F + height, width * (0.25F + 0.5F * (float) i) };
        if (form == SPINED) {
            hs_pen_spike(&pen, root, (hs_point_t){ 0, 2 * bump, 0 }, 0.5F);
        } else {
            hs_pen_bead(&pen, root, 0.7F * bump);
        }
    }
}

/* The game's items are pictures that we lack, so each is a star of a colour that its pick gives. */
void
hs_grow_cutie_mark(hs_pen_t pen, const hs_layer_t *layer)
{
    enum { RAYS = 5 };
    static const char *const PICKS[] = { "pick_a", "pick_b", "pick_c" };
    int count = 1 + hs_layer_category(layer, "count");
    bool ring = count == 3 && hs_layer_category(layer, "triangle") == 1;
    float size = hs_layer_value(layer, "scale") * (count == 1 ? 2.2F : 1.4F);
    float tilt = hs_layer_value(layer, "tilt"), turn = 2 * (float) G_PI;
    pen.base_glows = hs_layer_has(layer, "light");
    for (int i = 0; i < MIN(count, 3); i++) {
        float bearing = tilt + (ring ? turn * (0.25F + (float) i / 3) : 0);
        float out = size * (ring ? 1.1F : 0.85F * (float) (2 * i + 1 - count));
        hs_point_t middle = { 12.5F + out * cosf(bearing), 16.5F + out * sinf(bearing),
                              FLANK + 0.05F };
        pen.base = hs_hsl(360 * hs_layer_value(layer, PICKS[i]), 0.85F, 0.6F);
        for (int ray = 0; ray < RAYS; ray++) {
            float angle = tilt + turn * (float) ray / RAYS;
            hs_point_t point = { sinf(angle), cosf(angle), 0 }, base = { point.y, -point.x, 0 };
            hs_pen_triangle(&pen, hs_moved(middle, point, size),
                            hs_moved(middle, base, 0.35F * size),
                            hs_moved(middle, base, -0.35F * size), 0);
        }
    }
}
