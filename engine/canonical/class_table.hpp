#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <vector>

#include "canonical/class_keys.hpp"
#include "core/batch.hpp"

namespace bitdoku::engine {

// The place of the first record of each class, for as many classes as fit in a memory budget. Keys
// are kept whole: the hash only says where to look.
class ClassTable {
 public:
  explicit ClassTable(std::size_t budget_bytes);

  void prefetch(std::uint64_t hash) const { __builtin_prefetch(&slots_[hash & mask()]); }

  // Nowhere, if the table lacks the key.
  Place find(const ClassKey& key) const;

  // Adds a key that the table lacks. The first key always fits. Once one does not, the table is
  // full and refuses all, so every class in it began before any class outside it.
  void add(const ClassKey& key, const Place& place);
  bool is_full() const { return is_full_; }

  // Keeps the memory.
  void clear();

 private:
  struct Entry {
    Place place;
    std::uint64_t key_size;  // the key's bytes follow
  };
  struct Slot {
    std::uint64_t hash = 0;
    const char* entry = nullptr;
  };
  struct Block {
    std::unique_ptr<char[]> bytes;
    std::size_t size;
  };

  std::size_t mask() const { return slots_.size() - 1; }
  bool can_afford(std::size_t bytes) const;
  bool reserve_slot();
  char* allocate(std::size_t size);
  void insert(const Slot& slot);

  std::size_t budget_;
  std::size_t size_ = 0;
  bool is_full_ = false;
  std::vector<Slot> slots_;  // a power of two, probed linearly

  // Entries never move, so they are laid end to end in blocks.
  std::vector<Block> blocks_;
  std::size_t block_bytes_ = 0;
  std::size_t block_ = 0;
  std::size_t used_in_block_ = 0;
};

}  // namespace bitdoku::engine
