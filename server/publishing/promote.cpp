#include <spdlog/spdlog.h>

#include "server/publishing/publisher.hpp"

namespace bundlehost::publishing {
namespace {

Result<> check_head(const ChannelName& channel, const std::optional<catalog::Move>& head,
                    const std::optional<Version>& expected) {
  if (!expected || (head && head->version == *expected)) return {};
  return fail(Code::conflict, "channel {} points at {}, not at {}; look at its history first", channel,
              head ? head->version.str() : "nothing", *expected);
}

Result<Moved> undo_last_change(db::Connection& db, const catalog::ChannelState& state) {
  if (state.rollout() == nullptr) return Moved{TRY(catalog::roll_back(db, state.head))};
  catalog::end_offer(db, state.head.channel_id, std::nullopt);
  return Moved{state.head, state.rollout()->version};
}

}  // namespace

Moved point_channel(db::Connection& db, catalog::ProjectId project, const ChannelName& channel,
                    catalog::ReleaseId release, std::string_view action) {
  std::optional<Version> ended;
  if (auto head = catalog::find_channel(db, project, channel.str()); head && head->release != release) {
    const catalog::ChannelState state = catalog::channel_state(db, std::move(*head));
    if (state.rollout() != nullptr) ended = state.rollout()->version;
  }
  return {catalog::move_channel(db, project, channel, release, action), ended};
}

Result<Moved> Publisher::promote(std::string_view project, const ChannelName& channel,
                                 std::string_view release, const std::optional<Version>& expected,
                                 std::string_view actor) {
  const auto move = [&](db::Connection& db) -> Result<Moved> {
    const catalog::Project found = TRY(catalog::require_project(db, project));
    const catalog::ReleaseInfo target = TRY(catalog::require_release(db, found, release));
    TRY(check_head(channel, catalog::find_channel(db, found.id, channel.str()), expected));
    catalog::audit(db,
                   {std::string(actor), "promote", found.name.str(), target.version.str(), channel.str()});
    return point_channel(db, found.id, channel, target.id, "promote");
  };
  return announce(catalog_.write(move), project);
}

Result<Moved> Publisher::roll_back(std::string_view project, const ChannelName& channel,
                                   const std::optional<Version>& expected, std::string_view actor) {
  const auto move = [&](db::Connection& db) -> Result<Moved> {
    const catalog::Project found = TRY(catalog::require_project(db, project));
    catalog::Move head = TRY(catalog::require_channel(db, found, channel.str()));
    TRY(check_head(channel, head, expected));
    const Moved moved = TRY(undo_last_change(db, catalog::channel_state(db, std::move(head))));
    catalog::audit(db, {std::string(actor), "rollback", found.name.str(), moved.version.str(), channel.str(),
                        moved.ended_rollout ? "aborted the rollout of " + moved.ended_rollout->str() : ""});
    return moved;
  };
  return announce(catalog_.write(move), project);
}

Result<Moved> Publisher::announce(Result<Moved> move, std::string_view project) {
  if (!move) return move;
  TRY(site_.refresh());
  spdlog::info("event=channel_moved project={} channel={} version={} action={}", project, move->channel,
               move->version, move->action);
  return move;
}

}  // namespace bundlehost::publishing
