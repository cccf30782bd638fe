#include <gtest/gtest.h>

#include "bench/warnings.hpp"

namespace bitdoku::cli::bench {
namespace {

std::vector<std::string> warnings_where(bool is_whole_process, const Result& result) {
  return warnings_about({.groups = {{Mode::kUnique, is_whole_process, {result}}}});
}

TEST(BenchWarnings, ThreadsThatWaitMeanABusyMachine) {
  const auto with_cpu = [](double seconds) {
    const Sample sample = {
        .passes = 1, .seconds = 1, .stage_seconds = {0.5, 1.5}, .cpu_seconds = seconds};
    return warnings_where(false, {.threads = 2, .samples = {sample}});
  };
  EXPECT_TRUE(with_cpu(1.9).empty());
  EXPECT_EQ(with_cpu(1.2), std::vector<std::string>{"the machine was busy: threads waited for up "
                                                    "to 40% of their time, so compare CPU times"});
}

TEST(BenchWarnings, ARivalsStartUpCountsToo) {
  const auto with_start_up = [](double seconds) {
    return warnings_where(
        true,
        {.solver = "rival", .samples = {{.passes = 2, .seconds = 2}}, .start_up_seconds = seconds});
  };
  EXPECT_TRUE(with_start_up(0.1).empty());
  EXPECT_TRUE(with_start_up(0.5).at(0).starts_with("starting up is 50% of the time of rival"));
}

}  // namespace
}  // namespace bitdoku::cli::bench
