#include "common/options.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <cstdlib>
#include <random>

#include "core/error.hpp"
#include "formats/json/written_rules.hpp"
#include "operations/corpus/spill_file.hpp"

namespace bitdoku::cli {
namespace {

constexpr std::size_t kLargestBatch = 1 << 16;
constexpr std::array<std::string_view, 4> kIsaChoices = {"auto", "portable", "avx2", "avx512"};

io::Shard parse_shard(const std::string& text) {
  const auto [index, count] = ops::split_pair(text, "/", "2/8");
  const std::uint64_t shards = ops::parse_integer(count, 1, 1U << 30);
  return {ops::parse_integer(index, 1, shards), shards};
}

// Our own values are written unquoted, so the delimiter must be in none of them.
char parse_delimiter(const std::string& text) {
  if (text == "\t" || text == "\\t" || text == "tab") return '\t';
  const bool is_mark = text.size() == 1 && (text[0] == ' ' || std::ispunct(text[0] & 0xff) != 0);
  if (is_mark && text.find_first_of("\".-") == std::string::npos) return text[0];
  throw Error("give \"tab\", or one punctuation mark other than a quote, a dot or a hyphen");
}

char parse_blank(const std::string& text) {
  const bool is_printable = text.size() == 1 && std::isprint(text[0] & 0xff) != 0;
  if (is_printable && text.find_first_of("123456789\"\\") == std::string::npos) return text[0];
  throw Error("give one character other than 1 to 9, a quote or a backslash");
}

// The least also catches a forgotten unit.
constexpr double kLeastMemory = 64 << 10;
constexpr double kMostMemory = 0x1p60;

// "256M", "1.5GiB", "2 gb"; 0 if it is nothing of the kind.
double bytes_in(std::string text) {
  std::transform(text.begin(), text.end(), text.begin(),
                 [](unsigned char byte) { return std::toupper(byte); });
  const std::string number = text.substr(0, text.find_first_not_of("0123456789."));
  char* end = nullptr;
  double bytes = std::strtod(number.c_str(), &end);
  if (*end != '\0') return 0;

  const std::string unit =
      text.substr(std::min(text.find_first_not_of(' ', number.size()), text.size()));
  if (unit.empty() || unit == "B") return bytes;
  for (const std::string prefix : {"K", "M", "G", "T"}) {
    bytes *= 1024;
    if (unit == prefix || unit == prefix + "B" || unit == prefix + "IB") return bytes;
  }
  return 0;
}

std::size_t parse_memory(const std::string& text) {
  const double bytes = bytes_in(text);
  if (bytes < kLeastMemory) {
    throw Error(fmt::format("\"{}\" is not a size of 64K or more, like 256M or 4G", text));
  }
  return static_cast<std::size_t>(std::min(bytes, kMostMemory));
}

}  // namespace

engine::Isa parse_isa(const std::string& text) {
  const std::vector<engine::Isa> supported = engine::supported_isas();
  if (ops::parse_choice(text, kIsaChoices) == 0) return supported.back();
  const engine::Isa isa = *engine::isa_named(text);
  if (std::find(supported.begin(), supported.end(), isa) != supported.end()) return isa;
  throw Error(fmt::format("this CPU lacks {}; its fastest is {}", text, name_of(supported.back())));
}

void declare_limit(Flags& flags, const std::string& help, std::uint64_t& limit) {
  flags.value("--limit", "N",
              fmt::format("{} (default {}; 0 is no limit)", help, ops::kDefaultLimit),
              [&limit](const std::string& text) {
                const std::uint64_t number = ops::parse_integer(text, 0, kNoLimit);
                limit = number == 0 ? kNoLimit : number;
              });
}

void declare_sameness(Flags& flags, engine::Sameness& sameness) {
  flags.enumeration("--by", "WHAT", "When puzzles are the same (default isomorph)",
                    engine::kSamenessNames, sameness);
}

void declare_spill(Flags& flags, ops::SpillOptions& spill) {
  flags.value("--memory", "SIZE", "For the puzzles seen so far; more go to disk (default 1G)",
              [&spill](const std::string& text) { spill.memory_bytes = parse_memory(text); });
  flags.value("--temp-dir", "PATH", "Where they go (default: TMPDIR, or /tmp)",
              [&spill](const std::string& text) {
                const ops::SpillFile trial(text);  // fails now, not after hours
                spill.folder = text;
              });
}

void CommonOptions::declare_input(Flags& flags) {
  flags.group("Input");
  flags.texts("files", "FILE", "Files, or puzzles themselves; none, or -, is standard input",
              request_.files);
  flags.text("--from", "FORMAT",
             "auto (by content), line, each-line, pairs, grid, csv, tsv, json, jsonl, links or xml",
             request_.read.format);
  flags.text("--puzzle-field", "FIELD", "Column name, column number (from 1) or JSON path",
             request_.read.puzzle_field);
  flags.text("--solution-field", "FIELD", "The same for the stored solution",
             request_.read.solution_field);
  flags.value("--box", "RxC", "Rows and columns of a box, where the size does not tell",
              [this](const std::string& text) { request_.read.box = ops::parse_box(text); });
  flags.toggle("--latin", "No boxes: a Latin square", request_.read.latin);
  flags.toggle("--diagonals", "Both diagonals hold each digit once, too", request_.read.diagonals);
  flags.value(
      "--rules", "RULES", "More rules for every puzzle: names, like anti-knight, or JSON",
      [this](const std::string& text) { request_.read.add_rules = io::json::parse_rules(text); });
  flags.text("--symbols", "TEXT", "The character for each digit, lowest first",
             request_.read.symbols);
  flags.value("--shard", "K/N", "Only part K (from 1) of N of the file",
              [this](const std::string& text) { request_.read.shard = parse_shard(text); });
}

void CommonOptions::declare_output(Flags& flags) {
  flags.group("Output");
  flags.text("-o,--output", "PATH", "Write here, whole or not at all; .gz and .zst compress",
             request_.output_path);
}

void CommonOptions::declare_table(Flags& flags) {
  declare_output(flags);
  flags.choice(
      "--to", "FORMAT", "Default: by the extension of -o, else csv", io::kTableFormatNames,
      [this](std::size_t index) { request_.format = static_cast<io::TableFormat>(index); });
  flags.value("--columns", "A,B", "The columns to write; every command has file, line and record",
              [this](const std::string& text) { request_.write.columns = ops::split_list(text); });
  flags.toggle("--no-header", "No header row in CSV", request_.write.has_header, false);
  flags.value("--delimiter", "C", "Between CSV fields; \"tab\" for a tab",
              [this](const std::string& text) { request_.delimiter = parse_delimiter(text); });
  flags.value("--blank", "C", "For an empty cell (default .)",
              [this](const std::string& text) { request_.write.blank = parse_blank(text); });
  flags.value("--keep", "", "Carry the input's other fields through", [this](const std::string&) {
    request_.write.keeps_fields = request_.read.keeps_fields = true;
  });
  flags.toggle("--no-formula-guard", "No apostrophe before CSV text that a spreadsheet would run",
               request_.write.guards_formulas, false);
}

void CommonOptions::declare_records(Flags& flags) {
  declare_table(flags);
  flags.reword("--to", "Convert the puzzles instead of copying: csv, jsonl, json, grid, line");
  flags.reword("--columns",
               "Convert to these: any of analyze, file, line, record (default puzzle)");
  flags.reword("--keep", "Convert, and carry the input's other fields through");
}

void CommonOptions::declare_solver(Flags& flags) {
  flags.group("Solver");
  flags.enumeration("--engine", "NAME", "Algorithm", engine::kEngineNames, request_.solver.engine);
  flags.choice("--isa", "NAME", "Instruction set", kIsaChoices, [this](std::size_t index) {
    request_.solver.isa = parse_isa(std::string(kIsaChoices[index]));
  });
}

void CommonOptions::declare_timeout(Flags& flags) {
  flags.group("Solver");
  flags.value("--timeout", "SECONDS", "Call a puzzle undecided after this much solver time",
              [this](const std::string& text) {
                request_.timeout_seconds = ops::parse_positive_real(text);
              });
}

void CommonOptions::declare_run(Flags& flags) {
  flags.group("Run");
  flags.integer("-j,--threads", "Threads (default: all that the process may use)",
                request_.pipeline.threads, 1, ops::kMostThreads);
  flags.integer("--batch-size", "Records in a batch (default: by what a record costs)",
                request_.pipeline.batch_records, 1, kLargestBatch);
  flags.toggle("--stats", "Show the time of each stage", shows_stats);
  flags.text("--report", "PATH", "Write the run's summary as JSON", report_path);
  flags.toggle("-q,--quiet", "No progress or summary; errors still show", is_quiet);
}

void CommonOptions::declare_seed(Flags& flags, const std::string& help, std::uint64_t& seed) {
  // A drawn seed has 53 bits, which every reader of JSON keeps whole.
  constexpr std::uint64_t kLargestDrawn = (std::uint64_t{1} << 53) - 1;
  flags.value("--seed", "N", help + " (default 0; or random)", [this, &seed](const auto& text) {
    if (text != "random") {
      seed = ops::parse_integer(text, 0, kNoLimit);
      return;
    }
    std::random_device device;
    drawn_seed = seed = std::uniform_int_distribution<std::uint64_t>(0, kLargestDrawn)(device);
  });
}

void CommonOptions::declare_all(Flags& flags) {
  declare_input(flags);
  declare_table(flags);
  declare_solver(flags);
  declare_timeout(flags);
  declare_run(flags);
}

}  // namespace bitdoku::cli
