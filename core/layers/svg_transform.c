#include "core/layers/svg.h"

#include <math.h>

#include "core/text/node.h"
#include "core/text/words.h"

char
hs_svg_skip(const char **text)
{
    *text += strspn(*text, " \t\r\n\f,");
    return **text;
}

static const char *
past_digits(const char *text, bool may_be_signed)
{
    text += may_be_signed && (*text == '+' || *text == '-');
    return text + strspn(text, "0123456789");
}

bool
hs_svg_number(const char **text, double *number, GError **error)
{
    hs_svg_skip(text);
    const char *end = past_digits(*text, true);
    end = *end == '.' ? past_digits(end + 1, false) : end;
    end = *end == 'e' || *end == 'E' ? past_digits(end + 1, true) : end;
    g_autofree char *digits = g_strndup(*text, (size_t) (end - *text));
    if (!hs_parse_decimal(digits, number) || !isfinite(*number)) {
        hs_phrase_t rest = hs_excerpt(*text);
        return *rest.text == '\0'
                   ? hs_fail(error, "a number is missing at the end.")
                   : hs_fail(error, "a number is missing or malformed at '%s'.", rest.text);
    }
    *text = end;
    return true;
}

/* `inner` acts first. */
static hs_affine_t
compose(hs_affine_t outer, hs_affine_t inner)
{
    return (hs_affine_t){ outer.a * inner.a + outer.c * inner.b,
                          outer.b * inner.a + outer.d * inner.b,
                          outer.a * inner.c + outer.c * inner.d,
                          outer.b * inner.c + outer.d * inner.d,
                          outer.a * inner.e + outer.c * inner.f + outer.e,
                          outer.b * inner.e + outer.d * inner.f + outer.f };
}

enum { MATRIX, TRANSLATE, SCALE, ROTATE, SKEW_X, SKEW_Y, MOST_NUMBERS = 6 };

static hs_affine_t
affine_of(int kind, const double *n, int count)
{
    double angle = n[0] * G_PI / 180;
    switch (kind) {
    case MATRIX:
        return (hs_affine_t){ n[0], n[1], n[2], n[3], n[4], n[5] };
    case TRANSLATE:
        return (hs_affine_t){ 1, 0, 0, 1, n[0], n[1] };
    case SCALE:
        return (hs_affine_t){ .a = count > 0 ? n[0] : 1, .d = count > 0 ? n[count > 1] : 1 };
    case ROTATE:
        return compose((hs_affine_t){ cos(angle), sin(angle), -sin(angle), cos(angle), n[1], n[2] },
                       (hs_affine_t){ 1, 0, 0, 1, -n[1], -n[2] });
    default:
        return (hs_affine_t){ 1, .b = kind == SKEW_Y ? tan(angle) : 0,
                              kind == SKEW_X ? tan(angle) : 0, 1 };
    }
}

static bool
read_step(const char **text, hs_affine_t *step, GError **error)
{
    const char *const *names = HS_NAMES("matrix", "translate", "scale", "rotate", "skewX", "skewY");
    const int needed[] = { [MATRIX] = MOST_NUMBERS, [ROTATE] = 1, [SKEW_X] = 1, [SKEW_Y] = 1 };
    g_autofree char *name = g_strndup(*text, strcspn(*text, "( \t\r\n"));
    int kind = 0;
    while (names[kind] != NULL && strcmp(names[kind], name) != 0) {
        kind++;
    }
    if (names[kind] == NULL) {
        g_autofree char *fix = hs_suggestion(name, names);
        return hs_fail(error, "'%s' is not a transform. %s", hs_excerpt(name).text, fix);
    }
    *text += strlen(name);
    if (hs_svg_skip(text) != '(' || strchr(*text, ')') == NULL) {
        return hs_fail(error, "%s needs its numbers in round brackets.", name);
    }
    double numbers[MOST_NUMBERS + 1] = { 0 };
    int count = 0;
    for (++*text; hs_svg_skip(text) != ')'; count += count < MOST_NUMBERS) {
        if (!hs_svg_number(text, &numbers[count], error)) {
            return false;
        }
    }
    ++*text;
    *step = affine_of(kind, numbers, count);
    return count >= needed[kind] ||
           hs_fail(error, "%s needs %d number%s.", name, needed[kind], hs_plural(needed[kind]));
}

bool
hs_svg_transform(const char *text, hs_affine_t *transform, GError **error)
{
    *transform = (hs_affine_t){ .a = 1, .d = 1 };
    while (hs_svg_skip(&text) != '\0') {
        hs_affine_t step;
        if (!read_step(&text, &step, error)) {
            return false;
        }
        *transform = compose(*transform, step);
    }
    return true;
}
