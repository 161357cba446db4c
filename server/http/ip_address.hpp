#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>

#include "common/base/result.hpp"

struct sockaddr_storage;

namespace bundlehost::http {

// IPv6, or IPv4 as ::ffff:a.b.c.d, so that a client is the same on every kind of listener.
struct IpAddress {
  // "192.0.2.1" or "2001:db8::1".
  static Result<IpAddress> parse(std::string_view text);
  // Of an IPv4 or IPv6 socket.
  static IpAddress of(const sockaddr_storage& address);

  bool is_v4() const;
  std::string str() const;

  auto operator<=>(const IpAddress&) const = default;

  std::array<std::uint8_t, 16> bytes{};
};

// A range of addresses.
class Network {
 public:
  // "10.0.0.0/8", "2001:db8::/32", or one address. Bits past the prefix are ignored.
  static Result<Network> parse(std::string_view text);

  bool contains(const IpAddress& address) const;

 private:
  Network(const IpAddress& address, unsigned prefix_bits);

  IpAddress first_;
  unsigned prefix_bits_;  // of all 128
};

}  // namespace bundlehost::http
