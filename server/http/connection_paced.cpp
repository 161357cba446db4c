#include "server/http/connection.hpp"

namespace bundlehost::http {

// The transmission holds only what is due: first the head, then one slice of the body after another.
Connection::Next Connection::start_pacing(Transmission transmission, int status) {
  Pacing pacing = thread_.bad_network->pace(status, std::exchange(transmission.body.length, 0), thread_.now);
  pacing.last |= std::exchange(transmission.last, false);
  pacing_ = std::make_unique<Pacing>(pacing);
  transmission_ = std::make_unique<Transmission>(std::move(transmission));
  phase_ = Phase::pacing;
  return wait_until_due();
}

Connection::Next Connection::transmit_paced() {
  if (thread_.now < pacing_->due) return Next::wait;
  const Transmission::Status status = send_turn(*transmission_);
  if (status != Transmission::Status::done) return after_unfinished(status);
  if (pacing_->unsent == 0) return end_reply(std::exchange(pacing_, {})->last);

  // A server that is told to stop does not dawdle.
  const std::uint64_t slice = thread_.draining
                                  ? std::exchange(pacing_->unsent, 0)
                                  : thread_.bad_network->book_slice(*pacing_, pass_.peer(), thread_.now);
  transmission_->body.length = slice;
  transmission_->corked = false;
  return wait_until_due();
}

Connection::Next Connection::wait_until_due() {
  if (pacing_->due <= thread_.now) return Next::step;
  last_progress_ = pacing_->due;  // a wait of our own making is no stall
  thread_.call_at(pacing_->due, [weak = weak_from_this()] {
    if (const auto self = weak.lock()) self->wake_(*self);
  });
  return Next::wait;
}

}  // namespace bundlehost::http
