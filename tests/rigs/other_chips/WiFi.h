// A stand-in for each core's Wi-Fi, with only the calls that this core has. It reaches nothing but this computer.
#pragma once

#include <Arduino.h>

enum { WL_CONNECTED = 3, WL_DISCONNECTED = 6 };

class WiFiClass {
 public:
  void begin(const char *, const char *) { status_ = WL_CONNECTED; }
  int status() const { return status_; }
#if defined(ARDUINO_ARCH_ESP32)
  void setSleep(bool) {}
#elif defined(ARDUINO_ARCH_RP2040)
  void noLowPowerMode() {}
#endif

 private:
  int status_ = WL_DISCONNECTED;
};
extern WiFiClass WiFi;

class WiFiClient {
 public:
  int connect(const char *host, uint16_t port);
#ifndef ARDUINO_ARCH_RENESAS
  void setNoDelay(bool on);
#endif
  uint8_t connected();
  int available();
  int read();
  size_t write(const uint8_t *bytes, size_t count);
  void stop();

 private:
  int socket_ = -1;
};
