#include "core/table/marker_loci.h"

#include "core/text/words.h"

#define LEGEND "herdsim alleles:"

typedef struct {
    hs_marker_file_t *file;
    hs_catalogue_t *catalogue;
    GPtrArray *legend;        /* for each entry, its locus and then its alleles, NULL-ended */
    GPtrArray *markers, *own; /* keys of loci that are no known gene: neutral ones; others */
    GPtrArray *numbered;      /* names of known genes whose codes mean nothing */
} matcher_t;

static bool
blame(const matcher_t *self, int line, GError **error)
{
    g_prefix_error(error, "%s:%d: ", self->file->table->path, line);
    return false;
}

static bool
read_legend(matcher_t *self, GError **error)
{
    g_autofree char *lower = g_ascii_strdown(self->file->title, -1);
    const char *start = strstr(lower, LEGEND);
    g_auto(GStrv) entries = g_strsplit(
        start != NULL ? self->file->title + (start - lower) + strlen(LEGEND) : "", ";", -1);
    for (char **entry = entries; *entry != NULL; entry++) {
        /* A spreadsheet puts quotation marks round a title with commas. */
        if (*g_strstrip(g_strdelimit(*entry, "\"", ' ')) == '\0') {
            continue;
        }
        char *equals = strchr(*entry, '=');
        if (equals == NULL || self->legend->len == HS_MAX_GENES) {
            return hs_fail(error,
                           "'%s' in the legend does not give the alleles of a locus. Write as in "
                           "'" LEGEND " agouti=A,a; extension=E,e'.",
                           hs_excerpt(*entry).text);
        }
        *equals = ',';
        char **words = g_strsplit(*entry, ",", -1);
        for (char **word = words; *word != NULL; word++) {
            char *plain = g_uri_unescape_string(g_strstrip(*word), NULL);
            bool fits = plain != NULL && g_utf8_validate(plain, -1, NULL);
            g_free(fits ? *word : plain);
            *word = fits ? plain : *word;
        }
        g_ptr_array_add(self->legend, words);
    }
    return true;
}

/* `export` writes a locus with _ for the dot in its key, at which other programs stop. */
static bool
same_locus(const char *one, const char *other)
{
    g_autofree char *a = g_strdelimit(g_strdup(one), ".", '_');
    g_autofree char *b = g_uri_unescape_string(other, NULL);
    return g_ascii_strcasecmp(one, other) == 0 ||
           (b != NULL && g_ascii_strcasecmp(a, g_strdelimit(b, ".", '_')) == 0);
}

/* Takes the locus's entry out of the legend: by its name, or else another name of its gene. */
static char **
take_entry(const matcher_t *self, const hs_marker_locus_t *locus)
{
    for (int loosely = 0; loosely < 2; loosely++) {
        for (guint i = 0; i < self->legend->len; i++) {
            const char *name = *(char **) self->legend->pdata[i];
            if (!loosely ? same_locus(name, locus->name)
                         : locus->genes.count == 1 && hs_catalogue_lookup(self->catalogue, name) ==
                                                          locus->genes.of[0].gene) {
                return g_ptr_array_steal_index(self->legend, i);
            }
        }
    }
    return NULL;
}

/* 0 if the allele is no number. */
static double
allele_number(const char *allele)
{
    double number;
    return hs_parse_decimal(allele, &number) ? number : 0;
}

static int
first_line_with(const hs_marker_file_t *file, const hs_marker_locus_t *locus, size_t copy)
{
    size_t index = (size_t) (locus - hs_marker_locus(file, 0));
    for (size_t horse = 0; horse < file->horses->len; horse++) {
        if (memchr(hs_marker_call(file, horse, index), (int) copy, 2) != NULL) {
            return hs_marker_horse(file, horse)->line;
        }
    }
    return 0;
}

static bool
decode(const matcher_t *self, hs_marker_locus_t *locus, char **names, GError **error)
{
    for (char **name = names; *name != NULL; name++) {
        if (!hs_marker_check_allele(locus, *name, error)) {
            return blame(self, self->file->title_line, error);
        }
    }
    unsigned num_names = g_strv_length(names);
    for (size_t i = 0; i < locus->alleles->len; i++) {
        const char *code = locus->alleles->pdata[i];
        uint64_t number;
        if (hs_parse_count(code, 1, num_names, &number, NULL)) {
            locus->alleles->pdata[i] = g_string_chunk_insert(self->file->texts, names[number - 1]);
        } else if (allele_number(code) != 0) {
            (void) hs_fail(error,
                           "%s has the allele %s here, but the legend on line %d names only %u. "
                           "Code 1 is the first in its list, 2 the second, and so on.",
                           locus->name, code, self->file->title_line, num_names);
            return blame(self, first_line_with(self->file, locus, i + 1), error);
        }
    }
    return true;
}

static int
by_number(const void *one, const void *other)
{
    const char *a = *(const char *const *) one, *b = *(const char *const *) other;
    double gap = allele_number(a) - allele_number(b);
    return gap < 0 ? -1 : gap > 0 ? 1 : strcmp(a, b);
}

/* Fit for selectors and genotype codes, and never the key of a gene that has rules. */
static char *
own_key(const hs_catalogue_t *catalogue, const char *name, bool in_legend)
{
    const hs_gene_t *plain = hs_catalogue_find(catalogue, name);
    if (plain != NULL && plain->kind == HS_KIND_PLAIN) {
        return g_strdup(plain->key);
    }
    g_autofree char *key = g_strdup(hs_key_without_prefix(name));
    /* A scenario's own key, as `export` wrote it, may have dashes. */
    const char *kept = in_legend && strchr(key, '.') != NULL ? ".-" : ".";
    for (char *letter = key; *letter != '\0'; letter++) {
        bool fits = g_ascii_isalnum(*letter) || strchr(kept, *letter) != NULL ||
                    (unsigned char) *letter >= 0x80;
        *letter = fits ? *letter : '_';
    }
    bool taken = *key == '\0' || hs_catalogue_class(catalogue, key) != NULL;
    HS_FOR_EACH_POINTER (const hs_gene_t, gene, catalogue->genes) {
        taken |= gene->kind != HS_KIND_PLAIN && hs_same_letters(key, gene->key);
    }
    return g_strconcat(taken ? "file." : "", key, NULL);
}

/* `names` are its alleles in the legend, or NULL. */
static bool
declare(const matcher_t *self, hs_marker_locus_t *locus, const char *key, char **names,
        GError **error)
{
    g_autoptr(GPtrArray) alleles = g_ptr_array_copy(locus->alleles, NULL, NULL);
    g_ptr_array_sort(alleles, by_number);
    for (int i = 0; names != NULL && names[i] != NULL; i++) {
        g_ptr_array_insert(alleles, i, names[i]);
    }
    g_ptr_array_add(alleles, "n");
    locus->genes = (hs_named_genes_t){ 1, { { .variant = -1 } } };
    bool declared = true;
    for (size_t i = 0; declared && i < alleles->len; i++) {
        g_autofree char *text = g_strconcat(alleles->pdata[i], "/n", NULL);
        hs_pair_t pair;
        locus->genes.of[0].gene = hs_catalogue_plain_pair(self->catalogue, key, text, &pair, error);
        declared = locus->genes.of[0].gene != NULL;
    }
    if (!declared && self->catalogue->genes->len == HS_MAX_GENES) {
        g_clear_error(error);
        (void) hs_fail(error,
                       "With herdsim's own genes, %s is past the limit of %d. Save a file of %zu "
                       "loci or fewer.",
                       locus->name, HS_MAX_GENES,
                       (size_t) (locus - hs_marker_locus(self->file, 0)));
    }
    return declared || blame(self, locus->line, error);
}

static bool
check_haploid(const matcher_t *self, const hs_marker_locus_t *locus, GError **error)
{
    int line = first_line_with(self->file, locus, HS_COPY_ABSENT);
    const hs_gene_t *gene = locus->genes.of[0].gene;
    if (line == 0 || (gene != NULL && gene->sex_linked)) {
        return true;
    }
    g_autofree char *advice = hs_ignore_advice(&self->file->table->options, locus->name);
    (void) hs_fail(error,
                   "%s has a haploid call here: one allele, unless a spreadsheet dropped a leading "
                   "zero. herdsim takes those only at its own X-linked genes. %s",
                   locus->name, advice);
    return blame(self, line, error);
}

/* Whether all its alleles are numbers. A word among those is more likely a slip than an allele. */
static bool
is_numbered(const matcher_t *self, const hs_marker_locus_t *locus)
{
    size_t num_numbers = 0, word = 0;
    for (size_t i = locus->alleles->len; i-- > 0;) {
        bool is_number = allele_number(locus->alleles->pdata[i]) != 0;
        num_numbers += is_number;
        word = is_number ? word : i;
    }
    if (num_numbers > 0 && num_numbers < locus->alleles->len) {
        g_autofree char *where = g_strdup_printf("%s:%d", self->file->table->path,
                                                 first_line_with(self->file, locus, word + 1));
        hs_findings_add(self->file->table->findings, HS_WARNING, "doubtful-spelling", where,
                        "'%s' is read as an allele of %s, though others there are numbers. Write 0 "
                        "if it is missing.",
                        (const char *) locus->alleles->pdata[word], locus->name);
    }
    return num_numbers > 0 && num_numbers == locus->alleles->len;
}

/* Labs number a marker's alleles, or give each a capital. The game does neither. */
static bool
looks_like_marker(const hs_marker_locus_t *locus, bool in_legend)
{
    HS_FOR_EACH_POINTER (const char, allele, locus->alleles) {
        bool lettered = !in_legend && g_ascii_isupper(allele[0]) && allele[1] == '\0';
        if (!lettered && allele_number(allele) == 0) {
            return false;
        }
    }
    return true;
}

static bool
match(matcher_t *self, hs_marker_locus_t *locus, GError **error)
{
    const char *stated =
        hs_option_column_meaning(&self->file->table->options, locus->name, locus->place);
    locus->genes = hs_catalogue_resolve(self->catalogue, stated != NULL ? stated : locus->name);
    g_auto(GStrv) entry = take_entry(self, locus);
    if (locus->ignored) {
        return true;
    }
    const char *name = stated != NULL ? stated : entry != NULL ? entry[0] : locus->name;
    locus->genes = hs_catalogue_resolve(self->catalogue, name);
    if (stated != NULL && locus->genes.count == 0) {
        (void) hs_fail(error, "%s is a locus, and '%s' is no gene.", locus->name, stated);
        return blame(self, locus->line, error);
    }
    if (entry != NULL && !decode(self, locus, entry + 1, error)) {
        return false;
    }
    bool known = locus->genes.count > 0 && locus->genes.of[0].gene->kind != HS_KIND_PLAIN;
    bool numbered = entry == NULL && is_numbered(self, locus);
    if (!known || numbered) {
        g_autofree char *key = own_key(self->catalogue, known ? locus->name : name, entry != NULL);
        size_t num_genes = self->catalogue->genes->len;
        if (!declare(self, locus, key, entry != NULL ? entry + 1 : NULL, error)) {
            return false;
        }
        hs_gene_t *gene =
            self->catalogue->genes->pdata[hs_catalogue_find(self->catalogue, key)->index];
        gene->is_marker = (gene->index == num_genes || gene->is_marker) && !known &&
                          looks_like_marker(locus, entry != NULL);
        g_ptr_array_add(known             ? self->numbered
                        : gene->is_marker ? self->markers
                                          : self->own,
                        known ? (char *) locus->name : gene->key);
    }
    for (const hs_marker_locus_t *other = hs_marker_locus(self->file, 0); other < locus; other++) {
        if (!other->ignored && other->genes.of[0].gene == locus->genes.of[0].gene &&
            (!known || numbered)) {
            (void) hs_fail(error, "Two loci are named %s. Give each a name of its own.",
                           locus->name);
            return blame(self, locus->line, error);
        }
    }
    return check_haploid(self, locus, error);
}

static void
report(const matcher_t *self)
{
    const hs_horse_table_t *table = self->file->table;
    g_autoptr(GPtrArray) unused = g_ptr_array_new();
    for (size_t i = 0; i < self->legend->len; i++) {
        g_ptr_array_add(unused, *(char **) self->legend->pdata[i]);
    }
    hs_warn_of_names(table->findings, "legend", table->path,
                     "The legend names loci that the file lacks", unused);
    if (self->numbered->len > 0) {
        g_autofree char *names = hs_few_text(self->numbered, 8);
        hs_findings_add(table->findings, HS_WARNING, "numbered-alleles", table->path,
                        "At %s, nothing says which allele each number is. Such a locus is read as "
                        "the file's own, and not as the game's gene. To "
                        "make it that, list the alleles by their numbers in the title, as in "
                        "'" LEGEND " MC1R=E,e; ASIP=A,a'.",
                        names);
    }
    if (self->markers->len > 0) {
        g_autofree char *names = hs_few_text(self->markers, 8);
        hs_findings_add(table->findings, HS_NOTE, "markers", table->path,
                        "Read as markers, which change no horse's look or health: %s.", names);
    }
    if (self->own->len > 0) {
        g_autofree char *names = hs_few_text(self->own, 8);
        hs_findings_add(table->findings, HS_NOTE, "own-loci", table->path,
                        "Read as the file's own loci, which herdsim has no rules for: %s.", names);
    }
}

bool
hs_match_loci(hs_marker_file_t *file, hs_catalogue_t *catalogue, GError **error)
{
    g_autoptr(GPtrArray) legend = g_ptr_array_new_with_free_func((GDestroyNotify) g_strfreev);
    g_autoptr(GPtrArray) own = g_ptr_array_new(), numbered = g_ptr_array_new();
    g_autoptr(GPtrArray) markers = g_ptr_array_new();
    matcher_t matcher = { file, catalogue, legend, markers, own, numbered };
    if (!read_legend(&matcher, error)) {
        return blame(&matcher, file->title_line, error);
    }
    HS_FOR_EACH (hs_marker_locus_t, locus, file->loci) {
        if (!match(&matcher, locus, error)) {
            return false;
        }
    }
    report(&matcher);
    return true;
}
