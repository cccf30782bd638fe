// bitdoku._core. Its types are declared in bitdoku/_core.pyi.
#include <pybind11/pybind11.h>
#include <pybind11/stl.h>

#include "bytes/output.hpp"
#include "columns/column_sink.hpp"
#include "command_line.hpp"
#include "commands/commands.hpp"
#include "core/error.hpp"
#include "formats/columns/column_source.hpp"
#include "options.hpp"
#include "python_host.hpp"
#include "schema/chooser.hpp"
#include "shim.hpp"
#include "writers/escape.hpp"

namespace bitdoku::python {
namespace {

namespace py = pybind11;

py::list flags_of(const std::string& name) {
  py::list described;
  for (const CommandEntry& entry : command_table()) {
    if (entry.name != name) continue;
    Flags flags;
    const std::unique_ptr<Command> command = entry.make();
    command->declare(flags);
    for (const Flag& flag : flags.all()) {
      described.append(py::make_tuple(split_list(flag.names), flag.value_name, flag.help));
    }
  }
  return described;
}

// The format and delimiter of a table written to `path`, under flags such as --to.
py::tuple layout_of(const std::string& path, const std::map<std::string, std::string>& given) {
  CommonOptions options;
  Flags flags;
  options.declare_table(flags);
  for (const Flag& flag : flags.all()) {
    if (given.contains(flag.names)) flag.take(given.at(flag.names));
  }
  const WriteOptions write = options.table_options(path);
  return py::make_tuple(kTableFormatNames[static_cast<std::size_t>(write.format)], write.delimiter);
}

// The names of the puzzles, the solutions and the clue counts, each None if there is no such
// column.
std::vector<std::optional<std::string>> columns_of(
    const std::vector<std::string>& names, const std::vector<std::vector<std::string>>& rows,
    const ReadOptions& options) {
  const Roles roles = choose_columns(names, rows, options);
  const auto name = [&](std::optional<std::size_t> column) {
    return column ? std::optional(names[*column]) : std::nullopt;
  };
  return {name(roles.puzzle), name(roles.solution), name(roles.clues)};
}

// Writes the pieces as -o would: compressed if the name says so, and whole or not at all.
void write_file(const std::string& path, const py::iterable& pieces) {
  const std::unique_ptr<Output> output = open_output(path);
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
                      printable(error.what()).c_str());
    }
  });
}

void bind_types(py::module_& module) {
  py::enum_<InputColumn::Kind>(module, "ItemKind")
      .value("TEXT", InputColumn::Kind::kText)
      .value("JSON", InputColumn::Kind::kJson)
      .value("SIGNED", InputColumn::Kind::kSigned)
      .value("UNSIGNED", InputColumn::Kind::kUnsigned);
  py::enum_<ColumnType>(module, "ColumnType")
      .value("TEXT", ColumnType::kText)
      .value("GRID", ColumnType::kGrid)
      .value("INTEGER", ColumnType::kInteger)
      .value("BOOLEAN", ColumnType::kBoolean);
  py::class_<ReadOptions>(module, "ReadOptions")
      .def_readonly("reads_stored", &ReadOptions::reads_stored)
      .def_readonly("keeps_fields", &ReadOptions::keeps_fields)
      .def_property_readonly("shard", [](const ReadOptions& options) {
        const Shard shard = options.shard.value_or(Shard{});
        return std::pair(shard.index, shard.count);
      });
  module.attr("MISSING") = static_cast<int>(Presence::kMissing);
  module.attr("NOT_SQUARE") = static_cast<int>(Presence::kNotSquare);
  module.attr("STATUS_NAMES") = kStatusNames;
  module.attr("VERSION") = program_version();
}

}  // namespace
}  // namespace bitdoku::python

PYBIND11_MODULE(_core, module) {
  bitdoku::python::bind_error(module);
  bitdoku::python::bind_types(module);
  module.def("run", bitdoku::python::run_in_python);
  module.def("flags_of", bitdoku::python::flags_of);
  module.def("layout_of", bitdoku::python::layout_of);
  module.def("write_file", bitdoku::python::write_file);
  module.def("format_extension", bitdoku::io::format_extension);
  module.def("find_columns", bitdoku::python::columns_of);
}
