#include "server/cli/traffic_flags.hpp"

#include <cmath>

namespace bundlehost::cli {
namespace {

void add_seconds_flag(CLI::App& app, const std::string& name, std::chrono::milliseconds& duration,
                      const std::string& description) {
  const auto set = [&duration](double seconds) {
    duration = std::chrono::milliseconds(std::lround(seconds * 1000));
  };
  app.add_option_function<double>(name, set, description)
      ->check(CLI::Range(0.0, 86'400.0).description(""))
      ->type_name("SECONDS")
      ->default_str(std::to_string(duration.count() / 1000));
}

}  // namespace

void add_traffic_flags(CLI::App& app, http::Timeouts& timeouts, http::Traffic& /*traffic*/) {
  add_seconds_flag(app, "--timeout", timeouts.stall, "For a request's headers, and for a stalled transfer");
  add_seconds_flag(app, "--idle-timeout", timeouts.idle, "For a connection between requests");
  add_seconds_flag(app, "--drain-timeout", timeouts.drain, "For transfers to end at shutdown");
}

}  // namespace bundlehost::cli
