// The pad's name. AVR boards keep it in EEPROM, which flashing leaves alone; others keep it until they reset.
#pragma once

#include <Arduino.h>

class PentapadName {
 public:
  static const uint8_t MaxBytes = 40;  // a longer hello would not fit in an Uno's send buffer

  void load();
  void change(const char *text);
  const char *text() const { return record_.text; }

  // Stores a little more of a changed name. Returns whether all of it is stored.
  bool keepStoring() { return unstored_ == 0 || storeNextByte(); }

 private:
  // As it lies in EEPROM from address 0. Boards outlive releases, so a new layout takes a new version, and load()
  // must go on reading this one. docs/reference/line-format.md describes it.
  struct Record {
    char mark[2];
    uint8_t version;
    char text[MaxBytes + 1];
    uint8_t checksum;
  };

  bool storeNextByte();
  uint8_t checksum() const;

  Record record_ = {};
  uint8_t unstored_ = 0;
  uint32_t storedAtMs_ = 0;
};
