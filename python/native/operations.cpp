#include <pybind11/stl.h>

#include <algorithm>
#include <optional>

#include "array_call.hpp"
#include "bindings.hpp"
#include "borrow.hpp"
#include "generate/pattern.hpp"
#include "operations/analyze.hpp"
#include "operations/count.hpp"
#include "operations/explain.hpp"
#include "operations/generate.hpp"
#include "operations/run/er_words.hpp"
#include "operations/run/words.hpp"
#include "operations/shuffle.hpp"
#include "operations/solve.hpp"
#include "operations/validate.hpp"

namespace bitdoku::python {
namespace {

namespace py = pybind11;

using Text = std::optional<std::string>;

// The table of an operation, whose own members of `request` are filled in.
template <class Operation, class OwnRequest>
py::dict table_of(Operation operation, OwnRequest& request, const py::handle& call) {
  return ArrayCall(call, request).collect([&](const ops::Context& context) {
    operation(request, context);
  });
}

void store_solutions(const Batch& batch, Grid* solutions, Status* statuses) {
  std::copy_n(batch.statuses.data(), batch.size(), statuses);
  std::copy_n(batch.solutions.data(), batch.size(), solutions);
  for (const SideRecord& side : batch.side) {
    if (side.solution.size() != kCells) continue;
    std::copy_n(side.solution.data(), kCells, solutions[side.record].data());
  }
  for (std::size_t record = 0; record < batch.size(); ++record) {
    if (!has_solution(batch.statuses[record])) solutions[record] = {};
  }
}

// With no table in between: each thread puts its batch straight into the caller's arrays.
void solve(const py::handle& call, bool first, const py::handle& solution_array,
           const py::handle& status_array) {
  ops::SolveRequest request;
  if (first) request.solutions = ops::SolveRequest::Solutions::kFirst;
  auto* const solutions = static_cast<Grid*>(memory_of(solution_array));
  auto* const statuses = static_cast<Status*>(memory_of(status_array));
  const auto store = [=](const Batch& batch) {
    store_solutions(batch, solutions + batch.first_ordinal, statuses + batch.first_ordinal);
  };
  ArrayCall(call, request)
      .run(ops::visit_batches(ops::Order::kAny, store),
           [&](const ops::Context& context) { ops::solve(request, context); });
}

py::dict count(const py::handle& call, std::optional<std::uint64_t> limit) {
  ops::CountRequest request;
  if (limit) request.limit = *limit == 0 ? kNoLimit : *limit;
  return table_of(ops::count, request, call);
}

py::dict validate(const py::handle& call, const Text& allow, const Text& require,
                  const std::vector<double>& ratings, const std::string& tolerance) {
  ops::ValidateRequest request;
  request.ratings = {.numbers = ratings, .tolerance = ops::parse_er(tolerance) / 10.0};
  if (allow) request.allow(*allow);
  if (require) request.require(*require);
  return table_of(ops::validate, request, call);
}

py::dict analyze(const py::handle& call) {
  ops::AnalyzeRequest request;
  return table_of(ops::analyze, request, call);
}

// The steps of each puzzle, as JSON. They are too uneven in length for an array of strings.
std::vector<Text> explain(const py::handle& call, std::size_t rows, const std::string& scale) {
  ops::ExplainRequest request;
  request.scale = static_cast<ops::Scale>(ops::parse_choice(scale, ops::kScaleNames));
  request.format = io::TableFormat::kJson;
  std::vector<Text> steps(rows);
  const auto store = [&](const Batch& batch) {
    for (std::size_t record = 0; record < batch.size(); ++record) {
      if (batch.statuses[record] != Status::kUnique) continue;
      steps[batch.first_ordinal + record] = ops::explanation_of(batch, record).steps;
    }
  };
  ArrayCall(call, request)
      .run(ops::visit_batches(ops::Order::kAny, store),
           [&](const ops::Context& context) { ops::explain(request, context); });
  return steps;
}

py::dict generate(const py::handle& call, std::uint64_t count, std::uint64_t seed,
                  const Text& symmetry, const Text& clues, const Text& rating, const Text& er,
                  const Text& grade, std::optional<std::uint64_t> attempts, const Text& pattern) {
  ops::GenerateRequest request;
  request.count = count;
  engine::PuzzleRequest& puzzles = request.puzzles;
  puzzles.seed = seed;
  if (symmetry)
    puzzles.symmetry =
        static_cast<engine::Symmetry>(ops::parse_choice(*symmetry, engine::kSymmetryNames));
  if (clues) puzzles.clues = ops::parse_clues(*clues);
  if (rating) puzzles.rating = ops::parse_rating(*rating);
  puzzles.er = ops::parse_er_or_grade(er.value_or(""), grade.value_or(""));
  if (attempts) puzzles.patience = *attempts;
  if (pattern) puzzles.pattern = engine::pattern_from_text(*pattern);
  return table_of(ops::generate, request, call);
}

py::dict shuffle(const py::handle& call, std::uint64_t copies, std::uint64_t seed) {
  ops::ShuffleRequest request;
  request.copies = copies;
  request.seed = seed;
  return table_of(ops::shuffle, request, call);
}

}  // namespace

void bind_operations(py::module_& module) {
  module.def("solve", solve);
  module.def("count", count);
  module.def("validate", validate);
  module.def("analyze", analyze);
  module.def("explain", explain);
  module.def("generate", generate);
  module.def("shuffle", shuffle);
}

}  // namespace bitdoku::python
