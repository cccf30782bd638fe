// A summary of `score`, for a terminal and as a page.
#pragma once

#include <string>

#include "operations/score.hpp"

namespace bitdoku::cli {

std::string score_verdict(const ops::Scores& scores);  // "6 of 50 answers valid"
std::string score_details(const ops::ScoreRequest& request, const ops::ScoreSummary& summary);
std::string score_page(const ops::ScoreRequest& request, const ops::ScoreSummary& summary);

}  // namespace bitdoku::cli
