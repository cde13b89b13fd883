// One axis of a thumbstick, a tilt sensor or anything else that gives a voltage, as -1, 0 or 1.
#pragma once

#include <Arduino.h>

class PentapadAxis {
 public:
  // The highest voltage that an analogue input can tell.
#if defined(ARDUINO_ARCH_ESP32)
  static const int FullMv = 3100;
#elif (defined(ARDUINO_ARCH_AVR) && F_CPU > 8000000) || defined(ARDUINO_ARCH_RENESAS)
  static const int FullMv = 5000;
#else
  static const int FullMv = 3300;
#endif

  // The sensor gives lowMv to highMv, and its present position is taken as its centre. A direction starts at
  // pressPercent of the way from there to the nearer end.
  void begin(uint8_t pin, int lowMv = 0, int highMv = FullMv, uint8_t pressPercent = 50) {
    pin_ = pin;
    usualCentre_ = (lowMv + highMv) / 2;
    int32_t sum = 0;
    for (uint8_t i = 0; i < 16; i++) sum += readMv();
    centre_ = sum / 16;
    const int halfRange = abs(highMv - lowMv) / 2;
    // So far out, a thumb is on the stick, and the usual centre is the better guess.
    if (abs(centre_ - usualCentre_) > halfRange / 2) centre_ = usualCentre_;
    const int32_t travel = halfRange - abs(centre_ - usualCentre_);
    pressAt_ = travel * pressPercent / 100;
    releaseAt_ = pressAt_ * 2 / 3;  // the gap keeps a trembling thumb from chattering
  }

  int8_t read() {
    const int mv = readMv();
    const int offset = mv - centre_;
    if (offset >= pressAt_) {
      side_ = 1;
    } else if (offset <= -pressAt_) {
      side_ = -1;
    } else if (offset * side_ < releaseAt_) {
      side_ = 0;
    }
    return side_;
  }

 private:
  int readMv() {
#ifdef ARDUINO_ARCH_ESP32
    return analogReadMilliVolts(pin_);
#else
    const uint32_t reading = analogRead(pin_);
    // No core tells what analogReadResolution() has set, but a reading that needs more bits does.
    for (; reading > 1UL << bits_; bits_ += 2) centre_ = usualCentre_;  // an ESP8266 reaches 1024
    return reading * FullMv >> bits_;
#endif
  }

  uint8_t pin_ = 0;
  uint8_t bits_ = 10;
  int usualCentre_ = 0;
  int centre_ = 0;
  int pressAt_ = 0;
  int releaseAt_ = 0;
  int8_t side_ = 0;
};
