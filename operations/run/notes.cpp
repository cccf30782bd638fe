#include "operations/run/notes.hpp"

#include <algorithm>
#include <array>
#include <atomic>
#include <string_view>
#include <vector>

#include "bytes/output.hpp"

namespace bitdoku::ops {
namespace {

// Names that suit a table, or that say nothing about a format.
constexpr auto kFittingExtensions = std::to_array<std::string_view>(
    {".csv", ".tsv", ".parquet", ".npy", ".npz", ".out", ".dat", ".log", ".tmp"});

class RulesCounter : public Sink {
 public:
  RulesCounter(const io::ReadOptions& options, const Context& context)
      : options_(options), context_(context) {}

  void format(const Batch& batch, Bytes& /*out*/) const override {
    if (batch.general.empty()) return;
    std::size_t previous = Batch::kNoRecord;
    for (std::size_t row = 0; row < batch.row_count(); ++row) {
      const std::size_t record = batch.record_of_row(row);
      if (record == previous || record == Batch::kNoRecord) continue;
      previous = record;
      if (batch.kinds[record] != RecordKind::kGeneral) continue;
      if (has_own_rules(batch.general_record(record).puzzle.rules)) ++count_;
    }
  }

  void write(const Batch& /*batch*/, const Bytes& /*formatted*/) override {}
  bool takes_rows() const override { return false; }

  void end() override {
    if (count_ > 0) context_.report({.kind = Diagnostic::Kind::kRulesLeftOut, .count = count_});
  }

 private:
  // What an option stated, the same option states again.
  bool has_own_rules(const Rules& rules) const {
    if (options_.add_rules) return false;
    const bool has_odd_boxes = rules.shape.box_rows > rules.shape.box_columns && !options_.box;
    return !rules.clues.empty() || has_odd_boxes || (!rules.shape.has_boxes() && !options_.latin) ||
           ((rules.main_diagonal || rules.anti_diagonal) && !options_.diagonals);
  }

  const io::ReadOptions& options_;
  const Context& context_;
  mutable std::atomic<std::uint64_t> count_ = 0;
};

}  // namespace

void note_misleading_name(const Request& request, const std::string& path, const Context& context) {
  if (request.format || request.table_options(path).format != io::TableFormat::kCsv) return;
  const std::string extension = io::format_extension(path);
  const bool has_letter = extension.find_first_not_of(".0123456789") != std::string::npos;
  if (!has_letter || std::ranges::count(kFittingExtensions, extension) > 0) return;
  context.report({.kind = Diagnostic::Kind::kWrittenAsCsv, .file = path, .subject = extension});
}

std::unique_ptr<Sink> note_rules_left_out(const io::Table& table, const Request& request,
                                          const std::string& path, const Context& context) {
  const io::WriteOptions options = request.table_options(path);
  std::vector<std::string> columns = options.columns;
  const bool is_array = !request.format && io::format_extension(path) == ".npy";
  if (columns.empty()) {
    const bool is_bare = options.format == io::TableFormat::kLine || is_array;
    columns = is_bare ? std::vector{table.answer.name} : table.default_columns;
  }
  const bool is_json =
      options.format == io::TableFormat::kJson || options.format == io::TableFormat::kJsonLines;
  const auto has_column = [&](const char* name) { return std::ranges::count(columns, name) > 0; };
  const bool is_table = is_json || (options.format == io::TableFormat::kCsv && !is_array);
  const bool carries_rules =
      (is_table && options.keeps_fields) ||
      ((is_table || options.format == io::TableFormat::kGrid) && has_column("rules"));
  if (!has_column("puzzle") || carries_rules) return nullptr;
  return std::make_unique<RulesCounter>(request.read, context);
}

}  // namespace bitdoku::ops
