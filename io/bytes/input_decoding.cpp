#include "bytes/input_decoding.hpp"

#include <zlib.h>
#include <zstd.h>

#include <algorithm>
#include <cstring>
#include <new>
#include <span>
#include <string_view>
#include <vector>

#include "bytes/text_encoding.hpp"
#include "core/error.hpp"

namespace bitdoku::io {
namespace {

constexpr std::size_t kBufferSize = std::size_t{128} << 10;

// A stream that is another one, converted.
class Converter : public InputStream {
 public:
  explicit Converter(std::unique_ptr<InputStream> inner) : inner_(std::move(inner)) {}

  std::size_t read(char* out, std::size_t most) final {
    while (!convert_some()) {
      if (has_ended_) {
        check_complete(unconverted_);
        return 0;
      }
      read_inner();
    }
    const std::size_t count = converted_.copy(out, most);
    converted_.remove_prefix(count);
    return count;
  }

  bool is_ready(int milliseconds) final {
    while (!convert_some() && !has_ended_) {
      if (!inner_->is_ready(milliseconds)) return false;
      read_inner();
    }
    return true;
  }

 private:
  // Takes what it can from the front of `in`, and returns how much it wrote.
  virtual std::size_t convert(std::string_view& in, std::span<char> out) = 0;

  // Throws Error if the input may not end here.
  virtual void check_complete(std::string_view left_over) const = 0;

  bool convert_some() {
    while (converted_.empty()) {
      const std::size_t before = unconverted_.size();
      converted_ = {out_.data(), convert(unconverted_, out_)};
      if (unconverted_.size() == before) break;
    }
    return !converted_.empty();
  }

  void read_inner() {
    const std::size_t kept = unconverted_.size();
    if (kept != 0) std::memmove(in_.data(), unconverted_.data(), kept);
    const std::size_t count = inner_->read(in_.data() + kept, in_.size() - kept);
    unconverted_ = {in_.data(), kept + count};
    has_ended_ = count == 0;
  }

  std::unique_ptr<InputStream> inner_;
  std::vector<char> in_ = std::vector<char>(kBufferSize);
  std::vector<char> out_ = std::vector<char>(kBufferSize);
  std::string_view unconverted_;
  std::string_view converted_;
  bool has_ended_ = false;
};

class GzipStream : public Converter {
 public:
  explicit GzipStream(std::unique_ptr<InputStream> inner) : Converter(std::move(inner)) {
    constexpr int kGzipWindow = 16 + MAX_WBITS;
    if (inflateInit2(&stream_, kGzipWindow) != Z_OK) throw std::bad_alloc();
  }
  GzipStream(const GzipStream&) = delete;
  GzipStream& operator=(const GzipStream&) = delete;
  ~GzipStream() override { inflateEnd(&stream_); }

 private:
  std::size_t convert(std::string_view& in, std::span<char> out) override {
    if (is_between_members_) {
      // Tapes and some archivers pad with zeros.
      in.remove_prefix(std::min(in.size(), in.find_first_not_of('\0')));
      if (in.empty()) return 0;
      inflateReset(&stream_);
    }
    stream_.next_in = reinterpret_cast<Bytef*>(const_cast<char*>(in.data()));
    stream_.avail_in = static_cast<uInt>(in.size());
    stream_.next_out = reinterpret_cast<Bytef*>(out.data());
    stream_.avail_out = static_cast<uInt>(out.size());
    const int result = inflate(&stream_, Z_NO_FLUSH);
    if (result != Z_OK && result != Z_STREAM_END && result != Z_BUF_ERROR) {
      throw Error(std::string("the gzip data is corrupt (") +
                  (stream_.msg != nullptr ? stream_.msg : zError(result)) +
                  "): fetch or make the file again");
    }
    is_between_members_ = result == Z_STREAM_END;
    in.remove_prefix(in.size() - stream_.avail_in);
    return out.size() - stream_.avail_out;
  }

  void check_complete(std::string_view /*left_over*/) const override {
    if (!is_between_members_)
      throw Error("the gzip data is truncated: fetch or make the file again");
  }

  z_stream stream_{};
  bool is_between_members_ = false;
};

class ZstdStream : public Converter {
 public:
  explicit ZstdStream(std::unique_ptr<InputStream> inner) : Converter(std::move(inner)) {
    if (!context_) throw std::bad_alloc();
  }

 private:
  std::size_t convert(std::string_view& in, std::span<char> out) override {
    if (is_between_frames_ && in.empty()) return 0;
    ZSTD_inBuffer from{in.data(), in.size(), 0};
    ZSTD_outBuffer to{out.data(), out.size(), 0};
    const std::size_t result = ZSTD_decompressStream(context_.get(), &to, &from);
    if (ZSTD_isError(result) != 0) {
      throw Error(std::string("the zstd data is corrupt or needs over 128 MiB (") +
                  ZSTD_getErrorName(result) + "): try piping it through zstd -dc --long=31");
    }
    is_between_frames_ = result == 0;
    in.remove_prefix(from.pos);
    return to.pos;
  }

  void check_complete(std::string_view /*left_over*/) const override {
    if (!is_between_frames_)
      throw Error("the zstd data is truncated: fetch or make the file again");
  }

  std::unique_ptr<ZSTD_DCtx, decltype(&ZSTD_freeDCtx)> context_{ZSTD_createDCtx(), ZSTD_freeDCtx};
  bool is_between_frames_ = true;
};

class Utf16Stream : public Converter {
 public:
  Utf16Stream(std::unique_ptr<InputStream> inner, Encoding encoding)
      : Converter(std::move(inner)), transcoder_(name_of(encoding), "UTF-8") {}

 private:
  std::size_t convert(std::string_view& in, std::span<char> out) override {
    return transcoder_.convert_some(in, out);
  }

  void check_complete(std::string_view left_over) const override {
    if (!left_over.empty())
      throw Error("the UTF-16 text is truncated in the middle of a character");
  }

  Transcoder transcoder_;
};

// The first four bytes, which no record is shorter than.
std::string peek(std::unique_ptr<InputStream>& stream) {
  std::string first;
  for (char byte = 0; first.size() < 4 && stream->read(&byte, 1) == 1;) first += byte;
  stream = put_back(first, std::move(stream));
  return first;
}

bool is_zstd(std::string_view first) {
  const bool is_skippable_frame =
      first.size() == 4 && (first[0] & 0xf0) == 0x50 && first.substr(1) == "\x2a\x4d\x18";
  return first == "\x28\xb5\x2f\xfd" || is_skippable_frame;
}

// Without a byte order mark, the first two characters show it: every other byte is zero.
Encoding encoding_of(std::string_view first) {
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

}  // namespace

DecodedStream decode_stream(std::unique_ptr<InputStream> raw) {
  // A file is sometimes compressed once more on its way.
  constexpr int kMostLayers = 3;
  DecodedStream decoded{std::move(raw)};
  std::string first = peek(decoded.text);
  for (int layer = 0; layer < kMostLayers; ++layer) {
    const bool is_gzip = first.starts_with("\x1f\x8b");
    if (is_gzip) {
      decoded.text = std::make_unique<GzipStream>(std::move(decoded.text));
    } else if (is_zstd(first)) {
      decoded.text = std::make_unique<ZstdStream>(std::move(decoded.text));
    } else {
      break;
    }
    decoded.container += std::string(layer == 0 ? "" : "+") + (is_gzip ? "gzip" : "zstd");
    first = peek(decoded.text);
  }
  decoded.encoding = encoding_of(first);
  if (decoded.encoding != Encoding::kBytes) {
    decoded.text = std::make_unique<Utf16Stream>(std::move(decoded.text), decoded.encoding);
  }
  return decoded;
}

}  // namespace bitdoku::io
