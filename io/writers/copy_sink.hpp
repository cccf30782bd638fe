// Copies records, each with its bytes untouched, into a valid file of the input's own format.
#pragma once

#include <functional>
#include <memory>
#include <string>
#include <string_view>

#include "bytes/output.hpp"
#include "pipeline/stages.hpp"

namespace bitdoku::io {

// The serial half: it puts the input's framing around records, in the input's encoding.
class RecordCopier {
 public:
  // Without `has_header`, the records continue another file.
  explicit RecordCopier(Output& output, bool has_header = true)
      : output_(output), has_header_(has_header) {}

  // Prepares a record, as Batch::raw() gives it, for write(). Thread-safe.
  static void append(const Framing& framing, std::string_view raw, Bytes& out);

  // Call for every batch, in order, even if none of its records is copied. Throws Error if this
  // input's records cannot share a file with those of the first.
  void admit(const Batch& batch);

  void write(std::string_view appended);
  void end();

 private:
  void put(std::string_view text);

  Output& output_;
  bool has_header_;
  Framing framing_;
  std::shared_ptr<const Origin> model_;  // the first input that has records
  bool has_records_ = false;
};

class CopySink : public Sink {
 public:
  using Filter = std::function<bool(const Batch&, std::size_t record)>;

  CopySink(Output& output, bool has_header, Filter wants)
      : copier_(output, has_header), wants_(std::move(wants)) {}

  void format(const Batch& batch, Bytes& out) const override;
  void write(const Batch& batch, const Bytes& formatted) override;
  bool takes_rows() const override { return false; }
  void end() override { copier_.end(); }

 private:
  RecordCopier copier_;
  Filter wants_;
};

}  // namespace bitdoku::io
