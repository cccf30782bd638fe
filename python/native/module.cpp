// bitdoku._core. Its types are declared in bitdoku/_core.pyi.
#include <pybind11/pybind11.h>
#include <pybind11/stl.h>

#include "bindings.hpp"
#include "bytes/output.hpp"
#include "core/error.hpp"
#include "formats/columns/column_source.hpp"
#include "interpreter.hpp"
#include "operations/run/summary.hpp"
#include "schema/chooser.hpp"
#include "writers/column_sink.hpp"
#include "writers/escape.hpp"

namespace bitdoku::python {
namespace {

namespace py = pybind11;

// The name of the column in each of io::Roles, or None.
std::vector<std::optional<std::string>> columns_of(
    const std::vector<std::string>& names, const std::vector<std::vector<std::string>>& rows,
    const io::ReadOptions& options) {
  const io::Roles roles = io::choose_columns(names, rows, options);
  const auto name = [&](std::optional<std::size_t> column) {
    return column ? std::optional(names[*column]) : std::nullopt;
  };
  return {name(roles.puzzle), name(roles.solution), name(roles.clues), name(roles.regions)};
}

// Writes the pieces as -o would: compressed if the name says so, and whole or not at all.
void write_file(const std::string& path, const py::iterable& pieces) {
  const std::unique_ptr<io::Output> output = io::open_output(path);
  for (const py::handle piece : pieces) output->write(piece.cast<std::string_view>());
  output->complete();
  output->publish();
}

void bind_error(py::module_& module) {
  py::exception<Error>(module, "Error", PyExc_ValueError).attr("__module__") = "bitdoku";
  py::register_local_exception_translator([](std::exception_ptr failure) {
    try {
      std::rethrow_exception(std::move(failure));
    } catch (const Error& error) {
      PyErr_SetString(py::module_::import("bitdoku._core").attr("Error").ptr(),
                      io::printable(error.what()).c_str());
    }
  });
}

void bind_types(py::module_& module) {
  py::enum_<io::InputColumn::Kind>(module, "ItemKind")
      .value("TEXT", io::InputColumn::Kind::kText)
      .value("JSON", io::InputColumn::Kind::kJson)
      .value("SIGNED", io::InputColumn::Kind::kSigned)
      .value("UNSIGNED", io::InputColumn::Kind::kUnsigned);
  py::enum_<io::ColumnType>(module, "ColumnType")
      .value("TEXT", io::ColumnType::kText)
      .value("GRID", io::ColumnType::kGrid)
      .value("INTEGER", io::ColumnType::kInteger)
      .value("REAL", io::ColumnType::kReal)
      .value("BOOLEAN", io::ColumnType::kBoolean);
  py::class_<io::ReadOptions>(module, "ReadOptions")
      .def_readonly("reads_stored", &io::ReadOptions::reads_stored)
      .def("watches", [](const io::ReadOptions& options,
                         std::string_view name) { return io::may_state_rules(name, options); })
      .def_readonly("keeps_fields", &io::ReadOptions::keeps_fields)
      .def_property_readonly("shard", [](const io::ReadOptions& options) {
        const io::Shard shard = options.shard.value_or(io::Shard{});
        return std::pair(shard.index, shard.count);
      });
  module.attr("MISSING") = static_cast<int>(io::Presence::kMissing);
  module.attr("NOT_SQUARE") = static_cast<int>(io::Presence::kNotSquare);
  module.attr("STATUS_NAMES") = kStatusNames;
  module.attr("VERSION") = ops::program_version();
}

}  // namespace
}  // namespace bitdoku::python

PYBIND11_MODULE(_core, module) {
  bitdoku::python::bind_error(module);
  pybind11::module_::import("atexit").attr("register")(
      pybind11::cpp_function(bitdoku::python::stop_other_runs));
  bitdoku::python::bind_types(module);
  bitdoku::python::bind_operations(module);
  bitdoku::python::bind_mining(module);
  bitdoku::python::bind_datasets(module);
  bitdoku::python::bind_training(module);
  bitdoku::python::bind_texts(module);
  bitdoku::python::bind_command_line(module);
  module.def("write_file", bitdoku::python::write_file);
  module.def("format_extension", bitdoku::io::format_extension);
  module.def("find_columns", bitdoku::python::columns_of);
}
