// An NES pad: latch to pin 2, clock to pin 3 and data to pin 4. The cross steers, and A or B fires.
// A 3.3 V board must power it from 3V3. An ESP32 has other pins: see PentapadPins.h.
#include <Pentapad.h>

const uint8_t LatchPin = PentapadPins::Up, ClockPin = PentapadPins::Down, DataPin = PentapadPins::Left;
const uint32_t SettleUs = 5000;
enum { NesA, NesB, NesSelect, NesStart, NesUp, NesDown, NesLeft, NesRight, NesButtons };  // as the pad sends them

Pentapad pad;
PentapadSignal led;
PentapadSwitch contacts[NesButtons];

void pulse(uint8_t pin) {
  digitalWrite(pin, HIGH);
  delayMicroseconds(6);
  digitalWrite(pin, LOW);
  delayMicroseconds(6);
}

void setup() {
  pad.begin(Pentapad::NoPin, Pentapad::NoPin, Pentapad::NoPin, Pentapad::NoPin, Pentapad::NoPin);
  pinMode(LatchPin, OUTPUT);
  pinMode(ClockPin, OUTPUT);
  pinMode(DataPin, INPUT_PULLUP);  // so that an unplugged pad holds nothing
  led.begin(PentapadPins::Led);
}

void loop() {
  const uint32_t nowUs = micros();
  pulse(LatchPin);
  for (PentapadSwitch &contact : contacts) {
    contact.update(digitalRead(DataPin) == LOW, nowUs, SettleUs);
    pulse(ClockPin);
  }
  pad.set(Pentapad::Up, contacts[NesUp].held());
  pad.set(Pentapad::Down, contacts[NesDown].held());
  pad.set(Pentapad::Left, contacts[NesLeft].held());
  pad.set(Pentapad::Right, contacts[NesRight].held());
  pad.set(Pentapad::Fire, contacts[NesA].held() || contacts[NesB].held());
  led.update(pad.update());
}
