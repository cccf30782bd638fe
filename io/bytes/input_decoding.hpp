#pragma once

#include <memory>

#include "bytes/input_stream.hpp"
#include "core/origin.hpp"

namespace bitdoku::io {

struct DecodedStream {
  std::unique_ptr<InputStream> text;
  std::string container;  // outermost first, such as "gzip" or "gzip+zstd"; empty for plain text
  Encoding encoding = Encoding::kBytes;
};

// Undoes gzip, zstd and UTF-16, as the first bytes call for. A byte order mark stays, as UTF-8.
DecodedStream decode_stream(std::unique_ptr<InputStream> raw);

}  // namespace bitdoku::io
