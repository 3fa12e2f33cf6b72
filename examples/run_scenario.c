/* run_scenario SCENARIO: breeds a scenario or a breed into results/. It is C, and C++ too. */
#include <herdsim/herdsim.h>
#include <stdio.h>

int
main(int argc, char **argv)
{
    hs_context_t *context = hs_context_new();
    hs_answer_t *answer = NULL;
    hs_status_t status = hs_run(context, argc > 1 ? argv[1] : "wild", NULL, &answer);
    char *text = status <= HS_CHECK_FAILED ? hs_answer_text(answer, 100) : NULL;
    puts(text != NULL ? text : hs_context_error(context));
    hs_free(text);
    hs_answer_free(answer);
    hs_context_free(context);
    return (int) status;
}
