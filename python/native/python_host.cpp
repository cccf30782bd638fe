#include "python_host.hpp"

#include <pybind11/stl.h>

#include "columns/column_sink.hpp"
#include "command_line.hpp"
#include "core/interruption.hpp"
#include "errands.hpp"
#include "formats/columns/column_source.hpp"
#include "formats/columns/source_chain.hpp"
#include "host.hpp"
#include "shim.hpp"

namespace bitdoku::python {
namespace {

namespace py = pybind11;
using namespace std::chrono_literals;

// File names need not be UTF-8.
py::object to_python(std::string_view name) {
  return py::module_::import("os").attr("fsdecode")(py::bytes(name));
}
std::string from_python(const py::handle& name) {
  return py::module_::import("os").attr("fsencode")(name).cast<std::string>();
}

// Only the Python thread may count references. Our threads hold plain handles, to objects that this
// keeps alive.
class Interpreter {
 public:
  Errands errands;
  std::exception_ptr failure;  // of Python code, other than a bitdoku.Error

  // Does `work` on the Python thread.
  void call(const std::function<void()>& work) {
    errands.request(Errands::Errand([&] {
      try {
        work();
      } catch (const py::error_already_set& error) {
        if (error.matches(py::module_::import("bitdoku._core").attr("Error"))) {
          throw Error(from_python(py::str(error.value())));
        }
        fail();
        throw Error("interrupted");
      }
    }));
  }

  void fail() {
    if (!failure) failure = std::current_exception();
    errands.close();
  }

  py::handle keep(py::object object) { return objects_.emplace_back(std::move(object)); }

  // A place for an object that is replaced from time to time.
  py::object& slot() { return objects_.emplace_back(); }

 private:
  std::deque<py::object> objects_;
};

void* memory_of(const py::handle& array) {
  return array.is_none() ? nullptr : array.cast<py::buffer>().request().ptr;
}

// From a bitdoku._host.Column.
std::optional<InputColumn> borrow_column(const py::handle& given) {
  if (given.is_none()) return std::nullopt;
  return InputColumn{.kind = given.attr("kind").cast<InputColumn::Kind>(),
                     .items = memory_of(given.attr("items")),
                     .item_size = given.attr("items").attr("itemsize").cast<std::size_t>(),
                     .offsets = static_cast<std::int64_t*>(memory_of(given.attr("offsets"))),
                     .presence = static_cast<Presence*>(memory_of(given.attr("presence")))};
}

// From a bitdoku._host.Chunk.
Chunk borrow_chunk(const py::handle& given) {
  Chunk chunk{.rows = given.attr("rows").cast<std::size_t>(),
              .puzzles = borrow_column(given.attr("puzzles")).value(),
              .solutions = borrow_column(given.attr("solutions")),
              .stated_clues = borrow_column(given.attr("stated_clues")),
              .bytes_in = given.attr("bytes_in").cast<std::uint64_t>()};
  for (const py::handle field : given.attr("fields")) chunk.fields.push_back(*borrow_column(field));
  return chunk;
}

// From a bitdoku._host.ColumnInput.
ColumnInput borrow_input(Interpreter& python, const py::object& given) {
  const auto next_chunk = [&python, &latest = python.slot(),
                           chunks = python.keep(py::iter(given.attr("chunks")))] {
    std::optional<Chunk> chunk;
    python.call([&] {
      latest = py::module_::import("builtins").attr("next")(chunks, py::none());
      if (!latest.is_none()) chunk = borrow_chunk(latest);
    });
    return chunk;
  };
  return {.name = from_python(given.attr("name")),
          .field_names = given.attr("field_names").cast<std::vector<std::string>>(),
          .has_solutions = given.attr("has_solutions").cast<bool>(),
          .total_bytes = given.attr("total_bytes").cast<std::optional<std::uint64_t>>(),
          .is_strict = given.attr("is_strict").cast<bool>(),
          .next_chunk = next_chunk};
}

// A Python object whose methods return the next bytes of a file.
struct Encoder {
  Interpreter& python;
  py::handle object;
  Output& file;

  void call(const std::function<py::object()>& method) const {
    std::string bytes;
    python.call([&] { bytes = method().cast<std::string>(); });
    file.write(bytes);
  }
  void end() const {
    call([&] { return object.attr("end")(); });
  }
};

class TableEncoder : public ColumnWriter {
 public:
  explicit TableEncoder(const Encoder& encoder) : encoder_(encoder) {}

  std::vector<ColumnType> begin(const std::vector<std::string>& names,
                                std::size_t own_columns) override {
    std::vector<ColumnType> types;
    encoder_.python.call([&] {
      types = encoder_.object.attr("begin")(names, own_columns).cast<std::vector<ColumnType>>();
    });
    return types;
  }

  void write(std::span<const OutputColumn> columns) override {
    encoder_.call([&] {
      py::list buffers;
      for (const OutputColumn& column : columns) {
        const auto* offsets = reinterpret_cast<const char*>(column.offsets.data());
        buffers.append(
            py::make_tuple(py::bytes(column.values.view()), py::bytes(column.is_present.view()),
                           py::bytes(offsets, column.offsets.size() * sizeof(std::int64_t))));
      }
      return encoder_.object.attr("write")(buffers);
    });
  }

  void end() override { encoder_.end(); }

 private:
  Encoder encoder_;
};

class CopyEncoder : public Output {
 public:
  explicit CopyEncoder(const Encoder& encoder) : encoder_(encoder) {}

  bool is_columnar() const override { return true; }
  void write(std::string_view references) override {
    encoder_.call([&] { return encoder_.object.attr("write")(py::bytes(references)); });
  }
  void complete() override { encoder_.end(); }

 private:
  Encoder encoder_;
};

// The fast path of solve(): each thread puts its batch straight into the caller's arrays.
class SolutionSink : public Sink {
 public:
  SolutionSink(Grid* solutions, Status* statuses) : solutions_(solutions), statuses_(statuses) {}

  void format(const Batch& batch, Bytes& /*out*/) const override {
    Grid* const solutions = solutions_ + batch.first_ordinal;
    std::copy_n(batch.statuses.data(), batch.size(), statuses_ + batch.first_ordinal);
    std::copy_n(batch.solutions.data(), batch.size(), solutions);
    for (const SideRecord& side : batch.side) {
      if (side.solution.size() != kCells) continue;
      std::copy_n(side.solution.data(), kCells, solutions[side.record].data());
    }
    for (std::size_t record = 0; record < batch.size(); ++record) {
      if (!has_solution(batch.statuses[record])) solutions[record] = {};
    }
  }
  void write(const Batch& /*batch*/, const Bytes& /*formatted*/) override {}

 private:
  Grid* solutions_;
  Status* statuses_;
};

class PythonHost : public Host {
 public:
  explicit PythonHost(const py::object& host) : host_(python.keep(host)) {}

  Interpreter python;

  std::unique_ptr<Source> open_inputs(const std::vector<std::string>& inputs,
                                      const ReadOptions& options) override {
    std::vector<std::string> paths;
    python.call([&] {
      for (const std::string& input : inputs) {
        paths.push_back(from_python(host_.attr("locate")(to_python(input))));
      }
    });
    std::unique_ptr<Source> as_text = Host::open_inputs(paths, options);  // checks them all

    std::vector<NamedSource> links;
    bool is_plain = paths == inputs;
    for (std::size_t index = 0; index < inputs.size(); ++index) {
      std::optional<ColumnInput> columns;
      python.call([&] {
        const py::object given = host_.attr("open_columns")(to_python(inputs[index]), options);
        if (!given.is_none()) columns = borrow_input(python, given);
      });
      is_plain = is_plain && !columns;
      links.push_back(
          {paths[index] == inputs[index] ? "" : inputs[index],
           columns ? open_columns(*columns, options) : Host::open_inputs({paths[index]}, options)});
    }
    return is_plain ? std::move(as_text) : chain_sources(std::move(links));
  }

  bool is_columnar(const std::string& path) override {
    bool takes_arrays = false;
    python.call([&] { takes_arrays = host_.attr("takes_arrays").cast<bool>(); });
    return takes_arrays || Host::is_columnar(path);
  }

  std::unique_ptr<Sink> open_table(const Table& table, const WriteOptions& options,
                                   const std::string& path, Output& file) override {
    std::unique_ptr<Sink> sink;
    python.call([&] {
      const py::object arrays = host_.attr("solution_arrays");
      if (arrays.is_none()) return;
      sink = std::make_unique<SolutionSink>(static_cast<Grid*>(memory_of(arrays[py::int_(0)])),
                                            static_cast<Status*>(memory_of(arrays[py::int_(1)])));
    });
    if (sink) return sink;
    return std::make_unique<ColumnSink>(
        table, options, std::make_unique<TableEncoder>(open_encoder("open_table", path, file)));
  }

  std::unique_ptr<Output> open_copies(const std::string& path, Output& file) override {
    return std::make_unique<CopyEncoder>(open_encoder("open_copies", path, file));
  }

  void tell(std::string_view text) override {
    python.call([&] { host_.attr("tell")(text); });
  }

 private:
  Encoder open_encoder(const char* method, const std::string& path, Output& file) {
    py::handle object;
    python.call([&] { object = python.keep(host_.attr(method)(to_python(path))); });
    return {python, object, file};
  }

  py::handle host_;
};

void serve(Interpreter& python) {
  while (!python.errands.is_closed()) {
    Errands::Errand errand;
    {
      const py::gil_scoped_release unlocked;
      errand = python.errands.next(50ms);
    }
    if (errand.valid()) errand();
    try {
      if (PyErr_CheckSignals() != 0) throw py::error_already_set();
    } catch (const py::error_already_set&) {
      python.fail();
    }
  }
}

}  // namespace

int run_in_python(std::vector<std::string> arguments, const py::object& host, bool as_program) {
  PythonHost hosting(host);
  Interruption interruption;
  std::future<int> exit_code = std::async(std::launch::async, [&] {
    const Host::Scope host_scope(hosting);
    const Interruption::Scope interruption_scope(&interruption);
    const std::shared_ptr<void> at_exit(nullptr, [&](void*) { hosting.python.errands.close(); });
    return as_program ? run_command_line(std::move(arguments)) : run_command(std::move(arguments));
  });
  serve(hosting.python);
  interruption.request();
  {
    const py::gil_scoped_release unlocked;
    exit_code.wait();
  }
  if (hosting.python.failure) std::rethrow_exception(hosting.python.failure);
  return exit_code.get();
}

}  // namespace bitdoku::python
