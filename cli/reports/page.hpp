// What the HTML pages share. A page has no script and loads nothing.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace bitdoku::cli {

// All up to the heading, and the names of the inputs below it. The first two are markup.
std::string page_top(std::string_view title, std::string_view heading,
                     const std::vector<std::string>& inputs);
inline constexpr std::string_view kPageEnd = "</body></html>\n";

// One large figure, for a <div class="cards">.
std::string tile(std::string_view label, const std::string& figure, std::string_view style = "");

}  // namespace bitdoku::cli
