#include "writers/row_format.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <cstring>

#include "writers/drawing.hpp"
#include "writers/escape.hpp"
#include "writers/grid_speller.hpp"

namespace bitdoku::io {
namespace {

using Kind = Value::Kind;

// No value on the fast path is longer, with its quotes and what follows it.
constexpr std::size_t kLongestShortValue = kCells + 8;
constexpr std::size_t kLongestShortWord = 32;

char* put_text(char* out, std::string_view text) {
  // Two overlapping moves serve every status word, without a call.
  if (text.size() >= 4 && text.size() <= 8) {
    std::memcpy(out, text.data(), 4);
    std::memcpy(out + text.size() - 4, text.data() + text.size() - 4, 4);
    return out + text.size();
  }
  return std::copy(text.begin(), text.end(), out);
}

// Whether it is a grid of another size or variant that is spelled like a classic one.
bool is_short_cells(const Value& value) {
  const std::size_t size = value.as_cells().size();
  return value.kind() == Kind::kCells && size >= GridSpeller::kChunk && size <= kCells &&
         value.general()->notation.is_digits();
}

// Small grids, and kept text that holds neither a quote nor `special`. Null for any other value.
// Inlined, this would take the registers of the loop over classic grids.
template <bool IsJson>
[[gnu::noinline]] char* put_short_text(char* out, const Value& value, char blank, char special) {
  if (is_short_cells(value)) {
    if (IsJson) *out++ = '"';
    out = GridSpeller(blank).put(out, value.as_cells().data(), value.as_cells().size());
    if (IsJson) *out++ = '"';
    return out;
  }
  if (value.kind() != Kind::kText && value.kind() != Kind::kJson) return nullptr;
  const std::string_view text = value.as_text();
  if (text.size() > kCells || !is_plain(text, '"', special)) return nullptr;
  if (!IsJson && may_be_formula(text)) return nullptr;
  const bool is_quoted = IsJson && value.kind() == Kind::kText;
  if (is_quoted) *out++ = '"';
  out = put_text(out, text);
  if (is_quoted) *out++ = '"';
  return out;
}

// Writes the values that nearly all output is made of. Null for any other.
template <bool IsJson, class Speller>
char* put_short_value(char* out, const Value& value, const Speller& speller, char blank,
                      char special) {
  const Kind kind = value.kind();
  if (kind == Kind::kGrid || (kind == Kind::kWord && value.as_text().size() <= kLongestShortWord))
      [[likely]] {
    if (IsJson) *out++ = '"';
    out = kind == Kind::kGrid ? speller.put(out, value.as_cells().data())
                              : put_text(out, value.as_text());
    if (IsJson) *out++ = '"';
    return out;
  }
  if (kind == Kind::kInteger) return std::to_chars(out, out + kCells, value.as_integer()).ptr;
  if (kind == Kind::kBoolean) return put_text(out, value.as_integer() != 0 ? "true" : "false");
  if (kind == Kind::kNone) return IsJson ? put_text(out, "null") : out;
  return put_short_text<IsJson>(out, value, blank, special);
}

// CSV, and bare lines, which are not quoted.
class DelimitedFormat : public RowFormat {
 public:
  DelimitedFormat(std::vector<std::string> names, const WriteOptions& options)
      : names_(std::move(names)),
        options_(options),
        is_bare_(options.format == TableFormat::kLine),
        delimiter_(is_bare_ ? ' ' : options.delimiter) {}

  std::string header() const override {
    if (is_bare_ || !options_.has_header) return "";
    Bytes out;
    for (const std::string& name : names_) {
      append_csv_field(out, name, delimiter_, options_.guards_formulas);
      out.append(&name == &names_.back() ? '\n' : delimiter_);
    }
    return std::string(out.view());
  }

  void append(const RowBlock& block, Bytes& out) const override {
    if (!is_bare_ && needs_care(block)) return append_with_care(block, out);
#ifdef BITDOKU_WIDE
    if (has_wide_vectors()) return run_wide([&] { append_with<WideGridSpeller>(block, out); });
#endif
    append_with<GridSpeller>(block, out);
  }

 private:
  static bool is_empty(const Value& value) {
    return value.kind() == Kind::kNone || (value.kind() == Kind::kText && value.as_text().empty());
  }

  // An empty line is no row to most readers, and a grid must not begin like a formula.
  bool needs_care(const RowBlock& block) const {
    if (options_.guards_formulas && (options_.blank == '=' || options_.blank == '@')) return true;
    return names_.size() == 1 && std::ranges::any_of(block.values.first(block.rows), is_empty);
  }

  void append_with_care(const RowBlock& block, Bytes& out) const {
    for (std::size_t row = 0; row < block.rows; ++row) {
      if (names_.size() == 1 && is_empty(block.at(row, 0))) out.append("\"\"");
      for (std::size_t column = 0; column < names_.size(); ++column) {
        append_long_value(block.at(row, column), out);
        out.append(column + 1 == names_.size() ? '\n' : delimiter_);
      }
    }
  }

  template <class Speller>
  void append_with(const RowBlock& block, Bytes& out) const {
    // Copies, which the compiler need not load again after each byte written.
    const RowBlock rows = block;
    const std::size_t columns = names_.size();
    const Speller speller(options_.blank);
    const char delimiter = delimiter_;

    const std::size_t longest_block = rows.rows * columns * kLongestShortValue;
    char* at = out.room(longest_block);
    for (std::size_t row = 0; row < rows.rows; ++row) {
      for (std::size_t column = 0; column < columns; ++column) {
        const Value& value = rows.at(row, column);
        if (char* end = put_short_value<false>(at, value, speller, options_.blank, delimiter))
            [[likely]] {
          at = end;
        } else {
          out.commit(at);
          append_long_value(value, out);
          at = out.room(longest_block);
        }
        *at++ = delimiter;
      }
      at[-1] = '\n';
    }
    out.commit(at);
  }

  [[gnu::noinline]] void append_long_value(const Value& value, Bytes& out) const {
    if (is_bare_) {
      out.append(printable(value.to_string(options_.blank)));
    } else if (value.kind() == Kind::kText || value.kind() == Kind::kJson) {
      append_csv_field(out, value.as_text(), delimiter_, options_.guards_formulas);
    } else {
      append_csv_field(out, value.to_string(options_.blank), delimiter_, options_.guards_formulas);
    }
  }

  std::vector<std::string> names_;
  WriteOptions options_;
  bool is_bare_;
  char delimiter_;
};

// An object a row: on a line of its own, or as an element of one array.
class JsonFormat : public RowFormat {
 public:
  JsonFormat(const std::vector<std::string>& names, const WriteOptions& options)
      : is_array_(options.format == TableFormat::kJson),
        blank_(options.blank),
        row_end_(is_array_ ? "}" : "}\n") {
    for (const std::string& name : names) {
      Bytes lead;
      lead.append(!leads_.empty() ? "," : is_array_ ? ",\n{" : "{");
      append_json_string(lead, name);
      lead.append(':');
      leads_.push_back({std::string(lead.view()) + std::string(Lead::kShort, ' '), lead.size()});
      longest_row_ += lead.size() + kLongestShortValue;
    }
  }

  std::string header() const override { return is_array_ ? "[" : ""; }
  std::string footer() const override { return is_array_ ? "\n]\n" : ""; }
  std::size_t separator_size() const override { return is_array_ ? 1 : 0; }

  void append(const RowBlock& block, Bytes& out) const override {
#ifdef BITDOKU_WIDE
    if (has_wide_vectors()) return run_wide([&] { append_with<WideGridSpeller>(block, out); });
#endif
    append_with<GridSpeller>(block, out);
  }

  bool extend_row(const std::string& name, const Value& value, Bytes& out) const override {
    out.truncate(out.size() - row_end_.size());
    out.append(',');
    append_json_string(out, name);
    out.append(':');
    append_value(value, out);
    out.append(row_end_);
    return true;
  }

 private:
  // All that comes before a value. A short one is copied in one move, padding and all.
  struct Lead {
    static constexpr std::size_t kShort = 32;

    char* put(char* out) const {
      std::memcpy(out, padded.data(), kShort);
      if (size > kShort) std::memcpy(out, padded.data(), size);
      return out + size;
    }

    std::string padded;
    std::size_t size;
  };

  template <class Speller>
  void append_with(const RowBlock& block, Bytes& out) const {
    const RowBlock rows = block;
    const std::span<const Lead> leads = leads_;
    const Speller speller(blank_);
    for (std::size_t row = 0; row < rows.rows; ++row) {
      char* at = out.room(longest_row_);
      for (std::size_t column = 0; column < leads.size(); ++column) {
        const Value& value = rows.at(row, column);
        at = leads[column].put(at);
        if (char* end = put_short_value<true>(at, value, speller, blank_, '\\')) [[likely]] {
          at = end;
        } else {
          out.commit(at);
          append_value(value, out);
          at = out.room(longest_row_);
        }
      }
      *at++ = '}';
      if (!is_array_) *at++ = '\n';
      out.commit(at);
    }
  }

  [[gnu::noinline]] void append_value(const Value& value, Bytes& out) const {
    if (value.kind() == Kind::kText) {
      append_json_string(out, value.as_text());
      return;
    }
    std::string text = value.to_string(blank_);
    if (value.kind() == Kind::kJson || value.kind() == Kind::kRules ||
        value.kind() == Kind::kReal) {
      // In JSON text a raw line break can only be white space.
      std::erase_if(text, [](char character) { return character == '\n' || character == '\r'; });
      out.append(text);
    } else {
      append_json_string(out, text);
    }
  }

  bool is_array_;
  char blank_;
  std::string_view row_end_;
  std::vector<Lead> leads_;
  std::size_t longest_row_ = 0;
};

// For people: a row's other values as comments, then its grids side by side, under their names.
class GridFormat : public RowFormat {
 public:
  GridFormat(std::vector<std::string> names, const WriteOptions& options)
      : names_(std::move(names)), blank_(options.blank) {}

  std::size_t separator_size() const override { return 1; }

  void append(const RowBlock& block, Bytes& out) const override {
    std::vector<Panel> panels;
    for (std::size_t row = 0; row < block.rows; ++row) {
      out.append('\n');
      panels.clear();
      for (std::size_t column = 0; column < names_.size(); ++column) {
        const Value& value = block.at(row, column);
        if (value.is_drawable()) {
          panels.push_back({"# " + names_[column], draw(value)});
        } else if (value.kind() != Kind::kNone) {
          extend_row(names_[column], value, out);
        }
      }
      if (!panels.empty()) append_side_by_side(panels, out);
    }
  }

  bool extend_row(const std::string& name, const Value& value, Bytes& out) const override {
    out.append(fmt::format("# {}: {}\n", printable(name), printable(value.to_string(blank_))));
    return true;
  }

 private:
  struct Panel {
    std::string title;
    std::string drawing;
    std::size_t width = drawing.find('\n');

    std::size_t height() const { return 1 + drawing.size() / (width + 1); }
    std::string_view line(std::size_t index) const {
      return index == 0 ? title
                        : std::string_view(drawing).substr((index - 1) * (width + 1), width);
    }
  };

  std::string draw(const Value& value) const {
    const GeneralRecord* general = value.general();
    return general != nullptr
               ? draw_grid(value.as_cells(), general->puzzle.rules.shape, general->notation, blank_)
               : draw_grid(value.as_cells(), {}, {}, blank_);
  }

  // The grids of a row have one shape.
  static void append_side_by_side(std::span<const Panel> panels, Bytes& out) {
    constexpr std::size_t kGap = 5;
    for (std::size_t line = 0; line < panels.front().height(); ++line) {
      std::size_t padding = 0;
      for (const Panel& panel : panels) {
        out.commit(std::fill_n(out.room(padding), padding, ' '));
        const std::string_view text = panel.line(line);
        out.append(text);
        padding = std::max(panel.title.size(), panel.width) + kGap - text.size();
      }
      out.append('\n');
    }
  }

  std::vector<std::string> names_;
  char blank_;
};

}  // namespace

std::unique_ptr<RowFormat> make_row_format(std::vector<std::string> names,
                                           const WriteOptions& options) {
  switch (options.format) {
    case TableFormat::kJsonLines:
    case TableFormat::kJson: return std::make_unique<JsonFormat>(names, options);
    case TableFormat::kGrid: return std::make_unique<GridFormat>(std::move(names), options);
    default: return std::make_unique<DelimitedFormat>(std::move(names), options);
  }
}

}  // namespace bitdoku::io
