// A puzzle on each line; or, as pairs, its solution on the next.
#pragma once

#include <memory>

#include "formats/text/line_scanner.hpp"
#include "records/reader.hpp"

namespace bitdoku::io {

struct LineLayout : Layout {
  LineShape shape;
};

// The names of a line's other fields.
inline constexpr std::array<std::string_view, 2> kBesideFields = {"before", "after"};
inline constexpr std::string_view kSolutionField = "solution";

// Whether `grid` agrees with nearly all the givens of `puzzle` and has more; both are packed.
bool continues_puzzle(std::string_view puzzle, std::string_view grid, const Alphabet& alphabet);

LayoutPtr sniff_lines(const Head& head, const ReadOptions& options);
std::shared_ptr<Reader> make_line_reader(LayoutPtr layout, const ReadOptions& options);

}  // namespace bitdoku::io
