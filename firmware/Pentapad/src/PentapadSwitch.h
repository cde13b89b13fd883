// Debounce for one switch: a press counts at once, and a release when the contact has settled.
#pragma once

#include <stdint.h>

class PentapadSwitch {
 public:
  bool held() const { return state_ != Released; }

  // Takes one reading. Returns whether held() has changed.
  bool update(bool closed, uint32_t nowUs, uint32_t settleUs) {
    const bool wasHeld = held();
    if (closed) {
      state_ = Closed;
    } else if (state_ == Closed) {
      state_ = Settling;
      openedAtUs_ = nowUs;
    } else if (state_ == Settling && nowUs - openedAtUs_ >= settleUs) {
      state_ = Released;
    }
    return held() != wasHeld;
  }

 private:
  enum State : uint8_t { Released, Closed, Settling };
  State state_ = Released;
  uint32_t openedAtUs_ = 0;
};
