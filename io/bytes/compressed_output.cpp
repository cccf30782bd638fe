#include "bytes/compressed_output.hpp"

#include <future>
#include <map>
#include <mutex>
#include <utility>
#include <vector>

#include "pipeline/write_behind.hpp"

namespace bitdoku::io {
namespace {

// How often the codec is shown a sample again. That costs about as much as ten blocks.
constexpr std::uint64_t kBlocksPerSample = 1024;

// It is chosen by the first thread that packs with it, and so not in the serial stage.
using LaterPacker = std::shared_future<Packer>;

// The blocks that one write completes.
struct Parcel {
  struct Block {
    std::string_view text;  // empty for the one in `joined`
    LaterPacker packer;
  };

  std::uint64_t number = 0;
  std::string joined;  // a block that began in an earlier write
  std::vector<Block> blocks;
};

struct PackedParcel {
  Bytes bytes;
  std::vector<BlockSize> sizes;
};

class CompressedOutput : public Output {
 public:
  CompressedOutput(const Codec& codec, std::unique_ptr<Output> destination)
      : codec_(codec), destination_(std::move(destination)) {}

  void write(std::string_view bytes) override {
    const std::size_t size = codec_.block_text;
    if (unfinished_.size() + bytes.size() < size) {
      unfinished_ += bytes;
      return;
    }
    Parcel parcel;
    if (!unfinished_.empty()) {
      const std::size_t missing = size - unfinished_.size();
      unfinished_ += bytes.substr(0, missing);
      bytes.remove_prefix(missing);
      add_unfinished(parcel);
    }
    const std::string_view borrowed = bytes.substr(0, bytes.size() / size * size);
    for (; bytes.size() >= size; bytes.remove_prefix(size)) {
      parcel.blocks.push_back({bytes.substr(0, size), packer_for(bytes.substr(0, size))});
    }
    unfinished_.reserve(size);
    unfinished_ = bytes;
    send(std::move(parcel), borrowed);
  }

  void complete() override {
    if (!unfinished_.empty() || blocks_ == 0) {
      Parcel last;
      add_unfinished(last);
      send(std::move(last), {});
    }
    destination_->write(codec_.trailer(sizes_));
    destination_->complete();
  }

  void publish() override { destination_->publish(); }
  void retract() noexcept override { destination_->retract(); }

 private:
  const LaterPacker& packer_for(std::string_view block) {
    if (blocks_++ % kBlocksPerSample == 0) {
      packer_ = std::async(std::launch::deferred, codec_.packer_for, std::string(block));
    }
    return packer_;
  }

  void add_unfinished(Parcel& parcel) {
    parcel.joined = std::exchange(unfinished_, {});
    parcel.blocks.push_back({{}, packer_for(parcel.joined)});
  }

  void send(Parcel parcel, std::string_view borrowed) {
    parcel.number = parcels_++;
    WriteBehind::run(borrowed,
                     [this, parcel = std::move(parcel)] { deliver(parcel.number, pack(parcel)); });
  }

  // Parallel.
  PackedParcel pack(const Parcel& parcel) const {
    PackedParcel packed;
    packed.bytes.room((parcel.blocks.size() / 2 + 2) * codec_.block_text);
    for (const Parcel::Block& block : parcel.blocks) {
      const std::string_view text = block.text.empty() ? parcel.joined : block.text;
      const std::size_t before = packed.bytes.size();
      block.packer.get()(text, packed.bytes);
      packed.sizes.push_back({static_cast<std::uint32_t>(packed.bytes.size() - before),
                              static_cast<std::uint32_t>(text.size())});
      if (parcel.number == 0 && packed.sizes.size() == 1) {
        packed.bytes.append(codec_.mark);
        packed.sizes.push_back({static_cast<std::uint32_t>(codec_.mark.size()), 0});
      }
    }
    return packed;
  }

  // Parallel. A parcel that is early is left for whoever brings the one before it.
  void deliver(std::uint64_t number, PackedParcel packed) {
    const std::scoped_lock lock(mutex_);
    early_.emplace(number, std::move(packed));
    while (const auto next = early_.extract(delivered_)) {
      destination_->write(next.mapped().bytes.view());
      sizes_.insert(sizes_.end(), next.mapped().sizes.begin(), next.mapped().sizes.end());
      ++delivered_;
    }
  }

  const Codec& codec_;
  std::unique_ptr<Output> destination_;

  // These belong to the thread that writes.
  std::string unfinished_;
  LaterPacker packer_;
  std::uint64_t blocks_ = 0;
  std::uint64_t parcels_ = 0;

  std::mutex mutex_;
  std::map<std::uint64_t, PackedParcel> early_;
  std::uint64_t delivered_ = 0;
  std::vector<BlockSize> sizes_;
};

}  // namespace

std::unique_ptr<Output> compress(const Codec& codec, std::unique_ptr<Output> destination) {
  return std::make_unique<CompressedOutput>(codec, std::move(destination));
}

}  // namespace bitdoku::io
