// Writes columns as NumPy arrays: one as .npy, or several as .npz.
#pragma once

#include <deque>
#include <string>
#include <vector>

#include "bytes/npy_header.hpp"
#include "bytes/temporary_file.hpp"
#include "writers/copy_sink.hpp"
#include "writers/table.hpp"
#include "writers/write_options.hpp"

namespace bitdoku::io {

bool is_numpy_name(const std::string& path);

// An array's length comes before its items, so they wait in a temporary file until the end.
class NumpySink : public Sink {
 public:
  // A table's columns. A .npy file takes the answer, unless the options name another.
  NumpySink(const Table& table, const WriteOptions& options, std::string path, Output& file);

  // The puzzles of the records that are wanted; in .npz, also their stored solutions and rules.
  NumpySink(CopySink::Filter wants, std::string path, Output& file);

  void format(const Batch& /*batch*/, Bytes& /*out*/) const override {}
  void write(const Batch& batch, const Bytes& formatted) override;
  bool takes_rows() const override { return !wants_; }
  void end() override;

 private:
  struct Array {
    Column column;
    TemporaryFile items;    // a text is its length and then its bytes
    std::size_t width = 0;  // the cells of a grid, or the longest text
    bool has_values = false;
  };

  void add(const Column& column) { arrays_.emplace_back().column = column; }
  void append(const Batch& batch, std::size_t record, const Value& value, Array& array);
  NpyHeader header_of(const Array& array) const;
  void write_out(Array& array, Output& out) const;

  CopySink::Filter wants_;
  std::string path_;
  Output& file_;
  bool is_zip_;
  std::deque<Array> arrays_;
  std::uint64_t rows_ = 0;
  std::size_t cells_ = 0;  // of the first puzzle
  std::vector<Value> values_;
  Bytes bytes_;
};

}  // namespace bitdoku::io
