// The pins that the examples use. On an ESP32 an Uno's numbers would hit the flash memory or the serial port.
#pragma once

#include <Arduino.h>

namespace PentapadPins {

#if defined(CONFIG_IDF_TARGET_ESP32)
const uint8_t Up = 4, Down = 5, Left = 18, Right = 19, Fire = 21;
const uint8_t X = 34, Y = 35;
const uint8_t Buzzer = 25, Lamp = 26, Motor = 27;
#elif defined(CONFIG_IDF_TARGET_ESP32C3) || defined(CONFIG_IDF_TARGET_ESP32C6)
const uint8_t Up = 3, Down = 4, Left = 5, Right = 6, Fire = 7;
const uint8_t X = 0, Y = 1;
const uint8_t Buzzer = 0, Lamp = 1, Motor = 10;  // it has too few pins for both these and a stick
#elif defined(ARDUINO_ARCH_ESP32) && !defined(BOARD_HAS_PIN_REMAP)  // S2 and S3; a Nano ESP32 has an Uno's numbers
const uint8_t Up = 3, Down = 4, Left = 5, Right = 6, Fire = 7;
const uint8_t X = 1, Y = 2;
const uint8_t Buzzer = 8, Lamp = 9, Motor = 10;
#elif defined(ARDUINO_ARCH_ESP8266)
const uint8_t Up = 5, Down = 4, Left = 14, Right = 12, Fire = 13;
const uint8_t X = A0, Y = A0;  // it has only one analogue input
const uint8_t Buzzer = 15, Lamp = 2, Motor = 16;
#else
const uint8_t Up = 2, Down = 3, Left = 4, Right = 5, Fire = 6;
const uint8_t X = A0, Y = A1;
const uint8_t Buzzer = 8, Lamp = 9, Motor = 10;
#endif

#if defined(LED_BUILTIN)
const uint8_t Led = LED_BUILTIN;
#elif defined(CONFIG_IDF_TARGET_ESP32)
const uint8_t Led = 2;  // where most development boards have theirs
#else
const uint8_t Led = 8;
#endif

}  // namespace PentapadPins
