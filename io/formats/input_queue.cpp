#include "formats/input_queue.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "core/error.hpp"
#include "formats/members.hpp"

namespace bitdoku::io {
namespace {

constexpr std::size_t kDeepestNesting = 3;
constexpr std::uint64_t kEmptyZipSize = 22;  // which libarchive knows only as a stream

// The archive's current member.
class MemberStream : public InputStream {
 public:
  explicit MemberStream(Archive& archive) : archive_(archive) {}

  std::size_t read(char* out, std::size_t most) override { return archive_.read(out, most); }
  bool is_ready(int /*milliseconds*/) override { return true; }

 private:
  Archive& archive_;
};

}  // namespace

std::unique_ptr<Input> InputQueue::next() {
  while (true) {
    if (archives_.empty()) {
      const bool is_over = next_ == inputs_.size();
      if (next_ > 0 && (is_over || inputs_[next_].index != inputs_[next_ - 1].index)) {
        check_for_puzzles();
      }
      if (is_over) return nullptr;
    }
    if (auto input = archives_.empty() ? open_queued(inputs_[next_]) : open_member()) {
      has_puzzles_ = true;
      return input;
    }
  }
}

std::unique_ptr<Input> InputQueue::open_queued(QueuedInput& queued) {
  if (next_ > 0) bytes_before_ += inputs_[next_ - 1].size.value_or(bytes_read_);
  bytes_read_ = 0;
  if (next_ == 0 || inputs_[next_ - 1].index != queued.index) {
    has_puzzles_ = false;
    first_refusal_.clear();
  }
  ++next_;
  if (!queued.reason_to_skip.empty()) {
    skip(queued.name, queued.reason_to_skip);
    return nullptr;
  }
  InputBytes bytes{.name = queued.name, .is_member = !queued.folder.empty()};
  naming(queued.name, [&] {
    if (!queued.path.empty()) bytes.file = std::make_shared<InputFile>(queued.path);
    bytes.can_look_ahead = !bytes.file || bytes.file->size();
    bytes.stream = decode_stream(
        bytes.file ? stream_of_file(bytes.file, bytes_read_)
                   : stream_of_memory(std::move(queued.bytes), queued.read_size, bytes_read_));
  });
  return open(std::move(bytes));
}

std::unique_ptr<Input> InputQueue::open_member() {
  const OpenArchive& archive = archives_.back();
  std::optional<Archive::Member> member;
  naming(archive.name, [&] { member = archive.members->next(); });
  if (!member) {
    archives_.pop_back();
    return nullptr;
  }
  if (archive.container.ends_with("zip") && is_part_of_document(member->name)) {
    throw Error(archive.name +
                ": this is an Excel workbook or another office document: save the sheet as CSV");
  }
  if (member->name.starts_with("./")) member->name.erase(0, 2);
  InputBytes bytes{.name = archive.name + "/" + member->name, .is_member = true};
  const std::string_view reason = member->is_file ? reason_to_skip(member->name) : kNotAFile;
  if (!reason.empty()) {
    skip(bytes.name, reason);
    return nullptr;
  }
  naming(bytes.name, [&] {
    bytes.stream =
        decode_stream(std::make_unique<MemberStream>(*archive.members), archive.container);
  });
  return open(std::move(bytes));
}

std::unique_ptr<Input> InputQueue::open(InputBytes bytes) {
  const bool is_member = bytes.is_member;
  const std::string name = bytes.name;
  if (const std::optional<Packing> packing = bytes.stream.archive) {
    naming(name, [&] {
      if (archives_.size() == kDeepestNesting) throw Error("archives are nested too deeply here");
      const bool is_zip_file =
          bytes.stream.container == "zip" && bytes.file && bytes.file->size() > kEmptyZipSize;
      archives_.push_back({name, bytes.stream.container,
                           is_zip_file ? open_zip_file(bytes.file, bytes_read_)
                                       : open_archive(*packing, std::move(bytes.stream.text))});
    });
    return nullptr;
  }
  std::unique_ptr<Input> input;
  naming(name, [&] {
    try {
      input = std::make_unique<Input>(std::move(bytes), inputs_[next_ - 1].index, options_);
    } catch (const NoPuzzles& refusal) {
      if (!is_member) throw;
      if (first_refusal_.empty()) first_refusal_ = fmt::format(" ({}: {})", name, refusal.what());
    }
  });
  if (input && !(is_member && input->is_empty())) return input;
  skip(name, input ? "it is empty" : "it holds no puzzles");
  return nullptr;
}

void InputQueue::skip(const std::string& name, std::string_view reason) {
  if (options_.on_skipped_member) options_.on_skipped_member(name, reason);
}

void InputQueue::check_for_puzzles() const {
  if (has_puzzles_) return;
  const QueuedInput& last = inputs_[next_ - 1];
  throw Error(fmt::format("{}: nothing in it holds puzzles{}",
                          last.folder.empty() ? last.name : last.folder, first_refusal_));
}

std::uint64_t InputQueue::bytes_read(const Input& current) const {
  // A zip's directory is read twice.
  const std::uint64_t most = inputs_[next_ - 1].size.value_or(bytes_read_);
  return bytes_before_ + current.bytes_passed().value_or(std::min(bytes_read_, most));
}

std::optional<std::uint64_t> InputQueue::total_bytes() const {
  std::uint64_t total = 0;
  for (const QueuedInput& input : inputs_) {
    if (!input.size) return std::nullopt;
    total += *input.size;
  }
  return total;
}

}  // namespace bitdoku::io
