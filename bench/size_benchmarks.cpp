// Other sizes and variants: solving, generating and classifying, on puzzles made at the start.
#include <fmt/format.h>

#include "answers.hpp"
#include "canonical/any_size.hpp"
#include "corpus.hpp"
#include "generate/variant_generator.hpp"

namespace bitdoku::bench {
namespace {

using namespace engine;

struct Family {
  const char* name;
  VariantRequest request;
  std::size_t count;
};

std::vector<NewVariant> puzzles_of(const Family& family) {
  return VariantGenerator(family.request, {}).make(0, family.count);
}

void solve(benchmark::State& state, const Family& family, const SolverChoice& choice) {
  const std::vector<NewVariant> made = puzzles_of(family);
  std::vector<const Puzzle*> puzzles;
  puzzles.reserve(made.size());
  for (const NewVariant& one : made) puzzles.push_back(&one.puzzle);
  std::vector<Outcome> outcomes(made.size());
  std::vector<Cells> solutions(made.size());
  Solver solver(choice);
  while (state.KeepRunning()) solver.solve(puzzles, kProveUnique, outcomes, solutions);
  for (std::size_t index = 0; index < made.size(); ++index) {
    require(outcomes[index].count == 1 && solutions[index] == made[index].solution, family.name);
  }
  state.counters["nodes"] = {static_cast<double>(solver.effort().nodes) / made.size(),
                             benchmark::Counter::kAvgIterations};
  count_puzzles(state, made.size());
}

void generate(benchmark::State& state, const Family& family) {
  std::size_t made = 0;
  while (state.KeepRunning()) made = puzzles_of(family).size();
  count_puzzles(state, made);
}

void classify(benchmark::State& state, const Family& family) {
  const std::vector<NewVariant> made = puzzles_of(family);
  Cells representative(family.request.shape.cells());
  while (state.KeepRunning()) {
    for (const NewVariant& one : made) {
      write_representative(family.request.shape, one.puzzle.givens, representative);
    }
  }
  count_puzzles(state, made.size());
}

}  // namespace

void register_size_benchmarks() {
  const Family families[] = {{"4x4", {Shape::boxed(2, 2)}, 4096},
                             {"6x6", {Shape::boxed(2, 3)}, 4096},
                             {"16x16", {Shape::boxed(4, 4)}, 64},
                             {"diagonal", {Shape{}, Variant::kDiagonal}, 1024},
                             {"jigsaw", {Shape{}, Variant::kJigsaw}, 64},
                             {"killer", {Shape{}, Variant::kKiller}, 64},
                             {"sandwich", {Shape{}, Variant::kSandwich}, 64},
                             {"thermo", {Shape{}, Variant::kThermo}, 64},
                             {"kropki", {Shape{}, Variant::kKropki}, 64}};
  for (const Family& family : families) {
    const auto name = [&](std::string_view work) {
      return fmt::format("sizes/{}/{}", work, family.name);
    };
    const Variant variant = family.request.variant;
    add_benchmark(name("generate"), generate, family);
    add_benchmark(name("propagate"), solve, family, SolverChoice{EngineKind::kPropagate});
    if (variant == Variant::kClassic) add_benchmark(name("classify"), classify, family);
    if (variant > Variant::kJigsaw) continue;
    for (const Isa isa : supported_isas()) {
      add_benchmark(name(fmt::format("lanes/{}", name_of(isa))), solve, family,
                    SolverChoice{EngineKind::kLanes, isa});
    }
  }
}

}  // namespace bitdoku::bench
