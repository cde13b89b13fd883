// A rotary encoder, such as the KY-040: CLK to pin 4, DT to pin 5 and SW to pin 6. Each click taps left or right, and
// pushing the knob fires. Up and down are switches on pins 2 and 3. An ESP32 has other pins: see PentapadPins.h.
#include <Pentapad.h>

const uint8_t ClkPin = PentapadPins::Left, DtPin = PentapadPins::Right;
const int8_t StepsPerClick = 4;  // make it 2 if only every other click counts
const uint16_t TapMs = 50;

Pentapad pad;
PentapadSignal led;
uint8_t lastPhase;
int8_t steps = 0;

// Turning clockwise, CLK closes, DT closes, CLK opens and DT opens. This counts 0, 1, 2, 3 along with that.
uint8_t readPhase() {
  const bool clk = digitalRead(ClkPin) == LOW, dt = digitalRead(DtPin) == LOW;
  return dt * 2 + (clk != dt);
}

void setup() {
  pad.begin(PentapadPins::Up, PentapadPins::Down, Pentapad::NoPin, Pentapad::NoPin, PentapadPins::Fire);
  pinMode(ClkPin, INPUT_PULLUP);
  pinMode(DtPin, INPUT_PULLUP);
  lastPhase = readPhase();
  led.begin(PentapadPins::Led);
}

void loop() {
  // A bouncing contact steps back and forth, which adds up to nothing.
  const uint8_t phase = readPhase();
  if (phase == (lastPhase + 1) % 4) steps++;
  if (phase == (lastPhase + 3) % 4) steps--;
  lastPhase = phase;

  if (phase % StepsPerClick == 0) {  // where the knob rests
    if (steps >= StepsPerClick / 2) pad.tap(Pentapad::Right, TapMs);
    if (steps <= -StepsPerClick / 2) pad.tap(Pentapad::Left, TapMs);
    steps = 0;
  }
  led.update(pad.update());
}
