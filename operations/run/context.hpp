// All that a face needs to call an operation: `Summary name(const NameRequest&, const Context&)`.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>

#include "operations/run/diagnostic.hpp"
#include "operations/run/request.hpp"
#include "operations/run/storage.hpp"
#include "operations/run/summary.hpp"

namespace bitdoku::ops {

struct Progress {
  std::uint64_t records = 0;
  std::uint64_t bytes = 0;
  std::optional<std::uint64_t> total_bytes;
};

// The two functions are called by one thread at a time, which may be any of the run's.
struct Context {
  Storage& storage;
  std::function<void(const Diagnostic&)> report = [](const Diagnostic&) {};
  std::function<void(const Progress&)> show_progress = [](const Progress&) {};
};

}  // namespace bitdoku::ops
