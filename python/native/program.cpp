#include <pybind11/stl.h>

#include "bindings.hpp"
#include "command_line.hpp"
#include "commands/commands.hpp"
#include "common/messages.hpp"
#include "formats/sniff.hpp"
#include "parquet_storage.hpp"

namespace bitdoku::python {
namespace {

namespace py = pybind11;

// A bitdoku._core.Diagnostic.
py::dict to_dict(const ops::Diagnostic& diagnostic) {
  return py::dict(
      py::arg("kind") = ops::Diagnostic::kKindNames[static_cast<std::size_t>(diagnostic.kind)],
      py::arg("file") = to_python(diagnostic.file), py::arg("line") = diagnostic.line,
      py::arg("subject") = diagnostic.subject, py::arg("detail") = to_python(diagnostic.detail),
      py::arg("count") = diagnostic.count, py::arg("total") = diagnostic.total);
}

ops::Diagnostic from_dict(const py::dict& given) {
  const std::size_t kind =
      ops::parse_choice(given["kind"].cast<std::string>(), ops::Diagnostic::kKindNames);
  return {.kind = static_cast<ops::Diagnostic::Kind>(kind),
          .file = from_python(given["file"]),
          .line = given["line"].cast<std::uint64_t>(),
          .subject = given["subject"].cast<std::string>(),
          .detail = from_python(given["detail"]),
          .count = given["count"].cast<std::uint64_t>(),
          .total = given["total"].cast<std::uint64_t>()};
}

// As a program, a failure is a message and exit code 2; otherwise it is thrown. With a list for
// `diagnostics`, they go there and are not printed.
int run(const std::vector<std::string>& arguments, const py::object& files, bool as_program,
        const py::object& diagnostics) {
  Interpreter python;
  ParquetStorage storage(python, files);
  cli::Host host{storage,
                 [&](std::string_view text) { python.call([&] { files.attr("tell")(text); }); }};
  if (!diagnostics.is_none()) {
    host.collect = [&](const ops::Diagnostic& diagnostic) {
      python.call([&] { diagnostics.attr("append")(to_dict(diagnostic)); });
    };
  }
  int exit_code = cli::kExitFailure;
  python.run([&] {
    exit_code =
        as_program ? cli::run_command_line(arguments, host) : cli::run_command(arguments, host);
  });
  return exit_code;
}

std::optional<std::string> describe(const py::dict& given, bool is_quiet) {
  const ops::Diagnostic diagnostic = from_dict(given);
  if (is_quiet && !cli::is_shown_when_quiet(diagnostic)) return std::nullopt;
  return cli::describe(diagnostic);
}

py::list flags_of(const std::string& name) {
  py::list described;
  for (const cli::CommandEntry& entry : cli::command_table()) {
    if (entry.name != name) continue;
    cli::Flags flags;
    const std::unique_ptr<cli::Command> command = entry.make();
    command->declare(flags);
    for (const cli::Flag& flag : flags.all()) {
      described.append(py::make_tuple(ops::split_list(flag.names), flag.value_name, flag.help));
    }
  }
  return described;
}

// The format, the delimiter and the stated columns of the table that a command would write.
py::tuple layout_of(std::vector<std::string> arguments) {
  const std::unique_ptr<cli::Command> command = cli::parse_command(std::move(arguments));
  const ops::Request& request = command->request();
  const io::WriteOptions write = request.table_options(request.output_path);
  const bool is_parquet = !request.format && ops::is_parquet_name(request.output_path);
  return py::make_tuple(
      is_parquet ? "parquet" : io::kTableFormatNames[static_cast<std::size_t>(write.format)],
      write.delimiter, write.columns);
}

// For a command's one input: why it cannot be cut into shards, if so, and whether it has a count
// line.
py::tuple cutting_of(std::vector<std::string> arguments) {
  const std::unique_ptr<cli::Command> command = cli::parse_command(std::move(arguments));
  const ops::Request& request = command->request();
  const auto sniffed = ops::FileStorage().sniff(request.files.at(0), request.read);
  return py::make_tuple(sniffed.shard_obstacle, sniffed.stated_records.has_value());
}

std::string add_reports(const std::vector<std::string>& reports) {
  ops::Summary total = ops::from_report(reports.at(0));
  for (const std::string& report : std::span(reports).subspan(1)) total += ops::from_report(report);
  return ops::to_report(total);
}

}  // namespace

void bind_command_line(py::module_& module) {
  module.def("run", run);
  module.def("describe", describe);
  module.def("flags_of", flags_of);
  module.def("layout_of", layout_of);
  module.def("cutting_of", cutting_of);
  module.def("add_reports", add_reports);
  module.attr("MOST_LOCATED") = ops::Diagnostic::kMostLocated;
}

}  // namespace bitdoku::python
