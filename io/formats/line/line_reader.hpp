#pragma once

#include <cstddef>
#include <memory>

#include "formats/text/line_scanner.hpp"
#include "records/reader.hpp"

namespace bitdoku::io {

struct LineLayout {
  Spelling spelling;
  LineShape shape;
  std::size_t body = 0;  // the offset of what follows titles and a count line
};

// The names of a line's other fields.
inline constexpr std::array<std::string_view, 2> kBesideFields = {"before", "after"};
inline constexpr std::string_view kSolutionField = "solution";

// A puzzle on each line.
std::shared_ptr<Reader> make_line_reader(const LineLayout& layout, const ReadOptions& options);

// A puzzle on one line, and its solution on the next.
std::shared_ptr<Reader> make_pairs_reader(const LineLayout& layout, const ReadOptions& options);

// Whether `grid` agrees with nearly all the givens of `puzzle` and has more; both are packed.
bool continues_puzzle(std::string_view puzzle, std::string_view grid, const Alphabet& alphabet);

}  // namespace bitdoku::io
