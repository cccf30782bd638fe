#include "formats/json/element_reader.hpp"

#include <algorithm>

#include "cells/damage.hpp"
#include "formats/json/variants.hpp"

namespace bitdoku::io::json {
namespace {

std::optional<Element> child_of(Element parent, const Step& step) {
  Element child;
  const auto error = (step.is_index() ? parent.at(step.index) : parent.at_key(step.key)).get(child);
  return error == simdjson::SUCCESS ? std::optional(child) : std::nullopt;
}

std::optional<Element> value_at(Element record, const Path& path) {
  std::optional<Element> value = record;
  for (auto step = path.begin(); value && step != path.end(); ++step) {
    value = child_of(*value, *step);
  }
  return value;
}

// More than a count or a label.
bool is_long(Element value) {
  return value.is_array() || as<std::string_view>(value).value_or("").size() > kSide;
}

// Under --symbols, a number is a symbol like any other.
bool takes_digits(const GridValue& grid, const ReadOptions& options) {
  return grid.has_digits() && options.symbols.empty();
}

}  // namespace

void ElementReader::add(Position position, Element record, const Target& target) {
  path_ = &target.layout.puzzle;
  find_parts(record, *path_);
  if (!parts_.puzzle || parts_.puzzle->is_object()) find_elsewhere(record, target);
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
  if (target.options.reads_stored) add_stored(record, target);
}

// Follows the path to the puzzle, and sees what stands beside it on the way.
void ElementReader::find_parts(Element record, const Path& puzzle) {
  holders_.clear();
  parts_ = {.puzzle = record};
  for (auto step = puzzle.begin(); parts_.puzzle && step != puzzle.end(); ++step) {
    const auto object = as<Object>(*parts_.puzzle);
    parts_.puzzle = object && !step->is_index() ? read_members(*object, step->key)
                                                : child_of(*parts_.puzzle, *step);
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
    Meaning& meaning = meanings_[parts_.members++ % meanings_.size()];
    if (meaning.key != key) meaning = {std::string(key), role_of(key), topic_of(key)};
    if (is_rule(meaning.topic)) {
      parts_.has_rules |= states_rule(meaning.topic, simdjson::minify(member.value));
    }
    if (meaning.role != FieldRole::kOther) note_role(meaning.role, member);
  }
  return found;
}

void ElementReader::note_role(FieldRole role, const simdjson::dom::key_value_pair& member) {
  if (role == FieldRole::kSolution) {
    if (!parts_.solution) parts_.solution = member.value;
  } else if (role != FieldRole::kClueCount && is_long(member.value)) {
    if (!parts_.other_puzzle) parts_.other_puzzle = member;
  } else if (role != FieldRole::kPuzzle && !parts_.clues) {
    parts_.clues = member.value;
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
  if (takes_digits(grid_, target.options)) return builder.add(position, grid_.digits());
  builder.add(position, grid_.text());
}

void ElementReader::add_stored(Element record, const Target& target) {
  RecordBuilder& builder = target.builder;
  if (const auto clues = parts_.clues ? integer_of(*parts_.clues) : std::nullopt) {
    builder.set_stated_clues(std::to_string(*clues));
  }
  std::optional<Element> value;
  if (target.layout.solution) value = value_at(record, *target.layout.solution);
  if (!value && target.options.solution_field.empty() && parts_.solution &&
      is_long(*parts_.solution)) {
    value = parts_.solution;
  }
  if (!value || value->is_null()) return;
  if (const auto array = as<Array>(*value); array && array->size() == 0) return;
  if (!grid_.read(*value)) return builder.set_stored_malformed(grid_.cause());
  if (takes_digits(grid_, target.options)) return builder.set_stored(grid_.digits());
  builder.set_stored(grid_.text());
}

}  // namespace bitdoku::io::json
