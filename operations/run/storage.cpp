#include "operations/run/storage.hpp"

#include <unistd.h>

#include <algorithm>
#include <utility>

#include "core/error.hpp"
#include "formats/columns/numpy_file.hpp"
#include "formats/columns/source_chain.hpp"
#include "formats/file_source.hpp"
#include "writers/numpy_sink.hpp"
#include "writers/table_sink.hpp"
#include "writers/terminal_output.hpp"

namespace bitdoku::ops {
namespace {

[[noreturn]] void refuse_parquet(const std::string& path) {
  throw Error(path +
              ": this program writes no Parquet; the Python package does (pip install "
              "'bitdoku[parquet]'), or choose another format");
}

class VisitingSink : public Sink {
 public:
  VisitingSink(Order order, std::function<void(const Batch&)> visit)
      : order_(order), visit_(std::move(visit)) {}

  void format(const Batch& batch, Bytes& /*out*/) const override {
    if (order_ == Order::kAny) visit_(batch);
  }
  void write(const Batch& batch, const Bytes& /*formatted*/) override {
    if (order_ == Order::kInput) visit_(batch);
  }

 private:
  Order order_;
  std::function<void(const Batch&)> visit_;
};

}  // namespace

std::unique_ptr<Source> Storage::open_inputs(const std::vector<std::string>& inputs,
                                             const io::ReadOptions& options) {
  if (std::ranges::none_of(inputs, io::is_numpy_file)) return io::open_inputs(inputs, options);
  std::vector<io::NamedSource> links;
  links.reserve(inputs.size());
  for (const std::string& input : inputs) {
    links.push_back({.source = io::is_numpy_file(input)
                                   ? io::open_columns(io::open_numpy(input, options), options)
                                   : io::open_inputs({input}, options)});
  }
  return links.size() == 1 ? std::move(links[0].source) : io::chain_sources(std::move(links));
}

io::Sniffed Storage::sniff(const std::string& input, const io::ReadOptions& options) {
  if (io::is_numpy_file(input)) return io::sniff(io::open_numpy(input, options), options);
  return io::sniff(input, options);
}

bool is_parquet_name(const std::string& path) { return io::format_extension(path) == ".parquet"; }

std::unique_ptr<Sink> FileStorage::open_table(const io::Table& table, const Request& request,
                                              const std::string& path) {
  const io::WriteOptions options = request.table_options(path);
  io::Output& file = open_file(path, request.output_mode);
  if (!request.format && is_parquet_name(path))
    return open_parquet_table(table, options, path, file);
  if (!request.format && io::is_numpy_name(path))
    return std::make_unique<io::NumpySink>(table, options, path, file);
  return std::make_unique<io::TableSink>(table, options, file);
}

io::Output& FileStorage::open_copies(const std::string& path) {
  io::Output& file = open_file(path);
  if (!is_parquet_name(path)) return file;
  return *parquet_copies_.emplace_back(open_parquet_copies(path, file));
}

io::Output& FileStorage::open_text(const std::string& path) {
  if (is_parquet_name(path)) throw Error(path + ": this output is text, not Parquet");
  return open_file(path);
}

io::Output& FileStorage::open_file(const std::string& path, io::OutputMode mode) {
  io::Output& file = outputs_.open(path, mode);
  if (!path.empty() && path != "-") return file;
  uses_standard_output_ = true;
  if (::isatty(STDOUT_FILENO) == 0) return file;
  return *(terminal_ = std::make_unique<io::TerminalOutput>(file));
}

void FileStorage::publish() {
  for (const auto& copies : parquet_copies_) copies->complete();
  outputs_.publish();
}

std::unique_ptr<Sink> FileStorage::open_parquet_table(const io::Table& /*table*/,
                                                      const io::WriteOptions& /*options*/,
                                                      const std::string& path,
                                                      io::Output& /*file*/) {
  refuse_parquet(path);
}

std::unique_ptr<io::Output> FileStorage::open_parquet_copies(const std::string& path,
                                                             io::Output& /*file*/) {
  refuse_parquet(path);
}

std::unique_ptr<Source> MemoryStorage::open_inputs(const std::vector<std::string>& inputs,
                                                   const io::ReadOptions& options) {
  std::vector<io::NamedSource> links;
  for (const std::string& input : inputs) {
    const auto array = std::ranges::find(arrays_, input, &io::ColumnInput::name);
    links.push_back({.source = array != arrays_.end() ? io::open_columns(*array, options)
                                                      : Storage::open_inputs({input}, options)});
  }
  return links.size() == 1 ? std::move(links[0].source) : io::chain_sources(std::move(links));
}

std::unique_ptr<Sink> MemoryStorage::open_table(const io::Table& table, const Request& request,
                                                const std::string& /*path*/) {
  return make_sink_(table, request.write);
}

io::Output& MemoryStorage::open_text(const std::string& path) {
  throw Error(path + ": a call on arrays writes no file");
}

io::ColumnInput array_input(std::string name, const io::Chunk& chunk, bool is_strict) {
  return {
      .name = std::move(name),
      .field_names = std::vector<std::string>(chunk.fields.size(), "label"),
      .rule_names = std::vector<std::string>(chunk.rules.size(), "rules"),
      .has_solutions = chunk.solutions.has_value(),
      .total_bytes = chunk.rows * kCells,
      .is_strict = is_strict,
      .next_chunk = [next = std::optional(chunk)]() mutable { return std::exchange(next, {}); }};
}

MemoryStorage::MakeSink visit_batches(Order order, std::function<void(const Batch&)> visit) {
  return [order, visit = std::move(visit)](const io::Table&, const io::WriteOptions&) {
    return std::make_unique<VisitingSink>(order, visit);
  };
}

}  // namespace bitdoku::ops
