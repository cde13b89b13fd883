// Shows what happens to the player on one output pin, such as an LED's or a vibration motor's.
#pragma once

#include <Arduino.h>

enum class PentapadEvent : uint8_t { None, Hit, Died, Spawned };

class PentapadSignal {
 public:
  void begin(uint8_t pin) {
    pin_ = pin;
    pinMode(pin, OUTPUT);
  }

  // Call it on every loop(), with what Pentapad::update() returned.
  void update(PentapadEvent event) {
    if (event == PentapadEvent::Hit) {
      play(0b11);
    } else if (event == PentapadEvent::Died) {
      play(0b1111111111);
    } else if (event == PentapadEvent::Spawned) {
      play(0b10101);
    } else if (beats_ && uint32_t(millis() - beatAtMs_) >= BeatMs) {
      play(beats_ >> 1);
    }
  }

 private:
  static const uint8_t BeatMs = 80;

  // A bit for each beat, starting from the lowest: 1 is on.
  void play(uint16_t beats) {
    beats_ = beats;
    beatAtMs_ = millis();
    digitalWrite(pin_, beats & 1 ? HIGH : LOW);
  }

  uint8_t pin_ = 0;
  uint16_t beats_ = 0;
  uint32_t beatAtMs_ = 0;
};
