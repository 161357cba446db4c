#include "server/cli/move_command.hpp"

namespace bundlehost::cli {
namespace {

class Promote final : public MoveCommand {
 public:
  explicit Promote(CLI::App& app) : MoveCommand(app) { add_release_flag(app, version_); }

  Result<> run() override { return move("PUT", "", {{"version", version_}}); }

 private:
  std::string version_;
};

}  // namespace

std::unique_ptr<Command> define_promote(CLI::App& app) {
  return std::make_unique<Promote>(app);
}

}  // namespace bundlehost::cli
