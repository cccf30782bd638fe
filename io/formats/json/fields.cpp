#include "formats/json/fields.hpp"

#include <span>

#include "formats/json/scanner.hpp"
#include "formats/json/values.hpp"

namespace bitdoku::io::json {
namespace {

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

void for_each_field(std::string_view record, const Path& puzzle,
                    const std::function<void(std::string_view, std::string_view)>& visit) {
  visit_level(record, puzzle, "", visit);
}

std::string_view content_of(std::string_view string, std::string& storage) {
  if (string.find('\\') == std::string_view::npos) return string.substr(1, string.size() - 2);
  return storage = unquote(string);
}

}  // namespace bitdoku::io::json
