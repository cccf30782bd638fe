#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>

#include "pipeline/stages.hpp"
#include "pipeline/threads.hpp"

namespace bitdoku {

enum class Stage : std::uint8_t { kRead, kParse, kSolve, kFormat, kWrite };

inline constexpr std::array<std::string_view, 5> kStageNames = {"read", "parse", "solve", "format",
                                                                "write"};

struct StageTotals {
  double busy_seconds = 0;  // summed over threads; read and write include waiting for the other end
  std::uint64_t records = 0;
  std::uint64_t bytes = 0;
};

struct RunTotals {
  std::array<StageTotals, kStageNames.size()> stages;
  double serial_seconds = 0;  // the part of the busy time that no second thread could share
  double seconds = 0;
  std::uint64_t records = 0;
  std::uint64_t line_breaks = 0;
  int threads = 0;

  StageTotals& operator[](Stage stage) { return stages[static_cast<std::size_t>(stage)]; }
  const StageTotals& operator[](Stage stage) const {
    return stages[static_cast<std::size_t>(stage)];
  }
};

struct PipelineOptions {
  int threads = 0;                // 0: all that the process may use
  std::size_t batch_records = 0;  // 0: follow what a record costs
};

// Runs every batch of `source` through `job` and into each sink, in order and in bounded memory.
RunTotals run_pipeline(Source& source, Job& job, std::span<Sink* const> sinks,
                       const PipelineOptions& options = {});

}  // namespace bitdoku
