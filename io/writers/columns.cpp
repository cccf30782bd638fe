#include "writers/columns.hpp"

namespace bitdoku::io {

Column puzzle_column() {
  return make_column("puzzle", ColumnType::kGrid, [](const Row& row) {
    const RecordKind kind = row.batch.kinds[row.record];
    if (kind == RecordKind::kClassic) return Value::grid(row.batch.puzzles[row.record]);
    if (kind == RecordKind::kMalformed) return Value();
    const GeneralRecord& general = row.batch.general_record(row.record);
    return general.puzzle.pencilmarks.empty()
               ? Value::cells(row.batch, row.record, general.puzzle.givens)
               : Value::pencilmarks(general);
  });
}

Column solution_column() {
  return make_column("solution", ColumnType::kGrid, [](const Row& row) {
    const Batch& batch = row.batch;
    if (!has_solution(batch.statuses[row.record])) return Value();
    if (batch.kinds[row.record] == RecordKind::kClassic) {
      return Value::grid(batch.solutions[row.record]);
    }
    return Value::cells(batch, row.record, batch.general_record(row.record).solution);
  });
}

Column rules_column() {
  return make_column("rules", ColumnType::kText, [](const Row& row) {
    if (row.batch.kinds[row.record] != RecordKind::kGeneral) return Value();
    const GeneralRecord& general = row.batch.general_record(row.record);
    return general.puzzle.rules.is_classic() ? Value() : Value::rules(general);
  });
}

Column status_column() {
  return make_column("status", ColumnType::kText, [](const Row& row) {
    if (!row.batch.statuses.empty()) return Value::word(name_of(row.batch.statuses[row.record]));
    const bool is_malformed = row.batch.kinds[row.record] == RecordKind::kMalformed;
    return is_malformed ? Value::word(name_of(Status::kMalformed)) : Value();
  });
}

std::vector<Column> position_columns() {
  return {
      make_row_column("file", ColumnType::kText,
                      [](const Row& row) { return Value::text(row.batch.origin->name); }),
      make_column("line", ColumnType::kInteger,
                  [](const Row& row) { return Value::integer(row.batch.line_of(row.record)); }),
      make_column(
          "record", ColumnType::kInteger,
          [](const Row& row) { return Value::integer(row.batch.first_record + row.record); }),
  };
}

}  // namespace bitdoku::io
