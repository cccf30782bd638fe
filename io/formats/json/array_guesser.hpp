// Guesses where an element of a long array ends: at a comma before what the first began with.
#pragma once

#include <string_view>

#include "formats/json/cutter.hpp"
#include "records/cut_guesser.hpp"

namespace bitdoku::io::json {

class ArrayGuesser : public CutGuesser {
 public:
  ArrayGuesser(Reader& reader, Cutter& cutter, std::string_view opening)
      : CutGuesser(reader), cutter_(cutter), opening_(opening) {}

  std::optional<std::size_t> guess(std::string_view text) const override;

 private:
  bool mark_records(Records& batch) const override;
  bool take_marked(const Records& batch) override { return cutter_.pass_elements(batch); }

  Cutter& cutter_;
  std::string_view opening_;
};

}  // namespace bitdoku::io::json
