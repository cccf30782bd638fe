// What a format provides: a sniff function that turns the head of an input into a Layout, and a
// Reader that is built from that Layout alone. formats/table.cpp lists them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "cells/spelling.hpp"
#include "core/error.hpp"
#include "core/origin.hpp"
#include "core/records.hpp"
#include "records/cut_guesser.hpp"

namespace bitdoku::io {

class SeekableText;
struct TextSample;

// A longer record ends the run. The largest real ones, 64x64 grids with solutions, have 50 KiB.
inline constexpr std::size_t kLargestRecord = std::size_t{16} << 20;

// A text format shows itself in the lines that start within this many bytes, or not at all.
inline constexpr std::size_t kLongestSample = std::size_t{8} << 20;

// Thrown by a sniff function whose answer depends on text that has not come yet.
struct NeedsMore {};

// Nothing in the input looks like a puzzle, as in the README of an archive.
struct NoPuzzles : Error {
  using Error::Error;
};

// The start of an input: decoded, and after any byte order mark.
struct Head {
  std::string_view text;
  bool at_end = false;
  bool can_look_ahead = false;  // unlike a pipe, whose first record must be answered at once
  std::string name;
  mutable std::shared_ptr<const TextSample> sample;  // made once for all the text formats

  void need_more_unless(bool is_enough) const {
    if (!is_enough && !at_end) throw NeedsMore{};
  }

  // The text from its first mark on, which may show a syntax. Empty if that mark is damage in the
  // place of a puzzle's first cell.
  std::string_view opening() const;

  // The first line end. Asks for more if an LF may yet follow a CR.
  std::string line_end() const;
};

// All that detection decided. A format adds what is its own.
struct Layout : InputTraits {
  Spelling spelling;
  std::size_t body = 0;  // the offset of what follows the titles, a count line and the header

  // As the options would name them.
  std::string puzzle_field;
  std::string clues_field;
  std::string stated_format;  // for --from, where `format` would not do
};

using LayoutPtr = std::shared_ptr<const Layout>;

// One input in one format. It is the Origin of that input's batches, which keep it alive.
class Reader : public Origin {
 public:
  Reader(LayoutPtr layout, ReadOptions options);

  const Layout& layout() const { return *decided_; }

  // Serial. `batch.text` holds the bytes that no earlier call took, as UTF-8 or Windows-1252.
  // Returns the length of a prefix that holds only whole records and what lies between them, as
  // long as it can be; with `at_end`, all of it. The rest comes again, with more behind it. May
  // fill `batch.positions` for parse(). Throws Error if the input cannot be read on.
  virtual std::size_t cut(Records& batch, bool at_end);  // after the last whole line

  // Why the input cannot be read on after the latest cut(), whose records are still delivered.
  virtual std::string_view fault() const { return {}; }

  // Parallel. Fills the batch's records, through a RecordBuilder, and `batch.line_breaks`.
  virtual void parse(Records& batch) const = 0;

  // Whether parse() needs no cut() before it, given text that starts at a line which
  // starts_record(). Such a file is read by the parallel stage, and can be sharded.
  virtual bool cuts_without_state() const { return false; }

  // Whether no record spans the start of this line, whatever came before it.
  virtual bool starts_record(std::string_view /*line*/) const { return true; }

  // Parallel. Reads the batch's Records::unread_bytes.
  void fetch(Records& batch) const;

  void close() const override { file.reset(); }

  // Where the batches' unread bytes are. It stays open as long as one of them needs it.
  mutable std::shared_ptr<SeekableText> file;
  std::unique_ptr<CutGuesser> guesser;  // if cut() has state, and yet its work can be shared
  std::string container = "plain";
  std::string shard_obstacle;  // why the input cannot be cut, if it cannot

 protected:
  // Where Layout::body is in the batch's text, or 0 if it lies before.
  std::size_t body_in(const Records& batch) const;

  const ReadOptions options_;

 private:
  LayoutPtr decided_;
};

// The reader of a format whose sniff function gives an `OwnLayout`.
template <class OwnLayout>
class ReaderOf : public Reader {
 public:
  using Reader::Reader;

 protected:
  const OwnLayout& layout_ = static_cast<const OwnLayout&>(layout());
};

// Runs the action, and sees to it that an Error names the input.
void naming(const std::string& name, const std::function<void()>& action);

// The line of `offset`, counting from `begin`. Counting lines as they pass would slow the serial
// stage, so the text is read again for it.
std::uint64_t line_of(SeekableText& text, std::uint64_t begin, std::uint64_t offset);

[[noreturn]] void refuse_long_record(const std::string& name, std::uint64_t offset,
                                     std::optional<std::uint64_t> line);

// The bytes before shard `index` + 1 of `count`, were records of no account.
std::uint64_t shard_end(std::uint64_t size, std::uint64_t index, std::uint64_t count);

}  // namespace bitdoku::io
