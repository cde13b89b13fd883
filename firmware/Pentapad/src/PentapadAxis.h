// One axis of a thumbstick, as -1, 0 or 1. It expects analogRead() to give 0 to 1023.
#pragma once

#include <Arduino.h>

class PentapadAxis {
 public:
  // Takes the stick's present position as its centre.
  void begin(uint8_t pin) {
    pin_ = pin;
    uint16_t sum = 0;
    for (uint8_t i = 0; i < 16; i++) sum += analogRead(pin);
    centre_ = sum / 16;
    // So far out, a thumb is on the stick, and the usual centre is the better guess.
    if (centre_ < 256 || centre_ > 768) centre_ = 512;
    const int travel = centre_ < 512 ? centre_ : 1023 - centre_;
    pressAt_ = travel / 2;
    releaseAt_ = travel / 3;  // the gap keeps a trembling thumb from chattering
  }

  int8_t read() {
    const int offset = analogRead(pin_) - centre_;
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
  uint8_t pin_ = 0;
  int centre_ = 0;
  int pressAt_ = 0;
  int releaseAt_ = 0;
  int8_t side_ = 0;
};
