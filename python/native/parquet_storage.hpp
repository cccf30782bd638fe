#pragma once

#include "interpreter.hpp"
#include "operations/run/storage.hpp"

namespace bitdoku::python {

// Files, with Parquet among their formats. `files` is a bitdoku._files.Files, and the storage may
// be used only while `python` runs.
class ParquetStorage : public ops::FileStorage {
 public:
  ParquetStorage(Interpreter& python, const pybind11::object& files)
      : python_(python), files_(python.keep(files)) {}

  std::unique_ptr<Source> open_inputs(const std::vector<std::string>& inputs,
                                      const io::ReadOptions& options) override;
  io::Sniffed sniff(const std::string& input, const io::ReadOptions& options) override;

 private:
  std::unique_ptr<Sink> open_parquet_table(const io::Table& table, const io::WriteOptions& options,
                                           const std::string& path, io::Output& file) override;
  std::unique_ptr<io::Output> open_parquet_copies(const std::string& path,
                                                  io::Output& file) override;
  // Nothing if the input is not Parquet.
  std::optional<io::ColumnInput> open_columns(const std::string& name,
                                              const io::ReadOptions& options);

  Interpreter& python_;
  pybind11::handle files_;
};

}  // namespace bitdoku::python
