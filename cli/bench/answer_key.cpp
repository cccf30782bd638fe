#include "bench/answer_key.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <cstring>

#include "core/error.hpp"
#include "core/random.hpp"
#include "pipeline/stopwatch.hpp"
#include "rules/identity.hpp"
#include "solvers/conflict.hpp"

namespace bitdoku::cli::bench {
namespace {

using CellSpan = std::span<const std::uint8_t>;

// Bounds the list of open records to 16 MiB. All later ones count as open.
constexpr std::uint64_t kMostListed = std::uint64_t{1} << 27;

// This runs while the clock does. Each step can be undone, so a change to one word always shows.
[[gnu::always_inline]] inline std::uint64_t hash_of(CellSpan cells) {
  std::uint64_t hash = 0;
  const auto take = [&](std::uint64_t word) {
    hash = (std::rotl(hash, 29) ^ word) * 0x9e3779b97f4a7c15;
  };
  std::size_t at = 0;
  for (std::uint64_t word = 0; at + sizeof word <= cells.size(); at += sizeof word) {
    std::memcpy(&word, &cells[at], sizeof word);
    take(word);
  }
  for (; at < cells.size(); ++at) take(cells[at]);
  return hash;
}

// Records' terms are summed, so batches may come in any size and order.
std::uint64_t term_of(std::uint64_t ordinal, Status status, std::uint64_t hash) {
  return Random::mix(hash + (ordinal * kStatusNames.size() + static_cast<std::uint64_t>(status)));
}

CellSpan solution_of(const Batch& batch, std::size_t record) {
  if (batch.kinds[record] == RecordKind::kClassic) return batch.solutions[record];
  return batch.general_record(record).solution;
}

std::uint64_t solution_hash(const Batch& batch, std::size_t record) {
  if (batch.kinds[record] == RecordKind::kClassic) return hash_of(batch.solutions[record]);
  return hash_of(batch.general_record(record).solution);
}

bool holds_solution(const Batch& batch, std::size_t record) {
  if (batch.kinds[record] == RecordKind::kClassic) {
    return is_solution(batch.puzzles[record], batch.solutions[record]);
  }
  const GeneralRecord& general = batch.general_record(record);
  const Shape& shape = general.puzzle.rules.shape;
  if (std::ssize(general.solution) != shape.cells()) return false;
  for (int cell = 0; cell < shape.cells(); ++cell) {
    const int digit = general.solution[cell];
    if (digit < 1 || digit > shape.side) return false;
    if ((general.puzzle.allowed(cell) >> (digit - 1) & 1) == 0) return false;
  }
  return !engine::find_breach(general.puzzle.rules, general.solution, general.notation);
}

// Never the engine that `auto` gives these rules to.
engine::EngineKind second_engine_for(const Rules& rules) {
  if (rules.is_classic()) return engine::EngineKind::kPropagate;
  return rules.clues.empty() ? engine::EngineKind::kDlx : engine::EngineKind::kBacktrack;
}

// Proving a large grid unique can cost far more than solving it, so that is done only if a mode
// asks. For a 9x9 grid it is cheap, and saves checking first solutions while the clock runs.
Goal proving_goal(const Settings& settings, bool is_classic) {
  const bool proves = is_classic || settings.has(Mode::kUnique) || settings.has(Mode::kCount);
  return {proves ? 2U : 1U,
          settings.has(Mode::kUnique) ? Wanted::kSmallestSolution : Wanted::kAnySolution,
          settings.timeout_seconds};
}

}  // namespace

bool is_solution(const Grid& puzzle, const Grid& grid) {
  std::uint8_t faults = 0;
  for (int cell = 0; cell < kCells; ++cell) {
    faults |= static_cast<std::uint8_t>(grid[cell] - 1) >= kSide;
    faults |= puzzle[cell] != grid[cell] ? puzzle[cell] : 0;
  }
  return faults == 0 && !engine::has_clash(grid);
}

ProvingJob::ProvingJob(std::string input_name, const Settings& settings)
    : input_name_(std::move(input_name)),
      classic_goal_(proving_goal(settings, true)),
      general_goal_(proving_goal(settings, false)),
      classic_job_({}, classic_goal_),
      general_job_({}, general_goal_),
      seconds_left_(settings.cross_check_seconds) {}

void ProvingJob::run(Batch& batch) {
  (batch.general.empty() ? classic_job_ : general_job_).run(batch);
  for (std::size_t record = 0; record < batch.size(); ++record) {
    if (batch.statuses[record] == Status::kUndecided) {
      reject(batch, record, "not solved in time; raise --timeout, or try --mode first");
    }
    if (has_solution(batch.statuses[record]) && !holds_solution(batch, record)) {
      reject(batch, record, "bitdoku's solution breaks the rules; please report this bug");
    }
  }
  cross_check(batch, batch.general.empty() ? classic_goal_ : general_goal_);
}

void ProvingJob::cross_check(const Batch& batch, const Goal& goal) {
  std::array<std::optional<engine::Solver>, engine::kEngineNames.size()> solvers;
  for (std::size_t record = 0; record < batch.size(); ++record) {
    const double seconds_left = seconds_left_;
    if (seconds_left <= 0) return;
    if (batch.kinds[record] == RecordKind::kMalformed) continue;

    const Stopwatch clock;
    const Puzzle puzzle = ops::puzzle_of(batch, record);
    const engine::EngineKind engine = second_engine_for(puzzle.rules);
    std::optional<engine::Solver>& solver = solvers[static_cast<std::size_t>(engine)];
    if (!solver) solver.emplace(engine::SolverChoice{.engine = engine});
    Outcome outcome{};
    Cells solution;
    solver->solve(std::array{&puzzle}, {goal.limit, goal.wanted, seconds_left}, {&outcome, 1},
                  {&solution, 1});
    seconds_left_ -= clock.seconds();
    if (outcome.timed_out) continue;

    const bool has_one_answer = outcome.count > 0 && goal.wanted == Wanted::kSmallestSolution;
    if (outcome != batch.outcomes[record] ||
        (has_one_answer && !std::ranges::equal(solution, solution_of(batch, record)))) {
      reject(batch, record, "two of bitdoku's engines disagree; please report this bug");
    }
    ++confirmed_;
  }
}

void ProvingJob::reject(const Batch& batch, std::size_t record, std::string_view cause) const {
  throw Error(fmt::format("{}: record {}: {}", input_name_, batch.first_record + record, cause));
}

bool AnswerKey::is_open(std::uint64_t ordinal) const {
  return ordinal < is_open_.size() ? is_open_[ordinal] : ordinal >= kMostListed;
}

void AnswerKey::add(const Batch& batch) {
  auto& [unique, first, count] = digests_;
  for (std::size_t record = 0; record < batch.size(); ++record) {
    const std::uint64_t ordinal = batch.first_ordinal + record;
    const Status status = batch.statuses[record];
    const bool is_solved = has_solution(status);
    if (is_solved && status != Status::kUnique && ordinal < kMostListed) {
      is_open_.resize(ordinal);
      is_open_.push_back(true);
    }
    const std::uint64_t hash = is_solved ? solution_hash(batch, record) : 0;
    unique += term_of(ordinal, status, hash);
    first += term_of(ordinal, is_solved ? Status::kSolved : status, is_open(ordinal) ? 0 : hash);
    count += term_of(ordinal, status, 0);
  }
}

std::uint64_t AnswerKey::digest_of(const Batch& batch, Mode mode) const {
  std::uint64_t digest = 0;
  for (std::size_t record = 0; record < batch.size(); ++record) {
    const std::uint64_t ordinal = batch.first_ordinal + record;
    const Status status = batch.statuses[record];
    std::uint64_t hash = 0;
    if (has_solution(status) && mode == Mode::kFirst && is_open(ordinal)) {
      hash = holds_solution(batch, record) ? 0 : 1;
    } else if (has_solution(status) && mode != Mode::kCount) {
      hash = solution_hash(batch, record);
    }
    digest += term_of(ordinal, status, hash);
  }
  return digest;
}

void AnswerCheck::end() {
  if (digest_ == key_.digest(mode_)) return;
  throw Error(
      "its answers differ from the checked ones; unless the file has changed meanwhile, "
      "`bitdoku validate --cross-check ENGINE` finds the record");
}

std::uint64_t fingerprint_of(const Batch& batch) {
  std::uint64_t fingerprint = 0;
  for (std::size_t record = 0; record < batch.size(); ++record) {
    std::uint64_t hash = hash_of(batch.puzzles[record]);
    if (batch.kinds[record] == RecordKind::kGeneral) {
      const Puzzle& puzzle = batch.general_record(record).puzzle;
      const Rules& rules = puzzle.rules;
      const auto take = [&](auto... numbers) { ((hash = Random::mix(hash + numbers)), ...); };
      take(rules.shape.box_rows, rules.main_diagonal, rules.anti_diagonal);
      for (int cell = 0; cell < rules.shape.cells(); ++cell) take(puzzle.allowed(cell));
      hash = engine::mix_clues(hash, rules);
    }
    fingerprint += term_of(batch.first_ordinal + record, {}, hash);
  }
  return fingerprint;
}

}  // namespace bitdoku::cli::bench
