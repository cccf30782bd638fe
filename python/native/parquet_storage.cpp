#include "parquet_storage.hpp"

#include <pybind11/stl.h>

#include "borrow.hpp"
#include "formats/columns/source_chain.hpp"
#include "formats/parquet_folder.hpp"
#include "writers/column_sink.hpp"

namespace bitdoku::python {
namespace {

namespace py = pybind11;

// From a bitdoku._columns.ColumnInput.
io::ColumnInput borrow_input(Interpreter& python, const py::object& given) {
  const auto next_chunk = [&python, &latest = python.slot(),
                           chunks = python.keep(py::iter(given.attr("chunks")))] {
    std::optional<io::Chunk> chunk;
    python.call([&] {
      latest = py::module_::import("builtins").attr("next")(chunks, py::none());
      if (!latest.is_none()) chunk = borrow_chunk(latest);
    });
    return chunk;
  };
  return {.name = from_python(given.attr("name")),
          .format = "parquet",
          .role_names = given.attr("chosen_names").cast<std::array<std::string, 3>>(),
          .field_names = given.attr("field_names").cast<std::vector<std::string>>(),
          .rule_names = given.attr("rule_names").cast<std::vector<std::string>>(),
          .has_solutions = given.attr("has_solutions").cast<bool>(),
          .total_bytes = given.attr("total_bytes").cast<std::optional<std::uint64_t>>(),
          .next_chunk = next_chunk};
}

// A Python object whose methods return the next bytes of a file.
struct Encoder {
  Interpreter& python;
  py::handle object;
  io::Output& file;
  py::object& latest;  // keeps those bytes while they are written

  void call(const std::function<py::object()>& method) const {
    std::string_view bytes;
    python.call([&] {
      latest = method();
      bytes = latest.cast<std::string_view>();
    });
    file.write(bytes);
  }
  void end() const {
    call([&] { return object.attr("end")(); });
  }
};

Encoder open_encoder(Interpreter& python, py::handle files, const char* method,
                     const std::string& path, io::Output& file) {
  std::optional<Encoder> encoder;
  python.call([&] {
    const py::handle object = python.keep(files.attr(method)(to_python(path)));
    encoder.emplace(Encoder{python, object, file, python.slot()});
  });
  return encoder.value();
}

template <class Items>
py::memoryview lend(const Items& items) {
  const auto bytes = std::as_bytes(std::span(items.data(), items.size()));
  // Python refuses a null pointer, even to no bytes.
  return py::memoryview::from_memory(bytes.empty() ? static_cast<const void*>("") : bytes.data(),
                                     std::ssize(bytes));
}

class TableEncoder : public io::ColumnWriter {
 public:
  explicit TableEncoder(const Encoder& encoder) : encoder_(encoder) {}

  void begin(std::span<const io::OutputColumn> columns, std::size_t own_columns) override {
    encoder_.python.call([&] {
      py::dict types;
      for (const io::OutputColumn& column : columns) types[py::str(column.name)] = column.type;
      encoder_.object.attr("begin")(types, own_columns);
    });
  }

  std::size_t grid_cells() const override { return 0; }

  void write(std::span<const io::OutputColumn> columns) override {
    encoder_.call([&] {
      py::list buffers;
      for (const io::OutputColumn& column : columns) {
        buffers.append(
            py::make_tuple(lend(column.values), lend(column.is_present), lend(column.offsets)));
      }
      return encoder_.object.attr("write")(buffers);
    });
  }

  void end() override { encoder_.end(); }

 private:
  Encoder encoder_;
};

class CopyEncoder : public io::Output {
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

}  // namespace

std::unique_ptr<Source> ParquetStorage::open_inputs(const std::vector<std::string>& inputs,
                                                    const io::ReadOptions& options) {
  std::vector<std::string> paths;
  python_.call([&] {
    for (const std::string& input : inputs) {
      paths.push_back(from_python(files_.attr("locate")(to_python(input))));
    }
  });
  std::unique_ptr<Source> as_text = ops::Storage::open_inputs(paths, options);  // checks them all

  std::vector<io::NamedSource> links;
  bool is_plain = paths == inputs;
  const auto add = [&](const std::string& name, const std::string& path, std::size_t input) {
    const std::optional<io::ColumnInput> columns = open_columns(name, options);
    is_plain = is_plain && !columns;
    links.push_back(
        {path == name ? "" : name,
         columns ? io::open_columns(*columns, options) : ops::Storage::open_inputs({path}, options),
         input});
  };
  for (std::size_t input = 0; input < inputs.size(); ++input) {
    const std::vector<std::string> shards = io::shards_in_parquet_folder(paths[input], options);
    if (shards.empty()) add(inputs[input], paths[input], input);
    for (const std::string& shard : shards) add(shard, shard, input);
  }
  return is_plain ? std::move(as_text) : io::chain_sources(std::move(links));
}

io::Sniffed ParquetStorage::sniff(const std::string& input, const io::ReadOptions& options) {
  const std::vector<std::string> shards = io::shards_in_parquet_folder(input, options);
  const std::string& first = shards.empty() ? input : shards.front();
  const std::optional<io::ColumnInput> columns = open_columns(first, options);
  return columns ? io::sniff(*columns, options) : ops::Storage::sniff(first, options);
}

std::optional<io::ColumnInput> ParquetStorage::open_columns(const std::string& name,
                                                            const io::ReadOptions& options) {
  std::optional<io::ColumnInput> columns;
  python_.call([&] {
    const py::object given = files_.attr("open_columns")(to_python(name), options);
    if (!given.is_none()) columns = borrow_input(python_, given);
  });
  return columns;
}

std::unique_ptr<Sink> ParquetStorage::open_parquet_table(const io::Table& table,
                                                         const io::WriteOptions& options,
                                                         const std::string& path,
                                                         io::Output& file) {
  return std::make_unique<io::ColumnSink>(
      table, options,
      std::make_unique<TableEncoder>(open_encoder(python_, files_, "open_table", path, file)));
}

std::unique_ptr<io::Output> ParquetStorage::open_parquet_copies(const std::string& path,
                                                                io::Output& file) {
  return std::make_unique<CopyEncoder>(open_encoder(python_, files_, "open_copies", path, file));
}

}  // namespace bitdoku::python
