// The bit-sliced 9x9 kernel as a back end: alone, or for `auto`, with the one-puzzle solver.
#include <utility>
#include <vector>

#include "bitslice/kernel.hpp"
#include "single/single_solver.hpp"
#include "solvers/backend.hpp"

namespace bitdoku::engine {
namespace {

class BitsliceBackend final : public Backend {
 public:
  explicit BitsliceBackend(std::unique_ptr<Kernel> kernel) : kernel_(std::move(kernel)) {}

  void solve_grids(std::span<const Grid> puzzles, const Goal& goal, std::span<Outcome> outcomes,
                   std::span<Grid> solutions) override {
    kernel_->solve(puzzles, goal, outcomes, solutions);
  }

  void solve(std::span<const Puzzle* const> puzzles, const Goal& goal, std::span<Outcome> outcomes,
             std::span<Cells> solutions) override {
    grids_.resize(goal.wanted == Wanted::kCountOnly ? 0 : puzzles.size());
    kernel_->solve(roots_of(puzzles), goal, outcomes, grids_);
    for (std::size_t index = 0; index < grids_.size(); ++index) {
      const Grid& grid = grids_[index];
      if (outcomes[index].count > 0) solutions[index].assign(grid.begin(), grid.end());
    }
  }

  void enumerate(std::span<const Puzzle* const> puzzles, const Goal& goal,
                 std::span<Outcome> outcomes, const Solver::Visitor& visit) override {
    kernel_->enumerate(roots_of(puzzles), goal, outcomes,
                       [&](std::size_t root, const Grid& solution) { visit(root, solution); });
  }

  Effort effort() const override { return kernel_->effort(); }

 private:
  std::span<const CandidateSet> roots_of(std::span<const Puzzle* const> puzzles) {
    roots_.clear();
    for (const Puzzle* puzzle : puzzles) roots_.push_back(candidates_of(*puzzle));
    return roots_;
  }

  std::unique_ptr<Kernel> kernel_;
  std::vector<CandidateSet> roots_;
  std::vector<Grid> grids_;
};

}  // namespace

const BackendEntry kAdaptiveBackend = {
    .engine = EngineKind::kAuto,
    .obstacle = beyond_classic,
    .make = [](Isa isa) -> std::unique_ptr<Backend> {
      return std::make_unique<BitsliceBackend>(make_adaptive_kernel(isa));
    }};

const BackendEntry kBitsliceBackend = {.engine = EngineKind::kBitslice,
                                       .obstacle = beyond_classic,
                                       .make = [](Isa isa) -> std::unique_ptr<Backend> {
                                         return std::make_unique<BitsliceBackend>(make_kernel(isa));
                                       }};

}  // namespace bitdoku::engine
