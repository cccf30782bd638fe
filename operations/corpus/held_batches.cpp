#include "operations/corpus/held_batches.hpp"

#include <concepts>
#include <type_traits>

namespace bitdoku::ops {
namespace {

// Holds no pointer, so its bytes are all there is to it.
template <class T>
concept Plain = std::is_trivially_copyable_v<T> && !std::same_as<std::remove_const_t<T>, Field>;

template <class T, class Whole>
concept Is = std::same_as<std::remove_const_t<T>, Whole>;

// Each type's members, listed once for saving and loading. A structured binding stops compiling
// when its type gains a member.
void transfer_members(auto& transfer, Is<Remark> auto& remark) {
  auto& [record, text] = remark;
  transfer(record, text);
}

void transfer_members(auto& transfer, Is<Field> auto& field) {
  auto& [name, value, is_json] = field;
  transfer(name, value, is_json);
}

// The pointer is to a static object, and the file does not outlive the process.
void transfer_members(auto& transfer, Is<Clue> auto& clue) {
  auto& [constraint, cells, values] = clue;
  transfer(constraint, cells, values);
}

void transfer_members(auto& transfer, Is<SideRecord> auto& side) {
  auto& [record, puzzle, notation, stored, solution] = side;
  auto& [rules, givens, pencilmarks] = puzzle;
  auto& [shape, main_diagonal, anti_diagonal, clues] = rules;
  auto& [symbols] = notation;
  transfer(record, givens, pencilmarks, shape, main_diagonal, anti_diagonal, clues, symbols, stored,
           solution);
}

void transfer_members(auto& transfer, Is<Batch> auto& batch) {
  transfer(batch.text, batch.ends_input, batch.text_offset, batch.puzzles, batch.kinds,
           batch.positions, batch.line_breaks, batch.side, batch.causes, batch.stored_kinds,
           batch.stored, batch.stored_causes, batch.stated_clues, batch.fields, batch.field_ends,
           batch.statuses);
}

template <class T>
concept List = requires(T list) { list.resize(0); };

class Saver {
 public:
  explicit Saver(SpillFile& file) : file_(file) {}

  void operator()(const auto&... items) { (save(items), ...); }

 private:
  template <class T>
  void save(const T& item) {
    if constexpr (List<T> || Is<T, Bytes> || Is<T, std::string_view>) {
      file_.write(item.size());
      save_all(item.data(), item.size());
    } else {
      save_all(&item, 1);
    }
  }

  template <class T>
  void save_all(const T* items, std::size_t count) {
    if constexpr (Plain<T>) {
      file_.write_bytes({reinterpret_cast<const char*>(items), count * sizeof(T)});
    } else {
      for (std::size_t index = 0; index < count; ++index) transfer_members(*this, items[index]);
    }
  }

  SpillFile& file_;
};

class Loader {
 public:
  Loader(SpillFile& file, Batch& batch) : file_(file), batch_(batch) {}

  void operator()(auto&... items) { (load(items), ...); }

 private:
  std::size_t load_size() {
    std::size_t size = 0;
    load_all(&size, 1);
    return size;
  }

  void load(Bytes& text) { file_.read_bytes(load_size(), text); }

  void load(std::string_view& view) {
    std::string& text = *batch_.field_text.emplace_back(std::make_unique<std::string>());
    load(text);
    view = text;
  }

  template <class T>
  void load(T& item) {
    if constexpr (List<T>) {
      item.resize(load_size());
      load_all(item.data(), item.size());
    } else {
      load_all(&item, 1);
    }
  }

  template <class T>
  void load_all(T* items, std::size_t count) {
    if constexpr (Plain<T>) {
      file_.read_exactly(reinterpret_cast<char*>(items), count * sizeof(T));
    } else {
      for (std::size_t index = 0; index < count; ++index) transfer_members(*this, items[index]);
    }
  }

  SpillFile& file_;
  Batch& batch_;
};

}  // namespace

void HeldBatches::push(const Batch& batch) {
  if (origins_.empty() || origins_.back() != batch.origin) origins_.push_back(batch.origin);
  // A corpus can have more files than a process may open.
  if (batch.ends_input) batch.origin->close();
  Saver save(file_);
  save(origins_.size() - 1, Numbering(batch), batch);
}

bool HeldBatches::pop(Batch& batch, Numbering& numbering) {
  std::size_t input = 0;
  if (!file_.read(input)) return false;
  batch.origin = origins_.at(input);
  Loader load(file_, batch);
  load(numbering, batch);
  return true;
}

}  // namespace bitdoku::ops
