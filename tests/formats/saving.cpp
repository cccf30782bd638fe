#include "saving.hpp"

#include <gtest/gtest.h>
#include <zlib.h>
#include <zstd.h>

#include <cmath>

namespace bitdoku::test {

std::string join(const Strings& pieces, const std::string& separator) {
  std::string text;
  for (const std::string& piece : pieces) {
    if (&piece != pieces.data()) text += separator;
    text += piece;
  }
  return text;
}

std::string replaced(std::string text, const std::string& from, const std::string& to) {
  for (auto at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size())) {
    text.replace(at, from.size(), to);
  }
  return text;
}

Strings rows_of_grid(const std::string& grid, const std::string& between) {
  const auto side = static_cast<std::size_t>(std::sqrt(grid.size()));
  Strings rows(side);
  for (std::size_t cell = 0; cell < grid.size(); ++cell) {
    rows[cell / side] += (cell % side == 0 ? "" : between) + grid[cell];
  }
  return rows;
}

std::string to_utf16(const std::string& ascii, bool is_big_endian) {
  std::string wide(2 * ascii.size(), '\0');
  for (std::size_t at = 0; at < ascii.size(); ++at)
    wide[2 * at + (is_big_endian ? 1 : 0)] = ascii[at];
  return wide;
}

std::string gzip(const std::string& text) {
  z_stream stream{};
  EXPECT_EQ(deflateInit2(&stream, 1, Z_DEFLATED, 16 + MAX_WBITS, 8, Z_DEFAULT_STRATEGY), Z_OK);
  std::string packed(deflateBound(&stream, text.size()), '\0');
  stream.next_in = reinterpret_cast<Bytef*>(const_cast<char*>(text.data()));
  stream.avail_in = text.size();
  stream.next_out = reinterpret_cast<Bytef*>(packed.data());
  stream.avail_out = packed.size();
  EXPECT_EQ(deflate(&stream, Z_FINISH), Z_STREAM_END);
  packed.resize(stream.total_out);
  deflateEnd(&stream);
  return packed;
}

std::string zstd(const std::string& text) {
  std::string packed(ZSTD_compressBound(text.size()), '\0');
  packed.resize(ZSTD_compress(packed.data(), packed.size(), text.data(), text.size(), 1));
  return packed;
}

}  // namespace bitdoku::test
