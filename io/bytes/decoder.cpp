#include "bytes/decoder.hpp"

#include <array>
#include <cstring>

namespace bitdoku::io {
namespace {

constexpr std::size_t kBufferSize = std::size_t{128} << 10;

class DecodingStream : public InputStream {
 public:
  DecodingStream(std::unique_ptr<Decoder> decoder, std::unique_ptr<InputStream> coded)
      : decoder_(std::move(decoder)), coded_(std::move(coded)) {}

  // Nearly all the text is decoded straight into `out`.
  std::size_t read(char* out, std::size_t most) override {
    while (ahead_.empty()) {
      if (most >= ahead_buffer_.size()) {
        if (const std::size_t count = decoder_->decode(undecoded_, {out, most})) return count;
      } else if (decode_ahead()) {
        break;
      }
      if (has_ended_) {
        decoder_->check_complete(undecoded_);
        return 0;
      }
      read_coded();
    }
    const std::size_t count = ahead_.copy(out, most);
    ahead_.remove_prefix(count);
    return count;
  }

  bool is_ready(int milliseconds) override {
    while (ahead_.empty() && !decode_ahead() && !has_ended_) {
      if (!coded_->is_ready(milliseconds)) return false;
      read_coded();
    }
    return true;
  }

 private:
  bool decode_ahead() {
    ahead_ = {ahead_buffer_.data(), decoder_->decode(undecoded_, ahead_buffer_)};
    return !ahead_.empty();
  }

  void read_coded() {
    const std::size_t kept = undecoded_.size();
    if (kept != 0) std::memmove(buffer_.get(), undecoded_.data(), kept);
    const std::size_t count = coded_->read(buffer_.get() + kept, kBufferSize - kept);
    undecoded_ = {buffer_.get(), kept + count};
    has_ended_ = count == 0;
  }

  std::unique_ptr<Decoder> decoder_;
  std::unique_ptr<InputStream> coded_;
  std::unique_ptr<char[]> buffer_ = std::make_unique_for_overwrite<char[]>(kBufferSize);
  std::string_view undecoded_;
  std::array<char, 1024> ahead_buffer_{};
  std::string_view ahead_;  // decoded, and not yet read
  bool has_ended_ = false;
};

}  // namespace

std::size_t Decoder::decode(std::string_view& in, std::span<char> out) {
  while (true) {
    const std::size_t before = in.size();
    const std::size_t count = step(in, out);
    if (count != 0 || in.size() == before) return count;
  }
}

std::unique_ptr<InputStream> through(std::unique_ptr<Decoder> decoder,
                                     std::unique_ptr<InputStream> coded) {
  return std::make_unique<DecodingStream>(std::move(decoder), std::move(coded));
}

}  // namespace bitdoku::io
