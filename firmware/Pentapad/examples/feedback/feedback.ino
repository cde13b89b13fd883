// The joypad, with a passive piezo buzzer on pin 8, an LED on pin 9 and a vibration motor's driver on pin 10.
// A bare motor draws more than a pin can give: use a motor module, which has the transistor on it.
// An ESP32 has other pins: see PentapadPins.h.
#include <Pentapad.h>

const uint8_t BuzzerPin = PentapadPins::Buzzer;

Pentapad pad;
PentapadSignal led, motor;

void setup() {
  pad.begin(PentapadPins::Up, PentapadPins::Down, PentapadPins::Left, PentapadPins::Right, PentapadPins::Fire);
  led.begin(PentapadPins::Lamp);
  motor.begin(PentapadPins::Motor);
}

void loop() {
  const PentapadEvent event = pad.update();
  led.update(event);
  motor.update(event);
  if (event == PentapadEvent::Hit) tone(BuzzerPin, 440, 120);  // Hz, ms
  if (event == PentapadEvent::Died) tone(BuzzerPin, 110, 700);
  if (event == PentapadEvent::Spawned) tone(BuzzerPin, 880, 200);
}
