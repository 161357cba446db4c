#pragma once

#include "server/cli/flags.hpp"
#include "server/cli/output.hpp"

namespace bundlehost::cli {

// A command that moves a channel.
class MoveCommand : public ChannelCommand {
 protected:
  explicit MoveCommand(CLI::App& app) : ChannelCommand(app) {
    app.add_option("--expect", expected_, "Fail unless the channel now points at this version")
        ->check(accepted_by(&Version::parse));
  }

  // Sends `body` to the channel's URL followed by `suffix`, and prints where the channel then points.
  Result<> move(const std::string& method, const std::string& suffix, json::object body) {
    body["expected"] = to_json(optional_name<Version>(expected_));
    const json::value head = TRY(api().send(method, channel_target(suffix), body));
    const Version version = TRY(field<Version>(head, "version"));
    note_ended_rollout(TRY(field<std::optional<Version>>(head, "ended_rollout")));
    as_json ? print_json(head)
            : fmt::print("Channel {} of {} points at version {}.\n", channel, project, version);
    return {};
  }

 private:
  std::string expected_;
};

}  // namespace bundlehost::cli
