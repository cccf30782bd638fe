#include "records/cut_guesser.hpp"

#include <utility>

#include "bytes/seekable_text.hpp"
#include "core/search.hpp"
#include "records/reader.hpp"

namespace bitdoku::io {

void CutGuesser::try_cut(Records& batch) const {
  reader_.fetch(batch);
  if (mark_records(batch)) return;
  batch.positions.clear();
  batch.line_breaks = 0;
}

void CutGuesser::settle(Records& batch) {
  batch.guessed_cut = nullptr;
  if (failure_) std::rethrow_exception(failure_);
  if (batch.ends_input) return;
  reader_.fetch(batch);
  if (!held_.empty() || batch.positions.empty() || !take_marked(batch)) cut_again(batch);
  offset_ += batch.text.size();
}

void CutGuesser::cut_again(Records& batch) {
  const bool at_end = batch.text_offset + batch.text.size() == reader_.file->size_within(kNoLimit);
  held_.append(batch.text.view());
  std::swap(held_, batch.text);
  held_.clear();
  batch.text_offset = offset_;
  batch.positions.clear();
  batch.line_breaks = 0;

  std::size_t length = 0;
  naming(reader_.name, [&] { length = reader_.cut(batch, at_end); });
  if (const std::string_view fault = reader_.fault(); !fault.empty()) {
    failure_ = std::make_exception_ptr(Error(std::string(fault)));
    if (length == 0) std::rethrow_exception(failure_);
  } else if (length == 0 && batch.text.size() > kLargestRecord) {
    refuse_long_record(reader_.name, offset_, line_of(*reader_.file, 0, offset_));
  }
  if (length == 0) return std::swap(held_, batch.text);
  held_.append(batch.text.view().substr(length));
  batch.text.truncate(length);
}

}  // namespace bitdoku::io
