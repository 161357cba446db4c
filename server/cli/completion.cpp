#include "server/cli/command.hpp"

namespace bundlehost::cli {
namespace {

class Completion final : public Command {
 public:
  explicit Completion(CLI::App& app) : Command(app) {}

  Result<> run() override { return fail(Code::invalid, "completion is not available yet"); }
};

}  // namespace

std::unique_ptr<Command> define_completion(CLI::App& app) {
  return std::make_unique<Completion>(app);
}

}  // namespace bundlehost::cli
