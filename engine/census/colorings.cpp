// Colours the blanks one at a time. All that matters about a colour is which of the blanks to come
// it is barred from, so partial colourings with the same bars share one polynomial. A colour with
// no bars is as good as new: with q colours, m of them barred somewhere, there are q - m of those.
#include "census/colorings.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <map>
#include <utility>

#include "census/counting.hpp"
#include "core/error.hpp"
#include "solvers/conflict.hpp"
#include "solvers/layout.hpp"

namespace bitdoku::engine {
namespace {

// A cell has at most 20 neighbours, so no coefficient exceeds 21^28, which fits 127 bits.
constexpr std::size_t kMostBlanks = 28;
constexpr std::size_t kMostStates = 150'000;

using BlankSet = std::uint32_t;            // bit i: the i-th of the blanks still to colour
using Bars = std::vector<BlankSet>;        // for each colour that has any, ascending
using Polynomial = std::vector<BigCount>;  // modulo 2^128, so that subtracting is safe
using States = std::map<Bars, Polynomial>;

void tidy(Bars& bars) {
  std::erase(bars, 0);
  std::ranges::sort(bars);
}

// The states after the next blank, which has these neighbours, has its colour.
States color_next(const States& states, BlankSet neighbors) {
  States next;
  const auto ways_to = [&](Bars bars, std::size_t color, std::size_t terms) -> Polynomial& {
    bars.push_back(0);
    bars[color] |= neighbors;
    for (BlankSet& barred : bars) barred >>= 1;
    tidy(bars);
    return next.try_emplace(std::move(bars), terms).first->second;
  };
  for (const auto& [bars, ways] : states) {
    for (std::size_t color = 0; color < bars.size(); ++color) {
      if ((bars[color] & 1) != 0) continue;
      Polynomial& sum = ways_to(bars, color, ways.size() + 1);
      for (std::size_t power = 0; power < ways.size(); ++power) sum[power] += ways[power];
    }
    Polynomial& sum = ways_to(bars, bars.size(), ways.size() + 1);
    for (std::size_t power = 0; power < ways.size(); ++power) {
      sum[power + 1] += ways[power];
      sum[power] -= ways[power] * bars.size();
    }
    if (next.size() > kMostStates) {
      throw Error("counting these colourings is out of reach: too many blanks see each other");
    }
  }
  return next;
}

// Each next blank is the one that sees the most of those before it, which lifts bars early.
std::vector<int> blanks_in_order(const Layout& layout, const Cells& givens) {
  std::vector<int> blanks;
  for (int cell = 0; cell < layout.shape.cells(); ++cell) {
    if (givens[cell] == 0) blanks.push_back(cell);
  }
  std::vector<int> seen(givens.size());
  for (auto next = blanks.begin(); next != blanks.end(); ++next) {
    const auto best =
        std::ranges::max_element(next, blanks.end(), {}, [&](int cell) { return seen[cell]; });
    std::rotate(next, best, best + 1);
    for (const int peer : layout.peers_of[*next]) ++seen[peer];
  }
  return blanks;
}

}  // namespace

ChromaticPolynomial chromatic_polynomial(const Shape& shape, const Cells& givens) {
  if (shape.side > kSide) throw Error("counting colourings is out of reach above side 9");
  if (const auto conflict = describe_conflict({{shape}, givens}, {""})) {
    throw Error("the givens are not a partial colouring: " + *conflict);
  }
  const Layout layout(Rules{shape});
  const std::vector<int> blanks = blanks_in_order(layout, givens);
  if (blanks.size() > kMostBlanks) {
    throw Error(fmt::format("counting the colourings of {} blanks is out of reach; the most is {}",
                            blanks.size(), kMostBlanks));
  }

  Bars bars(shape.side + 1);  // by digit
  std::vector<BlankSet> neighbors(givens.size());
  for (std::size_t index = 0; index < blanks.size(); ++index) {
    for (const int peer : layout.peers_of[blanks[index]]) {
      (givens[peer] != 0 ? bars[givens[peer]] : neighbors[peer]) |= BlankSet{1} << index;
    }
  }
  tidy(bars);
  States states = {{bars, {1}}};
  for (std::size_t index = 0; index < blanks.size(); ++index) {
    states = color_next(states, neighbors[blanks[index]] >> index);
  }

  const Polynomial& ways = states.begin()->second;
  ChromaticPolynomial polynomial{{ways.begin(), ways.end()}};
  for (int digit = 1; digit <= shape.side; ++digit) {
    polynomial.colors_given += std::ranges::find(givens, digit) != givens.end();
  }
  return polynomial;
}

// Horner's rule in base 10^9. A negative value on the way wraps round, and comes back.
std::string ChromaticPolynomial::completions(std::uint32_t colors) const {
  if (std::cmp_less(colors, colors_given)) return "0";
  constexpr int kBase = 1'000'000'000;
  std::array<std::uint32_t, kMostBlanks + 2> limbs{};  // 2^32 to the 28th has 270 digits
  for (auto term = coefficients.rbegin(); term != coefficients.rend(); ++term) {
    __int128_t carry = *term;
    for (std::uint32_t& limb : limbs) {
      carry += __int128_t{limb} * colors;
      limb = static_cast<std::uint32_t>((carry % kBase + kBase) % kBase);
      carry = (carry - limb) / kBase;
    }
  }
  std::string digits;
  for (const std::uint32_t limb : limbs) digits.insert(0, fmt::format("{:09}", limb));
  return digits.substr(std::min(digits.find_first_not_of('0'), digits.size() - 1));
}

std::string ChromaticPolynomial::to_string() const {
  std::string text;
  for (std::size_t power = coefficients.size(); power-- > 0;) {
    const __int128_t size = coefficients[power] < 0 ? -coefficients[power] : coefficients[power];
    if (size == 0) continue;
    if (!text.empty()) text += coefficients[power] < 0 ? " - " : " + ";
    if (size != 1 || power == 0) text += fmt::format("{}", size);
    if (power > 0) text += power == 1 ? "q" : fmt::format("q^{}", power);
  }
  return text;
}

}  // namespace bitdoku::engine
