/* The look's data held against the painter. */
#include "core/coat/layer_visibility.h"
#include "core/horse/phenotype.h"
#include "tests/support/catalogue_fixture.h"
#include "tests/support/coats.h"

/* Gives the horse the outcome by changing that gene alone, if that can be done. */
static bool
express(hs_horse_t *horse, const hs_gene_t *gene, const hs_outcome_t *outcome)
{
    for (size_t pair = 0; pair < gene->num_pairs; pair++) {
        horse->pairs[gene->index] = (hs_pair_t) pair;
        if (hs_horse_outcome(horse, gene) == outcome) {
            return true;
        }
    }
    return false;
}

/* Whether the horse's look would be another without the gene. */
static bool
data_says_seen(const hs_catalogue_t *catalogue, const hs_horse_t *horse, const hs_gene_t *gene)
{
    hs_horse_t without = *horse;
    without.pairs[gene->index] = hs_gene_default_pair(gene, false);
    g_autofree char *with_name = hs_horse_coat_text(horse, catalogue);
    g_autofree char *without_name = hs_horse_coat_text(&without, catalogue);
    return strcmp(with_name, without_name) != 0;
}

static bool
changes_eyes(const hs_painter_t *painter, const hs_subject_t *subject, const hs_gene_t *gene)
{
    hs_subject_t without = *subject;
    without.horse.pairs[gene->index] = hs_gene_default_pair(gene, false);
    g_autofree hs_coat_t *coats = g_new(hs_coat_t, 2);
    hs_painter_coat(painter, subject, &coats[0]);
    hs_painter_coat(painter, &without, &coats[1]);
    bool changes = false;
    for (size_t i = 0; i < HS_NUM_TEXELS; i++) {
        changes |= hs_is_eye(&painter->mesh.texels[i]) &&
                   hs_texel_moved(coats[0].texels[i], coats[1].texels[i]);
    }
    return changes;
}

/* Each copy paints a little differently, so a faint outcome may go either way on one horse. The
 * data must hold for at least a quarter of them. */
static bool
painter_agrees(const hs_painter_t *painter, hs_subject_t *subject, const hs_gene_t *gene, bool seen)
{
    enum { HORSES = 12 };
    g_autofree hs_canvas_pair_t *canvases = g_new(hs_canvas_pair_t, 1);
    int agreeing = 0;
    for (subject->epigenome.seed = 0; subject->epigenome.seed < HORSES && agreeing < HORSES / 4;
         subject->epigenome.seed++) {
        bool shown = hs_layer_visibility(painter, subject, gene, canvases).seen ||
                     (gene->phase == HS_MAGICAL && changes_eyes(painter, subject, gene));
        agreeing += shown == seen;
    }
    return agreeing == HORSES / 4;
}

static size_t
count_disagreements(const hs_painter_t *painter, const char *code, bool magical_only)
{
    const hs_catalogue_t *catalogue = painter->catalogue;
    const hs_horse_t backdrop = hs_test_coded_horse(catalogue, code);
    const GPtrArray *genes = catalogue->code_order;
    size_t wrong = 0;
    for (size_t g = 0; g < genes->len; g++) {
        const hs_gene_t *gene = hs_gene_at(genes, g);
        bool unset = (!magical_only || gene->phase == HS_MAGICAL) &&
                     backdrop.pairs[gene->index] == hs_gene_default_pair(gene, false);
        for (size_t k = 0; unset && hs_painter_has_brush(painter, gene) && k < gene->num_outcomes;
             k++) {
            const hs_outcome_t *outcome = &gene->outcomes[k];
            hs_subject_t subject = { .horse = backdrop };
            /* A cover is named even on a white horse, where it changes nothing. */
            if (!outcome->paints || hs_outcome_is(outcome, HS_COVERING) ||
                !express(&subject.horse, gene, outcome)) {
                continue;
            }
            bool seen = data_says_seen(catalogue, &subject.horse, gene);
            if (!painter_agrees(painter, &subject, gene, seen)) {
                print_error("%s %s on %s: the data says %s\n", gene->key, outcome->id, code,
                            seen ? "seen" : "hidden");
                wrong++;
            }
        }
    }
    return wrong;
}

static void
what_the_data_calls_seen_is_what_the_painter_shows(void **state)
{
    const char *const *bases = HS_NAMES("extension=e/e", "agouti=A/A", "agouti=a/a");
    const char *const *colours =
        HS_NAMES("matp=N/N", "matp=Cr/N", "matp=Cr/Cr", "matp=prl/prl", "champagne=Ch/c",
                 "dun=D/d2", "silver=Z/z", "kit=W4/N", "ednrb=O/O", "magic_white=Wm/Wm");
    const char *const *whites =
        HS_NAMES("markings=M2/m", "natural_zebra=Zeb/Zeb", "natural_zebra=Zeb/n", "roan=Rn/rn",
                 "tobiano=To/to", "leopard=LP/lp", "leopard=LP/LP", "leopard=LP/lp-patn2=PATN2/n",
                 "ednrb=O/N", "kit=W20/N", "manchado=ma/ma", "mitf=SW1/N", "pax3=SW2/N",
                 "tobiano=To/to-extreme_white_dominant=EWD/n", "tobiano=To/to-dhampir=Dhmp/Dhmp",
                 "kit=W4/N-extreme_white_dominant=EWD/n");
    size_t wrong = 0;
    for (const char *const *base = bases; *base != NULL; base++) {
        for (int white = 0; white < 2; white++) {
            for (const char *const *other = white ? whites : colours; *other != NULL; other++) {
                g_autofree char *code = g_strconcat(*base, "-", *other, NULL);
                wrong += count_disagreements(*state, code, white);
            }
        }
    }
    assert_int_equal(wrong, 0);
}

int
main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(what_the_data_calls_seen_is_what_the_painter_shows),
    };
    return cmocka_run_group_tests(tests, hs_test_painter_setup, hs_test_painter_teardown);
}
