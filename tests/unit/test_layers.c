/* Each mask and op against the game's formulas. Layers are written in YAML, for its brevity. */
#include "core/catalogue/gene_build.h"
#include "core/layers/brush.h"
#include "core/layers/space.h"
#include "tests/support/coats.h"

typedef struct {
    hs_mesh_t mesh;
    hs_canvas_t canvas;
} easel_t;

enum { SEED = 7 };

static int
setup(void **state)
{
    easel_t *easel = *state = g_new(easel_t, 1);
    hs_mesh_init(&easel->mesh);
    return 0;
}

static int
teardown(void **state)
{
    g_free(*state);
    return 0;
}

static hs_canvas_t *
coat_of(void **state, hs_pigment_t pigment)
{
    easel_t *easel = *state;
    hs_canvas_reset(&easel->canvas, &easel->mesh, HS_NUM_TEXELS);
    for (size_t i = 0; i < HS_NUM_TEXELS; i++) {
        easel->canvas.pigments[i] = pigment;
    }
    return &easel->canvas;
}

static hs_canvas_t *
painted_coat(void **state, hs_paint_t paint)
{
    hs_canvas_t *canvas = coat_of(state, (hs_pigment_t){ .red = 1, .black = 1 });
    canvas->resolved = true;
    for (size_t i = 0; i < HS_NUM_TEXELS; i++) {
        canvas->paints[i] = paint;
    }
    return canvas;
}

/* On a heterozygote whose copy has the seed $s, the dial $d at a quarter, and $leg. The gene is
 * magical if the canvas is resolved. */
static hs_canvas_t *
paint(hs_canvas_t *canvas, const char *layers)
{
    g_autoptr(hs_gene_t) gene = hs_gene_new("demo.moss", NULL);
    gene->phase = canvas->resolved ? HS_MAGICAL : HS_NATURAL;
    hs_gene_add_value(gene, "s", 0, 1)->kind = HS_VALUE_SEED;
    hs_gene_add_value(gene, "d", 2, 6);
    hs_gene_add_value(gene, "leg", 0, 1)->per_leg = true;
    gene->dial = 1;
    hs_knobs_t knobs;
    hs_knobs_of_values(&knobs, gene);
    g_autoptr(GError) error = NULL;
    g_autoptr(hs_node_t) list = hs_node_parse(layers, "layers", HS_YAML, &error);
    assert_no_error(error);
    hs_outcome_t outcome = { 0 };
    hs_recipe_read(&(hs_layer_reader_t){ gene, &knobs, &error }, list, false, &outcome);
    assert_no_error(error);
    g_autofree hs_gene_copy_t *copy = g_malloc0(sizeof *copy + 3 * sizeof(hs_copy_value_t));
    copy->values[0].seed = SEED;
    copy->values[1].numbers[0] = 3;
    copy->values[2] = (hs_copy_value_t){ { 0.1, 0.2, 0.3, 0.4 } };
    hs_horse_t horse = { .pairs = { hs_pair(0, 1) } };
    hs_paint_recipe(canvas, &(hs_layer_t){ NULL, &horse, gene, &outcome, .copy = copy });
    hs_recipe_free(outcome.recipe);
    return canvas;
}

/* The canvas's field is left holding the layer's coverage. */
static hs_canvas_t *
cover(hs_canvas_t *canvas, const char *masks)
{
    g_autofree char *layers = g_strdup_printf("[{masks: [%s], op: {type: %s}}]", masks,
                                              canvas->resolved ? "TINT" : "RESTRICT");
    return paint(canvas, layers);
}

#define BLACK coat_of(state, (hs_pigment_t){ .red = 1, .black = 1 })
#define GREY painted_coat(state, (hs_paint_t){ 40, 40, 40, 255, 0 })
#define COVER(masks) cover(BLACK, masks)

/* `t` is each texel in turn, and `x`, `y` and `z` its place. */
#define EACH_TEXEL(on, statement)                                                                  \
    do {                                                                                           \
        const hs_canvas_t *canvas = (on);                                                          \
        for (size_t i = 0; i < HS_NUM_TEXELS; i++) {                                               \
            const hs_texel_t *t = &canvas->texels[i];                                              \
            G_GNUC_UNUSED const double x = t->at.x, y = t->at.y, z = t->at.z;                      \
            statement;                                                                             \
        }                                                                                          \
    } while (0)
/* A NaN is not checked. */
#define EXPECT(on, formula) EACH_TEXEL(on, expect(canvas->field[i], formula, __LINE__))
#define EXPECT_RED(on, formula) EACH_TEXEL(on, assert_near(canvas->paints[i].red, formula, 0.6))

static void
expect(double coverage, double formula, int line)
{
    if (!isnan(formula)) {
        hs_assert_near(coverage, formula, 0.003, "the coverage", __FILE__, line);
    }
}

static double
clamp(double t)
{
    return CLAMP(t, 0, 1);
}

static double
step(double a, double b, double t)
{
    double u = clamp((t - a) / (b - a));
    return 3 * u * u - 2 * u * u * u;
}

static double
edge(double a, double softness, double d)
{
    return 1 - step(a, a + softness, d);
}

static double
band(double from, double to, double softness, double t)
{
    return step(from - softness, from, t) * edge(to, softness, t);
}

static double
frac(double t)
{
    return t - floor(t);
}

static double
noise(uint32_t field, double x, double y, double z)
{
    return hs_field(SEED, field, (hs_point_t){ (float) x, (float) y, (float) z });
}

static hs_solid_cell_t
cell(double x, double y, double z)
{
    return hs_solid_cell(SEED, (hs_point_t){ (float) x, (float) y, (float) z });
}

static double
mean_coverage(const hs_canvas_t *covered)
{
    double sum = 0;
    EACH_TEXEL(covered, sum += canvas->field[i]);
    return sum / HS_NUM_TEXELS;
}

static void
test_all_and_parts(void **state)
{
    EXPECT(COVER(""), 1);
    EXPECT(COVER("{type: ALL, invert: true}"), 0);
    EXPECT(COVER("{type: PARTS}"), 0);
    EXPECT(COVER("{type: PARTS, parts: BARREL}"), t->part == HS_BODY || t->part == HS_NECK);
    EXPECT(COVER("{type: PARTS, parts: POINTS, invert: true}"), t->part <= HS_HEAD);
    EXPECT(COVER("{type: PARTS, parts: [LEFT_EAR, RIGHT_HIND_LEG]}"),
           (t->part == HS_EAR && z < 0) || (t->part == HS_LEG && z > 0 && x < 20));
}

#define LEVEL(c, more) "{type: NOISE, low: " #c ", high: " #c ", " more "}"

static void
test_masks_combine_in_order_and_only_the_first_confines_to_its_parts(void **state)
{
    EXPECT(COVER(LEVEL(0.6, "") "," LEVEL(0.5, "")), 0.3);
    EXPECT(COVER(LEVEL(0.6, "") "," LEVEL(0.5, "combine: MIN")), 0.5);
    EXPECT(COVER(LEVEL(0.6, "") "," LEVEL(0.5, "combine: ADD")), 1);
    EXPECT(COVER(LEVEL(0.6, "") "," LEVEL(0.5, "combine: SUBTRACT")), 0.1);
    EXPECT(COVER(LEVEL(0, "") "," LEVEL(0.5, "combine: MAX")), 0.5);
    EXPECT(COVER(LEVEL(0.6, "parts: TAIL, invert: true")), t->part == HS_TAIL ? 0.4 : 0);
    EXPECT(COVER(LEVEL(0.6, "") "," LEVEL(0.5, "parts: TAIL")), t->part == HS_TAIL ? 0.3 : 0.6);
}

static void
test_numbers_come_from_the_copy_the_leg_and_the_dose(void **state)
{
    EXPECT(COVER(LEVEL($leg, "")), t->part == HS_LEG ? 0.1 + 0.1 * (z > 0) + 0.2 * (x < 20) : 0.1);
    EXPECT(COVER("{type: NOISE, low: 0.7, high: {perDose: [0, 0.7, 1]}}"), 0.7);
    EXPECT(COVER("{type: NOISE, seed: $s, scale: $d}"), noise(0, x / 3, y / 3, z / 3));
}

static void
test_axis_in_each_space(void **state)
{
    EXPECT(COVER("{type: AXIS, from: 0.3, to: 0.6}"), band(0.3, 0.6, 0.15, t->fy));
    EXPECT(COVER("{type: AXIS, axis: X, space: body, to: 0.5}"), band(0, 0.5, 0.15, x / 41.03));
    EXPECT(COVER("{type: AXIS, axis: Z, space: body, to: 0.5}"), band(0, 0.5, 0.15, (z + 5) / 10));
    EXPECT(COVER("{type: AXIS, space: units, from: 9, to: 14, softness: 2}"), band(9, 14, 2, y));
    EXPECT(COVER("{type: AXIS, parts: NECK, axis: X, space: local, to: 0.4}"),
           (t->part == HS_NECK) *
               band(0, 0.4, 0.15, 0.5 + ((x - 28.165) * sqrt(0.75) - (y - 20.74) / 2) / 7));
}

static void
test_centerline_normal_and_edge(void **state)
{
    EXPECT(COVER("{type: CENTERLINE, offset: 2}"), edge(1, 0.35, fabs(z - 2)));
    EXPECT(COVER("{type: NORMAL}"), t->side == HS_FACE_TOP      ? 1
                                    : t->side == HS_FACE_BOTTOM ? 0
                                                                : 0.5);
    EXPECT(COVER("{type: NORMAL, axis: Z, from: 1}"), t->side == HS_FACE_RIGHT);
    EXPECT(COVER("{type: NORMAL, round: 1, from: 0}"),
           t->part == HS_BODY
               ? clamp((2 * t->fy - 1) / hypot(hypot(2.0 * t->fx - 1, 2.0 * t->fy - 1), z / 5))
               : NAN);
    EXPECT(COVER("{type: EDGE}"),
           t->part == HS_BODY && t->side == HS_FACE_LEFT
               ? edge(0.6, 0.25, fmin(11 - fabs(x - 18.46), 5 - fabs(y - 15.99)))
               : NAN);
}

static void
test_a_choice_takes_the_whole_horse_for_one_option(void **state)
{
    double whole[3];
    whole[0] = mean_coverage(COVER("{type: CHOICE, seed: $s, options: 3}"));
    whole[1] = mean_coverage(COVER("{type: CHOICE, seed: $s, options: 3, is: 1}"));
    whole[2] = mean_coverage(COVER("{type: CHOICE, seed: $s, options: 3, is: 2}"));
    assert_true(whole[0] + whole[1] + whole[2] == 1 && whole[0] * whole[1] == 0);
    EXPECT(COVER("{type: CHOICE, seed: $s, options: 3, is: -1}"), whole[2]);
    EXPECT(COVER("{type: CHOICE, seed: $s, options: 3, is: 4}"), whole[1]);
}

static double
two_octaves(double x, double y, double z)
{
    return clamp(0.5 +
                 (noise(0, x, y, z) - 0.5 + (noise(1, 2.13 * x, 2.13 * y, 2.13 * z) - 0.5) / 2) /
                     sqrt(1.25));
}

static void
test_noise_patches_and_fractal_share_one_field(void **state)
{
    EXPECT(COVER("{type: NOISE, seed: $s, high: 1.7}"), clamp(1.7 * noise(0, x / 8, y / 8, z / 8)));
    EXPECT(COVER("{type: PATCHES, seed: $s}"), step(0.38, 0.62, noise(0, x / 6, y / 6, z / 6)));
    EXPECT(COVER("{type: FRACTAL, seed: $s, octaves: 0}"),
           step(0.38, 0.62, noise(0, x / 6, y / 6, z / 6)));
    EXPECT(COVER("{type: FRACTAL, seed: $s, octaves: 1.6}"),
           step(0.38, 0.62, two_octaves(x / 6, y / 6, z / 6)));
    EXPECT(COVER("{type: FRACTAL, seed: $s, octaves: 2, shape: ridged}"),
           step(0.38, 0.62, 1 - fabs(2 * two_octaves(x / 6, y / 6, z / 6) - 1)));
}

static double
stroke(double x, double y, double z)
{
    double wander = (noise(1, x / 12, y / 12, z / 12) - 0.5) * 0.35 * 3;
    double a = x / 12, b = (y + wander) / 3, c = (z + wander) / 3, n = noise(0, a, b, c);
    double slope = 4 * hypot(hypot(noise(0, a + 0.25, b, c) - n, noise(0, a, b + 0.25, c) - n),
                             noise(0, a, b, c + 0.25) - n);
    return slope > 0.2 ? edge(0.4, 1, 3 * fabs(n - 0.5) / slope) : NAN;
}

static double
stripe(double x, double y, double z)
{
    double phase = (x + 0.35 * fabs(z) + 2 * (noise(0, x / 9, y / 9, z / 9) - 0.5)) / 3;
    double width = 0.45 * (0.75 + 0.5 * noise(1, 0.26 * x, 0.26 * y, 0.26 * z));
    return 1 - step(width - 0.1, width + 0.1, fabs(2 * frac(phase) - 1));
}

static void
test_strokes_and_stripes(void **state)
{
    EXPECT(COVER("{type: STROKES, seed: $s, softness: 1}"), stroke(x, y, z));
    EXPECT(COVER("{type: STRIPES, seed: $s}"), stripe(x, y, z));
}

/* One centre to the cube, so balls that are too small to meet fill their volume's share of it. */
static void
test_marks_cover_what_balls_on_a_solid_lattice_would(void **state)
{
    const double ball = 4 * G_PI / 3 * pow(0.225, 3);
    assert_near(
        mean_coverage(COVER("{type: SPOTS, spacing: 0.4, radius: 0.09, vary: 0, softness: 0}")),
        ball, 0.008);
    assert_near(mean_coverage(
                    COVER("{type: SPECKLE, spacing: 0.3, size: 0.225, density: 0.5, softness: 0}")),
                ball / 2, 0.006);
}

static double
spot(hs_solid_cell_t c, bool heart)
{
    double angle = atan2((double) c.offset.y, c.offset.x), sine = sin(angle);
    double shape = heart ? (2 - 2 * sine + sine * sqrt(fabs(cos(angle))) / (sine + 1.4)) / 2.4 : 1;
    return edge(0.9 * (0.5 + c.lot) * shape, 0.25, 4 * c.distances[0]);
}

static double
ring(hs_solid_cell_t c)
{
    double turn = atan2((double) c.offset.y, c.offset.z) / (2 * G_PI);
    return (frac(turn + 0.5 - c.turn) <= 0.7) *
           edge(0.3, 0.2, fabs(6 * c.distances[0] - 2 * (0.6 + 0.8 * c.lot)));
}

static void
test_spots_rings_and_speckle(void **state)
{
    hs_solid_cell_t c;
    EXPECT(COVER("{type: SPOTS, seed: $s, chance: 0.6}"),
           (c = cell(x / 4, y / 4, z / 4), (c.pick < 0.6) * spot(c, false)));
    EXPECT(COVER("{type: SPOTS, seed: $s, shape: heart, mirror: true, stretch: 2, axis: Y}"),
           spot(cell(x / 4, y / 8, fabs(z) / 4), true));
    EXPECT(COVER("{type: SPOTS, seed: $s, arc: 0.5, axis: Z}"),
           (c = cell(x / 4, y / 4, z / 4), (c.offset.y < 0) * spot(c, false)));
    EXPECT(COVER("{type: SPOTS, seed: $s, vary: 0, offsetX: 1}"),
           (c = cell(x / 4, y / 4, z / 4),
            edge(0.9, 0.25, 4 * hypot(hypot(c.offset.x - 0.25, c.offset.y), c.offset.z))));
    EXPECT(COVER("{type: RINGS, seed: $s, arc: 0.7}"), ring(cell(x / 6, y / 6, z / 6)));
    EXPECT(COVER("{type: SPECKLE, seed: $s, spacing: 2, clumping: 1, clumpScale: 8}"),
           (c = cell(x / 2, y / 2, z / 2),
            (c.pick < noise(1, x / 8, y / 8, z / 8)) * edge(0.45, 0.135, c.distances[0])));
}

static hs_solid_cell_t
warped(double x, double y, double z, double warp)
{
    double n = noise(1, x / 3, y / 3, z / 3), m = noise(2, x / 3, y / 3, z / 3);
    return cell(x + warp * (n - 0.5), y + warp * (m - 0.5), z + warp * (n - m));
}

static void
test_crackle_and_dapples(void **state)
{
    hs_solid_cell_t c;
    EXPECT(COVER("{type: CRACKLE, seed: $s, softness: 1, vertexWeight: 0.5}"),
           (c = warped(x / 5, y / 5, z / 5, 0.35),
            step(0.25, 1.25, 2.5 * ((c.distances[1] + c.distances[2]) / 2 - c.distances[0]))));
    EXPECT(COVER("{type: CRACKLE, seed: $s, measure: centroid, gap: 4, softness: 1}"),
           step(2, 3, 5 * warped(x / 5, y / 5, z / 5, 0.35).distances[0] / 0.9));
    EXPECT(COVER("{type: DAPPLES, seed: $s}"),
           1 - step(0.35, 0.78, warped(x / 3.5, y / 3.5, z / 3.5, 0.45).distances[0] / 0.9));
}

static void
test_waves_of_each_shape_and_in_lanes(void **state)
{
    EXPECT(COVER("{type: WAVES}"), band(0, 1, 0.15, t->fy - sin(2 * G_PI * x / 8) / 2));
    EXPECT(COVER("{type: WAVES, shape: triangle}"),
           band(0, 1, 0.15, t->fy - asin(sin(2 * G_PI * x / 8)) / G_PI));
    EXPECT(COVER("{type: WAVES, shape: saw, wavelength: 100}"),
           band(0, 1, 0.15, t->fy - (x / 100 - 0.5)));
    EXPECT(COVER("{type: WAVES, space: units, spacing: 4, from: -0.5, to: 0.5}"),
           band(-0.5, 0.5, 0.15, remainder(y - sin(2 * G_PI * x / 8) / 2, 4)));
}

#define GOO "{type: GOO, space: units, from: 18, to: 20, vary: 0, wobble: 0, "

static void
test_goo_is_a_band_with_drips_and_sags(void **state)
{
    EXPECT(COVER(GOO "chance: -1, sag: 0}"), edge(0, 0.1, fmax(18 - y, y - 20)));
    /* Well below the band only the tips are left: discs of 0.8 * 1.5 at each half spacing. */
    EXPECT(COVER(GOO "chance: 1, sag: 0}"),
           t->side == HS_FACE_LEFT && y < 15
               ? edge(0, 0.1, hypot(remainder(x - 2, 4), y - 15) - 1.2)
               : NAN);
    EXPECT(COVER(GOO "chance: -1, sag: 1}"),
           t->side == HS_FACE_LEFT && hypot(remainder(x, 4), y - 18.49) < 1.2 ? 0 : NAN);
}

static void
test_fan_and_spiral(void **state)
{
    double f, r;
    EXPECT(COVER("{type: FAN, twist: 3, inner: 2, outer: 9}"),
           (r = hypot(x - 20.515, y - 16.875),
            f = frac((atan2(y - 16.875, x - 20.515) + 3 * r * G_PI / 180) / 2),
            (r >= 2 && r <= 9) * fmax(band(0, 0.5, 0.075, f), band(0, 0.5, 0.075, f - 1))));
    EXPECT(COVER("{type: SPIRAL, seed: $s, parts: BODY, offset: 0.25}"),
           (r = hypot(x - 23.96, y - 15.99),
            f = frac(atan2(y - 15.99, x - 23.96) / (2 * G_PI) + hs_hashed_share(SEED)),
            (t->part == HS_BODY && r <= 4) * edge(0.25, 0.2, fabs(remainder(r - 2 * f, 2)))));
}

/* Outside the rectangle from (u0, v0) to (u1, v1). */
static double
outside(double u, double v, double u0, double v0, double u1, double v1)
{
    return hypot(u - CLAMP(u, u0, u1), v - CLAMP(v, v0, v1));
}

static void
test_paths_are_stroked_filled_curved_and_dialled(void **state)
{
    EXPECT(COVER("{type: PATH}"), 0);
    EXPECT(COVER("{type: PATH, plane: top, points: [0, 0.7, 0.5, 0.7]}"),
           edge(0.5, 0.25, outside(x, z, 0, 2, 20.515, 2)));
    EXPECT(COVER("{type: PATH, space: units, fill: true, points: [9, 12, 15, 12, 15, 16, 9, 16]}"),
           edge(0, 0.25, outside(x, y, 9, 12, 15, 16)));
    EXPECT(COVER("{type: PATH, space: units, points: [9, 20, 25, 20], pointsMin: [9, 12, 13, 12]}"),
           edge(0.5, 0.25, outside(x, y, 9, 14, 16, 14)));
    /* Half way between two corners of a square, the spline bulges by an eighth of a side. */
    EXPECT(COVER("{type: PATH, space: units, fill: true, curve: true, softness: 0,"
                 " points: [12, 4, 20, 4, 20, 12, 12, 12]}"),
           fabs(x - 16) < 0.5 && y > 11 ? y < 13 : NAN);
}

#define SVG "{type: SVG, space: units, originU: 10, originV: 12, sizeU: 16, sizeV: 8, "
/* One of the drawing's steps is a unit, from (10, 12). */
#define PLAIN_SVG SVG "viewBox: 0 0 16 8, flipY: false, "
#define STROKED_SVG PLAIN_SVG "fill: false, width: 2, "

static void
test_an_svg_is_fitted_flipped_and_filled(void **state)
{
    EXPECT(COVER(SVG "d: M0 0H1V1H0Z}"), edge(0, 0.25, outside(x, y, 14, 12, 22, 20)));
    EXPECT(COVER(SVG "d: M0 0H1V1H0Z, fit: slice}"), edge(0, 0.25, outside(x, y, 10, 8, 26, 24)));
    EXPECT(COVER(SVG "d: m0 0h2v1h-2, viewBox: 0 0 4 2, fit: none}"),
           edge(0, 0.25, outside(x, y, 10, 16, 18, 20)));
    EXPECT(COVER(PLAIN_SVG "d: M0 0H1V2H0Z, transform: translate(8 1) rotate(90) scale(2)}"),
           edge(0, 0.25, outside(x, y, 14, 13, 18, 15)));
    EXPECT(COVER(PLAIN_SVG "d: M0 0H8V8H0ZM2 2H6V6H2Z}"),
           edge(0, 0.25, outside(x, y, 10, 12, 18, 20)));
    EXPECT(COVER(PLAIN_SVG "d: M0 0H8V8H0ZM2 2H6V6H2Z, fillRule: evenodd}"),
           hypot(x - 14, y - 16) < 1.5 ? 0 : NAN);
}

/* 1 well inside a boundary, 0 well outside it, and NaN where flattening could tell. */
static double
clearly(double inside)
{
    return fabs(inside) < 0.1 ? NAN : inside > 0;
}

static void
test_an_svgs_curves_and_arcs(void **state)
{
    EXPECT(COVER(PLAIN_SVG "softness: 0, d: M5 4A3 3 0 1 1 8 7L8 4Z}"),
           clearly(fmin(3 - hypot(x - 18, y - 16), fmax(x - 18, 16 - y))));
    /* Both curves are the parabola v = 2u - u * u / 4. */
    EXPECT(COVER(PLAIN_SVG "softness: 0, d: M0 0Q2 4 4 4T8 0}"),
           clearly(fmin(y - 12, 16 - (x - 14) * (x - 14) / 4 - y)));
    EXPECT(COVER(PLAIN_SVG "softness: 0, d: M0 0C1.333 2.667 2.667 4 4 4S6.667 2.667 8 0}"),
           clearly(fmin(y - 12, 16 - (x - 14) * (x - 14) / 4 - y)));
}

static void
test_an_svgs_caps_joins_and_dashes(void **state)
{
    EXPECT(COVER(STROKED_SVG "d: M2 4H10, cap: round}"),
           edge(1, 0.25, outside(x, y, 12, 16, 20, 16)));
    EXPECT(COVER(STROKED_SVG "d: M2 4H10, softness: 0}"),
           clearly(fmin(4 - fabs(x - 16), 1 - fabs(y - 16))));
    EXPECT(COVER(STROKED_SVG "d: M2 4H10, softness: 0, cap: square}"),
           clearly(fmin(5 - fabs(x - 16), 1 - fabs(y - 16))));
    EXPECT(COVER(STROKED_SVG "d: M2 2H6V6H2Z}"),
           edge(1, 0.25, fabs(fmax(fabs(x - 14), fabs(y - 16)) - 2)));
    EXPECT(COVER(STROKED_SVG "d: M2 2H6V6H2Z, miterLimit: 1.4}"),
           x > 16 && y > 18 ? edge(1, 0.25, hypot(x - 16, y - 18)) : NAN);
    EXPECT(COVER(STROKED_SVG "d: M0 4H16, dash: 2, gap: 1, dashOffset: 1}"),
           x > 10 && x < 26 && fabs(y - 16) < 1 ? fmod(x - 9, 3) <= 2 : NAN);
}

static void
test_pigment_and_luma_read_the_coat(void **state)
{
    const hs_pigment_t brown = { .red = 0.6F, .black = 0.2F };
    EXPECT(cover(coat_of(state, brown), "{type: PIGMENT}"), step(0.5, 1, 0.55 * 0.6 + 0.95 * 0.2));
    EXPECT(cover(coat_of(state, brown), "{type: PIGMENT, channel: total, from: 0}"),
           step(0, 1, 0.4));
    EXPECT(cover(coat_of(state, brown), "{type: PIGMENT, channel: black, from: 0}"),
           step(0, 1, 0.2));
    EXPECT(cover(coat_of(state, (hs_pigment_t){ .red = 1, .black = 1, .white = 1 }),
                 "{type: PIGMENT, from: 0}"),
           0);
    const double light = 0.2126 * 0.8 + 0.7152 * 0.4 + 0.0722 * 0.2;
    const char *channels[] = { "red", "green", "blue", "light", "dark", "white", "saturation" };
    const double readings[] = { 0.8, 0.4, 0.2, light, 1 - light, 0.2, 0.75 };
    for (size_t c = 0; c < G_N_ELEMENTS(channels); c++) {
        g_autofree char *mask = g_strdup_printf("{type: LUMA, from: 0, channel: %s}", channels[c]);
        EXPECT(cover(painted_coat(state, (hs_paint_t){ 204, 102, 51, 255, 0 }), mask),
               step(0, 1, readings[c]));
    }
}

#define WHITE_BAND                                                                                 \
    paint(BLACK, "[{masks: [{type: AXIS, space: units, from: 15, to: 16, softness: 0}],"           \
                 " op: {type: WHITEN}}]")

static void
test_spread_grows_a_selection_away_from_its_side(void **state)
{
    EXPECT(cover(WHITE_BAND, "{type: PIGMENT, invert: true, spread: 2.1}"),
           t->part == HS_BODY && t->side == HS_FACE_LEFT ? y > 13 && y < 18 : NAN);
    EXPECT(cover(WHITE_BAND, "{type: PIGMENT, invert: true, spread: 2.1, spreadFrom: above}"),
           t->part == HS_BODY && t->side == HS_FACE_LEFT ? y > 13 && y < 16 : NAN);
}

#define OP(fields) "[{op: {type: " fields "}}]"
#define HALF(fields) "[{masks: [" LEVEL(0.5, "") "], op: {type: " fields "}}]"

static void
expect_paint(const hs_canvas_t *canvas, double red, double green, double blue, double opacity)
{
    assert_near(canvas->paints[0].red, red, 0.6);
    assert_near(canvas->paints[0].green, green, 0.6);
    assert_near(canvas->paints[0].blue, blue, 0.6);
    assert_near(canvas->paints[0].opacity, opacity, 0.6);
}

static void
test_toward_tint_flat_and_invert(void **state)
{
    expect_paint(paint(GREY, HALF("TOWARD, color: f00028, strength: 50")), 90, 30, 40, 255);
    expect_paint(paint(GREY, OP("TOWARD, hue: 480, saturation: 1, lightness: 0.5")), 0, 255, 0,
                 255);
    /* Natural white is pulled from 255, and its opacity by the coverage alone. */
    expect_paint(paint(painted_coat(state, (hs_paint_t){ 0 }),
                       HALF("TOWARD, color: '000000', strength: 40")),
                 204, 204, 204, 127.5);
    expect_paint(paint(GREY, HALF("TINT, red: 100, green: -200, opacity: 0")), 167.5, -215, 40,
                 255);
    expect_paint(paint(GREY, HALF("FLAT, color: f00028, opacity: 20")), 140, 20, 40, 153);
    expect_paint(paint(GREY, OP("INVERT, amount: 80")), 180, 180, 180, 255);
}

#define TO_WHITE "{op: {type: TOWARD}}"

static void
test_layers_add_up_unless_over(void **state)
{
    EXPECT_RED(paint(GREY, "[" TO_WHITE ", {op: {type: TOWARD, color: '000000'}}]"), 215);
    EXPECT_RED(paint(GREY, "[" TO_WHITE ", {op: {type: TOWARD, color: '000000'}, over: true}]"), 0);
    EXPECT_RED(paint(GREY, "[" TO_WHITE ", {op: {type: TOWARD, strength: -100}}]"), 40);
    EXPECT_RED(paint(GREY, "[" TO_WHITE ", {op: {type: FLAT, color: '070707'}}]"), 7);
    EXPECT(paint(GREY, "[" TO_WHITE ", {masks: [{type: LUMA, channel: white}], op: {type: TINT}}]"),
           0);
}

static void
test_ramp_palette_and_regions(void **state)
{
    EXPECT_RED(paint(GREY, OP("RAMP, colors: ['000000', ff0000, '000000'], axis: Y")),
               255 * (1 - fabs(2.0 * t->fy - 1)));
    /* From yellow to green, red falls evenly. */
    EXPECT_RED(paint(GREY, OP("RAMP, hue: 60, saturation: 1, lightness: 0.5, from: 1, to: 0")),
               255 * t->fx);
    EXPECT_RED(paint(GREY, OP("RAMP, colors: ['000000', ff0000], axis: noise, seed: $s")),
               255 * noise(0, x / 5, y / 5, z / 5));
    EXPECT_RED(paint(GREY, OP("RAMP, colors: ['000000', ff0000], axis: cell, seed: $s")),
               255 * clamp(cell(x / 5, y / 5, z / 5).distances[0] / 0.9));
    EXPECT_RED(
        paint(GREY, OP("RAMP, colors: ['000000', ff0000], axis: cellId, seed: $s, scale: 4")),
        255 * cell(x / 4, y / 4, z / 4).pick);
    EXPECT_RED(
        paint(GREY, OP("PALETTE, colors: ['000000', '0a0000', '140000'], seed: $s, scale: 4")),
        10 * floor(3.0 * cell(x / 4, y / 4, z / 4).pick));
    EXPECT_RED(paint(GREY, OP("PALETTE, hue: 90, hueSpread: 30, saturation: 1, lightness: 0.5, "
                              "seed: $s, scale: 4")),
               255 * (1 - cell(x / 4, y / 4, z / 4).pick));
    EXPECT_RED(
        paint(GREY, OP("TOWARD, hue: 0, lightness: 0, regions: [{parts: HAIR, color: '640000'}]")),
        100 * hs_is_long_hair(t));
}

static void
expect_pigment(void **state, const char *layers, double red, double black)
{
    hs_pigment_t pigment = hs_thinned(
        paint(coat_of(state, (hs_pigment_t){ .red = 0.6F, .black = 0.8F }), layers)->pigments[0]);
    assert_near(pigment.red, red, 1e-5);
    assert_near(pigment.black, black, 1e-5);
}

static void
test_natural_ops_edit_the_pigment_one_after_another(void **state)
{
    expect_pigment(state, HALF("DILUTE, keepRed: 0, keepBlack: 0.5, blackTint: 0.5"), 0.5, 0.6);
    expect_pigment(state, HALF("RESTRICT, red: 1, black: -1"), 0.3, 1);
    expect_pigment(state, HALF("SET_PIGMENT, red: 1"), 0.8, 0.8);
    expect_pigment(state, HALF("WHITEN, amount: 0.5"), 0.6 * 0.2 * 0.75 / 0.4, 0.6);
    expect_pigment(state, "[{op: {type: WHITEN}}, {op: {type: SET_PIGMENT, black: 1}}]", 0, 1);
}

int
main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_all_and_parts),
        cmocka_unit_test(test_masks_combine_in_order_and_only_the_first_confines_to_its_parts),
        cmocka_unit_test(test_numbers_come_from_the_copy_the_leg_and_the_dose),
        cmocka_unit_test(test_axis_in_each_space),
        cmocka_unit_test(test_centerline_normal_and_edge),
        cmocka_unit_test(test_a_choice_takes_the_whole_horse_for_one_option),
        cmocka_unit_test(test_noise_patches_and_fractal_share_one_field),
        cmocka_unit_test(test_strokes_and_stripes),
        cmocka_unit_test(test_marks_cover_what_balls_on_a_solid_lattice_would),
        cmocka_unit_test(test_spots_rings_and_speckle),
        cmocka_unit_test(test_crackle_and_dapples),
        cmocka_unit_test(test_waves_of_each_shape_and_in_lanes),
        cmocka_unit_test(test_goo_is_a_band_with_drips_and_sags),
        cmocka_unit_test(test_fan_and_spiral),
        cmocka_unit_test(test_paths_are_stroked_filled_curved_and_dialled),
        cmocka_unit_test(test_an_svg_is_fitted_flipped_and_filled),
        cmocka_unit_test(test_an_svgs_curves_and_arcs),
        cmocka_unit_test(test_an_svgs_caps_joins_and_dashes),
        cmocka_unit_test(test_pigment_and_luma_read_the_coat),
        cmocka_unit_test(test_spread_grows_a_selection_away_from_its_side),
        cmocka_unit_test(test_toward_tint_flat_and_invert),
        cmocka_unit_test(test_layers_add_up_unless_over),
        cmocka_unit_test(test_ramp_palette_and_regions),
        cmocka_unit_test(test_natural_ops_edit_the_pigment_one_after_another),
    };
    return cmocka_run_group_tests(tests, setup, teardown);
}
