// Steer by tilting an ADXL335 accelerometer: VCC to 3.3V, X to A0, Y to A1, and a fire button from pin 6 to GND.
// Hold it level while the board starts. An ESP32 has other pins: see PentapadPins.h.
#include <Pentapad.h>

const int LowMv = 1320, HighMv = 1980;  // what an axis gives when it points straight down, and straight up
const uint8_t PressPercent = 35;        // about 20 degrees

Pentapad pad;
PentapadAxis xAxis, yAxis;
PentapadSignal led;

void setup() {
  pad.begin(Pentapad::NoPin, Pentapad::NoPin, Pentapad::NoPin, Pentapad::NoPin, PentapadPins::Fire);
  xAxis.begin(PentapadPins::X, LowMv, HighMv, PressPercent);
  yAxis.begin(PentapadPins::Y, LowMv, HighMv, PressPercent);
  led.begin(PentapadPins::Led);
}

// With the X arrow pointing right and the Y arrow away from you, the player goes towards the side that dips.
void loop() {
  const int8_t x = xAxis.read();
  const int8_t y = yAxis.read();
  pad.set(Pentapad::Right, x < 0);
  pad.set(Pentapad::Left, x > 0);
  pad.set(Pentapad::Up, y < 0);
  pad.set(Pentapad::Down, y > 0);
  led.update(pad.update());
}
