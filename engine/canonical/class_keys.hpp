#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>

#include "core/batch.hpp"
#include "core/bytes.hpp"

namespace bitdoku::engine {

// When two records count as the same.
enum class Sameness : std::uint8_t {
  kExact,     // the same givens in the same cells
  kIsomorph,  // isomorphic givens
  kSolution,  // isomorphic unique solutions; a puzzle without one falls back to kIsomorph
};

inline constexpr std::array<std::string_view, 3> kSamenessNames = {"exact", "isomorph", "solution"};

inline bool is_keyed_by_solution(const Batch& batch, std::size_t record, Sameness sameness) {
  return sameness == Sameness::kSolution && batch.statuses[record] == Status::kUnique;
}

// Two records are in one class exactly when their keys have the same bytes.
struct ClassKey {
  std::string_view bytes;  // empty for a malformed record, which is in no class
  std::uint64_t hash;      // of the bytes, for look-ups
};

// The hash that `split` draws from. Seeded output depends on it, so it must never change.
std::uint64_t lasting_hash(std::string_view bytes);

// The keys of a batch's records. Isomorphs are known at any size, but for variants and pencilmarks
// cells are compared as they stand.
class ClassKeys {
 public:
  // For Sameness::kSolution the batch must have its statuses and solutions.
  void compute(const Batch& batch, Sameness sameness);

  std::size_t size() const { return ends_.size(); }
  ClassKey operator[](std::size_t record) const {
    const std::size_t begin = record == 0 ? 0 : ends_[record - 1];
    return {{bytes_.data() + begin, ends_[record] - begin}, hashes_[record]};
  }

 private:
  Bytes bytes_;
  RawVector<std::size_t> ends_;
  RawVector<std::uint64_t> hashes_;
};

}  // namespace bitdoku::engine
