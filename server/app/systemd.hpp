#pragma once

namespace bundlehost::app {

// Lets `systemctl start` return. Outside a unit of Type=notify it does nothing.
void tell_systemd_ready();

}  // namespace bundlehost::app
