// Five fruits, or anything else that conducts, are the buttons. Wire each to its pin, 2 to 6, and put a 1 megohm
// resistor from that pin to 5V, or to 3V3 on a 3.3 V board. An ESP32 has other pins: see PentapadPins.h.
#include <Pentapad.h>

const uint8_t Pins[] = {PentapadPins::Up, PentapadPins::Down, PentapadPins::Left, PentapadPins::Right,
                        PentapadPins::Fire};
const int TouchUs = 40;           // how much longer a touched fruit takes to charge. Lower is more sensitive
const int LongestUs = 500;        // a pin with no resistor would never charge
const uint32_t SettleUs = 25000;  // longer than one wave of mains hum

Pentapad pad;
PentapadSignal led;
PentapadSwitch touches[5];
int untouchedUs[5];
uint8_t fruit = 0;

// Empties the fruit, then times how long the resistor takes to charge it. A body holds more charge, and so slows that.
int chargeUs(uint8_t pin) {
  pinMode(pin, OUTPUT);
  digitalWrite(pin, LOW);
  const uint32_t startUs = micros();
  pinMode(pin, INPUT);
  int tookUs = 0;
  while (digitalRead(pin) == LOW && tookUs < LongestUs) tookUs = micros() - startUs;
  return tookUs;
}

int averageChargeUs(uint8_t pin) {
  uint16_t sum = 0;
  for (uint8_t i = 0; i < 16; i++) sum += chargeUs(pin);
  return sum / 16;
}

void setup() {
  pad.begin(Pentapad::NoPin, Pentapad::NoPin, Pentapad::NoPin, Pentapad::NoPin, Pentapad::NoPin);
  for (uint8_t i = 0; i < 5; i++) untouchedUs[i] = averageChargeUs(Pins[i]);
  led.begin(PentapadPins::Led);
}

void loop() {
  const uint8_t pin = Pins[fruit];
  const int extraUs = chargeUs(pin) - untouchedUs[fruit];
  if (extraUs < -TouchUs) untouchedUs[fruit] = averageChargeUs(pin);  // a hand was on it at the start
  const bool isTouched = extraUs > TouchUs && chargeUs(pin) - untouchedUs[fruit] > TouchUs;  // once may be noise
  touches[fruit].update(isTouched, micros(), SettleUs);
  pad.set(Pentapad::Button(fruit), touches[fruit].held());
  fruit = (fruit + 1) % 5;
  led.update(pad.update());
}
