#include "tests/support/support.h"

#include <glib/gstdio.h>

#include "analysis/answer.h"
#include "core/text/atomic_file.h"

static void
assert_holds(const char *path, const char *expected)
{
    g_autofree char *text = hs_read_text(path, 100, NULL);
    assert_string_equal(text != NULL ? text : "(missing)", expected);
}

static void
test_a_breed_file_is_replaced_only_when_asked(G_GNUC_UNUSED void **state)
{
    g_autofree char *folder = g_dir_make_tmp(NULL, NULL);
    g_autofree char *path = g_build_filename(folder, "pony.json", NULL);
    g_autofree char *draft = g_build_filename(folder, "draft", NULL);
    g_autoptr(GError) error = NULL;
    assert_true(hs_file_write(path, NULL, "bay", 3, false, NULL));
    assert_false(hs_file_write(path, NULL, "dun", 3, false, &error));
    assert_contains(error->message, "--force");
    assert_true(hs_file_write(draft, NULL, "grey", 4, false, NULL));
    assert_false(hs_file_publish(draft, path, false, NULL));
    assert_holds(path, "bay");
    assert_true(hs_file_publish(draft, path, true, NULL));
    assert_holds(path, "grey");
    assert_false(hs_file_check_writable(folder, NULL, true, NULL));
    assert_int_equal(g_remove(path), 0);
    assert_int_equal(g_rmdir(folder), 0); /* so no draft was left */
    assert_false(hs_file_check_writable(path, NULL, true, NULL));
}

static hs_answer_t *
new_answer(void)
{
    hs_answer_t *answer = hs_answer_new();
    hs_answer_heading(answer, "Herd");
    hs_answer_item(answer, "Three in four chestnuts carry <A> unseen.");
    hs_answer_table(answer, HS_NAMES("Horse", "Share"));
    hs_answer_row(answer, HS_NAMES("Crème|a", "5%"));
    hs_answer_row(answer, HS_NAMES("a silver bay dun with a flaxen mane", "95%"));
    hs_json_number(answer->data, "share", 0.1);
    return answer;
}

static void
test_a_herds_table_lines_up_in_a_narrow_terminal(G_GNUC_UNUSED void **state)
{
    g_autoptr(hs_answer_t) answer = new_answer();
    g_autofree char *text = hs_answer_text(answer, 30);
    assert_string_equal(text, "Herd\n====\n\n"
                              "  - Three in four chestnuts\n"
                              "    carry <A> unseen.\n\n"
                              "  Horse                  Share\n"
                              "  ---------------------  -----\n"
                              "  Crème|a                   5%\n"
                              "  a silver bay dun with    95%\n"
                              "  a flaxen mane\n");
}

static void
test_a_horses_name_stays_text_in_markdown_and_json(G_GNUC_UNUSED void **state)
{
    g_autoptr(hs_answer_t) answer = new_answer();
    g_autofree char *markdown = hs_answer_markdown(answer);
    assert_contains(markdown, "carry \\<A\\> unseen");
    assert_contains(markdown, "|---|--:|\n| Crème\\|a | 5% |\n");
    hs_json_text(answer->data, "name", "\"Old\\\" \xff");
    g_autofree char *json = hs_answer_json(answer);
    g_autoptr(hs_node_t) root = hs_node_parse(json, "answer", HS_GAME_JSON, NULL);
    assert_non_null(root);
    assert_string_equal(hs_node_get(root, "share")->text, "0.1");
    assert_string_equal(hs_node_get(root, "name")->text, "\"Old\\\" \uFFFD");
    assert_int_equal(hs_node_size(hs_node_get(root, "summary")), 3);
}

int
main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_a_breed_file_is_replaced_only_when_asked),
        cmocka_unit_test(test_a_herds_table_lines_up_in_a_narrow_terminal),
        cmocka_unit_test(test_a_horses_name_stays_text_in_markdown_and_json),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
