#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "host.hpp"
#include "pipeline/stages.hpp"
#include "shim.hpp"

namespace bitdoku::cli {

using StatusCounts = std::array<std::uint64_t, kStatusNames.size()>;

// Counts records by status, and names the first few of each bad kind on standard error.
class Tally : public Sink {
 public:
  Tally(std::vector<Status> announced, Host& host)
      : announced_(std::move(announced)), host_(host) {}

  void format(const Batch& batch, Bytes& out) const override;
  void write(const Batch& batch, const Bytes& formatted) override;
  bool takes_rows() const override { return false; }
  void end() override;

  const StatusCounts& counts() const { return counts_; }
  std::uint64_t count(Status status) const { return counts_[static_cast<std::size_t>(status)]; }

 private:
  void announce(const Batch& batch, Status status) const;

  std::vector<Status> announced_;
  Host& host_;
  StatusCounts counts_{};
};

}  // namespace bitdoku::cli
