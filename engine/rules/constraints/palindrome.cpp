// A palindrome line reads the same from both ends.
#include <algorithm>

#include "rules/catalog.hpp"
#include "rules/json_forms.hpp"
#include "rules/model.hpp"

namespace bitdoku::engine {
namespace {
namespace palindrome {

bool holds(const FilledClue& line) {
  return std::equal(line.digits.begin(), line.digits.end(), line.digits.rbegin(),
                    [](int a, int b) { return a == b || a == 0 || b == 0; });
}

void post(const Clue& line, Model& model) {
  const std::size_t size = line.cells.size();
  for (std::size_t at = 0; at < size / 2; ++at)
    model.add_equal(line.cells[at], line.cells[size - 1 - at]);
}

}  // namespace palindrome
}  // namespace

const Constraint kPalindrome = {.key = "palindromes",
                                .aliases = "palindrome",
                                .noun = "palindrome",
                                .title = "palindromes",
                                .read = read_lines,
                                .write = write_lines,
                                .holds = palindrome::holds,
                                .may_hold = palindrome::holds,
                                .complaint = "does not read the same both ways",
                                .post = palindrome::post,
                                .look = Look::kLine};

}  // namespace bitdoku::engine
