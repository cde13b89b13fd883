// A two-axis thumbstick module: VRx to A0, VRy to A1, and SW, or a fire button to GND, to pin 6.
// Hold it with its pins to the left, and leave the stick alone while the board starts.
// A 3.3 V board must power it from 3V3. An ESP32 has other pins: see PentapadPins.h.
#include <Pentapad.h>

Pentapad pad;
PentapadAxis xAxis, yAxis;
PentapadSignal led;

void setup() {
  pad.begin(Pentapad::NoPin, Pentapad::NoPin, Pentapad::NoPin, Pentapad::NoPin, PentapadPins::Fire);
  xAxis.begin(PentapadPins::X);
  yAxis.begin(PentapadPins::Y);
  led.begin(PentapadPins::Led);
}

void loop() {
  const int8_t x = xAxis.read();
  const int8_t y = yAxis.read();
  pad.set(Pentapad::Left, x < 0);
  pad.set(Pentapad::Right, x > 0);
  pad.set(Pentapad::Up, y < 0);
  pad.set(Pentapad::Down, y > 0);
  led.update(pad.update());
}
