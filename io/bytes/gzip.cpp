// gzip through ISA-L. What we write is BGZF (section 4.1 of the SAM specification): members of at
// most 64 KiB that state their own size, and an empty one at the end.
//
//   byte  0           4       10      12      14      16         18        size - 8
//       | 1f 8b 08 04 | ...   | 06 00 | B  C  | 02 00 | size - 1 | deflate | CRC-32 | text size |
#include <isa-l/igzip_lib.h>

#include <algorithm>
#include <array>

#include "bytes/codec.hpp"
#include "core/error.hpp"

namespace bitdoku::io {
namespace {

using namespace std::string_view_literals;

constexpr std::string_view kMagic = "\x1f\x8b";
constexpr std::size_t kHeaderSize = 18;
constexpr std::size_t kSizeAt = 16;
constexpr std::size_t kLargestBlock = std::size_t{64} << 10;
constexpr std::size_t kBlockText = 0xff00;  // fits even if it does not shrink
constexpr std::string_view kEmptyBlock =
    "\x1f\x8b\x08\x04\0\0\0\0\0\xff\x06\0BC\x02\0\x1b\0\x03\0\0\0\0\0\0\0\0\0"sv;

bool is_block_header(std::string_view bytes) {
  return bytes.size() >= kHeaderSize && bytes.starts_with(kEmptyBlock.substr(0, 4)) &&
         bytes.substr(10, 6) == kEmptyBlock.substr(10, 6);
}

std::uint8_t* bytes_of(const char* text) {
  return reinterpret_cast<std::uint8_t*>(const_cast<char*>(text));
}

[[noreturn]] void fail(const std::string& what) {
  throw Error("the gzip data is " + what + ": fetch or make the file again");
}

class GzipDecoder : public Decoder {
 public:
  bool is_between_blocks() const override { return place_ == Place::kBetweenMembers; }

  void restart() override { place_ = Place::kBetweenMembers; }

  void check_complete(std::string_view left_over) const override {
    if (!kMagic.starts_with(left_over.substr(0, kMagic.size()))) fail_with(ISAL_INVALID_WRAPPER);
    if (place_ != Place::kBetweenMembers || !left_over.empty()) fail("truncated");
    if (is_block_ && state_->total_out != 0) fail("truncated (BGZF's end marker is missing)");
  }

 private:
  enum class Place : std::uint8_t { kBetweenMembers, kHeader, kBody };

  [[noreturn]] static void fail_with(int result) {
    if (result == ISAL_INCORRECT_CHECKSUM) fail("corrupt (a checksum is wrong)");
    fail(result == ISAL_INVALID_WRAPPER ? "corrupt (other bytes follow it)" : "corrupt");
  }

  std::size_t step(std::string_view& in, std::span<char> out) override {
    if (place_ == Place::kBetweenMembers && !start_member(in)) return 0;
    state_->next_in = bytes_of(in.data());
    state_->avail_in = in.size();
    state_->next_out = bytes_of(out.data());
    state_->avail_out = out.size();
    // isal_inflate() would read the header too, but loses its place in one that comes in pieces.
    const int result = place_ == Place::kHeader ? isal_read_gzip_header(state_.get(), &header_)
                                                : isal_inflate(state_.get());
    if (result != ISAL_DECOMP_OK && result != ISAL_END_INPUT) fail_with(result);
    if (place_ == Place::kHeader && result == ISAL_DECOMP_OK) place_ = Place::kBody;
    if (state_->block_state == ISAL_BLOCK_FINISH) place_ = Place::kBetweenMembers;
    in.remove_prefix(in.size() - state_->avail_in);
    return out.size() - state_->avail_out;
  }

  bool start_member(std::string_view& in) {
    // Tapes and some archivers pad with zeros.
    in.remove_prefix(std::min(in.size(), in.find_first_not_of('\0')));
    if (in.size() < kHeaderSize) return false;  // no member is shorter
    is_block_ = is_block_header(in);
    isal_inflate_init(state_.get());
    state_->crc_flag = ISAL_GZIP_NO_HDR_VER;
    header_ = {};
    place_ = Place::kHeader;
    return true;
  }

  std::unique_ptr<inflate_state> state_ = std::make_unique_for_overwrite<inflate_state>();
  isal_gzip_header header_{};
  Place place_ = Place::kBetweenMembers;
  bool is_block_ = false;  // the latest member
};

class BgzfFinder : public BlockFinder {
 public:
  explicit BgzfFinder(const InputFile& file) : file_(file), size_(*file.size()) {}

  std::optional<BlockSize> block_at(std::uint64_t offset) override {
    const std::string header = offset == next_ ? next_header_ : bytes_at(offset, kHeaderSize);
    if (!is_block_header(header)) return std::nullopt;
    const std::uint32_t packed = little_endian(header.substr(kSizeAt)) + 1;
    if (packed < kEmptyBlock.size() || packed > size_ - offset) return std::nullopt;
    // One read serves this block's end and the next one's start.
    const std::string joint = bytes_at(offset + packed - 4, 4 + kHeaderSize);
    next_ = offset + packed;
    next_header_ = joint.substr(4);
    const std::uint32_t text = little_endian(joint.substr(0, 4));
    const bool is_sound =
        text == 0 ? packed == kEmptyBlock.size() : text <= kLargestBlock && next_ != size_;
    return is_sound ? std::optional(BlockSize{packed, text}) : std::nullopt;
  }

  std::optional<std::uint64_t> first_block_from(std::uint64_t offset) override {
    const std::string window = bytes_at(offset, kLargestBlock + kHeaderSize);
    for (std::size_t at = window.find(kMagic); at != std::string::npos;
         at = window.find(kMagic, at + 1)) {
      if (is_block_header(std::string_view(window).substr(at))) return offset + at;
    }
    return window.size() < kEmptyBlock.size() ? std::optional(size_) : std::nullopt;
  }

 private:
  std::string bytes_at(std::uint64_t offset, std::uint64_t most) const {
    std::string bytes(std::min(most, size_ - offset), '\0');
    file_.read_at(offset, bytes.data(), bytes.size());
    return bytes;
  }

  const InputFile& file_;
  std::uint64_t size_;
  std::optional<std::uint64_t> next_;
  std::string next_header_;
};

struct Deflater {
  isal_zstream stream;
  std::array<std::uint8_t, ISAL_DEF_LVL1_DEFAULT> workspace;
};

// Digits hold few long matches: higher levels search longer for next to no gain.
void pack_block(std::string_view text, int window_bits, Bytes& out) {
  if (text.empty()) return;
  thread_local const auto deflater = std::make_unique<Deflater>();
  isal_zstream& stream = deflater->stream;
  char* block = out.room(kLargestBlock);
  isal_deflate_stateless_init(&stream);
  stream.level = 1;
  stream.hist_bits = window_bits;
  stream.level_buf = deflater->workspace.data();
  stream.level_buf_size = deflater->workspace.size();
  stream.gzip_flag = IGZIP_GZIP_NO_HDR;
  stream.next_in = bytes_of(text.data());
  stream.avail_in = text.size();
  stream.next_out = bytes_of(block + kHeaderSize);
  stream.avail_out = kLargestBlock - kHeaderSize;
  if (isal_deflate_stateless(&stream) != COMP_OK) throw Error("gzip compression failed");
  const std::size_t size = kHeaderSize + stream.total_out;
  kEmptyBlock.copy(block, kSizeAt);
  block[kSizeAt] = static_cast<char>(size - 1);
  block[kSizeAt + 1] = static_cast<char>((size - 1) >> 8);
  out.commit(block + size);
}

Packer packer_within(int window_bits) {
  return [window_bits](std::string_view text, Bytes& out) { pack_block(text, window_bits, out); };
}

// Far repeats among digits are chance, and cost more to find and to name than they save. So the
// window is as small as the sample allows: next to none, a row or two, or all of deflate's.
Packer narrowest_packer_for(std::string_view sample) {
  Packer thorough = packer_within(ISAL_DEF_MAX_HIST_BITS);
  const double enough = packed_share(thorough, sample);
  for (const int window_bits : {1, 8}) {
    const double usual = packed_share(packer_within(window_bits), sample);
    if (usual <= enough) return guarded(packer_within(window_bits), usual, thorough);
  }
  return thorough;
}

}  // namespace

constexpr Codec kGzip = {
    .name = "gzip",
    .extension = ".gz",
    .is_start = [](std::string_view first) { return first.starts_with(kMagic); },
    .make_decoder = []() -> std::unique_ptr<Decoder> { return std::make_unique<GzipDecoder>(); },
    .make_finder = [](const InputFile& file) -> std::unique_ptr<BlockFinder> {
      return std::make_unique<BgzfFinder>(file);
    },
    .block_text = kBlockText,
    .packer_for = narrowest_packer_for,
    .trailer = [](std::span<const BlockSize>) { return std::string(kEmptyBlock); },
};

}  // namespace bitdoku::io
