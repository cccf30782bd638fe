// Shares out a call between the one-puzzle solver and the kernel's lanes.
#include "single/builds.hpp"

namespace bitdoku::engine {
namespace {

// A round costs the same however few lanes are busy, so the lanes win only with a third of them
// in use: in a call of more puzzles than this, for each Isa.
constexpr std::size_t kMostPuzzles[] = {64, 88, 128};

// A long search fills the lanes by itself. Diving to one of many solutions takes up to kDive nodes,
// and is the lanes' worst work, since each node waits for the one before.
constexpr std::uint64_t kMostNodes = 1024;
constexpr std::uint64_t kDive = 48;

// Far longer than kMostNodes take. Only the lanes keep time, so shorter timeouts are theirs.
constexpr double kShortestTimeout = 0.01;

class AdaptiveKernel final : public Kernel {
 public:
  explicit AdaptiveKernel(Isa isa) : isa_(isa), single_(make_single_solver(isa)) {}

  void solve(std::span<const Grid> puzzles, const Goal& goal, std::span<Outcome> outcomes,
             std::span<Grid> solutions) override {
    share_out(puzzles, goal, outcomes, solutions);
  }

  void solve(std::span<const CandidateSet> roots, const Goal& goal, std::span<Outcome> outcomes,
             std::span<Grid> solutions) override {
    share_out(roots, goal, outcomes, solutions);
  }

  // A search that has visited solutions could not be given up and begun again.
  void enumerate(std::span<const CandidateSet> roots, const Goal& goal, std::span<Outcome> outcomes,
                 const Visitor& visit) override {
    lanes().enumerate(roots, goal, outcomes, visit);
  }

  Effort effort() const override {
    Effort effort = {.nodes = single_->nodes()};
    if (lanes_) effort += lanes_->effort();
    return effort;
  }

 private:
  // Made late, because it takes far more memory and time than one easy puzzle.
  Kernel& lanes() {
    if (!lanes_) lanes_ = make_kernel(isa_);
    return *lanes_;
  }

  template <class Root>
  void share_out(std::span<const Root> roots, const Goal& goal, std::span<Outcome> outcomes,
                 std::span<Grid> solutions) {
    if (goal.wanted == Wanted::kCountOnly) solutions = {};
    const bool is_hurried = goal.timeout_seconds > 0 && goal.timeout_seconds < kShortestTimeout;
    const bool are_few = roots.size() <= kMostPuzzles[static_cast<std::size_t>(isa_)];
    const std::size_t done =
        are_few && !is_hurried ? solve_singly(roots, goal, outcomes, solutions) : 0;
    if (done == roots.size()) return;
    lanes().solve(roots.subspan(done), goal, outcomes.subspan(done),
                  solutions.empty() ? solutions : solutions.subspan(done));
  }

  // Stops at a long search, or when the puzzles so far suggest that the rest add up to one. Returns
  // how many are done.
  template <class Root>
  std::size_t solve_singly(std::span<const Root> roots, const Goal& goal,
                           std::span<Outcome> outcomes, std::span<Grid> solutions) {
    const std::uint64_t start = single_->nodes();
    Grid unwanted;
    for (std::size_t done = 0; done < roots.size(); ++done) {
      const std::uint64_t mean = (single_->nodes() - start) / (done + 1);
      if (mean > kDive && mean * (roots.size() - done) > kMostNodes) return done;
      Grid& solution = solutions.empty() ? unwanted : solutions[done];
      const auto count = single_->solve(roots[done], goal, kMostNodes, solution);
      if (!count) return done;
      outcomes[done] = {.count = *count, .timed_out = false};
    }
    return roots.size();
  }

  Isa isa_;
  std::unique_ptr<SingleSolver> single_;
  std::unique_ptr<Kernel> lanes_;
};

}  // namespace

std::unique_ptr<SingleSolver> make_single_solver(Isa isa) {
  require_supported(isa);
#ifdef __x86_64__
  // A node fills 256 bits, so AVX-512 has no build of its own.
  if (isa != Isa::kPortable) return make_avx2_single_solver();
#endif
  return make_portable_single_solver();
}

std::unique_ptr<Kernel> make_adaptive_kernel(Isa isa) {
  return std::make_unique<AdaptiveKernel>(isa);
}

}  // namespace bitdoku::engine
