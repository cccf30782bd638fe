// What builds and audits a dataset: bitdoku/_datasets.py.
#include <pybind11/stl.h>

#include <optional>
#include <string>
#include <vector>

#include "array_call.hpp"
#include "bindings.hpp"
#include "operations/dedupe.hpp"
#include "operations/explain.hpp"
#include "operations/minimize.hpp"
#include "operations/overlap.hpp"
#include "operations/run/words.hpp"
#include "operations/sniff.hpp"
#include "operations/split.hpp"
#include "operations/stats.hpp"
#include "parquet_storage.hpp"

namespace bitdoku::python {
namespace {

namespace py = pybind11;

engine::Sameness sameness_named(std::string_view name) {
  return static_cast<engine::Sameness>(ops::parse_choice(name, engine::kSamenessNames));
}

py::dict overlap(const py::handle& call, std::string_view by) {
  ops::OverlapRequest request;
  request.corpus.sameness = sameness_named(by);
  return ArrayCall(call, request).collect([&](const ops::Context& context) {
    ops::overlap(request, context);
  });
}

py::dict duplicates(const py::handle& call, std::string_view by) {
  ops::DedupeRequest request;
  request.corpus.sameness = sameness_named(by);
  request.copies_records = false;
  request.duplicates_path = "duplicates";
  return ArrayCall(call, request).collect([&](const ops::Context& context) {
    ops::dedupe(request, context);
  });
}

py::dict split(const py::handle& call, std::string_view by, std::uint64_t seed,
               const std::vector<double>& ratios, const std::optional<std::string>& sizes,
               const std::string& stratify) {
  ops::SplitRequest request;
  request.sameness = sameness_named(by);
  request.seed = seed;
  request.ratios = ratios;
  if (sizes) request.sizes = ops::parse_sizes(*sizes);
  request.stratify = stratify;
  return ArrayCall(call, request).collect([&](const ops::Context& context) {
    ops::split(request, context);
  });
}

py::dict minimize(const py::handle& call, std::uint64_t seed) {
  ops::MinimizeRequest request;
  request.seed = seed;
  return ArrayCall(call, request).collect([&](const ops::Context& context) {
    ops::minimize(request, context);
  });
}

// Each puzzle's steps as JSON, or "" if it has none. In an array, each would be as long as the
// longest.
std::vector<std::string> explain(const py::handle& call, std::string_view scale) {
  ops::ExplainRequest request;
  request.scale = static_cast<ops::Scale>(ops::parse_choice(scale, ops::kScaleNames));
  request.format = io::TableFormat::kJsonLines;
  std::vector<std::string> texts;
  const auto make_sink = [&](const io::Table& table, const io::WriteOptions& options) {
    texts.clear();
    const auto keep = [&texts, steps = table.select({"steps"}).front()](const Batch& batch) {
      std::vector<io::Value> values(batch.size());
      steps.fill(batch, 0, values);
      for (const io::Value& value : values) texts.emplace_back(value.as_text());
    };
    return ops::visit_batches(ops::Order::kInput, keep)(table, options);
  };
  ArrayCall(call, request).run(make_sink, [&](const ops::Context& context) {
    ops::explain(request, context);
  });
  return texts;
}

std::string stats(const py::handle& call, const std::vector<std::string>& count_by) {
  ops::StatsRequest request;
  request.count_by = count_by;
  ops::DatasetCard card;
  ArrayCall(call, request).run({}, [&](const ops::Context& context) {
    card = ops::stats(request, context);
  });
  return ops::to_json(card);
}

std::string sniff(const py::handle& path, const py::object& files) {
  ops::SniffRequest request;
  request.files = {from_python(path)};
  Interpreter python;
  ParquetStorage storage(python, files);
  std::string json;
  python.run([&] { json = ops::to_json(ops::sniff(request, {storage})); });
  return json;
}

}  // namespace

void bind_datasets(py::module_& module) {
  module.def("overlap", overlap);
  module.def("duplicates", duplicates);
  module.def("split", split);
  module.def("minimize", minimize);
  module.def("explain", explain);
  module.def("stats", stats);
  module.def("sniff", sniff);
}

}  // namespace bitdoku::python
