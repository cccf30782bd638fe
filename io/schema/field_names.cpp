#include "schema/field_names.hpp"

#include <array>
#include <cstring>
#include <string>
#include <utility>

#include "cells/lines.hpp"
#include "rules/catalog.hpp"

namespace bitdoku::io {
namespace {

// Names in lower case, without their spaces and punctuation.
constexpr std::string_view kPuzzleNames =
    " puzzle puzzles quiz quizzes quizes question questions problem problems board boards grid "
    "grids sudoku sudokus input inputs mission task unsolved initial start initialboard "
    "initialgrid startboard startgrid inputgrid inputboard inputpuzzle puzzlestring puzzlestr "
    "puzzlegrid sudokupuzzle unsolvedsudoku unsolvedboard unsolvedgrid pencilmarks prompt ";
constexpr std::string_view kSolutionNames =
    " solution solutions answer answers solved output outputs target targets label labels "
    "groundtruth solutionstring solutionstr solutiongrid solutionboard sudokusolution solvedsudoku "
    "solvedboard solvedgrid solvedpuzzle expectedanswer expectedoutput expectedsolution "
    "correctanswer referenceanswer ";
constexpr std::string_view kPuzzleOrClueCountNames = " clues givens hints ";
constexpr std::string_view kClueCountNames =
    " cluecount cluescount numclues nclues numberofclues cluenumber cluenumbers givencount "
    "givenscount numgivens ngivens numberofgivens hintcount numhints nhints ";

constexpr std::array<std::pair<Topic, std::string_view>, 9> kNames = {{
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
    {Topic::kRuleSet, " rules constraints "},
    {Topic::kUnsupportedRule,
     " consecutive kropki dots entropicline modularline nabner doublearrow zipperline lockout "
     "rowindexer columnindexer boxindexer "},
}};

// A region for each cell of the smallest grid, in quotes.
constexpr std::size_t kShortestMap = 4 * 4 + 2;

// Of a string, or an array of strings.
bool names_constraint(std::string_view value) {
  for (std::size_t open = value.find('"'); open != value.npos;) {
    const std::size_t close = value.find('"', open + 1);
    const Topic topic = topic_of(value.substr(open, close - open));
    if (topic >= Topic::kClues && topic != Topic::kRuleSet) return true;
    open = close == value.npos ? close : value.find('"', close + 1);
  }
  return false;
}

}  // namespace

std::string listed_name(std::string_view field_name) {
  constexpr std::size_t kLongestName = 64;
  if (field_name.size() > kLongestName) field_name = {};
  std::string name = " ";
  for (const char byte : field_name) {
    if (is_alphanumeric(byte)) name += to_lower(byte);
  }
  return name + ' ';
}

// Faster than find(), which would stop at every space.
bool has_listed(std::string_view names, std::string_view listed) {
  return ::memmem(names.data(), names.size(), listed.data(), listed.size()) != nullptr;
}

bool is_among(std::string_view name, std::string_view names) {
  return has_listed(names, listed_name(name));
}

FieldRole role_of(std::string_view field_name) {
  const std::string name = listed_name(field_name);
  if (has_listed(kPuzzleNames, name)) return FieldRole::kPuzzle;
  if (has_listed(kSolutionNames, name)) return FieldRole::kSolution;
  if (has_listed(kPuzzleOrClueCountNames, name)) return FieldRole::kPuzzleOrClueCount;
  return has_listed(kClueCountNames, name) ? FieldRole::kClueCount : FieldRole::kOther;
}

Speaker speaker_in(std::string_view key, std::string_view value) {
  if (!is_among(key, " role from ")) return Speaker::kNone;
  if (is_among(value, " user human ")) return Speaker::kUser;
  if (is_among(value, " assistant gpt model ")) return Speaker::kModel;
  return is_among(value, " system developer ") ? Speaker::kSystem : Speaker::kNone;
}

Topic topic_of(std::string_view key) {
  if (const std::size_t dot = key.rfind('.'); dot != std::string_view::npos) {
    const Topic last = topic_of(key.substr(dot + 1));
    if (topic_of(key.substr(0, key.find('.'))) != Topic::kMetadata && last != Topic::kOther)
      return last;
  }
  // f-puzzles names a diagonal by its slope.
  if (key == "diagonal-") return Topic::kMainDiagonal;
  if (key == "diagonal+") return Topic::kAntiDiagonal;
  if (const engine::Constraint* constraint = engine::constraint_named(key)) {
    return engine::is_flag(*constraint) ? Topic::kClueFlag : Topic::kClues;
  }
  const std::string name = listed_name(key);
  for (const auto& [topic, names] : kNames) {
    if (has_listed(names, name)) return topic;
  }
  return Topic::kOther;
}

bool says_something(std::string_view value) {
  if (is_container(value)) return !trim(value.substr(1)).starts_with(value[0] == '{' ? '}' : ']');
  return value != "null" && value != "false" && value != "0" && value != "\"\"";
}

bool states_rule(Topic topic, std::string_view value) {
  if (!is_rule(topic) || !says_something(value)) return false;
  const bool is_string = value.starts_with('"');
  if (is_string && is_among(value, " false no none 0 ")) return false;
  switch (topic) {
    case Topic::kBox:
      return is_container(value) || (is_string && value.size() > 2 && is_digit(value[1]));
    case Topic::kRuleSet:
      return value.starts_with('{') || names_constraint(value) ||
             (value.starts_with('[') && trim(value.substr(1)).starts_with('{'));
    case Topic::kClues:
    case Topic::kUnsupportedRule:
      return is_container(value) || is_among(value, " true yes ") ||
             (is_string &&
              (value.size() >= kShortestMap || is_container(value.substr(1)) || names_cell(value)));
    default: return true;
  }
}

bool names_cell(std::string_view line) {
  for (std::size_t at = 0; at + 3 < line.size(); ++at) {
    if (to_lower(line[at]) != 'r' || (at > 0 && is_letter(line[at - 1]))) continue;
    const std::size_t column = line.find_first_not_of("0123456789", at + 1);
    if (column > at + 1 && column < line.size() - 1 && to_lower(line[column]) == 'c' &&
        is_digit(line[column + 1])) {
      return true;
    }
  }
  return false;
}

}  // namespace bitdoku::io
