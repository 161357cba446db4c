#include "common/admin/cdn_urls.hpp"

#include <set>

#include "server/cli/flags.hpp"
#include "server/cli/output.hpp"

namespace bundlehost::cli {
namespace {

class ListCdnUrls final : public ProjectCommand {
 public:
  explicit ListCdnUrls(CLI::App& app) : ProjectCommand(app) {
    app.add_option("PURPOSE", purpose_, "warm: URLs that are new; purge: URLs whose content changed")
        ->required()
        ->check(CLI::IsMember({"warm", "purge"}));
    add_channel_flag(app, channel_, "The channel that moved, or is about to")->capture_default_str();
    app.add_option("--version", version_, "The new release; by default the channel's")
        ->check(accepted_by(&check_release_name));
    app.add_option("--from", from_, "The release that caches hold; by default the channel's before that one")
        ->check(accepted_by(&check_release_name));
    app.add_option("--base", base_, "Put before each path, such as https://cdn.example.com")
        ->type_name("URL");
    app.add_option("--form", forms_, "Which URLs to warm; by default h, and c once the channel has moved")
        ->check(CLI::IsMember({"h", "v", "c"}))
        ->delimiter(',')
        ->allow_extra_args(false);
  }

  Result<> run() override {
    const ProjectName name = ProjectName::parse(project).value();
    const ChannelName channel = ChannelName::parse(channel_).value();
    const std::vector<admin::PastHead> history = TRY(admin::past_heads(api(), name, channel));
    const admin::Listing after =
        TRY(admin::list_release(api(), name, version_.empty() ? history[0].version.str() : version_));
    const bool has_moved = after.version == history[0].version;
    std::optional<admin::Listing> before;
    if (!from_.empty()) {
      before = TRY(admin::list_release(api(), name, from_));
    } else if (const std::size_t previous = has_moved ? 1 : 0; previous < history.size()) {
      const auto& [version, deleted] = history[previous];
      before = deleted ? admin::unknown_before(version, after)
                       : TRY(admin::list_release(api(), name, version.str()));
    }

    if (forms_.empty()) forms_ = {"h", has_moved ? "c" : "h"};
    print(admin::cdn_urls(name, channel, before ? &*before : nullptr, after));
    return {};
  }

 private:
  void print(const admin::CdnUrls& paths) {
    while (base_.ends_with('/')) base_.pop_back();
    std::vector<std::string> urls;
    const auto add = [&](bool wanted, const std::vector<std::string>& more) {
      for (std::size_t i = 0; wanted && i < more.size(); ++i) urls.push_back(base_ + more[i]);
    };
    const bool warm = purpose_ == "warm";
    add(warm && forms_.contains("h"), paths.hashed);
    add(warm && forms_.contains("v"), paths.versioned);
    add(warm && forms_.contains("c"), paths.channel);
    add(!warm, paths.stale);
    if (as_json) return print_json(json::object{{"urls", to_json(urls)}});
    for (const std::string& url : urls) fmt::print("{}\n", url);
  }

  std::string purpose_;
  std::string channel_ = "live";
  std::string version_;
  std::string from_;
  std::string base_;
  std::set<std::string> forms_;
};

}  // namespace

std::unique_ptr<Command> define_cdn_urls(CLI::App& app) {
  return std::make_unique<ListCdnUrls>(app);
}

}  // namespace bundlehost::cli
