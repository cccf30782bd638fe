#include "formats/json/search.hpp"

#include <algorithm>

#include "cells/damage.hpp"
#include "cells/lines.hpp"
#include "cells/respelling.hpp"
#include "cells/spelling.hpp"
#include "formats/json/scanner.hpp"
#include "formats/json/values.hpp"
#include "records/reader.hpp"
#include "schema/field_names.hpp"

namespace bitdoku::io::json {
namespace {

constexpr std::size_t kShortestPreview = 64 << 10;
constexpr std::size_t kLongestPreview = kLargestRecord / 2;
constexpr std::size_t kShortestGrid = 9;
constexpr std::size_t kLongestGrid = 256 << 10;  // 64x64, with a cell on each indented line

bool is_whole_string(std::string_view value) {
  return value.size() > kShortestGrid && value.starts_with('"') && value.ends_with('"');
}

// It takes --latin.
bool is_square_without_boxes(std::string_view cells) {
  const auto facts = identify_grid(cells, {.latin = true});
  return facts && facts->side > 3 && !allows_side(facts->side, {}) &&
         is_without_repeats(cells, facts->side, facts->side);
}

std::optional<std::string> cells_in(std::string_view value) {
  if (value.size() < kShortestGrid || value.size() > kLongestGrid || value.starts_with('{')) {
    return std::nullopt;
  }
  return cell_text(value);
}

// Going down into it would scan all of it again at each level.
bool is_too_deep(std::string_view value) {
  constexpr std::size_t kStart = 4 << 10;
  return value.size() > kStart && is_nested_deeper(value.substr(0, kStart), 2 * kDeepestNesting);
}

// The index of the user's last turn if the value is a chat; earlier ones are examples.
std::optional<int> last_question(std::string_view value) {
  std::optional<int> question;
  Members turns(value);
  for (Member turn; value.starts_with('[') && turns.next(turn) && turn.value.starts_with('{');) {
    Speaker speaker = Speaker::kNone;
    Members members(turn.value);
    for (Member member; speaker == Speaker::kNone && members.next(member);) {
      speaker = speaker_in(member.key, member.value);
    }
    if (speaker == Speaker::kNone) break;
    if (speaker == Speaker::kUser) question = turn.index;
  }
  return question;
}

// The other sites within the value `depth` steps along the way to `lead`.
std::vector<const Site*> neighbours(const Site& lead, const Sites& sites, std::size_t depth) {
  std::vector<const Site*> found;
  for (const Site& site : sites) {
    if (site.depth() > depth && site.values[depth].data() == lead.values[depth].data() &&
        site.values[depth + 1].data() != lead.values[depth + 1].data()) {
      found.push_back(&site);
    }
  }
  return found;
}

// Whether the site is another record's puzzle, rather than a part of the record around `lead`.
bool is_rival(const Site& site, const Site& lead) {
  if (site.is_named) return site.is_sound || site.depth() == lead.depth();
  if (site.is_full && !lead.is_full) return false;
  return site.depth() == lead.depth() || (site.is_sound && !lead.is_named);
}

std::string without_digits(std::string key) {
  std::erase_if(key, is_digit);
  return key;
}

// "17", or "a1" beside "a2".
bool is_id(const std::string& key, std::string_view object) {
  const std::string stem = without_digits(key);
  if (stem == key) return false;
  if (key.size() >= kCells && looks_like_puzzle(key, {})) return true;
  Members members(object);
  for (Member member; !stem.empty() && members.next(member);) {
    const std::string other = unquote(member.key);
    if (other != key && other != stem && without_digits(other) == stem) return true;
  }
  return stem.empty();
}

// Whether the array is a row of a table, like [id, puzzle] or [puzzle, solution].
bool is_row(const Site& lead, const std::vector<const Site*>& others, std::size_t depth) {
  if (lead.is_named || lead.is_full) return false;
  if (!others.empty()) {
    return std::all_of(others.begin(), others.end(),
                       [](const Site* site) { return site->is_full; });
  }
  Member member;
  Members members(lead.values[depth]);
  return depth + 1 == lead.depth() && members.next(member) && members.next(member);
}

}  // namespace

class Search::Walk {
 public:
  Walk(const Search& search, std::string_view value, Path path, std::size_t most)
      : search_(search), path_(std::move(path)), values_{value}, most_(most) {}

  Sites take() { return std::move(sites_); }

  void find_grids() {
    if (is_rule(topic_of(key()))) return;
    if (const std::optional<Site> site = grid_here()) return add(*site);
    for_each_member([&] { find_grids(); });
  }

  void find_puzzles() {
    if (is_solution()) return;
    const bool is_wanted = passes_through(path_, search_.pattern_);
    if (const std::optional<Site> site = puzzle_here()) {
      if (is_wanted && (site->is_named || !is_aside())) add(*site);
      return;
    }
    if (add_named_member()) return;

    const std::size_t sound = sound_;
    const std::size_t found = sites_.size();
    const auto question = search_.pattern_.empty() ? last_question(value()) : std::nullopt;
    for_each_member([&] {
      if (!question || path_.back().index == question) find_puzzles();
    });
    if (sound_ == sound && add_variant(found)) return;
    if (sites_.size() == found && is_wanted && is_damaged_puzzle()) add(site_here());
  }

 private:
  std::string_view value() const { return values_.back(); }
  std::string_view key() const { return path_.empty() ? std::string_view() : path_.back().key; }

  template <class Visit>
  void for_each_member(Visit visit) {
    if (depth() > kDeepestNesting) return;
    Members members(value());
    const std::size_t found = sites_.size();
    for (Member member; sound_ < most_ && members.next(member);) {
      const bool is_fruitless = member.index >= kLargestSide && sites_.size() == found;
      if (is_fruitless && member.key.empty() && !has_room_for_cells(member.value)) continue;
      if ((search_.pattern_.empty() && is_plain_entry(member)) || is_too_deep(member.value))
        continue;
      path_.push_back(step_to(member));
      values_.push_back(member.value);
      visit();
      path_.pop_back();
      values_.pop_back();
    }
  }

  std::size_t depth() const { return values_.size() - 1; }

  bool is_named() const {
    if (ends_at(path_, search_.pattern_)) return true;
    if (key().empty() || !passes_through(path_, search_.pattern_)) return false;
    return may_name_puzzle(role_of(key()));
  }

  bool is_solution() const {
    const Path& pattern = search_.pattern_;
    if (ends_at(path_, search_.solution_pattern_) && !ends_at(path_, pattern)) {
      // A list may bear the name of a member of its records, as "generations" does.
      const std::string_view start = value().substr(0, kShortestPreview);
      return !is_container(start) || start.find('"' + std::string(key()) + '"') == start.npos;
    }
    if (key().empty() || (!pattern.empty() && !passes_through(path_, pattern))) return false;
    return role_of(key()) == FieldRole::kSolution &&
           std::find(pattern.begin(), pattern.end(), path_.back()) == pattern.end();
  }

  // A table of regions, say, or an example among the metadata.
  bool is_aside() const {
    return is_rule(topic_of(key())) ||
           std::any_of(path_.begin(), path_.end(), [](const Step& step) {
             return !step.is_index() && topic_of(step.key) == Topic::kMetadata;
           });
  }

  Site site_here() const { return {.path = path_, .values = values_, .is_named = is_named()}; }

  // A prompt counts under a puzzle's name, or under one that chats and texts have.
  std::optional<Site> puzzle_here() const {
    if (auto site = grid_here(); site || !is_whole_string(value())) return site;
    constexpr std::string_view kTextNames = " content text value instruction user query ";
    if (!is_named() && !is_among(key(), kTextNames)) return std::nullopt;
    auto site = site_of(grid_in_prose(unquote(value()), Wanted::kPuzzle, search_.options_));
    return site && (site->is_named || !site->is_full) ? site : std::nullopt;
  }

  std::optional<Site> grid_here() const { return site_of(cells_in(value())); }

  std::optional<Site> site_of(std::optional<std::string> cells) const {
    const auto facts = cells ? identify_grid(*cells, search_.options_) : std::nullopt;
    if (!facts || is_list_of_grids()) return std::nullopt;
    Site site = site_here();
    site.cells = std::move(*cells);
    site.side = facts->side;
    site.is_sound = true;
    site.is_full = facts->is_full;
    return site;
  }

  // Sixteen 4x4 puzzles have the shape of one 16x16, whose rows may have too few givens for that.
  bool is_list_of_grids() const {
    int grids = 0;
    int puzzles = 0;
    Member row;
    Members rows(value());
    int count = 0;
    for (; rows.next(row); ++count) {
      const std::optional<std::string> cells = cells_in(row.value);
      const auto facts = cells ? identify_grid(*cells, search_.options_) : std::nullopt;
      if (!facts) continue;
      const auto is_given = [](char byte) { return is_alphanumeric(byte) && byte != '0'; };
      ++grids;
      puzzles += std::ranges::count_if(*cells, is_given) >= facts->side ? 1 : 0;
    }
    return grids > 0 && (count <= kSide || (4 * grids >= 3 * count && 2 * puzzles >= count));
  }

  bool is_damaged_puzzle() const {
    if (value().starts_with('{') || is_aside()) return false;
    if (is_named() && role_of(key()) != FieldRole::kPuzzleOrClueCount) {
      if (!value().starts_with('[')) return true;
      Member first;
      return Members(value()).next(first) && !first.value.starts_with('{');
    }
    // Without a name to go by, an id or a timestamp must not pass for a piece of a puzzle.
    const std::size_t side = search_.alphabet_.side();
    const std::size_t shortest = side * side * 2 / 3;
    if (is_rounded_number(value())) {
      return whole_number(value().substr(value().find_last_of("eE+") + 1)) >= shortest;
    }
    if (const auto cells = cells_in(value()); cells && is_square_without_boxes(*cells)) return true;
    if (value().size() < shortest || value().size() > kLongestGrid) return false;
    std::string cells(value());
    std::replace_if(
        cells.begin(), cells.end(), [](char byte) { return byte == '"' || is_space(byte); }, ' ');
    return resembles_puzzle(cell_text(value()).value_or(cells), search_.alphabet_);
  }

  // The member that is named as the puzzle. Of several, one that is not full, and "puzzle" before
  // any other name.
  bool add_named_member() {
    if (!value().starts_with('{') && search_.pattern_.empty()) return false;
    std::optional<Site> best;
    for_each_member([&] {
      if (!is_named() || (best && !best->is_full && listed_name(key()) != " puzzle ")) return;
      std::optional<Site> site = puzzle_here();
      if (!site && has_cell_objects(value()) && key() == "grid") {
        site = site_here();
        site->is_sound = true;
      }
      if (site && (!best || !site->is_full)) best = std::move(site);
    });
    if (best) add(*best);
    return best.has_value();
  }

  // With rules of its own, a puzzle needs no givens, and can have a size that others cannot.
  bool add_variant(std::size_t found) {
    if (!value().starts_with('{')) return false;
    bool has_clues = false;
    bool has_rules = false;
    std::optional<Site> site;
    for_each_member([&] {
      const Topic topic = topic_of(key());
      if (states_rule(topic, value())) {
        has_rules = true;
        has_clues |= topic == Topic::kClues && is_container(value());
      } else if (!site && is_named() && cells_in(value())) {
        site = site_here();
      }
    });
    if (!site && has_clues && passes_through(path_, search_.pattern_)) {
      site = Site{.path = path_, .values = values_, .is_named = true};
      site->path.push_back({"puzzle"});
      site->values.push_back(value().substr(value().size()));
    }
    if (!site || !has_rules) return false;
    sites_.resize(found);
    site->is_sound = true;
    add(*site);
    return true;
  }

  void add(const Site& site) {
    if (!site.is_sound && sites_.size() - sound_ >= most_) return;
    sound_ += site.is_sound ? 1 : 0;
    sites_.push_back(site);
  }

  const Search& search_;
  Path path_;
  std::vector<std::string_view> values_;
  std::size_t most_;
  std::size_t sound_ = 0;
  Sites sites_;
};

Search::Search(const ReadOptions& options, Alphabet alphabet)
    : options_(options),
      pattern_(parse_pattern(options.puzzle_field)),
      solution_pattern_(parse_pattern(options.solution_field)),
      alphabet_(std::move(alphabet)) {}

Sites Search::puzzles(std::string_view value, const Path& path, std::size_t most) const {
  Walk walk(*this, value, path, most);
  walk.find_puzzles();
  return walk.take();
}

Sites Search::grids(std::string_view value, std::size_t most) const {
  Walk walk(*this, value, {}, most);
  walk.find_grids();
  return walk.take();
}

std::optional<std::string_view> Search::preview(std::string_view text, const Path& path,
                                                bool at_end) const {
  for (std::size_t size = kShortestPreview;; size *= 4) {
    const std::string_view part = text.substr(0, std::min(size, kLongestPreview));
    const Extent extent = scan_value(part);
    if (extent.ending != Ending::kCutShort) return part.substr(0, extent.size);
    if (part.size() == text.size()) return at_end ? std::optional(part) : std::nullopt;
    // A puzzle in the first half is followed by enough others to show the pattern.
    if (size >= kLongestPreview || has_sound(puzzles(part.substr(0, size / 2), path, 1)))
      return part;
  }
}

bool is_plain_entry(const Member& member) {
  const auto is_number = [](std::string_view key) {
    return whole_number(key.substr(1, key.size() - 2)).has_value();
  };
  const std::string_view value = member.value;
  if (value.empty() || is_container(value) || !(member.key.empty() || is_number(member.key))) {
    return false;
  }
  const Extent extent = scan_value(value.substr(0, kShortestGrid));
  return (extent.is_whole() || value.size() < kShortestGrid) &&
         !is_rounded_number(value.substr(0, extent.size));
}

bool has_room_for_cells(std::string_view value) {
  constexpr int kFewestCells = 4 * 4;
  int cells = 0;
  return std::ranges::any_of(value, [&](char byte) {
    cells = byte == ':' ? 0 : cells + (is_digit_or_blank(byte) || byte == ',' ? 1 : 0);
    return cells == kFewestCells;
  });
}

bool has_sound(const Sites& sites) {
  return std::any_of(sites.begin(), sites.end(), [](const Site& site) { return site.is_sound; });
}

const Site* leading_site(const Sites& sites) {
  const auto first = [&](auto test) { return first_of(sites, test); };
  if (const Site* site = first([](const Site& s) { return s.is_sound && s.is_named; })) return site;
  if (const Site* site = first([](const Site& s) { return s.is_sound && !s.is_full; })) return site;
  if (first([](const Site& s) { return s.is_named; }) != nullptr) return nullptr;
  return first([](const Site& s) { return s.is_sound; });
}

std::size_t record_depth(const Site& lead, const Sites& sites, bool value_repeats) {
  const std::size_t deepest = lead.depth() - (lead.is_named ? 1 : 0);
  for (std::size_t depth = deepest; depth > 0; --depth) {
    const std::string_view container = lead.values[depth - 1];
    const Step& step = lead.path[depth - 1];
    const std::vector<const Site*> others = neighbours(lead, sites, depth - 1);
    std::vector<std::size_t> depths;  // of this record, by the path that it shares with each rival
    bool has_rivals = false;
    for (const Site* site : others) {
      has_rivals |= is_rival(*site, lead);
      if (site->is_sound && site->is_named == lead.is_named && is_rival(*site, lead)) {
        depths.push_back(lead.depth() - common_ending(lead.path, site->path));
      }
    }
    const bool is_repeated = value_repeats || std::any_of(&lead.path[0], &step, [](const Step& s) {
                               return s.is_index();
                             });
    const bool is_one_record =
        step.is_index()
            ? last_question(container) || (is_repeated && is_row(lead, others, depth - 1))
            : !is_id(step.key, container);
    // Under words, in an object that repeats, grids side by side are one record's fields.
    const bool are_fields = !step.is_index() && is_repeated && depth == lead.depth() &&
                            std::all_of(others.begin(), others.end(),
                                        [&](const Site* site) { return site->depth() == depth; });
    if ((are_fields || !has_rivals) && is_one_record && scan_value(container).is_whole()) continue;
    if (depths.empty()) return depth;
    // An array's elements are mostly alike; an object's members may be groups of any size.
    const auto [shallow, deep] = std::minmax_element(depths.begin(), depths.end());
    return std::clamp(step.is_index() ? *shallow : *deep, depth, deepest);
  }
  return 0;
}

}  // namespace bitdoku::io::json
