#include "formats/json/element_reader.hpp"

#include <algorithm>

#include "cells/damage.hpp"
#include "formats/json/variants.hpp"
#include "formats/json/written_rules.hpp"

namespace bitdoku::io::json {
namespace {

// The speaker's last turn, if the value is a chat. Not every chat has the same number of turns.
std::optional<Element> last_turn(Array chat, Speaker wanted, bool& is_chat) {
  std::optional<Element> found;
  for (const Element turn : chat) {
    const auto members = as<Object>(turn);
    if (!members) break;
    for (const auto [key, value] : *members) {
      const Speaker speaker = speaker_in(key, as<std::string_view>(value).value_or(""));
      is_chat |= speaker != Speaker::kNone;
      if (speaker == wanted) found = turn;
    }
    if (!is_chat) break;
  }
  return found;
}

// Of a key that is there twice, the last counts, as in Python and jq.
std::optional<Element> child_of(Element parent, const Step& step, Speaker speaker) {
  std::optional<Element> child;
  if (const auto object = as<Object>(parent); object && !step.is_index()) {
    for (const auto [key, value] : *object) {
      if (key == step.key) child = value;
    }
  } else if (const auto array = as<Array>(parent); array && step.is_index()) {
    bool is_chat = false;
    if (speaker != Speaker::kNone) child = last_turn(*array, speaker, is_chat);
    if (Element at; !is_chat && parent.at(step.index).get(at) == simdjson::SUCCESS) child = at;
  }
  return child;
}

std::optional<Element> value_at(Element record, const Path& path, Speaker speaker) {
  std::optional<Element> value = record;
  for (auto step = path.begin(); value && step != path.end(); ++step) {
    value = child_of(*value, *step, speaker);
  }
  return value;
}

// More than a count or a label.
bool is_long(Element value) {
  return value.is_array() || as<std::string_view>(value).value_or("").size() > kSide;
}

std::string text_of(Element value) {
  const auto string = as<std::string_view>(value);
  return string ? std::string(*string) : simdjson::minify(value);
}

// Under --symbols, a number is a symbol like any other.
bool takes_digits(const GridValue& grid, const ReadOptions& options) {
  return grid.has_digits() && options.symbols.empty();
}

}  // namespace

void ElementReader::add(Position position, Element record, const Target& target) {
  path_ = &target.layout.puzzle;
  follows_speakers_ = target.options.puzzle_field.empty();
  find_parts(record, *path_);
  if (!parts_.puzzle || parts_.puzzle->is_object()) find_elsewhere(record, target);
  if (const auto row = as<Array>(record)) note_columns(*row, target.layout);
  parts_.has_rules |= parts_.puzzle && has_cell_objects(*parts_.puzzle);

  if (parts_.repeats_key) {
    target.builder.add_malformed(position, "the record has " + quote(to_string(*path_)) + " twice");
  } else if (parts_.has_rules) {
    add_variant(target.batch, position, holders_, parts_.puzzle, target.layout, target.options);
  } else if (parts_.puzzle) {
    add_grid(position, *parts_.puzzle, target);
  } else {
    target.builder.add_malformed(position, "the record has no " + quote(to_string(*path_)));
  }
  if (target.builder.is_in_doubt()) settle_size(target.builder);
  if (target.options.reads_stored || target.builder.is_in_doubt()) add_stored(record, target);
  std::string map;
  if (target.layout.regions && !parts_.has_rules) {
    const auto value = value_at(record, *target.layout.regions, Speaker::kNone);
    if (value) note_cell(kRegionsField, map = text_of(*value), parts_.stated);
  }
  target.builder.apply(parts_.stated);
}

// Follows the path to the puzzle, and sees what stands beside it on the way.
void ElementReader::find_parts(Element record, const Path& puzzle) {
  holders_.clear();
  parts_ = {.puzzle = record};
  for (auto step = puzzle.begin(); parts_.puzzle && step != puzzle.end(); ++step) {
    const auto object = as<Object>(*parts_.puzzle);
    parts_.puzzle =
        object && !step->is_index()
            ? read_members(*object, step->key)
            : child_of(*parts_.puzzle, *step, follows_speakers_ ? Speaker::kUser : Speaker::kNone);
  }
}

// Returns the member `wanted`.
std::optional<Element> ElementReader::read_members(Object object, std::string_view wanted) {
  holders_.push_back(object);
  std::optional<Element> found;
  for (const auto member : object) {
    const std::string_view key = member.key;
    if (key == wanted) {
      parts_.repeats_key |= found.has_value();
      found = member.value;
      continue;
    }
    note_member(key, member.value);
  }
  return found;
}

void ElementReader::note_columns(Array row, const Layout& layout) {
  Step step{.index = 0};
  for (auto value = row.begin(); value != row.end() && step.index < std::ssize(layout.columns);
       ++value, ++step.index) {
    const std::string_view name = layout.name_of(step);
    if (is_rule(topic_of(name))) {
      parts_.stated.note(name, text_of(*value));
    } else if (*path_ != Path{step}) {
      note_member(name, *value);
    }
  }
}

void ElementReader::note_member(std::string_view key, Element value) {
  Meaning& meaning = meanings_[parts_.members++ % meanings_.size()];
  if (meaning.key != key) {
    meaning = {std::string(key), role_of(key), topic_of(key), StatedRules::watches(key)};
  }
  if (is_rule(meaning.topic) && states_rule(meaning.topic, simdjson::minify(value))) {
    parts_.has_rules = true;
  } else if (meaning.is_watched && (!is_rule(meaning.topic) || meaning.topic == Topic::kRuleSet)) {
    parts_.stated.note(key, text_of(value));
  }
  if (meaning.role != FieldRole::kOther) note_role(meaning.role, {key, value});
}

void ElementReader::note_role(FieldRole role, const Named& member) {
  if (role == FieldRole::kSolution) {
    if (!parts_.solution || parts_.solution->key == member.key) parts_.solution = member;
  } else if (role != FieldRole::kClueCount && is_long(member.value)) {
    if (!parts_.other_puzzle) parts_.other_puzzle = member;
  } else if (role != FieldRole::kPuzzle && !parts_.clues) {
    parts_.clues = member.value;
  }
}

void ElementReader::settle_size(RecordBuilder& builder) const {
  for (const Object& holder : holders_) {
    for (const auto [key, value] : holder) {
      constexpr std::string_view kNames = " size side n rows gridsize boardsize ";
      if (is_among(key, kNames)) builder.settle_doubt(integer_of(value).value_or(0));
    }
  }
}

// A record may be spelled unlike the first: as a bare grid, or with another of a puzzle's names.
void ElementReader::find_elsewhere(Element record, const Target& target) {
  const auto use = [&](Path path) {
    other_path_ = std::move(path);
    path_ = &other_path_;
    find_parts(record, other_path_);
  };
  if (!record.is_object()) {
    if (!path_->front().is_index() && is_long(record)) use({});
    return;
  }
  if (path_->empty()) use({{"puzzle"}});
  if (parts_.puzzle || !parts_.other_puzzle || !target.options.puzzle_field.empty() ||
      holders_.size() != 1) {
    return;
  }
  const std::string key(parts_.other_puzzle->key);
  const std::vector<std::string>& fields = target.layout.field_names;
  if (std::find(fields.begin(), fields.end(), key) == fields.end()) use({{key}});
}

void ElementReader::add_grid(Position position, Element value, const Target& target) {
  RecordBuilder& builder = target.builder;
  if (!grid_.read(value)) return builder.add_malformed(position, grid_.cause());
  if (!takes_digits(grid_, target.options))
    return builder.add(position, grid_.text(), grid_.side());
  builder.add(position, grid_.digits());
  if (target.batch.kinds.back() == RecordKind::kMalformed)
    builder.reconsider(grid_.text(), grid_.side());
}

void ElementReader::add_stored(Element record, const Target& target) {
  RecordBuilder& builder = target.builder;
  if (const auto clues = parts_.clues ? integer_of(*parts_.clues) : std::nullopt) {
    builder.set_stated_clues(std::to_string(*clues));
  }
  std::optional<Element> value;
  if (target.layout.solution)
    value = value_at(record, *target.layout.solution,
                     target.options.solution_field.empty() ? Speaker::kModel : Speaker::kNone);
  if (!value && target.options.solution_field.empty() && parts_.solution &&
      is_long(parts_.solution->value)) {
    value = parts_.solution->value;
  }
  if (!value || value->is_null()) return;
  if (const auto array = as<Array>(*value); array && array->size() == 0) return;
  if (!grid_.read(*value)) return builder.set_stored_malformed(grid_.cause());
  builder.settle_doubt(grid_.side());
  if (takes_digits(grid_, target.options)) return builder.set_stored(grid_.digits());
  builder.set_stored(grid_.text());
}

}  // namespace bitdoku::io::json
