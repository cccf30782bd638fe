#include "json/key_names.hpp"

#include <array>
#include <string>
#include <utility>

#include "formats/field_role.hpp"
#include "formats/lines.hpp"
#include "json/scanner.hpp"

namespace bitdoku::io::json {
namespace {

// In lower case, without spaces and punctuation.
constexpr std::array<std::pair<Topic, std::string_view>, 12> kNames = {{
    {Topic::kMetadata,
     " meta metadata info schema features config settings stats statistics summary columns index "
     "title name description comment comments note notes author authors source sources license "
     "licence url tags version count total size status message error errors date created createdat "
     "generatedat difficulty rating techniques pagination links next previous "},
    {Topic::kDrawing,
     " ruleset disabledlogic truecandidatesoptions highlightconflicts text circle rectangle line "
     "cage fogofwar foglight successmessage "},
    {Topic::kBox, " box "},
    {Topic::kLatin, " latin "},
    {Topic::kDiagonals, " diagonal diagonals "},
    {Topic::kMainDiagonal, " maindiagonal "},
    {Topic::kAntiDiagonal, " antidiagonal "},
    {Topic::kCages, " cages killer killercage killercages "},
    {Topic::kSandwiches, " sandwich sandwiches sandwichsum sandwichsums "},
    {Topic::kRuleSet, " rules constraints "},
    {Topic::kUnsupportedRule,
     " thermometer thermometers thermo thermos arrow arrows regions extraregion extraregions "
     "consecutive "
     "kropki dots difference ratio xv odd even minimum maximum littlekiller littlekillersum "
     "palindrome palindromes renban whispers germanwhispers betweenline regionsumline entropicline "
     "quadruple quadruples clone inequalities skyscraper skyscrapers xsum xsums negative "},
    {Topic::kUnsupportedFlag,
     " antiknight antiking nonconsecutive disjointgroups windoku hyper irregular jigsaw "},
}};

// A region for each cell of the smallest grid, in quotes.
constexpr std::size_t kShortestMap = 4 * 4 + 2;

bool is_word_among(std::string_view string, std::string_view words) {
  return words.find(listed_name(string)) != std::string_view::npos;
}

bool names_unsupported_rule(std::string_view value) {
  if (value.starts_with('"')) return is_unsupported(topic_of(value));
  Members elements(value);
  for (Member element; elements.next(element);) {
    if (element.value.starts_with('"') && is_unsupported(topic_of(element.value))) return true;
  }
  return false;
}

}  // namespace

Topic topic_of(std::string_view key) {
  if (const std::size_t dot = key.rfind('.'); dot != std::string_view::npos) {
    const Topic last = topic_of(key.substr(dot + 1));
    if (topic_of(key.substr(0, key.find('.'))) != Topic::kMetadata && last != Topic::kOther)
      return last;
  }
  // f-puzzles names a diagonal by its slope.
  if (key == "diagonal-") return Topic::kMainDiagonal;
  if (key == "diagonal+") return Topic::kAntiDiagonal;
  const std::string name = listed_name(key);
  for (const auto& [topic, names] : kNames) {
    if (names.find(name) != std::string_view::npos) return topic;
  }
  return Topic::kOther;
}

bool states_rule(Topic topic, std::string_view value) {
  if (!is_rule(topic) || !says_something(value)) return false;
  const bool is_string = value.starts_with('"');
  if (is_string && is_word_among(value, " false no none 0 ")) return false;
  switch (topic) {
    case Topic::kBox:
      return is_container(value) || (is_string && value.size() > 2 && is_digit(value[1]));
    case Topic::kRuleSet:
      return value.starts_with('{') || names_unsupported_rule(value) ||
             (value.starts_with('[') && skip_space(value.substr(1)).starts_with('{'));
    case Topic::kCages:
    case Topic::kSandwiches: return is_container(value) || is_string || value == "true";
    case Topic::kUnsupportedRule:
      return is_container(value) || is_word_among(value, " true yes ") ||
             (is_string && value.size() >= kShortestMap);
    default: return true;
  }
}

bool has_cell_objects(std::string_view value) {
  Member row;
  Member cell;
  return value.starts_with('[') && Members(value).next(row) && row.value.starts_with('[') &&
         Members(row.value).next(cell) && cell.value.starts_with('{');
}

}  // namespace bitdoku::io::json
