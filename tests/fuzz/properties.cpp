#include "fuzz/properties.hpp"

#include <algorithm>
#include <optional>
#include <vector>

#include "bytes/wide_vectors.hpp"
#include "core/error.hpp"
#include "formats/table.hpp"
#include "fuzz/reading.hpp"

namespace bitdoku::test {
namespace {

using namespace io;

constexpr std::size_t kTarMarkAt = 257;

// What detection fixes for the whole input. Nothing if it asks for more.
std::optional<std::string> detected(std::string_view text, bool at_end,
                                    const ReadOptions& options) {
  try {
    const auto reader = detect_format("in", {text, at_end}, options);
    if (!reader) return std::nullopt;
    const Framing& framing = reader->framing;
    std::string all = reader->format + '|' + framing.prefix + '|' + framing.separator + '|' +
                      framing.suffix + '|' + framing.line_end + '|';
    for (const std::string& name : reader->field_names) all += name + ',';
    return all + (reader->has_stored_solutions ? "stored" : "");
  } catch (const Error&) {
    return "an error";
  }
}

std::string unstable_detection(std::string_view bytes, const ReadOptions& options) {
  const std::optional<std::string> of_all = detected(bytes, true, options);
  if (!of_all) return "detection asks for more than all";
  // Around the first line ends, where a pipe most often pauses, and at some places between.
  std::vector<std::size_t> sizes = {bytes.size() / 7, bytes.size() / 2, bytes.size()};
  for (std::size_t at = 0;
       sizes.size() < 9 && (at = bytes.find_first_of("\r\n", at)) != bytes.npos;) {
    sizes.insert(sizes.end(), {at, at + 1});
    ++at;
  }
  for (const std::size_t size : sizes) {
    const std::optional<std::string> of_start = detected(bytes.substr(0, size), false, options);
    if (of_start && of_start != of_all) {
      return "the first " + std::to_string(size) + " bytes give " + *of_start + ", all " + *of_all;
    }
  }
  return "";
}

bool is_plain(std::string_view bytes) {
  return !bytes.starts_with("\x1f\x8b") && !bytes.starts_with("\x28\xb5") &&
         bytes.find_first_of(std::string_view("\0\xfe\xff", 3)) == bytes.npos &&
         !bytes.starts_with("\xef\xbb\xbf");
}

}  // namespace

std::string broken_property(const std::string& bytes, const ReadOptions& options, Checks checks) {
  const Reading whole = read_bytes(bytes, options);
  const bool is_named = whole.error.starts_with("in:") || whole.error.starts_with("in/");
  if (!whole.error.empty() && !is_named) return "unnamed: " + whole.error;
  // A pipe is never waited for, so a tar is known only if its first read holds its first name.
  if (bytes.size() > kTarMarkAt && bytes.substr(kTarMarkAt).starts_with("ustar")) return "";
  for (const std::size_t read_size :
       checks == Checks::kAll ? std::vector{1, 61} : std::vector{251}) {
    forces_portable_loops = read_size != 61;
    const Reading pieces = read_bytes(bytes, options, read_size, 1);
    forces_portable_loops = false;
    if (pieces == whole) continue;
    return "reads of " + std::to_string(read_size) + " give " +
           std::to_string(pieces.records.size()) + " records and '" + pieces.error + "', not " +
           std::to_string(whole.records.size()) + " and '" + whole.error + "', or they differ";
  }
  if (!is_plain(bytes)) return "";
  std::size_t at = 0;
  for (const ReadRecord& record : whole.records) {
    at = bytes.find(record.raw, at);
    if (record.raw.empty() || at == std::string::npos)
      return "raw bytes out of order: " + record.raw;
    at += record.raw.size();
  }
  return checks == Checks::kAll ? unstable_detection(bytes, options) : "";
}

ReadOptions options_for(std::string_view family, std::size_t choice) {
  std::vector<ReadOptions> choices(5, ReadOptions{.format = family == "xml" ? "xml" : "auto"});
  choices.push_back({.latin = true});
  if (family == "json") {
    choices.insert(choices.end(), {{.format = "json"},
                                   {.format = "jsonl"},
                                   {.puzzle_field = "puzzle", .solution_field = "solution"},
                                   {.puzzle_field = "2"}});
  } else if (family == "text") {
    choices.insert(choices.end(), {{.format = "line"},
                                   {.format = "pairs"},
                                   {.format = "grid"},
                                   {.format = "csv", .puzzle_field = "2"},
                                   {.box = Shape::boxed(2, 2), .symbols = "1234"}});
  }
  const ReadOptions& options = choices[choice % choices.size()];
  return choice / choices.size() % 4 == 0 ? options : reading_everything(options);
}

}  // namespace bitdoku::test
