#include <pybind11/stl.h>

#include <optional>
#include <string>
#include <vector>

#include "array_call.hpp"
#include "bindings.hpp"
#include "operations/filter.hpp"
#include "operations/run/words.hpp"
#include "operations/vicinity.hpp"

namespace bitdoku::python {
namespace {

namespace py = pybind11;

using Texts = std::vector<std::string>;

// Takes the array of this name, if the call has one, out of the request's inputs.
Texts set_aside(const std::string& name, ops::Request& request) {
  return std::erase(request.files, name) > 0 ? Texts{name} : Texts{};
}

py::dict vicinity(const py::handle& call, int off, int on, bool same_pattern, bool minimal,
                  const Texts& conditions, std::uint64_t rounds, std::optional<std::uint64_t> limit,
                  double time_limit) {
  ops::VicinityRequest request;
  ArrayCall array_call(call, request);
  request.move = {off, on, same_pattern};
  request.is_minimal = minimal;
  request.conditions = conditions;
  request.not_in_files = set_aside("not_in", request);
  request.rounds = rounds;
  request.most_finds = limit.value_or(kNoLimit);
  request.most_seconds = time_limit;
  return array_call.collect([&](const ops::Context& context) { ops::vicinity(request, context); });
}

py::dict filter(const py::handle& call, const Texts& conditions, const std::string& by,
                const std::string& sort, bool reverse) {
  ops::FilterRequest request;
  ArrayCall array_call(call, request);
  request.conditions = conditions;
  request.in_files = set_aside("in_", request);
  request.not_in_files = set_aside("not_in", request);
  request.corpus.sameness =
      static_cast<engine::Sameness>(ops::parse_choice(by, engine::kSamenessNames));
  request.sort_column = sort;
  request.is_reversed = reverse;
  return array_call.collect([&](const ops::Context& context) { ops::filter(request, context); });
}

}  // namespace

void bind_mining(py::module_& module) {
  module.def("vicinity", vicinity);
  module.def("filter", filter);
}

}  // namespace bitdoku::python
