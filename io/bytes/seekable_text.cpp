#include "bytes/seekable_text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstring>
#include <mutex>
#include <vector>

#include "bytes/codec.hpp"
#include "core/error.hpp"

namespace bitdoku::io {
namespace {

class PlainText : public SeekableText {
 public:
  PlainText(std::shared_ptr<const InputFile> file, std::size_t mark)
      : file_(std::move(file)), mark_(mark) {}

  void read_at(std::uint64_t offset, char* out, std::size_t count) override {
    file_->read_at(mark_ + offset, out, count);
  }

  std::uint64_t size_within(std::uint64_t /*limit*/) override { return *file_->size() - mark_; }

 private:
  std::shared_ptr<const InputFile> file_;
  std::size_t mark_;
};

// Blocks are looked up only as far as the text is asked for, so a large file is passed over once.
class BlockText : public SeekableText {
 public:
  BlockText(std::shared_ptr<const InputFile> file, const Codec& codec, std::size_t mark)
      : file_(std::move(file)), codec_(codec), finder_(codec.make_finder(*file_)), mark_(mark) {}

  void read_at(std::uint64_t offset, char* out, std::size_t count) override {
    Tools tools = take_tools();
    for (offset += mark_; count > 0;) {
      const auto [begin, end] = block_with(offset);
      const std::size_t unwanted = offset - begin.text;
      const std::size_t wanted = std::min<std::uint64_t>(count, end.text - offset);
      char* text = unwanted == 0 ? out : tools.scratch.room(unwanted + wanted);
      decode(*tools.decoder, begin, end, {text, unwanted + wanted}, tools.packed);
      if (unwanted != 0) std::memcpy(out, text + unwanted, wanted);
      offset += wanted;
      out += wanted;
      count -= wanted;
    }
    const std::scoped_lock lock(mutex_);
    spare_tools_.push_back(std::move(tools));
  }

  std::uint64_t size_within(std::uint64_t limit) override {
    const std::scoped_lock lock(mutex_);
    if (!look_past(mark_ + limit)) refuse();
    return joints_.back().text - mark_;
  }

  bool can_seek_to(std::uint64_t limit) override {
    const std::scoped_lock lock(mutex_);
    return look_past(mark_ + limit);
  }

  std::uint64_t block_start(std::uint64_t offset) override {
    const std::scoped_lock lock(mutex_);
    look_past(mark_ + offset);
    return without_mark(joint_before(mark_ + offset)->text);
  }

  std::uint64_t offset_in_text(std::uint64_t offset_in_file) override {
    const std::scoped_lock lock(mutex_);
    while (joints_.back().file < offset_in_file) {
      if (!find_block()) refuse();
    }
    return without_mark(std::ranges::lower_bound(joints_, offset_in_file, {}, &Joint::file)->text);
  }

  std::uint64_t offset_in_file(std::uint64_t offset) override {
    const std::scoped_lock lock(mutex_);
    return joint_before(mark_ + offset)->file;
  }

  void skip_to(std::uint64_t offset_in_file, std::uint64_t counted) override {
    const std::scoped_lock lock(mutex_);
    if (!look_past(mark_ + counted)) refuse();
    if (joints_.back().file >= offset_in_file) return;
    const std::optional<std::uint64_t> block = finder_->first_block_from(offset_in_file);
    if (!block) refuse();
    joints_.push_back({*block, joints_.back().text});  // as if all between were one empty block
  }

 private:
  // Where one block ends and the next begins. Here the text still has its mark.
  struct Joint {
    std::uint64_t file;
    std::uint64_t text;
  };

  // They are used again, since making a decoder takes as long as finding a record does.
  struct Tools {
    std::unique_ptr<Decoder> decoder;
    Bytes packed;
    Bytes scratch;
  };

  Tools take_tools() {
    const std::scoped_lock lock(mutex_);
    if (spare_tools_.empty()) return {codec_.make_decoder()};
    Tools tools = std::move(spare_tools_.back());
    spare_tools_.pop_back();
    tools.decoder->restart();
    return tools;
  }

  std::uint64_t without_mark(std::uint64_t offset) const { return std::max(offset, mark_) - mark_; }

  bool find_block() {
    const Joint last = joints_.back();
    const std::optional<BlockSize> block = finder_->block_at(last.file);
    if (block) joints_.push_back({last.file + block->packed, last.text + block->text});
    return block.has_value();
  }

  bool look_past(std::uint64_t offset) {
    while (joints_.back().text <= offset && joints_.back().file != file_->size()) {
      if (!find_block()) return false;
    }
    return true;
  }

  std::vector<Joint>::const_iterator joint_before(std::uint64_t offset) const {
    return std::ranges::upper_bound(joints_, offset, {}, &Joint::text) - 1;
  }

  std::pair<Joint, Joint> block_with(std::uint64_t offset) {
    const std::scoped_lock lock(mutex_);
    if (!look_past(offset) || joints_.back().text <= offset) refuse();
    const auto joint = joint_before(offset);
    return {joint[0], joint[1]};
  }

  // Fills `out` from the start of a block, reading little more than that takes. If that is the
  // whole block, it is held to its checksum and to the size that its place was worked out from.
  void decode(Decoder& decoder, Joint begin, Joint end, std::span<char> out, Bytes& packed) const {
    const bool is_whole = out.size() == end.text - begin.text;
    const std::size_t size = end.file - begin.file;
    const std::size_t piece = is_whole ? size : out.size() / 2 + 512;
    char* bytes = packed.room(size);
    std::string_view in(bytes, bytes);
    for (std::size_t done = 0; !out.empty();) {
      const std::size_t count = decoder.decode(in, out);
      out = out.subspan(count);
      if (count != 0) continue;
      if (done == size) refuse_block(begin);
      const std::size_t more = std::min(piece, size - done);
      file_->read_at(begin.file + done, bytes + done, more);
      done += more;
      in = {bytes + done - more - in.size(), in.size() + more};
    }
    char surplus = 0;
    if (is_whole && (decoder.decode(in, {&surplus, 1}) != 0 || !decoder.is_between_blocks())) {
      refuse_block(begin);
    }
  }

  [[noreturn]] void refuse_block(Joint begin) const {
    throw Error(
        fmt::format("the {} data is corrupt (the block at byte {} is not of the size stated): "
                    "fetch or make the file again",
                    codec_.name, begin.file));
  }

  [[noreturn]] void refuse() const {
    throw Error(
        fmt::format("--shard cannot cut this input, as its {} data is truncated, corrupt or not "
                    "in blocks after byte {}: read it whole",
                    codec_.name, joints_.back().file));
  }

  std::shared_ptr<const InputFile> file_;
  const Codec& codec_;
  std::unique_ptr<BlockFinder> finder_;
  std::uint64_t mark_;
  std::mutex mutex_;
  std::vector<Joint> joints_ = {{0, 0}};
  std::vector<Tools> spare_tools_;
};

}  // namespace

std::shared_ptr<SeekableText> seekable_text(std::shared_ptr<const InputFile> file,
                                            const Codec* codec, std::size_t mark) {
  if (codec == nullptr) return std::make_shared<PlainText>(std::move(file), mark);
  const auto text = std::make_shared<BlockText>(std::move(file), *codec, mark);
  return text->can_seek_to(0) ? text : nullptr;
}

}  // namespace bitdoku::io
