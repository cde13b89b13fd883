#include "Pentapad.h"

#include <string.h>

namespace {
const uint8_t ConfirmUs = 24;  // longer than a spike of noise, shorter than a real contact's first touch
const uint16_t HeartbeatMs = 250;
const uint16_t NobodyListensMs = 1000;
const char Greeting[] = "\nPENTAPAD 1";  // the newline ends any noise from the reset
const uint8_t StateBytes = 6;

bool isGrounded(uint8_t pin) {
#ifdef ARDUINO_ARCH_AVR
  return !(*portInputRegister(digitalPinToPort(pin)) & digitalPinToBitMask(pin));  // digitalRead() is slower
#else
  return digitalRead(pin) == LOW;
#endif
}
}  // namespace

void Pentapad::begin(uint8_t up, uint8_t down, uint8_t left, uint8_t right, uint8_t fire) {
  Serial.begin(115200);
  begin(up, down, left, right, fire, Serial);
}

void Pentapad::begin(uint8_t up, uint8_t down, uint8_t left, uint8_t right, uint8_t fire, Stream &port) {
  const uint8_t pins[ButtonCount] = {up, down, left, right, fire};
  for (uint8_t button = 0; button < ButtonCount; button++) {
    pins_[button] = pins[button];
    if (pins[button] != NoPin) pinMode(pins[button], INPUT_PULLUP);
  }
  name_.load();
  port_ = &port;
}

void Pentapad::setName(const char *name) {
  name_.change(name);
  owesHello_ = true;
}

// Many sketches release every button and then press those that are held, on every loop(). That is one long press.
void Pentapad::set(Button button, bool held) {
  const uint8_t bit = 1 << button;
  if (!held) {
    released_ |= bit;
    heldAgain_ &= ~bit;
  } else if (released_ & bit) {
    heldAgain_ |= bit;
    if (heldAgainLastTime_ & bit) buttons_[button].takeBackRelease();
    heldAgainLastTime_ &= ~bit;
  }
  change(button, held);
}

void Pentapad::change(Button button, bool held) {
  buttons_[button].set(held);
  if (buttons_[button].isWaiting()) hasChanges_ = true;
}

void Pentapad::tap(Button button, uint16_t ms) {
  buttons_[button].tap(ms);
  hasChanges_ = true;
}

PentapadEvent Pentapad::update() {
  readSwitches();
  // The hello waits for a new name to be stored, so whoever hears it may pull the cable.
  const bool nameIsStored = name_.keepStoring();
  if (owesHello_ && nameIsStored) sayHello();
  report();
  heldAgainLastTime_ = heldAgain_;
  released_ = heldAgain_ = 0;
  return listen();
}

void Pentapad::readSwitches() {
  for (uint8_t button = 0; button < ButtonCount; button++) {
    const uint8_t pin = pins_[button];
    if (pin == NoPin) continue;
    PentapadSwitch &contact = switches_[button];
    bool closed = isGrounded(pin);
    if (!contact.held()) {
      if (!closed) continue;
      delayMicroseconds(ConfirmUs);
      closed = isGrounded(pin);
    }
    // Only a release needs the time, and reading the clock would delay a press.
    if (contact.update(closed, closed ? 0 : micros(), settleUs_)) change(Button(button), contact.held());
  }
}

void Pentapad::report() {
  const uint32_t nowMs = millis();
  // Times are only ever subtracted, which stays right when the clock wraps.
  const uint32_t quietMs = nowMs - reportedAtMs_;
  bool isDue = quietMs >= HeartbeatMs;
  if (!hasChanges_ && !isDue) return;
  if (!hasRoomFor(StateBytes)) {
    if (quietMs < NobodyListensMs) return;
    for (PentapadButton &button : buttons_) button.skipToLatest();  // or the next listener would get old moves
    return;
  }
  hasChanges_ = false;
  for (uint8_t place = 0; place < ButtonCount; place++) {
    PentapadButton &button = buttons_[place];
    if (button.advance(nowMs)) {
      state_[place] = button.shown() ? "UDLRF"[place] : '-';
      isDue = true;
    }
    if (button.isWaiting()) hasChanges_ = true;
  }
  if (isDue) sendState();
}

void Pentapad::sendState() {
  port_->write(state_, StateBytes);
  reportedAtMs_ = millis();
}

void Pentapad::sayHello() {
  const uint8_t nameBytes = strlen(name_.text());
  if (!hasRoomFor(sizeof Greeting + nameBytes + 1 + StateBytes)) return;
  port_->write(Greeting);
  if (nameBytes) port_->write(' ');
  port_->write(name_.text());
  port_->write('\n');
  owesHello_ = false;
  sendState();
}

// Writing to a full port would wait. Some cores always answer 0, so believe only one that has answered more.
bool Pentapad::hasRoomFor(uint8_t bytes) {
  const int room = port_->availableForWrite();
  if (room > 0) portTellsRoom_ = true;
  return room >= bytes || !portTellsRoom_;
}

// One byte a call, so that a talkative computer never keeps the switches waiting.
PentapadEvent Pentapad::listen() {
  const int received = port_->read();
  if (received < 0) return PentapadEvent::None;
  if (received == '\n' || received == '\r') return handleLine();
  if (received == '?' && lineLength_ == 0) {
    owesHello_ = true;
  } else if (lineLength_ < sizeof line_) {
    line_[lineLength_++] = received;
  }
  return PentapadEvent::None;
}

PentapadEvent Pentapad::handleLine() {
  const uint8_t length = lineLength_;
  lineLength_ = 0;
  if (length == sizeof line_) return PentapadEvent::None;
  line_[length] = '\0';
  if (strcasecmp(line_, "HIT") == 0) return PentapadEvent::Hit;
  if (strcasecmp(line_, "DIED") == 0) return PentapadEvent::Died;
  if (strcasecmp(line_, "SPAWNED") == 0) return PentapadEvent::Spawned;
  if (strcmp(line_, "NAME") == 0 || strncmp(line_, "NAME ", 5) == 0) setName(length > 5 ? line_ + 5 : "");
  return PentapadEvent::None;
}
