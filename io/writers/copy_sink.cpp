#include "writers/copy_sink.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "bytes/text_encoding.hpp"
#include "core/error.hpp"

namespace bitdoku::io {
namespace {

// A header, without what does not change its meaning.
std::string essence_of(std::string prefix) {
  if (prefix.starts_with("\xef\xbb\xbf")) prefix.erase(0, 3);
  std::erase_if(prefix, [](char byte) { return byte == '\r' || byte == '\n'; });
  return prefix;
}

// Why the records of `other` would not read the same in a file like `model`; empty if they would.
std::string difference_of(const Origin& other, const Origin& model) {
  if (other.format != model.format) {
    return fmt::format("its format ({}, not {})", other.format, model.format);
  }
  if (other.framing.encoding != model.framing.encoding) return "its encoding";
  if (essence_of(other.framing.prefix) != essence_of(model.framing.prefix)) return "its header";
  if (other.arrangement != model.arrangement) {
    return fmt::format("its puzzles ({}; not {})", other.arrangement, model.arrangement);
  }
  const bool is_parted_alike = other.framing.separator.size() == model.framing.separator.size();
  return is_parted_alike ? "" : "what lies between its records";
}

}  // namespace

void RecordCopier::append(const Framing& framing, std::string_view raw, Bytes& out) {
  out.append(framing.separator);
  out.append(raw);
  if (!raw.ends_with('\n') && !raw.ends_with('\r')) out.append(framing.line_end);
}

void RecordCopier::admit(const Batch& batch) {
  if (batch.origin->is_columnar != output_.is_columnar() || batch.origin->format == "numpy") {
    throw Error(batch.origin->name +
                ": records are copied in their own format, so Parquet goes to a file named "
                "*.parquet, and nothing else does, and NumPy arrays go to *.npy or *.npz; `bitdoku "
                "solve --keep` converts");
  }
  if (!model_) {
    framing_ = batch.origin->framing;
    if (!has_header_) framing_.prefix.clear();
    if (batch.size() > 0) model_ = batch.origin;
  } else if (batch.size() > 0 && batch.origin != model_) {
    const std::string difference = difference_of(*batch.origin, *model_);
    if (difference.empty()) return;
    throw Error(fmt::format(
        "{}: differs from {} in {}, so their records cannot be copied into one file; run on each "
        "by itself, or convert both first with `bitdoku solve --keep --to jsonl`",
        batch.origin->name, model_->name, difference));
  }
}

void RecordCopier::write(std::string_view appended) {
  if (appended.empty()) return;
  if (!has_records_) {
    put(framing_.prefix);
    appended.remove_prefix(framing_.separator.size());
    has_records_ = true;
  }
  put(appended);
}

void RecordCopier::end() {
  if (!has_records_) put(framing_.prefix);
  put(framing_.suffix);
}

void RecordCopier::put(std::string_view text) {
  if (framing_.encoding == Encoding::kBytes) {
    output_.write(text);
  } else {
    output_.write(Transcoder("UTF-8", name_of(framing_.encoding)).convert(text));
  }
}

void CopySink::format(const Batch& batch, Bytes& out) const {
  for (std::size_t record = 0; record < batch.size(); ++record) {
    if (wants_(batch, record)) RecordCopier::append(batch.origin->framing, batch.raw(record), out);
  }
}

void CopySink::write(const Batch& batch, const Bytes& formatted) {
  copier_.admit(batch);
  copier_.write(formatted.view());
}

}  // namespace bitdoku::io
