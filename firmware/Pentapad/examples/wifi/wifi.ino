// A wireless joypad for an ESP32, a Pico W or an Uno R4 WiFi. Fill in the texts below, and wire five switches to GND
// as for the joypad example. The Serial Monitor, at 115200 baud, shows what the server says.
#ifdef ARDUINO_ARCH_RENESAS
#include <WiFiS3.h>
#else
#include <WiFi.h>
#endif

#include <Pentapad.h>
#include <PentapadWebSocket.h>

const char WifiName[] = "your network";  // it must offer 2.4 GHz
const char WifiPassword[] = "its password";
const char ServerHost[] = "192.168.1.20";  // as the TV shows it
const uint16_t ServerPort = 3000;
const char Room[] = "";    // a private room's code
const char Invite[] = "";  // for a game that is by invitation: what follows invite= in its link
const char PlayerName[] = "";

const uint32_t CheckWifiMs = 15000;

Pentapad pad;
PentapadSignal led;
PentapadWebSocket game;
uint32_t checkedAtMs = 0;

void joinWifi() {
  Serial.println("Joining the Wi-Fi...");
  WiFi.begin(WifiName, WifiPassword);
  // Power saving makes a pad lag.
#if defined(ARDUINO_ARCH_ESP32)
  WiFi.setSleep(false);
#elif defined(ARDUINO_ARCH_RP2040)
  WiFi.noLowPowerMode();
#endif
  checkedAtMs = millis();
}

void setup() {
  Serial.begin(115200);
  game.begin(ServerHost, ServerPort, Room, Invite);
  pad.begin(PentapadPins::Up, PentapadPins::Down, PentapadPins::Left, PentapadPins::Right, PentapadPins::Fire, game);
  pad.setName(PlayerName);
  led.begin(PentapadPins::Led);
  joinWifi();
}

void loop() {
  if (millis() - checkedAtMs >= CheckWifiMs) {
    checkedAtMs = millis();
    if (WiFi.status() != WL_CONNECTED) joinWifi();
  }
  if (const char *news = game.update()) Serial.println(news);
  led.update(pad.update());
}
