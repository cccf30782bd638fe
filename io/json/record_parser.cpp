#include "json/record_parser.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <functional>

#include "formats/damage.hpp"
#include "formats/lines.hpp"
#include "formats/record_builder.hpp"
#include "json/document.hpp"
#include "json/fields.hpp"
#include "json/grid_value.hpp"
#include "json/key_names.hpp"
#include "json/scanner.hpp"
#include "json/values.hpp"
#include "json/variants.hpp"

namespace bitdoku::json {
namespace {

// What a key means. Records mostly have the same keys in the same order, so each is looked up once.
class KeyMeanings {
 public:
  struct Meaning {
    std::string key;
    FieldRole role = FieldRole::kOther;
    Topic topic = Topic::kOther;
  };

  const Meaning& of(std::string_view key, std::size_t place) {
    Meaning& meaning = meanings_[place % meanings_.size()];
    if (meaning.key != key) [[unlikely]]
      meaning = {std::string(key), role_of(key), topic_of(key)};
    return meaning;
  }

 private:
  std::array<Meaning, 64> meanings_;
};

// All that a thread keeps from batch to batch.
struct Workspace {
  Document document;
  GridValue grid;
  KeyMeanings meanings;
  std::vector<Object> holders;
};

// What one record's members turned out to be.
struct Parts {
  std::optional<Element> puzzle;
  std::optional<Element> solution;  // by its name
  std::optional<Element> clues;
  std::optional<simdjson::dom::key_value_pair> other_puzzle;  // under another of a puzzle's names
  bool has_rules = false;
};

std::optional<Element> child_of(Element parent, const Step& step) {
  Element child;
  const auto error = (step.is_index() ? parent.at(step.index) : parent.at_key(step.key)).get(child);
  return error == simdjson::SUCCESS ? std::optional(child) : std::nullopt;
}

std::optional<Element> value_at(Element record, const Path& path) {
  std::optional<Element> value = record;
  for (auto step = path.begin(); value && step != path.end(); ++step)
    value = child_of(*value, *step);
  return value;
}

bool is_long(Element value) {
  return value.is_array() || as<std::string_view>(value).value_or("").size() > kSide;
}

class RecordParser {
 public:
  RecordParser(Batch& batch, const Layout& layout, const ReadOptions& options, Workspace& workspace)
      : batch_(batch),
        layout_(layout),
        options_(options),
        workspace_(workspace),
        builder_(batch, layout.spelling, options) {}

  void add_malformed(Position position) {
    builder_.add_malformed(position, workspace_.document.cause());
  }

  void add(Position position, Element record) {
    Parts parts;
    const Path* path = &layout_.puzzle;
    find_parts(record, parts);
    if (!parts.puzzle || (parts.puzzle->is_object())) [[unlikely]]
      path = &find_elsewhere(record, parts);

    if (parts.has_rules || (parts.puzzle && has_cell_objects(*parts.puzzle))) [[unlikely]] {
      add_variant(batch_, position, workspace_.holders, parts.puzzle, layout_, options_);
    } else if (parts.puzzle) {
      add_grid(position, *parts.puzzle);
    } else {
      builder_.add_malformed(position, path->empty()
                                           ? "the object has no puzzle"
                                           : "the record has no " + quote(to_string(*path)));
    }
    if (options_.reads_stored) add_stored(record, parts);
    if (options_.keeps_fields) add_fields(*path);
  }

  void set_key(std::string_view key) { key_ = key; }

  void add_key() {
    if (key_.empty()) return;
    builder_.add_field({layout_.key_field, lasting(content_of(key_, storage_)), false});
  }

 private:
  // Follows the path to the puzzle, and sees what stands beside it on the way.
  void find_parts(Element record, Parts& parts) {
    workspace_.holders.clear();
    parts.puzzle = record;
    std::size_t place = 0;
    for (const Step& step : layout_.puzzle) {
      const auto object = as<Object>(*parts.puzzle);
      parts.puzzle = object && !step.is_index() ? read_members(*object, step.key, place, parts)
                                                : child_of(*parts.puzzle, step);
      if (!parts.puzzle) return;
    }
  }

  // Returns the member `wanted`.
  std::optional<Element> read_members(Object object, std::string_view wanted, std::size_t& place,
                                      Parts& parts) {
    workspace_.holders.push_back(object);
    std::optional<Element> found;
    for (const auto member : object) {
      if (member.key == wanted) {
        found = member.value;
        continue;
      }
      const auto& meaning = workspace_.meanings.of(member.key, place++);
      if (is_rule(meaning.topic)) [[unlikely]] {
        parts.has_rules |= states_rule(meaning.topic, simdjson::minify(member.value));
      }
      if (meaning.role != FieldRole::kOther) note_role(meaning.role, member, parts);
    }
    return found;
  }

  static void note_role(FieldRole role, const simdjson::dom::key_value_pair& member, Parts& parts) {
    if (role == FieldRole::kSolution) {
      if (!parts.solution) parts.solution = member.value;
    } else if (role != FieldRole::kClueCount && is_long(member.value)) {
      if (!parts.other_puzzle) parts.other_puzzle = member;
    } else if (role != FieldRole::kPuzzle && !parts.clues) {
      parts.clues = member.value;
    }
  }

  // A record may be spelled unlike the first: as a bare grid, or with another of a puzzle's names.
  const Path& find_elsewhere(Element record, Parts& parts) {
    other_path_.clear();
    const auto object = as<Object>(record);
    if (!object) {
      if (layout_.puzzle[0].is_index() || !is_long(record)) return layout_.puzzle;
      parts.puzzle = record;
      return other_path_;
    }
    if (layout_.puzzle.empty()) {
      std::size_t place = 0;
      parts.puzzle = read_members(*object, "puzzle", place, parts);
      other_path_.push_back({"puzzle"});
      if (parts.puzzle) return other_path_;
    }
    if (parts.puzzle || !parts.other_puzzle || !options_.puzzle_field.empty() ||
        workspace_.holders.size() != 1) {
      return layout_.puzzle;
    }
    const std::string_view key = parts.other_puzzle->key;
    const auto& fields = layout_.field_names;
    if (std::find(fields.begin(), fields.end(), key) != fields.end()) return layout_.puzzle;
    parts.puzzle = parts.other_puzzle->value;
    other_path_ = {{std::string(key)}};
    return other_path_;
  }

  void add_grid(Position position, Element value) {
    std::string_view text;
    if (value.get(text) == simdjson::SUCCESS) return builder_.add(position, text);
    GridValue& grid = workspace_.grid;
    if (!grid.read(value)) return builder_.add_malformed(position, grid.cause());
    if (takes_digits(grid)) return builder_.add(position, grid.digits());
    builder_.add(position, grid.text());
  }

  // Under --symbols, a number is a symbol like any other.
  bool takes_digits(const GridValue& grid) const {
    return grid.has_digits() && options_.symbols.empty();
  }

  void add_stored(Element record, const Parts& parts) {
    if (const auto clues = parts.clues ? integer_of(*parts.clues) : std::nullopt) {
      builder_.set_stated_clues(std::to_string(*clues));
    }
    std::optional<Element> value;
    if (layout_.solution) value = value_at(record, *layout_.solution);
    if (!value && options_.solution_field.empty() && parts.solution && is_long(*parts.solution)) {
      value = parts.solution;
    }
    if (!value || value->is_null()) return;
    if (const auto array = as<Array>(*value); array && array->size() == 0) return;
    GridValue& grid = workspace_.grid;
    if (!grid.read(*value)) return builder_.set_stored_malformed(grid.cause());
    if (takes_digits(grid)) return builder_.set_stored(grid.digits());
    builder_.set_stored(grid.text());
  }

  void add_fields(const Path& puzzle) {
    add_key();
    for_each_field(workspace_.document.text(), puzzle,
                   [this](std::string_view name, std::string_view value) {
                     const bool is_string = value.starts_with('"');
                     if (is_string) {
                       value = content_of(value, storage_);
                     } else if (std::any_of(value.begin(), value.end(), is_line_break)) {
                       value = storage_ = minify(value);
                     }
                     builder_.add_field({lasting(name), lasting(value), !is_string});
                   });
  }

  std::string_view lasting(std::string_view text) {
    const std::less_equal<const char*> is_at_most;
    const std::string_view all = batch_.text.view();
    const bool is_in_batch =
        is_at_most(all.data(), text.data()) && is_at_most(text.data(), all.data() + all.size());
    return is_in_batch ? text : builder_.keep(text);
  }

  Batch& batch_;
  const Layout& layout_;
  const ReadOptions& options_;
  Workspace& workspace_;
  RecordBuilder builder_;
  std::string_view key_;
  Path other_path_;
  std::string storage_;
};

}  // namespace

RecordTexts& RecordTexts::cleared() {
  thread_local RecordTexts texts;
  texts.positions.clear();
  texts.values.clear();
  texts.keys.clear();
  return texts;
}

void parse_records(const RecordTexts& texts, const Layout& layout, const ReadOptions& options,
                   Batch& batch) {
  thread_local Workspace workspace;
  RecordParser parser(batch, layout, options, workspace);
  Document& document = workspace.document;
  document.parse_each(texts.values, [&](std::size_t record, bool is_parsed) {
    if (!texts.keys.empty()) parser.set_key(texts.keys[record]);
    if (is_parsed) return parser.add(texts.positions[record], document.root());
    parser.add_malformed(texts.positions[record]);
    parser.add_key();
  });
}

}  // namespace bitdoku::json
