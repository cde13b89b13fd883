// Steer with a hand over an HC-SR04 distance sensor: low is left and high is right. Trig goes to pin 4 and Echo to
// pin 5. Up, down and fire are switches on pins 2, 3 and 6. An ESP32 has other pins: see PentapadPins.h.
// A 3.3 V board needs a sensor that runs on 3V3, such as the HC-SR04P.
#include <Pentapad.h>

const uint8_t TrigPin = PentapadPins::Left, EchoPin = PentapadPins::Right;
const uint32_t LeftBelowCm = 12, RightAboveCm = 22, NoHandAboveCm = 45;
const uint32_t SlackCm = 2;  // keeps a hand at a border from chattering
const uint32_t EchoUsPerCm = 58;
const uint32_t PingEveryUs = 60000;  // any sooner, and the last ping's echo may still be about

Pentapad pad;
PentapadSignal led;
enum { Idle, Pinged, Timing } stage = Idle;
uint32_t pingedAtUs = 0, echoBeganAtUs = 0;
bool isLeft = false, isRight = false;

void steer(uint32_t cm) {
  const uint32_t slack = isRight ? SlackCm : 0;
  isRight = cm > RightAboveCm - slack && cm <= NoHandAboveCm + slack;
  isLeft = cm < LeftBelowCm + (isLeft ? SlackCm : 0);
  pad.set(Pentapad::Left, isLeft);
  pad.set(Pentapad::Right, isRight);
}

// One look at the echo on each loop(). pulseIn() would keep the switches waiting for up to 38 ms.
void measure() {
  const uint32_t nowUs = micros();
  const bool isEcho = digitalRead(EchoPin) == HIGH;
  if (nowUs - pingedAtUs >= PingEveryUs) {
    if (stage != Idle || isEcho) steer(1000);  // no answer: nothing is in range, or a wire is off
    stage = isEcho ? Idle : Pinged;
    pingedAtUs = nowUs;
    digitalWrite(TrigPin, HIGH);
    delayMicroseconds(10);
    digitalWrite(TrigPin, LOW);
  } else if (stage == Pinged && isEcho) {
    stage = Timing;
    echoBeganAtUs = nowUs;
  } else if (stage == Timing) {
    const uint32_t echoUs = nowUs - echoBeganAtUs;
    if (isEcho && echoUs <= (NoHandAboveCm + SlackCm + 1) * EchoUsPerCm) return;
    stage = Idle;
    steer(echoUs / EchoUsPerCm);
  }
}

void setup() {
  pad.begin(PentapadPins::Up, PentapadPins::Down, Pentapad::NoPin, Pentapad::NoPin, PentapadPins::Fire);
  pinMode(TrigPin, OUTPUT);
  pinMode(EchoPin, INPUT_PULLUP);  // so that a loose wire is no hand
  led.begin(PentapadPins::Led);
}

void loop() {
  measure();
  led.update(pad.update());
}
