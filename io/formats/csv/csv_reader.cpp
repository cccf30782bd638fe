
#include <fmt/core.h>

#include <algorithm>
#include <deque>
#include <optional>
#include <vector>

#include "cells/byte_vectors.hpp"
#include "cells/damage.hpp"
#include "cells/lines.hpp"
#include "formats/csv/csv_format.hpp"
#include "formats/json/written_rules.hpp"
#include "formats/text/csv_row.hpp"
#include "formats/text/line_scanner.hpp"
#include "records/record_builder.hpp"

namespace bitdoku::io {
namespace {

// For each column that may state rules, a value that is known to state none.
using Harmless = std::vector<std::optional<std::string_view>>;

// A line that is a whole row by itself, puzzle and all, is never taken for part of a quoted field.
// So an unclosed quote costs one row, and a file can be cut before any such line without knowing
// what came earlier.
class CsvReader : public ReaderOf<CsvLayout> {
 public:
  using ReaderOf::ReaderOf;

  bool cuts_without_state() const override { return !layout_.has_long_rows; }

  bool starts_record(std::string_view line) const override {
    if (std::ssize(line) < alphabet_.side() * alphabet_.side()) return false;
    CsvRow row;
    split_row(line, 0, layout_.delimiter, row);
    // A stray quote before the puzzle can be the one that closes a field.
    if (row.clean_fields <= layout_.puzzle || row.fields.size() < layout_.width) return false;
    const auto facts = identify_grid(grid_at(row, layout_.puzzle), options_);
    return facts && facts->side == alphabet_.side();
  }

  std::size_t cut(Records& batch, bool at_end) override {
    const std::string_view text = batch.text.view().substr(0, Reader::cut(batch, at_end));
    if (at_end || text.find('"') == std::string_view::npos) return text.size();
    CsvRow row;
    for (std::size_t at = last_sure_row(text, body_in(batch)); at < text.size();) {
      if (read_row(text, at, row) && row.ran_out) return at;
      at = line_at(text, row.stop).end;
    }
    return text.size();
  }

  void parse(Records& batch) const override {
    RecordBuilder builder(batch, layout_.spelling, options_);
    LineCursor cursor(batch, layout_.body);

    CsvRow row;

    Harmless harmless(layout_.width);
    for (const std::size_t column : layout_.rule_columns) {
      if (column < layout_.width) harmless[column] = "";
    }
    while (true) {
      if (builder.takes_plain_lines() && layout_.span == 1) {
        builder.with_decoder([&](auto decode) {
          builder.add_plain_lines(cursor, has_stored_solutions,
                                  plain_row(decode, harmless, [](auto...) {}));
        });
      } else if (builder.is_classic() && layout_.span == 1 &&
                 layout_.width <= layout_.names.size()) {
        with_classic_decoder(
            [&](auto decode) { keep_plain_rows(builder, batch, cursor, harmless, decode); });
      }
      if (cursor.at_end()) break;
      const std::string_view rest(cursor.at(), cursor.end());
      const bool is_record = read_row(rest, 0, row);
      const std::string_view raw = rest.substr(0, row.stop);
      const Position position =
          cursor.pass(raw.end(), row.spans_lines ? count_line_breaks(raw) : 0);
      if (is_record) {
        add_row(builder, position, row);
        if (!layout_.rule_columns.empty()) apply_rules(builder, row, harmless);
      } else {
        const Skip kind = kind_of_skipped(raw);
        batch.skipped.add(kind == Skip::kTitle ? Skip::kHeader : kind);
      }
    }

    batch.line_breaks = cursor.line_breaks();
  }

 private:
  std::string_view grid_at(const CsvRow& row, std::size_t column) const {
    if (layout_.span == 1 || column >= row.fields.size()) return row.grid(column);
    const std::size_t last = std::min(column + layout_.span, row.fields.size()) - 1;
    return {row.fields[column].text.begin(), row.fields[last].text.end()};
  }

  std::size_t last_sure_row(std::string_view text, std::size_t body) const {
    for (std::size_t at = text.size(); at > body;) {
      const std::size_t stop = --at;
      while (at > body && !is_line_break(text[at - 1])) --at;
      if (starts_record(line_at(text.substr(0, stop), at).text)) return at;
    }
    return body;
  }

  // False if it is no record: a comment, an empty row, or the header again, as cat leaves it.
  bool read_row(std::string_view text, std::size_t at, CsvRow& row) const {
    if (!is_digit(text[at]) && is_comment(line_at(text, at).text)) {
      const std::string_view line = line_at(text, at).text;
      split_row(text.substr(0, at + line.size()), at, layout_.delimiter, row);
      const std::string_view puzzle = grid_at(row, layout_.puzzle);
      if (is_comment(puzzle) ? is_skipped_line(line) : !resembles_puzzle(puzzle, alphabet_)) {
        return false;
      }
    }
    split_row(text, at, layout_.delimiter, row, is_row_);
    if (row.is_unclosed) return true;  // even if it is like the header: more text may close it
    return !row.is_empty() && trim(text.substr(at, row.stop - at)) != trim(layout_.framing.prefix);
  }

  // The fast path: a digit or dot for each cell of a grid, and no escapes or line breaks in quotes.
  auto plain_row(auto decode, const Harmless& harmless, auto on_field) const {
    return [decode, on_field, cells = layout_.spelling.rules.shape.cells(), known = harmless.data(),
            delimiter = layout_.delimiter, width = layout_.width, puzzle = layout_.puzzle,
            solution = layout_.solution, clues = options_.reads_stored ? layout_.clues : kNoColumn](
               const char* at, RecordBuilder::PlainLine line) -> const char* {
      for (std::size_t column = 0;; ++at) {
        const bool is_quoted = *at == '"';
        if (is_quoted) ++at;
        const char* begin = at;
        if (column == puzzle || column == solution) {
          if (!decode(at, column == puzzle ? line.puzzle : line.stored)) return nullptr;
          at += cells;
        } else {
          at = is_quoted ? find_any(at, '"', '\n', '\r') : find_any(at, delimiter, '"', '\n', '\r');
          if (column == clues) line.clues = clue_count_of({begin, at});
          if (known[column] && *known[column] != std::string_view(begin, at)) return nullptr;
        }
        if (column != puzzle) on_field(column, std::string_view(begin, at));
        if (is_quoted && *at++ != '"') return nullptr;
        if (++column == width) return is_line_break(*at) ? at : nullptr;
        if (*at != delimiter) return nullptr;
      }
    };
  }

  void keep_plain_rows(RecordBuilder& builder, Records& batch, LineCursor& cursor,
                       const Harmless& harmless, auto decode) const {
    const auto read = plain_row(decode, harmless, [&](std::size_t column, std::string_view text) {
      Field& field = batch.fields.emplace_back();
      field.name = layout_.names[column];
      field.value = text;
      field.is_json = false;
    });
    builder.add_plain_lines(cursor, has_stored_solutions, [&](const char* at, auto line) {
      const std::size_t before = batch.fields.size();
      const char* stop = read(at, line);
      if (stop == nullptr) batch.fields.resize(before);
      if (stop != nullptr) batch.field_ends.push_back(batch.fields.size());
      return stop;
    });
  }

  void add_row(RecordBuilder& builder, Position position, const CsvRow& row) const {
    if (std::string fault = fault_of(row); !fault.empty()) {
      builder.add_malformed(position, std::move(fault));
    } else {
      builder.add(position, grid_at(row, layout_.puzzle));
      builder.set_stored(grid_at(row, layout_.solution));
      builder.set_stated_clues(row.grid(layout_.clues));
    }
    if (!options_.keeps_fields) return;
    for (std::size_t column = 0; column < row.fields.size(); ++column) {
      const CsvField& field = row.fields[column];
      const bool is_named = column < layout_.names.size();
      if (layout_.is_puzzle(column) || (!is_named && field.text.empty())) continue;
      builder.add_field(
          {is_named ? std::string_view(layout_.names[column]) : builder.keep(column_name(column)),
           field.has_escapes ? builder.keep(field.unescaped()) : field.text, false});
    }
  }

  void apply_rules(RecordBuilder& builder, const CsvRow& row, Harmless& harmless) const {
    StatedRules stated;
    std::deque<std::string> unescaped;
    for (const std::size_t column : layout_.rule_columns) {
      const bool has_escapes = column < row.fields.size() && row.fields[column].has_escapes;
      json::note_cell(
          column == layout_.regions ? kRegionsField : layout_.names[column],
          has_escapes ? unescaped.emplace_back(row.fields[column].unescaped()) : row.grid(column),
          stated);
    }
    builder.apply(stated);
    if (!builder.is_spelled_as_usual()) return;
    for (const std::size_t column : layout_.rule_columns) {
      if (column < layout_.width) harmless[column] = row.grid(column);
    }
  }

  // A row may be short or long, unless that has moved a grid: then its puzzle column is in doubt.
  std::string fault_of(const CsvRow& row) const {
    if (row.is_unclosed) return "a quote is never closed: close it, or double it inside quotes";
    const std::size_t count = row.fields.size();
    if (count == layout_.width) return "";
    const auto has_grid_in = [&](std::size_t first, std::size_t end) {
      return std::any_of(row.fields.begin() + first, row.fields.begin() + end,
                         [&](const CsvField& field) {
                           return std::ssize(field.text) >= alphabet_.side() * alphabet_.side() &&
                                  resembles_puzzle(field.text, alphabet_);
                         });
    };
    const bool has_moved_grid =
        count > layout_.width ? has_grid_in(layout_.width, count)
                              : count <= layout_.puzzle || (layout_.solution > layout_.puzzle &&
                                                            has_grid_in(0, layout_.puzzle));
    if (!has_moved_grid && layout_.span == 1) return "";
    return fmt::format("{} field{} instead of {}", count, count == 1 ? "" : "s", layout_.width);
  }

  const Alphabet alphabet_ = layout_.spelling.alphabet();
  const RowTest is_row_ = [this](std::string_view line) { return starts_record(line); };
};

}  // namespace

std::shared_ptr<Reader> make_csv_reader(LayoutPtr layout, const ReadOptions& options) {
  return std::make_shared<CsvReader>(std::move(layout), options);
}

}  // namespace bitdoku::io
