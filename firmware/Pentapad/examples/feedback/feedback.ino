// The joypad, with a passive piezo buzzer on pin 8, an LED on pin 9 and a vibration motor's driver on pin 10.
// A bare motor draws more than a pin can give: use a motor module, which has the transistor on it.
#include <Pentapad.h>

const uint8_t BuzzerPin = 8;

Pentapad pad;
PentapadSignal led, motor;

void setup() {
  pad.begin(2, 3, 4, 5, 6);  // up, down, left, right, fire
  led.begin(9);
  motor.begin(10);
}

void loop() {
  const PentapadEvent event = pad.update();
  led.update(event);
  motor.update(event);
  if (event == PentapadEvent::Hit) tone(BuzzerPin, 440, 120);  // Hz, ms
  if (event == PentapadEvent::Died) tone(BuzzerPin, 110, 700);
  if (event == PentapadEvent::Spawned) tone(BuzzerPin, 880, 200);
}
