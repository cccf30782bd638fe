#include "formats/json/layout.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <functional>
#include <set>

#include "cells/lines.hpp"
#include "core/error.hpp"
#include "formats/json/record_roles.hpp"
#include "formats/json/scanner.hpp"
#include "formats/json/search.hpp"
#include "formats/json/values.hpp"
#include "records/reader.hpp"
#include "schema/field_names.hpp"

namespace bitdoku::io::json {
namespace {

constexpr std::size_t kSitesSeen = 64;
constexpr std::size_t kLinesSearched = 64 << 10;  // bytes, for a sound line after broken ones
constexpr std::size_t kValuesSearched = kLargestRecord / 4;

// Of a table that pandas wrote with orient="split".
std::vector<std::string> column_names(const Head& head) {
  constexpr std::string_view kKey = R"("columns")";
  const std::string_view text = skip_space(head.text);
  if (!text.starts_with('{')) return {};
  const std::string_view inside = skip_space(text.substr(1));
  head.need_more_unless(!kKey.starts_with(inside));
  if (!inside.starts_with(kKey)) return {};
  const std::string_view list = split_member(inside).value.substr(0, kLinesSearched);
  head.need_more_unless(list.size() == kLinesSearched ||
                        (!list.starts_with(kKey) && scan_value(list).ending != Ending::kCutShort));
  std::vector<std::string> names;
  Members members(list.starts_with('[') ? list : "");
  for (Member name; members.next(name);) {
    names.push_back(name.value.size() > 1 && name.value[0] == '"' ? unquote(name.value)
                                                                  : std::to_string(name.index + 1));
  }
  return names;
}

bool is_one_value(std::string_view line) {
  const Extent extent = scan_value(line);
  return extent.is_whole() ? extent.size == line.size()
                           : !line.empty() && is_digit(line[0]) && extent.size == line.size();
}

// `"key": ...`, `value,` and `]` occur in indented JSON, but never in JSON Lines.
bool is_inner_line(std::string_view line) {
  if (line.find_first_of(",]}") == 0 || !split_member(line).key.empty()) return true;
  return line.ends_with(',') && is_one_value(trim(line.substr(0, line.size() - 1)));
}

// Whether the value is [], {}, or an object whose list of puzzles is empty.
bool is_empty_list(std::string_view value) {
  if (!is_container(value)) return false;
  if (!says_something(value)) return true;
  Members members(value);
  for (Member member; members.next(member);) {
    if (member.key.empty() || !is_container(member.value) || says_something(member.value)) continue;
    const std::string key = unquote(member.key);
    if (key == "data" || role_of(key) == FieldRole::kPuzzle) return true;
  }
  return false;
}

class Detection {
 public:
  Detection(const Head& head, const ReadOptions& options)
      : head_(head),
        text_(head.text),
        columns_(column_names(head)),
        options_(with_numbered_columns(options, columns_)),
        search_(options_, Alphabet(Notation{}, kSide)) {}

  Layout run() {
    if (options_.format != "json") {
      if (const auto line = sound_line()) return of_line(*line);
    }
    return options_.format == "jsonl" ? of_broken_lines() : of_values();
  }

 private:
  std::size_t offset_of(std::string_view part) const { return part.data() - text_.data(); }
  std::string_view after(std::string_view part) const {
    return text_.substr(offset_of(part) + part.size());
  }
  bool is_named_jsonl() const {
    const std::string file = head_.name.substr(head_.name.rfind('/') + 1);
    return file.find(".jsonl") != file.npos || file.find(".ndjson") != file.npos;
  }

  // The next line that is no comment, without the space around it. Empty where the input, or its
  // first `limit` bytes, end.
  std::string_view next_line(std::size_t& at, std::size_t limit) const {
    const std::string_view text = text_.substr(0, limit);
    while (true) {
      const Line line = line_at(text, at);
      at = line.end;
      if (line.begin + line.text.size() == text.size()) {
        if (text.size() == limit) return {};
        head_.need_more_unless(false);
        return is_comment(line.text) ? std::string_view() : trim(line.text);
      }
      if (!trim(line.text).empty() && !is_comment(line.text)) return trim(line.text);
    }
  }

  // The first line that is a sound record, if the input is JSON Lines and needs such a search.
  std::optional<std::string_view> sound_line() const {
    const bool is_stated = options_.format == "jsonl";
    const std::size_t limit = is_stated ? kLargestRecord : kLinesSearched;
    std::size_t at = 0;
    std::string_view previous;
    std::optional<std::string_view> with_full_grid;
    for (std::string_view line; !(line = next_line(at, limit)).empty(); previous = line) {
      if (!is_stated && (line == "[" || is_inner_line(line))) break;
      if (!is_one_value(line) || !is_valid(line)) continue;
      const Sites sites = search_.puzzles(line, {}, kSitesSeen);
      const Site* lead = leading_site(sites);
      if (lead == nullptr) continue;
      if (!is_stated && depth_of(*lead, sites) != 0) break;
      // That may be the solution of a record that has lost its puzzle.
      const bool may_be_solution = lead->is_full && !lead->is_named && lead->depth() > 0;
      if (may_be_solution && !with_full_grid && (is_stated || previous.empty()))
        with_full_grid = line;
      if (with_full_grid && lead->is_full) {
        if (at < kLinesSearched) continue;
        break;
      }
      if (is_stated || previous.empty()) return line;
      // The last element of an array has no comma either.
      const std::string_view next = next_line(at, limit);
      if (next.empty() ? previous.find_last_of("[,:") == previous.size() - 1 && !is_named_jsonl()
                       : next.find_first_of(",]}") == 0) {
        break;
      }
      return line;
    }
    return with_full_grid;
  }

  std::size_t depth_of(const Site& lead, const Sites& sites) const {
    // In pandas' split table, a record is a row of "data".
    if (!columns_.empty() && lead.depth() > 2 && lead.path[0].key == "data" &&
        lead.path[2].is_index()) {
      return 2;
    }
    const std::size_t alone = record_depth(lead, sites, false);
    const std::size_t repeated = record_depth(lead, sites, true);
    if (alone == repeated || is_named_jsonl()) return repeated;
    const std::string_view rest = skip_space(after(lead.values[0]));
    head_.need_more_unless(!rest.empty());
    return rest.empty() ? alone : repeated;
  }

  Layout of_line(std::string_view line) const {
    Sites sites = search_.puzzles(line, {}, kSitesSeen);
    const Site lead = *leading_site(sites);
    if (record_depth(lead, sites, true) != 0 && sites.size() > 1) {
      throw Error(fmt::format("{}: a line holds several puzzles: pass --from json", head_.name));
    }
    // The first puzzle could be a damaged one that passes for another size.
    std::size_t at = offset_of(after(line));
    while (head_.can_look_ahead && lead.cells.size() != kCells && at < kLinesSearched &&
           sites.size() < kSitesSeen && !(line = next_line(at, kLinesSearched)).empty()) {
      const Sites more = search_.puzzles(line, {}, 1);
      sites.insert(sites.end(), more.begin(), more.end());
    }
    at = offset_of(after(lead.values[0]));
    Layout layout = of_record(lead, sites, 0, [&] {
      return at < kLinesSearched ? next_line(at, kLinesSearched) : std::string_view();
    });
    layout.format = "jsonl";
    return layout;
  }

  Layout of_broken_lines() const {
    Layout layout = without_records();
    layout.format = "jsonl";
    layout.puzzle = parse_pattern(options_.puzzle_field);
    return layout;
  }

  Layout without_records() const {
    Layout layout;
    layout.spelling = detect_spelling({}, options_);
    layout.has_records = false;
    return layout;
  }

  std::string_view skip_comments(std::string_view text) const {
    while (true) {
      text = skip_space(text);
      head_.need_more_unless(!text.empty());
      if (text.empty() || !may_start_comment(text.front())) return text;
      const Line line = line_at(text, 0);
      head_.need_more_unless(line.end > line.text.size());
      if (!is_comment(line.text)) return text;
      text.remove_prefix(line.end);
    }
  }

  // Goes through the top-level values until one shows a sound puzzle.
  Layout of_values() const {
    Sites damaged;
    bool are_sound = true;
    bool are_empty = true;
    std::string_view text = text_;
    while (are_sound && offset_of(text) < kValuesSearched) {
      text = skip_comments(text);
      if (text.empty()) break;
      const std::string_view value = preview(text);
      const Sites sites = search_.puzzles(value, {}, kSitesSeen);
      if (const Site* lead = leading_site(sites)) return of_site(*lead, sites);
      if (damaged.empty()) damaged = sites;
      are_sound = is_one_value(value);
      are_empty &= are_sound && is_empty_list(value);
      text = after(value);
    }
    if (!damaged.empty()) {
      const auto named = std::find_if(damaged.begin(), damaged.end(),
                                      [](const Site& site) { return site.is_named; });
      return of_site(named == damaged.end() ? damaged[0] : *named, damaged);
    }
    if (!are_sound && is_named_jsonl() && !skip_space(text_).starts_with('[')) {
      return of_broken_lines();
    }
    // Refused at once, a dataset's description can be skipped in a folder or an archive.
    if (!are_empty && text.empty() && is_valid(trim(text_))) {
      refuse_without_puzzles(head_.name, options_);
    }
    Layout layout = without_records();
    layout.has_records = are_empty;
    return layout;
  }

  std::string_view preview(std::string_view text) const {
    // A 9x9 puzzle by name in an array's first object leaves no doubt, so a slow pipe need not
    // wait.
    Member first;
    if (options_.solution_field.empty() && text.starts_with('[') &&
        Members(text.substr(0, kLinesSearched)).next(first) && first.value.starts_with('{') &&
        is_one_value(first.value)) {
      const std::string_view start =
          text.substr(0, offset_of(after(first.value)) - offset_of(text));
      const Sites sites = search_.puzzles(start, {}, 1);
      if (!sites.empty() && sites[0].is_sound && sites[0].is_named && sites[0].depth() == 2 &&
          sites[0].cells.size() == kCells && is_valid(first.value)) {
        return start;
      }
    }
    const std::optional<std::string_view> value = search_.preview(text, {}, head_.at_end);
    head_.need_more_unless(value.has_value());
    return *value;
  }

  Layout of_site(const Site& lead, const Sites& sites) const {
    const std::size_t depth = depth_of(lead, sites);
    auto later = sites.begin();
    Layout layout = of_record(lead, sites, depth, [&] {
      later = std::find_if(later, sites.end(),
                           [&](const Site& site) { return site.depth() == lead.depth(); });
      return later == sites.end() ? std::string_view() : later++->values[depth];
    });
    for (std::size_t level = 0; level < depth; ++level) {
      layout.containers.push_back(offset_of(lead.values[level]));
    }
    if (depth == 0) {
      if (options_.format != "json" && fills_line(whole(lead.values[0]))) layout.format = "jsonl";
    } else if (!lead.path[depth - 1].is_index()) {
      layout.key = lead.path[depth - 1].key;
      if (lead.is_full && looks_like_puzzle(*layout.key, options_) &&
          layout.key->size() == lead.cells.size() &&
          layout.key->find_first_of("0.") != std::string::npos) {
        layout.are_keys_puzzles = layout.has_stored_solutions = layout.keeps_keys = true;
        layout.field_names = {"solution"};
        return layout;
      }
      layout.keeps_keys = have_distinct_keys(sites, layout.puzzle);
      auto& names = layout.field_names;
      while (std::find(names.begin(), names.end(), layout.key_field) != names.end()) {
        layout.key_field.insert(0, "record_");
      }
      names.insert(names.begin(), layout.key_field);
    }
    return layout;
  }

  bool fills_line(std::string_view value) const {
    if (count_line_breaks(trim(value)) != 0) return false;
    // At the input's end, a value that is cut short tells of a download that broke off.
    const std::string_view rest = after(value).substr(0, kLinesSearched);
    const std::size_t stop = rest.find_first_not_of(" \t");
    head_.need_more_unless(stop != std::string_view::npos || rest.size() == kLinesSearched);
    if (stop != std::string_view::npos) return is_line_break(rest[stop]);
    return is_one_value(value) || is_line_break(value.back()) || is_named_jsonl();
  }

  static bool have_distinct_keys(const Sites& sites, const Path& puzzle) {
    std::set<std::string> keys;
    return std::all_of(sites.begin(), sites.end(), [&](const Site& site) {
      const std::size_t within =
          std::max<std::size_t>(common_ending(site.path, puzzle), site.is_named);
      if (within >= site.path.size()) return false;
      const Step& step = site.path[site.path.size() - within - 1];
      return !step.is_index() && keys.insert(step.key).second;
    });
  }

  // All of a value whose start was previewed.
  std::string_view whole(std::string_view value) const {
    const std::string_view text = text_.substr(offset_of(value), kLargestRecord / 2);
    const Extent extent = scan_value(text);
    head_.need_more_unless(extent.ending != Ending::kCutShort || text.size() == kLargestRecord / 2);
    return text.substr(0, extent.size);
  }

  // `next_record` gives the records that follow, and then an empty text.
  Layout of_record(const Site& lead, const Sites& sites, std::size_t depth,
                   const std::function<std::string_view()>& next_record) const {
    const std::string_view record = whole(lead.values[depth]);
    Layout layout;
    layout.puzzle.assign(lead.path.begin() + depth, lead.path.end());
    layout.opener = record.front();
    layout.opening = opening_of(record);
    if (layout.opener == '[') layout.columns = columns_;
    const std::string solution = assign_roles(record, lead, next_record, head_, options_, layout);
    layout.is_full = lead.is_full;
    if (!lead.values.back().empty()) layout.puzzle_field = to_string(layout.puzzle);
    if (layout.solution) layout.solution_field = to_string(*layout.solution);
    layout.has_stored_solutions = layout.solution.has_value();
    for_each_field(record, layout.puzzle, [&](std::string_view name, std::string_view value) {
      layout.has_own_rules |= states_rule(topic_of(name), value);
      layout.field_names.emplace_back(layout.field_name(name));
    });
    std::vector<std::string_view> samples;
    for (const Site& site : sites) {
      if (site.is_sound && (site.is_named || !lead.is_named)) samples.push_back(site.cells);
    }
    if (!solution.empty()) samples.push_back(solution);
    layout.spelling = detect_spelling(samples, options_);
    return layout;
  }

  const Head& head_;
  std::string_view text_;
  std::vector<std::string> columns_;
  const ReadOptions options_;
  Search search_;
};

}  // namespace

std::string_view Layout::field_name(std::string_view name) const {
  const std::uint64_t number = columns.empty() ? 0 : whole_number(name).value_or(0);
  return number >= 1 && number <= columns.size() ? columns[number - 1] : name;
}

void refuse_without_puzzles(const std::string& name, const ReadOptions& options) {
  if (!options.puzzle_field.empty()) {
    throw NoPuzzles(fmt::format("{}: this JSON has no puzzle at {}, which --puzzle-field names",
                                name, options.puzzle_field));
  }
  throw NoPuzzles(
      name +
      ": found no puzzle in this JSON: a grid is a string, or an array of its rows or of all its "
      "cells, blanks too; if there are such, name their place with --puzzle-field");
}

ReadOptions with_numbered_columns(ReadOptions options, const std::vector<std::string>& columns) {
  for (std::string* field : {&options.puzzle_field, &options.solution_field}) {
    const auto column = std::ranges::find(columns, *field);
    if (!field->empty() && column != columns.end())
      *field = std::to_string(column - columns.begin() + 1);
  }
  return options;
}

LayoutPtr sniff(const Head& head, const ReadOptions& options) {
  if (options.format == "auto" && !is_json(head, options)) return nullptr;
  auto layout = std::make_shared<Layout>(Detection(head, options).run());
  if (layout->format == "jsonl") {
    layout->framing.line_end = head.line_end();
  } else {
    layout->format = "json";
    layout->framing =
        layout->keeps_keys ? Framing{"{\n", ",\n", "\n}\n"} : Framing{"[\n", ",\n", "\n]\n"};
  }
  return layout;
}

}  // namespace bitdoku::io::json
