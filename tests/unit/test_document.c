#include "tests/support/support.h"

#include "core/input_limits.h"
#include "core/text/json.h"
#include "core/text/preparsed.h"

static hs_node_t *
parse(const char *text, hs_syntax_t syntax)
{
    g_autoptr(GError) error = NULL;
    hs_node_t *root = hs_node_parse(text, "f", syntax, &error);
    assert_no_error(error);
    return root;
}

static void
assert_refused(const char *text, hs_syntax_t syntax, const char *place, const char *cause)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(hs_node_t) root = hs_node_parse(text, "f", syntax, &error);
    const char *message = error != NULL ? error->message : text;
    assert_contains(message, place);
    assert_contains(message, cause);
    assert_null(root);
}

static void
test_a_breed_file_is_refused_where_the_game_refuses_it(G_GNUC_UNUSED void **state)
{
    static const char *const cases[][3] = {
        { "{\n // bay\n}", "f:2:2:", "comments" },
        { "{\"a\": [1,\n]}", "f:1:9:", "comma after the last" },
        { "{\"é\": 1, id: 2}", "f:1:10:", "double quotes" },
        { "{'id': 1}", "f:1:2:", "double quotes" },
        { "{} x", "f:1:4:", "after the end" },
        { "{\"a\": \"x\\q\"}", "f:1:9:", "escape" },
        { "{\"a\": \"\\u12\"}", "f:1:8:", "escape" },
        { "[NaN]", "f:1:2:", "number" },
        { "[Infinity]", "f:1:2:", "number" },
        { "[0x10]", "f:1:2:", "number" },
        { "{\"a\": \"x}", "f:1:7:", "closing" },
        { "{\"a\": [1]", "f:1:10:", "too soon" },
        { "{\"a\": 1\n\n  \"b\": 2}", "f:3:3:", "comma" },
        { "[1\n 2]", "f:2:2:", "comma" },
        { "[\"a\"\n \"b\"]", "f:2:2:", "comma" },
        { "{\"a\" 1}", "f:1:", "colon" },
        { "{\"a\"}", "f:1:", "colon" },
        { "{\"a\":}", "f:1:", "colon" },
        { "{\"a\":,\"b\":1}", "f:1:", "colon" },
        { "[\"a\": 1]", "f:1:", "colon" },
        { "[1,,2]", "f:1:", "comma" },
        { "[,1]", "f:1:", "comma" },
        { "[1}", "f:1:3:", "bracket" },
        { "}", "f:1:1:", "bracket" },
        { "{1: 2}", "f:1:", "" },
        { " \n", "f:2:1:", "empty" },
        { "```json\n{}\n```", "f:1:1:", "Remove this line" },
        { "{\u00a0\"a\": 1}", "f:1:2:", "no-break space" },
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        assert_refused(cases[i][0], HS_GAME_JSON, cases[i][1], cases[i][2]);
    }
}

static void
test_a_breed_file_may_use_the_games_loose_numbers_and_strings(G_GNUC_UNUSED void **state)
{
    g_autoptr(hs_node_t) root =
        parse("{\r\n\t\"a\": 1,\n\"n\"\n: [+1, .5, 1., 007, -2E1],\n\"s\": \"x\n\ty\\/"
              "\\u00e9\\ud83d\\udc34\",\n \"a\": \"\"}",
              HS_GAME_JSON);
    g_autofree char *text = hs_json_write(root);
    assert_string_equal(text, "{\n  \"a\": \"\",\n  \"n\": [1, 0.5, 1, 7, -20],\n"
                              "  \"s\": \"x\\n\\u0009y/é🐴\"\n}\n");
    assert_int_equal(hs_node_get(root, "a")->line, 7);
    assert_int_equal(hs_node_get(root, "a")->column, 2);
}

static void
test_a_nul_or_half_a_pair_does_not_cut_a_breeds_text(G_GNUC_UNUSED void **state)
{
    g_autoptr(hs_node_t) root = parse(
        "{\"id\\u0000x\": \"a\\u0000b\", \"id\": \"\\ud83d\\u0041\\udc34\\u009b\"}", HS_GAME_JSON);
    g_autofree char *text = hs_json_write(root);
    assert_string_equal(text, "{\n  \"id\\u0000x\": \"a\\u0000b\",\n"
                              "  \"id\": \"\uFFFDA\uFFFD\\u009b\"\n}\n");
}

static void
test_an_empty_last_document_is_no_second_one(G_GNUC_UNUSED void **state)
{
    for (const char *const *end = HS_NAMES("---", "---\n", "---\r\n\r\n", "--- # end\n", "...\n",
                                           "---\n...\n", "---\n# end\n---\n");
         *end != NULL; end++) {
        g_autofree char *text = g_strconcat("---\n---\na: 1\n", *end, NULL);
        g_autoptr(hs_node_t) root = parse(text, HS_YAML);
        assert_string_equal(hs_node_get(root, "a")->text, "1");
    }
    assert_refused("---\n", HS_YAML, "f:1:1:", "empty");
    assert_refused("a: 1\n--- ''\n", HS_YAML, "f:2:", "second document");
}

static void
test_a_scenario_may_quote_numbers_and_a_breed_file_may_not(G_GNUC_UNUSED void **state)
{
    g_autoptr(hs_node_t) yaml = parse("size: \"40\"\nopen: Yes\nchecks:\nname: 7\n", HS_YAML);
    g_autoptr(hs_node_t) json = parse(
        "{\"size\": \"40\", \"open\": \"true\", \"checks\": null, \"name\": 7}", HS_GAME_JSON);
    uint64_t size = 0;
    bool open = false;
    const char *name = NULL;
    for (int lenient = 0; lenient < 2; lenient++) {
        const hs_node_t *root = lenient ? yaml : json;
        assert_int_equal(hs_node_count(hs_node_get(root, "size"), 1, 99, &size, NULL), lenient);
        assert_int_equal(hs_node_bool(hs_node_get(root, "open"), &open, NULL), lenient);
        assert_int_equal(hs_node_expect(hs_node_get(root, "checks"), HS_NODE_LIST, NULL), lenient);
        assert_int_equal(hs_node_text(hs_node_get(root, "name"), &name, NULL), lenient);
    }
    assert_true(size == 40 && open);
    assert_string_equal(name, "7");
}

static void
test_a_mistyped_field_is_named_with_its_line_and_the_nearest(G_GNUC_UNUSED void **state)
{
    g_autoptr(hs_node_t) root = parse("herd:\n  size: 4\n  stalions: 2\n", HS_YAML);
    g_autoptr(GError) error = NULL;
    assert_false(hs_node_fields(hs_node_get(root, "herd"), HS_NAMES("size", "stallions"), &error));
    assert_string_equal(error->message,
                        "f:3:3: unknown field 'stalions'. Did you mean 'stallions'?");
}

static void
test_case_matters_in_a_pair_but_not_in_a_scenarios_field(G_GNUC_UNUSED void **state)
{
    g_autoptr(hs_node_t) herd = parse("Size: 4\nGENES: {E/e: 1}\n", HS_YAML);
    assert_true(hs_node_fields(herd, HS_NAMES("size", "genes"), NULL));
    assert_non_null(hs_node_get(hs_node_get(herd, "genes"), "E/e"));
    assert_null(hs_node_get(hs_node_get(herd, "genes"), "e/e"));
    g_autoptr(hs_node_t) twice = parse("Size: 4\nsize: 5\n", HS_YAML);
    assert_false(hs_node_fields(twice, HS_NAMES("size"), NULL));
    g_autoptr(hs_node_t) breed = parse("{\"Name\": 1}", HS_GAME_JSON);
    assert_false(hs_node_fields(breed, HS_NAMES("name"), NULL));
}

static void
test_a_broken_scenario_is_refused_with_its_line(G_GNUC_UNUSED void **state)
{
    assert_refused("a: 1\nb: 2\na: 3\n", HS_YAML, "f:3:1:", "line 1");
    assert_refused("a: 1\nb: c: d\n", HS_YAML, "f:2:", "not valid YAML");
    assert_refused("a: 1\n---\nb: 2\n", HS_YAML, "f:3:1:", "second document");
    assert_refused("a: &x [*x]\n", HS_YAML, "f:1:", "no &anchor");
    assert_refused("# nothing\n", HS_YAML, "f:1:1:", "empty");
    assert_refused("", HS_YAML, "f:1:1:", "empty");
    g_autoptr(GString) many = g_string_new(NULL);
    for (int i = 0; i < 100; i++) {
        g_string_append_printf(many, "k%d: 1\n", i < 99 ? i : 50);
    }
    assert_refused(many->str, HS_YAML, "f:100:1:", "line 51");
}

static void
test_a_studs_name_is_never_garbled_by_its_apostrophes(G_GNUC_UNUSED void **state)
{
    g_autoptr(hs_node_t) names = parse("['''Tis Rook''s', '''', \"14'' cob\"]", HS_YAML);
    assert_string_equal(hs_node_at(names, 0)->text, "'Tis Rook's");
    assert_string_equal(hs_node_at(names, 1)->text, "'");
    assert_string_equal(hs_node_at(names, 2)->text, "14'' cob");
    assert_refused("name: '14'''' cob'", HS_YAML, "f:1:", "double quotes");
}

static void
test_two_herds_may_share_a_block_by_alias(G_GNUC_UNUSED void **state)
{
    g_autoptr(hs_node_t) root = parse("---\na: &herd {size: 4}\nb: *herd\n---\n", HS_YAML);
    assert_string_equal(hs_node_get(hs_node_get(root, "b"), "size")->text, "4");
    assert_int_equal(hs_node_get(root, "b")->line, 3);
}

static void
test_files_past_the_limits_are_refused(G_GNUC_UNUSED void **state)
{
    g_autofree char *open = g_strnfill(HS_MAX_NESTING + 1, '[');
    g_autofree char *close = g_strnfill(HS_MAX_NESTING + 1, ']');
    g_autofree char *deep = g_strconcat(open, close, NULL);
    assert_refused(deep, HS_YAML, "f:1:65:", "nested");
    assert_refused(deep, HS_GAME_JSON, "f:1:65:", "nested");
    g_autoptr(GString) doubling = g_string_new("- &a0 [x]\n");
    for (int i = 0; i < 40; i++) {
        g_string_append_printf(doubling, "- &a%d [*a%d, *a%d]\n", i + 1, i, i);
    }
    assert_refused(doubling->str, HS_YAML, "f:", "aliases");
}

static void
test_stored_breeds_are_found_when_their_folder_is_gone(G_GNUC_UNUSED void **state)
{
    g_autoptr(hs_sources_t) sources = hs_sources_new();
    hs_sources_add(sources, "gone/b.JSON", "2");
    hs_sources_add(sources, "gone/a.json", "1");
    hs_sources_add(sources, "gone/deeper/c.json", "3");
    sources->sealed = true;
    g_auto(GStrv) paths = hs_sources_list(sources, "gone/", ".json", NULL);
    assert_true(g_strv_equal((const char *const *) paths, HS_NAMES("gone/a.json", "gone/b.JSON")));
    assert_string_equal(hs_sources_read(sources, "gone/a.json", NULL), "1");
    assert_null(hs_sources_read(sources, HS_SOURCE_DIR "/CMakeLists.txt", NULL));
}

static void
test_a_stored_scenario_is_read_as_its_run_read_it(G_GNUC_UNUSED void **state)
{
    g_autoptr(hs_sources_t) sources = hs_sources_new();
    hs_sources_add(sources, "old.yaml", "a: ! dun shows\nb: [100, 2,500]\nc: \"x\\0y\"\n");
    assert_null(hs_node_load(sources, "old.yaml", HS_YAML, NULL));
    sources->sealed = true;
    g_autoptr(hs_node_t) root = hs_node_load(sources, "old.yaml", HS_YAML, NULL);
    assert_string_equal(hs_node_get(root, "a")->text, "dun shows");
    assert_int_equal(hs_node_size(hs_node_get(root, "b")), 3);
    assert_string_equal(hs_node_get(root, "c")->text, "x");
}

static void
assert_same_tree(const hs_node_t *got, const hs_node_t *want)
{
    g_autofree char *got_place = hs_node_where(got);
    g_autofree char *want_place = hs_node_where(want);
    assert_string_equal(got_place, want_place);
    assert_true(got->kind == want->kind && got->quoted == want->quoted &&
                got->syntax == want->syntax);
    assert_true(g_strcmp0(got->key, want->key) == 0 && g_strcmp0(got->text, want->text) == 0);
    assert_int_equal(hs_node_size(got), hs_node_size(want));
    for (size_t i = 0; i < hs_node_size(want); i++) {
        assert_same_tree(hs_node_at(got, i), hs_node_at(want, i));
    }
}

static void
test_the_build_parses_a_gene_as_the_program_would(G_GNUC_UNUSED void **state)
{
    const hs_embedded_t edited[] = { { "agouti.yaml", "key: other" }, { 0 } };
    const hs_embedded_t *lists[] = { hs_gene_files, hs_shared_gene_files, hs_class_files, edited };
    for (size_t i = 0; i < G_N_ELEMENTS(lists); i++) {
        for (const hs_embedded_t *file = lists[i]; file->name != NULL; file++) {
            g_autoptr(hs_node_t) got = hs_node_of_embedded(file, NULL);
            g_autoptr(hs_node_t) want = hs_node_parse(file->text, file->name, HS_YAML, NULL);
            assert_same_tree(got, want);
        }
    }
}

int
main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_a_breed_file_is_refused_where_the_game_refuses_it),
        cmocka_unit_test(test_a_breed_file_may_use_the_games_loose_numbers_and_strings),
        cmocka_unit_test(test_a_nul_or_half_a_pair_does_not_cut_a_breeds_text),
        cmocka_unit_test(test_an_empty_last_document_is_no_second_one),
        cmocka_unit_test(test_a_scenario_may_quote_numbers_and_a_breed_file_may_not),
        cmocka_unit_test(test_a_mistyped_field_is_named_with_its_line_and_the_nearest),
        cmocka_unit_test(test_case_matters_in_a_pair_but_not_in_a_scenarios_field),
        cmocka_unit_test(test_a_broken_scenario_is_refused_with_its_line),
        cmocka_unit_test(test_a_studs_name_is_never_garbled_by_its_apostrophes),
        cmocka_unit_test(test_two_herds_may_share_a_block_by_alias),
        cmocka_unit_test(test_files_past_the_limits_are_refused),
        cmocka_unit_test(test_stored_breeds_are_found_when_their_folder_is_gone),
        cmocka_unit_test(test_a_stored_scenario_is_read_as_its_run_read_it),
        cmocka_unit_test(test_the_build_parses_a_gene_as_the_program_would),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
