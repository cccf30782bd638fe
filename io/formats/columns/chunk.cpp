#include "formats/columns/chunk.hpp"

#include <algorithm>
#include <cstring>

namespace bitdoku::io {
namespace {

// Each piece starts at a multiple of 8 bytes:
//
//   Header | for each column: InputColumn, [offsets], [presence], [items]
struct Header {
  std::size_t rows;
  std::size_t fields;
  std::size_t rules;
  bool has_solutions;
  bool has_stated_clues;
};

constexpr std::size_t padded(std::size_t bytes) { return (bytes + 7) / 8 * 8; }

template <class T>
T* put(const T* items, std::size_t count, Bytes& packed) {
  const std::size_t bytes = count * sizeof(T);
  char* const at = packed.room(padded(bytes));
  if (bytes > 0) std::memcpy(at, items, bytes);
  packed.commit(at + padded(bytes));
  return reinterpret_cast<T*>(at);
}

template <class T>
const T* take(std::size_t count, const char*& at) {
  return reinterpret_cast<const T*>(std::exchange(at, at + padded(count * sizeof(T))));
}

void pack_column(const InputColumn& column, std::size_t first, std::size_t count, Bytes& packed) {
  put(&column, 1, packed)->items = column.bytes_of(first);
  if (column.is_dense()) {
    if (!column.outlasts_run)
      put(column.bytes_of(first), column.start_of(count) * column.item_size, packed);
    return;
  }
  std::int64_t* const offsets = put(column.offsets + first, count + 1, packed);
  std::for_each_n(offsets, count + 1, [start = offsets[0]](std::int64_t& at) { at -= start; });
  const std::size_t bytes = offsets[count] * column.item_size;
  if (column.presence != nullptr) put(column.presence + first, count, packed);
  put(column.bytes_of(first), bytes, packed);
}

InputColumn unpack_column(std::size_t rows, const char*& at) {
  InputColumn column = *take<InputColumn>(1, at);
  if (column.is_dense()) {
    if (!column.outlasts_run)
      column.items = take<char>(column.start_of(rows) * column.item_size, at);
    return column;
  }
  column.offsets = take<std::int64_t>(rows + 1, at);
  if (column.presence != nullptr) column.presence = take<Presence>(rows, at);
  column.items = take<char>(column.offsets[rows] * column.item_size, at);
  return column;
}

}  // namespace

void pack_rows(const Chunk& chunk, std::size_t first, std::size_t count, Bytes& packed) {
  const Header header{count, chunk.fields.size(), chunk.rules.size(), chunk.solutions.has_value(),
                      chunk.stated_clues.has_value()};
  put(&header, 1, packed);
  pack_column(chunk.puzzles, first, count, packed);
  if (chunk.solutions) pack_column(*chunk.solutions, first, count, packed);
  if (chunk.stated_clues) pack_column(*chunk.stated_clues, first, count, packed);
  for (const InputColumn& field : chunk.fields) pack_column(field, first, count, packed);
  for (const InputColumn& rule : chunk.rules) pack_column(rule, first, count, packed);
}

Chunk unpack_rows(const Bytes& packed) {
  const char* at = packed.data();
  const Header& header = *take<Header>(1, at);
  Chunk chunk{.rows = header.rows, .puzzles = unpack_column(header.rows, at)};
  if (header.has_solutions) chunk.solutions = unpack_column(header.rows, at);
  if (header.has_stated_clues) chunk.stated_clues = unpack_column(header.rows, at);
  chunk.fields.resize(header.fields);
  for (InputColumn& field : chunk.fields) field = unpack_column(header.rows, at);
  chunk.rules.resize(header.rules);
  for (InputColumn& rule : chunk.rules) rule = unpack_column(header.rows, at);
  return chunk;
}

}  // namespace bitdoku::io
