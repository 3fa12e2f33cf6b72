#include "core/layers/seen_on.h"

#include "core/catalogue/rule_search.h"
#include "core/catalogue/samples.h"
#include "core/coat/layer_visibility.h"
#include "core/layers/brush.h"

/* This is done whenever genes are loaded, so a costlier gene is taken to show everywhere. */
enum { MOST_COST = 20000, MOST_OF_COLOUR = 64, FIRST_SWATCHES = 3, MOST_SWATCHES = 512 };

/* The distinct texels of a horse of one colour, or a few of each colour. */
typedef struct {
    size_t count; /* 0 if no sample has the colour */
    hs_texel_t texels[MOST_SWATCHES];
    hs_pigment_t pigments[MOST_SWATCHES];
} swatches_t;

typedef struct {
    const hs_catalogue_t *catalogue;
    hs_painter_t *painter;
    hs_canvas_pair_t *canvases;
    swatches_t *by_colour;
    swatches_t *firsts; /* of each colour, as far as there is room */
    size_t colour_of_first[MOST_SWATCHES];
} job_t;

static bool
reads_coat(const hs_recipe_layer_t *layer)
{
    bool any = false;
    HS_FOR_EACH_POINTER (const hs_element_t, mask, layer->masks) {
        any |= (mask->type->traits & HS_READS_COAT) != 0;
    }
    return any;
}

/* With `or_one_colour`, marks count too that would be lost on a coat of their own colour. */
static bool
depends_on_coat(const hs_gene_t *gene, const hs_outcome_t *outcome, bool or_one_colour)
{
    bool depends = hs_gene_paint_cost(gene) <= MOST_COST && !outcome->masks;
    HS_FOR_EACH (const hs_recipe_layer_t, layer, outcome->recipe->layers) {
        depends &= gene->phase == HS_NATURAL || reads_coat(layer) ||
                   (or_one_colour && layer->op->type->op == hs_op_toward);
    }
    return depends;
}

static bool
has_alike(const swatches_t *self, const hs_texel_t *texel, hs_pigment_t pigment)
{
    const float step = 0.1F;
    bool any = false;
    for (size_t i = 0; i < self->count; i++) {
        any |= self->texels[i].box == texel->box &&
               fabsf(self->pigments[i].red - pigment.red) < step &&
               fabsf(self->pigments[i].black - pigment.black) < step;
    }
    return any;
}

static void
take_swatches(const job_t *job, const hs_subject_t *subject, swatches_t *self)
{
    hs_canvas_t *canvas = &job->canvases->with;
    g_auto(hs_stack_t) stack = { 0 };
    hs_stack_init(&stack, job->painter, subject);
    hs_stack_prime(&stack, &job->painter->mesh, HS_SAMPLE_TEXELS, canvas);
    hs_stack_paint(&stack, 0, stack.num_layers, canvas);
    for (size_t i = 0; i < HS_SAMPLE_TEXELS && self->count < MOST_OF_COLOUR; i++) {
        if (!has_alike(self, &canvas->texels[i], canvas->pigments[i])) {
            self->texels[self->count] = canvas->texels[i];
            self->pigments[self->count++] = canvas->pigments[i];
        }
    }
    /* The same again in white, for a horse with markings. */
    for (size_t i = 0; i < self->count; i++) {
        self->texels[self->count + i] = self->texels[i];
        self->pigments[self->count + i].white = 1;
    }
}

static void
add_firsts(job_t *job, size_t colour)
{
    const swatches_t *own = &job->by_colour[colour];
    swatches_t *firsts = job->firsts;
    for (size_t i = 0; i < MIN(own->count, FIRST_SWATCHES) && firsts->count < MOST_SWATCHES; i++) {
        firsts->texels[firsts->count] = own->texels[i];
        firsts->pigments[firsts->count] = own->pigments[i];
        job->colour_of_first[firsts->count++] = colour;
    }
}

static void
start(job_t *job)
{
    const hs_classification_t *colours = &job->catalogue->colour;
    job->painter = hs_painter_new(job->catalogue);
    job->canvases = g_new(hs_canvas_pair_t, 1);
    job->by_colour = g_new0(swatches_t, colours->num_outcomes);
    job->firsts = g_new0(swatches_t, 1);
    const hs_node_t *samples = hs_node_get(job->catalogue->samples, "colours");
    hs_subject_t subject = { 0 };
    hs_horse_init(&subject.horse, job->catalogue, false);
    for (size_t number = 0; hs_sample_horse(job->catalogue, samples, number, &subject.horse);
         number++) {
        for (size_t i = 0; i < colours->num_outcomes; i++) {
            if (job->by_colour[i].count == 0 &&
                hs_rule_holds(colours->outcomes[i].rule, &subject.horse)) {
                take_swatches(job, &subject, &job->by_colour[i]);
                add_firsts(job, i);
            }
        }
    }
}

/* Paints the first `count` swatches with one layer, by itself and covering all that it could. */
static void
paint_swatches(const job_t *job, const hs_layer_t *turn, size_t place, const swatches_t *swatches,
               size_t count)
{
    hs_canvas_t *with = &job->canvases->with, *without = &job->canvases->without;
    hs_canvas_reset(without, &job->painter->mesh, count);
    without->texels = swatches->texels;
    memcpy(without->pigments, swatches->pigments, without->count * sizeof(hs_pigment_t));
    if (turn->gene->phase == HS_MAGICAL) {
        hs_canvas_resolve(without);
    }
    hs_canvas_copy(with, without);
    hs_paint_layer_at_most(with, turn, place);
}

static bool
has_moved(const job_t *job, size_t swatch)
{
    return hs_texel_moved(hs_canvas_finish(&job->canvases->with, swatch),
                          hs_canvas_finish(&job->canvases->without, swatch));
}

/* Each goes that share of the way through its range. */
static void
turn_knobs(const hs_layer_t *turn, double share)
{
    for (size_t i = 0; i < turn->gene->num_values; i++) {
        const hs_value_spec_t *value = &turn->gene->values[i];
        double number = value->low + share * (value->high - value->low);
        turn->copy->values[i] = (hs_copy_value_t){ { number, number, number, number } };
    }
}

/* Tries its knobs at the middle of their ranges, and at each end. */
static bool
some_copy_shows(const job_t *job, const hs_layer_t *turn, const swatches_t *swatches, bool marked)
{
    static const double shares[] = { 0.5, 1, 0 };
    size_t count = swatches->count << marked;
    for (size_t k = 0; k < G_N_ELEMENTS(shares); k++) {
        turn_knobs(turn, shares[k]);
        for (size_t place = 0; place < turn->outcome->recipe->layers->len; place++) {
            paint_swatches(job, turn, place, swatches, count);
            for (size_t i = 0; i < count; i++) {
                if (has_moved(job, i)) {
                    return true;
                }
            }
        }
    }
    return false;
}

/* Most genes show at the first glance, which one painting gives of every colour. A mask that reads
 * the coat needs all of it. */
static void
glance(const job_t *job, const hs_layer_t *turn, bool *shows)
{
    if (reads_coat(&g_array_index(turn->outcome->recipe->layers, hs_recipe_layer_t, 0))) {
        return;
    }
    turn_knobs(turn, 0.5);
    paint_swatches(job, turn, 0, job->firsts, job->firsts->count);
    for (size_t i = 0; i < job->firsts->count; i++) {
        size_t colour = job->colour_of_first[i];
        shows[colour] = shows[colour] || has_moved(job, i);
    }
}

/* Such a horse counts as white, whatever colour the other gene's file paints it. */
static hs_rule_t *
covered_by_file(const hs_catalogue_t *catalogue, const hs_gene_t *gene)
{
    hs_rule_t *any = hs_rule_constant(false);
    HS_FOR_EACH_POINTER (const hs_gene_t, other, catalogue->genes) {
        if (other != gene && !hs_gene_is_as_built(other)) {
            any = hs_rule_or(any, hs_rule_outcomes(other, HS_COVERING));
        }
    }
    return any;
}

/* One with as many copies of the first allele as the outcome allows. */
static hs_pair_t
strongest_pair(const hs_gene_t *gene, const hs_outcome_t *outcome)
{
    for (unsigned other = 0; other < gene->num_alleles; other++) {
        g_autoptr(hs_rule_t) both =
            hs_rule_and(hs_rule_is(gene, hs_pair(0, other)), hs_rule_ref(outcome->when));
        if (hs_rule_can_hold(both, NULL)) {
            return hs_pair(0, other);
        }
    }
    return hs_pair(1, 1);
}

/* NULL if it may show on every coat. */
static hs_rule_t *
coats_rule(const job_t *job, const hs_gene_t *gene, const hs_outcome_t *outcome)
{
    enum { PLAIN, MARKED, NEVER, NUM_KINDS };
    const hs_catalogue_t *catalogue = job->catalogue;
    g_autofree hs_gene_copy_t *copy =
        g_malloc0(sizeof *copy + gene->num_values * sizeof(hs_copy_value_t));
    hs_horse_t horse = { 0 };
    horse.pairs[gene->index] = strongest_pair(gene, outcome);
    const hs_layer_t turn = { catalogue, &horse, gene, outcome, .copy = copy };
    g_autofree bool *shows = g_new0(bool, catalogue->colour.num_outcomes);
    glance(job, &turn, shows);
    bool everywhere = true;
    hs_rule_t *colours[NUM_KINDS];
    for (int kind = 0; kind < NUM_KINDS; kind++) {
        colours[kind] = hs_rule_constant(false);
    }
    for (size_t i = 0; i < catalogue->colour.num_outcomes; i++) {
        int kind = PLAIN;
        while (!shows[i] && kind < NEVER && job->by_colour[i].count > 0 &&
               !some_copy_shows(job, &turn, &job->by_colour[i], kind == MARKED)) {
            kind++;
        }
        everywhere &= kind == PLAIN;
        colours[kind] = hs_rule_or(colours[kind], hs_rule_ref(catalogue->colour.outcomes[i].rule));
    }
    bool needs_white = colours[MARKED]->kind != HS_RULE_FALSE;
    hs_rule_unref(colours[MARKED]);
    hs_rule_t *white = needs_white ? hs_rule_ref(catalogue->white) : hs_rule_constant(true);
    if (needs_white && gene->phase == HS_MAGICAL) {
        white = hs_rule_and(white, hs_rule_not(hs_rule_shows(job->painter->white_lock)));
    }
    g_autoptr(hs_rule_t) rule =
        hs_rule_and(hs_rule_not(colours[NEVER]), hs_rule_or(colours[PLAIN], white));
    return everywhere ? NULL : hs_rule_or(g_steal_pointer(&rule), covered_by_file(catalogue, gene));
}

void
hs_catalogue_find_coats(hs_catalogue_t *catalogue)
{
    job_t job = { .catalogue = catalogue };
    HS_FOR_EACH_POINTER (hs_gene_t, gene, catalogue->genes) {
        HS_FOR_EACH_OF (hs_outcome_t, outcome, gene->outcomes, gene->num_outcomes) {
            if (gene->built_in || outcome->recipe == NULL) {
                continue;
            }
            /* A jar's copy of a built-in gene keeps that one's condition, while it needs any. */
            if (!depends_on_coat(gene, outcome, false)) {
                outcome->seen_if = NULL;
            }
            if (outcome->seen_if == NULL && depends_on_coat(gene, outcome, true)) {
                if (job.painter == NULL) {
                    start(&job);
                }
                outcome->seen_on = coats_rule(&job, gene, outcome);
            }
        }
    }
    g_free(job.painter);
    g_free(job.canvases);
    g_free(job.by_colour);
    g_free(job.firsts);
}
