// As sketches that feed a Processing game have it: a character for each held button, and no line ending.
const char KEYS[] = "wsad ";

void setup() {
  Serial.begin(9600);
  for (int pin = 2; pin <= 6; pin++) pinMode(pin, INPUT_PULLUP);
}

void loop() {
  for (int pin = 2; pin <= 6; pin++) {
    if (digitalRead(pin) == LOW) Serial.write(KEYS[pin - 2]);
  }
  delay(50);
}
