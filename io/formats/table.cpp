#include "formats/table.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <vector>

#include "cells/damage.hpp"
#include "core/error.hpp"
#include "formats/csv/csv_format.hpp"
#include "formats/foreign_files.hpp"
#include "formats/grid/grid_format.hpp"
#include "formats/json/layout.hpp"
#include "formats/line/line_format.hpp"
#include "formats/links/links_format.hpp"
#include "formats/xml/xml_format.hpp"

namespace bitdoku::io {
namespace {

struct Format {
  std::array<std::string_view, 3> names;  // for --from

  // Null if the input is in another format. Throws NeedsMore, or Error if it cannot be read.
  LayoutPtr (*sniff)(const Head&, const ReadOptions&);
  std::shared_ptr<Reader> (*make_reader)(LayoutPtr, const ReadOptions&);
};

// In the order in which they are asked. The last takes whatever is left, or refuses it.
constexpr auto kFormats = std::to_array<Format>({
    {{"xml", "opensudoku"}, sniff_xml, make_xml_reader},
    {{"json", "jsonl"}, json::sniff, json::make_reader},
    {{"links"}, sniff_links, make_links_reader},
    {{"grid"}, sniff_grids, make_grid_reader},
    {{"csv", "tsv"}, sniff_csv, make_csv_reader},
    {{"line", "pairs", "each-line"}, sniff_lines, make_line_reader},
});

}  // namespace

std::shared_ptr<Reader> detect_format(const std::string& name, Head head,
                                      const ReadOptions& options) try {
  head.name = name;
  refuse_foreign_file(head.text);
  head.need_more_unless(!may_turn_foreign(head.text));
  for (const Format& format : kFormats) {
    const bool is_named = std::ranges::count(format.names, options.format) > 0;
    if (!is_named && options.format != "auto" && &format != &kFormats.back()) continue;
    if (LayoutPtr layout = format.sniff(head, options)) {
      return format.make_reader(std::move(layout), options);
    }
  }
  return nullptr;
} catch (const NeedsMore&) {
  return nullptr;
}

void check_format_name(const std::string& format) {
  std::vector<std::string_view> names = {"auto"};
  for (const Format& row : kFormats) names.insert(names.end(), row.names.begin(), row.names.end());
  std::erase(names, "");
  if (std::ranges::count(names, format) > 0) return;
  throw Error(fmt::format("--from {} is not a format: use one of {}", quote(format),
                          fmt::join(names, ", ")));
}

}  // namespace bitdoku::io
