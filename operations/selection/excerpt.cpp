#include "operations/selection/excerpt.hpp"

#include <numeric>

#include "operations/columns/analysis_columns.hpp"
#include "operations/run/run.hpp"

namespace bitdoku::ops {
namespace {

struct Places {
  std::vector<Place> of_record;
};

const Place& place_of_row(const Row& row) {
  return row.batch.state<Places>().of_record[row.record];
}

}  // namespace

RecordList all_records(const Batch& batch) {
  RecordList records(batch.size());
  std::iota(records.begin(), records.end(), 0);
  return records;
}

Place place_in_input(const Batch& batch, std::size_t record) {
  return {&batch.origin->name, batch.line_of(record), batch.first_record + record};
}

void make_excerpt(const Batch& whole, std::span<const std::uint32_t> records, Batch& excerpt,
                  const PlaceOf& place_of) {
  excerpt.clear();
  excerpt.origin = whole.origin;
  excerpt.first_line = whole.first_line;
  std::vector<Place>& places = excerpt.state<Places>().of_record;
  places.clear();
  for (const std::uint32_t record : records) {
    if (whole.kinds[record] == RecordKind::kGeneral) {
      excerpt.general.push_back(whole.general_record(record));
      excerpt.general.back().record = excerpt.size();
    }
    excerpt.puzzles.push_back(whole.puzzles[record]);
    excerpt.kinds.push_back(whole.kinds[record]);
    excerpt.positions.push_back({.line = whole.positions[record].line});
    places.push_back(place_of(whole, record));
    if (whole.field_ends.empty()) continue;
    for (const Field& field : whole.fields_of(record)) excerpt.fields.push_back(field);
    excerpt.field_ends.push_back(excerpt.fields.size());
  }
}

Table excerpt_table() {
  Table table = analysis_table();
  table.columns.insert(
      table.columns.end(),
      {make_column("file", ColumnType::kText,
                   [](const Row& row) { return Value::text(*place_of_row(row).file); }),
       make_column("line", ColumnType::kInteger,
                   [](const Row& row) { return Value::integer(place_of_row(row).line); }),
       make_column("record", ColumnType::kInteger,
                   [](const Row& row) { return Value::integer(place_of_row(row).record); })});
  table.default_columns = {"puzzle"};
  table.answer = puzzle_column();
  return table;
}

}  // namespace bitdoku::ops
