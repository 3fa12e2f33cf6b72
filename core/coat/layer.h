/* One gene's turn at the canvas, and the brushes that the built-in genes paint with. */
#pragma once

#include "core/coat/canvas.h"
#include "core/horse/epigenome.h"

typedef struct hs_layer hs_layer_t;

/* A natural gene's brush edits the canvas's pigments, and a magical gene's its paints. */
typedef void hs_brush_t(hs_canvas_t *canvas, const hs_layer_t *layer);

struct hs_layer {
    const hs_catalogue_t *catalogue;
    const hs_horse_t *horse;
    const hs_gene_t *gene;
    const hs_outcome_t *outcome;
    hs_gene_copy_t *copy; /* the expressing one */
    hs_brush_t *brush;
    const hs_epigenome_t *epigenome;
};

/* Whether it has the alleles, outcomes and values that our painters read. One from a jar may not,
 * and an older results file may lack the gene, which is then NULL, or have its own of that key. */
static inline bool
hs_gene_is_as_built(const hs_gene_t *gene)
{
    return gene != NULL && (gene->from_jar ? gene->keeps_brush : gene->built_in);
}

/* A built-in gene of the same horse, with the copy in slot 0 or 1, or the expressing one. Of
 * `self` it reads only the catalogue, horse and epigenome. */
enum { HS_SHOWN_COPY = -1 };
hs_layer_t hs_layer_of(const hs_layer_t *self, const char *key, int slot);
void hs_layer_clear(hs_layer_t *self);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(hs_layer_t, hs_layer_clear)

/* Whether the horse shows it. If not, it has no outcome and no copy. */
static inline bool
hs_layer_shows(const hs_layer_t *self)
{
    return self->outcome != NULL;
}

/* Whether the horse shows this other gene. */
bool hs_layer_has(const hs_layer_t *self, const char *key);
const char *hs_layer_allele(const hs_layer_t *self, int slot);

/* The expressing copy's values, by name. */
float hs_layer_value(const hs_layer_t *self, const char *name);
void hs_layer_legs(const hs_layer_t *self, const char *name, float legs[HS_NUM_LEGS]);
uint32_t hs_layer_seed(const hs_layer_t *self, const char *name);
int hs_layer_category(const hs_layer_t *self, const char *name);
/* From the values NAME_r, NAME_g and NAME_b. */
hs_tint_t hs_layer_colour(const hs_layer_t *self, const char *name);

/* Whether the outcome has this id. */
bool hs_layer_is(const hs_layer_t *self, const char *id);

/* How many copies of an allele the horse has, at this or another gene. */
int hs_layer_copies(const hs_layer_t *self, const char *key, const char *allele);

bool hs_layer_on_chestnut(const hs_layer_t *self);

/* The gene's dosage, from 0 to 4, or agouti's shade score. */
float hs_layer_score(const hs_layer_t *self);

/* How strongly a dosage paints, from 0 to 1. */
static inline float
hs_strength(float dosage)
{
    return hs_clamp((dosage - 0.5F) / 3.5F);
}

/* What one spread, from 0 (reddest) to 1 (blackest), makes of a bay. */
typedef struct {
    float body_black, leg_height, face_height, soft_points;
} hs_bay_t;

hs_bay_t hs_bay(float spread);

/* How mealy a texel is, from 0 to 1: the one map that both pangares paint. */
float hs_mealy_coverage(const hs_texel_t *texel);

/* White on the face: a star from an `amount` of about 0.1, a blaze from 0.4 and a bald face from
 * 0.8. Reads the layer's face values. */
void hs_paint_face_white(hs_canvas_t *canvas, const hs_layer_t *layer, float amount);

/* White up each leg to a height in units, with an edge that strays by up to `ragged` units. */
void hs_paint_socks(hs_canvas_t *canvas, const float heights[HS_NUM_LEGS], float ragged,
                    uint32_t seed);

static inline float
hs_white_score(const hs_layer_t *layer)
{
    return layer->outcome->masks ? 1 : (float) layer->outcome->white_score;
}

enum { HS_GLOWING_GOLD = 0xFFCF47, HS_ZOMBIE_HIDE = 0x5F8055 };

/* base.c */
hs_brush_t hs_paint_extension, hs_paint_agouti;
/* dilution.c */
hs_brush_t hs_paint_silver, hs_paint_mushroom, hs_paint_matp, hs_paint_champagne;
/* stripes.c */
hs_brush_t hs_paint_dun, hs_paint_brindle, hs_paint_zebra, hs_paint_magic_zebra;
/* dyes.c */
hs_brush_t hs_paint_mane, hs_paint_tail, hs_paint_healer, hs_paint_light, hs_paint_shadowcreature,
    hs_paint_palette;
/* undead.c */
hs_brush_t hs_paint_zombie, hs_paint_skeleton;
/* shading.c */
hs_brush_t hs_paint_flaxen, hs_paint_sooty, hs_paint_grey;
/* pangare.c */
hs_brush_t hs_paint_pangare, hs_paint_hued_pangare;
/* markings.c */
hs_brush_t hs_paint_markings;
/* roan.c */
hs_brush_t hs_paint_roan, hs_paint_rabicano;
/* pinto.c */
hs_brush_t hs_paint_tobiano, hs_paint_frame, hs_paint_kit, hs_paint_splash;
/* spots.c */
hs_brush_t hs_paint_leopard, hs_paint_manchado;
