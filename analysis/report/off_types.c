#include "analysis/report/off_types.h"

#include "core/coat/layer_visibility.h"
#include "core/game/game.h"
#include "core/horse/overwriting.h"
#include "core/horse/phenotype.h"

/* A marking's size and place go by a horse's own values, so several horses are tried. */
enum { TRIES = 6 };

typedef struct {
    const hs_painter_t *painter;
    const hs_population_t *population;
    hs_canvas_pair_t *canvases;
} search_t;

/* Horses are painted as adults, so a foal's coat is that of the horse without the gene that greys
 * it. */
static void
undo_greying(const hs_catalogue_t *catalogue, const hs_off_type_t *kind, hs_horse_t *horse)
{
    bool reads[HS_MAX_GENES] = { false };
    hs_rule_genes(kind->rule, reads);
    HS_FOR_EACH_POINTER (const hs_gene_t, gene, catalogue->genes) {
        hs_pair_t *pair = &horse->pairs[gene->index], own = *pair;
        if (reads[gene->index]) {
            *pair = hs_gene_default_pair(gene, hs_horse_is_stallion(horse, catalogue));
            if (hs_rule_holds(kind->feature->outcome->rule, horse)) {
                return;
            }
            *pair = own;
        }
    }
}

/* False if the gene's layer shows on none of the tries. */
static bool
choose_values(const search_t *search, const hs_gene_t *gene, hs_subject_t *subject)
{
    for (uint64_t seed = 1; seed <= TRIES; seed++) {
        subject->epigenome = (hs_epigenome_t){ seed, .strain = search->population->strain };
        if (gene == NULL ||
            hs_layer_visibility(search->painter, subject, gene, search->canvases).seen) {
            return true;
        }
    }
    return false;
}

/* The commonest such horse, less the markings that it can do without, which would distract. */
static bool
find_plainest(const hs_population_t *population, const hs_rule_t *rule, hs_horse_t *horse)
{
    const hs_catalogue_t *catalogue = population->catalogue;
    if (!hs_population_typical(population, rule, horse)) {
        return false;
    }
    bool stallion = hs_horse_is_stallion(horse, catalogue);
    for (size_t i = 0; i < catalogue->look->len; i++) {
        const hs_facet_t *facet = hs_facet_at(catalogue->look, i);
        if (facet->kind == HS_FACET_MARKING) {
            const double *shares = population->shares[stallion]->pdata[facet->gene->index];
            hs_horse_t plainer = *horse;
            hs_pair_t plain = hs_gene_default_pair(facet->gene, stallion);
            plainer.pairs[facet->gene->index] = plain;
            if (shares[plain] > G_MINDOUBLE && hs_rule_holds(rule, &plainer)) {
                *horse = plainer;
            }
        }
    }
    return true;
}

/* That horse; but where a marking is lost on its coat, one of a base colour. */
static bool
find_example(const search_t *search, const hs_off_type_t *kind, hs_subject_t *subject)
{
    const hs_catalogue_t *catalogue = search->population->catalogue;
    if (!find_plainest(search->population, kind->rule, &subject->horse)) {
        return false;
    }
    const hs_gene_t *gene = kind->feature != NULL && kind->facet->kind == HS_FACET_MARKING &&
                                    hs_painter_has_brush(search->painter, kind->facet->gene)
                                ? kind->facet->gene
                                : NULL;
    bool seen = choose_values(search, gene, subject);
    for (size_t i = 0; !seen && i < catalogue->base.num_outcomes; i++) {
        const hs_outcome_t *colour =
            hs_class_outcome(&catalogue->colour, catalogue->base.outcomes[i].id);
        g_autoptr(hs_rule_t) rule =
            colour != NULL ? hs_rule_and(hs_rule_ref(kind->rule), hs_rule_ref(colour->rule)) : NULL;
        hs_subject_t other = *subject;
        seen = rule != NULL && find_plainest(search->population, rule, &other.horse) &&
               choose_values(search, gene, &other);
        if (seen) {
            *subject = other;
        }
    }
    if (kind->feature != NULL && kind->facet->kind == HS_FACET_BIRTH_COLOUR) {
        undo_greying(catalogue, kind, &subject->horse);
    }
    hs_horse_eyes_by_values(&subject->horse, catalogue->eyes, &subject->epigenome);
    return true;
}

size_t
hs_show_off_types(const hs_gallery_t *gallery, hs_page_t *page, const hs_population_t *population,
                  const GArray *kinds, size_t most)
{
    g_autofree hs_canvas_pair_t *canvases = g_new(hs_canvas_pair_t, 1);
    search_t search = { gallery->painter, population, canvases };
    most = MIN(most, kinds->len);
    g_autofree hs_subject_t *subjects = g_new0(hs_subject_t, most);
    g_autofree hs_caption_t *captions = g_new(hs_caption_t, most);
    g_autoptr(GPtrArray) notes = g_ptr_array_new_with_free_func(g_free);
    /* A caption has no room for the founders' pairs, and the table has them. */
    g_autoptr(GRegex) pairs = g_regex_new(" \\([^()]* of founders\\)", G_REGEX_RAW, 0, NULL);
    HS_FOR_EACH (const hs_off_type_t, kind, kinds) {
        if (notes->len < most && find_example(&search, kind, &subjects[notes->len])) {
            g_autofree char *cause =
                g_regex_replace_literal(pairs, kind->cause, -1, 0, "", 0, NULL);
            char *note = g_strdup_printf("%s, from %s", hs_chance_text(kind->share).text, cause);
            captions[notes->len] = (hs_caption_t){ kind->name, note };
            g_ptr_array_add(notes, note);
        }
    }
    if (notes->len > 0) {
        hs_gallery_show_named(gallery, page, subjects, captions, notes->len);
    }
    return notes->len;
}

size_t
hs_show_breed_off_types(const hs_gallery_t *gallery, hs_page_t *page, const hs_pool_t *pool,
                        const GArray *kinds, size_t most)
{
    if (kinds->len == 0) {
        return 0;
    }
    const hs_catalogue_t *catalogue = gallery->painter->catalogue;
    g_autoptr(hs_odds_t) foals = hs_odds_new_in_mode(catalogue, pool, 1, hs_game_health(catalogue));
    g_auto(hs_population_t) population = hs_population_of_odds(foals);
    population.strain = hs_pool_strain(pool, 0);
    return hs_show_off_types(gallery, page, &population, kinds, most);
}
