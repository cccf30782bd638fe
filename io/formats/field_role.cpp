#include "formats/field_role.hpp"

#include <string>

#include "formats/lines.hpp"

namespace bitdoku::io {
namespace {

// Names in lower case, without their spaces and punctuation.
constexpr std::string_view kPuzzleNames =
    " puzzle puzzles quiz quizzes quizes question questions problem problems board boards grid "
    "grids sudoku sudokus input inputs mission task unsolved initial start initialboard "
    "initialgrid startboard startgrid inputgrid inputboard inputpuzzle puzzlestring puzzlestr "
    "puzzlegrid sudokupuzzle unsolvedsudoku unsolvedboard unsolvedgrid pencilmarks ";
constexpr std::string_view kSolutionNames =
    " solution solutions answer answers solved output outputs target targets label labels "
    "groundtruth solutionstring solutionstr solutiongrid solutionboard sudokusolution solvedsudoku "
    "solvedboard solvedgrid solvedpuzzle ";
constexpr std::string_view kPuzzleOrClueCountNames = " clues givens hints ";
constexpr std::string_view kClueCountNames =
    " cluecount cluescount numclues nclues numberofclues cluenumber cluenumbers givencount "
    "givenscount numgivens ngivens numberofgivens hintcount numhints nhints ";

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

FieldRole role_of(std::string_view field_name) {
  const std::string name = listed_name(field_name);
  const auto is_among = [&](std::string_view names) { return names.find(name) != names.npos; };
  if (is_among(kPuzzleNames)) return FieldRole::kPuzzle;
  if (is_among(kSolutionNames)) return FieldRole::kSolution;
  if (is_among(kPuzzleOrClueCountNames)) return FieldRole::kPuzzleOrClueCount;
  return is_among(kClueCountNames) ? FieldRole::kClueCount : FieldRole::kOther;
}

}  // namespace bitdoku::io
