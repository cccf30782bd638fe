#include "formats/text/csv_row.hpp"

#include <algorithm>

#include "cells/lines.hpp"

namespace bitdoku::io {
namespace {

class RowSplitter {
 public:
  RowSplitter(std::string_view text, char delimiter, CsvRow& row, const RowTest& is_row)
      : text_(text), delimiter_(delimiter), row_(row), is_row_(is_row) {}

  // Adds the field at `at`, and returns the offset of the delimiter or line end after it.
  std::size_t add_field(std::size_t at) {
    const std::size_t start = skip_spaces(at);
    return start < text_.size() && text_[start] == '"' ? add_quoted(start) : add_bare(at, at);
  }

 private:
  bool ends_field(std::size_t at) const {
    return at == text_.size() || text_[at] == delimiter_ || is_line_break(text_[at]);
  }

  std::size_t skip_spaces(std::size_t at) const {
    while (!ends_field(at) && text_[at] == ' ') ++at;
    return at;
  }

  void add(std::size_t begin, std::size_t end, bool has_escapes, bool is_clean) {
    if (row_.fields.size() == CsvRow::kMostFields) return;
    if (is_clean && row_.clean_fields == row_.fields.size()) ++row_.clean_fields;
    row_.fields.push_back({text_.substr(begin, end - begin), has_escapes});
  }

  std::size_t add_bare(std::size_t begin, std::size_t at) {
    bool is_clean = begin == at;
    for (; !ends_field(at); ++at) is_clean &= text_[at] != '"';
    add(begin, at, false, is_clean);
    return at;
  }

  std::size_t add_quoted(std::size_t open) {
    bool has_escapes = false;
    bool spans_lines = false;
    std::size_t at = open + 1;
    for (; at < text_.size(); ++at) {
      if (is_line_break(text_[at])) {
        spans_lines = true;
        if (is_row_ && is_row_(line_at(text_, at + 1).text)) return give_up(open);
      } else if (text_[at] == '"') {
        if (!text_.substr(at).starts_with("\"\"")) break;
        has_escapes = true;
        ++at;
      }
    }
    row_.ran_out = at == text_.size();
    if (row_.ran_out) return give_up(open);
    const std::size_t stop = skip_spaces(at + 1);
    if (ends_field(stop)) {
      row_.spans_lines |= spans_lines;
      add(open + 1, at, has_escapes, true);
      return stop;
    }
    // Text goes on after the quote. On a later line, that quote opens a field of another row.
    return spans_lines ? give_up(open) : add_bare(open, at);
  }

  std::size_t give_up(std::size_t open) {
    row_.is_unclosed = true;
    const std::size_t stop = open + line_at(text_, open).text.size();
    add(open, stop, false, false);
    return stop;
  }

  std::string_view text_;
  char delimiter_;
  CsvRow& row_;
  const RowTest& is_row_;
};

}  // namespace

std::string CsvField::unescaped() const {
  std::string plain;
  for (std::size_t at = 0; at < text.size(); ++at) {
    plain += text[at];
    if (has_escapes && text[at] == '"') ++at;
  }
  return plain;
}

bool CsvRow::is_empty() const {
  return std::all_of(fields.begin(), fields.end(),
                     [](const CsvField& field) { return trim(field.text).empty(); });
}

void split_row(std::string_view text, std::size_t begin, char delimiter, CsvRow& row,
               const RowTest& is_row) {
  row.fields.clear();
  row.clean_fields = 0;
  row.spans_lines = row.is_unclosed = row.ran_out = false;
  RowSplitter splitter(text, delimiter, row, is_row);
  row.stop = splitter.add_field(begin);
  while (row.stop < text.size() && text[row.stop] == delimiter) {
    row.stop = splitter.add_field(row.stop + 1);
  }
}

}  // namespace bitdoku::io
