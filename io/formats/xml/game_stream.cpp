#include "formats/xml/game_stream.hpp"

#include <expat.h>
#include <fmt/core.h>

#include <iconv.h>
#include <algorithm>
#include <array>
#include <cstring>
#include <new>

#include "cells/damage.hpp"
#include "cells/lines.hpp"
#include "cells/spelling.hpp"

// The newest Expat prefers positions named ...64, which older ones lack. These have 64 bits too.
#pragma GCC diagnostic ignored "-Wdeprecated-declarations"

namespace bitdoku::io {
namespace {

constexpr std::size_t kDeepestNesting = 64;

bool is_named(std::string_view name, std::string_view wanted) {
  return is_same_name(name.substr(name.find(':') + 1), wanted);  // in any namespace
}

// Expat knows few encodings itself, but takes a table for any that has a byte for each character.
int describe_encoding(void* /*user_data*/, const char* name, XML_Encoding* encoding) {
  iconv_t converter = iconv_open("UTF-32LE", name);
  if (reinterpret_cast<std::intptr_t>(converter) == -1) return XML_STATUS_ERROR;
  for (int byte = 0; byte < 256; ++byte) {
    char from = static_cast<char>(byte);
    std::array<char*, 2> at = {&from, reinterpret_cast<char*>(&encoding->map[byte])};
    std::array<std::size_t, 2> left = {1, sizeof(int)};
    iconv(converter, at.data(), left.data(), &at[1], &left[1]);
    if (left[1] != 0) encoding->map[byte] = 0xfffd;
  }
  iconv_close(converter);
  return XML_STATUS_OK;
}

bool has_puzzle(const char** attributes) {
  for (; *attributes != nullptr; attributes += 2) {
    if (looks_like_puzzle(attributes[1], {}) && std::strlen(attributes[1]) >= kCells) return true;
  }
  return false;
}

GameStream& stream_of(void* user_data) { return *static_cast<GameStream*>(user_data); }

}  // namespace

GameStream::GameStream(const std::string& name, const char* encoding)
    : name_(name), parser_(XML_ParserCreate(encoding), XML_ParserFree) {
  XML_Parser parser = parser_.get();
  if (parser == nullptr) throw std::bad_alloc();
  XML_SetUserData(parser, this);
  XML_SetUnknownEncodingHandler(parser, describe_encoding, nullptr);
  XML_SetElementHandler(
      parser,
      [](void* self, const char* element, const char** attributes) {
        stream_of(self).start_element(element, attributes);
      },
      [](void* self, const char*) { stream_of(self).end_element(); });
  XML_SetCharacterDataHandler(parser,
                              [](void* self, const char*, int) { stream_of(self).settle(); });
  XML_SetEntityDeclHandler(parser, [](void* self, const char*, int, const char*, int, const char*,
                                      const char*, const char*, const char*) {
    stream_of(self).stop("the XML declares entities, which are not read");
  });
}

void GameStream::feed(std::string_view text, bool at_end, std::vector<Game>& games) {
  games_ = &games;
  fed_ += text.size();
  XML_Parser parser = parser_.get();
  if (XML_Parse(parser, text.data(), static_cast<int>(text.size()), at_end ? 1 : 0) ==
      XML_STATUS_OK) {
    if (at_end) settled_ = fed_;
    return;
  }
  // Expat's name for a fault after the root depends on where the reads end.
  const bool is_after_root = open_.empty() && settled_ != 0;
  const XML_Error error =
      is_after_root ? XML_ERROR_JUNK_AFTER_DOC_ELEMENT : XML_GetErrorCode(parser);
  const bool is_cut_short = error == XML_ERROR_NO_ELEMENTS || error == XML_ERROR_UNCLOSED_TOKEN;
  stop(is_cut_short ? "the XML is cut short"
                    : fmt::format("broken XML: {}", XML_ErrorString(error)));
}

void GameStream::start_element(std::string_view element, const char** attributes) {
  if (open_.empty() && !is_named(element, "opensudoku")) {
    is_foreign_ = true;
    return stop(fmt::format("this XML starts with the element {}, and only OpenSudoku XML is read",
                            quote(element)));
  }
  if (open_.size() == kDeepestNesting) {
    return stop(fmt::format("the XML is nested more than {} levels deep", kDeepestNesting));
  }
  if (is_named(element, "game") || (game_depth_ == 0 && !open_.empty() && has_puzzle(attributes))) {
    if (game_depth_ != 0) return stop("a game lies within another: an end tag is missing");
    if (first_ancestors_.empty()) first_ancestors_ = open_;
    game_depth_ = open_.size() + 1;
    game_ = {.begin = static_cast<std::uint64_t>(XML_GetCurrentByteIndex(parser_.get()))};
    if (is_named(open_.back(), "folder")) game_.attributes.emplace_back("folder", folder_);
    for (; *attributes != nullptr; attributes += 2) {
      game_.attributes.emplace_back(attributes[0], attributes[1]);
    }
  } else if (is_named(element, "folder")) {
    folder_.clear();
    for (; *attributes != nullptr; attributes += 2) {
      if (is_named(attributes[0], "name")) folder_ = attributes[1];
    }
  }
  open_.emplace_back(element);
  settle();
}

void GameStream::end_element() {
  if (!fault_.empty()) return;
  const bool ends_game = open_.size() == game_depth_;
  open_.pop_back();
  if (ends_game) game_depth_ = 0;
  settle();
  if (!ends_game) return;
  game_.end = settled_;
  games_->push_back(std::move(game_));
}

// Up to the end of the current event.
void GameStream::settle() {
  if (game_depth_ != 0) return;
  settled_ = XML_GetCurrentByteIndex(parser_.get()) + XML_GetCurrentByteCount(parser_.get());
}

void GameStream::stop(const std::string& cause) {
  if (!fault_.empty()) return;
  fault_ = fmt::format("{}:{}: {}", name_, XML_GetCurrentLineNumber(parser_.get()), cause);
  XML_StopParser(parser_.get(), XML_FALSE);
}

}  // namespace bitdoku::io
