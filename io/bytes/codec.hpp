// The compressions that are written as well as read. We write them as a row of blocks, each of
// which is compressed on its own and can be found again. So any number of threads or machines can
// share one file, and to every other tool it is an ordinary .gz or .zst.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "bytes/decoder.hpp"
#include "bytes/input_stream.hpp"
#include "core/bytes.hpp"

namespace bitdoku::io {

struct BlockSize {
  std::uint32_t packed;
  std::uint32_t text;
};

// Finds the blocks of one file. Both give nothing where it is damaged or is not made of blocks.
class BlockFinder {
 public:
  virtual ~BlockFinder() = default;

  virtual std::optional<BlockSize> block_at(std::uint64_t offset) = 0;

  // Where the first block starts that does not start before `offset`; else the file's size.
  virtual std::optional<std::uint64_t> first_block_from(std::uint64_t offset) = 0;
};

// Appends the block for a piece of text. Thread-safe.
using Packer = std::function<void(std::string_view text, Bytes& out)>;

// Packs with little effort while that does as well as it did on a sample, whose block was `usual`
// times the size of its text. Text of another kind gets more.
inline Packer guarded(Packer quick, double usual, Packer thorough) {
  return [quick = std::move(quick), usual, thorough = std::move(thorough)](std::string_view text,
                                                                           Bytes& out) {
    constexpr double kAlike = 0.03;
    const std::size_t before = out.size();
    quick(text, out);
    const double expected = usual * static_cast<double>(text.size());
    if (std::abs(static_cast<double>(out.size() - before) - expected) < kAlike * expected) return;
    out.truncate(before);
    thorough(text, out);
  };
}

// The size of the sample's block, as a share of its own.
inline double packed_share(const Packer& pack, std::string_view sample) {
  Bytes block;
  pack(sample, block);
  return static_cast<double>(block.size()) /
         static_cast<double>(std::max<std::size_t>(sample.size(), 1));
}

struct Codec {
  std::string_view name;
  std::string_view extension;

  bool (*is_start)(std::string_view first_four_bytes);
  std::unique_ptr<Decoder> (*make_decoder)();
  std::unique_ptr<BlockFinder> (*make_finder)(const InputFile& file);

  // A file is: a block, `mark`, the other blocks, trailer().
  std::size_t block_text;
  Packer (*packer_for)(std::string_view sample);
  std::string_view mark;
  std::string (*trailer)(std::span<const BlockSize> blocks_and_mark);
};

extern const Codec kGzip;
extern const Codec kZstd;

// Both formats store numbers with the low byte first.
inline std::uint32_t little_endian(std::string_view bytes) {
  std::uint32_t number = 0;
  for (std::size_t at = bytes.size(); at > 0; --at) {
    number = number << 8 | static_cast<std::uint8_t>(bytes[at - 1]);
  }
  return number;
}

}  // namespace bitdoku::io
