// Five buttons make a player. Call begin() in setup(), and update() in loop() as often as you can.
#pragma once

#include <Arduino.h>

#include "PentapadAxis.h"
#include "PentapadName.h"
#include "PentapadSignal.h"
#include "PentapadSwitch.h"

class Pentapad {
 public:
  enum Button : uint8_t { Up, Down, Left, Right, Fire };
  static const uint8_t NoPin = 255;

  // Each pin has a switch to ground. Give NoPin for a button that you will set() yourself.
  void begin(uint8_t up, uint8_t down, uint8_t left, uint8_t right, uint8_t fire);

  // How long a switch must stay open to count as released. Raise it for worn switches.
  void setSettleMs(uint8_t ms) { settleUs_ = ms * 1000UL; }

  // Holds or releases a button that has no pin. The next update() reports it.
  void set(Button button, bool held);

  // Reads the switches, talks to the computer, and returns what has just happened to the player.
  PentapadEvent update();

 private:
  static const uint8_t ButtonCount = 5;

  void readSwitches();
  void report();
  void sayHello();
  bool hasRoomFor(uint8_t bytes);
  PentapadEvent listen();
  PentapadEvent obey();

  uint8_t pins_[ButtonCount] = {NoPin, NoPin, NoPin, NoPin, NoPin};
  PentapadSwitch switches_[ButtonCount];
  uint32_t settleUs_ = 5000;
  uint8_t held_ = 0;  // a bit for each Button
  uint8_t reported_ = 0;
  uint32_t reportedAtMs_ = 0;
  bool owesHello_ = true;
  bool portTellsRoom_ = false;
  PentapadName name_;
  char line_[sizeof "NAME " + PentapadName::MaxBytes];
  uint8_t lineLength_ = 0;  // the size of line_ means that the line is too long
};
