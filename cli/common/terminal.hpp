// Standard error while a run is going: messages, and on a terminal a progress bar below them.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "operations/run/context.hpp"
#include "pipeline/stopwatch.hpp"

namespace bitdoku::cli {

// Writes the text and a line end, in place of the progress bar if one is showing.
void tell_user(std::string_view text);

std::string with_commas(std::uint64_t number);                     // "1,234,567"
std::string counted(std::uint64_t number, std::string_view noun);  // "1 record", "2 records"
std::string format_rate(double per_second);                        // "12.3M/s"
std::string format_duration(double seconds);                       // "4.2 ms", "1:05:09"

// "99.50%". Only all is 100%, and only none is 0%.
std::string format_share(std::uint64_t part, std::uint64_t whole);

// It is erased when it goes out of scope.
class ProgressBar {
 public:
  ProgressBar() = default;
  ProgressBar(const ProgressBar&) = delete;
  ProgressBar& operator=(const ProgressBar&) = delete;
  ~ProgressBar();

  void show(const ops::Progress& progress);

 private:
  Stopwatch clock_;
  double drawn_at_ = 0;
};

}  // namespace bitdoku::cli
