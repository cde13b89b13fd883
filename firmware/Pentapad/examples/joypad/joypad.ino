// Five switches, each between its pin and GND. The built-in LED shows hits.
#include <Pentapad.h>

Pentapad pad;
PentapadSignal led;

void setup() {
  pad.begin(2, 3, 4, 5, 6);  // up, down, left, right, fire
  led.begin(LED_BUILTIN);
}

void loop() {
  led.update(pad.update());
}
