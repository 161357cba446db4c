#include "server/cli/flags.hpp"
#include "server/cli/output.hpp"

namespace bundlehost::cli {
namespace {

class Audit final : public ServerCommand {
 public:
  explicit Audit(CLI::App& app) : ServerCommand(app) {
    add_project_flag(app, project_)->description("Only what concerns this project");
    app.add_option("--limit", limit_, "Only the latest entries")->check(CLI::Range(1, 10'000));
  }

  Result<> run() override {
    const std::string trail = project_.empty() ? "/audit" : fmt::format("/projects/{}/audit", project_);
    const json::value page = TRY(limit_ == 0 ? api().get_joined(trail, "audit")
                                             : api().get(fmt::format("{}?limit={}", trail, limit_)));
    print_list(as_json, "audit", page.at("audit").as_array(),
               {{"WHEN", "time"},
                {"WHO", "actor"},
                {"ACTION", "action"},
                {"PROJECT", "project"},
                {"VERSION", "version"},
                {"CHANNEL", "channel"},
                {"DETAIL", "detail"}});
    return {};
  }

 private:
  std::string project_;
  unsigned limit_ = 0;
};

}  // namespace

std::unique_ptr<Command> define_audit(CLI::App& app) {
  return std::make_unique<Audit>(app);
}

}  // namespace bundlehost::cli
