#include "core/coat/growth.h"

typedef struct {
    const char *key, *colour_key;
    hs_grower_t *grow;
    bool on_head, paired;
} part_t;

static const part_t PARTS[] = {
    { "antlers", NULL, hs_grow_antler, true, true },
    { "back_crystals", "back_crystal_colour", hs_grow_crystals, false, false },
    { "back_sail", "back_sail_colour", hs_grow_sail, false, false },
    { "body_plates", "body_plate_colour", hs_grow_plates, false, true },
    { "brow_ridge", "brow_ridge_colour", hs_grow_brow_ridge, true, true },
    { "cheek_spikes", "cheek_spike_colour", hs_grow_cheek_spikes, true, true },
    { "cutie_mark", NULL, hs_grow_cutie_mark, false, true },
    { "dorsal_spines", "dorsal_spine_colour", hs_grow_spines, false, false },
    { "dragon_horns", "dragon_horn_colour", hs_grow_dragon_horn, true, true },
    { "ear_fins", "ear_fin_colour", hs_grow_ear_fin, true, true },
    { "ram_horns", NULL, hs_grow_ram_horn, true, true },
    { "tusks", "tusk_colour", hs_grow_tusks, true, true },
    { "unicorn_horn", "horn_colour", hs_grow_unicorn_horn, true, false },
};

/* The hue is in turns. */
typedef struct {
    const char *allele;
    float hue, saturation, value;
} dye_t;

static const dye_t DYES[] = {
    { "Red", 0, 0.85F, 0.88F },      { "Org", 0.078F, 0.85F, 0.95F },
    { "Yel", 0.145F, 0.80F, 0.97F }, { "Grn", 0.347F, 0.70F, 0.75F },
    { "Blu", 0.597F, 0.78F, 0.90F }, { "Ind", 0.694F, 0.70F, 0.62F },
    { "Vio", 0.778F, 0.60F, 0.85F }, { "Pnk", 0.917F, 0.40F, 0.98F },
    { "Blk", 0, 0, 0.16F },          { "Gry", 0, 0, 0.58F },
    { "Bon", 0.114F, 0.12F, 0.94F },
};

static hs_tint_t
dye_colour(const dye_t *dye, const hs_layer_t *copy)
{
    float shift = hs_layer_value(copy, "hue"), tone = hs_layer_value(copy, "tone");
    shift = CLAMP(shift, -1, 1);
    tone = CLAMP(tone, -1, 1);
    float gain = 1 + 0.1F * tone;
    float value = dye->saturation > 0 ? dye->value * gain : dye->value + 0.04F * tone;
    hs_tint_t pure = hs_hsl(360 * (dye->hue + 0.025F * shift), 1, 0.5F);
    return hs_tint_mix(hs_hex(0), hs_tint_mix(hs_hex(0xFFFFFF), pure, dye->saturation * gain),
                       hs_clamp(value));
}

/* Each copy of a colour gene colours its own end of the part. */
static hs_tint_t
end_colour(const hs_layer_t *horse, const char *colour_key, int slot)
{
    if (colour_key == NULL) {
        return hs_hex(0xFFFFFF);
    }
    g_auto(hs_layer_t) copy = hs_layer_of(horse, colour_key, slot);
    const char *allele = hs_layer_shows(&copy) ? hs_layer_allele(&copy, slot) : "Wht";
    HS_FOR_EACH_OF (const dye_t, dye, DYES, G_N_ELEMENTS(DYES)) {
        if (strcmp(dye->allele, allele) == 0) {
            return dye_colour(dye, &copy);
        }
    }
    return strcmp(allele, "Cha") == 0 ? hs_layer_colour(&copy, "chaos") : hs_hex(0xFFFFFF);
}

bool
hs_parts_draw(const hs_gene_t *gene)
{
    const hs_gene_t *grower = gene->part_of != NULL ? gene->part_of : gene;
    HS_FOR_EACH_OF (const part_t, part, PARTS, G_N_ELEMENTS(PARTS)) {
        if (strcmp(part->key, grower->key) == 0) {
            return hs_gene_is_as_built(gene);
        }
    }
    return false;
}

hs_parts_t
hs_grow_parts(const hs_layer_t *horse)
{
    hs_parts_t parts = { .bones_only = hs_layer_has(horse, "skeleton") };
    HS_FOR_EACH_OF (const part_t, part, PARTS, G_N_ELEMENTS(PARTS)) {
        g_auto(hs_layer_t) layer = hs_layer_of(horse, part->key, HS_SHOWN_COPY);
        for (int side = 0; hs_layer_shows(&layer) && side <= part->paired; side++) {
            hs_pen_t pen = { &parts, part->on_head, side == 0 ? 1 : -1,
                             .base = end_colour(horse, part->colour_key, 0),
                             .tip = end_colour(horse, part->colour_key, 1) };
            part->grow(pen, &layer);
        }
    }
    return parts;
}
