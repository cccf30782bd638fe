#include "bytes/input_decoding.hpp"

#include <array>
#include <string_view>

#include "bytes/codec.hpp"
#include "bytes/text_encoding.hpp"
#include "core/error.hpp"

namespace bitdoku::io {
namespace {

class Utf16Decoder : public Decoder {
 public:
  explicit Utf16Decoder(Encoding encoding) : transcoder_(name_of(encoding), "UTF-8") {}

  void check_complete(std::string_view left_over) const override {
    if (left_over.empty()) return;
    throw Error("the UTF-16 text is truncated in the middle of a character");
  }

 private:
  std::size_t step(std::string_view& in, std::span<char> out) override {
    return transcoder_.convert_some(in, out);
  }

  Transcoder transcoder_;
};

// Reads ahead, and puts the bytes back. Waits for `least` of them, and takes what more is at hand.
std::string peek(std::unique_ptr<InputStream>& stream, std::size_t least) {
  std::array<char, 512> first{};
  std::size_t size = 0;
  for (std::size_t count = 1; count != 0 && size < least; size += count) {
    count = stream->read(first.data() + size, first.size() - size);
  }
  stream = put_back({first.data(), size}, std::move(stream));
  return {first.data(), size};
}

// No record is shorter than four bytes, so a pipe that has brought one is not waited for.
std::string first_bytes(std::unique_ptr<InputStream>& stream) { return peek(stream, 4); }

// Without a byte order mark, the first two characters show it: every other byte is zero.
Encoding encoding_of(std::string_view first) {
  first = first.substr(0, 4);
  if (first == std::string_view("\xff\xfe\0\0", 4)) return Encoding::kBytes;  // UTF-32
  if (first.starts_with("\xff\xfe")) return Encoding::kUtf16LittleEndian;
  if (first.starts_with("\xfe\xff")) return Encoding::kUtf16BigEndian;
  if (first.size() < 4) return Encoding::kBytes;
  const auto is_text_at = [&](int low) {
    return first[low] != 0 && first[low + 2] != 0 && first[1 - low] == 0 && first[3 - low] == 0;
  };
  if (is_text_at(0)) return Encoding::kUtf16LittleEndian;
  return is_text_at(1) ? Encoding::kUtf16BigEndian : Encoding::kBytes;
}

// Its first field is a name, padded with zeros, which no text has.
bool is_tar(std::string_view first, std::unique_ptr<InputStream>& stream) {
  constexpr std::size_t kMarkAt = 257;
  constexpr std::string_view kMark = "ustar";
  const std::size_t name_end = first.find('\0');
  if (name_end >= kMarkAt || encoding_of(first) != Encoding::kBytes) return false;
  const std::string header = peek(stream, kMarkAt + kMark.size());
  return header.size() > kMarkAt && header.substr(kMarkAt).starts_with(kMark);
}

std::optional<Packing> packing_of(std::string_view first, std::unique_ptr<InputStream>& stream) {
  if (first.starts_with("\xfd\x37zX")) return Packing::kXz;
  if (first.starts_with("BZh") && first.find_first_of("123456789") == 3) return Packing::kBzip2;
  if (first.starts_with("PK\x03\x04") || first.starts_with("PK\x05\x06")) return Packing::kZip;
  return is_tar(first, stream) ? std::optional(Packing::kTar) : std::nullopt;
}

// False if the text is under no further compression.
bool undo_layer(std::string_view first, DecodedStream& decoded) {
  const auto add_layer = [&](std::string_view name, const Codec* codec) {
    decoded.codec = decoded.container.empty() ? codec : nullptr;
    decoded.container += (decoded.container.empty() ? "" : "+") + std::string(name);
  };
  for (const Codec* codec : {&kGzip, &kZstd}) {
    if (!codec->is_start(first)) continue;
    decoded.text = through(codec->make_decoder(), std::move(decoded.text));
    add_layer(codec->name, codec);
    return true;
  }
  const std::optional<Packing> packing = packing_of(first, decoded.text);
  if (!packing) return false;
  add_layer(name_of(*packing), nullptr);
  if (packing == Packing::kZip || packing == Packing::kTar) {
    decoded.archive = packing;
    return false;
  }
  std::unique_ptr<Archive> compressed = open_archive(*packing, std::move(decoded.text));
  compressed->next();
  decoded.text = std::move(compressed);
  return true;
}

}  // namespace

DecodedStream decode_stream(std::unique_ptr<InputStream> raw, std::string container) {
  // A file is sometimes compressed once more on its way.
  constexpr int kMostLayers = 3;
  DecodedStream decoded{std::move(raw), std::move(container)};
  std::string first = first_bytes(decoded.text);
  for (int layer = 0; layer < kMostLayers && undo_layer(first, decoded); ++layer) {
    first = first_bytes(decoded.text);
  }
  if (!decoded.archive) decoded.encoding = encoding_of(first);
  if (decoded.encoding != Encoding::kBytes) {
    decoded.text =
        through(std::make_unique<Utf16Decoder>(decoded.encoding), std::move(decoded.text));
  }
  return decoded;
}

}  // namespace bitdoku::io
