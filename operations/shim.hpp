#pragma once
namespace bitdoku::engine {}
namespace bitdoku::io {}
namespace bitdoku::ops {
using namespace engine;
using namespace io;
}  // namespace bitdoku::ops
namespace bitdoku::cli {
using namespace ops;
}
namespace bitdoku::python {
using namespace cli;
}
