/* The layers that one horse's genes paint, in the registry's order, and the coat that they make. */
#pragma once

#include "core/coat/camera.h"
#include "core/coat/layer.h"

/* A horse with all that decides its looks. */
typedef struct {
    hs_horse_t horse;
    hs_epigenome_t epigenome;
} hs_subject_t;

typedef struct {
    size_t num_layers;
    hs_layer_t *layers;          /* natural, then magical */
    const hs_gene_t *white_lock; /* Extreme white dominant, if it is present */
    bool needs_whole;            /* some layer reads neighbours, so it cannot paint a sample */
} hs_stack_t;

typedef struct {
    const char *key;
    hs_brush_t *brush;
} hs_brush_entry_t;

/* The genes of a catalogue that have a brush. Threads may share it. */
typedef struct {
    const hs_catalogue_t *catalogue;
    const hs_gene_t *white_lock;                   /* keeps magical paint off white */
    const hs_brush_entry_t *brushes[HS_MAX_GENES]; /* by gene index; NULL for none */
    hs_mesh_t mesh;
} hs_painter_t;

/* Borrows the catalogue. Free with g_free. */
hs_painter_t *hs_painter_new(const hs_catalogue_t *catalogue);
bool hs_painter_has_brush(const hs_painter_t *self, const hs_gene_t *gene);

/* Borrows the subject. */
void hs_stack_init(hs_stack_t *self, const hs_painter_t *painter, const hs_subject_t *subject);
void hs_stack_clear(hs_stack_t *self);

/* Starts the canvas with `count` texels, or with all of them if a layer needs that. */
void hs_stack_prime(const hs_stack_t *self, const hs_mesh_t *body, size_t count,
                    hs_canvas_t *canvas);
/* Paints the layers from `first` up to, and without, `end`. */
void hs_stack_paint(const hs_stack_t *self, size_t first, size_t end, hs_canvas_t *canvas);

/* The finished coat, eyes and all. */
void hs_painter_coat(const hs_painter_t *self, const hs_subject_t *subject, hs_coat_t *coat);
/* Its horns and the like. */
hs_parts_t hs_painter_parts(const hs_painter_t *self, const hs_subject_t *subject);

/* Adds to `genes` those that it lacks which show on this horse, or might, and are not drawn: genes
 * without a brush that claim to paint, and plain loci that are not default/default. */
void hs_painter_undrawn(const hs_painter_t *self, const hs_horse_t *horse, GPtrArray *genes);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(hs_painter_t, g_free)
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(hs_stack_t, hs_stack_clear)
