// All that the readers make of some bytes, in a form that can be compared.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "cells/read_options.hpp"
#include "core/batch.hpp"

namespace bitdoku::test {

using namespace io;

struct ReadRecord {
  std::uint64_t line = 0;
  std::string raw;
  std::string cells;   // with '.' for blanks, or "!" and the cause of a malformed record
  std::string rules;   // empty if classic, else like "2x3 main cage 3 r1c1 r1c2 row 1 sum 0"
  std::string stored;  // like `cells`; empty if missing
  int clues = -1;
  std::string fields;  // name=text; or name:json; for each
  Rules all_rules;

  friend bool operator==(const ReadRecord&, const ReadRecord&) = default;
};

ReadRecord record_of(const Batch& batch, std::size_t index);

struct Reading {
  std::vector<ReadRecord> records;
  std::string error;  // that ended it
  std::string format;
  Framing framing;
  std::vector<std::string> field_names;
  bool has_stored_solutions = false;

  std::vector<std::string> cells() const;
  std::vector<std::uint64_t> lines() const;

  // A file of the records whose bit is set.
  std::string copy(std::uint64_t chosen) const;

  friend bool operator==(const Reading&, const Reading&) = default;
};

// Stored solutions and other fields are read too.
ReadOptions reading_everything(ReadOptions options = {});

// The input's name is "in".
Reading read_bytes(const std::string& bytes, const ReadOptions& options,
                   std::size_t read_size = 1 << 20, std::size_t batch_records = 1000);

}  // namespace bitdoku::test
