#include "PentapadName.h"

#include <string.h>

#ifdef ARDUINO_ARCH_AVR
#include <EEPROM.h>
#endif

namespace {
const uint8_t Version = 1;
const uint8_t WriteMs = 5;  // a byte takes 3.3 ms, and starting the next one sooner would wait for it
}  // namespace

void PentapadName::load() {
#ifdef ARDUINO_ARCH_AVR
  EEPROM.get(0, record_);
#endif
  const bool ours = record_.mark[0] == 'P' && record_.mark[1] == 'P' && record_.version == Version;
  if (!ours || record_.checksum != checksum() || record_.text[MaxBytes] != '\0') record_.text[0] = '\0';
}

void PentapadName::change(const char *text) {
  record_ = {{'P', 'P'}, Version, {}, 0};
  strncpy(record_.text, text, MaxBytes);
  record_.checksum = checksum();
#ifdef ARDUINO_ARCH_AVR
  unstored_ = sizeof record_;
#endif
}

bool PentapadName::storeNextByte() {
  if (uint32_t(millis() - storedAtMs_) < WriteMs) return false;
#ifdef ARDUINO_ARCH_AVR
  const uint8_t address = sizeof record_ - unstored_;
  EEPROM.update(address, reinterpret_cast<const uint8_t *>(&record_)[address]);
#endif
  storedAtMs_ = millis();
  return --unstored_ == 0;
}

// It tells a whole name from one that was cut short by a pulled cable.
uint8_t PentapadName::checksum() const {
  uint8_t sum = 0;
  for (const char letter : record_.text) sum = sum * 31 + uint8_t(letter);
  return sum;
}
