#include "bench/peer_answers.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <fstream>
#include <limits>

#include "bench/answer_key.hpp"
#include "core/error.hpp"

namespace bitdoku::cli::bench {
namespace {

constexpr std::size_t kLongestLine = 4096;

constexpr auto kVerdictWords = std::to_array<std::pair<std::string_view, std::uint64_t>>({
    {"unique", 1},
    {"multiple", 2},
    {"unsolvable", 0},
    {"conflict", 0},
    {"invalid", 0},
    {"impossible", 0},
    {"none", 0},
    {"no", 0},
});

struct Answer {
  std::optional<Grid> solution;
  std::optional<std::uint64_t> count;
};

bool is_digit(char symbol) { return symbol >= '0' && symbol <= '9'; }
char to_lower(char letter) { return static_cast<char>(letter | ' '); }

bool is_in_word(char symbol) {
  return is_digit(symbol) || symbol == '.' || (to_lower(symbol) >= 'a' && to_lower(symbol) <= 'z');
}

// Removes the first word from `text`; empty if there is none.
std::string_view take_word(std::string_view& text) {
  const auto begin = std::find_if(text.begin(), text.end(), is_in_word);
  const auto end = std::find_if_not(begin, text.end(), is_in_word);
  text = {end, text.end()};
  return {begin, end};
}

std::optional<Grid> grid_in(std::string_view word) {
  if (word.size() != kCells) return std::nullopt;
  Grid grid;
  bool is_grid = true;
  for (int cell = 0; cell < kCells; ++cell) {
    is_grid &= is_digit(word[cell]) || word[cell] == '.';
    grid[cell] = word[cell] == '.' ? 0 : word[cell] - '0';
  }
  return is_grid ? std::optional(grid) : std::nullopt;
}

std::optional<std::uint64_t> number_in(std::string_view word) {
  std::uint64_t number = 0;
  const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), number);
  if (error != std::errc() || end != word.data() + word.size()) return std::nullopt;
  return number;
}

std::optional<std::uint64_t> verdict_in(std::string_view word) {
  if (word.ends_with('.')) word.remove_suffix(1);
  for (const auto& [name, count] : kVerdictWords) {
    if (std::ranges::equal(word, name, {}, to_lower)) return count;
  }
  return std::nullopt;
}

// Nothing for a line that is no answer, such as a header or a summary.
std::optional<Answer> answer_in(std::string_view line, const Grid& puzzle) {
  if (line.starts_with('#')) return std::nullopt;
  Answer answer;
  bool has_grid = false;
  std::vector<std::string_view> others;
  for (std::string_view word = take_word(line); !word.empty(); word = take_word(line)) {
    const std::optional<Grid> grid = grid_in(word);
    if (!grid) {
      others.push_back(word);
      continue;
    }
    has_grid = true;
    const bool is_echo = *grid == puzzle && !is_solution(puzzle, puzzle);
    if (!is_echo && count_clues(*grid) == kCells) answer.solution = grid;
  }
  if (others.size() == 1) answer.count = number_in(others.front());
  if (!answer.count && !others.empty()) answer.count = verdict_in(others.front());
  return has_grid || answer.count ? std::optional(answer) : std::nullopt;
}

class AnswerReader {
 public:
  AnswerReader(const io::TemporaryFile& file, std::uint64_t puzzles)
      : stream_(file.path()), puzzles_(puzzles) {}

  std::optional<Answer> next(const Grid& puzzle) {
    while (read_line()) {
      // Up to 2, the number of puzzles could as well be the first one's number of solutions.
      const bool is_count_line = line_number_ == 1 && puzzles_ > 2 && number_in(line_) == puzzles_;
      if (auto answer = answer_in(line_, puzzle); answer && !is_count_line) return answer;
    }
    return std::nullopt;
  }

  std::uint64_t line_number() const { return line_number_; }

 private:
  bool read_line() {
    stream_.getline(buffer_.data(), kLongestLine);
    if (stream_.gcount() == 0) return false;
    if (stream_.fail()) {
      stream_.clear();
      stream_.ignore(std::numeric_limits<std::streamsize>::max(), '\n');
    }
    line_ = buffer_.data();
    if (line_.ends_with('\r')) line_.remove_suffix(1);
    ++line_number_;
    return true;
  }

  std::ifstream stream_;
  std::uint64_t puzzles_;
  std::array<char, kLongestLine> buffer_{};
  std::string_view line_;
  std::uint64_t line_number_ = 0;
};

// Empty if the answer is right. `count` is 0, 1, or 2 for several.
std::string_view fault_in(const Answer& answer, const Grid& puzzle, std::uint64_t count,
                          Mode mode) {
  if (answer.solution && !is_solution(puzzle, *answer.solution)) {
    return "its grid is not a solution";
  }
  if (mode == Mode::kCount && !answer.count) return "it gives no count (is it for --mode first?)";
  const std::uint64_t limit = goal_of(mode).limit;
  const std::uint64_t claimed = std::min(answer.count.value_or(answer.solution ? 1 : 0), limit);
  count = std::min(count, limit);
  if (claimed != count) {
    if (count == 0) return "the puzzle has no solution";
    if (claimed == 0) return "it finds no solution, but there is one";
    return count == 1 ? "the solution is unique"
                      : "it does not report several solutions (is it for --mode first?)";
  }
  const bool lacks_solution = count == 1 && mode != Mode::kCount && !answer.solution;
  return lacks_solution ? "it gives no solution (is it for --mode count?)" : "";
}

}  // namespace

void check_peer_answers(const PeerFiles& files, Mode mode, const io::TemporaryFile& answers) {
  const std::uint64_t total = files.size;
  std::ifstream puzzles(files.puzzles.path());
  std::ifstream counts(files.counts.path());
  AnswerReader reader(answers, total);
  std::string line;
  for (std::uint64_t index = 0; index < total; ++index) {
    std::getline(puzzles, line);
    const std::optional<Grid> puzzle = grid_in(line);
    if (!puzzle) throw Error("the file of puzzles has been changed");
    const std::optional<Answer> answer = reader.next(*puzzle);
    if (!answer) throw Error(fmt::format("answered {} of {} puzzles", index, total));
    const std::string_view fault = fault_in(*answer, *puzzle, counts.get(), mode);
    if (fault.empty()) continue;
    throw Error(fmt::format("wrong at puzzle {}, line {} of its output: {}: {}", index + 1,
                            reader.line_number(), fault, line));
  }
  if (reader.next({})) {
    throw Error(fmt::format("gave more answers than there are puzzles, from line {} of its output",
                            reader.line_number()));
  }
}

}  // namespace bitdoku::cli::bench
