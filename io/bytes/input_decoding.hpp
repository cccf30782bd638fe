#pragma once

#include <memory>
#include <optional>
#include <string>

#include "bytes/archive.hpp"
#include "bytes/input_stream.hpp"
#include "core/origin.hpp"

namespace bitdoku::io {

struct Codec;

struct DecodedStream {
  std::unique_ptr<InputStream> text;
  std::string container;  // outermost first, such as "gzip" or "xz+tar"; empty for plain text
  const Codec* codec = nullptr;    // if that is all of the container
  std::optional<Packing> archive;  // if `text` is a zip or a tar, still to be opened
  Encoding encoding = Encoding::kBytes;
};

// Undoes compression and UTF-16, as the first bytes call for. A byte order mark stays, as UTF-8.
// `container` is what `raw` itself was taken from.
DecodedStream decode_stream(std::unique_ptr<InputStream> raw, std::string container = "");

}  // namespace bitdoku::io
