#include "core/coat/stack.h"

#include "core/coat/eyes.h"
#include "core/coat/growth.h"
#include "core/horse/overwriting.h"
#include "core/layers/brush.h"

/* In alphabetical order: the paint order is the registry's alone. */
static const hs_brush_entry_t BRUSHES[] = {
    { "agouti", hs_paint_agouti },
    { "brindle", hs_paint_brindle },
    { "champagne", hs_paint_champagne },
    { "dun", hs_paint_dun },
    { "ednrb", hs_paint_frame },
    { "extension", hs_paint_extension },
    { "flaxen", hs_paint_flaxen },
    { "grey", hs_paint_grey },
    { "healer", hs_paint_healer },
    { "hued_pangare", hs_paint_hued_pangare },
    { "kit", hs_paint_kit },
    { "leopard", hs_paint_leopard },
    { "light", hs_paint_light },
    { "lut", hs_paint_palette },
    { "magic_zebra", hs_paint_magic_zebra },
    { "manchado", hs_paint_manchado },
    { "mane_color", hs_paint_mane },
    { "markings", hs_paint_markings },
    { "matp", hs_paint_matp },
    { "mitf", hs_paint_splash },
    { "mushroom", hs_paint_mushroom },
    { "natural_zebra", hs_paint_zebra },
    { "pangare", hs_paint_pangare },
    { "pax3", hs_paint_splash },
    { "rabicano", hs_paint_rabicano },
    { "roan", hs_paint_roan },
    { "shadowcreature", hs_paint_shadowcreature },
    { "silver", hs_paint_silver },
    { "skeleton", hs_paint_skeleton },
    { "sooty", hs_paint_sooty },
    { "tail_color", hs_paint_tail },
    { "tobiano", hs_paint_tobiano },
    { "zombie", hs_paint_zombie },
};

static const hs_brush_entry_t BY_RECIPE = { .brush = hs_paint_recipe };

/* Whether it paints, and each outcome that does has layers. */
static bool
has_recipes(const hs_gene_t *gene)
{
    bool all = hs_gene_has_outcome(gene, HS_PAINTING);
    HS_FOR_EACH_OF (const hs_outcome_t, outcome, gene->outcomes, gene->num_outcomes) {
        all &= !outcome->paints || outcome->recipe != NULL;
    }
    return all;
}

hs_painter_t *
hs_painter_new(const hs_catalogue_t *catalogue)
{
    hs_painter_t *self = g_new0(hs_painter_t, 1);
    self->catalogue = catalogue;
    self->white_lock = hs_catalogue_find(catalogue, "extreme_white_dominant");
    for (size_t k = 0; k < G_N_ELEMENTS(BRUSHES); k++) {
        const hs_gene_t *gene = hs_catalogue_find(catalogue, BRUSHES[k].key);
        if (hs_gene_is_as_built(gene)) {
            self->brushes[gene->index] = &BRUSHES[k];
        }
    }
    HS_FOR_EACH_POINTER (const hs_gene_t, gene, catalogue->genes) {
        if (has_recipes(gene)) {
            self->brushes[gene->index] = &BY_RECIPE;
        }
    }
    hs_mesh_init(&self->mesh);
    return self;
}

bool
hs_painter_has_brush(const hs_painter_t *self, const hs_gene_t *gene)
{
    return self->brushes[gene->index] != NULL;
}

/* Whatever their priorities, a palette and then a hide lie under all other magic, and a skeleton is
 * cut from the finished coat. */
static int
turn_of(const hs_layer_t *layer)
{
    return layer->gene->phase == HS_NATURAL       ? 0
           : layer->brush == hs_paint_palette     ? 1
           : layer->outcome->look == HS_LOOK_HIDE ? 2
           : layer->brush == hs_paint_skeleton    ? 4
                                                  : 3;
}

static int
by_turn(const void *a, const void *b, G_GNUC_UNUSED void *unused)
{
    return turn_of(a) - turn_of(b);
}

void
hs_stack_init(hs_stack_t *self, const hs_painter_t *painter, const hs_subject_t *subject)
{
    const hs_horse_t *horse = &subject->horse;
    *self = (hs_stack_t){ 0 };
    self->white_lock =
        hs_horse_outcome(horse, painter->white_lock)->shows ? painter->white_lock : NULL;
    HS_FOR_EACH_POINTER (const hs_gene_t, gene, painter->catalogue->paint_order) {
        const hs_brush_entry_t *entry = painter->brushes[gene->index];
        const hs_outcome_t *outcome = entry != NULL ? hs_horse_outcome(horse, gene) : NULL;
        if (outcome != NULL && outcome->shows) {
            self->layers = g_renew(hs_layer_t, self->layers, self->num_layers + 1);
            hs_gene_copy_t *copy =
                hs_epigenome_shown(&subject->epigenome, gene, horse->pairs[gene->index]);
            self->layers[self->num_layers++] =
                (hs_layer_t){ painter->catalogue, horse, gene, outcome, copy, entry->brush,
                              &subject->epigenome };
            self->needs_whole |= outcome->recipe != NULL && outcome->recipe->widest_spread > 0;
        }
    }
    g_qsort_with_data(self->layers, (int) self->num_layers, sizeof(hs_layer_t), by_turn, NULL);
}

void
hs_stack_clear(hs_stack_t *self)
{
    for (size_t i = 0; i < self->num_layers; i++) {
        g_free(self->layers[i].copy);
    }
    g_clear_pointer(&self->layers, g_free);
    self->num_layers = 0;
}

void
hs_stack_prime(const hs_stack_t *self, const hs_mesh_t *body, size_t count, hs_canvas_t *canvas)
{
    hs_canvas_reset(canvas, body, self->needs_whole ? HS_NUM_TEXELS : count);
    canvas->white_is_final = self->white_lock != NULL;
}

void
hs_stack_paint(const hs_stack_t *self, size_t first, size_t end, hs_canvas_t *canvas)
{
    for (size_t i = first; i < end; i++) {
        const hs_layer_t *layer = &self->layers[i];
        if (layer->gene->phase == HS_MAGICAL) {
            hs_canvas_resolve(canvas);
        }
        layer->brush(canvas, layer);
    }
}

void
hs_painter_coat(const hs_painter_t *self, const hs_subject_t *subject, hs_coat_t *coat)
{
    g_auto(hs_stack_t) stack = { 0 };
    hs_stack_init(&stack, self, subject);
    g_autofree hs_canvas_t *canvas = g_new(hs_canvas_t, 1);
    hs_stack_prime(&stack, &self->mesh, HS_NUM_TEXELS, canvas);
    hs_stack_paint(&stack, 0, stack.num_layers, canvas);
    hs_canvas_resolve(canvas);
    for (size_t i = 0; i < HS_NUM_TEXELS; i++) {
        coat->texels[i] = hs_canvas_finish(canvas, i);
    }
    hs_horse_t horse = subject->horse;
    hs_horse_eyes_by_values(&horse, self->catalogue->eyes, &subject->epigenome);
    hs_paint_eyes(&(hs_layer_t){ self->catalogue, &horse, .epigenome = &subject->epigenome },
                  &self->mesh, coat);
}

hs_parts_t
hs_painter_parts(const hs_painter_t *self, const hs_subject_t *subject)
{
    return hs_grow_parts(
        &(hs_layer_t){ self->catalogue, &subject->horse, .epigenome = &subject->epigenome });
}

void
hs_painter_undrawn(const hs_painter_t *self, const hs_horse_t *horse, GPtrArray *genes)
{
    HS_FOR_EACH_POINTER (const hs_gene_t, gene, self->catalogue->code_order) {
        const hs_outcome_t *outcome = hs_horse_outcome(horse, gene);
        bool might_be_seen =
            outcome == NULL ? horse->pairs[gene->index] != hs_gene_default_pair(gene, false)
                            : outcome->shows && (outcome->paints || outcome->look == HS_LOOK_EYES);
        if (outcome != NULL && outcome->look == HS_LOOK_PART && gene->part_of == NULL) {
            might_be_seen = outcome->needs == NULL || hs_rule_holds(outcome->needs, horse);
        }
        if (might_be_seen && !gene->is_marker && !hs_painter_has_brush(self, gene) &&
            !hs_eyes_draw(gene) && !hs_parts_draw(gene) && !g_ptr_array_find(genes, gene, NULL)) {
            g_ptr_array_add(genes, (gpointer) gene);
        }
    }
}
