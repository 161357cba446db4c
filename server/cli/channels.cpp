#include "server/cli/flags.hpp"
#include "server/cli/output.hpp"

namespace bundlehost::cli {
namespace {

// Adds "offers" to each channel, and returns whether any has one.
bool describe_offers(json::array& channels) {
  bool any = false;
  for (json::value& channel : channels) {
    json::array offers;
    if (const json::value& rollout = channel.at("rollout"); rollout.is_object())
      offers.emplace_back(fmt::format("{} to {}%", rollout.at("version").as_string().c_str(),
                                      rollout.at("percent").as_int64()));
    for (const json::value& held : channel.at("targets").as_array())
      offers.emplace_back(fmt::format("{} to game {}", held.at("version").as_string().c_str(),
                                      held.at("game_version").as_string().c_str()));
    any |= !offers.empty();
    channel.as_object()["offers"] = std::move(offers);
  }
  return any;
}

class Channels final : public ProjectCommand {
 public:
  explicit Channels(CLI::App& app) : ProjectCommand(app) {}

  Result<> run() override {
    json::array rows = TRY(api().get_all(target("channels"), "channels"));
    std::vector<Column> columns{{"CHANNEL", "name"}, {"VERSION", "version"}, {"SINCE", "moved_at"}};
    if (!as_json && describe_offers(rows)) columns.push_back({"ALSO GIVES", "offers"});
    print_list(as_json, "channels", rows, columns);
    return {};
  }
};

}  // namespace

std::unique_ptr<Command> define_channels(CLI::App& app) {
  return std::make_unique<Channels>(app);
}

}  // namespace bundlehost::cli
