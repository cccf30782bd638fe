#include "operations/run/request.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "bytes/output.hpp"
#include "core/error.hpp"

namespace bitdoku::ops {
namespace {

io::TableFormat format_for(const std::string& extension) {
  if (extension == ".jsonl" || extension == ".ndjson") return io::TableFormat::kJsonLines;
  if (extension == ".json") return io::TableFormat::kJson;
  if (extension == ".txt" || extension == ".sdm") return io::TableFormat::kLine;
  return io::TableFormat::kCsv;
}

}  // namespace

std::vector<std::string> Request::inputs() const {
  return files.empty() ? std::vector<std::string>{"-"} : files;
}

io::WriteOptions Request::table_options(const std::string& path) const {
  const std::string extension = io::format_extension(path);
  io::WriteOptions options = write;
  options.format = format.value_or(format_for(extension));
  options.delimiter = delimiter.value_or(extension == ".tsv" ? '\t' : ',');
  if (options.format == io::TableFormat::kCsv && options.delimiter == options.blank) {
    throw Error("--blank and --delimiter must differ");
  }
  if (read.shard) {
    if (options.format == io::TableFormat::kJson) {
      throw Error("shards of one JSON array could not be joined; with --shard, use --to jsonl");
    }
    options.has_header = options.has_header && read.shard->index == 1;
  }
  return options;
}

void Request::check() const {
  if (pipeline.threads < 0 || pipeline.threads > kMostThreads) {
    throw Error(fmt::format("threads must be from 0 to {}", kMostThreads));
  }
  if (!std::isfinite(timeout_seconds) || timeout_seconds < 0) {
    throw Error("timeout_seconds must be a number from 0 up");
  }
}

void require_one_standard_input(const std::vector<std::vector<std::string>>& lists) {
  std::ptrdiff_t uses = 0;
  for (const auto& files : lists) uses += std::count(files.begin(), files.end(), "-");
  if (uses > 1) throw Error("only one of the files can be standard input");
}

}  // namespace bitdoku::ops
