/* A coat while it is being painted: first as pigment, then as colour. */
#pragma once

#include <stddef.h>

#include "core/coat/gradient.h"
#include "core/coat/noise.h"

/* Each from 0 to 1. White hairs are counted apart from the pigment of the others: thinned pigment
 * would turn a roan gold, where white hairs among red ones look pink. */
typedef struct {
    float red, black, white;
    /* Our gradient makes a cream of less pigment than the game's does. Gene files read the game's
     * amounts, which are more by these shares. */
    float more_red, more_black;
} hs_pigment_t;

/* Signed and uncapped until the coat is finished. A texel without opacity is natural white. */
typedef struct {
    int16_t red, green, blue, opacity;
    int16_t enchanted; /* 1 once a magical gene has written it */
} hs_paint_t;

typedef struct {
    const hs_mesh_t *body;
    const hs_texel_t *texels;
    size_t count; /* HS_NUM_TEXELS, or HS_SAMPLE_TEXELS for a quick look */
    bool resolved;
    bool white_is_final; /* Extreme white dominant */
    hs_pigment_t pigments[HS_NUM_TEXELS];
    hs_paint_t paints[HS_NUM_TEXELS]; /* once resolved */
    float field[HS_NUM_TEXELS];       /* a painter's scratch */
} hs_canvas_t;

/* Starts again from a black horse. */
void hs_canvas_reset(hs_canvas_t *self, const hs_mesh_t *body, size_t count);
void hs_canvas_copy(hs_canvas_t *self, const hs_canvas_t *other);

/* Turns pigment into colour, unless that has been done. */
void hs_canvas_resolve(hs_canvas_t *self);

/* The texel as it would look if nothing more were painted, with the hair's shading. */
hs_rgb_t hs_canvas_finish(const hs_canvas_t *self, size_t texel);

/* The share of the horse that is natural white. */
float hs_canvas_white_share(const hs_canvas_t *self);

/* The level that `field` is above on the given share of the horse. */
float hs_canvas_level(const hs_canvas_t *self, float share);

static inline bool
hs_same_pigment(hs_pigment_t a, hs_pigment_t b)
{
    return a.red == b.red && a.black == b.black && a.white == b.white;
}

/* Keeps shares of both pigments, and feeds `tint` of the black back as red. Without that a diluted
 * point would stay on the gradient's jet column. */
static inline hs_pigment_t
hs_dilute(hs_pigment_t pigment, float keep_red, float keep_black, float tint)
{
    pigment.red = hs_clamp(pigment.red * keep_red + pigment.black * tint);
    pigment.black *= keep_black;
    return pigment;
}

/* Keeps shares of the black and of the red that could be seen, so that none is uncovered. */
static inline hs_pigment_t
hs_dilute_neutral(hs_pigment_t pigment, float keep_red, float keep_black)
{
    float black = pigment.black * keep_black;
    float red = 1 - black <= 1e-4F ? pigment.red
                                   : pigment.red * (1 - pigment.black) * keep_red / (1 - black);
    pigment.red = hs_clamp(red);
    pigment.black = black;
    return pigment;
}

/* Red that lies under solid black was never seen, and thinning the black must not bring it out. */
static inline void
hs_drop_buried_red(hs_pigment_t *pigment)
{
    pigment->red *= hs_fade(pigment->black, 0.85F, 1);
}

static inline void
hs_blend(hs_pigment_t *pigment, float red, float black, float share)
{
    pigment->red = hs_mix(pigment->red, red, share);
    pigment->black = hs_mix(pigment->black, black, share);
}

/* Turns this share of the coloured hairs white. */
static inline void
hs_whiten(hs_pigment_t *pigment, float share)
{
    pigment->white = 1 - (1 - pigment->white) * (1 - hs_clamp(share));
}

/* With the white hairs mixed in as the game does it: they thin the pigment. */
static inline hs_pigment_t
hs_thinned(hs_pigment_t pigment)
{
    pigment = hs_dilute_neutral(pigment, 1 - pigment.white, 1 - pigment.white);
    pigment.white = 0;
    return pigment;
}

/* In the game's amounts. */
static inline hs_pigment_t
hs_in_game(hs_pigment_t pigment)
{
    return (hs_pigment_t){ .red = hs_clamp(pigment.red * (1 + pigment.more_red)),
                           .black = hs_clamp(pigment.black * (1 + pigment.more_black)),
                           .white = pigment.white };
}

/* `ours`, of which hs_in_game will give `games`. */
static inline hs_pigment_t
hs_standing_for(hs_pigment_t ours, hs_pigment_t games)
{
    const float trace = 1e-3F;
    ours.more_red = ours.red > trace ? games.red / ours.red - 1 : 0;
    ours.more_black = ours.black > trace ? games.black / ours.black - 1 : 0;
    return ours;
}

/* What is seen of the paint on a white horse. */
hs_tint_t hs_visible(hs_paint_t paint);

/* Natural white, or paint that is all but white. */
bool hs_is_white(hs_paint_t paint);

/* Moves the visible colour this share of the way to `target`; a share of 1 is flat paint. White
 * that is final stays. */
void hs_canvas_toward(hs_canvas_t *self, size_t texel, hs_tint_t target, float share);
