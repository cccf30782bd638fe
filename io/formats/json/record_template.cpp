#include "formats/json/record_template.hpp"

#include <algorithm>

#include "cells/byte_vectors.hpp"
#include "cells/lines.hpp"
#include "formats/json/scanner.hpp"
#include "schema/field_names.hpp"
#include "schema/stated_rules.hpp"

namespace bitdoku::io::json {
namespace {

constexpr std::size_t kLongestRecord = 16 << 10;

constexpr int kSafeSignedDigits = 18;
constexpr int kCountDigits = 4;

// Each of these returns the end of what starts at `at`, or null if it is not that plain.

const char* pass_digits(const char* at, const char* end, int most) {
  const char* stop = at;
  while (stop < end && is_digit(*stop)) ++stop;
  return stop == at || stop - at > most ? nullptr : stop;
}

const char* pass_integer(const char* at, const char* end, int most) {
  return *at == '0' ? at + 1 : pass_digits(at, end, most);
}

const char* pass_string(const char* at, const char* end) {
  for (++at; at < end;) {
    const ByteVector bytes = load_vector(at);
    const std::uint64_t stops = bits_of((bytes == '"') | (bytes == '\\') | (bytes < ' '));
    if (stops == 0) {
      at += kVectorSize;
      continue;
    }
    at += std::countr_zero(stops);
    if (*at == '"') return at + 1;
    if (*at != '\\' || std::string_view("\"\\/nrt").find(at[1]) == std::string_view::npos) break;
    at += 2;
  }
  return nullptr;
}

const char* pass_scalar(const char* at, const char* end) {
  if (*at == '"') return pass_string(at, end);
  if (is_letter(*at)) {
    for (const std::string_view word : {"null", "true", "false"}) {
      if (std::string_view(at, end - at).starts_with(word)) return at + word.size();
    }
    return nullptr;
  }
  at = pass_integer(*at == '-' ? at + 1 : at, end, kSafeSignedDigits);
  return at != nullptr && *at == '.' ? pass_digits(at + 1, end, kSafeSignedDigits) : at;
}

// Where the value has its cells, if it is a 9x9 grid with one byte for each.
std::vector<const char*> cell_bytes(std::string_view value) {
  std::vector<const char*> cells;
  const auto add = [&](std::string_view text, std::size_t count) {
    const bool is_string = text.starts_with('"');
    if (is_string) text = text.substr(1, text.size() - 2);
    if (text.size() != count || (!is_string && count > 1)) return false;
    for (const char& byte : text) cells.push_back(&byte);
    return std::all_of(text.begin(), text.end(), [](char c) { return is_digit(c) || c == '.'; });
  };
  const auto add_all = [&](std::string_view array, int count, auto add_one) {
    Member member;
    Members members(array);
    while (array.starts_with('[') && count >= 0 && members.next(member) && add_one(member.value)) {
      --count;
    }
    return count == 0 && !members.next(member);
  };
  const auto add_cell = [&](std::string_view cell) { return add(cell, 1); };
  const auto add_row = [&](std::string_view row) { return add_all(row, kSide, add_cell); };
  const auto starts_anew = [&] { return cells.clear(), true; };
  if (add(value, kCells) || (starts_anew() && add_all(value, kCells, add_cell)) ||
      (starts_anew() && add_all(value, kSide, add_row))) {
    return cells;
  }
  return {};
}

}  // namespace

class RecordTemplate::Learner {
 public:
  Learner(RecordTemplate& shape, std::string_view record, const Layout& layout, bool reads_stored)
      : template_(shape), layout_(layout), reads_stored_(reads_stored), at_(record.data()) {
    shape.runs_.assign(1, Run{});
    is_usable_ = visit(record) && shape.puzzle_.has_value();
    end_run(record.data() + record.size(), Hole::kNone);
  }

  bool is_usable() const { return is_usable_; }

 private:
  bool visit(std::string_view value) {
    if (path_ == layout_.puzzle) return place_grid(value, template_.puzzle_);
    if (reads_stored_ && path_ == layout_.solution) return place_grid(value, template_.solution_);
    const std::string_view key = path_.empty() ? std::string_view() : layout_.name_of(path_.back());
    // These stay as they are: a rule that is switched off, or a harmless tag, or a speaker.
    if (StatedRules::watches(key) || speaker_in(key, value) != Speaker::kNone) return true;
    const FieldRole role = reads_stored_ ? role_of(key) : FieldRole::kOther;
    if (role != FieldRole::kOther && role != FieldRole::kPuzzle) return place_count(value, role);

    if (!is_container(value)) {
      make_hole(value, Hole::kScalar);
      return true;
    }
    if (std::optional<GridPlace> unread; place_grid(value, unread)) return true;
    Members members(value);
    for (Member member; members.next(member); path_.pop_back()) {
      path_.push_back(step_to(member));
      if (!visit(member.value)) return false;
    }
    return true;
  }

  bool place_grid(std::string_view value, std::optional<GridPlace>& place) {
    const std::vector<const char*> cells = cell_bytes(value);
    if (cells.size() != kCells || place) return false;
    place = GridPlace{template_.runs_.size() - 1};
    for (int cell = 0; cell < kCells; ++cell) {
      copy_up_to(cells[cell]);
      place->offsets[cell] = static_cast<std::uint16_t>(run_size());
      const char lowest = value.starts_with('"') || cells[cell][-1] == '"' ? '.' : '0';
      add_byte(lowest, '9' - lowest);
      ++at_;
    }
    return true;
  }

  bool place_count(std::string_view value, FieldRole role) {
    if (role == FieldRole::kSolution || path_.size() != 1 || template_.run_before_clues_)
      return false;
    template_.run_before_clues_ = template_.runs_.size() - 1;
    make_hole(value, Hole::kCount);
    return true;
  }

  void make_hole(std::string_view value, Hole hole) {
    end_run(&value.front(), hole);
    at_ += value.size();
    template_.runs_.push_back({static_cast<std::uint32_t>(template_.lowest_.size())});
  }

  void end_run(const char* end, Hole hole) {
    copy_up_to(end);
    template_.runs_.back().size = run_size();
    template_.runs_.back().hole = hole;
    while (run_size() % kVectorSize != 0) add_byte(0, '\xff');
  }

  void copy_up_to(const char* end) {
    for (; at_ != end; ++at_) add_byte(*at_, 0);
  }

  void add_byte(char lowest, int span) {
    template_.lowest_.push_back(lowest);
    template_.spans_.push_back(static_cast<char>(span));
  }

  std::size_t run_size() const { return template_.lowest_.size() - template_.runs_.back().begin; }

  RecordTemplate& template_;
  const Layout& layout_;
  bool reads_stored_;
  const char* at_;
  Path path_;
  bool is_usable_ = false;
};

void RecordTemplate::learn(std::string_view record, const Layout& layout, bool reads_stored) {
  lowest_.clear();
  spans_.clear();
  puzzle_ = solution_ = std::nullopt;
  run_before_clues_.reset();
  if (record.size() > kLongestRecord || !Learner(*this, record, layout, reads_stored).is_usable()) {
    clear();
  }
}

std::size_t RecordTemplate::fit(std::string_view text) {
  const char* at = text.data();
  const char* end = at + text.size();
  for (Run& run : runs_) {
    if (end - at < std::ptrdiff_t{run.size}) return 0;
    ByteVector fits = ~ByteVector{};
    for (std::size_t offset = 0; offset < run.size; offset += kVectorSize) {
      const ByteVector excess =
          load_vector(at + offset) - load_vector(&lowest_[run.begin + offset]);
      fits &= ByteVector(excess <= load_vector(&spans_[run.begin + offset]));
    }
    if (bits_of(fits) != 0xffff) return 0;
    run.fitted = at;
    at += run.size;
    if (run.hole == Hole::kNone) break;
    at = run.hole == Hole::kScalar ? pass_scalar(at, end) : pass_integer(at, end, kCountDigits);
    if (at == nullptr) return 0;
  }
  return at - text.data();
}

void RecordTemplate::add(Position position, RecordBuilder& builder) {
  builder.add(position, cells_at(*puzzle_));
  if (solution_) builder.set_stored(cells_at(*solution_));
  if (run_before_clues_) {
    const Run* before = &runs_[*run_before_clues_];
    builder.set_stated_clues({before->fitted + before->size, before[1].fitted});
  }
}

std::string_view RecordTemplate::cells_at(const GridPlace& place) {
  const char* run = runs_[place.run].fitted;
  if (place.offsets.back() - place.offsets.front() == kCells - 1) {
    return {run + place.offsets.front(), kCells};
  }
  for (int cell = 0; cell < kCells; ++cell) cells_[cell] = run[place.offsets[cell]];
  return {cells_.data(), kCells};
}

}  // namespace bitdoku::io::json
