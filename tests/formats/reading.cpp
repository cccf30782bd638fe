#include "reading.hpp"

#include <gtest/gtest.h>
#include <zlib.h>
#include <zstd.h>

#include <cmath>

#include "core/error.hpp"

namespace bitdoku::test {

void Reading::add(const Batch& batch) {
  format = batch.origin->format;
  framing = batch.origin->framing;
  field_names = batch.origin->field_names;
  stated_records = batch.origin->stated_records;
  ASSERT_EQ(batch.puzzles.size(), batch.size());
  ASSERT_EQ(batch.positions.size(), batch.size());
  for (std::size_t record = 0; record < batch.size(); ++record) {
    const RecordKind kind = batch.kinds[record];
    const SideRecord* other = kind == RecordKind::kSide ? &batch.side_record(record) : nullptr;
    if (other != nullptr) side.push_back(other->puzzle);
    puzzles.push_back(other != nullptr               ? other->notation.spell(other->puzzle.givens)
                      : kind == RecordKind::kClassic ? to_string(batch.puzzles[record])
                                                     : "!");
    causes.emplace_back(remark_on(batch.causes, record));
    raw.emplace_back(batch.raw(record));
    lines.push_back(1 + line_breaks + batch.positions[record].line);
    fields.emplace_back();
    for (const Field& field : batch.fields_of(record)) {
      fields.back().append(field.name).append("=").append(field.value).append(";");
    }
    if (batch.stored_kinds.empty()) continue;
    const StoredKind stored_kind = batch.stored_kinds[record];
    stored.push_back(stored_kind == StoredKind::kMissing     ? ""
                     : stored_kind == StoredKind::kMalformed ? "!"
                     : other != nullptr                      ? other->notation.spell(other->stored)
                                                             : to_string(batch.stored[record]));
    clues.push_back(batch.stated_clues[record]);
  }
  line_breaks += batch.line_breaks;
  bytes_in += batch.bytes_in;
}

ReadOptions everything(ReadOptions options) {
  options.reads_stored = options.keeps_fields = true;
  return options;
}

Reading read_all(Source& source, std::size_t batch_records) {
  Reading reading;
  for (Batch batch; source.read(batch, batch_records); batch.clear()) {
    source.parse(batch);
    reading.add(batch);
  }
  return reading;
}

Reading read_text(const std::string& text, const ReadOptions& options) {
  Reading whole = read_all(*open_memory("text", text, everything(options)));
  ReadOptions other = options;
  for (const std::size_t size : {1, 3, 1000}) {
    other.reads_stored = size != 3;
    const Reading small = read_all(*open_memory("text", text, other, size), size);
    EXPECT_EQ(small.puzzles, whole.puzzles) << size;
    EXPECT_EQ(small.causes, whole.causes) << size;
    EXPECT_EQ(small.raw, whole.raw) << size;
    EXPECT_EQ(small.lines, whole.lines) << size;
    EXPECT_EQ(small.line_breaks, whole.line_breaks) << size;
    EXPECT_EQ(small.bytes_in, text.size()) << size;
    if (!other.reads_stored) continue;
    EXPECT_EQ(small.stored, whole.stored) << size;
    EXPECT_EQ(small.clues, whole.clues) << size;
  }
  return whole;
}

std::string refusal_of(Source& source) {
  try {
    read_all(source);
  } catch (const Error& error) {
    return error.what();
  }
  return "";
}

std::string refusal_of(const std::string& text, const ReadOptions& options) {
  return refusal_of(*open_memory("text", text, everything(options)));
}

std::string join(const Strings& pieces, const std::string& separator) {
  std::string text;
  for (const std::string& piece : pieces) {
    if (&piece != pieces.data()) text += separator;
    text += piece;
  }
  return text;
}

std::string replaced(std::string text, const std::string& from, const std::string& to) {
  for (auto at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size())) {
    text.replace(at, from.size(), to);
  }
  return text;
}

Strings rows_of_grid(const std::string& grid, const std::string& between) {
  const auto side = static_cast<std::size_t>(std::sqrt(grid.size()));
  Strings rows(side);
  for (std::size_t cell = 0; cell < grid.size(); ++cell) {
    rows[cell / side] += (cell % side == 0 ? "" : between) + grid[cell];
  }
  return rows;
}

std::string to_utf16(const std::string& ascii, bool is_big_endian) {
  std::string wide(2 * ascii.size(), '\0');
  for (std::size_t at = 0; at < ascii.size(); ++at)
    wide[2 * at + (is_big_endian ? 1 : 0)] = ascii[at];
  return wide;
}

std::string gzip(const std::string& text) {
  z_stream stream{};
  EXPECT_EQ(deflateInit2(&stream, 1, Z_DEFLATED, 16 + MAX_WBITS, 8, Z_DEFAULT_STRATEGY), Z_OK);
  std::string packed(deflateBound(&stream, text.size()), '\0');
  stream.next_in = reinterpret_cast<Bytef*>(const_cast<char*>(text.data()));
  stream.avail_in = text.size();
  stream.next_out = reinterpret_cast<Bytef*>(packed.data());
  stream.avail_out = packed.size();
  EXPECT_EQ(deflate(&stream, Z_FINISH), Z_STREAM_END);
  packed.resize(stream.total_out);
  deflateEnd(&stream);
  return packed;
}

std::string zstd(const std::string& text) {
  std::string packed(ZSTD_compressBound(text.size()), '\0');
  packed.resize(ZSTD_compress(packed.data(), packed.size(), text.data(), text.size(), 1));
  return packed;
}

}  // namespace bitdoku::test
