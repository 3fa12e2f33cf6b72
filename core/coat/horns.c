/* Horns and tusks. Each is drawn on the right side of the head. */
#include "core/coat/growth.h"

enum { PALE_HORN = 0xDCCDA8, BLACK_HORN = 0x141110, BONE = 0xEFE6D2, NUM_SPECKS = 7 };

void
hs_grow_unicorn_horn(hs_pen_t pen, const hs_layer_t *layer)
{
    float length = hs_mix(3.5F, 11, hs_layer_value(layer, "length"));
    float tilt = hs_layer_value(layer, "tilt");
    hs_horn_t horn = { { 0.2F, 2.3F, 0 },
                       { length * sinf(tilt), length * cosf(tilt), 0 },
                       .radius = hs_layer_value(layer, "girth"),
                       .twists = 0.6F * hs_layer_value(layer, "twist") };
    pen.base_glows = pen.tip_glows = hs_layer_has(layer, "horn_glow");
    hs_pen_horn(&pen, &horn);
    for (int i = 0; i < NUM_SPECKS && hs_layer_has(layer, "horn_dust"); i++) {
        hs_point_t speck = hs_horn_at(&horn, 1 - 0.5F * (float) i / NUM_SPECKS);
        hs_point_t down = { 0.5F, -0.866F, 0.5F * hs_jitter(1, i) };
        hs_pen_bead(&pen, hs_moved(speck, down, 2.4F + 1.2F * hs_jitter(2, i)), 0.4F);
    }
}

/* A horn that winds round a straight line. */
static hs_horn_t
corkscrew(hs_horn_t horn, hs_point_t direction, float length, float curl)
{
    horn.reach = hs_scaled(direction, length);
    horn.spoke = (hs_point_t){ 0.6F, 0, 0 };
    horn.next_spoke = hs_perpendicular(direction, horn.spoke);
    horn.coils = hs_mix(1.2F, 2.5F, curl);
    return horn;
}

void
hs_grow_ram_horn(hs_pen_t pen, const hs_layer_t *layer)
{
    g_auto(hs_layer_t) form = hs_layer_of(layer, "ram_horn_form", HS_SHOWN_COPY);
    g_auto(hs_layer_t) tip = hs_layer_of(layer, "ram_horn_tip", HS_SHOWN_COPY);
    float shade = hs_layer_value(layer, "shade"), size = hs_layer_value(layer, "size");
    float curl = hs_layer_value(layer, "curl");
    pen.base = hs_tint_mix(hs_hex(PALE_HORN), hs_hex(shade < 0 ? BONE : BLACK_HORN), fabsf(shade));
    pen.tip = hs_layer_shows(&tip) ? hs_layer_colour(&tip, "tip") : pen.base;
    hs_horn_t horn = { { -1.4F, 2.2F, 2.2F },
                       .radius = hs_layer_value(layer, "girth") * hs_mix(1.1F, 1.7F, size),
                       .twists = 0.5F };
    if (hs_layer_is(&form, "ram-horn-four")) {
        hs_pen_spike(&pen, (hs_point_t){ -1, 2.3F, 1.2F },
                     hs_scaled((hs_point_t){ -0.3F, 0.9F, 0.25F }, hs_mix(4, 8, size)),
                     0.8F * horn.radius);
    }
    if (hs_layer_is(&form, "ram-horn-corkscrew")) {
        horn = corkscrew(horn, (hs_point_t){ -0.4F, 0.8F, 0.45F }, hs_mix(7, 15, size), curl);
    } else if (hs_layer_is(&form, "ram-horn-horizontal")) {
        horn = corkscrew(horn, (hs_point_t){ -0.15F, 0.15F, 0.98F }, hs_mix(6, 13, size), curl);
    } else if (hs_layer_is(&form, "ram-horn-scurs")) {
        horn.reach = hs_scaled((hs_point_t){ -0.2F, 0.8F, 0.5F }, hs_mix(2, 3.5F, size));
    } else {
        float radius = hs_mix(2.3F, 4.4F, size);
        horn.reach = (hs_point_t){ 0, 0, hs_mix(3, 5, size) };
        horn.spoke = (hs_point_t){ 0.7F * radius, 0.7F * radius, 0 };
        horn.next_spoke = (hs_point_t){ -0.7F * radius, 0.7F * radius, 0 };
        horn.coils = hs_mix(0.65F, 1.2F, curl);
    }
    hs_pen_horn(&pen, &horn);
}

void
hs_grow_dragon_horn(hs_pen_t pen, const hs_layer_t *layer)
{
    /* Swept, straight and curled. */
    static const hs_point_t BENDS[] = { { -0.1F, -0.3F, 0 }, { 0, 0, 0 }, { 0.3F, 0.45F, 0 } };
    float length = hs_mix(5, 14, hs_layer_value(layer, "length"));
    float rise = hs_mix(0.3F, -0.25F, hs_layer_value(layer, "sweep"));
    hs_point_t direction = { -cosf(rise), sinf(rise),
                             hs_mix(0.05F, 0.45F, hs_layer_value(layer, "splay")) };
    hs_pen_horn(&pen, &(hs_horn_t){ { -3.2F, 1.8F, 2.2F },
                                    hs_scaled(direction, length),
                                    hs_scaled(BENDS[hs_layer_category(layer, "form")], length),
                                    .radius = hs_layer_value(layer, "girth") });
}

static void
grow_tusk(const hs_pen_t *pen, const hs_layer_t *copy, const char *allele)
{
    float length = hs_layer_value(copy, "length"), girth = hs_layer_value(copy, "girth");
    float curve = hs_layer_value(copy, "curve");
    if (strcmp(allele, "Nar") == 0 && pen->side > 0) {
        hs_pen_horn(pen, &(hs_horn_t){ { 8.2F, 1, 0 },
                                       hs_scaled((hs_point_t){ 0.9F, 0.44F, 0 }, 7 + 11 * length),
                                       .radius = 0.8F * girth,
                                       .twists = 1.5F + 0.3F * hs_layer_value(copy, "style") });
    } else if (strcmp(allele, "Tsk") == 0) {
        float size = hs_mix(3.2F, 6.5F, length);
        hs_pen_horn(pen, &(hs_horn_t){ { 6.6F, -1.6F, 1.9F },
                                       hs_scaled((hs_point_t){ 0.45F, 0.45F, 0.6F }, size),
                                       hs_scaled((hs_point_t){ -0.7F * curve, 0.5F, -0.3F }, size),
                                       .radius = 0.7F * girth });
    } else if (strcmp(allele, "Sab") == 0) {
        float size = hs_mix(4, 8, length);
        hs_pen_horn(pen, &(hs_horn_t){ { 7.3F, -0.5F, 2.1F },
                                       { 0.2F * size, -size, 0 },
                                       { -0.4F * curve * size, 0, 0 },
                                       .radius = 0.7F * girth });
    }
}

/* Each kind reads the copy that carries it, and the first if both do. */
void
hs_grow_tusks(hs_pen_t pen, const hs_layer_t *layer)
{
    bool matched = strcmp(hs_layer_allele(layer, 0), hs_layer_allele(layer, 1)) == 0;
    for (int slot = 0; slot < (matched ? 1 : 2); slot++) {
        g_auto(hs_layer_t) copy = hs_layer_of(layer, layer->gene->key, slot);
        grow_tusk(&pen, &copy, hs_layer_allele(layer, slot));
    }
}
