/* Genepop: a title, the loci, and after each line "Pop" its horses, as "name , 0102 148150". */
#include "core/table/cells.h"
#include "core/table/groups.h"
#include "core/table/marker_file.h"
#include "core/text/words.h"

#define BLANKS " \t"
enum { HEAD_BYTES = 1 << 20 };

typedef struct {
    const char *name;  /* on its Pop line, or "" */
    size_t first, end; /* its horses */
} population_t;

typedef struct {
    hs_marker_file_t *file;
    GArray *populations;
    size_t num_calls;          /* of the last horse */
    int line;                  /* to blame */
    const char *single_copies; /* what followed the last horse's name, or NULL */
} reader_t;

bool
hs_is_genepop(const char *text)
{
    g_autofree char *head = g_utf8_make_valid(text, (gssize) strnlen(text, HEAD_BYTES));
    /* With more on the Pop line, it takes a row of calls to tell it from a table's title. */
    return g_regex_match_simple(
        "[\\r\\n]\\h*+pop(\\h*+(\\R|\\z)|([\\h:][^,\\r\\n]*+)?[\\h,]*+\\R\\s*+"
        "[^,\\r\\n]*+,\"?(\\h*+\\d{2,6}\\b)++[\\h,]*+(\\R|\\z))",
        head, G_REGEX_CASELESS, 0);
}

/* What follows "Pop", if the line starts a population; or NULL. */
static const char *
population_label(const char *line)
{
    if (g_ascii_strncasecmp(line, "pop", 3) != 0 || strchr(line, ',') != NULL) {
        return NULL;
    }
    size_t gap = strspn(line + 3, BLANKS ":");
    return gap > 0 || line[3] == '\0' ? line + 3 + gap : NULL;
}

static bool
read_loci(reader_t *self, char *line, GError **error)
{
    hs_marker_file_t *file = self->file;
    file->header_line = file->loci->len == 0 ? self->line : file->header_line;
    char *rest;
    for (char *name = strtok_r(line, ",\t", &rest); name != NULL;
         name = strtok_r(NULL, ",\t", &rest)) {
        if (*g_strstrip(name) != '\0' && !hs_marker_add_locus(file, name, self->line, error)) {
            return false;
        }
    }
    return true;
}

static bool
read_call(hs_marker_file_t *file, hs_marker_locus_t *locus, const char *call, GError **error)
{
    size_t length = strlen(call);
    if (locus->ignored || strspn(call, "0") == length) {
        g_byte_array_append(file->copies, (uint8_t[]){ HS_COPY_UNREAD, HS_COPY_UNREAD }, 2);
        return true;
    }
    if (strspn(call, G_CSET_DIGITS) != length || length < 2 || length > 6) {
        return hs_fail(error,
                       "'%s' is not a Genepop call of %s. Write two alleles of 2 or 3 digits each, "
                       "as in 0102 or 148150, with zeros for one that is missing.",
                       hs_excerpt(call).text, locus->name);
    }
    /* Five digits have lost a leading zero, as in a spreadsheet. */
    bool haploid = length < 4;
    size_t digits = haploid ? length : (length + 1) / 2;
    if (locus->digits != 0 && (size_t) locus->digits != digits) {
        return hs_fail(error,
                       "'%s' has alleles of %zu digits, but earlier ones of %s have %d. Put back "
                       "any leading zeros that a spreadsheet dropped.",
                       call, digits, locus->name, locus->digits);
    }
    locus->digits = (int) digits;
    char first[4];
    g_strlcpy(first, call, (haploid ? length : length - digits) + 1);
    return hs_marker_add_copy(file, locus, first, error) &&
           hs_marker_add_copy(file, locus, haploid ? NULL : call + length - digits, error);
}

static bool
fail_calls(const reader_t *self, const char *how_many, GError **error)
{
    unsigned loci = self->file->loci->len;
    return hs_fail(error,
                   "This horse has %s calls for the file's %u %s. Under the title, put each locus "
                   "on a line, or commas between them. Give each horse a name, a comma and a call "
                   "for each, with 0000 where it is missing.",
                   how_many, loci, loci == 1 ? "locus" : "loci");
}

static bool
end_horse(reader_t *self, GError **error)
{
    const hs_marker_file_t *file = self->file;
    if (file->horses->len == 0 || self->num_calls == file->loci->len) {
        return true;
    }
    self->line = hs_marker_horse(file, file->horses->len - 1)->line;
    return fail_calls(self, "too few", error);
}

/* Our export names a stallion as in "cob_stallion_brindle=001". Cuts that ending off, and returns
 * it. */
static const char *
take_single_copies(hs_marker_file_t *file, char *name)
{
    char *sex = g_strrstr(name, "_stallion_");
    if (sex == NULL || strchr(sex, '=') == NULL) {
        return NULL;
    }
    char *ending = sex + strlen("_stallion");
    const char *kept = g_string_chunk_insert(file->texts, ending);
    *ending = '\0';
    return kept;
}

static bool
read_next_call(reader_t *self, const char *call, GError **error)
{
    hs_marker_locus_t *locus = hs_marker_locus(self->file, self->num_calls++);
    char single[4];
    if (self->single_copies != NULL && call[strspn(call, "0")] == '\0') {
        g_autofree char *label = g_strconcat("_", locus->name, "=", NULL);
        const char *found = strstr(self->single_copies, label);
        g_strlcpy(single, found != NULL ? found + strlen(label) : "0", sizeof single);
        call = single;
    }
    return read_call(self->file, locus, call, error);
}

/* A line without a comma goes on with the horse above. */
static bool
read_horse(reader_t *self, char *line, bool ends_in_comma, GError **error)
{
    hs_marker_file_t *file = self->file;
    bool whole = file->horses->len == 0 || self->num_calls == file->loci->len;
    char *comma = strrchr(line, ','), *calls = line, *rest;
    comma = comma == NULL && ends_in_comma && whole ? line + strlen(line) : comma;
    if (comma != NULL) {
        if (!end_horse(self, error)) {
            return false;
        }
        calls = comma + (*comma != '\0');
        *comma = '\0';
        self->single_copies = take_single_copies(file, line);
        hs_marker_horse_t horse = { self->line,
                                    g_string_chunk_insert(file->texts, g_strchomp(line)), "", "" };
        g_array_append_val(file->horses, horse);
        g_array_index(self->populations, population_t, self->populations->len - 1).end++;
        self->num_calls = 0;
    } else if (whole) {
        return hs_fail(error, "The line has no comma, and no horse above lacks a call. Put a comma "
                              "after the horse's name, or write Pop to start a population.");
    }
    for (char *call = strtok_r(calls, BLANKS, &rest); call != NULL;
         call = strtok_r(NULL, BLANKS, &rest)) {
        if (self->num_calls == file->loci->len) {
            return fail_calls(self, "too many", error);
        }
        if (!read_next_call(self, call, error)) {
            return false;
        }
    }
    return true;
}

static bool
read_line(reader_t *self, GString *text, GError **error)
{
    hs_marker_file_t *file = self->file;
    g_string_replace(text, "\u00a0", " ", 0);
    /* A spreadsheet quotes a cell that has a comma, and DOS ended a file with Ctrl-Z. */
    char *line = g_strstrip(g_strdelimit(text->str, "\"\x1a", ' '));
    /* A spreadsheet fills short lines with commas. */
    bool ends_in_comma = g_str_has_suffix(line, ",");
    for (char *end = line + strlen(line); end > line && strchr(BLANKS ",", end[-1]) != NULL;) {
        *--end = '\0';
    }
    if (self->line == 1) {
        file->title = g_string_chunk_insert(file->texts, line);
        return true;
    }
    const char *label = population_label(line);
    if (label != NULL) {
        population_t population = { g_string_chunk_insert(file->texts, label), file->horses->len,
                                    file->horses->len };
        g_array_append_val(self->populations, population);
        return file->loci->len > 0
                   ? end_horse(self, error)
                   : hs_fail(error, "No locus is named above this line. A Genepop file starts with "
                                    "a line for its title, and then its loci.");
    }
    return *line == '\0' ||
           (self->populations->len == 0 ? read_loci(self, line, error)
                                        : read_horse(self, line, ends_in_comma, error));
}

/* The ways to name populations, the best first. The format has no names, and by custom the last
 * horse's is taken. But horses are often named for their population and numbered, as `export` does
 * with cob_r0_12_mare, or in a sweep cob_p2r0_12_mare. */
typedef enum { BY_HERD, BY_STEM, BY_LAST_HORSE, BY_NUMBER } naming_t;

static size_t
length_without(const char *name, size_t length, const char *ending)
{
    while (length > 0 && strchr(ending, name[length - 1]) != NULL) {
        length--;
    }
    return length;
}

static size_t
stem_length(const char *name, naming_t naming)
{
    bool stallion;
    size_t length = (size_t) (hs_sex_ending(name, &stallion) - name);
    length = length_without(name, length_without(name, length, "_- ."), G_CSET_DIGITS);
    length = length_without(name, length, "_- .#");
    size_t herd = length_without(name, length, G_CSET_DIGITS);
    if (naming != BY_HERD || herd == length || herd < 3 || name[--herd] != 'r') {
        return length;
    }
    size_t point = length_without(name, herd, G_CSET_DIGITS);
    herd = point < herd && point > 2 && name[point - 1] == 'p' ? point - 1 : herd;
    return name[herd - 1] == '_' ? herd - 1 : length;
}

static char *
population_name(const hs_marker_file_t *file, const population_t *population, size_t number,
                naming_t naming)
{
    if (naming == BY_NUMBER || *population->name != '\0') {
        return naming == BY_NUMBER ? g_strdup_printf("Pop %zu", number)
                                   : g_strdup(population->name);
    }
    const char *last = hs_marker_horse(file, population->end - 1)->name;
    size_t stem = stem_length(last, naming);
    bool shared = naming < BY_LAST_HORSE && stem > 0;
    bool same = population->end - population->first > 1;
    for (size_t i = population->first; shared && i < population->end; i++) {
        const char *name = hs_marker_horse(file, i)->name;
        shared = stem_length(name, naming) == stem && strncmp(name, last, stem) == 0;
        same &= g_str_equal(name, last);
    }
    return shared && !same ? g_strndup(last, stem) : g_strdup(last);
}

/* False unless each gets a name of its own. */
static bool
name_populations(const reader_t *self, naming_t naming)
{
    g_autoptr(hs_groups_t) groups = hs_groups_new();
    size_t number = 0, named = 0;
    HS_FOR_EACH (const population_t, population, self->populations) {
        number++;
        if (population->first == population->end) {
            continue;
        }
        g_autofree char *name = population_name(self->file, population, number, naming);
        if (hs_group_number(groups, name) != ++named) {
            return false;
        }
        const char *kept = g_string_chunk_insert(self->file->texts, name);
        for (size_t i = population->first; i < population->end; i++) {
            hs_marker_horse(self->file, i)->population = kept;
        }
    }
    return true;
}

bool
hs_read_genepop(hs_marker_file_t *self, GError **error)
{
    self->columns_a_locus = 1;
    self->title_line = 1;
    self->headings = (hs_marker_horse_t){ 0, "name", "population", "" };
    g_autoptr(GArray) populations = g_array_new(false, false, sizeof(population_t));
    g_autoptr(GString) line = g_string_new(NULL);
    reader_t reader = { self, populations, 0, 0, NULL };
    bool read = true;
    for (const char *text = self->table->text; read && *text != '\0';) {
        size_t length = strcspn(text, "\r\n");
        g_string_append_len(g_string_truncate(line, 0), text, (gssize) length);
        text += length + (text[length] == '\r');
        text += *text == '\n';
        reader.line++;
        read = read_line(&reader, line, error);
    }
    if (!read || !end_horse(&reader, error)) {
        g_prefix_error(error, "%s:%d: ", self->table->path, reader.line);
        return false;
    }
    for (naming_t naming = BY_HERD; !name_populations(&reader, naming);) {
        naming++;
    }
    return true;
}
