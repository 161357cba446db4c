#include "server/cli/flags.hpp"
#include "server/cli/output.hpp"

namespace bundlehost::cli {
namespace {

class History final : public ProjectCommand {
 public:
  explicit History(CLI::App& app) : ProjectCommand(app) {
    add_channel_flag(app, channel_, "The channel")->capture_default_str();
  }

  Result<> run() override {
    json::array rows = TRY(api().get_all(target("channels/" + channel_ + "/history"), "history"));
    for (json::value& row : rows) {
      if (!as_json && TRY(field_or_default<bool>(row, "deleted")))
        row.at("version").as_string() += " (deleted)";
    }
    print_list(as_json, "history", rows,
               {{"WHEN", "moved_at"}, {"ACTION", "action"}, {"VERSION", "version"}});
    return {};
  }

 private:
  std::string channel_ = "live";
};

}  // namespace

std::unique_ptr<Command> define_history(CLI::App& app) {
  return std::make_unique<History>(app);
}

}  // namespace bundlehost::cli
