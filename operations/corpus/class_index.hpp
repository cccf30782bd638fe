// For each record, the first record of its class, in bounded memory.
//
// Until the table is full, a batch is answered at once. After that, keys that the table lacks go to
// partitions on disk, by hash, and every answer waits for the end of the input. A class lies within
// one partition, so each is then answered by itself in the same way, and the answers are merged
// back into input order.
#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <memory>
#include <string>

#include "canonical/class_keys.hpp"
#include "canonical/class_table.hpp"
#include "core/batch.hpp"

namespace bitdoku::ops {

struct SpillOptions {
  std::size_t memory_bytes = std::size_t{1} << 30;
  std::string folder;  // empty: TMPDIR, or /tmp
};

// What a record does in the index.
enum class Role : std::uint8_t {
  kAdds,  // later records can match it; it matches nothing
  kAsks,  // it is told the earlier record that it matches
  kAddsAndAsks,
};

// A batch's state: for each record the first record of its class, or nowhere.
struct Matches {
  RawVector<Place> of_record;
};

inline const Place& match_of(const Batch& batch, std::size_t record) {
  return batch.state<Matches>().of_record[record];
}

class ClassIndex {
 public:
  explicit ClassIndex(const SpillOptions& options);
  ~ClassIndex();

  // Takes the next batch and sets its matches. False if they have to wait, as all later ones then
  // do.
  bool take(Batch& batch, const engine::ClassKeys& keys, Role role);

  // After the last take(): works out the answers that had to wait.
  void resolve();

  // After resolve(): sets the matches of the next batch that had to wait.
  void recall(Batch& batch);

 private:
  class Overflow;
  class MatchFile;

  SpillOptions options_;
  engine::ClassTable table_;
  std::deque<std::string> file_names_;  // places point to them
  std::unique_ptr<Overflow> overflow_;
  std::unique_ptr<MatchFile> answers_;
  std::uint64_t postponed_ = 0;
  std::uint64_t recalled_ = 0;
};

}  // namespace bitdoku::ops
