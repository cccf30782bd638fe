#include "operations/corpus/class_index.hpp"

#include <algorithm>
#include <array>
#include <limits>
#include <optional>
#include <utility>
#include <vector>

#include "core/random.hpp"
#include "operations/corpus/spill_file.hpp"

namespace bitdoku::ops {
namespace {

// Each is an open file, on every level of partitioning. Some systems allow only 256.
constexpr std::size_t kPartitions = 32;
constexpr std::size_t kPrefetchDistance = 8;

// Records whose answer has to wait draw tickets in input order.
constexpr std::uint64_t kNoTicket = std::numeric_limits<std::uint64_t>::max();

// A record on its way to the index. In a partition, its key's bytes follow it.
struct Probe {
  std::uint64_t ticket;  // kNoTicket if it does not ask
  Place place;           // nowhere if it does not add
  std::uint64_t hash;
  std::uint64_t key_size;
};

struct Match {
  std::uint64_t ticket;
  Place first;
};

}  // namespace

// Matches by ascending ticket.
class ClassIndex::MatchFile {
 public:
  explicit MatchFile(const std::string& folder) : file_(folder) {}

  void append(const Match& match) { file_.write(match); }

  void start_reading() {
    file_.start_reading();
    pop();
  }

  std::uint64_t next_ticket() const { return next_.ticket; }

  Match pop() {
    const Match popped = next_;
    if (!file_.read(next_)) next_.ticket = kNoTicket;
    return popped;
  }

 private:
  SpillFile file_;
  Match next_{};
};

// All that one pass over a stream of records leaves on disk: the matches that the table gave, and
// the records that it had no room for.
class ClassIndex::Overflow {
 public:
  Overflow(const std::string& folder, std::uint64_t depth)
      : folder_(folder), depth_(depth), matches_(folder) {}

  void note(std::uint64_t ticket, const Place& first) {
    if (ticket != kNoTicket) matches_.append({ticket, first});
  }

  void defer(const Probe& probe, std::string_view key) {
    auto& partition = partitions_[Random(probe.hash, depth_).below(kPartitions)];
    if (!partition) partition.emplace(folder_);
    partition->write(probe);
    partition->write_bytes(key);
  }

  // Every match, ready to be read. The recursion ends, since each pass keeps at least one class.
  MatchFile resolve(engine::ClassTable& table) && {
    std::vector<MatchFile> runs;
    matches_.start_reading();
    runs.push_back(std::move(matches_));
    for (auto& partition : partitions_) {
      if (!partition) continue;
      Overflow deeper = pass_over(*partition, table);
      partition.reset();
      runs.push_back(std::move(deeper).resolve(table));
    }
    return runs.size() == 1 ? std::move(runs[0]) : merge(runs);
  }

 private:
  Overflow pass_over(SpillFile& partition, engine::ClassTable& table) const {
    Overflow deeper(folder_, depth_ + 1);
    table.clear();
    partition.start_reading();
    Bytes key;
    for (Probe probe; partition.read(probe);) {
      table.prefetch(probe.hash);
      partition.read_bytes(probe.key_size, key);
      if (const Place first = table.find({key.view(), probe.hash})) {
        deeper.note(probe.ticket, first);
        continue;
      }
      if (probe.place) table.add({key.view(), probe.hash}, probe.place);
      if (table.is_full()) deeper.defer(probe, key.view());
    }
    return deeper;
  }

  MatchFile merge(std::vector<MatchFile>& runs) const {
    MatchFile merged(folder_);
    const auto is_sooner = [](const MatchFile& a, const MatchFile& b) {
      return a.next_ticket() < b.next_ticket();
    };
    while (true) {
      MatchFile& soonest = *std::min_element(runs.begin(), runs.end(), is_sooner);
      if (soonest.next_ticket() == kNoTicket) break;
      merged.append(soonest.pop());
    }
    merged.start_reading();
    return merged;
  }

  std::string folder_;
  std::uint64_t depth_;
  MatchFile matches_;
  std::array<std::optional<SpillFile>, kPartitions> partitions_;
};

ClassIndex::ClassIndex(const SpillOptions& options)
    : options_(options), table_(options.memory_bytes) {}

ClassIndex::~ClassIndex() = default;

bool ClassIndex::take(Batch& batch, const engine::ClassKeys& keys, Role role) {
  if (file_names_.empty() || file_names_.back() != batch.origin->name) {
    file_names_.push_back(batch.origin->name);
  }
  RawVector<Place>& matches = batch.state<Matches>().of_record;
  matches.resize(batch.size());
  const auto ticket_of = [&](std::size_t record) {
    return role == Role::kAdds ? kNoTicket : postponed_ + record;
  };
  for (std::size_t record = 0; record < keys.size(); ++record) {
    table_.prefetch(keys[std::min(record + kPrefetchDistance, keys.size() - 1)].hash);
    const engine::ClassKey key = keys[record];
    matches[record] = table_.find(key);
    if (matches[record] || key.bytes.empty()) continue;

    Place place{};
    if (role != Role::kAsks) {
      place = {&file_names_.back(), batch.line_of(record), batch.first_record + record};
      table_.add(key, place);
    }
    if (!table_.is_full()) continue;
    if (!overflow_) overflow_ = std::make_unique<Overflow>(options_.folder, 0);
    overflow_->defer({ticket_of(record), place, key.hash, key.bytes.size()}, key.bytes);
  }
  if (role == Role::kAdds) std::fill(matches.begin(), matches.end(), Place{});
  if (!overflow_ || role == Role::kAdds) return true;

  for (std::size_t record = 0; record < keys.size(); ++record) {
    if (matches[record]) overflow_->note(ticket_of(record), matches[record]);
  }
  postponed_ += keys.size();
  return false;
}

void ClassIndex::resolve() {
  if (!overflow_) return;
  answers_ = std::make_unique<MatchFile>(std::move(*overflow_).resolve(table_));
  overflow_.reset();
}

void ClassIndex::recall(Batch& batch) {
  RawVector<Place>& matches = batch.state<Matches>().of_record;
  matches.resize(batch.size());
  for (Place& match : matches) {
    match = answers_->next_ticket() == recalled_++ ? answers_->pop().first : Place{};
  }
}

}  // namespace bitdoku::ops
