#include "server/catalog/channels.hpp"

#include "server/api/resources.hpp"

namespace bundlehost::api {
namespace {

json::object move_json(const catalog::Move& move) {
  return {{"name", move.channel.str()},
          {"version", move.version.str()},
          {"action", move.action},
          {"moved_at", move.moved_at},
          {"deleted", move.deleted}};
}

json::value moved_json(const publishing::Moved& moved) {
  json::object object = move_json(moved);
  object["ended_rollout"] = to_json(moved.ended_rollout);
  return object;
}

json::value channel_json(const catalog::ChannelState& state) {
  json::object object = move_json(state.head);
  json::array targets;
  object["rollout"] = nullptr;
  for (const catalog::Offer& offer : state.offers) {
    json::object described{{"version", offer.version.str()}, {"started_at", offer.started_at}};
    if (offer.game_version) {
      described["game_version"] = offer.game_version->str();
      targets.push_back(std::move(described));
    } else {
      described["percent"] = offer.percent;
      object["rollout"] = std::move(described);
    }
  }
  object["targets"] = std::move(targets);
  return object;
}

}  // namespace

Result<json::value> get_channels(const Call& call, db::Connection& db) {
  const catalog::Project project = TRY(call.project(db));
  const db::PageRequest page = TRY(call.page());
  return page_json("channels", catalog::list_channels(db, project.id, page),
                   [&](const catalog::Move& head) { return channel_json(catalog::channel_state(db, head)); });
}

Result<json::value> get_channel(const Call& call, db::Connection& db) {
  return call.channel(db).map(channel_json);
}

Result<json::value> get_history(const Call& call, db::Connection& db) {
  const catalog::Project project = TRY(call.project(db));
  const catalog::Move head = TRY(catalog::require_channel(db, project, call.path["channel"]));
  const db::PageRequest page = TRY(call.page());
  return page_json("history", TRY(catalog::channel_history(db, head.channel_id, page)), move_json);
}

Result<json::value> put_channel(const Call& call) {
  const ChannelName channel = TRY(ChannelName::parse(call.path["channel"]));
  const std::string release = TRY(field<std::string>(call.body, "version"));
  const auto expected = TRY(field<std::optional<Version>>(call.body, "expected"));
  return call.services.publisher.promote(call.path["project"], channel, release, expected, call.caller.name)
      .map(moved_json);
}

Result<json::value> post_rollback(const Call& call) {
  const ChannelName channel = TRY(ChannelName::parse(call.path["channel"]));
  const auto expected = TRY(field<std::optional<Version>>(call.body, "expected"));
  return call.services.publisher.roll_back(call.path["project"], channel, expected, call.caller.name)
      .map(moved_json);
}

Result<json::value> put_rollout(const Call& call) {
  const auto release = TRY(field<std::optional<std::string>>(call.body, "version"));
  const auto percent = TRY(field<std::uint64_t>(call.body, "percent"));
  return call.steering().roll_out(release, percent).map(channel_json);
}

Result<json::value> post_finish(const Call& call) {
  return call.steering()
      .finish_rollout(TRY(field<std::optional<Version>>(call.body, "version")))
      .map(channel_json);
}

Result<json::value> post_abort(const Call& call) {
  return call.steering()
      .abort_rollout(TRY(field<std::optional<Version>>(call.body, "version")))
      .map(channel_json);
}

Result<json::value> put_target(const Call& call) {
  const Version game_version = TRY(Version::parse(call.path["game_version"]));
  return call.steering()
      .set_target(game_version, TRY(field<std::string>(call.body, "version")))
      .map(channel_json);
}

Result<json::value> delete_target(const Call& call) {
  return call.steering().clear_target(TRY(Version::parse(call.path["game_version"]))).map(channel_json);
}

}  // namespace bundlehost::api
