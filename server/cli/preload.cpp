#include "common/base/sizes.hpp"
#include "common/base/text.hpp"
#include "common/model/urls.hpp"
#include "server/cli/flags.hpp"
#include "server/cli/output.hpp"

namespace bundlehost::cli {
namespace {

Result<> print_preload(bool as_json, const json::value& plan) {
  if (as_json) {
    print_json(plan);
    return {};
  }
  const json::array& files = plan.at("files").as_array();
  if (!files.empty()) print_table(files, {{"SIZE", "size", Column::Kind::size}, {"URL", "url"}});
  for (const json::value& bundle : plan.at("left_out").as_array())
    fmt::print("Left out: {} ({})\n", printable(bundle.at("name").as_string()),
               printable(bundle.at("reason").as_string()));
  const std::string size = format_size(TRY(field<std::uint64_t>(plan, "size")));
  fmt::print("Version {}: {}, {}. The list is at {}\n", printable(plan.at("version").as_string()),
             count_of(files.size(), "file"), size, printable(plan.at("list_url").as_string()));
  return {};
}

class PreloadSet final : public ChannelCommand {
 public:
  explicit PreloadSet(CLI::App& app) : ChannelCommand(app) {
    app.add_option("BUNDLE", bundles_, "Most wanted first; each brings what it needs")->required();
    app.add_option("--max-size", max_size_, "Of the whole list")
        ->type_name("SIZE")
        ->check(accepted_by(&parse_size))
        ->capture_default_str();
    app.add_option("--urls", urls_,
                   "As the game loads them: hashed (/h/) for our clients, channel (/c/) for others")
        ->check(CLI::IsMember({"hashed", "channel"}))
        ->capture_default_str();
  }

  Result<> run() override {
    const std::uint64_t max_size = TRY(parse_size(max_size_));
    const json::object body{{"bundles", to_json(bundles_)}, {"max_size", max_size}, {"urls", urls_}};
    return print_preload(as_json, TRY(api().send("PUT", channel_target("/preload"), body)));
  }

 private:
  std::vector<std::string> bundles_;
  std::string max_size_ = "5MiB";
  std::string urls_ = "hashed";
};

class PreloadShow final : public ChannelCommand {
 public:
  explicit PreloadShow(CLI::App& app) : ChannelCommand(app) {
    app.add_option("--version", release_, "As it would be for this release; by default the channel's")
        ->check(accepted_by(&check_release_name));
  }

  Result<> run() override {
    return print_preload(as_json,
                         TRY(api().get(channel_target("/preload/plan?version=" + encode_path(release_)))));
  }

 private:
  std::string release_;
};

class PreloadClear final : public ChannelCommand {
 public:
  explicit PreloadClear(CLI::App& app) : ChannelCommand(app) {}

  Result<> run() override {
    return print_preload(as_json, TRY(api().send("DELETE", channel_target("/preload"), json::object())));
  }
};

}  // namespace

std::unique_ptr<Command> define_preload_set(CLI::App& app) {
  return std::make_unique<PreloadSet>(app);
}

std::unique_ptr<Command> define_preload_show(CLI::App& app) {
  return std::make_unique<PreloadShow>(app);
}

std::unique_ptr<Command> define_preload_clear(CLI::App& app) {
  return std::make_unique<PreloadClear>(app);
}

}  // namespace bundlehost::cli
