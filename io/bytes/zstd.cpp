// zstd. What we write is its seekable format: frames, and then a table of their sizes in a frame
// that other decoders skip. Every field of that has four bytes, but for the flags.
//
//   | 5e 2a 4d 18 | size of rest | packed, text [, checksum] | ... | count | flags | b1 ea 92 8f |
#define ZSTD_STATIC_LINKING_ONLY  // for the name of ZSTD_c_literalCompressionMode
#include <zstd.h>

#include <algorithm>
#include <array>
#include <new>
#include <vector>

#include "bytes/codec.hpp"
#include "core/error.hpp"

namespace bitdoku::io {
namespace {

using namespace std::string_view_literals;

constexpr std::string_view kTableStart = "\x5e\x2a\x4d\x18";
constexpr std::string_view kTableEnd = "\xb1\xea\x92\x8f";
constexpr std::size_t kTableHeader = 8;
constexpr std::size_t kTableFooter = 9;

// An empty frame of our own, which promises the table. So a file cut between frames is found out.
constexpr std::string_view kMark = "\x5b\x2a\x4d\x18\0\0\0\0"sv;

constexpr std::size_t kFrameText = std::size_t{128} << 10;

// Longer frames are read in order: a batch would decode much of one only to drop it.
constexpr std::size_t kMostFrameText = std::size_t{1} << 20;

bool is_start(std::string_view first) {
  const bool is_skippable_frame =
      first.size() >= 4 && (first[0] & 0xf0) == 0x50 && first.substr(1, 3) == kMark.substr(1, 3);
  return first.starts_with("\x28\xb5\x2f\xfd") || is_skippable_frame;
}

class ZstdDecoder : public Decoder {
 public:
  ZstdDecoder() {
    if (!context_) throw std::bad_alloc();
  }

  bool is_between_blocks() const override { return is_between_frames_; }

  void restart() override {
    ZSTD_DCtx_reset(context_.get(), ZSTD_reset_session_only);
    is_between_frames_ = true;
  }

  void check_complete(std::string_view left_over) const override {
    if (is_between_frames_ && left_over.empty() && !awaits_table_) return;
    throw Error("the zstd data is truncated: fetch or make the file again");
  }

 private:
  std::size_t step(std::string_view& in, std::span<char> out) override {
    if (is_between_frames_) {
      if (in.size() < kMark.size()) return 0;  // no frame is shorter
      if (in.starts_with(kMark)) awaits_table_ = true;
      if (in.starts_with(kTableStart)) awaits_table_ = false;
    }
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

  std::unique_ptr<ZSTD_DCtx, decltype(&ZSTD_freeDCtx)> context_{ZSTD_createDCtx(), ZSTD_freeDCtx};
  bool is_between_frames_ = true;
  bool awaits_table_ = false;
};

class SeekTable : public BlockFinder {
 public:
  // From the end backwards: files that were joined have a table each.
  explicit SeekTable(const InputFile& file) : start_(*file.size()), size_(start_) {
    while (start_ > 0 && read_table(file)) {
    }
    if (start_ > 0) frames_.clear();
    std::ranges::reverse(frames_);
  }

  std::optional<BlockSize> block_at(std::uint64_t offset) override {
    const auto frame = std::ranges::lower_bound(frames_, offset, {}, &Frame::offset);
    if (frame == frames_.end() || frame->offset != offset) return std::nullopt;
    return frame->size;
  }

  std::optional<std::uint64_t> first_block_from(std::uint64_t offset) override {
    const auto frame = std::ranges::lower_bound(frames_, offset, {}, &Frame::offset);
    return frame == frames_.end() ? size_ : frame->offset;
  }

 private:
  struct Frame {
    std::uint64_t offset;
    BlockSize size;
  };

  // The one that ends at `start_`.
  bool read_table(const InputFile& file) {
    const auto last_bytes = [&](std::size_t count) {
      std::string bytes(count, '\0');
      file.read_at(start_ - count, bytes.data(), count);
      return bytes;
    };
    if (start_ < kTableFooter) return false;
    const std::string footer = last_bytes(kTableFooter);
    const std::uint64_t entry_size = (footer[4] & 0x80) != 0 ? 12 : 8;
    const std::uint64_t count = little_endian(footer.substr(0, 4));
    const std::uint64_t size = kTableHeader + count * entry_size + kTableFooter;
    if (!footer.ends_with(kTableEnd) || size > std::min<std::uint64_t>(start_, UINT32_MAX) ||
        !starts_table(file, start_ - size, size)) {
      return false;
    }
    const std::string table = last_bytes(size);
    add_frame({static_cast<std::uint32_t>(size), 0});
    for (std::uint64_t left = count; left > 0; --left) {
      const auto entry = std::string_view(table).substr(kTableHeader + (left - 1) * entry_size);
      const BlockSize frame{little_endian(entry.substr(0, 4)), little_endian(entry.substr(4, 4))};
      const std::size_t most_packed = frame.text == 0 ? 16 : ZSTD_compressBound(kMostFrameText);
      if (frame.packed < kMark.size() || frame.packed > std::min(start_, most_packed) ||
          frame.text > kMostFrameText) {
        return false;
      }
      add_frame(frame);
    }
    return true;
  }

  static bool starts_table(const InputFile& file, std::uint64_t offset, std::uint64_t size) {
    std::string header(kTableHeader, '\0');
    file.read_at(offset, header.data(), header.size());
    return header.starts_with(kTableStart) &&
           little_endian(header.substr(4)) == size - kTableHeader;
  }

  void add_frame(BlockSize size) { frames_.push_back({start_ -= size.packed, size}); }

  std::uint64_t start_;  // of the frames that are known
  std::uint64_t size_;
  std::vector<Frame> frames_;
};

std::string seek_table(std::span<const BlockSize> frames) {
  std::string table(kTableStart);
  const auto put = [&](std::size_t number) {
    for (int byte = 0; byte < 4; ++byte) table += static_cast<char>(number >> 8 * byte);
  };
  put(8 * frames.size() + kTableFooter);
  for (const BlockSize& frame : frames) {
    put(frame.packed);
    put(frame.text);
  }
  put(frames.size());
  return table + '\0' + std::string(kTableEnd);
}

// How hard to look for repeats. A 0 leaves that setting to the level.
struct Effort {
  int level;  // below 0: how many bytes to step over
  int shortest_match;
  int table_bits;
};

// Short repeats among digits are chance, and cost more to find and to name than they save. So
// entropy coding alone often does as well as zstd's default, at six times its speed. Names of JSON
// members, runs of blanks and users' text need more.
constexpr Effort kEntropyOnly = {-1000, 0, 0};
constexpr Effort kSomeRepeats = {-5, 7, 10};
constexpr Effort kLongRepeats = {1, 7, 10};
constexpr Effort kDefault = {ZSTD_CLEVEL_DEFAULT, 0, 0};

void pack_frame(std::string_view text, const Effort& effort, Bytes& out) {
  thread_local const std::unique_ptr<ZSTD_CCtx, decltype(&ZSTD_freeCCtx)> owner{ZSTD_createCCtx(),
                                                                                ZSTD_freeCCtx};
  ZSTD_CCtx* context = owner.get();
  if (context == nullptr) throw std::bad_alloc();
  ZSTD_CCtx_reset(context, ZSTD_reset_session_only);
  ZSTD_CCtx_setParameter(context, ZSTD_c_compressionLevel, effort.level);
  ZSTD_CCtx_setParameter(context, ZSTD_c_minMatch, effort.shortest_match);
  ZSTD_CCtx_setParameter(context, ZSTD_c_hashLog, effort.table_bits);
  ZSTD_CCtx_setParameter(context, ZSTD_c_literalCompressionMode, 1);  // at levels below 0 too
  ZSTD_CCtx_setParameter(context, ZSTD_c_checksumFlag, 1);
  ZSTD_CCtx_setPledgedSrcSize(context, text.size());

  const std::size_t room = ZSTD_compressBound(text.size()) + 64;
  ZSTD_outBuffer to{out.room(room), room, 0};
  // The first lines decode without the rest, so a reader's serial stage finds a record cheaply.
  constexpr std::size_t kFirstLines = 2048;
  ZSTD_inBuffer first_lines{text.data(), std::min(text.size(), kFirstLines), 0};
  ZSTD_inBuffer rest{text.data(), text.size(), first_lines.size};
  if (ZSTD_compressStream2(context, &to, &first_lines, ZSTD_e_flush) != 0 ||
      ZSTD_compressStream2(context, &to, &rest, ZSTD_e_end) != 0) {
    throw Error("zstd compression failed");
  }
  out.commit(out.data() + out.size() + to.pos);
}

Packer packer_with(Effort effort) {
  return [effort](std::string_view text, Bytes& out) { pack_frame(text, effort, out); };
}

// The least effort that packs the sample about as well as the default does.
Packer packer_for(std::string_view sample) {
  constexpr double kAboutAsSmall = 1.03;
  const auto share = [&](Effort effort) { return packed_share(packer_with(effort), sample); };
  const double enough = kAboutAsSmall * share(kDefault);
  if (const double usual = share(kEntropyOnly); usual <= enough) {
    return guarded(packer_with(kEntropyOnly), usual, packer_with(kLongRepeats));
  }
  return packer_with(share(kSomeRepeats) <= enough   ? kSomeRepeats
                     : share(kLongRepeats) <= enough ? kLongRepeats
                                                     : kDefault);
}

}  // namespace

constexpr Codec kZstd = {
    .name = "zstd",
    .extension = ".zst",
    .is_start = is_start,
    .make_decoder = []() -> std::unique_ptr<Decoder> { return std::make_unique<ZstdDecoder>(); },
    .make_finder = [](const InputFile& file) -> std::unique_ptr<BlockFinder> {
      return std::make_unique<SeekTable>(file);
    },
    .block_text = kFrameText,
    .packer_for = packer_for,
    .mark = kMark,
    .trailer = seek_table,
};

}  // namespace bitdoku::io
