#include "listing.hpp"

#include <gtest/gtest.h>

#include "bytes/wide_vectors.hpp"
#include "core/error.hpp"

namespace bitdoku::test {

using namespace io;

void Listing::add(const Batch& batch) {
  format = batch.origin->format;
  framing = batch.origin->framing;
  field_names = batch.origin->field_names;
  stated_records = batch.origin->stated_records;
  ASSERT_EQ(batch.puzzles.size(), batch.size());
  ASSERT_EQ(batch.positions.size(), batch.size());
  for (std::size_t record = 0; record < batch.size(); ++record) {
    const ReadRecord read = record_of(batch, record);
    const auto without_cause = [](const std::string& cells) {
      return cells.starts_with('!') ? "!" : cells;
    };
    if (batch.kinds[record] == RecordKind::kGeneral)
      general.push_back(batch.general_record(record).puzzle);
    puzzles.push_back(without_cause(read.cells));
    causes.emplace_back(remark_on(batch.causes, record));
    raw.push_back(read.raw);
    lines.push_back(line_breaks + read.line);
    fields.push_back(read.fields);
    if (batch.stored_kinds.empty()) continue;
    stored.push_back(without_cause(read.stored));
    clues.push_back(read.clues);
  }
  skipped += batch.skipped;
  line_breaks += batch.line_breaks;
  bytes_in += batch.bytes_in;
}

Listing read_all(Source& source, std::size_t batch_records) {
  Listing listing;
  for (Batch batch; source.read(batch, batch_records); batch.clear()) {
    source.parse(batch);
    listing.add(batch);
  }
  return listing;
}

Listing read_text(const std::string& text, const ReadOptions& options) {
  Listing whole = read_all(*open_memory("text", text, reading_everything(options)));
  ReadOptions other = options;
  for (const std::size_t size : {1, 3, 1000}) {
    other.reads_stored = size != 3;
    forces_portable_loops = size == 1;
    const Listing small = read_all(*open_memory("text", text, other, size), size);
    EXPECT_EQ(small.puzzles, whole.puzzles) << size;
    EXPECT_EQ(small.causes, whole.causes) << size;
    EXPECT_EQ(small.raw, whole.raw) << size;
    EXPECT_EQ(small.lines, whole.lines) << size;
    EXPECT_EQ(small.skipped, whole.skipped) << size;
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
  return refusal_of(*open_memory("text", text, reading_everything(options)));
}

}  // namespace bitdoku::test
