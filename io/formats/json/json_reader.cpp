// The parallel stage of JSON and JSON Lines.
#include <algorithm>
#include <functional>

#include "bytes/text_encoding.hpp"
#include "cells/byte_vectors.hpp"
#include "cells/lines.hpp"
#include "formats/json/array_guesser.hpp"
#include "formats/json/cutter.hpp"
#include "formats/json/element_reader.hpp"
#include "formats/json/record_template.hpp"
#include "formats/json/values.hpp"

namespace bitdoku::io::json {
namespace {

// The memory that a thread keeps from batch to batch.
struct Workspace {
  Document document;
  ElementReader reader;
  RecordTemplate shape;
};

Workspace& workspace() {
  thread_local Workspace own;
  return own;
}

// Turns the records of one batch into puzzles: through a template where they fit it, else through
// simdjson. The texts are parts of Records::text.
class RecordParser {
 public:
  RecordParser(Records& batch, const Layout& layout, const ReadOptions& options)
      : batch_(batch),
        layout_(layout),
        options_(options),
        builder_(batch, layout.spelling, options),
        template_(workspace().shape) {
    template_.clear();
  }

  // The length of the record that `text` starts with, if it is like the ones before; else 0.
  std::size_t fit(std::string_view text) { return template_.fit(text); }

  // Adds exactly one record. `is_fitted` if fit() has just found this value. `key` has its quotes.
  void add(Position position, std::string_view value, bool is_fitted, std::string_view key = {}) {
    // Windows-1252 in a kept field is converted on the way to simdjson.
    if (!is_fitted || (options_.keeps_fields && !is_utf8(value)))
      return parse(position, value, key);
    template_.add(position, builder_);
    misfits_ = 0;
    if (options_.keeps_fields) add_fields(key, value, layout_.puzzle);
  }

 private:
  void parse(Position position, std::string_view value, std::string_view key) {
    auto& [document, reader, shape] = workspace();
    if (layout_.are_keys_puzzles && !key.empty()) return add_by_key(position, key, value);
    if (!document.parse_padded(value)) {
      builder_.add_malformed(position, document.cause());
      if (options_.keeps_fields) add_fields(key, {}, {});
      return;
    }
    reader.add(position, document.root(), {batch_, builder_, layout_, options_});
    if (options_.keeps_fields) add_fields(key, document.text(), reader.puzzle_path());

    // Learning a template is slow, so where records keep changing it is tried ever more rarely.
    if (++misfits_ >= patience_ && batch_.kinds.back() == RecordKind::kClassic &&
        layout_.spelling.is_classic() && options_.symbols.empty() && reader.is_ordinary() &&
        !layout_.regions && document.text().data() == value.data()) {
      shape.learn(value, layout_, options_.reads_stored);
      misfits_ = 0;
      patience_ *= 8;
    }
  }

  void add_by_key(Position position, std::string_view key, std::string_view value) {
    const std::string solution =
        says_something(value) ? cell_text(value).value_or(std::string(value)) : "";
    builder_.add(position, unquote(key));
    builder_.set_stored(solution);
    if (options_.keeps_fields) builder_.add_field({"solution", builder_.keep(solution), false});
  }

  void add_fields(std::string_view key, std::string_view record, const Path& puzzle) {
    if (!key.empty())
      builder_.add_field({layout_.key_field, lasting(content_of(key, storage_)), false});
    for_each_field(record, puzzle, [this](std::string_view name, std::string_view value) {
      const bool is_string = value.starts_with('"');
      if (is_string) {
        value = content_of(value, storage_);
      } else if (std::any_of(value.begin(), value.end(), is_line_break)) {
        value = storage_ = minify(value);
      }
      builder_.add_field({lasting(layout_.field_name(name)), lasting(value), !is_string});
    });
  }

  std::string_view lasting(std::string_view text) {
    const std::less_equal<const char*> is_at_most;
    const std::string_view all = batch_.text.view();
    const bool is_in_batch =
        is_at_most(all.data(), text.data()) && is_at_most(text.data(), all.data() + all.size());
    return is_in_batch ? text : builder_.keep(text);
  }

  Records& batch_;
  const Layout& layout_;
  const ReadOptions& options_;
  RecordBuilder builder_;
  RecordTemplate& template_;
  std::size_t misfits_ = 0;   // in a row
  std::size_t patience_ = 2;  // misfits that it takes to learn a new template
  std::string storage_;
};

class JsonLinesReader : public ReaderOf<Layout> {
 public:
  using ReaderOf::ReaderOf;

  bool cuts_without_state() const override { return true; }

  void parse(Records& batch) const override {
    RecordParser parser(batch, layout_, options_);
    LineCursor cursor(batch, 0);
    while (!cursor.at_end()) {
      const char* start = cursor.at();
      const char* stop = start + parser.fit({start, cursor.end()});
      if (stop != start && is_line_break(*stop)) {
        parser.add(cursor.pass(stop), {start, stop}, true);
        continue;
      }
      stop = find_any(stop, '\n', '\r');
      const Position position = cursor.pass(stop);
      const std::string_view line =
          *start == '{' && stop[-1] == '}' ? std::string_view(start, stop) : trim({start, stop});
      if (line.starts_with('{') || (!line.empty() && !is_comment(line))) {
        parser.add(position, line, false);
      } else {
        batch.skipped.add(kind_of_skipped(line));
      }
    }
    batch.line_breaks = cursor.line_breaks();
  }
};

class JsonReader : public ReaderOf<json::Layout> {
 public:
  JsonReader(LayoutPtr layout, ReadOptions options)
      : ReaderOf(std::move(layout), std::move(options)) {
    if (!layout_.containers.empty() && !layout_.key && !layout_.opening.empty()) {
      guesser = std::make_unique<ArrayGuesser>(*this, cutter_, layout_.opening);
    }
  }

  std::size_t cut(Records& batch, bool at_end) override { return cutter_.cut(batch, at_end); }
  std::string_view fault() const override { return cutter_.fault(); }

  void parse(Records& batch) const override {
    thread_local RawVector<Position> positions;
    positions.clear();
    positions.swap(batch.positions);
    RecordParser parser(batch, layout_, options_);
    for (Position position : positions) {
      const std::string_view text(batch.text.data() + position.begin,
                                  position.end - position.begin);
      if (parser.fit(text) == text.size()) {
        parser.add(position, text, true);
        continue;
      }
      const auto [key, value, index] = split_member(text);
      if (!layout_.keeps_keys) position.begin = position.end - value.size();
      parser.add(position, value, !key.empty() && parser.fit(value) == value.size(), key);
    }
  }

 private:
  Cutter cutter_{name, layout_, options_};
};

}  // namespace

std::shared_ptr<Reader> make_reader(LayoutPtr layout, const ReadOptions& options) {
  if (layout->format == "jsonl")
    return std::make_shared<JsonLinesReader>(std::move(layout), options);
  const auto& columns = static_cast<const Layout&>(*layout).columns;
  return std::make_shared<JsonReader>(layout, with_numbered_columns(options, columns));
}

}  // namespace bitdoku::io::json
