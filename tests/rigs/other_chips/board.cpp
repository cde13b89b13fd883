// Runs a sketch on this computer. Serial is stdout, and a pin that the chip cannot use so ends the run.
// Commands on stdin: press PIN, release PIN, analog PIN MILLIVOLTS, room BYTES (in Serial's buffer), wait MS.
// Time is simulated, and moves only in `wait`. With the argument --real-time the sketch runs all the while.
#include <WiFi.h>
#include <arpa/inet.h>
#include <err.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <stdio.h>
#include <sys/ioctl.h>
#include <unistd.h>

namespace {
constexpr uint64_t pins(int first, int last) { return (2ULL << last) - (1ULL << first); }

// Left out are the pins of the flash memory, the serial port and USB, and those that decide how the chip starts.
#if defined(CONFIG_IDF_TARGET_ESP32)
const uint64_t Inputs = pins(4, 5) | pins(13, 14) | pins(16, 19) | pins(21, 23) | pins(25, 27) | pins(32, 33);
const uint64_t Outputs = Inputs | pins(2, 2), Analogs = pins(32, 39);
const int FullMv = 3100;
int bits = 12;
#elif defined(CONFIG_IDF_TARGET_ESP32C3)
const uint64_t Inputs = pins(0, 1) | pins(3, 7) | pins(10, 10), Outputs = Inputs | pins(8, 8), Analogs = pins(0, 4);
const int FullMv = 2500;
int bits = 12;
#elif defined(ARDUINO_ARCH_RP2040)
const uint64_t Inputs = pins(0, 22) | pins(26, 28), Outputs = Inputs | pins(25, 25), Analogs = pins(26, 28);
const int FullMv = 3300;
int bits = 10;
#else
const uint64_t Inputs = pins(2, 19), Outputs = Inputs, Analogs = pins(14, 19);
const int FullMv = 5000;
int bits = 10;
#endif

PinMode modes[64];
bool grounded[64], isRealTime;
int millivolts[64];
uint64_t nowUs;

void need(uint64_t usable, uint8_t pin, const char *use) {
  if (pin >= 64 || !(usable >> pin & 1)) errx(1, "pin %d cannot be %s", pin, use);
}

void runFor(uint64_t us) {
  static bool hasStarted;
  if (!hasStarted) hasStarted = true, setup();
  for (const uint64_t end = nowUs + us; nowUs < end; nowUs += 20) loop();
}

void command(const char *line) {
  int a, b;
  if (sscanf(line, "press %d", &a) == 1) grounded[a] = true;
  else if (sscanf(line, "release %d", &a) == 1) grounded[a] = false;
  else if (sscanf(line, "analog %d %d", &a, &b) == 2) millivolts[a] = b;
  else if (sscanf(line, "room %d", &a) == 1) Serial.room = a;
  else if (sscanf(line, "wait %d", &a) == 1) runFor(a * 1000ULL);
  else errx(2, "no such command: %s", line);
}
}  // namespace

SerialPort Serial;
WiFiClass WiFi;

void pinMode(uint8_t pin, PinMode mode) {
  need(mode == OUTPUT ? Outputs : Inputs, pin, mode == OUTPUT ? "an output" : "an input");
  modes[pin] = mode;
}
PinStatus digitalRead(uint8_t pin) { return nowUs++, modes[pin] == INPUT_PULLUP && !grounded[pin] ? HIGH : LOW; }
void digitalWrite(uint8_t pin, PinStatus level) {
  need(Outputs, pin, "an output");
  if (isRealTime && level) printf("pin %d is high\n", pin);
}
void tone(uint8_t pin, unsigned, unsigned long) { need(Outputs, pin, "an output"); }
void analogReadResolution(int wanted) { bits = wanted; }
uint32_t analogReadMilliVolts(uint8_t pin) {
  need(Analogs, pin, "an analogue input");
  return millivolts[pin] < FullMv ? millivolts[pin] : FullMv;
}
int analogRead(uint8_t pin) { return analogReadMilliVolts(pin) * ((1 << bits) - 1) / FullMv; }
uint32_t micros() { return nowUs; }
uint32_t millis() { return nowUs / 1000; }
void delayMicroseconds(unsigned us) { nowUs += us; }
size_t SerialPort::write(uint8_t byte) { return putchar(byte) != EOF; }

int WiFiClient::connect(const char *host, uint16_t port) {
  if (strcmp(host, "127.0.0.1")) return 0;
  const sockaddr_in address = {AF_INET, htons(port), {htonl(INADDR_LOOPBACK)}, {}};
  socket_ = socket(AF_INET, SOCK_STREAM, 0);
  return ::connect(socket_, reinterpret_cast<const sockaddr *>(&address), sizeof address) == 0;
}
#ifndef ARDUINO_ARCH_RENESAS
void WiFiClient::setNoDelay(bool on) {
  const int value = on;
  if (setsockopt(socket_, IPPROTO_TCP, TCP_NODELAY, &value, sizeof value) == 0 && on) puts("no delay");
}
#endif
uint8_t WiFiClient::connected() {
  char byte;
  return socket_ >= 0 && recv(socket_, &byte, 1, MSG_PEEK | MSG_DONTWAIT) != 0;
}
int WiFiClient::available() {
  int count = 0;
  return ioctl(socket_, FIONREAD, &count) ? 0 : count;
}
int WiFiClient::read() {
  uint8_t byte;
  return recv(socket_, &byte, 1, MSG_DONTWAIT) == 1 ? byte : -1;
}
size_t WiFiClient::write(const uint8_t *bytes, size_t count) {
  const ssize_t sent = send(socket_, bytes, count, MSG_NOSIGNAL);
  return sent < 0 ? 0 : sent;
}
void WiFiClient::stop() { close(socket_), socket_ = -1; }

int main(int argc, char **) {
  isRealTime = argc > 1;
  setvbuf(stdin, nullptr, _IONBF, 0);  // so that poll() sees every waiting line
  setvbuf(stdout, nullptr, _IOLBF, 0);
  for (char line[80];;) {
    for (pollfd input = {0, POLLIN, 0}; isRealTime && poll(&input, 1, 1) == 0;) runFor(1000);
    if (!fgets(line, sizeof line, stdin)) return 0;
    command(line);
  }
}
