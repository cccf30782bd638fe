// The bitdoku library. See docs/library.md.
//
// Every function may be called from any number of threads at once. A bad puzzle is a result, never
// an exception. What cannot be done at all throws std::runtime_error, with a message for the user.
//
// Structs and enums only ever grow at their ends: name the options that you set.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#pragma GCC visibility push(default)

namespace bitdoku {
inline namespace v1 {

// A classic 9x9 grid, row by row: 1 to 9, or 0 for a blank.
using Board = std::array<std::uint8_t, 81>;

enum class Verdict : std::uint8_t {
  kUnique,
  kMultiple,
  kSolved,      // a solution exists; uniqueness was not checked
  kUnsolvable,  // the givens do not clash, yet no solution exists
  kConflict,    // two givens clash
  kMalformed,   // no puzzle: a cell above 9, or a record that cannot be read
  kUndecided,   // the timeout ran out
};

struct Settings {
  int threads = 0;                    // for a span or a file; 0 is all that the process may use
  double timeout_seconds = 0;         // of solver time for each puzzle; 0 is none
  bool proves_unique = true;          // solve: if false, stop at any one solution
  std::uint64_t count_limit = 10000;  // count: stop here; 0 is no limit

  // For a file, where its content does not tell: as --from, --puzzle-field and --solution-field.
  std::string format = "auto";
  std::string puzzle_field = {};
  std::string solution_field = {};

  std::string rating_field = {};  // check_file: as --rating-field
  double rating_tolerance = 0;    // check_file and check_ratings
};

struct Solved {
  Board solution;  // the smallest, or all zeros if there is none
  Verdict verdict;
};

struct Counted {
  std::uint64_t count;
  bool is_exact;  // false once the limit or the timeout is reached
  Verdict verdict;
};

// Something wrong with a puzzle or its stored solution.
struct Flaw {
  std::uint64_t index;  // of the puzzle in its span or file, from 0
  std::uint64_t line;   // from 1; in a span, each puzzle counts as a line
  std::string finding;  // as `bitdoku validate` names it: "multiple", "solution-breaks-rule", ...
  std::string detail;
};

// A record of a file, of any size or variant. The views last until the visitor returns.
struct FileRecord {
  std::uint64_t index;        // from 0
  std::uint64_t line;         // from 1
  std::string_view puzzle;    // in the file's own symbols; empty if the record is malformed
  std::string_view solution;  // solve_file: empty if there is none
  std::uint64_t count;        // count_file: as in Counted
  bool is_exact;
  Verdict verdict;
  std::string_view problem;  // what is wrong with the puzzle, in words
};

// What `generate` makes. A range includes both ends.
struct Recipe {
  std::uint64_t seed = 0;
  std::string symmetry = "none";  // as --symmetry
  int min_clues = 0;
  int max_clues = 81;
  int min_rating = 0;
  int max_rating = 16;
  std::string er = {};     // as --er: "7.2", "5-8.9" or "9-"
  std::string grade = {};  // or as --grade
};

struct Made {
  Board puzzle;  // from minimize: all zeros, like the solution, unless the verdict is kUnique
  Board solution;
  Verdict verdict;
};

// The optional members need a unique puzzle.
struct Analysis {
  Verdict verdict;
  int clues;
  std::string_view symmetry;  // as `bitdoku analyze` names it; these views last for ever
  std::optional<bool> is_minimal;
  std::optional<int> rating;
  std::string_view technique;  // the hardest that the puzzle needs; empty without a rating
};

// On the Sudoku Explainer scale. Unless the verdict is kUnique, the rest is zero or empty.
struct Difficulty {
  Verdict verdict;
  double er;
  double ep;
  double ed;
  std::string_view grade;  // "easy", "medium", ...; lasts for ever
};

struct Explanation {
  Difficulty difficulty;
  std::string steps;  // a JSON array, as from `bitdoku explain --scale er`
};

struct Canonical {
  Board minlex;  // the same for isomorphs, and for no others; all zeros if a cell is above 9
  std::uint64_t automorphisms;
};

std::string_view version();
std::string_view verdict_name(Verdict verdict);  // "unique", "multiple", ...

// 81 characters, of which '.' and '0' are blanks. Throws on anything else.
Board parse_board(std::string_view text);
std::string format_board(const Board& board);

// One puzzle, on the calling thread. A span is many times faster for each puzzle.
Solved solve(const Board& puzzle, const Settings& settings = {});
Counted count(const Board& puzzle, const Settings& settings = {});
std::vector<Flaw> check(const Board& puzzle, const Settings& settings = {});
std::vector<Flaw> check(const Board& puzzle, const Board& solution, const Settings& settings = {});

// Many puzzles, on all threads. Results are in the order of the puzzles.
std::vector<Solved> solve_all(std::span<const Board> puzzles, const Settings& settings = {});
std::vector<Counted> count_all(std::span<const Board> puzzles, const Settings& settings = {});
// `solutions` is empty, or has one for each puzzle.
std::vector<Flaw> check_all(std::span<const Board> puzzles, std::span<const Board> solutions = {},
                            const Settings& settings = {});

// As the commands of these names, with the same results for the same seed. For `generate`, an
// impossible recipe throws.
std::vector<Made> generate(std::uint64_t count, const Recipe& recipe = {},
                           const Settings& settings = {});
std::vector<Made> minimize_all(std::span<const Board> puzzles, std::uint64_t seed = 0,
                               const Settings& settings = {});
std::vector<Analysis> analyze_all(std::span<const Board> puzzles, const Settings& settings = {});
std::vector<Canonical> canonical_forms(std::span<const Board> puzzles,
                                       const Settings& settings = {});

// The Sudoku Explainer scale. `ratings` has a claimed ER for each puzzle.
std::vector<Difficulty> rate_all(std::span<const Board> puzzles, const Settings& settings = {});
std::vector<Explanation> explain_all(std::span<const Board> puzzles, const Settings& settings = {});
std::vector<Flaw> check_ratings(std::span<const Board> puzzles, std::span<const double> ratings,
                                const Settings& settings = {});

// A file of any length and in any format that the program reads, in bounded memory; "-" is standard
// input. `visit` is called in the file's order, by one thread at a time; if it throws, the run ends
// with that exception. Each returns the number of records.
std::uint64_t solve_file(const std::string& path,
                         const std::function<void(const FileRecord&)>& visit,
                         const Settings& settings = {});
std::uint64_t count_file(const std::string& path,
                         const std::function<void(const FileRecord&)>& visit,
                         const Settings& settings = {});
std::uint64_t check_file(const std::string& path, const std::function<void(const Flaw&)>& visit,
                         const Settings& settings = {});

}  // namespace v1
}  // namespace bitdoku

#pragma GCC visibility pop
