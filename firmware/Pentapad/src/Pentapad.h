// Five buttons make a player. Call begin() in setup(), and update() in loop() as often as you can.
#pragma once

#include <Arduino.h>

#include "PentapadAxis.h"
#include "PentapadButton.h"
#include "PentapadName.h"
#include "PentapadPins.h"
#include "PentapadSignal.h"
#include "PentapadSwitch.h"

class Pentapad {
 public:
  enum Button : uint8_t { Up, Down, Left, Right, Fire };
  static const uint8_t NoPin = 255;

  // Each pin has a switch to ground. Give NoPin for a button that you will set() yourself.
  void begin(uint8_t up, uint8_t down, uint8_t left, uint8_t right, uint8_t fire);

  // The same, but it talks on a stream that you have opened, such as a PentapadWebSocket, and not on Serial.
  void begin(uint8_t up, uint8_t down, uint8_t left, uint8_t right, uint8_t fire, Stream &port);

  // Names the player, in up to 40 bytes. Call it after begin().
  void setName(const char *name);

  // How long a switch must stay open to count as released. Raise it for worn switches.
  void setSettleMs(uint8_t ms) { settleUs_ = ms * 1000UL; }

  // Holds or releases a button that has no pin. update() reports every change, however short.
  void set(Button button, bool held);

  // Presses a button for that long, without waiting. Taps that come faster are played one after another.
  void tap(Button button, uint16_t ms);

  // Reads the switches, talks to the computer, and returns what has just happened to the player.
  PentapadEvent update();

 private:
  static const uint8_t ButtonCount = 5;

  void change(Button button, bool held);
  void readSwitches();
  void report();
  void sendState();
  void sayHello();
  bool hasRoomFor(uint8_t bytes);
  PentapadEvent listen();
  PentapadEvent handleLine();

  uint8_t pins_[ButtonCount] = {NoPin, NoPin, NoPin, NoPin, NoPin};
  PentapadSwitch switches_[ButtonCount];
  uint32_t settleUs_ = 5000;
  PentapadButton buttons_[ButtonCount];
  bool hasChanges_ = false;
  // A bit for each button: what set() has done since the last update(), and before that one.
  uint8_t released_ = 0, heldAgain_ = 0, heldAgainLastTime_ = 0;
  char state_[sizeof "UDLRF\n"] = "-----\n";
  Stream *port_ = &Serial;
  uint32_t reportedAtMs_ = 0;
  bool owesHello_ = true;
  bool portTellsRoom_ = false;
  PentapadName name_;
  char line_[sizeof "NAME " + PentapadName::MaxBytes];
  uint8_t lineLength_ = 0;  // the size of line_ means that the line is too long
};
