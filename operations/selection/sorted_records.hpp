#pragma once

#include <cstddef>
#include <map>
#include <memory>
#include <string>

#include "bytes/output.hpp"
#include "operations/corpus/string_sorter.hpp"
#include "operations/selection/selection.hpp"

namespace bitdoku::ops {

// The sink of one run, in which it takes the Selected records, and then the source of another, in
// which they come back in the order of their sort values. Equal ones keep their order.
class SortedRecords : public Sink, public Source {
 public:
  // If they `are_copied`, it refuses inputs that cannot share one file.
  SortedRecords(const SpillOptions& spill, bool is_reversed, bool are_copied)
      : sorter_(spill), is_reversed_(is_reversed), are_copied_(are_copied) {}

  void format(const Batch& batch, Bytes& out) const override;
  void write(const Batch& batch, const Bytes& formatted) override;
  bool takes_rows() const override { return false; }

  bool read(Batch& batch, std::size_t records) override;
  void parse(Batch& batch) const override;

  // Of a record that has come back.
  static Place place_of(const Batch& batch, std::size_t record);

 private:
  StringSorter sorter_;
  bool is_reversed_;
  bool are_copied_;
  io::StringOutput nowhere_;
  io::RecordCopier likeness_{nowhere_};

  std::shared_ptr<const Origin> origin_;  // the first with records, which stands for them all
  bool has_records_ = false;
  std::map<std::uint64_t, std::string> file_names_;  // by the ordinal of their first record
  bool has_ended_ = false;
};

}  // namespace bitdoku::ops
