#include "fuzz/reading.hpp"

#include <utility>

#include "core/error.hpp"
#include "formats/file_source.hpp"
#include "rules/catalog.hpp"
#include "rules/outside_clues.hpp"

namespace bitdoku::test {
namespace {

using namespace io;

std::string describe(const Rules& rules) {
  if (rules.is_classic()) return "";
  const Shape& shape = rules.shape;
  std::string text = shape.has_boxes()
                         ? std::to_string(shape.box_rows) + 'x' + std::to_string(shape.box_columns)
                         : "latin";
  if (rules.main_diagonal) text += " main";
  if (rules.anti_diagonal) text += " anti";
  for (const Clue& clue : rules.clues) {
    if (clue.constraint == &engine::kSandwich) {
      text += ' ' + engine::line_name(clue, shape.side) + " sum " + std::to_string(clue.values[0]);
      continue;
    }
    text.append(" ").append(clue.constraint->noun);
    for (const int value : clue.values) text += ' ' + std::to_string(value);
    for (const int cell : clue.cells) text += ' ' + cell_name(cell, shape.side);
  }
  return text;
}

}  // namespace

ReadRecord record_of(const Batch& batch, std::size_t index) {
  ReadRecord record{batch.line_of(index), std::string(batch.raw(index))};
  const GeneralRecord* general = nullptr;
  switch (batch.kinds[index]) {
    case RecordKind::kClassic: record.cells = to_string(batch.puzzles[index]); break;
    case RecordKind::kMalformed:
      record.cells.append("!").append(remark_on(batch.causes, index));
      break;
    case RecordKind::kGeneral:
      general = &batch.general_record(index);
      record.cells = general->notation.spell(general->puzzle.givens);
      record.all_rules = general->puzzle.rules;
      record.rules = describe(record.all_rules);
  }
  if (!batch.stored_kinds.empty()) {
    record.clues = batch.stated_clues[index];
    if (batch.stored_kinds[index] == StoredKind::kMalformed) {
      record.stored.append("!").append(remark_on(batch.stored_causes, index));
    } else if (batch.stored_kinds[index] == StoredKind::kGrid) {
      record.stored =
          general ? general->notation.spell(general->stored) : to_string(batch.stored[index]);
    }
  }
  for (const Field& field : batch.fields_of(index)) {
    record.fields.append(field.name).append(field.is_json ? ":" : "=").append(field.value) += ';';
  }
  return record;
}

std::vector<std::string> Reading::cells() const {
  std::vector<std::string> all;
  all.reserve(records.size());
  for (const ReadRecord& record : records) all.push_back(record.cells);
  return all;
}

std::vector<std::uint64_t> Reading::lines() const {
  std::vector<std::uint64_t> all;
  all.reserve(records.size());
  for (const ReadRecord& record : records) all.push_back(record.line);
  return all;
}

std::string Reading::copy(std::uint64_t chosen) const {
  std::string file = framing.prefix;
  bool is_first = true;
  for (const ReadRecord& record : records) {
    if (chosen % 2 == 1) {
      if (!std::exchange(is_first, false)) file += framing.separator;
      file += record.raw;
      if (!file.ends_with('\n') && !file.ends_with('\r')) file += framing.line_end;
    }
    chosen /= 2;
  }
  return file + framing.suffix;
}

ReadOptions reading_everything(ReadOptions options) {
  options.reads_stored = options.keeps_fields = true;
  return options;
}

Reading read_bytes(const std::string& bytes, const ReadOptions& options, std::size_t read_size,
                   std::size_t batch_records) {
  Reading reading;
  try {
    const auto source = open_memory("in", bytes, options, read_size);
    std::uint64_t line = 1;
    for (Batch batch; source->read(batch, batch_records); batch.clear()) {
      source->parse(batch);
      batch.first_line = line;
      line += batch.line_breaks;
      for (std::size_t index = 0; index < batch.size(); ++index) {
        reading.records.push_back(record_of(batch, index));
      }
      reading.format = batch.origin->format;
      reading.framing = batch.origin->framing;
      reading.field_names = batch.origin->field_names;
      reading.has_stored_solutions = batch.origin->has_stored_solutions;
    }
  } catch (const Error& error) {
    // Whether an empty batch came first depends on the reads, and means nothing.
    if (reading.records.empty()) reading = {};
    reading.error = error.what();
  }
  return reading;
}

}  // namespace bitdoku::test
