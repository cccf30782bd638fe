// Standard error while a run is going: messages, and on a terminal a progress bar below them.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "pipeline/stages.hpp"
#include "pipeline/stopwatch.hpp"
#include "shim.hpp"

namespace bitdoku::cli {

// Writes the text and a line end, in place of the progress bar if one is showing.
void tell_user(std::string_view text);

std::string with_commas(std::uint64_t number);                     // "1,234,567"
std::string counted(std::uint64_t number, std::string_view noun);  // "1 record", "2 records"
std::string format_rate(double per_second);                        // "12.3M/s"
std::string format_duration(double seconds);                       // "4.2 ms", "1:05:09"

class ProgressBar : public Sink {
 public:
  // `total_bytes` as Source::total_bytes(); without it there is a rate but no time left.
  explicit ProgressBar(std::optional<std::uint64_t> total_bytes) : total_bytes_(total_bytes) {}
  ~ProgressBar() override { end(); }

  void format(const Batch& /*batch*/, Bytes& /*out*/) const override {}
  void write(const Batch& batch, const Bytes& formatted) override;
  bool takes_rows() const override { return false; }
  void end() override;

 private:
  std::string text(double seconds) const;

  std::optional<std::uint64_t> total_bytes_;
  std::uint64_t bytes_ = 0;
  std::uint64_t records_ = 0;
  Stopwatch clock_;
  double drawn_at_ = 0;
};

}  // namespace bitdoku::cli
