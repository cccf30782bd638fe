// Files, pipes, compression, shards and limits.
#include <gtest/gtest.h>
#include <unistd.h>

#include <array>

#include "core/error.hpp"
#include "listing.hpp"
#include "records/reader.hpp"
#include "support/files.hpp"
#include "support/puzzles.hpp"

namespace bitdoku::test {
namespace {

using namespace io;

std::string repeated(const std::string& text, std::size_t count) {
  return join(Strings(count, text), "");
}

// A read that waited for more than the test has written would never return.
class Pipe {
 public:
  explicit Pipe(const ReadOptions& options = {}) {
    EXPECT_EQ(::pipe(ends_.data()), 0);
    source_ = open_inputs({"/dev/fd/" + std::to_string(ends_[0])}, options);
  }
  Pipe(const Pipe&) = delete;
  Pipe& operator=(const Pipe&) = delete;
  ~Pipe() {
    for (const int end : ends_) ::close(end);
  }

  void write(const std::string& text) {
    EXPECT_EQ(::write(ends_[1], text.data(), text.size()), std::ssize(text));
  }

  // The records of the one batch that comes after this text.
  Strings answer_to(const std::string& text) {
    write(text);
    Batch batch;
    EXPECT_TRUE(source_->read(batch, 1000));
    source_->parse(batch);
    Listing listing;
    listing.add(batch);
    return listing.puzzles;
  }

  Source& source() { return *source_; }

 private:
  std::array<int, 2> ends_{};
  std::unique_ptr<Source> source_;
};

TEST(Pipe, AnswersEachRecordAtOnce) {
  const std::string grid = join(rows_of_grid(kUniquePuzzle), "\n") + "\n";
  const std::string row = kUniquePuzzle + "," + kUniqueSolution + "\n";
  for (const auto& [head, record] : std::vector<std::array<std::string, 2>>{{"", kLine},
                                                                            {"# list\n", kLine},
                                                                            {"", row},
                                                                            {"a,b\n", row},
                                                                            {"", grid},
                                                                            {"", "1\n" + grid}}) {
    Pipe pipe;
    EXPECT_EQ(pipe.answer_to(head + record), Strings{kUniquePuzzle});
    EXPECT_EQ(pipe.answer_to(record), Strings{kUniquePuzzle});
  }
  EXPECT_EQ(Pipe().answer_to(kLine.substr(1)), Strings{"!"});
  EXPECT_EQ(Pipe().answer_to(gzip(kLine)), Strings{kUniquePuzzle});
}

TEST(Pipe, FillsTheBatchWithWhatIsReady) {
  Pipe pipe;
  EXPECT_EQ(pipe.answer_to(repeated(kLine, 40)).size(), 40);
  EXPECT_EQ(pipe.answer_to(repeated(kLine, 500) + "12").size(), 500);
}

TEST(Pipe, LooksNoFurtherThanTheFirstRecordEvenIfMoreIsThere) {
  const std::string pairs = repeated(kLine + kUniqueSolution + "\n", 3);
  EXPECT_EQ(Pipe().answer_to(pairs).size(), 6);
  EXPECT_EQ(Pipe({.format = "pairs"}).answer_to(pairs).size(), 3);
  EXPECT_EQ(Pipe().answer_to("abc," + kUniqueSolution + "\n" + kUniquePuzzle + ",\n"),
            (Strings{"!", kUniquePuzzle}));
}

TEST(Pipe, FindsTheSolutionsThoughTheFirstIsLost) {
  const std::string row = kUniquePuzzle + "," + kUniqueSolution + "\n";
  Pipe pipe({.reads_stored = true});
  pipe.write("question,prediction\n" + kUniquePuzzle + ",sorry\n" + repeated(row, 110));
  Batch batch;
  ASSERT_TRUE(pipe.source().read(batch, 1000));
  pipe.source().parse(batch);
  EXPECT_EQ(batch.stored_kinds.at(0), StoredKind::kMalformed);
  EXPECT_EQ(batch.stored_kinds.at(1), StoredKind::kGrid);
}

TEST(Pipe, AShortRowShiftsNoGridThatTouchesIt) {
  const std::string grid = join(rows_of_grid(kUniquePuzzle), "\n") + "\n";
  for (const std::string& damaged :
       {grid.substr(1), std::string(grid).erase(2, 7), std::string(grid).erase(32, 7)}) {
    EXPECT_EQ(Pipe().answer_to(join({grid, damaged, grid}, "")),
              (Strings{kUniquePuzzle, "!", kUniquePuzzle}));
    EXPECT_EQ(Pipe().answer_to(join({damaged, grid, grid}, "")),
              (Strings{"!", kUniquePuzzle, kUniquePuzzle}));
  }
}

TEST(Pipe, AShortRowOfTheFirstGridIsNoTitle) {
  const Strings sound = rows_of_grid(replaced(kUniquePuzzle, ".", "0"), " ");
  for (const auto& [row, length] : {std::pair(0, 15), std::pair(6, 1)}) {
    Strings rows = sound;
    rows[row].resize(length);
    const std::string text =
        join({join(rows, "\n"), join(sound, "\n"), join(sound, "\n"), ""}, "\n");
    EXPECT_EQ(Pipe().answer_to(text), (Strings{"!", kUniquePuzzle, kUniquePuzzle}));
  }
}

TEST(Inputs, AreReadInTurnEachInItsOwnFormat) {
  const ScratchFolder folder;
  const Strings inputs = {folder.write("a.csv", "id,puzzle\n1," + kLine), folder.write("b", ""),
                          kMultiplePuzzle, folder.write("c.gz", gzip(kLine))};
  const auto source = open_inputs(inputs, {});
  const Listing listing = read_all(*source);
  EXPECT_EQ(listing.puzzles, (Strings{kUniquePuzzle, kMultiplePuzzle, kUniquePuzzle}));
  EXPECT_EQ(listing.bytes_in, source->total_bytes());
  EXPECT_THROW(open_inputs({inputs[0], folder.path("missing")}, {}), Error);
}

TEST(Inputs, BatchesHaveAboutTheRecordsAskedFor) {
  const ScratchFolder folder;
  const std::string text = repeated("an id of some length," + kLine, 1000);
  for (const std::string& bytes : {text, gzip(text)}) {
    const auto source = open_inputs({folder.write("rows", bytes)}, {});
    Batch batch;
    for (int round = 0; round < 3; ++round) {
      batch.clear();
      ASSERT_TRUE(source->read(batch, 100));
      source->parse(batch);
    }
    EXPECT_NEAR(batch.size(), 100, 2);
  }
}

TEST(Inputs, AFileThatShrinksIsAnError) {
  const ScratchFolder folder;
  const std::string path = folder.write("list", repeated(kLine, 1000));
  const auto source = open_inputs({path}, {});
  Batch batch;
  ASSERT_TRUE(source->read(batch, 500));
  ASSERT_EQ(::truncate(path.c_str(), 100), 0);
  EXPECT_THROW(source->parse(batch), Error);
  EXPECT_HAS(refusal_of(*source), path + ": the file shrank");
}

TEST(Utf16, BecomesUtf8) {
  const std::string note("\xe9\0\x3d\xd8\x00\xde", 6);
  const std::string text =
      "\xff\xfe" + to_utf16("puzzle,note\n" + kUniquePuzzle + ",", false) + note;
  const Listing listing = read_text(text);
  EXPECT_EQ(listing.fields, Strings{"note=\xc3\xa9\xf0\x9f\x98\x80;"});
  EXPECT_EQ(listing.framing.encoding, Encoding::kUtf16LittleEndian);
  EXPECT_HAS(refusal_of(text + "x"), "truncated");
}

TEST(Limits, ALongRecordIsRefusedAndOneBelowTheLimitIsRead) {
  const ScratchFolder folder;
  const std::string huge(kLargestRecord + 1, '1');
  const std::string after_survey = repeated(kLine, 500) + huge;
  EXPECT_HAS(refusal_of("#\n" + huge + huge),
             "text:2: the record at byte 2 is longer than the limit of 16 MiB");
  EXPECT_HAS(refusal_of(after_survey), "the record at byte 41000");
  EXPECT_HAS(refusal_of(*open_inputs({folder.write("long", after_survey)}, {})),
             "long:501: the record");
  const std::string wide = repeated(kLine, 500) + std::string(1 << 20, 'x') + "\n" + kLine;
  EXPECT_EQ(read_all(*open_inputs({folder.write("wide", wide)}, {}), 100).puzzles.size(), 502);
}

TEST(Shards, HoldEveryRecordOnceAndAddUpToTheLines) {
  const ScratchFolder folder;
  const std::string row = "1," + kUniquePuzzle + ",note\r\n";
  const std::string long_row = "2," + kMultiplePuzzle + ",\"a\r\n" + kLine + "b\"\r\n";
  for (const std::string& text :
       {"\xef\xbb\xbf"
        "3\r\n" +
            repeated(kUniquePuzzle + "\r\n# c\r\n\r\nbad\r", 4) + kMultiplePuzzle,
        "title\r\nid,puzzle,note\r\n" + repeated(row, 120) +
            repeated(long_row + "3,bad,\"\n" + row, 9),
        repeated("{\"puzzle\": \"" + kUniquePuzzle + "\"}\n", 5), std::string()}) {
    const std::string path = folder.write("file", text);
    const Listing whole = read_text(text);
    for (const std::uint64_t count : {1, 2, 7, 100}) {
      Listing joined;
      for (std::uint64_t index = 1; index <= count; ++index) {
        const auto source = open_inputs({path}, {.shard = Shard{index, count}});
        for (Batch batch; source->read(batch, 2); batch.clear()) {
          source->parse(batch);
          joined.add(batch);
        }
      }
      EXPECT_EQ(joined.raw, whole.raw) << count;
      EXPECT_EQ(joined.puzzles, whole.puzzles) << count;
      EXPECT_EQ(joined.lines, whole.lines) << count;
      EXPECT_EQ(joined.line_breaks, whole.line_breaks) << count;
      EXPECT_EQ(joined.bytes_in, text.size()) << count;
    }
  }
}

TEST(Shards, RefuseWhatCannotBeCut) {
  const ScratchFolder folder;
  const ReadOptions options{.shard = Shard{2, 3}};
  const auto refusal = [&](const std::string& bytes) {
    return refusal_of(*open_inputs({folder.write("file", bytes)}, options));
  };
  EXPECT_HAS(refusal(gzip(kLine)), "compressed");
  EXPECT_HAS(refusal(to_utf16(kLine, false)), "UTF-16");
  EXPECT_HAS(refusal(join(rows_of_grid(kUniquePuzzle), "\n")), "this grid input");
  EXPECT_HAS(refusal("[\"" + kUniquePuzzle + "\"]"), "this json input");
  EXPECT_HAS(refusal("puzzle,note\n" + kUniquePuzzle + ",\"a\nb\"\n"), "quoted line breaks");
  Pipe pipe(options);
  pipe.write(kLine);
  EXPECT_HAS(refusal_of(pipe.source()), "not a regular file");
}

}  // namespace
}  // namespace bitdoku::test
