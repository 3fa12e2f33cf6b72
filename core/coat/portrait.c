#include "core/coat/portrait.h"

#include "core/catalogue/gene_words.h"
#include "core/catalogue/samples.h"
#include "core/text/words.h"

enum { FOUNDER_STREAM = 0x5041494E };

GBytes *
hs_portrait_png(const hs_painter_t *painter, const hs_camera_t *camera, const hs_subject_t *subject)
{
    hs_coat_t coat;
    hs_painter_coat(painter, subject, &coat);
    g_auto(hs_parts_t) parts = hs_painter_parts(painter, subject);
    return hs_camera_png(camera, &coat, &parts);
}

GPtrArray *
hs_portraits_png(const hs_painter_t *painter, const hs_camera_t *camera,
                 const hs_subject_t *subjects, size_t count)
{
    GPtrArray *pictures = g_ptr_array_new_with_free_func((GDestroyNotify) g_bytes_unref);
    g_ptr_array_set_size(pictures, (gint) count);
#pragma omp parallel for schedule(dynamic)
    for (size_t i = 0; i < count; i++) {
        pictures->pdata[i] = hs_portrait_png(painter, camera, &subjects[i]);
    }
    return pictures;
}

/* Adds a sentence that lists the plain loci, or the others. */
static void
list_undrawn(GString *text, const GPtrArray *genes, bool plain, const char *opening)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
    HS_FOR_EACH_POINTER (const hs_gene_t, gene, genes) {
        if ((gene->kind == HS_KIND_PLAIN) == plain) {
            g_ptr_array_add(names, hs_gene_words(gene));
        }
    }
    if (names->len > 0) {
        g_autofree char *list = hs_few_text(names, names->len);
        g_string_append_printf(text, "%s%s: %s.", text->len > 0 ? " " : "", opening, list);
    }
}

char *
hs_undrawn_text(const GPtrArray *genes)
{
    GString *text = g_string_new(NULL);
    list_undrawn(text, genes, false, "Shown in the game but not drawn here, for want of a painter");
    list_undrawn(text, genes, true, "Unknown to herdsim, so not drawn even if they show");
    return g_string_free(text, genes->len == 0);
}

void
hs_subject_from_pool(hs_subject_t *self, const hs_pool_t *pool, const hs_catalogue_t *catalogue,
                     uint64_t seed, uint64_t number)
{
    hs_random_t random = hs_random_keyed(seed, FOUNDER_STREAM, number, 0);
    self->epigenome = (hs_epigenome_t){ .seed = hs_random_word(&random) };
    self->epigenome.strain = hs_pool_found(pool, catalogue, number % 2 == 1, &random, &self->horse);
}

hs_rgb_t
hs_typical_colour(const hs_painter_t *painter, const hs_outcome_t *outcome)
{
    enum { NUM_HORSES = 16 };
    const hs_catalogue_t *catalogue = painter->catalogue;
    hs_subject_t subject = { 0 };
    hs_horse_init(&subject.horse, catalogue, false);
    const hs_node_t *candidates = hs_node_get(catalogue->samples, "colours");
    size_t number = 0;
    while (hs_sample_horse(catalogue, candidates, number, &subject.horse) &&
           !hs_rule_holds(outcome->rule, &subject.horse)) {
        number++;
    }
    if (!hs_rule_holds(outcome->rule, &subject.horse)) {
        return hs_rgb(hs_hex(HS_ZOMBIE_HIDE)); /* the one colour that no sample has */
    }
    g_autofree hs_canvas_t *canvas = g_new(hs_canvas_t, 1);
    hs_tint_t mean = { 0 };
    int count = 0;
    for (; subject.epigenome.seed < NUM_HORSES; subject.epigenome.seed++) {
        g_auto(hs_stack_t) stack = { 0 };
        hs_stack_init(&stack, painter, &subject);
        hs_stack_prime(&stack, &painter->mesh, HS_SAMPLE_TEXELS, canvas);
        hs_stack_paint(&stack, 0, stack.num_layers, canvas);
        for (size_t i = 0; i < canvas->count; i++) {
            if (canvas->texels[i].part == HS_BODY && canvas->texels[i].side == HS_FACE_LEFT) {
                hs_rgb_t seen = hs_canvas_finish(canvas, i);
                mean = hs_tint_mix(mean, (hs_tint_t){ seen.red, seen.green, seen.blue },
                                   1 / (float) ++count);
            }
        }
    }
    return (hs_rgb_t){ (uint8_t) mean.red, (uint8_t) mean.green, (uint8_t) mean.blue };
}
