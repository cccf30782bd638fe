#include "bytes/compressed_output.hpp"

#define ZLIB_CONST
#include <zlib.h>
#include <zstd.h>

#include <algorithm>
#include <new>
#include <vector>

#include "core/error.hpp"

namespace bitdoku::io {
namespace {

// Both libraries choose their matches by what input is at hand, so they are fed whole blocks.
constexpr std::size_t kBlockSize = 256 << 10;

class CompressedOutput : public Output {
 public:
  explicit CompressedOutput(std::unique_ptr<Output> destination)
      : destination_(std::move(destination)) {}

  void write(std::string_view bytes) override {
    while (!bytes.empty()) {
      const std::size_t taken = std::min(bytes.size(), kBlockSize - block_.size());
      block_ += bytes.substr(0, taken);
      bytes.remove_prefix(taken);
      if (block_.size() < kBlockSize) return;
      compress(block_, false);
      block_.clear();
    }
  }

  void complete() override {
    compress(block_, true);
    destination_->complete();
  }

  void publish() override { destination_->publish(); }

 protected:
  virtual void compress(std::string_view block, bool is_last) = 0;
  void pass_on(std::size_t size) { destination_->write({packed_.data(), size}); }

  std::vector<char> packed_ = std::vector<char>(kBlockSize);

 private:
  std::unique_ptr<Output> destination_;
  std::string block_;
};

class GzipOutput : public CompressedOutput {
 public:
  explicit GzipOutput(std::unique_ptr<Output> destination)
      : CompressedOutput(std::move(destination)) {
    constexpr int kGzipWindow = MAX_WBITS + 16;
    // Digits hold few long matches: higher levels search far longer for little gain.
    if (deflateInit2(&stream_, Z_BEST_SPEED, Z_DEFLATED, kGzipWindow, MAX_MEM_LEVEL,
                     Z_DEFAULT_STRATEGY) != Z_OK) {
      throw std::bad_alloc();
    }
  }
  ~GzipOutput() override { deflateEnd(&stream_); }

 private:
  void compress(std::string_view block, bool is_last) override {
    stream_.next_in = reinterpret_cast<const Bytef*>(block.data());
    stream_.avail_in = static_cast<uInt>(block.size());
    do {
      stream_.next_out = reinterpret_cast<Bytef*>(packed_.data());
      stream_.avail_out = static_cast<uInt>(packed_.size());
      if (deflate(&stream_, is_last ? Z_FINISH : Z_NO_FLUSH) == Z_STREAM_ERROR) {
        throw Error("gzip compression failed");
      }
      pass_on(packed_.size() - stream_.avail_out);
    } while (stream_.avail_out == 0);
  }

  z_stream stream_{};
};

class ZstdOutput : public CompressedOutput {
 public:
  explicit ZstdOutput(std::unique_ptr<Output> destination)
      : CompressedOutput(std::move(destination)) {
    if (!context_) throw std::bad_alloc();
    ZSTD_CCtx_setParameter(context_.get(), ZSTD_c_checksumFlag, 1);
  }

 private:
  void compress(std::string_view block, bool is_last) override {
    ZSTD_inBuffer in = {block.data(), block.size(), 0};
    for (bool is_done = false; !is_done;) {
      ZSTD_outBuffer out = {packed_.data(), packed_.size(), 0};
      const std::size_t left =
          ZSTD_compressStream2(context_.get(), &out, &in, is_last ? ZSTD_e_end : ZSTD_e_continue);
      if (ZSTD_isError(left) != 0) {
        throw Error(std::string("zstd compression failed: ") + ZSTD_getErrorName(left));
      }
      pass_on(out.pos);
      is_done = is_last ? left == 0 : in.pos == in.size;
    }
  }

  std::unique_ptr<ZSTD_CCtx, decltype(&ZSTD_freeCCtx)> context_{ZSTD_createCCtx(), ZSTD_freeCCtx};
};

}  // namespace

std::unique_ptr<Output> compress_with_gzip(std::unique_ptr<Output> destination) {
  return std::make_unique<GzipOutput>(std::move(destination));
}

std::unique_ptr<Output> compress_with_zstd(std::unique_ptr<Output> destination) {
  return std::make_unique<ZstdOutput>(std::move(destination));
}

}  // namespace bitdoku::io
