// The compressions that are written as well as read. We write them as a row of blocks, each of
// which is compressed on its own and can be found again. So any number of threads or machines can
// share one file, and to every other tool it is an ordinary .gz or .zst.
#pragma once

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
