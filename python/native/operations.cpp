#include <pybind11/stl.h>

#include <algorithm>
#include <optional>

#include "array_call.hpp"
#include "bindings.hpp"
#include "borrow.hpp"
#include "generate/pattern.hpp"
#include "operations/analyze.hpp"
#include "operations/count.hpp"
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

void store_solutions(const Batch& batch, std::size_t cells, std::uint8_t* solutions,
                     Status* statuses) {
  std::copy_n(batch.statuses.data(), batch.size(), statuses);
  if (cells == kCells)
    std::copy_n(batch.solutions.data(), batch.size(), reinterpret_cast<Grid*>(solutions));
  for (const GeneralRecord& general : batch.general) {
    if (general.solution.size() != cells) continue;
    std::ranges::copy(general.solution, solutions + general.record * cells);
  }
  for (std::size_t record = 0; record < batch.size(); ++record) {
    if (!has_solution(batch.statuses[record])) std::fill_n(solutions + record * cells, cells, 0);
  }
}

// With no table in between: each thread puts its batch straight into the caller's arrays.
void solve(const py::handle& call, bool first, const py::handle& solution_array,
           const py::handle& status_array) {
  ops::SolveRequest request;
  if (first) request.solutions = ops::SolveRequest::Solutions::kFirst;
  auto* const solutions = static_cast<std::uint8_t*>(memory_of(solution_array));
  auto* const statuses = static_cast<Status*>(memory_of(status_array));
  ArrayCall array_call(call, request);
  const std::size_t cells = array_call.shape().cells();
  const auto store = [=](const Batch& batch) {
    store_solutions(batch, cells, solutions + batch.first_ordinal * cells,
                    statuses + batch.first_ordinal);
  };
  array_call.run(ops::visit_batches(ops::Order::kAny, store),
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

py::dict generate(const py::handle& call, std::uint64_t count, std::uint64_t seed,
                  const Text& symmetry, const Text& clues, const Text& rating, const Text& er,
                  const Text& grade, std::optional<std::uint64_t> attempts, const Text& pattern,
                  const Text& variant) {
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
  request.attempts = attempts;
  if (variant)
    request.variant =
        static_cast<engine::Variant>(ops::parse_choice(*variant, engine::kVariantNames));
  if (pattern) puzzles.pattern = engine::pattern_from_text(*pattern);
  ArrayCall array_call(call, request);
  request.shape = array_call.shape();
  return array_call.collect([&](const ops::Context& context) { ops::generate(request, context); });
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
  module.def("generate", generate);
  module.def("shuffle", shuffle);
}

}  // namespace bitdoku::python
