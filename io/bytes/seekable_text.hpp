#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>

#include "bytes/input_stream.hpp"

namespace bitdoku::io {

struct Codec;

// The text of a file that need not be read in order: a plain one, or one compressed in blocks.
// Thread-safe. Offsets are those of the text unless they say otherwise.
class SeekableText {
 public:
  virtual ~SeekableText() = default;

  // Throws Error if the file does not have those bytes.
  virtual void read_at(std::uint64_t offset, char* out, std::size_t count) = 0;

  // The size of the text if that is at most `limit`. Otherwise any number above `limit`.
  virtual std::uint64_t size_within(std::uint64_t limit) = 0;

  // False if the blocks give way to something else before `limit`. The others would then throw.
  virtual bool can_seek_to(std::uint64_t /*limit*/) { return true; }

  // The last offset up to this one from which reading wastes nothing.
  virtual std::uint64_t block_start(std::uint64_t offset) { return offset; }

  // Between a place in the file and one in the text, to the nearest block.
  virtual std::uint64_t offset_in_text(std::uint64_t offset_in_file) { return offset_in_file; }
  virtual std::uint64_t offset_in_file(std::uint64_t offset) { return offset; }

  // For a shard, before anything else: leaves the text up to there unread, and uncounted too, but
  // for its first `counted` bytes. Later offsets are then too small by what was left out.
  virtual void skip_to(std::uint64_t /*offset_in_file*/, std::uint64_t /*counted*/) {}
};

// Of a regular file, without the first `mark` bytes of its text. `codec` is null for a plain one.
// Gives null if the file is compressed, but not in blocks.
std::shared_ptr<SeekableText> seekable_text(std::shared_ptr<const InputFile> file,
                                            const Codec* codec, std::size_t mark);

}  // namespace bitdoku::io
