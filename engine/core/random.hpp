#pragma once

#include <cstddef>
#include <cstdint>
#include <utility>

namespace bitdoku {

// SplitMix64 (Steele, Lea and Flood). The distributions and std::shuffle of the standard library
// differ between implementations, and a seed has to repeat on any machine.
class Random {
 public:
  // Streams of one seed are independent: a stream for each record makes a result the same however
  // the records are shared between threads.
  explicit Random(std::uint64_t seed, std::uint64_t stream = 0)
      : state_(mix(mix(seed + kStep) ^ mix(stream))) {}

  std::uint64_t next() { return mix(state_ += kStep); }

  // Uniform in [0, bound), up to a bias of bound / 2^64.
  std::uint64_t below(std::uint64_t bound) {
    return static_cast<std::uint64_t>(static_cast<__uint128_t>(next()) * bound >> 64);
  }

  template <class Range>
  void shuffle(Range& items) {
    for (std::size_t left = items.size(); left > 1; --left) {
      std::swap(items[left - 1], items[below(left)]);
    }
  }

  static constexpr std::uint64_t mix(std::uint64_t bits) {
    bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ bits >> 27) * 0x94d049bb133111eb;
    return bits ^ bits >> 31;
  }

 private:
  static constexpr std::uint64_t kStep = 0x9e3779b97f4a7c15;
  std::uint64_t state_;
};

}  // namespace bitdoku
