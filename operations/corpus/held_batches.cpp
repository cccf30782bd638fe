#include "operations/corpus/held_batches.hpp"

#include <concepts>
#include <type_traits>
#include <utility>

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

void transfer_members(auto& transfer, Is<GeneralRecord> auto& general) {
  auto& [record, puzzle, notation, stored, solution] = general;
  auto& [rules, givens, pencilmarks] = puzzle;
  auto& [shape, main_diagonal, anti_diagonal, clues] = rules;
  auto& [symbols] = notation;
  transfer(record, givens, pencilmarks, shape, main_diagonal, anti_diagonal, clues, symbols, stored,
           solution);
}

void transfer_members(auto& transfer, Is<Batch> auto& batch) {
  transfer(batch.text, batch.ends_input, batch.text_offset, batch.puzzles, batch.kinds,
           batch.positions, batch.line_breaks, batch.general, batch.causes, batch.stored_kinds,
           batch.stored, batch.stored_causes, batch.stated_clues, batch.fields, batch.field_ends,
           batch.statuses);
}

template <class T>
concept List = requires(T list) { list.resize(0); };

// Memory, as a file to save to and to load from.
struct Packing {
  void write_bytes(std::string_view bytes) { out.append(bytes); }
  Bytes& out;
};

struct Unpacking {
  void read_exactly(char* bytes, std::size_t size) { rest.remove_prefix(rest.copy(bytes, size)); }
  std::string_view rest;
};

template <class File>
class Saver {
 public:
  explicit Saver(File& file) : file_(file) {}

  void operator()(const auto&... items) { (save(items), ...); }

 private:
  template <class T>
  void save(const T& item) {
    if constexpr (List<T> || Is<T, Bytes> || Is<T, std::string_view>) {
      save(item.size());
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

  File& file_;
};

template <class File>
class Loader {
 public:
  Loader(File& file, Batch& batch) : file_(file), batch_(batch) {}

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

  File& file_;
  Batch& batch_;
};

}  // namespace

void HeldBatches::push_and_empty(Batch& batch) {
  if (origins_.empty() || origins_.back() != batch.origin) origins_.push_back(batch.origin);
  // A corpus can have more files than a process may open.
  if (batch.ends_input) batch.origin->close();
  Saver save(file_);
  save(origins_.size() - 1, Numbering(batch), std::as_const(batch));

  auto origin = std::move(batch.origin);
  const std::uint64_t bytes_in = batch.bytes_in;
  batch.clear();
  batch.origin = std::move(origin);
  batch.bytes_in = bytes_in;
}

bool HeldBatches::pop(Batch& batch, Numbering& numbering) {
  std::size_t input = 0;
  if (!file_.read(input)) return false;
  batch.origin = origins_.at(input);
  Loader load(file_, batch);
  load(numbering, batch);
  return true;
}

void pack_record(const Batch& batch, std::size_t record, Bytes& out) {
  Packing packing{out};
  Saver save(packing);
  save(batch.kinds[record], batch.puzzles[record]);
  if (batch.kinds[record] == RecordKind::kGeneral) save(batch.general_record(record));
  const std::span<const Field> fields = batch.fields_of(record);
  save(fields.size());
  for (const Field& field : fields) save(field);
  out.append(batch.raw(record));
}

void unpack_record(std::string_view packed, Batch& batch) {
  Unpacking unpacking{packed};
  Loader load(unpacking, batch);
  const auto record = static_cast<std::uint32_t>(batch.size());
  load(batch.kinds.emplace_back(), batch.puzzles.emplace_back());
  if (batch.kinds.back() == RecordKind::kGeneral) {
    batch.general.push_back({});
    load(batch.general.back());
    batch.general.back().record = record;
  }
  std::size_t fields = 0;
  for (load(fields); fields > 0; --fields) load(batch.fields.emplace_back());
  batch.field_ends.push_back(batch.fields.size());
  const auto begin = static_cast<std::uint32_t>(batch.text.size());
  batch.text.append(unpacking.rest);
  batch.positions.push_back({record, begin, static_cast<std::uint32_t>(batch.text.size())});
}

}  // namespace bitdoku::ops
