#include "core/records.hpp"

#include <algorithm>

namespace bitdoku {
namespace {

auto find_record(const auto& entries, std::size_t record) {
  return std::partition_point(entries.begin(), entries.end(),
                              [&](const auto& entry) { return entry.record < record; });
}

template <class... Lists>
void clear_all(Lists&... lists) {
  (lists.clear(), ...);
}

}  // namespace

std::span<const Field> Records::fields_of(std::size_t record) const {
  if (record >= field_ends.size()) return {};
  const std::size_t begin = record == 0 ? 0 : field_ends[record - 1];
  return std::span(fields).subspan(begin, field_ends[record] - begin);
}

const GeneralRecord& Records::find_general_record(std::size_t record) const {
  return *find_record(general, record);
}

SkipCounts& SkipCounts::operator+=(const SkipCounts& other) {
  for (std::size_t kind = 0; kind < by_kind.size(); ++kind) by_kind[kind] += other.by_kind[kind];
  return *this;
}

void Records::clear() {
  skipped = {};
  origin.reset();
  ends_input = false;
  guessed_cut = nullptr;
  bytes_in = text_offset = unread_bytes = line_breaks = 0;
  clear_all(text, puzzles, kinds, positions, general, causes, stored_kinds, stored, stored_causes,
            stated_clues, fields, field_ends, field_text);
}

std::string_view remark_on(const std::vector<Remark>& remarks, std::size_t record) {
  const auto found = find_record(remarks, record);
  return found != remarks.end() && found->record == record ? std::string_view(found->text) : "";
}

std::size_t Records::field_bytes(std::size_t record) const {
  if (field_ends.empty()) return 0;
  std::size_t bytes = 0;
  for (const Field& field : fields_of(record)) bytes += field.name.size() + field.value.size();
  return bytes;
}

}  // namespace bitdoku
