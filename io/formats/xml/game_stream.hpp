// The <game> elements of OpenSudoku XML, as expat finds them in text that comes in pieces.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

struct XML_ParserStruct;

namespace bitdoku::io {

struct Game {
  using Attribute = std::pair<std::string, std::string>;

  std::uint64_t begin = 0;  // in the input
  std::uint64_t end = 0;
  std::vector<Attribute> attributes;  // and its folder's name
};

class GameStream {
 public:
  // `name` must outlive it. Without an `encoding`, the document's own declaration counts.
  GameStream(const std::string& name, const char* encoding);

  // Takes the next bytes, and appends the games that they complete. Sets fault() where the XML is
  // broken or is not OpenSudoku.
  void feed(std::string_view text, bool at_end, std::vector<Game>& games);

  const std::string& fault() const { return fault_; }
  bool is_foreign() const { return is_foreign_; }
  std::uint64_t fed() const { return fed_; }
  std::uint64_t settled() const { return settled_; }  // no game that is yet to come starts earlier

  // The elements around the first game, outermost first.
  const std::vector<std::string>& first_ancestors() const { return first_ancestors_; }

 private:
  void start_element(std::string_view element, const char** attributes);
  void end_element();
  void settle();
  void stop(const std::string& cause);

  const std::string& name_;
  std::unique_ptr<XML_ParserStruct, void (*)(XML_ParserStruct*)> parser_;
  std::vector<Game>* games_ = nullptr;
  std::vector<std::string> open_;
  std::vector<std::string> first_ancestors_;
  std::string folder_;
  Game game_;
  std::size_t game_depth_ = 0;  // 0 outside a game
  std::uint64_t fed_ = 0;
  std::uint64_t settled_ = 0;
  std::string fault_;
  bool is_foreign_ = false;
};

}  // namespace bitdoku::io
