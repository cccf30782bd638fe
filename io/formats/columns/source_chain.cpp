#include "formats/columns/source_chain.hpp"

#include <utility>

namespace bitdoku::io {
namespace {

class SourceChain : public Source {
 public:
  explicit SourceChain(std::vector<NamedSource> links) : links_(std::move(links)) {}

  bool read(Batch& batch, std::size_t records) override {
    for (; current_ < links_.size(); ++current_, has_begun_ = false) {
      if (!links_[current_].source->read(batch, records)) continue;
      if (!has_begun_) adopt(batch);
      has_begun_ = !batch.ends_input;  // a folder or an archive has an origin for each member
      return true;
    }
    return false;
  }

  void parse(Batch& batch) const override { links_[batch.origin->part].source->parse(batch); }

  std::optional<std::uint64_t> total_bytes() const override {
    std::uint64_t total = 0;
    for (const NamedSource& link : links_) {
      const std::optional<std::uint64_t> bytes = link.source->total_bytes();
      if (!bytes) return std::nullopt;
      total += *bytes;
    }
    return total;
  }

 private:
  // An origin may change until its first batch is parsed.
  void adopt(const Batch& first) const {
    auto& origin = const_cast<Origin&>(*first.origin);
    origin.part = current_;
    origin.index = links_[current_].input.value_or(current_);
    if (!links_[current_].name.empty()) origin.name = links_[current_].name;
  }

  std::vector<NamedSource> links_;
  std::size_t current_ = 0;
  bool has_begun_ = false;
};

}  // namespace

std::unique_ptr<Source> chain_sources(std::vector<NamedSource> links) {
  return std::make_unique<SourceChain>(std::move(links));
}

}  // namespace bitdoku::io
