/* The genes that grow parts. The game publishes their values and not their measures, so these are
 * our own. */
#pragma once

#include "core/coat/layer.h"
#include "core/coat/parts.h"

/* Draws one gene's part with a pen that has the colours of its colour gene, or white. */
typedef void hs_grower_t(hs_pen_t pen, const hs_layer_t *layer);

/* horns.c */
hs_grower_t hs_grow_unicorn_horn, hs_grow_ram_horn, hs_grow_dragon_horn, hs_grow_tusks;
/* antlers.c */
hs_grower_t hs_grow_antler;
/* armour.c */
hs_grower_t hs_grow_spines, hs_grow_sail, hs_grow_crystals, hs_grow_plates, hs_grow_ear_fin,
    hs_grow_cheek_spikes, hs_grow_brow_ridge, hs_grow_cutie_mark;

/* Whether hs_grow_parts draws the gene's part, or what it does to another's. */
bool hs_parts_draw(const hs_gene_t *gene);

/* `horse` is any layer of the horse; see hs_layer_of. */
hs_parts_t hs_grow_parts(const hs_layer_t *horse);

/* How much of piece `number` there is: a fractional count grows part of the next. */
static inline float
hs_grown(float count, int number)
{
    return hs_clamp(count - (float) number);
}

/* From -1 to 1, fixed by the seed and the number. */
static inline float
hs_jitter(uint32_t seed, int number)
{
    return 2 * hs_noise(seed, (hs_point_t){ (float) number, 0, 0 }, 1) - 1;
}
