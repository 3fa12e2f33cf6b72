#include "analysis/validate/audit.h"

#include "analysis/validate/comparison.h"
#include "core/text/words.h"

enum { MOST_NAMED = 5 };

static bool
is_loaded(const hs_catalogue_t *catalogue, const hs_game_file_t *file)
{
    HS_FOR_EACH_POINTER (const hs_gene_t, gene, catalogue->genes) {
        if (gene->source != NULL && g_str_equal(gene->source->path, file->path)) {
            return true;
        }
    }
    return false;
}

static hs_phrase_t
files_text(size_t breeds, size_t genes)
{
    return hs_phrase("%zu breed%s and %zu gene file%s", breeds, hs_plural(breeds), genes,
                     hs_plural(genes));
}

size_t
hs_describe_audit(const hs_catalogue_t *catalogue, const GArray *rows, hs_answer_t *answer)
{
    size_t counts[HS_SERVER_SETTINGS + 1] = { 0 };
    g_autoptr(GPtrArray) rejected = g_ptr_array_new_with_free_func(g_free);
    HS_FOR_EACH_POINTER (const hs_game_file_t, file, catalogue->game->files->list) {
        counts[file->role]++;
        if (file->role == HS_OWN_GENE && !is_loaded(catalogue, file)) {
            g_ptr_array_add(rejected, g_filename_display_basename(file->path));
        }
    }
    size_t own = counts[HS_OWN_BREED] + counts[HS_OWN_GENE];
    g_autofree char *title = hs_game_title(catalogue->game);
    hs_answer_heading(answer, "%s", title);
    hs_answer_say(answer, "The game comes with %s%s%s.",
                  files_text(counts[HS_JAR_BREED], counts[HS_JAR_GENE]).text,
                  own > 0 ? ", and you have added " : "",
                  own > 0 ? files_text(counts[HS_OWN_BREED], counts[HS_OWN_GENE]).text : "");
    if (rejected->len > 0) {
        g_autofree char *names = hs_few_text(rejected, MOST_NAMED);
        hs_answer_say(answer, "It will not load %u of your gene files: %s. The warnings say why.",
                      rejected->len, names);
    }
    if (hs_describe_rejected_breeds(rows, answer) + rejected->len == 0 && own > 0) {
        hs_answer_say(answer, "It loads every file of yours.");
    }
    return rejected->len;
}
