#include "analysis/genes/visibility.h"
#include "analysis/stats/binomial.h"
#include "core/coat/layer_visibility.h"
#include "core/coat/portrait.h"
#include "core/pool/breed_file.h"
#include "tests/support/coats.h"

enum { HORSES = 200 };

/* `fields` are those of a breed file, with ' for " and @ for the prefix of a key. */
static GArray *
measure(void **state, const char *fields)
{
    hs_catalogue_t *catalogue = (hs_catalogue_t *) ((hs_painter_t *) *state)->catalogue;
    g_autoptr(GString) text = g_string_new(NULL);
    g_string_printf(text, "{'id': 'test', 'name': 'Test', %s}", fields);
    g_string_replace(text, "'", "\"", 0);
    g_string_replace(text, "@", "horsegenetics.", 0);
    g_autoptr(GError) error = NULL;
    g_autoptr(hs_node_t) root = hs_node_parse(text->str, "test.json", HS_YAML, &error);
    assert_no_error(error);
    g_autoptr(hs_pool_t) pool = hs_breed_read(catalogue, root, NULL, &error);
    assert_no_error(error);
    return hs_visibility_measure(catalogue, pool, HORSES, 1, NULL);
}

static const hs_visibility_t *
find(const GArray *measures, const char *key)
{
    for (guint i = 0; i < measures->len; i++) {
        if (strcmp(g_array_index(measures, hs_visibility_t, i).gene->key, key) == 0) {
            return &g_array_index(measures, hs_visibility_t, i);
        }
    }
    return NULL;
}

/* `hider` is "" for too faint. */
static void
assert_seen(const GArray *measures, const char *key, double share, const char *hider)
{
    const hs_visibility_t *found = find(measures, key);
    assert_non_null(found);
    assert_int_equal(found->horses, HORSES);
    assert_true(hs_binomial_test(found->seen, HORSES, share) > 1e-4);
    assert_int_equal(found->hiders->len, share < 1);
    if (share < 1) {
        const hs_gene_t *gene = g_array_index(found->hiders, hs_hider_t, 0).gene;
        assert_string_equal(gene != NULL ? gene->key : "", hider);
    }
}

static void
test_a_one_in_a_billion_voided_is_seen_only_on_the_tobianos(void **state)
{
    g_autoptr(GArray) measures =
        measure(state, "'genes': {'@voided': [{'pair': 'Vd/n'}, {'pair': 'n/n', 'weight': 1e9}],"
                       "'@tobiano': [{'pair': 'To/to'}, {'pair': 'to/to', 'weight': 3}]}");
    assert_seen(measures, "voided", 0.25, "");
    assert_seen(measures, "tobiano", 1, NULL);
    assert_null(find(measures, "agouti"));
}

static void
test_dhampir_hides_the_bay_under_it_but_not_the_hued_pangare_above(void **state)
{
    g_autoptr(GArray) measures =
        measure(state, "'genes': {'@agouti': [{'pair': 'A/A'}], '@roan': [{'pair': 'Rn/rn'}],"
                       "'@hued_pangare': [{'pair': 'Hpa/n'}],"
                       "'@dhampir': [{'pair': 'Dhmp/Dhmp'}, {'pair': 'Dhmp/n'}]}");
    assert_seen(measures, "agouti", 0.5, "dhampir");
    assert_seen(measures, "hued_pangare", 1, NULL);
}

static void
test_lethal_white_is_blamed_for_hiding_the_white_painted_after_it(void **state)
{
    g_autoptr(GArray) measures =
        measure(state, "'genes': {'@ednrb': [{'pair': 'O/O'}], '@kit': [{'pair': 'SB1/N'}]}");
    assert_seen(measures, "kit", 0, "ednrb");
}

static void
test_extreme_white_dominant_is_blamed_for_the_paint_that_it_blocks(void **state)
{
    g_autoptr(GArray) measures =
        measure(state, "'genes': {'@kit': [{'pair': 'W4/N'}], '@hued_pangare': [{'pair': 'Hpa/n'}],"
                       "'@extreme_white_dominant': [{'pair': 'EWD/n'}]}");
    assert_seen(measures, "hued_pangare", 0, "extreme_white_dominant");
}

static void
test_strains_count_by_how_many_of_the_expressing_horses_they_hold(void **state)
{
    g_autoptr(GArray) measures =
        measure(state, "'strains': [{'name': 'red', 'genes': {'@extension': [{'pair': 'e/e'}],"
                       "'@silver': [{'pair': 'Z/z'}]}}, {'name': 'black', 'genes': {"
                       "'@silver': [{'pair': 'Z/z'}, {'pair': 'z/z', 'weight': 3}]}}]");
    assert_seen(measures, "silver", 0.2, "");
}

static void
test_a_count_group_that_parts_voided_from_white_keeps_it_unseen(void **state)
{
    g_autoptr(GArray) measures = measure(
        state,
        "'count_groups': [{'counts': [1, 1], 'loci': {'@voided': 'Vd/n', '@tobiano': 'To/to'}}]");
    assert_seen(measures, "voided", 0, "");
}

static void
test_agouti_is_not_measured_in_a_breed_of_chestnuts(void **state)
{
    g_autoptr(GArray) measures =
        measure(state, "'genes': {'@extension': [{'pair': 'e/e'}], '@agouti': [{'pair': 'A/A'}]}");
    assert_null(find(measures, "agouti"));
    assert_seen(measures, "extension", 1, NULL);
}

/* The plain way: two whole coats, and a count of the texels that differ. */
static bool
plainly_seen(const hs_painter_t *painter, const hs_stack_t *stack, size_t own,
             hs_canvas_pair_t *canvases)
{
    hs_stack_prime(stack, &painter->mesh, HS_NUM_TEXELS, &canvases->with);
    hs_stack_prime(stack, &painter->mesh, HS_NUM_TEXELS, &canvases->without);
    hs_stack_paint(stack, 0, stack->num_layers, &canvases->with);
    hs_stack_paint(stack, 0, own, &canvases->without);
    hs_stack_paint(stack, own + 1, stack->num_layers, &canvases->without);
    int moved = 0;
    for (size_t i = 0; i < HS_NUM_TEXELS; i++) {
        moved += !hs_is_eye(&canvases->with.texels[i]) &&
                 hs_texel_moved(hs_canvas_finish(&canvases->with, i),
                                hs_canvas_finish(&canvases->without, i));
    }
    return moved >= 24;
}

static void
test_the_quick_look_at_wild_horses_agrees_with_painting_them_whole(void **state)
{
    const hs_catalogue_t *catalogue = ((hs_painter_t *) *state)->catalogue;
    g_autoptr(hs_pool_t) wild = hs_pool_wild(catalogue);
    g_autofree hs_canvas_pair_t *canvases = g_new(hs_canvas_pair_t, 1);
    int hidden = 0;
    for (uint64_t number = 0; number < 60; number++) {
        hs_subject_t subject;
        hs_subject_from_pool(&subject, wild, catalogue, 1, number);
        g_auto(hs_stack_t) stack = { 0 };
        hs_stack_init(&stack, *state, &subject);
        for (size_t own = 0; own < stack.num_layers; own++) {
            bool seen = plainly_seen(*state, &stack, own, canvases);
            assert_int_equal(
                hs_layer_visibility(*state, &subject, stack.layers[own].gene, canvases).seen, seen);
            hidden += !seen;
        }
    }
    assert_true(hidden > 10);
}

int
main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_a_one_in_a_billion_voided_is_seen_only_on_the_tobianos),
        cmocka_unit_test(test_dhampir_hides_the_bay_under_it_but_not_the_hued_pangare_above),
        cmocka_unit_test(test_lethal_white_is_blamed_for_hiding_the_white_painted_after_it),
        cmocka_unit_test(test_extreme_white_dominant_is_blamed_for_the_paint_that_it_blocks),
        cmocka_unit_test(test_strains_count_by_how_many_of_the_expressing_horses_they_hold),
        cmocka_unit_test(test_a_count_group_that_parts_voided_from_white_keeps_it_unseen),
        cmocka_unit_test(test_agouti_is_not_measured_in_a_breed_of_chestnuts),
        cmocka_unit_test(test_the_quick_look_at_wild_horses_agrees_with_painting_them_whole),
    };
    return cmocka_run_group_tests(tests, hs_test_painter_setup, hs_test_painter_teardown);
}
