#include "server/cli/flags.hpp"
#include "server/cli/output.hpp"

namespace bundlehost::cli {
namespace {

void print_targets(bool as_json, const json::value& state) {
  print_list(as_json, "targets", state.at("targets").as_array(),
             {{"GAME VERSION", "game_version"}, {"GETS VERSION", "version"}, {"SINCE", "started_at"}});
}

class TargetChange final : public ChannelCommand {
 public:
  TargetChange(CLI::App& app, bool sets) : ChannelCommand(app) {
    app.add_option("--game-version", game_version_,
                   "As the game reports it; in WeChat, 0 is a development, trial or review build")
        ->required()
        ->check(accepted_by(&Version::parse));
    if (sets) add_release_flag(app, release_);
  }

  Result<> run() override {
    const std::string url = channel_target("/targets/" + game_version_);
    print_targets(as_json,
                  TRY(release_.empty() ? api().send("DELETE", url, json::object())
                                       : api().send("PUT", url, json::object{{"version", release_}})));
    return {};
  }

 private:
  std::string game_version_;
  std::string release_;
};

class TargetList final : public ChannelCommand {
 public:
  explicit TargetList(CLI::App& app) : ChannelCommand(app) {}

  Result<> run() override {
    print_targets(as_json, TRY(api().get(channel_target(""))));
    return {};
  }
};

}  // namespace

std::unique_ptr<Command> define_target_set(CLI::App& app) {
  return std::make_unique<TargetChange>(app, true);
}

std::unique_ptr<Command> define_target_clear(CLI::App& app) {
  return std::make_unique<TargetChange>(app, false);
}

std::unique_ptr<Command> define_target_list(CLI::App& app) {
  return std::make_unique<TargetList>(app);
}

}  // namespace bundlehost::cli
