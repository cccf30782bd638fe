#pragma once

#include <cstddef>
#include <memory>
#include <span>
#include <string_view>

#include "bytes/input_stream.hpp"

namespace bitdoku::io {

// Undoes a compression or an encoding, a piece at a time. Bad data throws Error.
class Decoder {
 public:
  Decoder() = default;
  Decoder(const Decoder&) = delete;
  Decoder& operator=(const Decoder&) = delete;
  virtual ~Decoder() = default;

  // Takes what it can from the front of `in`, and returns how much it wrote. It writes nothing only
  // if it needs more input.
  std::size_t decode(std::string_view& in, std::span<char> out);

  // Whether a gzip member or a zstd frame has just ended, with the right checksum.
  virtual bool is_between_blocks() const { return false; }

  // Of a codec's decoder: drops the member or frame that it is in, to start on another.
  virtual void restart() {}

  // Throws Error if the input may not end here.
  virtual void check_complete(std::string_view left_over) const = 0;

 private:
  // The same, but it may stop anywhere, as long as it takes or writes something when it can.
  virtual std::size_t step(std::string_view& in, std::span<char> out) = 0;
};

std::unique_ptr<InputStream> through(std::unique_ptr<Decoder> decoder,
                                     std::unique_ptr<InputStream> coded);

}  // namespace bitdoku::io
