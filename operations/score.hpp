#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "operations/run/context.hpp"

namespace bitdoku::ops {

// The answers are read in the place of stored solutions: `read.solution_field` names them.
struct ScoreRequest : Request {
  std::string group_by;  // a field, or a column of `analyze`
};

enum class AnswerOutcome : std::uint8_t { kValid, kWrong, kIncomplete, kUnreadable };
inline constexpr std::array<std::string_view, 4> kOutcomeNames = {"valid", "wrong", "incomplete",
                                                                  "unreadable"};

// A share from 0 to 1, and its 95% confidence interval.
struct Rate {
  std::string_view name;
  double value = 0;
  double low = 0;
  double high = 1;
};

// Of the answers to puzzles that have a solution.
struct Scores {
  struct Mean {
    double count = 0;
    double sum = 0;
    double sum_of_squares = 0;

    void add(double value);
  };

  std::uint64_t answers = 0;
  std::array<std::uint64_t, kOutcomeNames.size()> outcomes{};
  Mean cell_accuracy;
  Mean blank_accuracy;

  // One for each outcome, then the two accuracies. Those that no answer went into are NaN.
  std::vector<Rate> rates() const;
};

struct ScoreSummary : Summary {
  Scores overall;
  std::vector<std::pair<std::string, Scores>> by_group;
};

// Rows: outcome, cell_accuracy, blank_accuracy, answer, puzzle, solution, status. A bad answer is
// no fault; a bad puzzle is.
ScoreSummary score(const ScoreRequest& request, const Context& context);

}  // namespace bitdoku::ops
