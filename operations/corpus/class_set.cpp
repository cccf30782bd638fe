#include "operations/corpus/class_set.hpp"

#include <array>
#include <cstdint>
#include <optional>
#include <utility>

#include "bytes/temporary_file.hpp"

namespace bitdoku::ops {
namespace {

constexpr const char* kAdvice = "choose another --temp-dir, or allow more --memory";

// A ClassTable keeps a place with each key. A set needs only that it is not nowhere.
constexpr Place kSomewhere = {.file = nullptr, .line = 1, .record = 1};

class AddingJob : public Job {
 public:
  AddingJob(Classifier& classifier, ClassSet& classes)
      : classifier_(classifier), classes_(classes) {}

  void run(Batch& batch) override { classifier_.classify(batch, batch.state<engine::ClassKeys>()); }
  bool has_ordered_step() const override { return true; }
  void run_in_order(Batch& batch) override {
    const auto& keys = batch.state<engine::ClassKeys>();
    for (std::size_t record = 0; record < keys.size(); ++record) classes_.add(keys[record]);
  }

 private:
  Classifier& classifier_;
  ClassSet& classes_;
};

}  // namespace

// Slots in one file, probed linearly from the high bits of the hash, and the keys in another. The
// probe need not wrap round, since a file reads as zeros past its end.
class ClassSet::DiskTable {
 public:
  explicit DiskTable(const std::string& folder)
      : folder_(folder), keys_(folder, kAdvice), slots_(folder, kAdvice) {}

  bool contains(const engine::ClassKey& key) const {
    std::string stored(key.bytes.size(), '\0');
    const auto holds_key = [&](const Slot& slot) {
      if (slot.hash != key.hash || slot.key_size != stored.size()) return false;
      keys_.read_at(slot.key_offset, stored.data(), stored.size());
      return stored == key.bytes;
    };
    return !find_vacancy(key.hash, holds_key);
  }

  void add(const engine::ClassKey& key) {
    if (++size_ > std::uint64_t{1} << (bits_ - 1)) grow();
    keys_.write_at(key_bytes_, key.bytes);
    insert({key.hash, key_bytes_, key.bytes.size()});
    key_bytes_ += key.bytes.size();
  }

 private:
  struct Slot {
    std::uint64_t hash;
    std::uint64_t key_offset;
    std::uint64_t key_size;  // 0 in a vacant slot
  };
  using Window = std::array<Slot, 16>;

  static Window read_window(const io::TemporaryFile& file, std::uint64_t first) {
    Window window{};
    file.read_at(first * sizeof(Slot), reinterpret_cast<char*>(window.data()), sizeof window);
    return window;
  }

  // The first vacant slot for the hash, unless `stops_at` a slot on the way there.
  template <class Test>
  std::optional<std::uint64_t> find_vacancy(std::uint64_t hash, Test stops_at) const {
    for (std::uint64_t index = hash >> (64 - bits_);;) {
      for (const Slot& slot : read_window(slots_, index)) {
        if (slot.key_size == 0) return index;
        if (stops_at(slot)) return std::nullopt;
        ++index;
      }
    }
  }

  void insert(const Slot& slot) {
    const auto index = find_vacancy(slot.hash, [](const Slot&) { return false; });
    slots_.write_at(index.value_or(0) * sizeof slot,
                    {reinterpret_cast<const char*>(&slot), sizeof slot});
  }

  void grow() {
    const io::TemporaryFile old = std::exchange(slots_, io::TemporaryFile(folder_, kAdvice));
    bits_ += 2;
    const std::uint64_t end = old.size() / sizeof(Slot);
    for (std::uint64_t first = 0; first < end; first += Window().size()) {
      for (const Slot& slot : read_window(old, first)) {
        if (slot.key_size != 0) insert(slot);
      }
    }
  }

  std::string folder_;
  io::TemporaryFile keys_;
  io::TemporaryFile slots_;
  int bits_ = 10;
  std::uint64_t size_ = 0;
  std::uint64_t key_bytes_ = 0;
};

ClassSet::ClassSet(const SpillOptions& options)
    : folder_(options.folder), in_memory_(options.memory_bytes) {}

ClassSet::~ClassSet() = default;

bool ClassSet::contains(const engine::ClassKey& key) const {
  if (key.bytes.empty()) return false;
  return in_memory_.find(key) || (on_disk_ && on_disk_->contains(key));
}

bool ClassSet::add(const engine::ClassKey& key) {
  if (key.bytes.empty() || contains(key)) return false;
  in_memory_.add(key, kSomewhere);
  if (!in_memory_.is_full()) return true;
  if (!on_disk_) on_disk_ = std::make_unique<DiskTable>(folder_);
  on_disk_->add(key);
  return true;
}

bool read_classes(const std::vector<std::string>& files, engine::Sameness sameness,
                  const Request& request, const Context& context, ClassSet& classes) {
  if (files.empty()) return false;
  const io::ReadOptions& own = request.read;
  Request other = request;
  other.files = files;
  other.read = {.box = own.box,
                .latin = own.latin,
                .diagonals = own.diagonals,
                .add_rules = own.add_rules,
                .symbols = own.symbols};

  const Context without_progress = {context.storage, context.report};
  Classifier classifier(sameness, request.solver, request.timeout_seconds);
  AddingJob job(classifier, classes);
  return Run(other, without_progress).execute(job).found_fault;
}

}  // namespace bitdoku::ops
