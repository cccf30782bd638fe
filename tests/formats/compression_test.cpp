// gzip and zstd: other programs' streams, and our own files of blocks.
#include <gtest/gtest.h>
#include <zlib.h>
#include <zstd.h>

#include "bytes/output_set.hpp"
#include "core/random.hpp"
#include "listing.hpp"
#include "support/files.hpp"
#include "support/puzzles.hpp"

namespace bitdoku::test {
namespace {

using namespace std::string_literals;

// Each differs from the others, and from those beside it in length.
std::string numbered_rows(int count, const std::string& line_end = "\n") {
  std::string text = "id,puzzle,note" + line_end;
  for (int row = 0; row < count; ++row) {
    text +=
        std::to_string(row) + "," + kUniquePuzzle + "," + std::string(row % 500, 'x') + line_end;
  }
  return text;
}

TEST(Compression, ReadsConcatenatedMembers) {
  for (const auto pack : {gzip, zstd}) {
    EXPECT_EQ(read_text(pack(kLine + "....") + pack("") + pack(kLine.substr(4))).puzzles,
              Strings(2, kUniquePuzzle));
    const std::string large = pack(join(Strings(5000, kLine), ""));
    EXPECT_EQ(read_all(*open_memory("large", large, {})).puzzles.size(), 5000);
  }
}

TEST(Compression, TruncationAndCorruptionAreErrors) {
  for (const auto pack : {gzip, zstd}) {
    const std::string packed = pack(kLine + kMultiplePuzzle);
    for (std::size_t size = 4; size < packed.size(); ++size) {
      EXPECT_HAS(refusal_of(packed.substr(0, size)), "truncated") << size;
    }
    EXPECT_HAS(refusal_of(packed + "and more"), "corrupt");
  }
}

TEST(Compression, AGzipHeaderMayHaveEveryFieldAndComeInPieces) {
  std::string header = "\x1f\x8b\x08\x1e\0\0\0\0\0\3\x0a\0XY\6\0extra!puzzles.txt\0a comment\0"s;
  const auto crc = crc32(0, reinterpret_cast<const Bytef*>(header.data()), header.size());
  header += {static_cast<char>(crc), static_cast<char>(crc >> 8)};
  const std::string member = header + gzip(kLine).substr(10);
  for (std::size_t piece = 1; piece < member.size(); ++piece) {
    const auto source = open_memory("text", member + member + "\0\0\0"s, {}, piece);
    EXPECT_EQ(read_all(*source).puzzles, Strings(2, kUniquePuzzle)) << piece;
  }
}

class Blocks : public testing::TestWithParam<std::string> {
 protected:
  bool is_gzip() const { return GetParam() == "gz"; }

  std::string packed(const std::string& text) const {
    const std::string path = folder.path("packed." + GetParam());
    OutputSet outputs;
    outputs.open(path).write(text);
    outputs.publish();
    return read_file(path);
  }

  Listing read_in_shards(const std::string& bytes, std::uint64_t count, std::size_t records) const {
    const std::string path = folder.write("file", bytes);
    Listing joined;
    for (std::uint64_t index = 1; index <= count; ++index) {
      const auto source = open_inputs({path}, {.shard = Shard{index, count}});
      for (Batch batch; source->read(batch, records); batch.clear()) {
        source->parse(batch);
        joined.add(batch);
      }
    }
    return joined;
  }

  std::string refusal_of_file(const std::string& bytes, const ReadOptions& options = {}) const {
    return refusal_of(*open_inputs({folder.write("file", bytes)}, options));
  }

  // By zlib, which did not write it, or by zstd's plainest call.
  std::string unpacked(const std::string& bytes, std::size_t most) const {
    std::string text(most, '\0');
    if (is_gzip()) {
      gzFile file = gzopen(folder.write("other", bytes).c_str(), "rb");
      text.resize(gzread(file, text.data(), text.size()));
      EXPECT_EQ(gzclose(file), Z_OK);
    } else {
      text.resize(ZSTD_decompress(text.data(), most, bytes.data(), bytes.size()));
    }
    return text;
  }

  std::size_t block_size_at(const std::string& bytes, std::size_t at) const {
    if (!is_gzip()) return ZSTD_findFrameCompressedSize(&bytes[at], bytes.size() - at);
    return 1 + static_cast<std::uint8_t>(bytes[at + 16]) +
           256 * static_cast<std::uint8_t>(bytes[at + 17]);
  }

  ScratchFolder folder;
};

INSTANTIATE_TEST_SUITE_P(, Blocks, testing::Values("gz", "zst"),
                         [](const auto& info) { return info.param; });

TEST_P(Blocks, AreAnOrdinaryFileToOtherDecoders) {
  Random random(1);
  std::string noise(200000, '\0');
  for (char& byte : noise) byte = static_cast<char>(random.next());
  for (const std::string& text : {""s, kLine, numbered_rows(900), noise, std::string(0xff00, '1'),
                                  std::string(256 << 10, '1')}) {
    EXPECT_TRUE(unpacked(packed(text), text.size() + 1) == text) << text.size();
  }
}

TEST_P(Blocks, StaySmallWhenDigitsGiveWayToRepeats) {
  Random random(1);
  std::string digits(128 << 10, '\0');
  for (char& digit : digits) digit = static_cast<char>('1' + random.below(9));
  const std::size_t alone = packed(digits).size();
  EXPECT_LT(alone, digits.size() * (GetParam() == std::string("gz") ? 0.48 : 0.45));
  EXPECT_LT(packed(digits + join(Strings(5000, kLine), "")).size(), alone + 20000);
}

TEST_P(Blocks, AreLeftForTheParallelStageToDecode) {
  const auto source = open_inputs({folder.write("file", packed(numbered_rows(900)))}, {});
  Batch batch;
  ASSERT_TRUE(source->read(batch, 2000));
  EXPECT_TRUE(batch.text.empty());
  EXPECT_GT(batch.unread_bytes, 0);
}

TEST_P(Blocks, GiveEveryRecordOnceInAnyShardsAndBatches) {
  const std::string long_title = "\xef\xbb\xbf" + join(Strings(1500, std::string(99, '#')), "\n");
  for (const std::string& text :
       {numbered_rows(1500, "\r\n"), long_title + "\n" + numbered_rows(700), kLine, ""s}) {
    const Listing whole = read_all(*open_memory("text", text, {}));
    const std::size_t half = text.size() / 2;
    for (const std::string& bytes :
         {packed(text), packed(text.substr(0, half)) + packed(text.substr(half))}) {
      for (const auto& [count, records] : {std::pair(1, 70), {1, 600}, {3, 5000}, {23, 200}}) {
        const Listing joined = read_in_shards(bytes, count, records);
        EXPECT_TRUE(joined.raw == whole.raw) << count << " " << text.size();
        EXPECT_EQ(joined.line_breaks, whole.line_breaks);
        EXPECT_EQ(joined.bytes_in, bytes.size());
      }
    }
  }
}

TEST_P(Blocks, MayHaveAnotherProgramsDataBetweenThem) {
  const std::string ours = packed(join(Strings(3000, kLine), ""));
  const std::string bytes = ours + (is_gzip() ? gzip : zstd)(kLine) + ours;
  EXPECT_EQ(read_in_shards(bytes, 1, 1000).puzzles.size(), 6001);
  EXPECT_HAS(refusal_of_file(bytes, {.shard = Shard{1, 2}}), "--shard cannot cut");
}

TEST_P(Blocks, CutBetweenTwoOfThemAreTruncated) {
  const std::string bytes = packed(numbered_rows(1200));
  std::size_t size = block_size_at(bytes, 0);
  if (!is_gzip()) size += block_size_at(bytes, size);  // the mark is written with the first
  for (; size < bytes.size(); size += block_size_at(bytes, size)) {
    EXPECT_HAS(refusal_of_file(bytes.substr(0, size)), "truncated") << size;
    EXPECT_HAS(refusal_of(bytes.substr(0, size)), "truncated") << size;
    EXPECT_NE(refusal_of_file(bytes.substr(0, size), {.shard = Shard{2, 2}}), "") << size;
  }
}

TEST_P(Blocks, WithAChangedByteAreRefusedOrReadRightly) {
  const std::string text = numbered_rows(850);
  const Strings rows = read_all(*open_memory("text", text, {})).raw;
  const std::string bytes = packed(text);
  // The sizes that places in the text are worked out from, and a little of the data.
  const std::size_t first = is_gzip() ? block_size_at(bytes, 0) - 12 : bytes.size() - 45;
  for (std::size_t at = first; at < first + 36; ++at) {
    std::string changed = bytes;
    changed[at] ^= 1;
    if (!refusal_of_file(changed).empty()) continue;
    EXPECT_TRUE(read_in_shards(changed, 1, 1000).raw == rows) << at;
  }
}

}  // namespace
}  // namespace bitdoku::test
