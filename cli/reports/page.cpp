#include "reports/page.hpp"

#include <fmt/core.h>

#include "operations/run/summary.hpp"
#include "writers/escape.hpp"

namespace bitdoku::cli {
namespace {

constexpr std::string_view kHead = R"(<!DOCTYPE html>
<html lang="en"><head><meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<style>
:root { color-scheme: light dark; --ink: #1c2430; --soft: #5d6877; --line: #d3d9e0; --page: #f6f7f9;
  --card: #fff; --plot: #3b6fb6; --bad: #b3261e; --mark: #ffd9d4; --good: #1b7a43; }
@media (prefers-color-scheme: dark) { :root { --ink: #e6eaf0; --soft: #9aa5b4; --line: #3a4350;
  --page: #14181e; --card: #1e242c; --plot: #7aa7e6; --bad: #ff8f85; --mark: #5c2420; --good: #62cf8f; } }
body { font: 15px/1.45 system-ui, sans-serif; color: var(--ink); background: var(--page);
  max-width: 68rem; margin: 2rem auto; padding: 0 1rem; }
h1 { margin: 0; } h2 { margin: 2rem 0 .7rem; font-size: 1.15rem; } h3 { margin: 0; font-size: 1rem; }
p { margin: .3rem 0; overflow-wrap: anywhere; }
.soft { color: var(--soft); } .bad { color: var(--bad); } .good { color: var(--good); }
.cards { display: grid; grid-template-columns: repeat(auto-fill, minmax(15.5rem, 1fr)); gap: .8rem; }
.card { background: var(--card); border: 1px solid var(--line); border-radius: 8px; padding: .8rem;
  overflow-x: auto; }
.wide { grid-column: 1 / -1; } .figure { font-size: 1.7rem; font-weight: 600; }
.counts { width: 100%; font-variant-numeric: tabular-nums; }
.counts td { padding: .15rem .6rem .15rem 0; white-space: nowrap; }
.counts td:nth-child(2) { text-align: right; } .counts td:last-child { width: 100%; }
.bar { height: .9rem; min-width: 2px; background: var(--bad); } .soft .bar { background: var(--soft); }
.bar.plain { background: var(--plot); } .track { position: relative; min-width: 12rem; background: var(--page); }
.reach { position: absolute; top: 25%; height: 50%; box-sizing: border-box; border: solid var(--ink); border-width: 0 2px;
  background: linear-gradient(var(--ink), var(--ink)) center / 100% 2px no-repeat; }
svg { width: 100%; min-width: 40rem; } svg rect { fill: var(--plot); }
svg text { fill: var(--soft); font-size: 11px; text-anchor: middle; }
.grid { min-width: 0; margin-top: .5rem; stroke-linecap: round; stroke-linejoin: round; }
.grid text { dominant-baseline: central; fill: var(--plot); font-size: 14px; }
.grid .given { fill: var(--ink); font-weight: 600; } .grid .label { fill: var(--ink); font-size: 7px; }
.grid .fault { fill: var(--mark); stroke: var(--bad); stroke-width: 1.5; }
code { overflow-wrap: anywhere; font-size: 13px; }
</style>
)";

}  // namespace

std::string page_top(std::string_view title, std::string_view heading,
                     const std::vector<std::string>& inputs) {
  std::string names;
  for (const std::string& input : inputs) {
    names +=
        (names.empty() ? "" : ", ") + io::escape_markup(input == "-" ? "standard input" : input);
  }
  return fmt::format(
      "{}<title>bitdoku {}</title></head><body>\n"
      "<h1>{}</h1><p class=\"soft\">{} &middot; bitdoku {}</p>\n",
      kHead, title, heading, names, ops::program_version());
}

std::string tile(std::string_view label, const std::string& figure, std::string_view style) {
  return fmt::format(
      "<div class=\"card\"><div class=\"figure {}\">{}</div>"
      "<div class=\"soft\">{}</div></div>\n",
      style, figure, label);
}

}  // namespace bitdoku::cli
