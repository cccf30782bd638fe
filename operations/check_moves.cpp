#include "operations/check_moves.hpp"

#include <optional>

#include "analysis/moves.hpp"
#include "core/error.hpp"
#include "operations/jobs/classic_only.hpp"
#include "operations/jobs/solve_job.hpp"
#include "operations/run/run.hpp"

namespace bitdoku::ops {
namespace {

struct Move {
  bool is_legal = false;
  bool is_right = false;
  std::optional<engine::Technique> technique;
};

struct Moves {
  std::vector<Move> of_record;
};

class CheckMovesJob : public Job {
 public:
  explicit CheckMovesJob(const CheckMovesRequest& request)
      : moves_(request.moves), solve_(request.solver, {1, Wanted::kCountOnly}) {}

  // Each board is solved with its move made. One whose move is illegal is not worth a search.
  void run(Batch& batch) override {
    require_classic_only(batch, "check_moves");
    if (batch.first_ordinal + batch.size() > moves_.size()) throw Error("a board has no move");
    const auto moves = moves_.subspan(batch.first_ordinal);
    std::vector<Move>& results = batch.state<Moves>().of_record;
    results.assign(batch.size(), {});
    RawVector<Grid> boards = batch.puzzles;
    for (std::size_t record = 0; record < batch.size(); ++record) {
      results[record].is_legal = batch.kinds[record] == RecordKind::kClassic &&
                                 engine::is_legal(boards[record], moves[record]);
      if (results[record].is_legal) {
        batch.puzzles[record][moves[record].cell] = moves[record].digit;
      } else {
        batch.puzzles[record] = kPlaceholderGrid;
      }
    }
    solve_.run(batch);
    batch.puzzles.swap(boards);
    for (std::size_t record = 0; record < batch.size(); ++record) {
      if (!has_solution(batch.statuses[record])) continue;
      results[record].is_right = true;
      results[record].technique = engine::technique_for(batch.puzzles[record], moves[record]);
    }
  }

 private:
  std::span<const engine::Candidate> moves_;
  SolveJob solve_;
};

Column move_column(std::string name, ColumnType type, Value (*value_of)(const Move&)) {
  return make_column(std::move(name), type, [value_of](const Row& row) {
    return value_of(row.batch.state<Moves>().of_record[row.record]);
  });
}

Table move_table() {
  Table table{
      .columns = {
          move_column("legal", ColumnType::kBoolean,
                      [](const Move& move) { return Value::boolean(move.is_legal); }),
          move_column("right", ColumnType::kBoolean,
                      [](const Move& move) { return Value::boolean(move.is_right); }),
          move_column("deducible", ColumnType::kBoolean,
                      [](const Move& move) { return Value::boolean(move.technique.has_value()); }),
          move_column("technique", ColumnType::kText, [](const Move& move) {
            return move.technique ? Value::word(name_of(*move.technique)) : Value();
          })}};
  table.default_columns = io::names_of(table.columns);
  table.answer = table.columns[1];
  return table;
}

}  // namespace

Summary check_moves(const CheckMovesRequest& request, const Context& context) {
  Run run(request, context);
  run.bad_statuses = {Status::kMalformed};
  run.add_table(move_table());
  CheckMovesJob job(request);
  return run.execute(job);
}

}  // namespace bitdoku::ops
