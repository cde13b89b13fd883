// The usual first joypad, as a baseline: 9600 baud, five digits a line, and a delay instead of debouncing.

void setup() {
  Serial.begin(9600);
  for (int pin = 2; pin <= 6; pin++) pinMode(pin, INPUT_PULLUP);
}

void loop() {
  for (int pin = 2; pin <= 6; pin++) {
    if (pin > 2) Serial.print(',');
    Serial.print(digitalRead(pin) == LOW ? 1 : 0);
  }
  Serial.println();
  delay(20);
}
