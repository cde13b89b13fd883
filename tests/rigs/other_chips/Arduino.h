// A stand-in for the Arduino cores that have no simulator, so that a sketch runs on this computer.
// Each core's own defines choose its pins and its analogue inputs. board.cpp has the commands.
#pragma once

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

enum PinStatus { LOW, HIGH };
enum PinMode { INPUT, OUTPUT, INPUT_PULLUP };

#if defined(CONFIG_IDF_TARGET_ESP32)
const uint8_t A0 = 36, A3 = 39;  // it has no A1, and no LED_BUILTIN
#elif defined(CONFIG_IDF_TARGET_ESP32C3)
const uint8_t A0 = 0, A1 = 1;
#elif defined(ARDUINO_ARCH_RP2040)
const uint8_t A0 = 26, A1 = 27;
#define LED_BUILTIN 25
#elif defined(ARDUINO_ARCH_RENESAS)
const uint8_t A0 = 14, A1 = 15;
#define LED_BUILTIN 13
#elif defined(ARDUINO_ARCH_ESP8266)
const uint8_t A0 = 17;  // it has no A1
#define LED_BUILTIN 2
#endif

void pinMode(uint8_t pin, PinMode mode);
PinStatus digitalRead(uint8_t pin);
void digitalWrite(uint8_t pin, PinStatus level);
int analogRead(uint8_t pin);
void analogReadResolution(int bits);
#ifdef ARDUINO_ARCH_ESP32
uint32_t analogReadMilliVolts(uint8_t pin);
#endif
void tone(uint8_t pin, unsigned hertz, unsigned long ms);
uint32_t millis();
uint32_t micros();
void delayMicroseconds(unsigned us);

class Print {
 public:
  virtual size_t write(uint8_t byte) = 0;
  virtual size_t write(const uint8_t *bytes, size_t count) {
    for (size_t i = 0; i < count; i++) write(bytes[i]);
    return count;
  }
  size_t write(const char *text, size_t count) { return write(reinterpret_cast<const uint8_t *>(text), count); }
  size_t write(const char *text) { return write(text, strlen(text)); }
  size_t println(const char *text) { return write(text) + write("\r\n"); }
  virtual int availableForWrite() { return 0; }
};

class Stream : public Print {
 public:
  virtual int available() = 0;
  virtual int peek() = 0;
  virtual int read() = 0;
};

class SerialPort : public Stream {
 public:
  void begin(unsigned long) {}
  int available() override { return 0; }
  int peek() override { return -1; }
  int read() override { return -1; }
  int availableForWrite() override { return room; }
  using Print::write;
  size_t write(uint8_t byte) override;
  int room = 128;
};
extern SerialPort Serial;

void setup();
void loop();
