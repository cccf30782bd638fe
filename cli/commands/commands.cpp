#include "commands/commands.hpp"

#include <array>

namespace bitdoku::cli {

// Each is in the file of its name.
std::unique_ptr<Command> make_analyze_command();
std::unique_ptr<Command> make_census_command();
std::unique_ptr<Command> make_bench_command();
std::unique_ptr<Command> make_count_command();
std::unique_ptr<Command> make_dedupe_command();
std::unique_ptr<Command> make_explain_command();
std::unique_ptr<Command> make_filter_command();
std::unique_ptr<Command> make_generate_command();
std::unique_ptr<Command> make_minimize_command();
std::unique_ptr<Command> make_overlap_command();
std::unique_ptr<Command> make_score_command();
std::unique_ptr<Command> make_shuffle_command();
std::unique_ptr<Command> make_sniff_command();
std::unique_ptr<Command> make_solve_command();
std::unique_ptr<Command> make_split_command();
std::unique_ptr<Command> make_stats_command();
std::unique_ptr<Command> make_validate_command();
std::unique_ptr<Command> make_vicinity_command();

std::span<const CommandEntry> command_table() {
  static constexpr auto kTable = std::to_array<CommandEntry>({
      {"solve", "Solve puzzles and prove them unique", make_solve_command},
      {"count", "Count solutions", make_count_command},
      {"validate", "Check a dataset; a row for each finding", make_validate_command},
      {"score", "Score a model's answers, found in its replies", make_score_command},
      {"stats", "Describe a whole dataset on one card", make_stats_command},
      {"sniff", "Show how a file is read, and the options that would state it", make_sniff_command},
      {"analyze", "Describe puzzles: clues, symmetry, minimality, rating, minlex",
       make_analyze_command},
      {"explain", "Show the steps by which a person solves a puzzle", make_explain_command},
      {"filter", "Keep the records that meet conditions; sort, convert and merge",
       make_filter_command},
      {"dedupe", "Keep the first of each class of equal or isomorphic puzzles",
       make_dedupe_command},
      {"overlap", "List the puzzles of one file that are also in another", make_overlap_command},
      {"split", "Split into parts that share no puzzle, not even an isomorph", make_split_command},
      {"generate", "Make new puzzles, each with one solution", make_generate_command},
      {"vicinity", "Find new puzzles by taking givens off and putting others on",
       make_vicinity_command},
      {"shuffle", "Make random isomorphs of each puzzle", make_shuffle_command},
      {"minimize", "Remove givens until every one is needed", make_minimize_command},
      {"census", "Count grids, puzzles and colourings", make_census_command},
      {"bench", "Time the stages, engines and threads, and other solvers", make_bench_command},
  });
  return kTable;
}

}  // namespace bitdoku::cli
