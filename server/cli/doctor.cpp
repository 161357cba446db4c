#include "server/cli/command.hpp"

namespace bundlehost::cli {
namespace {

class Doctor final : public Command {
 public:
  explicit Doctor(CLI::App& app) : Command(app) {}

  Result<> run() override { return fail(Code::invalid, "doctor is not available yet"); }
};

}  // namespace

std::unique_ptr<Command> define_doctor(CLI::App& app) {
  return std::make_unique<Doctor>(app);
}

}  // namespace bundlehost::cli
