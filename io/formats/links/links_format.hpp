// A link to a puzzle on each line, as f-puzzles and SudokuPad share them. See docs/rules.md.
#pragma once

#include <memory>

#include "records/reader.hpp"

namespace bitdoku::io {

LayoutPtr sniff_links(const Head& head, const ReadOptions& options);
std::shared_ptr<Reader> make_links_reader(LayoutPtr layout, const ReadOptions& options);

}  // namespace bitdoku::io
