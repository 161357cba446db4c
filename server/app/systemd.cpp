#include "server/app/systemd.hpp"

#include <cstdlib>

#include <boost/asio/io_context.hpp>
#include <boost/asio/local/datagram_protocol.hpp>
#include <spdlog/spdlog.h>

namespace bundlehost::app {

// The protocol is one datagram, which is not worth a dependency on libsystemd.
void tell_systemd_ready() try {
  const char* given = std::getenv("NOTIFY_SOCKET");
  if (given == nullptr) return;
  std::string address = given;
  if (address.starts_with('@')) address[0] = '\0';  // an abstract socket
  using Local = boost::asio::local::datagram_protocol;
  boost::asio::io_context io;
  Local::socket(io, Local())
      .send_to(boost::asio::buffer(std::string_view("READY=1")), Local::endpoint(address));
} catch (const boost::system::system_error& error) {
  spdlog::warn("event=notify_failed error={:?}", std::string_view(error.what()));
}

}  // namespace bundlehost::app
