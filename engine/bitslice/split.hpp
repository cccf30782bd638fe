// The scalar half of a branch: from the note that names a variable to the two children.
#pragma once

#include "bitslice/node.hpp"

namespace bitdoku::engine::BITDOKU_BUILD {

// A variable of the search is a digit in a band: 9 * band + digit.
inline constexpr int kVariables = kBands * kSide;

// A note names one with the digit in its low bits, and the band above.
inline constexpr int kDigitBits = 4, kBandBits = 3;
constexpr unsigned note_for(unsigned band, unsigned digit) { return band << kDigitBits | digit; }

// Where a variable's configurations lie. A look-up takes half the instructions of working it out.
struct Field {
  std::uint64_t mask;
  std::uint32_t band, offset;
};

inline constexpr auto kFieldOfNote = [] {
  std::array<Field, note_for(kBands, 0)> fields{};
  for (unsigned band = 0; band < kBands; ++band) {
    for (unsigned digit = 0; digit < kSide; ++digit) {
      fields[note_for(band, digit)] = {std::uint64_t{kAllConfigurations} << kConfigurations * digit,
                                       band, NodeRows::offset_of(band)};
    }
  }
  return fields;
}();

// The two halves of the variable that a node's first or second note names.
struct Split {
  const Field& field;
  std::uint64_t first, second;  // the band's word in each child

  Split(NodeRows::Row row, unsigned note) : field(kFieldOfNote[row.note(note)]) {
    const std::uint64_t word = row.word(field.offset), all = word & field.mask;
    // A board keeps only triads, and those of five configurations would bring the sixth back.
    const std::uint64_t lowest = all & -all, pair = lowest * configurations_through(0, 0);
    second = word ^ (all == field.mask ? pair : lowest);
    first = second ^ all;
  }
};

}  // namespace bitdoku::engine::BITDOKU_BUILD
