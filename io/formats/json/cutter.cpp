#include "formats/json/cutter.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "cells/damage.hpp"
#include "cells/lines.hpp"
#include "core/error.hpp"
#include "formats/json/values.hpp"
#include "records/reader.hpp"
#include "schema/field_names.hpp"
#include "schema/stated_rules.hpp"

namespace bitdoku::io::json {
namespace {

constexpr std::size_t kSitesToCutBy = 8;
constexpr std::size_t kLongValue = 256 << 10;

bool has_digit(std::string_view text) { return std::any_of(text.begin(), text.end(), is_digit); }

}  // namespace

Cutter::Cutter(const std::string& name, const Layout& layout, const ReadOptions& options)
    : name_(name),
      layout_(layout),
      options_(options),
      search_(options, layout.spelling.alphabet()) {
  const bool are_top_level = layout.containers.empty() && layout.opener != 0;
  frames_.push_back({are_top_level ? Kind::kCollection : Kind::kWrapper, 0, 1});
}

std::size_t Cutter::cut(Records& batch, bool at_end) {
  if (batch.text.size() < awaited_ && !at_end) return 0;
  batch_ = &batch;
  rest_ = batch.text.view();
  line_breaks_ = 0;
  at_end_ = at_end;
  try {
    while (step()) {
    }
    if (at_end) finish();
  } catch (const Error& error) {
    fault_ = error.what();
  }
  awaited_ = rest_.size() < kLongValue ? 0 : std::min(rest_.size() * 5 / 4, kLargestRecord);
  const std::size_t taken = batch.text.size() - rest_.size();
  batch.line_breaks = line_breaks_;
  first_line_ += line_breaks_;

  return taken;
}

bool Cutter::is_between_elements() const {
  const Frame& frame = frames_.back();
  return frame.is_after_value && frame.kind == Kind::kCollection && frame.closer == ']';
}

bool Cutter::pass_elements(const Records& batch) {
  if (!is_between_elements()) return false;
  first_line_ += batch.line_breaks;
  return true;
}

bool Cutter::step() {
  Frame& frame = frames_.back();
  if (is_between_elements()) {
    const std::string_view text = batch_->text.view();
    rest_ = text.substr(
        mark_elements(text, text.size() - rest_.size(), line_breaks_, batch_->positions));
  }
  pass_space();
  if (rest_.empty() || rest_.front() == '\r') return false;
  if (rest_.front() == ',' && frame.is_after_value) {
    frame.is_after_value = false;
    rest_.remove_prefix(1);
    return true;
  }
  if (is_top_level()) return may_start_comment(rest_.front()) ? take_comment() : take_member();
  if (rest_.front() == frame.closer) {
    frames_.pop_back();
    if (!is_top_level()) path_.pop_back();
    rest_.remove_prefix(1);
    return true;
  }
  if (frame.is_after_value) {
    fail(line(),
         fmt::format("expected a comma or {} before {}", frame.closer, quote(rest_.substr(0, 1))));
  }
  return take_member();
}

bool Cutter::take_comment() {
  const Line comment = line_at(rest_, 0);
  if (comment.end == comment.text.size() && !at_end_) return false;
  if (!is_comment(comment.text)) return take_member();
  rest_.remove_prefix(comment.text.size());
  batch_->skipped.add(Skip::kComment);
  return true;
}

bool Cutter::take_member() {
  const Frame& frame = frames_.back();
  const std::string_view text = rest_.substr(0, kLargestRecord);
  Member member{.value = text};
  if (frame.closer == '}') {
    member = split_member(text);
    if (member.key.empty() || member.value.empty()) {
      if (text.front() != '"')
        fail(line(), "expected a key in quotes before " + quote(text.substr(0, 1)));
      Extent key = scan_value(text);
      if (key.is_whole() && member.key.empty() && !skip_space(text.substr(key.size)).empty()) {
        fail(line(), "expected a colon after the key " + quote(text.substr(1, key.size - 2)));
      }
      if (key.is_whole()) key = {text.size(), Ending::kCutShort};
      if (key.ending == Ending::kCutShort && !at_end_ && text.size() < kLargestRecord) return false;
      fail_in(text, key, Kind::kMetadata);
    }
  }
  member.index = frame.members;

  const Kind kind =
      frame.kind == Kind::kCollection && frame.closer == ']' ? Kind::kRecord : classify(member);
  if (kind == Kind::kUndecided) return false;
  const bool is_skipped =
      frame.kind != Kind::kMetadata && !is_top_level() && kind == Kind::kMetadata;
  if (kind != Kind::kRecord && is_container(member.value)) {
    open(member, kind);
  } else if (!take_value(member, kind)) {
    return false;
  }
  if (is_skipped) batch_->skipped.add(Skip::kMetadata);
  return true;
}

bool Cutter::take_value(const Member& member, Kind kind) {
  Extent extent = scan_value(member.value);
  const auto key_size = static_cast<std::size_t>(member.value.data() - rest_.data());
  const std::size_t size = key_size + extent.size;
  if (!extent.is_whole()) [[unlikely]] {
    const bool is_cut_short = extent.ending == Ending::kCutShort && size < kLargestRecord;
    if (is_cut_short && !at_end_) return false;
    const bool is_word = !is_container(member.value) && !member.value.starts_with('"');
    if (!is_cut_short || !is_word || !is_top_level()) fail_in(member.value, extent, kind);
  }
  const std::string_view value = member.value.substr(0, extent.size);
  if (is_top_level() && trim(value).empty()) {
    // The byte order mark of a file that was appended.
  } else if (kind == Kind::kRecord) {
    if (layout_.keeps_keys && member.key.empty()) {
      fail(line(), "a record without a key follows keyed ones: choose with --puzzle-field");
    }
    const auto begin = static_cast<std::uint32_t>(rest_.data() - batch_->text.data());
    batch_->positions.push_back({line_breaks_, begin, static_cast<std::uint32_t>(begin + size)});
    has_records_ = true;
  } else if (!value.starts_with('"') && !is_valid(value)) {
    fail(line_of(&value.front()), quote(value) + " is not a JSON value");
  }
  pass(size, extent.may_span_lines || key_size != 0);
  return true;
}

void Cutter::pass_space() {
  for (; !rest_.empty() && is_space(rest_.front()); rest_.remove_prefix(1)) {
    if (rest_.front() == '\r') {
      if (rest_.size() == 1 && !at_end_) return;  // an LF may follow
      if (rest_.starts_with("\r\n")) continue;
    }
    line_breaks_ += is_line_break(rest_.front()) ? 1 : 0;
  }
}

void Cutter::pass(std::size_t size, bool may_span_lines) {
  if (may_span_lines) line_breaks_ += count_line_breaks(rest_.substr(0, size));
  rest_.remove_prefix(size);
  Frame& frame = frames_.back();
  frame.is_after_value = true;
  if (frame.kind != Kind::kCollection && frame.members < kLargestSide) ++frame.members;
}

void Cutter::open(const Member& member, Kind kind) {
  if (frames_.size() > kDeepestNesting) fail_too_deep();
  if (!is_top_level()) path_.push_back(step_to(member));
  pass(member.value.data() + 1 - rest_.data(), true);
  frames_.push_back({kind, closer_of(member.value.front()), line()});
}

void Cutter::finish() const {
  if (!is_top_level()) {
    const Frame& frame = frames_.back();
    fail(line(), fmt::format("the JSON is cut short: the {} that opens on line {} is not closed",
                             frame.closer == ']' ? "array" : "object", frame.line));
  }
  if (!has_records_ && !layout_.has_records) refuse_without_puzzles(name_, options_);
}

Cutter::Kind Cutter::classify(const Member& member) {
  const Kind parent = frames_.back().kind;
  if (parent == Kind::kMetadata) return Kind::kMetadata;
  if (parent == Kind::kCollection &&
      (is_top_level() || is_plain_record(member) ||
       (layout_.are_keys_puzzles && member.key.size() > kSide && has_digit(member.key)))) {
    return Kind::kRecord;
  }
  if (parent == Kind::kWrapper && !is_top_level() && is_plain_entry(member)) return Kind::kMetadata;
  const std::size_t depth = frames_.size() - 1;
  const std::vector<std::uint64_t>& containers = layout_.containers;
  if (depth < containers.size() &&
      containers[depth] == batch_->text_offset + (member.value.data() - batch_->text.data())) {
    return depth + 1 == containers.size() ? Kind::kCollection : Kind::kWrapper;
  }

  if (parent == Kind::kWrapper && frames_.back().closer == ']' && member.index == kLargestSide) {
    const Extent extent = scan_value(member.value.substr(0, kLongValue));
    if (extent.is_whole() && !has_room_for_cells(member.value.substr(0, extent.size))) {
      return Kind::kMetadata;
    }
  }
  Path path = path_;
  if (!is_top_level()) path.push_back(step_to(member));
  const std::optional<std::string_view> value = search_.preview(member.value, path, at_end_);
  if (!value) return Kind::kUndecided;
  const Sites sites = search_.puzzles(*value, path, kSitesToCutBy);
  Kind kind = sites.empty() ? Kind::kMetadata : kind_by_sites(sites, *value);
  if (kind == Kind::kCollection || kind == Kind::kWrapper) refuse_unpaired(sites);
  if (kind == Kind::kMetadata) kind = kind_without_puzzles(member, *value);
  // It would fail on the way down, but only after a search at each level.
  if (sites.empty() && kind != Kind::kRecord && is_nested_deeper(*value, kDeepestNesting))
    fail_too_deep();
  return kind;
}

// Solutions that detection could not see beside their puzzles must not pass for puzzles.
void Cutter::refuse_unpaired(const Sites& sites) const {
  if (!layout_.puzzle.empty() || !options_.puzzle_field.empty()) return;
  const auto has = [&](bool is_full) {
    return first_of(sites, [&](const Site& site) {
             return site.is_sound && !site.is_named && site.is_full == is_full;
           }) != nullptr;
  };
  if (layout_.is_full && frames_.back().closer == '}' && has(false) && !has(true)) {
    fail(line(),
         "puzzles follow a list of full grids, which may be their solutions: name the "
         "puzzles with --puzzle-field");
  }
  if (!layout_.has_records && has(false) && has(true)) {
    fail(line(),
         "puzzles and solutions start too far into the file to be paired: save it as JSON "
         "Lines, or put them first");
  }
}

// A quick test, for the members of an object of records.
bool Cutter::is_plain_record(const Member& member) const {
  if (member.value.front() != layout_.opener || !options_.puzzle_field.empty()) return false;
  if (layout_.opener == '"') return has_digit(member.key) && topic_of(member.key) == Topic::kOther;
  if (layout_.opener != '{' || layout_.puzzle.empty()) return false;
  Members members(member.value);
  for (Member inner; members.next(inner);) {
    if (inner.key.substr(1, inner.key.size() - 2) == layout_.puzzle[0].key) {
      return has_digit(member.key) || topic_of(member.key) != Topic::kMetadata;
    }
  }
  return false;
}

Cutter::Kind Cutter::kind_by_sites(const Sites& sites, std::string_view value) const {
  const bool has_sound_site = has_sound(sites);
  const bool is_member_of_wrapper =
      frames_.back().closer == '}' && frames_.back().kind == Kind::kWrapper;
  std::size_t nearest = kDeepestNesting + 1;  // record
  bool are_solutions = !layout_.is_full && layout_.puzzle.empty();
  for (const Site& site : sites) {
    if (has_sound_site && !site.is_sound) continue;
    // A lone grid beside the collections is an example, a mask or a table of numbers.
    if (site.depth() == 0 && is_member_of_wrapper && !(site.is_named && site.is_sound)) continue;
    const bool is_as_first = common_ending(site.path, layout_.puzzle) == layout_.puzzle.size();
    const std::size_t within =
        std::max<std::size_t>(is_as_first ? layout_.puzzle.size() : 0, site.is_named);
    nearest = std::min(nearest, site.depth() - std::min(within, site.depth()));
    are_solutions &= site.is_full && site.depth() > 0 && !site.is_named;
  }
  if (nearest > kDeepestNesting || (are_solutions && is_member_of_wrapper && is_container(value))) {
    return Kind::kMetadata;
  }
  return nearest == 0 ? Kind::kRecord : nearest == 1 ? Kind::kCollection : Kind::kWrapper;
}

bool Cutter::changes_rules(const std::string& key, std::string_view value) const {
  const bool is_string = value.size() > 1 && value.starts_with('"');
  StatedRules stated;
  if (StatedRules::watches(key)) stated.note(key, is_string ? unquote(value) : std::string(value));
  Rules rules = layout_.spelling.rules;
  return !layout_.has_own_rules &&
         (!stated.apply_to(rules).empty() || rules != layout_.spelling.rules);
}

Cutter::Kind Cutter::kind_without_puzzles(const Member& member, std::string_view value) const {
  const Frame& parent = frames_.back();
  const bool is_seen_whole = scan_value(value).is_whole() || !is_container(value);
  if (is_top_level()) {
    // Among documents with puzzles, one without is a failed request or the like.
    const bool is_record = is_seen_whole && !layout_.containers.empty() && value.starts_with('{') &&
                           says_something(value) && options_.puzzle_field.empty();
    return is_record ? Kind::kRecord : Kind::kWrapper;
  }
  const std::string key = step_to(member).key;
  const Topic topic = topic_of(key);
  if (is_rule(topic) && states_rule(topic, value) ? !(topic == Topic::kBox && options_.box)
                                                  : changes_rules(key, value)) {
    fail(line(),
         fmt::format("the rule {} stands outside the records: move it into each", quote(key)));
  }
  if (parent.kind == Kind::kCollection && topic == Topic::kOther &&
      role_of(key) == FieldRole::kOther) {
    const bool have_ids = has_digit(layout_.key.value_or(""));
    const bool is_like_first =
        value.starts_with(layout_.opener) && !(have_ids && layout_.opener == '"');
    if (has_digit(key) || is_like_first || value == "null") return Kind::kRecord;
  }
  const bool is_solution = role_of(key) == FieldRole::kSolution;
  if (options_.reads_stored && options_.puzzle_field.empty() && layout_.puzzle.empty() &&
      topic == Topic::kOther && is_container(value)) {
    const Sites grids = search_.grids(value, 1);
    if (!grids.empty() && grids[0].depth() > 0 && (is_solution || grids[0].is_full)) {
      fail(line(), fmt::format("the solutions in {} are listed apart from their puzzles: save each "
                               "beside its puzzle, or skip them by naming the puzzles with "
                               "--puzzle-field",
                               quote(key)));
    }
  }
  return is_seen_whole || is_solution || !search_.grids(value, 1).empty() ? Kind::kMetadata
                                                                          : Kind::kWrapper;
}

std::uint64_t Cutter::line_of(const char* at) const {
  return line() + count_line_breaks(rest_.substr(0, at - rest_.data()));
}

void Cutter::fail(std::uint64_t line, std::string_view cause) const {
  throw Error(fmt::format("{}:{}: {}", name_, line, cause));
}

void Cutter::fail_too_deep() const {
  fail(line(), fmt::format("the JSON is nested more than {} levels deep", kDeepestNesting));
}

void Cutter::fail_in(std::string_view value, const Extent& extent, Kind kind) const {
  const char* stop = value.data() + extent.size;
  const std::string_view what = kind == Kind::kRecord ? "record" : "value";
  switch (extent.ending) {
    case Ending::kOpenString:
      fail(line_of(stop), "the line ends inside a string: a quote is missing");
    case Ending::kNoValue:
      fail(line_of(stop), "expected a value before " + quote(value.substr(0, 1)));
    case Ending::kWrongBracket:
      fail(line(), fmt::format("the {} that starts here lacks a bracket or a quote: its {} meets "
                               "the {} on line {}",
                               what, value.front(), stop[-1], line_of(stop)));
    default: break;
  }
  if (static_cast<std::size_t>(stop - rest_.data()) >= kLargestRecord) {
    fail(line(), fmt::format("the {} that starts here is not closed within {} MiB, the limit", what,
                             kLargestRecord >> 20));
  }
  fail(line(), fmt::format("the JSON is cut short: the {} that starts here is not closed", what));
}

}  // namespace bitdoku::io::json
