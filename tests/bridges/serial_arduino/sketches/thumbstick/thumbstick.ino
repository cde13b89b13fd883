// As tutorials for a thumbstick module have it: labelled values at 9600 baud, after a banner.
void setup() {
  Serial.begin(9600);
  pinMode(6, INPUT_PULLUP);
  Serial.println("Thumbstick test");
}

void loop() {
  Serial.print("Switch:  ");
  Serial.println(digitalRead(6));
  Serial.print("X-axis: ");
  Serial.print(analogRead(A0));
  Serial.print(" | Y-axis: ");
  Serial.println(analogRead(A1));
  Serial.println();
  delay(50);
}
