#include "server/http/server.hpp"

#include <thread>
#include <vector>

#include <boost/asio/ip/tcp.hpp>
#include <netinet/tcp.h>
#include <pthread.h>
#include <spdlog/spdlog.h>

#include "common/base/sizes.hpp"
#include "common/base/text.hpp"
#include "server/http/loop.hpp"

namespace bundlehost::http {
namespace {

using asio::ip::tcp;

struct Listening {
  Descriptor socket;
  tcp::endpoint endpoint;
};

// Accepted sockets inherit the options set here.
Result<Listening> bind_listener(const Endpoint& wanted) try {
  asio::io_context io;
  const tcp::endpoint endpoint =
      *tcp::resolver(io).resolve(wanted.host, std::to_string(wanted.port), tcp::resolver::passive).begin();
  tcp::acceptor acceptor(io, endpoint);
  acceptor.non_blocking(true);
  acceptor.set_option(tcp::no_delay(true));
  // Keeps little unsent data in the kernel, so that a large download takes short turns and little memory.
  const int unsent_limit = 128 * kib;
  ::setsockopt(acceptor.native_handle(), IPPROTO_TCP, TCP_NOTSENT_LOWAT, &unsent_limit, sizeof unsent_limit);
  const tcp::endpoint bound = acceptor.local_endpoint();
  return Listening{Descriptor(acceptor.release()), bound};
} catch (const boost::system::system_error& error) {
  return fail(Code::unavailable, "cannot listen on {}:{}: {}", wanted.host, wanted.port,
              error.code().message());
}

std::string url_of(const tcp::endpoint& endpoint) {
  const asio::ip::address address = endpoint.address();
  const bool any = address.is_unspecified();
  if (address.is_v6())
    return fmt::format("http://[{}]:{}", any ? "::1" : address.to_string(), endpoint.port());
  return fmt::format("http://{}:{}", any ? "127.0.0.1" : address.to_string(), endpoint.port());
}

}  // namespace

Result<Endpoint> Endpoint::parse(std::string_view text) {
  const std::size_t colon = text.rfind(':');
  const auto port = colon == std::string_view::npos ? std::nullopt : parse_unsigned(text.substr(colon + 1));
  std::string_view host = text.substr(0, colon);
  if (host.starts_with('[') && host.ends_with(']')) host = host.substr(1, host.size() - 2);
  if (!port || *port > UINT16_MAX || host.empty()) {
    return fail(Code::invalid, "{} is not HOST:PORT, such as 127.0.0.1:8080 or 0.0.0.0:8080", quote(text));
  }
  return Endpoint{std::string(host), static_cast<std::uint16_t>(*port)};
}

struct Server::Parts {
  explicit Parts(Settings given) : settings(std::move(given)), admission(settings) {
    if (settings.traffic.throttle) bad_network = std::make_unique<BadNetwork>(*settings.traffic.throttle);
  }

  Settings settings;
  Admission admission;
  std::unique_ptr<BadNetwork> bad_network;
  std::string url;
  std::vector<std::unique_ptr<Loop>> loops;
  Workers workers;  // joined before the loops go, since workers post to them
  std::vector<std::jthread> threads;
};

Result<std::unique_ptr<Server>> Server::listen(const Endpoint& endpoint, Settings settings) {
  Listening listening = TRY(bind_listener(endpoint));
  auto parts = std::make_unique<Parts>(std::move(settings));
  const Shared shared{parts->settings, parts->admission, parts->bad_network.get(), parts->workers};
  parts->url = url_of(listening.endpoint);
  for (unsigned i = 0; i < parts->settings.threads; ++i) {
    std::optional<AccessLog> access_log;
    if (const auto& path = parts->settings.access_log)
      access_log = TRY(AccessLog::open(*path, parts->settings.name));
    parts->loops.push_back(
        std::make_unique<Loop>(shared, std::move(access_log), parts->settings.statistics->at(i)));
  }
  // One loop accepts and deals in turn. SO_REUSEPORT would let a second server share the port unnoticed.
  auto deal = [&loops = parts->loops, dealt = std::size_t(0)](Accepted client) mutable {
    loops[dealt++ % loops.size()]->adopt(std::move(client));
  };
  parts->loops.front()->accept_from(std::move(listening.socket), deal);
  return std::unique_ptr<Server>(new Server(std::move(parts)));
}

Server::Server(std::unique_ptr<Parts> parts) : parts_(std::move(parts)) {}

Server::~Server() {  // NOLINT(bugprone-exception-escape)
  drain();
}

void Server::start() {
  if (const auto& throttle = parts_->settings.traffic.throttle) {
    spdlog::warn(R"(event=bad_network throttle={:?} note="replies are slowed, failed or cut on purpose")",
                 throttle->str());
  }
  for (const auto& loop : parts_->loops) {
    const std::string name = fmt::format("{}-io-{}", parts_->settings.name, parts_->threads.size());
    ::pthread_setname_np(parts_->threads.emplace_back(&Loop::run, loop.get()).native_handle(), name.c_str());
  }
}

void Server::drain() {
  for (const auto& loop : parts_->loops) loop->drain();
}

const std::string& Server::url() const {
  return parts_->url;
}

}  // namespace bundlehost::http
