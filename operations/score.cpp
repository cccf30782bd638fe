#include "operations/score.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <optional>
#include <span>

#include "core/error.hpp"
#include "operations/columns/labeller.hpp"
#include "operations/jobs/solve_job.hpp"
#include "operations/run/run.hpp"
#include "validation/stored_solution.hpp"

namespace bitdoku::ops {
namespace {

using CellSpan = std::span<const std::uint8_t>;

constexpr double kNormalQuantile = 1.959964;  // of a two-sided 95% interval

// A record whose puzzle has no known solution has none of these, unless its answer proves one.
struct Mark {
  std::optional<AnswerOutcome> outcome;
  std::optional<double> cell_accuracy;
  std::optional<double> blank_accuracy;  // nor has a puzzle without blanks
};

struct Marks {
  std::vector<Mark> of_record;
  Labeller::Labels groups;
};

// Empty if no grid was found.
CellSpan answer_of(const Batch& batch, std::size_t record) {
  if (batch.stored_kinds[record] != StoredKind::kGrid) return {};
  switch (batch.kinds[record]) {
    case RecordKind::kClassic: return batch.stored[record];
    case RecordKind::kMalformed: return {};
    default: return batch.general_record(record).stored;
  }
}

struct Agreement {
  int right = 0;
  int blanks = 0;  // of the puzzle
  int right_blanks = 0;
  int unfilled = 0;
};

Agreement compare(CellSpan givens, CellSpan solution, CellSpan answer) {
  Agreement counts;
  counts.blanks = static_cast<int>(std::ranges::count(givens, 0));
  for (std::size_t cell = 0; cell < answer.size(); ++cell) {
    const int is_right = answer[cell] == solution[cell] ? 1 : 0;
    counts.right += is_right;
    counts.right_blanks += givens[cell] == 0 ? is_right : 0;
    counts.unfilled += answer[cell] == 0 ? 1 : 0;
  }
  return counts;
}

bool solves_puzzle(const Batch& batch, std::size_t record) {
  const CellSpan answer = answer_of(batch, record);
  return !answer.empty() && !engine::judge_stored_solution(puzzle_of(batch, record),
                                                           notation_of(batch, record), answer);
}

Mark mark_answer(const Batch& batch, std::size_t record) {
  const Status status = batch.statuses[record];
  // Only an answer that may be another solution has to be checked against the rules.
  const bool may_differ = status == Status::kMultiple || status == Status::kUndecided;
  const bool is_solution = may_differ && solves_puzzle(batch, record);
  if (!has_solution(status) && !is_solution) return {};

  const CellSpan answer = answer_of(batch, record);
  CellSpan givens = batch.puzzles[record];
  CellSpan solution = batch.solutions[record];
  if (batch.kinds[record] != RecordKind::kClassic) {
    givens = batch.general_record(record).puzzle.givens;
    solution = batch.general_record(record).solution;
  }
  const Agreement counts = compare(givens, is_solution ? answer : solution, answer);
  Mark mark{AnswerOutcome::kWrong, counts.right / static_cast<double>(givens.size())};
  if (counts.blanks > 0) mark.blank_accuracy = counts.right_blanks / (1.0 * counts.blanks);
  if (counts.right == std::ssize(givens)) mark.outcome = AnswerOutcome::kValid;
  if (counts.unfilled > 0) mark.outcome = AnswerOutcome::kIncomplete;
  if (answer.empty()) mark.outcome = AnswerOutcome::kUnreadable;
  return mark;
}

void add(const Mark& mark, Scores& scores) {
  ++scores.answers;
  ++scores.outcomes[static_cast<std::size_t>(mark.outcome.value_or(AnswerOutcome::kUnreadable))];
  if (mark.cell_accuracy) scores.cell_accuracy.add(*mark.cell_accuracy);
  if (mark.blank_accuracy) scores.blank_accuracy.add(*mark.blank_accuracy);
}

class ScoreJob : public Job {
 public:
  explicit ScoreJob(const ScoreRequest& request)
      : group_by_(request.group_by),
        solve_(request.solver, {2, Wanted::kSmallestSolution, request.timeout_seconds}) {
    if (!group_by_.empty()) labeller_.emplace(std::vector{group_by_}, request);
  }

  void run(Batch& batch) override {
    if (batch.size() > 0 && batch.origin->format == "line" && !batch.origin->has_stored_solutions) {
      throw Error(batch.origin->name + ": its records have no answers beside their puzzles");
    }
    auto& marks = batch.state<Marks>();
    if (labeller_) marks.groups = std::move(labeller_->label(batch).front());
    solve_.run(batch);
    marks.of_record.resize(batch.size());
    for (std::size_t record = 0; record < batch.size(); ++record) {
      marks.of_record[record] = mark_answer(batch, record);
    }
  }

  // In order, so that the sums are rounded alike for any number of threads.
  bool has_ordered_step() const override { return true; }
  void run_in_order(Batch& batch) override {
    const auto& marks = batch.state<Marks>();
    for (std::size_t record = 0; record < batch.size(); ++record) {
      const Mark& mark = marks.of_record[record];
      if (!mark.outcome) continue;
      add(mark, overall_);
      if (labeller_) add(mark, groups_[marks.groups[record]]);
    }
    check_group_count(group_by_, groups_.size());
  }

  ScoreSummary summarize(Summary run) const {
    ScoreSummary summary{std::move(run), overall_, {groups_.begin(), groups_.end()}};
    std::ranges::sort(summary.by_group, LabelOrder(), &std::pair<std::string, Scores>::first);
    const auto report = [&](const std::string& name, const Scores& scores) {
      for (std::size_t outcome = 0; outcome < kOutcomeNames.size(); ++outcome) {
        summary.groups[name].add(kOutcomeNames[outcome], scores.outcomes[outcome]);
      }
    };
    report("outcomes", overall_);
    for (const auto& [label, scores] : groups_) report("outcomes:" + label, scores);
    return summary;
  }

 private:
  std::string group_by_;
  SolveJob solve_;
  std::optional<Labeller> labeller_;
  Scores overall_;
  std::map<std::string, Scores> groups_;
};

const Mark& mark_in(const Row& row) { return row.batch.state<Marks>().of_record[row.record]; }

Column accuracy_column(std::string name, std::optional<double> Mark::* member) {
  return make_column(std::move(name), ColumnType::kReal, [member](const Row& row) {
    const std::optional<double>& share = mark_in(row).*member;
    return share ? Value::real(*share) : Value();
  });
}

Table score_table() {
  const Column outcome = make_column("outcome", ColumnType::kText, [](const Row& row) {
    const std::optional<AnswerOutcome>& found = mark_in(row).outcome;
    return found ? Value::word(kOutcomeNames[static_cast<std::size_t>(*found)]) : Value();
  });
  const Column answer = make_column("answer", ColumnType::kGrid, [](const Row& row) {
    const CellSpan cells = answer_of(row.batch, row.record);
    return cells.empty() ? Value() : Value::cells(row.batch, row.record, cells);
  });
  return {.columns = {outcome, accuracy_column("cell_accuracy", &Mark::cell_accuracy),
                      accuracy_column("blank_accuracy", &Mark::blank_accuracy), answer,
                      puzzle_column(), solution_column(), status_column()},
          .default_columns = {"record", "outcome", "cell_accuracy", "blank_accuracy"},
          .answer = outcome};
}

// Wilson's interval, which stays honest near 0 and 1.
Rate share_rate(std::string_view name, double hits, double count) {
  if (count == 0) return {name, NAN};
  const double square = kNormalQuantile * kNormalQuantile;
  const double middle = (hits + square / 2) / (count + square);
  const double reach =
      kNormalQuantile * std::sqrt(hits * (count - hits) / count + square / 4) / (count + square);
  return {name, hits / count, hits == 0 ? 0 : middle - reach, hits == count ? 1 : middle + reach};
}

// The cells of one answer go wrong together, so the sample is of answers and not of cells.
Rate mean_rate(std::string_view name, const Scores::Mean& mean) {
  if (mean.count == 0) return {name, NAN};
  const double value = mean.sum / mean.count;
  if (mean.count == 1) return {name, value};
  const double variance = std::max(0.0, mean.sum_of_squares - value * mean.sum) / (mean.count - 1);
  const double reach = kNormalQuantile * std::sqrt(variance / mean.count);
  return {name, value, std::max(0.0, value - reach), std::min(1.0, value + reach)};
}

}  // namespace

void Scores::Mean::add(double value) {
  count += 1;
  sum += value;
  sum_of_squares += value * value;
}

std::vector<Rate> Scores::rates() const {
  std::vector<Rate> all;
  all.reserve(kOutcomeNames.size() + 2);
  for (std::size_t outcome = 0; outcome < kOutcomeNames.size(); ++outcome) {
    all.push_back(share_rate(kOutcomeNames[outcome], static_cast<double>(outcomes[outcome]),
                             static_cast<double>(answers)));
  }
  all.push_back(mean_rate("cell_accuracy", cell_accuracy));
  all.push_back(mean_rate("blank_accuracy", blank_accuracy));
  return all;
}

ScoreSummary score(const ScoreRequest& request, const Context& context) {
  static const Table table = score_table();
  Run run(request, context);
  run.add_table(table);
  io::ReadOptions read = request.read;
  read.reads_stored = read.reads_answers = true;
  read.keeps_fields = read.keeps_fields || !request.group_by.empty();
  ScoreJob job(request);
  return job.summarize(run.execute(*context.storage.open_inputs(request.inputs(), read), job));
}

}  // namespace bitdoku::ops
