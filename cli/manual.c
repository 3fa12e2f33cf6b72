#include "cli/manual.h"

#include <stdio.h>

/* Prints formatted text and a line break. Hyphens and quotes stay the ones on a keyboard, so that
 * an example can be pasted. */
static void G_GNUC_PRINTF(1, 2) show_roff(const char *format, ...)
{
    HS_FORMAT_ARGUMENTS(plain, format);
    g_autoptr(GString) text = g_string_new(plain);
    g_string_replace(text, "\\", "\\e", 0);
    g_string_replace(text, "-", "\\-", 0);
    g_string_replace(text, "'", "\\(aq", 0);
    g_string_replace(text, "\n", "\n\\&", 0);
    printf("\\&%s\n", text->str);
}

static void
show_man_option(const GOptionEntry *option)
{
    g_autofree char *letter =
        option->short_name != 0 ? g_strdup_printf("-%c, ", option->short_name) : g_strdup("");
    bool has_value = option->arg_description != NULL;
    puts(".TP\n.B");
    show_roff("%s--%s%s%s", letter, option->long_name, has_value ? " " : "",
              has_value ? option->arg_description : "");
    show_roff("%s", option->description);
}

static void
show_man_command(const hs_command_t *command)
{
    puts(".SS");
    show_roff("herdsim %s %s", command->name, command->arguments);
    show_roff("%s", command->summary);
    g_autofree GOptionEntry *options = hs_command_options(command);
    for (const GOptionEntry *option = options; option->long_name != NULL; option++) {
        if ((option->flags & G_OPTION_FLAG_HIDDEN) == 0) {
            show_man_option(option);
        }
    }
    puts(".PP\nExample:\n.RS");
    show_roff("%s", command->example);
    puts(".RE");
}

void
hs_show_man_page(const hs_command_t *const *commands)
{
    puts(".TH HERDSIM 1 \"\" \"herdsim " HS_VERSION "\"\n.nh\n.ad l\n"
         ".SH NAME\nherdsim \\- " HS_PURPOSE "\n"
         ".SH SYNOPSIS\n.B herdsim\n.I COMMAND\n.RI [ OPTION ...]\n"
         ".SH DESCRIPTION\n"
         "herdsim breeds herds by the rules of the game Horse Genetics, works out exact odds,\n"
         "and checks and designs breed files.\n"
         ".TP\n.B POOL\nWhere founders come from: wild, plain or the path of a breed file.\n"
         ".TP\n.B SELECTOR\nWhich horses are meant: \\(aqbase is chestnut and agouti has A\\(aq.\n"
         ".TP\n.B HORSE, DAM, SIRE\n"
         "The game's genotype code, or a breeder's spelling: \\(aqEe Aa nCr\\(aq.\n"
         ".SH COMMANDS");
    for (; *commands != NULL; commands++) {
        show_man_command(*commands);
    }
    puts(".SH EXIT STATUS\n" HS_EXIT_STATUSES ".\n"
         ".SH FILES\nThese are under the prefix that herdsim was installed to, such as /usr.\n"
         ".TP\n.I share/herdsim/scenarios/\nScenarios and breeds to run and to copy.\n"
         ".TP\n.I share/doc/herdsim/\nThe manual.");
}

static void
show_completion_case(const hs_command_t *command)
{
    printf("    %s) words='", command->name);
    g_autofree GOptionEntry *options = hs_command_options(command);
    for (const GOptionEntry *option = options; option->long_name != NULL; option++) {
        if ((option->flags & G_OPTION_FLAG_HIDDEN) == 0) {
            printf("%s--%s", option == options ? "" : " ", option->long_name);
        }
    }
    puts("' ;;");
}

void
hs_show_completion(const hs_command_t *const *commands)
{
    puts("# Completes herdsim's commands and options in bash. Any other word is a file's name.\n"
         "_herdsim() {\n"
         "    local typed=${COMP_WORDS[COMP_CWORD]} words=\n"
         "    case ${COMP_WORDS[1]} in");
    g_autoptr(GString) names = g_string_new("help");
    for (; *commands != NULL; commands++) {
        show_completion_case(*commands);
        g_string_append_printf(names, " %s", (*commands)->name);
    }
    printf("    esac\n"
           "    if [[ $COMP_CWORD = 1 || ${COMP_WORDS[1]} = help ]]; then\n"
           "        words='%s --help --version'\n"
           "    elif [[ $typed != -* ]]; then\n"
           "        words=\n"
           "    fi\n"
           "    COMPREPLY=($(compgen -W \"$words\" -- \"$typed\"))\n"
           "}\n"
           "complete -o default -F _herdsim herdsim\n",
           names->str);
}
