#include "analysis/export/rows.h"

#include "analysis/export/share_digits.h"

#include <csv.h>

enum { BUFFER_BYTES = 1 << 16, MOST_HELD_MEGABYTES = 64 };

void
hs_rows_flush(hs_rows_t *self)
{
    if (self->error == NULL && self->csv->len > 0) {
        self->options->write(self->csv->str, self->csv->len, self->options->data, &self->error);
    }
    g_string_truncate(self->csv, 0);
}

void
hs_rows_print(hs_rows_t *self, const char *format, ...)
{
    if (self->error != NULL) {
        return;
    }
    va_list arguments;
    va_start(arguments, format);
    g_string_append_vprintf(self->csv, format, arguments);
    va_end(arguments);
    if (self->options->form == HS_EXPORT_CSV && self->csv->len > BUFFER_BYTES) {
        hs_rows_flush(self);
    } else if (self->options->form == HS_EXPORT_JSON && self->csv->len > MOST_HELD_MEGABYTES
                                                                             << 20) {
        (void) hs_fail(&self->error,
                       "the %s file is over %d MiB, which is too much for JSON. Leave out --json, "
                       "or narrow it with --replicate.",
                       self->options->table, MOST_HELD_MEGABYTES);
    }
}

/* A spreadsheet runs a cell that starts like a formula, unless an apostrophe comes first. */
static void
write_csv_text(GString *out, const char *text)
{
    double number = 0;
    const char *start = text + strspn(text, " \t\r\n");
    bool formula =
        *start != '\0' && strchr("=+-@", *start) != NULL && !hs_parse_decimal(text, &number);
    if (!formula && text[strcspn(text, ",;\"\t\r\n")] == '\0') {
        g_string_append(out, text);
        return;
    }
    g_autofree char *safe = g_strconcat(formula ? "'" : "", text, NULL);
    size_t before = out->len, length = strlen(safe);
    g_string_set_size(out, before + csv_write(NULL, 0, safe, length));
    csv_write(out->str + before, out->len - before, safe, length);
}

static void
end_cell(hs_rows_t *self)
{
    bool last = ++self->column == self->columns->len;
    self->column = last ? 0 : self->column;
    if (self->options->form == HS_EXPORT_CSV) {
        g_string_append_c(self->csv, last ? '\n' : ',');
        if (last && self->csv->len > BUFFER_BYTES) {
            hs_rows_flush(self);
        }
    }
}

void
hs_rows_text(hs_rows_t *self, const char *text)
{
    if (self->error != NULL) {
        return;
    }
    if (self->options->form == HS_EXPORT_CSV) {
        write_csv_text(self->csv, text);
    } else if (self->options->form == HS_EXPORT_MARKDOWN) {
        hs_answer_more_cells(self->answer, HS_NAMES(text));
    } else {
        hs_json_text(self->row, self->columns->pdata[self->column], text);
    }
    end_cell(self);
}

/* Most cells of the long tables are counts, which printf would be slow over. */
static const char *
number_text(char text[G_ASCII_DTOSTR_BUF_SIZE], double number, bool exact)
{
    if (number >= 0 && number < 0x1p53 && number == floor(number)) {
        char *digit = text + G_ASCII_DTOSTR_BUF_SIZE - 1;
        *digit = '\0';
        uint64_t left = (uint64_t) number;
        do {
            *--digit = (char) ('0' + left % 10);
        } while ((left /= 10) > 0);
        return digit;
    }
    if (!isfinite(number)) {
        return "";
    }
    if (exact && hs_share_digits(text, number)) {
        return text;
    }
    g_ascii_formatd(text, G_ASCII_DTOSTR_BUF_SIZE, exact ? "%.15g" : "%.4g", number);
    return !exact || g_ascii_strtod(text, NULL) == number
               ? text
               : g_ascii_dtostr(text, G_ASCII_DTOSTR_BUF_SIZE, number);
}

/* Shares of the same few counts come again and again, and printf takes most of a table's time. */
static const char *
recall_text(hs_rows_t *self, char text[G_ASCII_DTOSTR_BUF_SIZE], double number)
{
    if (!(number > 0 && number < 1)) {
        return number_text(text, number, true);
    }
    hs_written_share_t *known =
        &self->written[g_double_hash(&number) * 2654435769U >> (32 - HS_WRITTEN_BITS)];
    if (known->number != number) {
        known->number = number;
        number_text(known->text, number, true);
    }
    return known->text;
}

void
hs_rows_number(hs_rows_t *self, double number)
{
    char text[G_ASCII_DTOSTR_BUF_SIZE];
    if (self->error != NULL) {
        return;
    }
    if (self->options->form == HS_EXPORT_CSV) {
        g_string_append(self->csv, recall_text(self, text, number));
    } else if (self->options->form == HS_EXPORT_MARKDOWN) {
        hs_answer_more_cells(self->answer, HS_NAMES(number_text(text, number, false)));
    } else {
        hs_json_number(self->row, self->columns->pdata[self->column], number);
    }
    end_cell(self);
}

void
hs_rows_estimate(hs_rows_t *self, hs_estimate_t figure)
{
    bool for_reading = self->options->form == HS_EXPORT_MARKDOWN && figure.value != 0;
    double known = for_reading ? hs_known_number(figure) : 0;
    hs_rows_number(self, known != 0 ? known : figure.value);
}

void
hs_rows_start(hs_rows_t *self, const char *const *columns)
{
    if (self->columns->len > 0) {
        return;
    }
    /* A swept field must not take the name of a column, as `replicates` or `name` would. */
    for (char **field = self->study->sweep_fields; field != NULL && *field != NULL; field++) {
        g_ptr_array_add(self->columns, g_strconcat(g_strv_contains(columns, *field) ? "sweep." : "",
                                                   *field, NULL));
    }
    for (; *columns != NULL; columns++) {
        g_ptr_array_add(self->columns, g_strdup(*columns));
    }
    if (self->options->form == HS_EXPORT_MARKDOWN) {
        hs_answer_table(self->answer, NULL);
    }
    for (size_t i = 0; self->options->form != HS_EXPORT_JSON && i < self->columns->len; i++) {
        hs_rows_text(self, self->columns->pdata[i]);
    }
}

void
hs_rows_begin(hs_rows_t *self, const hs_herd_view_t *view)
{
    if (self->error == NULL && self->options->form != HS_EXPORT_CSV &&
        self->count == HS_MAX_HELD_ROWS) {
        (void) hs_fail(&self->error,
                       "the table '%s' has more than %s rows, which is too many for JSON or "
                       "Markdown. Take it as CSV, or narrow it with --gene or --generation.",
                       self->options->table, hs_count_text(HS_MAX_HELD_ROWS).text);
    }
    self->count++;
    if (self->error == NULL && self->options->form == HS_EXPORT_JSON) {
        self->row = hs_json_map(self->list, NULL);
    } else if (self->error == NULL && self->options->form == HS_EXPORT_MARKDOWN) {
        hs_answer_row(self->answer, NULL);
    }
    for (char **value = self->study->sweep_values->pdata[view->point]; *value != NULL; value++) {
        hs_rows_text(self, *value);
    }
}

void
hs_rows_herd(hs_rows_t *self, const hs_herd_view_t *view)
{
    hs_rows_text(self, hs_scenario_herd(view->scenario, view->herd)->name);
}

hs_replicates_t
hs_export_replicates(const hs_export_job_t *job)
{
    size_t kept = hs_view_array(&job->view, HS_AXIS_REPLICATE)->size;
    int64_t only = job->rows->replicate;
    if (only >= 0) {
        return (hs_replicates_t){ (size_t) only, MIN((size_t) only + 1, kept), 1 };
    }
    if (kept < job->view.scenario->replicates) {
        hs_findings_add(job->rows->findings, HS_NOTE, "replicates", NULL,
                        "The file keeps only the first %s of the %s replicates one by one.",
                        hs_count_text(kept).text,
                        hs_count_text(job->view.scenario->replicates).text);
    }
    return (hs_replicates_t){ 0, kept, 1 / (double) kept };
}

hs_array_t *
hs_export_slice(const hs_export_job_t *job, hs_dataset_t dataset, size_t replicate)
{
    hs_array_t *slice = hs_results_slice(job->view.results, job->view.point, dataset, replicate, 1);
    if (job->rows->error == NULL) {
        hs_results_check(job->view.results, &job->rows->error);
    }
    return slice;
}
