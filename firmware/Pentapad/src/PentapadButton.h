// One button's changes, waiting to be reported. A lone change is due at once. Several are spaced out, so that the
// game sees each press.
#pragma once

#include <stdint.h>

class PentapadButton {
 public:
  bool isWaiting() const { return changes_ != 0; }
  bool shown() const { return shown_; }

  void set(bool held) {
    if (held == wanted()) return;
    if (!changes_) pressMs_ = ShortestMs;
    changes_ += changes_ < MostChanges ? 1 : -1;  // when full, it cancels the last one, so the end state is right
  }

  void takeBackRelease() {
    if (changes_ && !wanted()) changes_--;
  }

  void tap(uint16_t ms) {
    if (wanted()) return;
    set(true);
    set(false);
    pressMs_ = ms > ShortestMs ? ms : ShortestMs;
  }

  // Moves shown() on to the next change, if one is due. Returns whether it did.
  bool advance(uint32_t nowMs) {
    if (!changes_ || nowMs - shownAtMs_ < showForMs_) return false;
    shown_ = !shown_;
    shownAtMs_ = nowMs;
    showForMs_ = --changes_ == 0 ? 0 : shown_ ? pressMs_ : ShortestMs;
    return true;
  }

  void skipToLatest() { changes_ &= 1; }

 private:
  static const uint8_t ShortestMs = 10;
  static const uint8_t MostChanges = 255;

  bool wanted() const { return shown_ != (changes_ & 1); }

  bool shown_ = false;
  uint8_t changes_ = 0;
  uint16_t pressMs_ = ShortestMs;
  uint16_t showForMs_ = 0;
  uint32_t shownAtMs_ = 0;
};
