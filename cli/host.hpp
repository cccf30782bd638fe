#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "bytes/output.hpp"
#include "cells/read_options.hpp"
#include "pipeline/stages.hpp"
#include "shim.hpp"
#include "writers/table.hpp"
#include "writers/write_options.hpp"

namespace bitdoku::cli {

// What a command asks of the process that it runs in. As it stands, this is the `bitdoku` program;
// the Python package overrides it to add Parquet files and arrays to every command.
class Host {
 public:
  virtual ~Host() = default;

  // That of the command that this thread is running.
  static Host& current();

  class Scope {
   public:
    explicit Scope(Host& host);
    Scope(const Scope&) = delete;
    Scope& operator=(const Scope&) = delete;
    ~Scope();

   private:
    Host* previous_;
  };

  virtual std::unique_ptr<Source> open_inputs(const std::vector<std::string>& inputs,
                                              const ReadOptions& options);

  // Whether this output holds columns and not text. Only then are the next two called: for a table,
  // and for copies of records. What they make writes its bytes to `file`.
  virtual bool is_columnar(const std::string& path);
  virtual std::unique_ptr<Sink> open_table(const Table& table, const WriteOptions& options,
                                           const std::string& path, Output& file);
  virtual std::unique_ptr<Output> open_copies(const std::string& path, Output& file);

  // A message about a bad record. Called from any thread.
  virtual void tell(std::string_view text);
};

}  // namespace bitdoku::cli
