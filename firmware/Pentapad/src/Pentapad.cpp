#include "Pentapad.h"

#include <string.h>

namespace {
const uint8_t ConfirmUs = 24;  // longer than a spike of noise, shorter than a real contact's first touch
const uint16_t HeartbeatMs = 250;
const char Greeting[] = "\nPENTAPAD 1";  // the newline ends any noise from the reset
const uint8_t StateBytes = 6;
}  // namespace

void Pentapad::begin(uint8_t up, uint8_t down, uint8_t left, uint8_t right, uint8_t fire) {
  const uint8_t pins[ButtonCount] = {up, down, left, right, fire};
  for (uint8_t button = 0; button < ButtonCount; button++) {
    pins_[button] = pins[button];
    if (pins[button] != NoPin) pinMode(pins[button], INPUT_PULLUP);
  }
  name_.load();
  Serial.begin(115200);
}

void Pentapad::set(Button button, bool held) {
  bitWrite(held_, button, held);
}

PentapadEvent Pentapad::update() {
  readSwitches();
  // The hello waits for a new name to be stored, so whoever hears it may pull the cable.
  const bool nameIsStored = name_.keepStoring();
  if (owesHello_ && nameIsStored) sayHello();
  // Times are only ever subtracted, which stays right when the clock wraps.
  if (held_ != reported_ || uint32_t(millis() - reportedAtMs_) >= HeartbeatMs) report();
  return listen();
}

void Pentapad::readSwitches() {
  const uint32_t nowUs = micros();
  for (uint8_t button = 0; button < ButtonCount; button++) {
    const uint8_t pin = pins_[button];
    if (pin == NoPin) continue;
    PentapadSwitch &contact = switches_[button];
    bool closed = digitalRead(pin) == LOW;
    if (!contact.held()) {
      if (!closed) continue;
      delayMicroseconds(ConfirmUs);
      closed = digitalRead(pin) == LOW;
    }
    if (contact.update(closed, nowUs, settleUs_)) set(Button(button), contact.held());
  }
}

void Pentapad::report() {
  if (!hasRoomFor(StateBytes)) return;
  char line[] = "UDLRF\n";
  for (uint8_t button = 0, rest = held_; button < ButtonCount; button++, rest >>= 1) {
    if (!(rest & 1)) line[button] = '-';
  }
  Serial.write(line, StateBytes);
  reported_ = held_;
  reportedAtMs_ = millis();
}

void Pentapad::sayHello() {
  const uint8_t nameBytes = strlen(name_.text());
  if (!hasRoomFor(sizeof Greeting + nameBytes + 1 + StateBytes)) return;
  Serial.write(Greeting);
  if (nameBytes) Serial.write(' ');
  Serial.write(name_.text());
  Serial.write('\n');
  owesHello_ = false;
  report();
}

// Writing to a full port would wait. Some cores always answer 0, so believe only one that has answered more.
bool Pentapad::hasRoomFor(uint8_t bytes) {
  const int room = Serial.availableForWrite();
  if (room > 0) portTellsRoom_ = true;
  return room >= bytes || !portTellsRoom_;
}

// One byte a call, so that a talkative computer never keeps the switches waiting.
PentapadEvent Pentapad::listen() {
  const int received = Serial.read();
  if (received < 0) return PentapadEvent::None;
  if (received == '\n' || received == '\r') return obey();
  if (received == '?' && lineLength_ == 0) {
    owesHello_ = true;
  } else if (lineLength_ < sizeof line_) {
    line_[lineLength_++] = received;
  }
  return PentapadEvent::None;
}

PentapadEvent Pentapad::obey() {
  const uint8_t length = lineLength_;
  lineLength_ = 0;
  if (length == sizeof line_) return PentapadEvent::None;
  line_[length] = '\0';
  if (strcasecmp(line_, "HIT") == 0) return PentapadEvent::Hit;
  if (strcasecmp(line_, "DIED") == 0) return PentapadEvent::Died;
  if (strcasecmp(line_, "SPAWNED") == 0) return PentapadEvent::Spawned;
  if (strcmp(line_, "NAME") == 0 || strncmp(line_, "NAME ", 5) == 0) {
    name_.change(length > 5 ? line_ + 5 : "");
    owesHello_ = true;
  }
  return PentapadEvent::None;
}
