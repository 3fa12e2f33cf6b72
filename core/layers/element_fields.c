/* The fields of a mask or op that are more than a number or a word. */
#include "core/catalogue/fields.h"
#include "core/layers/element.h"
#include "core/layers/svg.h"
#include "core/text/words.h"

enum { MOST_POINTS = 64 };

#define BOX(name) (1U << HS_##name##_BOX)
#define FRONT_LEGS (BOX(LEFT_FRONT) | BOX(RIGHT_FRONT))
#define HIND_LEGS (BOX(LEFT_HIND) | BOX(RIGHT_HIND))
#define EARS (BOX(LEFT_EAR) | BOX(RIGHT_EAR))
#define HAIR (BOX(MANE) | BOX(TAIL))

static const struct {
    const char *name;
    unsigned boxes;
} PARTS[] = {
    { "BODY", BOX(BODY) },
    { "NECK", BOX(NECK) },
    { "HEAD", BOX(HEAD) },
    { "MUZZLE", BOX(MUZZLE) },
    { "MANE", BOX(MANE) },
    { "TAIL", BOX(TAIL) },
    { "LEFT_EAR", BOX(LEFT_EAR) },
    { "RIGHT_EAR", BOX(RIGHT_EAR) },
    { "LEFT_FRONT_LEG", BOX(LEFT_FRONT) },
    { "RIGHT_FRONT_LEG", BOX(RIGHT_FRONT) },
    { "LEFT_HIND_LEG", BOX(LEFT_HIND) },
    { "RIGHT_HIND_LEG", BOX(RIGHT_HIND) },
    { "ALL", (1U << HS_NUM_BOXES) - 1 },
    { "LEGS", FRONT_LEGS | HIND_LEGS },
    { "FRONT_LEGS", FRONT_LEGS },
    { "HIND_LEGS", HIND_LEGS },
    { "EARS", EARS },
    { "HAIR", HAIR },
    { "FACE", BOX(HEAD) | BOX(MUZZLE) },
    { "BARREL", BOX(BODY) | BOX(NECK) },
    { "POINTS", HAIR | EARS | BOX(MUZZLE) | FRONT_LEGS | HIND_LEGS },
};

/* NULL on an error. Free with g_free. */
static char *
trimmed_text(const hs_node_t *node, GError **error)
{
    const char *text = NULL;
    return hs_node_text(node, &text, error) ? g_strstrip(g_strdup(text)) : NULL;
}

static bool
read_part(hs_element_t *self, const hs_node_t *node, GError **error)
{
    g_autofree char *name = trimmed_text(node, error);
    if (name == NULL) {
        return false;
    }
    const char *names[G_N_ELEMENTS(PARTS) + 1] = { NULL };
    for (size_t i = 0; i < G_N_ELEMENTS(PARTS); i++) {
        names[i] = PARTS[i].name;
        if (g_ascii_strcasecmp(name, names[i]) == 0) {
            self->boxes |= PARTS[i].boxes;
            return true;
        }
    }
    g_autofree char *fix = hs_suggestion(name, names);
    return hs_node_fail(node, error, "there is no part '%s'. %s", hs_excerpt(name).text, fix);
}

bool
hs_element_read_parts(hs_element_t *self, const hs_node_t *node, GError **error)
{
    const hs_node_t *parts = hs_node_get(node, "parts");
    if (parts == NULL || parts->kind != HS_NODE_LIST) {
        return parts == NULL || read_part(self, parts, error);
    }
    bool read = true;
    HS_FOR_EACH_CHILD (part, parts) {
        read = read && read_part(self, part, error);
    }
    return read;
}

static bool
read_colour(hs_element_t *self, const hs_node_t *node, GError **error)
{
    g_autofree char *text = trimmed_text(node, error);
    if (text == NULL) {
        return false;
    }
    const char *digits = text + (*text == '#');
    if (strlen(digits) != 6 || strspn(digits, "0123456789abcdefABCDEF") != 6) {
        return hs_node_fail(node, error, "'%s' is not a colour. %s", hs_excerpt(text).text,
                            *text == '$' ? "A knob can set 'hue', but not a colour."
                                         : "Write six hex digits, as in \"#c04080\".");
    }
    hs_tint_t colour = hs_hex((uint32_t) g_ascii_strtoull(digits, NULL, 16));
    if (self->colours == NULL) {
        self->colours = g_array_new(false, false, sizeof colour);
    }
    g_array_append_val(self->colours, colour);
    return true;
}

bool
hs_element_read_colours(hs_element_t *self, const hs_node_t *node, GError **error)
{
    const hs_node_t *one = hs_node_get(node, "color"), *list = hs_node_get(node, "colors");
    if (list != NULL && (list->kind != HS_NODE_LIST || hs_node_size(list) < 2)) {
        return hs_node_fail(list, error, "'colors' should list two colours or more.");
    }
    bool read = one == NULL || read_colour(self, one, error);
    for (size_t i = 0; read && i < hs_node_size(list); i++) {
        read = read_colour(self, hs_node_at(list, i), error);
    }
    return read;
}

static bool
read_point_list(const hs_node_t *list, GArray **points, GError **error)
{
    size_t size = hs_node_size(list);
    if (list == NULL || !hs_node_expect(list, HS_NODE_LIST, error)) {
        return list == NULL;
    }
    if (size % 2 != 0 || size < 4 || size / 2 > MOST_POINTS) {
        return hs_node_fail(list, error,
                            "'%s' should list from 2 to %d points, as u, v, u, v and so on. It has "
                            "%zu number%s.",
                            list->key, MOST_POINTS, size, hs_plural(size));
    }
    *points = g_array_new(false, false, sizeof(hs_flat_t));
    bool read = true;
    for (size_t i = 0; read && i < size; i += 2) {
        double u = 0, v = 0;
        read = hs_node_number(hs_node_at(list, i), &u, error) &&
               hs_node_number(hs_node_at(list, i + 1), &v, error);
        g_array_append_vals(*points, &(hs_flat_t){ (float) u, (float) v }, 1);
    }
    return read;
}

bool
hs_element_read_points(hs_element_t *self, const hs_node_t *node, GError **error)
{
    const hs_node_t *most = hs_node_get(node, "points"), *least = hs_node_get(node, "pointsMin");
    return read_point_list(most, &self->points, error) &&
           read_point_list(least, &self->least_points, error) &&
           (least == NULL || hs_node_size(least) == hs_node_size(most) ||
            hs_node_fail(least, error, "'pointsMin' should have as many numbers as 'points'."));
}

static bool
read_view_box(hs_element_t *self, const hs_node_t *node, GError **error)
{
    double numbers[4] = { 0 };
    const char *text = node->text;
    bool read = text != NULL || (node->kind == HS_NODE_LIST && hs_node_size(node) == 4);
    for (size_t i = 0; read && i < 4; i++) {
        read = text != NULL ? hs_svg_number(&text, &numbers[i], NULL)
                            : hs_node_number(hs_node_at(node, i), &numbers[i], NULL);
    }
    self->view_low = (hs_flat_t){ (float) numbers[0], (float) numbers[1] };
    self->view_size = (hs_flat_t){ (float) numbers[2], (float) numbers[3] };
    return (read && (text == NULL || hs_svg_skip(&text) == '\0') && numbers[2] > 0 &&
            numbers[3] > 0) ||
           hs_node_fail(
               node, error,
               "'viewBox' should be four numbers: x, y, and a width and a height above 0.");
}

bool
hs_element_read_svg(hs_element_t *self, const hs_node_t *node, GError **error)
{
    const hs_node_t *steps = hs_node_get(node, "transform"), *view = hs_node_get(node, "viewBox");
    const char *path = hs_field_required(node, "d", error), *text = "";
    hs_affine_t transform;
    if (path == NULL || !hs_node_text(steps, &text, error)) {
        return false;
    }
    if (!hs_svg_transform(text, &transform, error)) {
        return hs_node_propagate(steps, error);
    }
    const hs_outline_t *outline = self->outline = hs_svg_path(path, &transform, error);
    if (outline == NULL) {
        return hs_node_propagate(hs_node_get(node, "d"), error);
    }
    self->view_low = outline->low;
    self->view_size =
        (hs_flat_t){ outline->high.u - outline->low.u, outline->high.v - outline->low.v };
    return view == NULL || read_view_box(self, view, error);
}
