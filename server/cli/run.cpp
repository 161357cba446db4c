#include "server/cli/run.hpp"

#include <cstdio>
#include <map>

#include "common/base/text.hpp"
#include "server/cli/command.hpp"

namespace bundlehost::cli {
namespace {

struct Listed {
  const char* name;
  const char* summary;
  Define* define;
};

constexpr Listed commands[] = {
    {"serve", "Run the server; with a folder, also publish it to the channel live", &define_serve},
    {"publish", "Upload a build folder as a release", &define_publish},
    {"inspect", "Show what publish would send, and its findings, without a server", &define_inspect},
    {"promote", "Point a channel at a release", &define_promote},
    {"rollback", "Undo a channel's last move", &define_rollback},
    {"projects", "List the projects", &define_projects},
    {"releases", "List a project's releases", &define_releases},
    {"channels", "List a project's channels", &define_channels},
    {"history", "List a channel's moves", &define_history},
    {"deps", "Show a bundle's dependency tree", &define_deps},
    {"why", "Show what pulls a bundle in", &define_why},
    {"graph", "Print the dependency graph as Graphviz DOT", &define_graph},
    {"diff", "Show what an update changes, and what players download for it", &define_diff},
    {"usage", "Show what was downloaded", &define_usage},
    {"import-logs", "Count the downloads in a CDN's access logs", &define_import_logs},
    {"export", "Write a channel's releases as a static tree, for object storage", &define_export},
    {"cdn-urls", "List the URLs to warm or to purge for a release", &define_cdn_urls},
    {"fetch", "Download bundles with their dependencies, or a whole release", &define_fetch},
    {"doctor", "Check a base URL as Unity, WeChat and YooAsset would use it", &define_doctor},
    {"completion", "Print a shell's completion script", &define_completion},
};

int report_failure(std::string_view message) {
  std::fputs("bundlehost: ", stderr);
  while (!message.empty()) std::fprintf(stderr, "%s\n", printable(take_until(message, '\n')).c_str());
  return 1;
}

int parse_and_run(int argc, char** argv) {
  CLI::App app("Hosts Unity asset bundles for WebGL games and mini-games.", "bundlehost");
  app.set_version_flag("--version", "bundlehost " BUNDLEHOST_VERSION);
  app.require_subcommand(0, 1);
  std::map<const CLI::App*, std::unique_ptr<Command>> defined;
  for (const Listed& listed : commands) {
    CLI::App* subcommand = app.add_subcommand(listed.name, listed.summary);
    defined[subcommand] = listed.define(*subcommand);
  }
  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? 0 : 2;
  }
  if (app.get_subcommands().empty()) {
    std::fputs(app.help().c_str(), stderr);
    return 2;
  }
  const Result<> outcome = defined.at(app.get_subcommands().front())->run();
  if (!outcome) return report_failure(outcome.error().message);
  return std::fflush(stdout) == 0 ? 0 : report_failure("cannot write the output");
}

}  // namespace

int run(int argc, char** argv) noexcept {
  try {
    return parse_and_run(argc, argv);
  } catch (const std::exception& exception) {
    return report_failure(exception.what());
  }
}

}  // namespace bundlehost::cli
