/* GenAlEx's codominant sheet, saved as CSV. Row 1 has the numbers of loci, samples and populations,
 * and each population's size; then perhaps the same for regions. Row 2 has a title, and their names
 * under their sizes. Row 3 has the headings: sample, population, and two columns for each locus. */
#include "core/table/cells.h"
#include "core/table/groups.h"
#include "core/table/marker_file.h"
#include "core/text/words.h"

enum { HEAD_ROWS = 12, FIRST_LOCUS = 2 };
enum { NUM_LOCI, NUM_SAMPLES, NUM_POPULATIONS };

/* Populations or regions, as row 1 deals the samples among them. */
typedef struct {
    size_t place, last; /* among the cells of row 1: of the one being filled, and of the last */
    uint64_t left;      /* samples that it still takes */
} parts_t;

typedef struct {
    GPtrArray *head;
    const hs_csv_row_t *numbers, *title, *header; /* `title` is NULL if that row is empty */
    hs_marker_file_t *file;
    size_t first_extra;
    parts_t populations, regions;
    bool has_regions, any_second_allele;
} reader_t;

static bool
read_number(const hs_csv_row_t *row, size_t place, uint64_t *number)
{
    return hs_parse_count(hs_csv_cell(row, place), 0, UINT32_MAX, number, NULL);
}

static uint64_t
parameter(const reader_t *self, size_t place)
{
    uint64_t number = 0;
    return read_number(self->numbers, place, &number) ? number : 0;
}

/* `place` is that of their number. None unless their sizes add up to the samples. */
static parts_t
find_parts(const reader_t *self, size_t place)
{
    size_t last = (size_t) MIN(place + parameter(self, place), self->numbers->num_cells);
    uint64_t sum = 0;
    for (size_t i = place + 1; i <= last; i++) {
        sum += parameter(self, i);
    }
    return sum > 0 && sum == parameter(self, NUM_SAMPLES) ? (parts_t){ place, last, 0 }
                                                          : (parts_t){ 0 };
}

/* The name of the next sample's part, or "". */
static const char *
next_part(const reader_t *self, parts_t *parts)
{
    while (parts->left == 0 && parts->place < parts->last) {
        parts->left = parameter(self, ++parts->place);
    }
    if (parts->left == 0) {
        return "";
    }
    parts->left--;
    const char *name = self->title != NULL ? hs_csv_cell(self->title, parts->place) : "";
    return *name != '\0'
               ? name
               : g_string_chunk_insert_const(
                     self->file->texts, hs_phrase("Pop %zu", parts->place - NUM_POPULATIONS).text);
}

static bool
find_rows(reader_t *self, const char *text)
{
    self->head = hs_csv_head(text, "", HEAD_ROWS, false, NULL);
    if (self->head == NULL) {
        return false;
    }
    const hs_csv_row_t **row = (void *) self->head->pdata;
    size_t left = self->head->len;
    for (; left > 0 && *hs_csv_cell(*row, 1) == '\0'; left--) {
        row++;
    }
    uint64_t number;
    if (left < 2 || !read_number(*row, NUM_LOCI, &number) ||
        !read_number(*row, NUM_SAMPLES, &number) || !read_number(*row, NUM_POPULATIONS, &number)) {
        return false;
    }
    self->numbers = *row++;
    for (; left > 2 && (*hs_csv_cell(*row, FIRST_LOCUS) == '\0' ||
                        (self->title == NULL && *hs_csv_cell(*row, 1) == '\0'));
         left--) {
        self->title = self->title != NULL ? self->title : *row;
        row++;
    }
    self->header = *row;
    self->populations = find_parts(self, NUM_POPULATIONS);
    self->regions = find_parts(self, self->populations.last + 1);
    self->has_regions = self->populations.last > 0 && self->regions.last > 0;
    return self->populations.last > 0 ||
           g_regex_match_simple("^(pop|site|region)", hs_csv_cell(self->header, 1),
                                G_REGEX_CASELESS, 0);
}

static void
clear_reader(reader_t *self)
{
    g_clear_pointer(&self->head, g_ptr_array_unref);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(reader_t, clear_reader)

bool
hs_is_genalex(const char *text)
{
    g_auto(reader_t) reader = { 0 };
    return find_rows(&reader, text);
}

static bool
fail_not_codominant(const reader_t *self, GError **error)
{
    return hs_fail(error,
                   "This GenAlEx sheet does not have two columns for each of the %s loci that its "
                   "first cell gives. herdsim reads codominant sheets of diploids, and not binary, "
                   "haploid or polyploid ones.",
                   hs_count_text(parameter(self, NUM_LOCI)).text);
}

/* The second heading is empty, or else the two are like AHT4_1 and AHT4_2. NULL if they are not. */
static char *
locus_name(const char *first, const char *second)
{
    if (*second == '\0' || g_str_has_prefix(second, first)) {
        return *first != '\0' ? g_strdup(first) : NULL;
    }
    size_t length = strlen(first);
    if (length < 2 || strlen(second) != length || strncmp(first, second, length - 1) != 0 ||
        strchr("1aA", first[length - 1]) == NULL) {
        return NULL;
    }
    return g_strndup(first, length - 1 - (length > 2 && strchr("_-. ", first[length - 2]) != NULL));
}

static const char *
join_extras(const reader_t *self, const hs_csv_row_t *row, const char *region)
{
    if (self->header->num_cells <= self->first_extra && !self->has_regions) {
        return "";
    }
    g_autoptr(GString) cells = g_string_new(NULL);
    for (size_t i = self->first_extra; i < self->header->num_cells; i++) {
        hs_append_cell(cells, hs_csv_cell(row, i));
    }
    if (self->has_regions) {
        hs_append_cell(cells, region);
    }
    return g_string_chunk_insert(self->file->texts, cells->str);
}

static hs_marker_horse_t
row_texts(const reader_t *self, const hs_csv_row_t *row, const char *population, const char *region)
{
    GStringChunk *texts = self->file->texts;
    return (hs_marker_horse_t){ row->line, g_string_chunk_insert(texts, row->cells[0]),
                                g_string_chunk_insert_const(texts, *hs_csv_cell(row, 1) != '\0'
                                                                       ? row->cells[1]
                                                                       : population),
                                join_extras(self, row, region) };
}

static bool
read_header(reader_t *self, GError **error)
{
    const hs_csv_row_t *header = self->header;
    size_t place = FIRST_LOCUS;
    for (uint64_t i = 0; i < MAX(parameter(self, NUM_LOCI), 1); i++, place += 2) {
        g_autofree char *name =
            locus_name(hs_csv_cell(header, place), hs_csv_cell(header, place + 1));
        if (name == NULL) {
            return fail_not_codominant(self, error);
        }
        if (!hs_marker_add_locus(self->file, name, header->line, error)) {
            return false;
        }
    }
    self->first_extra = place;
    self->file->headings = row_texts(self, header, "population", "Region");
    return true;
}

/* A cell under no heading is the second allele of a locus that row 1 does not count, or has
 * shifted. A heading may be left out only after the empty column that ends the loci. */
static bool
check_extras(const reader_t *self, const hs_csv_row_t *row, GError **error)
{
    bool after_gap = false;
    for (size_t i = self->first_extra; i < row->num_cells; i++) {
        bool headed = *hs_csv_cell(self->header, i) != '\0';
        if (*row->cells[i] != '\0' && !headed && (!after_gap || i >= self->header->num_cells)) {
            return hs_fail(error,
                           "Column %zu has no heading, and lies past the %u loci that the "
                           "sheet's first cell gives. Mend that number or this row, or add a "
                           "heading.",
                           i + 1, self->file->loci->len);
        }
        after_gap |= !headed;
    }
    return true;
}

static bool
read_row(const hs_csv_row_t *row, void *data, GError **error)
{
    reader_t *self = data;
    hs_marker_file_t *file = self->file;
    if (row->line <= self->header->line) {
        return row->line < self->header->line || read_header(self, error);
    }
    bool is_note = true;
    for (size_t i = 1; is_note && i < self->first_extra; i++) {
        is_note = *hs_csv_cell(row, i) == '\0';
    }
    if (is_note || (hs_cell_is_total(row->cells[0]) && *hs_csv_cell(row, 1) == '\0')) {
        return true;
    }
    /* The last locus's second heading is empty, and may not have been saved. */
    if (row->num_cells < self->first_extra && row->num_cells % 2 == 1) {
        return fail_not_codominant(self, error);
    }
    hs_marker_horse_t horse =
        row_texts(self, row, next_part(self, &self->populations), next_part(self, &self->regions));
    g_array_append_val(file->horses, horse);
    HS_FOR_EACH (hs_marker_locus_t, locus, file->loci) {
        const char *second = hs_csv_cell(row, locus->place + 1);
        self->any_second_allele |= *second != '\0';
        if (!hs_marker_add_copy(file, locus, hs_csv_cell(row, locus->place), error) ||
            !hs_marker_add_copy(file, locus, second, error)) {
            return false;
        }
    }
    return check_extras(self, row, error);
}

static bool
check_numbers(const reader_t *self, GError **error)
{
    const hs_marker_file_t *file = self->file;
    if (file->horses->len != parameter(self, NUM_SAMPLES)) {
        return hs_fail(error,
                       "This GenAlEx sheet gives %s samples in its second cell, but has %s. Mend "
                       "that number, if no rows were lost or added by mistake.",
                       hs_count_text(parameter(self, NUM_SAMPLES)).text,
                       hs_count_text(file->horses->len).text);
    }
    g_autoptr(hs_groups_t) groups = hs_groups_new();
    HS_FOR_EACH (const hs_marker_horse_t, horse, file->horses) {
        hs_group_number(groups, horse->population);
    }
    if (groups->names->len != parameter(self, NUM_POPULATIONS)) {
        hs_findings_add(file->table->findings, HS_WARNING, "populations", file->table->path,
                        "The first row gives %s as the number of populations, but the second "
                        "column names %u. The column is followed.",
                        hs_count_text(parameter(self, NUM_POPULATIONS)).text, groups->names->len);
    }
    return self->any_second_allele || fail_not_codominant(self, error);
}

bool
hs_read_genalex(hs_marker_file_t *self, GError **error)
{
    const hs_horse_table_t *table = self->table;
    g_auto(reader_t) reader = { .file = self };
    if (!find_rows(&reader, table->text)) {
        return hs_fail(error, "%s: This is no GenAlEx sheet.", table->path);
    }
    self->columns_a_locus = 2;
    self->names_horses = true;
    self->header_line = reader.header->line;
    if (reader.title != NULL) {
        self->title = g_string_chunk_insert(self->texts, reader.title->cells[0]);
        self->title_line = reader.title->line;
    }
    if (!hs_csv_each(table->text, table->path, read_row, &reader, error)) {
        return false;
    }
    if (!check_numbers(&reader, error)) {
        g_prefix_error(error, "%s:%d: ", table->path, reader.numbers->line);
        return false;
    }
    return true;
}
