// What comes before the items of a NumPy array in a file, as numpy.lib.format describes it:
//
//   \x93NUMPY | major, minor | the length of the rest | {'descr': '|u1', ..., 'shape': (2, 81)}
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "bytes/input_stream.hpp"

namespace bitdoku::io {

inline constexpr std::string_view kNpyMagic = "\x93NUMPY";

struct NpyHeader {
  char kind = 'u';            // u, i and f are numbers, b a truth, S bytes, and U UTF-32
  std::size_t item_size = 1;  // in bytes
  std::vector<std::uint64_t> shape;

  // Throws Error unless it is one of those kinds, little-endian and in C order.
  static NpyHeader read(InputStream& bytes);
  std::string spell() const;
  std::size_t row_size() const { return shape.size() > 1 ? shape[1] * item_size : item_size; }
};

// Throws Error if the stream ends first.
void read_exactly(InputStream& bytes, char* out, std::size_t count);

}  // namespace bitdoku::io
