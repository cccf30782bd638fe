#include "formats/json/path.hpp"

#include <algorithm>
#include <charconv>
#include <span>

#include "core/error.hpp"
#include "formats/json/values.hpp"

namespace bitdoku::io::json {
namespace {

int index_in(std::string_view text) {
  int index = -1;
  const char* stop = std::from_chars(text.data(), text.data() + text.size(), index).ptr;
  return stop == text.data() + text.size() ? index : -1;
}

Step bracketed_step(std::string_view inside) {
  if (inside.size() >= 2 && (inside[0] == '"' || inside[0] == '\'')) {
    return {std::string(inside.substr(1, inside.size() - 2))};
  }
  const int index = index_in(inside);
  return index >= 0 ? Step{.index = index} : Step{std::string(inside)};
}

bool matches(const Step& step, const Step& wanted) {
  return step == wanted || (step.is_index() && index_in(wanted.key) == step.index + 1);
}

bool is_subsequence(Path::const_iterator step, Path::const_iterator end,
                    Path::const_iterator wanted, Path::const_iterator wanted_end) {
  for (; step != end && wanted != wanted_end; ++step) {
    if (matches(*step, *wanted)) ++wanted;
  }
  return wanted == wanted_end;
}

template <class Visit>
void visit_level(std::string_view container, std::span<const Step> puzzle,
                 const std::string& prefix, const Visit& visit) {
  if (puzzle.empty()) return;
  std::string storage;
  Members members(container);
  for (Member member; members.next(member);) {
    std::string_view name;
    if (member.key.empty()) {
      name = storage = std::to_string(member.index + 1);
    } else {
      name = content_of(member.key, storage);
    }
    const bool leads_to_puzzle =
        member.key.empty() ? member.index == puzzle[0].index : name == puzzle[0].key;
    if (!prefix.empty()) name = storage = prefix + std::string(name);
    if (!leads_to_puzzle) {
      visit(name, member.value);
    } else if (puzzle.size() > 1) {
      visit_level(member.value, puzzle.subspan(1), std::string(name) + '.', visit);
    }
  }
}

}  // namespace

Step step_to(const Member& member) {
  return member.key.empty() ? Step{.index = member.index} : Step{unquote(member.key)};
}

Path parse_pattern(std::string_view text) {
  const std::string whole(text);
  const bool is_pointer = text.starts_with('/');
  if (text.starts_with("$.") || text.starts_with("$[")) text.remove_prefix(1);
  Path pattern;
  while (!text.empty()) {
    Step step;
    if (!is_pointer && text.starts_with('[')) {
      const std::size_t end = text.find(']');
      if (end == std::string_view::npos) throw Error("the JSON path " + whole + " lacks a ]");
      step = bracketed_step(text.substr(1, end - 1));
      text.remove_prefix(end + 1);
    } else {
      const std::string_view key = text.substr(0, text.find_first_of(is_pointer ? "/" : ".["));
      step = is_pointer ? bracketed_step(key) : Step{std::string(key)};
      text.remove_prefix(std::max<std::size_t>(key.size(), 1));
    }
    if (step.is_index() || (!step.key.empty() && step.key != "*")) pattern.push_back(step);
  }
  return pattern;
}

bool passes_through(const Path& path, const Path& pattern) {
  if (pattern.empty()) return true;
  if (pattern.back().is_index() || index_in(pattern.back().key) > 0) return ends_at(path, pattern);
  return ends_at(path, pattern) ||
         is_subsequence(path.begin(), path.end(), pattern.begin(), pattern.end());
}

bool ends_at(const Path& path, const Path& pattern) {
  if (path.empty() || pattern.empty()) return false;
  // A table that was flattened has keys with dots in them.
  if (pattern.size() > 1 && path.back().key == to_string(pattern)) return true;
  return matches(path.back(), pattern.back()) &&
         is_subsequence(path.begin(), path.end() - 1, pattern.begin(), pattern.end() - 1);
}

std::string to_string(const Path& path) {
  std::string text;
  for (const Step& step : path) {
    if (step.is_index()) {
      text += '[' + std::to_string(step.index) + ']';
    } else {
      if (!text.empty()) text += '.';
      text += step.key;
    }
  }
  return text;
}

std::size_t common_ending(const Path& first, const Path& second) {
  return std::mismatch(first.rbegin(), first.rend(), second.rbegin(), second.rend()).first -
         first.rbegin();
}

void for_each_field(std::string_view record, const Path& puzzle,
                    const std::function<void(std::string_view, std::string_view)>& visit) {
  visit_level(record, puzzle, "", visit);
}

std::string_view content_of(std::string_view string, std::string& storage) {
  if (string.find('\\') == std::string_view::npos) return string.substr(1, string.size() - 2);
  return storage = unquote(string);
}

}  // namespace bitdoku::io::json
