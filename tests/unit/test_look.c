/* The look: its names, and what counts as healthy. */
#include "core/catalogue/selector.h"
#include "core/horse/phenotype.h"
#include "tests/support/catalogue_fixture.h"
#include "tests/support/coats.h"

static void
horses_are_named_as_a_horse_person_would(void **state)
{
    const hs_catalogue_t *catalogue = ((hs_painter_t *) *state)->catalogue;
    static const char *const cases[][2] = {
        { "extension=e/e-matp=Cr/N", "palomino" },
        { "agouti=A/A-matp=Cr/prl", "perlino" },
        { "matp=Cr/N", "smoky black" },
        { "dun=D/d2", "grullo" },
        { "agouti=A/a-matp=Cr/N-dun=D/D-tobiano=To/to", "buckskin dun, tobiano" },
        { "agouti=A/a-silver=Z/z", "silver bay" },
        { "extension=e/e-silver=Z/z", "chestnut" },
        { "extension=e/e-champagne=Ch/c", "gold champagne" },
        { "agouti=A/A-shade=ShD/ShD", "seal brown" },
        { "agouti=A/A-shade=ShD/Sh-matp=Cr/N", "buckskin (liver bay base)" },
        { "agouti=A/A-grey=G3/N", "grey (born bay)" },
        { "agouti=A/A-grey=G3/G3-shade=ShD/ShD", "grey (born seal brown)" },
        { "extension=e/e-matp=Cr/N-grey=G2/N-tobiano=To/to", "grey (born palomino), tobiano" },
        { "sooty=S2/S2-pangare=Pa2/Pa2-mushroom=Mu/Mu-dun=d1/d1", "black" },
        { "mitf=SW1/N-pax3=SW2/N", "black, splash white" },
        { "mitf=SW3/N-pax3=SW2/N", "black, bold splash white" },
        { "kit=W4/N-grey=G3/N-roan=Rn/rn-mitf=SW1/N", "camarillo white" },
        { "dhampir=Dhmp/Dhmp-kit=W4/N", "dhampir white" },
        { "magic_white=Wm/Wm-hued_pangare=Hpa/n", "magic white, classic hued pangare" },
        { "magic_white=Wm/n-voided=Vd/n-diet=Dcake/Dcake-silver=z/z", "black" },
        { "voided=Vd/n-tobiano=To/to", "black, tobiano, voided" },
        { "eye_colour_left=Red/Red-eye_colour_right=Red/Red", "black, red eyes" },
        { "matp=Cr/Cr-eye_colour_left=Red/Red", "smoky cream" },
        { "eye_colour_left=Red/Red-eye_sector_colour_left=Grn/Grn", "black, red eye (left)" },
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        hs_horse_t horse = hs_test_coded_horse(catalogue, cases[i][0]);
        g_autofree char *name = hs_horse_coat_text(&horse, catalogue);
        assert_string_equal(name, cases[i][1]);
    }
}

static void
only_conditions_that_cost_something_are_unhealthy(void **state)
{
    const hs_catalogue_t *catalogue = ((hs_painter_t *) *state)->catalogue;
    g_autoptr(hs_selector_t) healthy = hs_selector_parse(catalogue, "Healthy", NULL);
    const char *const *codes[] = {
        HS_NAMES("silver=Z/Z", "gys1=P/N", "acan=D2/D3", "ednrb=O/O", "kit=W5/W5", "ryr1=MH/MH"),
        HS_NAMES("sex=X/Y", "silver=Z/z", "grey=G3/G3", "leopard=LP/LP", "mitf=SW1/SW1", "mstn=C/C",
                 "acan=D1/N", "ryr1=MH/N", "fertility=sf/sf"),
    };
    for (int expected = 0; expected < 2; expected++) {
        for (const char *const *code = codes[expected]; *code != NULL; code++) {
            hs_horse_t horse = hs_test_coded_horse(catalogue, *code);
            assert_int_equal(hs_rule_holds(healthy->rule, &horse), expected);
        }
    }
}

int
main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(horses_are_named_as_a_horse_person_would),
        cmocka_unit_test(only_conditions_that_cost_something_are_unhealthy),
    };
    return cmocka_run_group_tests(tests, hs_test_painter_setup, hs_test_painter_teardown);
}
