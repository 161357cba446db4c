#include <cerrno>

#include <sys/socket.h>

#include "server/http/connection.hpp"
#include "server/http/parser.hpp"

namespace bundlehost::http {
namespace {

Reply unexpected(const std::exception& exception) {
  return problem(Error{Code::io, exception.what()});
}

Answer guarded(const Continuation& next, const Request& request) try {
  return next(request);
} catch (const std::exception& exception) {
  return unexpected(exception);
}

Continuation guarded(const Deferred& deferred) try {
  return deferred.work();
} catch (const std::exception& exception) {
  return [reply = unexpected(exception)](const Request&) -> Answer { return reply; };
}

Result<> guarded(const ByteSink& consume, std::string_view piece) try {
  return consume(piece);
} catch (const std::exception& exception) {
  return fail(Code::io, "{}", exception.what());
}

}  // namespace

std::string_view Connection::receive() {
  if (!readable_ || input_ended_) return {};
  auto& buffer = thread_.read_buffer;
  const ssize_t count = ::recv(socket_.get(), buffer.data(), buffer.size(), 0);
  input_ended_ = count == 0 || (count < 0 && errno != EAGAIN);
  // A short read has emptied the socket, which saves asking again.
  readable_ = count == static_cast<ssize_t>(buffer.size()) || (count > 0 && hung_up_);
  return {buffer.data(), static_cast<std::size_t>(std::max<ssize_t>(count, 0))};
}

Connection::Next Connection::read_head() {
  if (!unread_.empty() && !head_started_) return parse(std::exchange(unread_, {}));

  const std::string_view fresh = receive();
  if (fresh.empty() && !input_ended_) return Next::wait;
  if (fresh.empty()) {
    ledger_.settle(socket_.get());
    return ledger_.in_flight() ? start_lingering() : finish();
  }
  if (unread_.empty()) return parse(fresh);

  // Only a line end can complete a head, so bytes that trickle in are not parsed over and over.
  unread_ += fresh;
  if (fresh.find('\n') == std::string_view::npos && unread_.size() < max_head_size) return Next::step;
  return parse(std::exchange(unread_, {}));
}

Connection::Next Connection::parse(std::string_view input) {
  while (input.starts_with('\r') || input.starts_with('\n')) input.remove_prefix(1);
  if (input.empty()) return Next::step;
  if (!head_started_) last_progress_ = thread_.now;

  Request& request = thread_.request;
  request.time = thread_.now;
  request.peer = pass_.peer();
  auto outcome = parse_head(input, request);
  head_started_ = std::holds_alternative<Incomplete>(outcome);
  if (head_started_) {
    unread_ = input;
    return Next::step;
  }
  if (const auto limit = pass_.refused_by()) outcome = refusal_for(*limit);
  if (auto* refusal = std::get_if<Reply>(&outcome)) {
    request.keep_alive = false;
    return reply(std::move(*refusal), request);
  }
  unread_ = input.substr(std::get<Parsed>(outcome).size);
  return dispatch([this](const Request& parsed) { return thread_.handler->handle(parsed); }, request);
}

Connection::Next Connection::dispatch(const Continuation& next, const Request& request) {
  Answer answer = guarded(next, request);
  if (auto* ready = std::get_if<Reply>(&answer)) return reply(std::move(*ready), request);
  if (!exchange_) exchange_ = std::make_unique<Exchange>(Exchange{request});
  if (auto* deferred = std::get_if<Deferred>(&answer)) {
    const bool limited = deferred->lane == Lane::api && thread_.settings.traffic.max_queued_queries;
    return limited ? defer_query(std::move(*deferred)) : defer(std::move(*deferred));
  }
  return accept_upload(std::get<Upload>(std::move(answer)));
}

Connection::Next Connection::defer(Deferred deferred) {
  phase_ = Phase::working;
  const Lane lane = deferred.lane;
  thread_.offload(lane, [self = shared_from_this(), deferred = std::move(deferred)]() mutable {
    return [self = std::move(self), next = guarded(deferred)] {
      if (self->phase_ == Phase::closed) return;
      self->last_progress_ = self->thread_.now;
      self->dispatch(next, self->exchange_->request);
      self->wake_(*self);
    };
  });
  return Next::wait;
}

// A query that has waited past the timeout is dropped unrun: its client has most likely gone, and those
// behind it may not have.
Connection::Next Connection::defer_query(Deferred query) {
  if (!thread_.admission.enqueue_query()) return reply(refuse_query(), exchange_->request);
  const Clock::time_point deadline = thread_.now + thread_.settings.timeouts.stall;
  return defer({query.lane, [this, deadline, work = std::move(query.work)]() -> Continuation {
                  thread_.admission.dequeue_query();
                  if (Clock::now() <= deadline) return work();
                  return [this](const Request&) -> Answer { return refuse_query(); };
                }});
}

Reply Connection::refuse_query() {
  thread_.admission.note_refusal(Limit::queued_queries, pass_.peer(), thread_.statistics);
  return refusal_for(Limit::queued_queries);
}

Connection::Next Connection::accept_upload(Upload upload) {
  exchange_->upload = std::move(upload);
  phase_ = Phase::body;
  if (!exchange_->request.expects_continue) return Next::step;
  constexpr std::string_view go_on = "HTTP/1.1 100 Continue\r\n\r\n";
  if (::send(socket_.get(), go_on.data(), go_on.size(), MSG_NOSIGNAL) != static_cast<ssize_t>(go_on.size()))
    return finish();
  ledger_.wrote(go_on.size());
  return Next::step;
}

// The request's content_length counts down to zero as the body is read.
Connection::Next Connection::read_body() {
  Request& request = exchange_->request;
  if (request.content_length == 0) return dispatch(std::exchange(exchange_->upload, {})->finish, request);

  const std::string early = std::exchange(unread_, {});
  const std::string_view input = early.empty() ? receive() : early;
  if (input.empty()) return input_ended_ ? finish() : Next::wait;
  last_progress_ = thread_.now;

  const std::string_view piece = input.substr(0, request.content_length);
  unread_ = input.substr(piece.size());
  request.content_length -= piece.size();
  const Result<> consumed = guarded(exchange_->upload->consume, piece);
  return consumed ? Next::step : reply(problem(consumed.error()), request);
}

}  // namespace bundlehost::http
