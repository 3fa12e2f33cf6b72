#include "core/layers/svg.h"

#include <math.h>

#include "core/text/words.h"

enum { MOST_POINTS = 1024, CURVE_STEPS = 16, CIRCLE_STEPS = 48 };

typedef struct {
    double x, y;
} place_t;

typedef struct {
    hs_outline_t *outline;
    const hs_affine_t *transform;
    place_t at, start;
    place_t control; /* the last of the curve before */
    char previous;   /* command, in upper case */
} tracer_t;

static void
line_to(tracer_t *self, place_t to)
{
    const hs_affine_t *t = self->transform;
    self->at = to;
    hs_outline_add(self->outline, (hs_flat_t){ (float) (t->a * to.x + t->c * to.y + t->e),
                                               (float) (t->b * to.x + t->d * to.y + t->f) });
}

static place_t
between(place_t a, place_t b, double t)
{
    return (place_t){ a.x * (1 - t) + b.x * t, a.y * (1 - t) + b.y * t };
}

/* A Bezier curve by de Casteljau's steps. `places` are its controls and then its end. */
static void
curve_to(tracer_t *self, const place_t *places, int count)
{
    place_t from = self->at;
    for (int step = 1; step <= CURVE_STEPS; step++) {
        place_t hull[4] = { from };
        memcpy(&hull[1], places, (size_t) count * sizeof *places);
        for (int left = count; left > 0; left--) {
            for (int i = 0; i < left; i++) {
                hull[i] = between(hull[i], hull[i + 1], (double) step / CURVE_STEPS);
            }
        }
        line_to(self, hull[0]);
    }
    self->control = places[count - 2];
}

/* `numbers` are the radii, the tilt and the two flags. The ellipse is worked on as a unit circle.
 */
static void
arc_to(tracer_t *self, const double *numbers, place_t to)
{
    double rx = fabs(numbers[0]), ry = fabs(numbers[1]);
    double cosine = cos(numbers[2] * G_PI / 180), sine = sin(numbers[2] * G_PI / 180);
    place_t middle = between(self->at, to, 0.5);
    double dx = self->at.x - middle.x, dy = self->at.y - middle.y;
    place_t from = { (cosine * dx + sine * dy) / rx, (cosine * dy - sine * dx) / ry };
    double half_chord = hypot(from.x, from.y);
    if (isnormal(half_chord)) {
        double growth = fmax(half_chord, 1), half_sweep = asin(half_chord / growth);
        half_sweep = numbers[3] != 0 ? G_PI - half_sweep : half_sweep;
        double turn = numbers[4] != 0 ? 1 : -1, off_chord = turn * cos(half_sweep) / half_chord;
        place_t centre = { off_chord * from.y, -off_chord * from.x };
        double first = atan2(from.y / growth - centre.y, from.x / growth - centre.x);
        int steps = (int) fmax(2, ceil(CIRCLE_STEPS * half_sweep / G_PI - 1e-9));
        for (int step = 1; step < steps; step++) {
            double angle = first + turn * 2 * half_sweep * step / steps;
            double x = growth * rx * (centre.x + cos(angle));
            double y = growth * ry * (centre.y + sin(angle));
            line_to(self, (place_t){ middle.x + cosine * x - sine * y,
                                     middle.y + sine * x + cosine * y });
        }
    }
    line_to(self, to);
}

/* For each command, what its numbers are: x, y, another number, or a flag. */
static const char *
operands_of(char command)
{
    static const char *const commands[] = { "Mxy",   "Lxy",   "Hx",  "Vy",       "Cxyxyxy",
                                            "Sxyxy", "Qxyxy", "Txy", "Annnffxy", "Z" };
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++) {
        if (commands[i][0] == g_ascii_toupper(command)) {
            return commands[i] + 1;
        }
    }
    return NULL;
}

static bool
read_operands(const tracer_t *self, char command, const char **text, double *numbers,
              GError **error)
{
    place_t origin = g_ascii_islower(command) ? self->at : (place_t){ 0, 0 };
    for (const char *operand = operands_of(command); *operand != '\0'; operand++, numbers++) {
        if (*operand == 'f') {
            if (hs_svg_skip(text) != '0' && **text != '1') {
                return hs_fail(error, "an arc's two flags should each be 0 or 1.");
            }
            *numbers = *(*text)++ - '0';
        } else if (!hs_svg_number(text, numbers, error)) {
            return false;
        }
        *numbers += *operand == 'x' ? origin.x : *operand == 'y' ? origin.y : 0;
    }
    return true;
}

static void
trace(tracer_t *self, char command, const double *n)
{
    place_t first = { n[0], n[1] }, second = { n[2], n[3] };
    bool smooth = strchr(command == 'S' ? "CS" : "QT", self->previous) != NULL;
    place_t mirrored = smooth ? between(self->control, self->at, 2) : self->at;
    if (self->previous == 'Z' && command != 'M') {
        line_to(self, self->start);
    }
    self->previous = command;
    switch (command) {
    case 'M':
        hs_outline_end(self->outline, false);
        line_to(self, self->start = first);
        break;
    case 'L':
        line_to(self, first);
        break;
    case 'H':
        line_to(self, (place_t){ n[0], self->at.y });
        break;
    case 'V':
        line_to(self, (place_t){ self->at.x, n[0] });
        break;
    case 'C':
        curve_to(self, (place_t[]){ first, second, { n[4], n[5] } }, 3);
        break;
    case 'S':
        curve_to(self, (place_t[]){ mirrored, first, second }, 3);
        break;
    case 'Q':
        curve_to(self, (place_t[]){ first, second }, 2);
        break;
    case 'T':
        curve_to(self, (place_t[]){ mirrored, first }, 2);
        break;
    case 'A':
        arc_to(self, n, (place_t){ n[5], n[6] });
        break;
    default:
        hs_outline_end(self->outline, true);
        self->at = self->start;
    }
}

hs_outline_t *
hs_svg_path(const char *text, const hs_affine_t *transform, GError **error)
{
    g_autoptr(hs_outline_t) outline = hs_outline_new();
    tracer_t tracer = { outline, transform, .previous = 'M' };
    char command = hs_svg_skip(&text);
    if (g_ascii_toupper(command) != 'M') {
        return hs_fail_null(error, "a path should start with M, as in \"M 0 0 L 10 5\".");
    }
    /* Closing a subpath may yet drop one point. */
    while (hs_svg_skip(&text) != '\0' && outline->points->len <= MOST_POINTS + 1) {
        if (operands_of(*text) != NULL) {
            command = *text++;
        } else if (tracer.previous == 'Z') {
            return hs_fail_null(error, "only a command may follow Z, or the game hangs.");
        }
        double numbers[7] = { 0 };
        if (!read_operands(&tracer, command, &text, numbers, error)) {
            return NULL;
        }
        trace(&tracer, g_ascii_toupper(command), numbers);
        command = (char) (command == 'M' ? 'L' : command == 'm' ? 'l' : command);
    }
    hs_outline_end(outline, false);
    if (outline->points->len > MOST_POINTS) {
        return hs_fail_null(error,
                            "the path has more than %d points, which is the game's limit. A curve "
                            "counts as %d.",
                            MOST_POINTS, CURVE_STEPS);
    }
    return outline->points->len > 0 ? g_steal_pointer(&outline)
                                    : hs_fail_null(error, "the path needs two different points.");
}
