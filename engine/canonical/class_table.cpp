#include "canonical/class_table.hpp"

#include <algorithm>
#include <cstring>

namespace bitdoku::engine {
namespace {

constexpr std::size_t kFirstSlots = 16;
constexpr std::size_t kLargestBlock = 1 << 20;

}  // namespace

ClassTable::ClassTable(std::size_t budget_bytes) : budget_(budget_bytes), slots_(kFirstSlots) {}

Place ClassTable::find(const ClassKey& key) const {
  for (std::size_t at = key.hash & mask(); slots_[at].entry != nullptr; at = (at + 1) & mask()) {
    if (slots_[at].hash != key.hash) continue;
    Entry entry;
    std::memcpy(&entry, slots_[at].entry, sizeof entry);
    if (std::string_view(slots_[at].entry + sizeof entry, entry.key_size) == key.bytes) {
      return entry.place;
    }
  }
  return {};
}

void ClassTable::add(const ClassKey& key, const Place& place) {
  const Entry entry{place, key.bytes.size()};
  char* storage = !is_full_ && reserve_slot() ? allocate(sizeof entry + entry.key_size) : nullptr;
  is_full_ = storage == nullptr;
  if (is_full_) return;
  std::memcpy(storage, &entry, sizeof entry);
  std::memcpy(storage + sizeof entry, key.bytes.data(), entry.key_size);
  insert({key.hash, storage});
  ++size_;
}

void ClassTable::clear() {
  std::fill(slots_.begin(), slots_.end(), Slot{});
  size_ = block_ = used_in_block_ = 0;
  is_full_ = false;
}

bool ClassTable::can_afford(std::size_t bytes) const {
  return size_ == 0 || block_bytes_ + slots_.size() * sizeof(Slot) + bytes <= budget_;
}

// The slots double when half are taken. If the old and the new ones do not fit side by side, the
// old ones fill up further instead.
bool ClassTable::reserve_slot() {
  if (size_ < slots_.size() / 2) return true;
  if (!can_afford(2 * slots_.size() * sizeof(Slot))) return size_ < slots_.size() / 4 * 3;
  std::vector<Slot> old(2 * slots_.size());
  old.swap(slots_);
  for (const Slot& slot : old) {
    if (slot.entry != nullptr) insert(slot);
  }
  return true;
}

char* ClassTable::allocate(std::size_t size) {
  while (block_ < blocks_.size() && size > blocks_[block_].size - used_in_block_) {
    ++block_;
    used_in_block_ = 0;
  }
  if (block_ == blocks_.size()) {
    const std::size_t block_size = std::max(size, std::min(kLargestBlock, budget_ / 16));
    if (!can_afford(block_size)) return nullptr;
    blocks_.push_back({std::make_unique_for_overwrite<char[]>(block_size), block_size});
    block_bytes_ += block_size;
  }
  used_in_block_ += size;
  return &blocks_[block_].bytes[used_in_block_ - size];
}

void ClassTable::insert(const Slot& slot) {
  std::size_t at = slot.hash & mask();
  while (slots_[at].entry != nullptr) at = (at + 1) & mask();
  slots_[at] = slot;
}

}  // namespace bitdoku::engine
