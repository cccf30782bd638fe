// Completions of a partial colouring of the Sudoku graph. See docs/census.md.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "core/rules.hpp"

namespace bitdoku::engine {

// The number of completions as a polynomial in the number of colours (Herzberg and Murty). It holds
// from the number of colours that the givens use upwards.
struct ChromaticPolynomial {
  std::vector<__int128_t> coefficients;  // from the constant term up
  int colors_given = 0;

  // In decimal, for it may have hundreds of digits. 0 if there are too few colours for the givens.
  std::string completions(std::uint32_t colors) const;

  // "q^2 - 7q + 12"
  std::string to_string() const;
};

// For sides up to 9. Throws Error if givens clash, or the blanks are too many or too entangled.
ChromaticPolynomial chromatic_polynomial(const Shape& shape, const Cells& givens);

}  // namespace bitdoku::engine
