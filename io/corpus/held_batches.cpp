#include "corpus/held_batches.hpp"

#include "formats/reader.hpp"

namespace bitdoku {
namespace {

struct Header {
  std::uint64_t input;
  std::uint64_t ends_input;
  std::uint64_t text_offset;
  std::uint64_t text_size;
  Numbering numbering;
};

// A reader keeps its file open, and a corpus can have more files than a process may open.
void close_file_of(const Origin& origin) {
  if (const auto* reader = dynamic_cast<const Reader*>(&origin)) {
    const_cast<Reader*>(reader)->file.reset();
  }
}

}  // namespace

void HeldBatches::push(const Batch& batch, const RawVector<Position>& cuts) {
  origins_.emplace(batch.origin->index, batch.origin);
  if (batch.ends_input) close_file_of(*batch.origin);
  file_.write(Header{batch.origin->index,
                     batch.ends_input,
                     batch.text_offset,
                     batch.text.size(),
                     {batch.first_line, batch.first_record, batch.first_ordinal}});
  file_.write_bytes(batch.text.view());
  file_.write_list(cuts);
  file_.write_list(batch.statuses);
}

bool HeldBatches::pop(Batch& batch, Numbering& numbering) {
  Header header;
  if (!file_.read(header)) return false;
  batch.origin = origins_.at(header.input);
  batch.ends_input = header.ends_input != 0;
  batch.text_offset = header.text_offset;
  numbering = header.numbering;
  file_.read_bytes(header.text_size, batch.text);
  file_.read_list(batch.positions);
  file_.read_list(batch.statuses);
  return true;
}

}  // namespace bitdoku
