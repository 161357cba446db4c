#include "server/http/server.hpp"

#include <atomic>
#include <deque>

#include <doctest/doctest.h>
#include <sys/socket.h>

#include "common/base/text.hpp"
#include "tests/support/http.hpp"
#include "tests/support/must.hpp"
#include "tests/support/wait.hpp"

namespace bundlehost::test {
namespace {

constexpr int query_workers = 8;

// A real listener whose /query holds its worker until it is let go.
class Listener {
 public:
  explicit Listener(const http::Traffic& traffic, const http::Timeouts& timeouts = {})
      : server_(must(http::Server::listen({"127.0.0.1"},
                                          {.timeouts = timeouts,
                                           .traffic = traffic,
                                           .make_handler = [this] { return std::make_unique<Routes>(*this); },
                                           .statistics = &statistics_}))) {
    server_->start();
  }
  ~Listener() { let_go = true; }

  Port port() const {
    const std::string& url = server_->url();
    return static_cast<Port>(parse_unsigned(url.substr(url.rfind(':') + 1)).value());
  }
  Reply get(const std::string& target) const { return exchange(port(), {"GET", target}); }

  Connection start_query() {
    const int before = asked;
    Connection connection(port());
    connection.send(Request{"GET", "/query"}.text());
    wait_until("the query is taken", [&] { return asked > before; });
    return connection;
  }

  void occupy_workers() {
    while (started < query_workers) {
      const int before = started;
      occupants_.push_back(start_query());
      wait_until("a worker has the query", [&] { return started > before; });
    }
  }

  std::atomic<int> asked = 0;
  std::atomic<int> started = 0;
  std::atomic<bool> let_go = false;

 private:
  struct Routes final : http::Handler {
    explicit Routes(Listener& listener) : owner(listener) {}

    http::Answer handle(const http::Request& request) override {
      if (request.path == "/upload")
        return http::Upload{[](std::string_view) -> Result<> { throw std::runtime_error("out of room"); }};
      if (request.path != "/query") return http::text_reply(200, "text/plain", request.peer.str());
      ++owner.asked;
      return http::reply_later([this] {
        ++owner.started;
        wait_until("the query may end", [&] { return owner.let_go.load(); });
        return http::text_reply(200, "text/plain", "");
      });
    }
    void tick() override {}

    Listener& owner;
  };

  http::Statistics statistics_{1};
  std::unique_ptr<http::Server> server_;
  std::deque<Connection> occupants_;
};

}  // namespace

TEST_CASE("a request knows its peer") {
  CHECK(Listener({}).get("/").body == "127.0.0.1");
}

TEST_CASE("an exception while taking an upload fails that request alone") {
  const Listener listener({});
  const Reply reply = exchange(listener.port(), {"PUT", "/upload", {}, "body"});
  CHECK(reply.status == 500);
  CHECK(contains(reply.body, "out of room"));
  CHECK(listener.get("/").status == 200);
}

TEST_CASE("a query past the queue's limit is refused, while other requests and listeners go on") {
  Listener listener({.max_queued_queries = 1});
  listener.occupy_workers();
  Connection queued = listener.start_query();

  const Reply refusal = listener.get("/query");
  CHECK(refusal.status == 503);
  CHECK(refusal.has("Retry-After"));
  CHECK(listener.get("/").status == 200);
  Listener other({});
  other.let_go = true;
  CHECK(other.get("/query").status == 200);

  listener.let_go = true;
  CHECK(queued.receive().status == 200);
  CHECK(listener.get("/query").status == 200);
}

TEST_CASE("a query that waited past the timeout is refused unrun") {
  const http::Timeouts timeouts{.stall = std::chrono::seconds(2)};
  Listener listener({.max_queued_queries = 10}, timeouts);
  listener.occupy_workers();
  Connection queued = listener.start_query();
  std::this_thread::sleep_for(timeouts.stall);
  listener.let_go = true;
  CHECK(queued.receive().status == 503);
  CHECK(listener.started == query_workers);
}

TEST_CASE("a client that vanishes keeps its place until its work is done") {
  Listener listener({.max_connections = 1});
  const linger reset{1, 0};
  ::setsockopt(listener.start_query().descriptor(), SOL_SOCKET, SO_LINGER, &reset, sizeof reset);
  for (int i = 0; i < 10; ++i) CHECK(listener.get("/").status == 503);
  listener.let_go = true;
  CHECK(eventually([&] { return listener.get("/").status == 200; }));
}

}  // namespace bundlehost::test
