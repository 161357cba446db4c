#pragma once

#include <memory>
#include <string>

#include <CLI/CLI.hpp>

#include "common/base/result.hpp"

namespace bundlehost::cli {

// A command declares its flags in its constructor, bound to its own members, and runs once they are parsed.
class Command {
 public:
  explicit Command(CLI::App& app) { app.add_flag("--json", as_json, "Print the result as JSON"); }
  Command(const Command&) = delete;
  Command& operator=(const Command&) = delete;
  virtual ~Command() = default;

  virtual Result<> run() = 0;

 protected:
  bool as_json = false;
};

using Define = std::unique_ptr<Command>(CLI::App&);

// Each is in the file of its name.
Define define_serve, define_publish, define_inspect, define_promote, define_rollback, define_projects,
    define_releases, define_channels, define_history, define_deps, define_why, define_graph, define_diff,
    define_usage, define_import_logs, define_export, define_cdn_urls, define_fetch, define_doctor,
    define_completion;

// Makes a value that `parse` refuses a usage error: ->check(accepted_by(&Version::parse)).
template <typename Parse>
CLI::Validator accepted_by(Parse parse) {
  const auto check = [parse](const std::string& text) {
    const auto parsed = parse(text);
    return parsed ? std::string() : parsed.error().message;
  };
  return CLI::Validator(check, "");
}

}  // namespace bundlehost::cli
