// The writers' inner loop: from a classic grid's cells to its 81 characters.
#pragma once

#include <cstdint>
#include <cstring>

#include "bytes/wide_vectors.hpp"
#include "core/grid.hpp"

namespace bitdoku::io {

// Sixteen cells at a time.
class GridSpeller {
 public:
  static constexpr int kChunk = 16;

  explicit GridSpeller(char blank)
      : blank_(blank), blank_offset_(Chunk{} + static_cast<std::uint8_t>(blank - '0')) {}

  char* put(char* out, const std::uint8_t* cells) const {
    constexpr int kLast = kCells - 1;
    for (int offset = 0; offset < kLast; offset += kChunk) put_chunk(out + offset, cells + offset);
    out[kLast] = static_cast<char>('0' + cells[kLast] + (cells[kLast] == 0) * (blank_ - '0'));
    return out + kCells;
  }

  // The digits of a smaller grid, of kChunk cells or more.
  char* put(char* out, const std::uint8_t* cells, int count) const {
    const int last = count - kChunk;
    for (int offset = 0; offset < last; offset += kChunk) put_chunk(out + offset, cells + offset);
    put_chunk(out + last, cells + last);
    return out + count;
  }

 private:
  using Chunk = std::uint8_t __attribute__((vector_size(kChunk)));

  void put_chunk(char* out, const std::uint8_t* cells) const {
    Chunk chunk;
    std::memcpy(&chunk, cells, sizeof chunk);
    chunk += (reinterpret_cast<Chunk>(chunk == 0) & blank_offset_) + '0';
    std::memcpy(out, &chunk, sizeof chunk);
  }

  char blank_;
  Chunk blank_offset_;
};

#ifdef BITDOKU_WIDE
// Thirty-two at a time, each looked up in a table.
class WideGridSpeller {
 public:
  BITDOKU_WIDE explicit WideGridSpeller(char blank)
      : symbols_(_mm256_broadcastsi128_si256(
            _mm_setr_epi8(blank, '1', '2', '3', '4', '5', '6', '7', '8', '9', 0, 0, 0, 0, 0, 0))) {}

  BITDOKU_WIDE char* put(char* out, const std::uint8_t* cells) const {
    for (const int at : {0, 32, kCells - 32}) {
      store_wide(out + at, _mm256_shuffle_epi8(symbols_, load_wide(cells + at)));
    }
    return out + kCells;
  }

 private:
  __m256i symbols_;
};
#endif

}  // namespace bitdoku::io
