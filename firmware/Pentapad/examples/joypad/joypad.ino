// Five switches, each between its pin and GND. The built-in LED shows hits.
// The pins are 2, 3, 4, 5 and 6. An ESP32 has others: see PentapadPins.h, or write your own numbers here.
#include <Pentapad.h>

Pentapad pad;
PentapadSignal led;

void setup() {
  pad.begin(PentapadPins::Up, PentapadPins::Down, PentapadPins::Left, PentapadPins::Right, PentapadPins::Fire);
  led.begin(PentapadPins::Led);
}

void loop() {
  led.update(pad.update());
}
