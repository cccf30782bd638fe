// The steps by which a person can solve a puzzle, always taking the easiest one there is.
#pragma once

#include <string>
#include <vector>

#include "analysis/rating.hpp"
#include "analysis/techniques.hpp"
#include "analysis/worksheet.hpp"

namespace bitdoku::engine {

struct Step {
  Pattern pattern;
  std::vector<Candidate> placed;
  std::vector<Candidate> removed;  // without the marks that a placed digit rubs out

  // For a trial, which assumes the candidate that it then removes. Only depth 1 has the last two.
  int depth = 0;
  std::vector<Candidate> chain;  // the singles that follow from the assumption
  std::string contradiction;     // "r1c1 has no candidate"
};

struct Explanation {
  Rating rating;
  std::vector<Step> steps;
};

// `solution` must be the puzzle's only one.
Explanation explain(const Grid& puzzle, const Grid& solution);

// One sentence: "Hidden single: in box 1, 5 fits only in r2c3."
std::string to_words(const Step& step);

// A numbered line for each step.
std::string to_words(const std::vector<Step>& steps);

// An array of objects, on one line; docs/analysis.md lists their members.
std::string to_json(const std::vector<Step>& steps);

}  // namespace bitdoku::engine
