#include "operations/sniff.hpp"

namespace bitdoku::ops {

std::vector<io::Sniffed> sniff(const SniffRequest& request, const Context& context) {
  std::vector<io::Sniffed> decisions;
  for (const std::string& input : request.inputs()) {
    decisions.push_back(context.storage.sniff(input, request.read));
  }
  return decisions;
}

}  // namespace bitdoku::ops
