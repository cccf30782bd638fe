// A record is sorted as one string, whose ordinal settles every tie:
//
//   sort key | ordinal, big-endian | the packed record | Tail
#include "operations/selection/sorted_records.hpp"

#include <cstdint>
#include <cstring>
#include <vector>

#include "core/error.hpp"
#include "operations/corpus/held_batches.hpp"

namespace bitdoku::ops {
namespace {

struct Tail {
  std::uint64_t ordinal;
  std::uint64_t line;
  std::uint64_t record;
  std::uint64_t packed_size;
};

struct Returning {
  std::vector<std::string> items;
  std::vector<Place> places;
};

template <class Plain>
void append_plain(const Plain& value, Bytes& out) {
  out.append({reinterpret_cast<const char*>(&value), sizeof value});
}

template <class Plain>
Plain plain_at(const char* bytes) {
  Plain value;
  std::memcpy(&value, bytes, sizeof value);
  return value;
}

}  // namespace

// Each string, after its size.
void SortedRecords::format(const Batch& batch, Bytes& out) const {
  const auto& selected = batch.state<Selected>();
  Bytes item;
  for (const std::uint32_t record : selected.records) {
    item.clear();
    item.append(selected.sort_values[record].sort_key(is_reversed_));
    append_plain(__builtin_bswap64(batch.first_ordinal + record), item);
    const std::size_t start = item.size();
    pack_record(batch, record, item);
    const Place place = place_in_input(batch, record);
    append_plain(Tail{batch.first_ordinal + record, place.line, place.record, item.size() - start},
                 item);
    append_plain(item.size(), out);
    out.append(item.view());
  }
}

void SortedRecords::write(const Batch& batch, const Bytes& formatted) {
  if (are_copied_ && batch.origin->is_columnar) {
    throw Error(batch.origin->name +
                ": rows of Parquet are sorted only with --keep, --columns or --to");
  }
  if (are_copied_) likeness_.admit(batch);
  if (!has_records_) origin_ = batch.origin;
  has_records_ = has_records_ || batch.size() > 0;
  if (file_names_.empty() || file_names_.rbegin()->second != batch.origin->name) {
    file_names_[batch.first_ordinal] = batch.origin->name;
  }

  for (std::string_view rest = formatted.view(); !rest.empty();) {
    const auto size = plain_at<std::size_t>(rest.data());
    sorter_.add(std::string(rest.substr(sizeof size, size)));
    rest.remove_prefix(sizeof size + size);
  }
}

// There is a batch even if there are no records, so that a header is written.
bool SortedRecords::read(Batch& batch, std::size_t records) {
  constexpr std::size_t kMostBytes = std::size_t{4} << 20;
  if (has_ended_ || !origin_) return false;
  batch.origin = origin_;
  std::vector<std::string>& items = batch.state<Returning>().items;
  items.clear();
  std::size_t bytes = 0;
  for (std::string item; items.size() < records && bytes < kMostBytes; item.clear()) {
    has_ended_ = !sorter_.take(item);
    if (has_ended_) break;
    bytes += item.size();
    items.push_back(std::move(item));
  }
  return true;
}

void SortedRecords::parse(Batch& batch) const {
  auto& [items, places] = batch.state<Returning>();
  places.clear();
  for (const std::string_view item : items) {
    const std::size_t end = item.size() - sizeof(Tail);
    const auto tail = plain_at<Tail>(item.data() + end);
    unpack_record(item.substr(end - tail.packed_size, tail.packed_size), batch);
    places.push_back(
        {&std::prev(file_names_.upper_bound(tail.ordinal))->second, tail.line, tail.record});
  }
}

Place SortedRecords::place_of(const Batch& batch, std::size_t record) {
  return batch.state<Returning>().places[record];
}

}  // namespace bitdoku::ops
