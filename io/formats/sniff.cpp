#include "formats/sniff.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "bytes/text_encoding.hpp"
#include "formats/file_source.hpp"
#include "records/reader.hpp"
#include "schema/field_names.hpp"

namespace bitdoku::io {
namespace {

const char* encoding_of(const Batch& batch) {
  switch (batch.origin->framing.encoding) {
    case Encoding::kUtf16LittleEndian: return "utf-16le";
    case Encoding::kUtf16BigEndian: return "utf-16be";
    default: return is_utf8(batch.text.view()) ? "utf-8" : "windows-1252";
  }
}

// There, --puzzle-field would ask for the givens alone.
bool lists_rules(const std::vector<std::string>& columns) {
  return std::ranges::any_of(columns, [](auto& name) { return topic_of(name) >= Topic::kClues; });
}

std::vector<std::string> options_stating(const Layout& layout) {
  std::vector<std::string> options;
  const auto add = [&](const char* option, const std::string& value) {
    if (!value.empty()) options.insert(options.end(), {option, value});
  };
  add("--from", layout.stated_format.empty() ? layout.format : layout.stated_format);
  const Shape& shape = layout.spelling.rules.shape;
  if (shape.has_boxes()) add("--box", fmt::format("{}x{}", shape.box_rows, shape.box_columns));
  if (!shape.has_boxes()) options.emplace_back("--latin");
  if (layout.spelling.rules.main_diagonal) options.emplace_back("--diagonals");
  const std::string& symbols = layout.spelling.notation.symbols;
  if (symbols != plain_notation(shape.side).symbols) add("--symbols", symbols);
  if (layout.format != "csv" || !lists_rules(layout.field_names)) {
    add("--puzzle-field", layout.puzzle_field);
  }
  add("--solution-field", layout.solution_field);
  return options;
}

}  // namespace

Sniffed sniff(const std::string& input, const ReadOptions& options) {
  constexpr std::size_t kRecordsSeen = 1000;
  const std::unique_ptr<Source> source = open_inputs({input}, options);
  Batch batch;
  source->read(batch, kRecordsSeen);
  source->parse(batch);
  const auto& reader = static_cast<const Reader&>(*batch.origin);
  const Layout& layout = reader.layout();
  return {.name = reader.name,
          .container = reader.container,
          .encoding = encoding_of(batch),
          .format = reader.format,
          .shape = layout.spelling.rules.shape,
          .symbols = layout.spelling.notation.symbols,
          .puzzle_field = layout.puzzle_field,
          .solution_field = layout.solution_field,
          .clues_field = layout.clues_field,
          .other_fields = reader.field_names,
          .has_solutions = reader.has_stored_solutions,
          .skipped = batch.skipped,
          .options = options_stating(layout),
          .shard_obstacle = reader.shard_obstacle,
          .stated_records = reader.stated_records,
          .stated_records_line = reader.stated_records_line};
}

Sniffed sniff(const ColumnInput& columns, const ReadOptions& options) {
  const auto& [puzzles, solutions, clues] = columns.role_names;
  Sniffed sniffed{.name = columns.name,
                  .container = columns.format,
                  .encoding = "utf-8",
                  .format = columns.format,
                  .symbols = Notation().symbols,
                  .puzzle_field = puzzles,
                  .solution_field = solutions,
                  .clues_field = clues,
                  .other_fields = columns.field_names,
                  .has_solutions = columns.has_solutions};
  if (!lists_rules(columns.field_names)) sniffed.options = {"--puzzle-field", puzzles};
  if (sniffed.has_solutions)
    sniffed.options.insert(sniffed.options.end(), {"--solution-field", solutions});
  const std::unique_ptr<Source> source = open_columns(columns, options);
  Batch first;
  source->read(first, 1);
  source->parse(first);
  if (!first.general.empty()) {
    sniffed.shape = first.general.front().puzzle.rules.shape;
    sniffed.symbols = first.general.front().notation.symbols;
  }
  return sniffed;
}

}  // namespace bitdoku::io
