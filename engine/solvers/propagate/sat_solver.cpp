#include "solvers/propagate/sat_solver.hpp"

#include <algorithm>
#include <cadical.hpp>
#include <climits>

namespace bitdoku::engine {
namespace {

constexpr int kSatisfiable = 10;
constexpr int kUnsatisfiable = 20;

// Beyond this many literals, a clause for each pair takes too much memory.
constexpr std::size_t kLargestPairwise = 16;
constexpr std::size_t kSubgroup = 6;

class BudgetTerminator final : public CaDiCaL::Terminator {
 public:
  explicit BudgetTerminator(Budget& budget) : budget_(budget) {}
  bool terminate() override { return !budget_.check_clock(); }

 private:
  Budget& budget_;
};

}  // namespace

SatSolver::SatSolver(const Board& board)
    : solver_(std::make_unique<CaDiCaL::Solver>()), side_(board.layout().shape.side) {
  solver_->set("quiet", 1);
  solver_->set("factor", 0);  // CaDiCaL 3 would add variables of its own among ours
  const Layout& layout = board.layout();
  const int cells = layout.shape.cells();
  for (int cell = 0; cell < cells; ++cell) digits_.push_back(board.digits(cell));
  for (const auto [cell, digit] : board.trail()) digits_[cell] |= only(digit);

  variables_.resize(static_cast<std::size_t>(cells) * side_);
  for (int cell = 0; cell < cells; ++cell) {
    for (const int digit : Digits(digits_[cell])) {
      variables_[cell * side_ + digit - 1] = ++variable_count_;
    }
  }

  std::vector<int> literals;
  for (int cell = 0; cell < cells; ++cell) {
    literals.clear();
    for (const int digit : Digits(digits_[cell])) literals.push_back(variable_of(cell, digit));
    add_clause(literals);
    add_at_most_one(literals);
  }
  for (int group = 0; group < layout.group_count(); ++group) {
    for (int digit = 1; digit <= side_; ++digit) {
      literals.clear();
      for (const int cell : layout.groups[group]) {
        if (variable_of(cell, digit) != 0) literals.push_back(variable_of(cell, digit));
      }
      if (group < layout.unit_count) add_clause(literals);
      add_at_most_one(literals);
    }
  }
}

SatSolver::~SatSolver() = default;

void SatSolver::add_clause(std::span<const int> literals) {
  for (const int literal : literals) solver_->add(literal);
  solver_->add(0);
}

// Long lists go in subgroups, each with a new variable that is true if any of its members is.
void SatSolver::add_at_most_one(std::span<const int> literals) {
  if (literals.size() <= kLargestPairwise) {
    for (std::size_t first = 0; first < literals.size(); ++first) {
      for (const int second : literals.first(first)) add_clause({{-literals[first], -second}});
    }
    return;
  }
  std::vector<int> commanders;
  while (!literals.empty()) {
    const std::span<const int> members = literals.first(std::min(kSubgroup, literals.size()));
    literals = literals.subspan(members.size());
    add_at_most_one(members);
    const int commander = commanders.emplace_back(++variable_count_);
    for (const int member : members) add_clause({{-member, commander}});
    solver_->add(-commander);
    add_clause(members);
  }
  add_at_most_one(commanders);
}

int SatSolver::literal_of(Decision decision) const {
  const int variable = variable_of(decision.candidate.cell, decision.candidate.digit);
  return decision.holds ? variable : -variable;
}

SatSolver::Answer SatSolver::find(std::span<const Decision> decisions, std::int64_t conflicts,
                                  Cells& solution, Budget& budget) {
  solver_->limit("conflicts", static_cast<int>(std::min<std::int64_t>(conflicts, INT_MAX)));
  for (const Decision decision : decisions) solver_->assume(literal_of(decision));
  BudgetTerminator terminator(budget);
  solver_->connect_terminator(&terminator);
  const int answer = solver_->solve();
  solver_->disconnect_terminator();
  if (answer != kSatisfiable) return answer == kUnsatisfiable ? Answer::kNone : Answer::kUnknown;

  for (int cell = 0; cell < side_ * side_; ++cell) {
    for (const int digit : Digits(digits_[cell])) {
      if (solver_->val(variable_of(cell, digit)) > 0)
        solution[cell] = static_cast<std::uint8_t>(digit);
    }
  }
  return Answer::kFound;
}

}  // namespace bitdoku::engine
