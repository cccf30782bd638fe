#include "formats/json/record_parser.hpp"

#include <algorithm>
#include <functional>

#include "cells/lines.hpp"
#include "formats/json/element_reader.hpp"
#include "formats/json/fields.hpp"
#include "formats/json/values.hpp"

namespace bitdoku::io::json {
namespace {

// The memory that a thread keeps from batch to batch.
struct Workspace {
  Document document;
  ElementReader reader;
  Stencil stencil;
};

Workspace& workspace() {
  thread_local Workspace own;
  return own;
}

}  // namespace

RecordParser::RecordParser(Records& batch, const Layout& layout, const ReadOptions& options)
    : batch_(batch),
      layout_(layout),
      options_(options),
      builder_(batch, layout.spelling, options),
      stencil_(workspace().stencil) {
  stencil_.clear();
}

void RecordParser::parse(Position position, std::string_view value, std::string_view key) {
  auto& [document, reader, stencil] = workspace();
  if (!document.parse_padded(value)) {
    builder_.add_malformed(position, document.cause());
    if (options_.keeps_fields) add_fields(key, {}, {});
    return;
  }
  reader.add(position, document.root(), {batch_, builder_, layout_, options_});
  if (options_.keeps_fields) add_fields(key, document.text(), reader.puzzle_path());

  // Cutting a stencil is slow, so where records keep changing it is tried ever more rarely.
  if (++misfits_ >= patience_ && batch_.kinds.back() == RecordKind::kClassic &&
      layout_.spelling.is_classic() && options_.symbols.empty() && reader.is_ordinary() &&
      document.text().data() == value.data()) {
    stencil.cut_from(value, layout_, options_.reads_stored);
    misfits_ = 0;
    patience_ *= 8;
  }
}

void RecordParser::add_fields(std::string_view key, std::string_view record, const Path& puzzle) {
  if (!key.empty())
    builder_.add_field({layout_.key_field, lasting(content_of(key, storage_)), false});
  for_each_field(record, puzzle, [this](std::string_view name, std::string_view value) {
    const bool is_string = value.starts_with('"');
    if (is_string) {
      value = content_of(value, storage_);
    } else if (std::any_of(value.begin(), value.end(), is_line_break)) {
      value = storage_ = minify(value);
    }
    builder_.add_field({lasting(name), lasting(value), !is_string});
  });
}

std::string_view RecordParser::lasting(std::string_view text) {
  const std::less_equal<const char*> is_at_most;
  const std::string_view all = batch_.text.view();
  const bool is_in_batch =
      is_at_most(all.data(), text.data()) && is_at_most(text.data(), all.data() + all.size());
  return is_in_batch ? text : builder_.keep(text);
}

}  // namespace bitdoku::io::json
