// Where an operation's records come from, and where its rows go.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "bytes/output_set.hpp"
#include "formats/columns/column_source.hpp"
#include "formats/sniff.hpp"
#include "operations/run/request.hpp"
#include "pipeline/stages.hpp"
#include "writers/table.hpp"

namespace bitdoku::ops {

class Storage {
 public:
  virtual ~Storage() = default;

  virtual std::unique_ptr<Source> open_inputs(const std::vector<std::string>& inputs,
                                              const io::ReadOptions& options);
  virtual io::Sniffed sniff(const std::string& input, const io::ReadOptions& options);

  virtual std::unique_ptr<Sink> open_table(const io::Table& table, const Request& request,
                                           const std::string& path) = 0;
  virtual io::Output& open_copies(const std::string& path) = 0;  // for records, untouched
  virtual io::Output& open_text(const std::string& path) = 0;
};

// Files and pipes. No output replaces a file until publish().
class FileStorage : public Storage {
 public:
  // Call first: an output that is one of these is refused.
  void protect(std::vector<std::string> inputs) { outputs_ = io::OutputSet(std::move(inputs)); }

  std::unique_ptr<Sink> open_table(const io::Table& table, const Request& request,
                                   const std::string& path) override;
  io::Output& open_copies(const std::string& path) override;
  io::Output& open_text(const std::string& path) override;

  bool uses_standard_output() const { return uses_standard_output_; }
  void publish();

 protected:
  // What these make writes its bytes to `file`. Here they throw: the Python package has Parquet.
  virtual std::unique_ptr<Sink> open_parquet_table(const io::Table& table,
                                                   const io::WriteOptions& options,
                                                   const std::string& path, io::Output& file);
  virtual std::unique_ptr<io::Output> open_parquet_copies(const std::string& path,
                                                          io::Output& file);

 private:
  io::Output& open_file(const std::string& path, io::OutputMode mode = io::OutputMode::kWhenWhole);

  io::OutputSet outputs_;
  std::vector<std::unique_ptr<io::Output>> parquet_copies_;
  std::unique_ptr<io::Output> terminal_;
  bool uses_standard_output_ = false;
};

bool is_parquet_name(const std::string& path);

// For a caller in the same process: rows go to a sink of its own, and no file is written.
class MemoryStorage : public Storage {
 public:
  using MakeSink = std::function<std::unique_ptr<Sink>(const io::Table&, const io::WriteOptions&)>;

  // An input of the request that has the name of one of `arrays` is that array, and not a file.
  MemoryStorage(std::vector<io::ColumnInput> arrays, MakeSink make_sink)
      : arrays_(std::move(arrays)), make_sink_(std::move(make_sink)) {}

  std::unique_ptr<Source> open_inputs(const std::vector<std::string>& inputs,
                                      const io::ReadOptions& options) override;
  std::unique_ptr<Sink> open_table(const io::Table& table, const Request& request,
                                   const std::string& path) override;
  io::Output& open_copies(const std::string& path) override { return open_text(path); }
  io::Output& open_text(const std::string& path) override;

 private:
  std::vector<io::ColumnInput> arrays_;
  MakeSink make_sink_;
};

// An array that is in memory whole. Each copy of the result yields it once.
io::ColumnInput array_input(std::string name, const io::Chunk& chunk, bool is_strict = false);

// For a caller that reads a batch's results itself. Unordered, `visit` runs on many threads at once
// and sees only a batch's first page of rows.
enum class Order : std::uint8_t { kAny, kInput };
MemoryStorage::MakeSink visit_batches(Order order, std::function<void(const Batch&)> visit);

}  // namespace bitdoku::ops
